"""Where in a file's text each problem lies."""

import re
from collections.abc import Callable
from typing import NamedTuple

from editor.base.words import shared_length
from editor.checks.checker import Checker, Fault
from editor.checks.fixes import fixes_for
from editor.checks.rules.rule import Context, Rule, Subject
from editor.lines.segments import HEAD, Segments
from editor.model.entry import Entry
from editor.model.markup import SPACE, nodes, split_space
from editor.model.protocol import FIELDS

_OF_THE_URL = ("address", "scope", "page", "listing")


class ProblemMark(NamedTuple):
    """The stretch of a segment that a rule objects to."""

    start: int
    end: int
    rule: Rule
    subject: Subject | None  # None for a problem of the whole file


def problem_marks(checker: Checker, segments: Segments, segment: int) -> list[ProblemMark]:
    text, context = segments.text(segment), checker.context
    if entry := segments.entry(segment):
        marks = [
            ProblemMark(*span, *fault) for fault in checker.faults_of(entry) for span in _spans(entry, fault, context)
        ]
    else:
        frame, marks = segments.document.files[segments.file].frame, []
        for rule in (rule for rule, file in checker.file_faults() if file == segments.file):
            spans = _between_entries(frame.tail, rule, context)
            if segment == HEAD:
                spans = [] if spans else [_rest_of_the_line(text, text.rfind("<"))]
            marks += (ProblemMark(*span, rule, None) for span in spans)
    return sorted(marks, key=lambda mark: mark.start)


def flagged_segments(checker: Checker, is_wanted: Callable[[Rule], object]) -> list[tuple[int, int]]:
    """The file and the segment of everything that these rules flag, in order."""
    document, found = checker.document, set()
    starts = [document.rows_of(file).start for file in range(len(document.files))]
    for entry_id in checker.ids_with(is_wanted):
        row = document.rows_by_id[entry_id]
        file = document.entries[row].file
        found.add((file, row - starts[file] + 1))
    for rule, file in checker.file_faults():
        if is_wanted(rule):
            is_in_the_tail = _between_entries(document.files[file].frame.tail, rule, checker.context)
            found.add((file, Segments(document, file).tail if is_in_the_tail else HEAD))
    return sorted(found)


def _spans(entry: Entry, fault: Fault, context: Context) -> list[tuple[int, int]]:
    if fault.subject == "gap":
        return _between_entries(entry.gap, fault.rule, context) or [(len(entry.gap), len(entry.gap))]
    text, subject = entry.gap + entry.xml, "loc" if fault.subject in _OF_THE_URL else fault.subject
    for field in FIELDS:
        if field == subject and (value := entry.value(field)) is not None:
            child = entry.layout.fields[field]
            element = child.holding(value).removeprefix(child.lead)
            start = text.find(element, len(entry.gap))
            if value and element.startswith(child.opening) and element.endswith(child.closing):
                return [(start + len(child.opening), start + len(element) - len(child.closing))]
            return [(start, start + len(element))]
    return [_rest_of_the_line(text, _where_a_fix_begins(entry, fault, context))]


def _where_a_fix_begins(entry: Entry, fault: Fault, context: Context) -> int:
    """The offset of the first thing that a fix would change. It locates the problem, as rules flag whole entries."""
    xml = entry.xml
    mended = (result.xml for _, result in fixes_for(entry, fault.rule, context) if result)
    if unlike := next((other for other in mended if other != xml), None):
        start = min(shared_length(xml, unlike), len(xml) - 1)
        start = len(xml) - len(xml[start:].lstrip(SPACE))
        opening = xml.rfind("<", 0, start + 1)
        start = opening if xml.rfind(">", 0, start) < opening else start
    elif fault.subject in ("extensions", "links"):
        first_extension = next((run for run in entry.extensions if run), "")
        start = xml.find(first_extension)
    else:
        start = 0
    return len(entry.gap) + start


def _between_entries(gap: str, rule: Rule, context: Context) -> list[tuple[int, int]]:
    if "gap" not in rule.finders:
        return []
    spans, start = [], 0
    for node in nodes(gap):
        if list(rule.finders["gap"]([node], context)):
            before, content, _ = split_space(node)
            spans.append((start + len(before), start + len(before) + len(content)))
        start += len(node)
    return spans


def _rest_of_the_line(text: str, start: int) -> tuple[int, int]:
    """The span from `start` to the line's end or the next end tag, since the whole file may be on one line."""
    line = text[start:].partition("\n")[0].rstrip()
    end_tag = re.search(r"</[^>]*>|/>", line)
    return start, start + (end_tag.end() if end_tag else len(line))
