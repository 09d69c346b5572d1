"""What the XML view says beside a line: its problems with their fixes, and its repairs."""

from collections.abc import Sequence
from typing import NamedTuple

from editor.base.translation import tr
from editor.base.words import shortened
from editor.checks.fix_offers import FixOffer, offers_for_entry, offers_for_file
from editor.lines.problem_marks import problem_marks
from editor.lines.segments import Segments
from editor.model.markup import SPACE
from editor.model.severity import Severity
from editor.ui.state.file_lines import FileLines
from editor.ui.state.fix_request import FixRequest

_MOST_OFFERS = 2


class LineNote(NamedTuple):
    """One remark on a span of a segment."""

    start: int
    end: int
    title: str
    tip: str
    severity: Severity | None  # None for a repair
    fixes: Sequence[tuple[FixOffer, FixRequest]] = ()


def notes_on(lines: FileLines, segments: Segments, segment: int) -> list[LineNote]:
    checker, shown = lines.state.working.checker, lines.state.problem_counts
    entry, row = segments.entry(segment), segments.row_of(segment)
    notes = []
    for start, end, rule, subject in problem_marks(checker, segments, segment):
        if entry and subject:
            offers = offers_for_entry(entry, rule, subject, checker.context)
        else:
            offers = offers_for_file(segments.document.files[segments.file].frame, rule)
        if rule in shown:
            fixes = [(offer, FixRequest(rule, offer.fix, row, segments.file)) for offer in offers[:_MOST_OFFERS]]
            notes.append(LineNote(start, end, rule.title, rule.message, rule.severity, fixes))
    for offset, repair in lines.repairs_in(segments, segment):
        title = tr("Repaired: {repair}", repair=shortened(repair.message, 200))
        tip = tr("Line {line} on disk has: {text}", line=repair.line, text=shortened(repair.before, 200))
        end = offset + len(repair.new.strip(SPACE).partition("\n")[0])
        notes.append(LineNote(offset, end, title, f"{repair.message} {tip}" if repair.text else repair.message, None))
    return notes
