"""What Save will change on disk, segment by segment, repairs included."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from operator import itemgetter

from editor.base.progress import Progress, batches, in_stages, no_progress
from editor.formats.common.read_result import XML_KINDS, Repair
from editor.formats.writer import file_chunks
from editor.lines.disk_files import DiskFile, DiskFiles, is_saved_as_a_list, list_segments
from editor.lines.file_text import FileText, TextLine
from editor.lines.line_diff import ChangedLines, changed_lines
from editor.lines.segments import HEAD, Segments
from editor.model.document import Document
from editor.model.edits import after
from editor.model.entry import Entry, column
from editor.model.markup import SPACE
from editor.working.working_copy import WorkingCopy

Pair = tuple[int | None, int | None]  # a segment on disk and the segment that replaces it. None where there is none.


_VALUES = itemgetter(slice(1, 5))  # as `Entry.values`, but quicker


class FileChanges:
    """The segments in which one file on disk differs from what Save will write. Valid until the next Change."""

    def __init__(self, file: int, disk: DiskFile, new: Segments, progress: Progress) -> None:
        self.file, self.disk, self.new = file, disk, new
        # The comments above a deleted entry pass to the next segment. Their lines stay, so they don't count as changed.
        self.inherited: dict[int, str] = {}  # by new segment
        self._passed_on: dict[int, int] = {}  # the length of those comments, by old segment
        self.pairs = self._differing(progress)
        if any(now is None for _, now in self.pairs):
            self.pairs = list(self._without_heirs(self.pairs))
        self._new_text: FileText | None = None

    def texts(self, progress: Progress = no_progress) -> tuple[FileText, FileText]:
        """The old and the new text. The first call counts their lines."""
        if self._new_text is None:
            self._new_text = FileText.counted(self.new, progress)
        return self.disk.text(progress), self._new_text

    def entry_of(self, pair: Pair) -> Entry | None:
        """The pair's new entry, or the old one if it is deleted. None for the head and the tail."""
        old, new = pair
        if new is not None:
            return self.new.entry(new)
        return None if old is None else self.disk.segments.entry(old)

    def lines_of(self, pair: Pair) -> list[ChangedLines]:
        (old, new), (old_text, new_text) = pair, self.texts()
        were = [] if old is None else _from_offset(old_text.lines_of(old), self._passed_on.get(old, 0))
        now = [] if new is None else _from_offset(new_text.lines_of(new), len(self.inherited.get(new, "")))
        return changed_lines(were, now)

    def line_count(self) -> int:
        """How many of the file's lines change. A removed line and the line that replaces it count as one."""
        removed, added, total = set[int](), set[int](), 0
        for pair in self.pairs:
            for run in self.lines_of(pair):
                going = {line.number for line in run.removed} - removed
                coming = {line.number for line in run.added} - added
                total += max(len(going), len(coming))
                removed |= going
                added |= coming
        return total

    def entry_count(self) -> int:
        first_and_last = {*self.pairs[:1], *self.pairs[-1:]}  # only they can be the head or the tail
        return len(self.pairs) - sum(self.entry_of(pair) is None for pair in first_and_last)

    def repairs_in(self, pair: Pair) -> list[Repair]:
        old, new = pair
        return [] if old is None or new is None else [placed.repair for placed in self.disk.repairs.get(old, ())]

    def is_edited(self, pair: Pair) -> bool:
        """Whether the pair differs by more than repairs."""
        old, new = pair
        if old is None or new is None or (old not in self.disk.repairs and old not in self.disk.damaged):
            return True
        return self.inherited.get(new, "") + self.disk.repaired_text(old) != self.new.text(new)

    def _differing(self, progress: Progress) -> list[Pair]:
        """The pairs that differ. Values are compared first, which usually saves generating the XML."""
        old, new = self.disk.segments, self.new
        olds, news = old.document.entries, new.document.entries
        respelt = {*old.respelt, *self.disk.repairs}
        entries = _matched(olds, news, respelt, progress)
        differing: list[Pair] = [(HEAD, HEAD)] if self._is_spelt_differently(HEAD, HEAD) else []
        for batch in batches(entries, progress):
            differing += [
                (was, now)
                for was, now in batch
                if was is None
                or now is None
                or (was not in respelt and _VALUES(olds[was - 1]) != _VALUES(news[now - 1]))
                or self._is_spelt_differently(was, now)
            ]
        if self._is_spelt_differently(old.tail, new.tail):
            differing.append((old.tail, new.tail))
        return differing

    def _is_spelt_differently(self, was: int, now: int) -> bool:
        if was in self.disk.repairs:
            return True
        list_lead = "\n" if self.new.respelt else ""  # the first line of a list lacks this line break
        return self.disk.segments.text(was).removeprefix(list_lead) != self.new.text(now).removeprefix(list_lead)

    def _without_heirs(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        """Leaves out the segments that differ only by the comments that they inherit."""
        deleted: list[int] = []  # the run of old segments right above
        for pair in pairs:
            was, now = pair
            if deleted and was != deleted[-1] + 1:
                deleted = []
            if was is not None and now is None:
                deleted.append(was)
            elif deleted and was is not None and now is not None:
                as_inherited = self._inherit(deleted, now) + self.disk.segments.text(was)
                if self.new.text(now) == as_inherited and was not in self.disk.repairs:
                    continue
            yield pair

    def _inherit(self, deleted: Sequence[int], heir: int) -> str:
        """Records and returns the comments that the new segment `heir` inherits from the deleted segments."""
        old = self.disk.segments
        left = {segment: entry.gap.rstrip(SPACE) for segment in deleted if (entry := old.entry(segment))}
        comments = "".join(left.values())
        if not comments or not self.new.text(heir).startswith(comments) or not old.respelt.keys().isdisjoint(left):
            return ""
        self.inherited[heir] = comments
        self._passed_on |= {segment: len(text) for segment, text in left.items()}
        return comments


def pending_changes(working: WorkingCopy, disks: DiskFiles, progress: Progress = no_progress) -> list[FileChanges]:
    """The changes in each file that Save will write. That includes an index that gets new dates for its sitemaps."""
    document, due = working.document, set(working.edited_files())
    due.update(file for file, source in enumerate(working.sources) if source.path is None or source.is_gone)
    if working.source.kind not in XML_KINDS:
        due.add(0)
    if dates := working.pending_dates():
        document = after(document, dates)
        due.update(entry.file for _, entries in dates.replacements() for entry in entries)
    changes = (
        FileChanges(file, disks.as_it_is(file, part), _to_be_written(working, document, file), part)
        for file, part in in_stages(
            sorted(due.intersection(document.present_files).union(working.newly_removed_files)), progress
        )
    )
    return [of_a_file for of_a_file in changes if of_a_file.pairs]


def _from_offset(lines: Sequence[TextLine], offset: int) -> list[TextLine]:
    """The lines from `offset` on. It cuts off inherited comments, which may share a line with their entry."""
    kept = []
    for line in lines:
        if line.start >= offset:
            kept.append(line)
        elif (rest := line.text[offset - line.start :]).strip(SPACE):
            kept.append(line._replace(start=offset, text=rest))
    return kept


def _to_be_written(working: WorkingCopy, document: Document, file: int) -> Segments:
    part = document.only(file)
    if not is_saved_as_a_list(working, file):
        return Segments(part, front_matter=working.sources[file].front_matter_to_keep)
    text = b"".join(file_chunks(part, "txt")).decode()
    entry_lines = list(accumulate(bool(entry.loc) for entry in part.entries))  # an entry without a URL takes no line
    return Segments(part, respelt=list_segments(text, entry_lines))


def _matched(old: Sequence[Entry], new: Sequence[Entry], respelt: set[int], progress: Progress) -> list[Pair]:
    """Pairs the entries that may differ, in the file's order. A moved entry counts as removed and added."""
    old_ids, new_ids = list(column(old, "id")), list(column(new, "id"))
    if old_ids == new_ids:
        edited = {segment for segment, (was, now) in enumerate(zip(old, new, strict=True), 1) if was != now}
        segments = sorted((respelt | edited) - {HEAD, len(old) + 1})
        return list(zip(segments, segments, strict=True))
    old_segments = {entry_id: segment for segment, entry_id in enumerate(old_ids, 1)}
    origins = [old_segments.get(entry_id) for entry_id in new_ids]
    staying = _longest_in_order([origin for origin in origins if origin is not None], progress)
    pairs: list[Pair] = []
    came: list[Pair] = []  # added entries, listed after those removed from the same place
    passed = HEAD
    for batch in batches(range(1, len(new) + 1), progress):
        for segment in batch:
            origin = origins[segment - 1]
            if origin is None or origin not in staying:
                came.append((None, segment))
                continue
            if came or origin > passed + 1:
                pairs += [(gone, None) for gone in range(passed + 1, origin)] + came
                came = []
            if origin in respelt or old[origin - 1] != new[segment - 1]:
                pairs.append((origin, segment))
            passed = origin
    return pairs + [(gone, None) for gone in range(passed + 1, len(old) + 1)] + came


def _longest_in_order(numbers: list[int], progress: Progress) -> set[int]:
    """The longest increasing subsequence of these distinct numbers, found by patience sorting."""
    if numbers == sorted(numbers):
        return set(numbers)
    ends: list[int] = []  # for each length, the lowest number that ends a run of it
    previous: dict[int, int | None] = {}
    for batch in batches(numbers, progress):
        for number in batch:
            length = bisect_left(ends, number)
            previous[number] = ends[length - 1] if length else None
            ends[length : length + 1] = [number]
    run: set[int] = set()
    last: int | None = ends[-1]
    while last is not None:
        run.add(last)
        last = previous[last]
    return run


def changes_since(other: Document, document: Document, progress: Progress = no_progress) -> list[FileChanges]:
    """How the document differs from another state of it, which has its files and its entries' ids."""
    changes = (
        FileChanges(file, DiskFile(Segments(other.only(file))), Segments(document.only(file)), part)
        for file, part in in_stages(range(len(document.files)), progress)
    )
    return [of_a_file for of_a_file in changes if of_a_file.pairs]
