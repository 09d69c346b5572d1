"""The open files as they are on disk, in segments that can be matched with the document's."""

from bisect import bisect_right
from collections.abc import Container, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple, Self

from editor.base.errors import SitemapError
from editor.base.progress import Progress, batches, no_progress
from editor.files.disk import Stamp, read_bytes, stamp_of
from editor.files.file_reader import read_file
from editor.files.file_source import FileSource
from editor.formats.common.compression import unpack
from editor.formats.common.read_result import XML_KINDS, ReadOptions, Repair
from editor.formats.common.repair_trail import RepairTrail
from editor.formats.common.text_decoder import decode
from editor.formats.loader import stated_encoding
from editor.lines.file_text import FileText
from editor.lines.line_diff import offset_after_editing
from editor.lines.segments import HEAD, Position, Segments
from editor.model.document import Document
from editor.model.frame import Frame
from editor.model.markup import BYTE_ORDER_MARK, SPACE
from editor.model.net_change import with_ids_of
from editor.working.working_copy import WorkingCopy


class PlacedRepair(NamedTuple):
    """A repair, and its offset in the repaired text of its segment."""

    offset: int
    repair: Repair


class DiskFile:
    """One file as it is on disk. Its document is the repaired one; the segments that needed repair are respelt."""

    def __init__(self, segments: Segments) -> None:
        self.segments = segments
        self.repairs: dict[int, list[PlacedRepair]] = {}  # by segment
        self.damaged: Container[int] = ()  # the segments that repair changed. One repair may change many.
        self._text: FileText | None = None

    @classmethod
    def absent(cls) -> Self:
        return cls(Segments(Document.of(Frame.blank()), respelt={HEAD: "", HEAD + 1: ""}))

    def text(self, progress: Progress = no_progress) -> FileText:
        if self._text is None:
            self._text = FileText.counted(self.segments, progress)
        return self._text

    def repaired_text(self, segment: int) -> str:
        front_matter = self.segments.preamble.removeprefix(BYTE_ORDER_MARK)
        return Segments(self.segments.document, front_matter=front_matter).text(segment)

    def segment_with(self, entry_id: int) -> int | None:
        row = self.segments.document.rows_by_id.get(entry_id)
        return None if row is None else self.segments.segment_of(row)

    def position_now(
        self, segment: int, text: str, offset: int, now: Document, file: int
    ) -> tuple[int, Position] | None:
        """The current file and Position of an offset in a segment's `text`. None if its entry was deleted."""
        entry = self.segments.entry(segment)
        if entry is None:
            segments = Segments(now, file, self.segments.preamble.removeprefix(BYTE_ORDER_MARK))
            segment = HEAD if segment == HEAD else segments.tail
        elif (row := now.rows_by_id.get(entry.id)) is not None:
            segments = Segments(now, now.entries[row].file)
            segment = segments.segment_of(row)
        else:
            return None
        return segments.file, Position(segment, offset_after_editing(text, segments.text(segment), offset))


class DiskFiles:
    """Makes the DiskFile of each open file on first use. It is valid until the next save."""

    def __init__(self, working: WorkingCopy) -> None:
        self._working = working
        self._known: dict[tuple[int, Stamp | None], DiskFile] = {}

    def as_opened(self, file: int, progress: Progress = no_progress) -> DiskFile:
        """The version that the document came from or was saved as, whatever another program has done since."""
        return self._at(file, self._working.sources[file].stamp, progress)

    def as_it_is(self, file: int, progress: Progress = no_progress) -> DiskFile:
        """The version that Save will replace."""
        path = self._working.sources[file].path
        return self._at(file, stamp_of(path) if path else None, progress)

    def _at(self, file: int, stamp: Stamp | None, progress: Progress) -> DiskFile:
        if (file, stamp) not in self._known:
            self._known[file, stamp] = self._made(file, stamp, progress)
        return self._known[file, stamp]

    def _made(self, file: int, stamp: Stamp | None, progress: Progress) -> DiskFile:
        source, saved = self._working.sources[file], self._working.as_saved.only(file)
        is_a_list = is_saved_as_a_list(self._working, file)
        if source.path is None:
            is_known = source.trail is not None and source.kind in XML_KINDS  # it came from the web, say
            return _before_repair(saved, source, progress) if is_known else DiskFile.absent()
        if stamp is None or not (is_a_list or source.kind in XML_KINDS):
            return DiskFile.absent()
        if not is_a_list and stamp == source.stamp and (source.trail is not None or not source.needs_saving):
            return _before_repair(saved, source, progress)
        return _read_again(source.path, self._working.document.only(file), progress)


def is_saved_as_a_list(working: WorkingCopy, file: int) -> bool:
    """Whether the file is a text list that came with an index. A list that was opened by itself is saved as XML."""
    return file > 0 and working.sources[file].kind == "text"


def _before_repair(document: Document, source: FileSource, progress: Progress) -> DiskFile:
    if source.trail is None or not source.repairs:
        return DiskFile(Segments(document, front_matter=source.front_matter))
    repaired = Segments(document)
    texts = [text for _, text in repaired.texts(range(repaired.tail + 1), progress)]
    starts = list(accumulate(map(len, texts[:-1]), initial=0))
    damaged = _damaged(texts, starts, source.trail, progress)
    disk = DiskFile(Segments(document, 0, source.front_matter, damaged))
    disk.damaged = damaged
    for batch in batches(source.repairs, progress):
        for repair in batch:
            if repair.kind == "front-matter":
                continue  # saving puts it back
            offset = source.trail.repaired(repair.text, repair.start)
            if offset is None:
                segment, offset = disk.text(progress).position_of(repair.line)
            else:
                offset += len(repair.new) - len(repair.new.lstrip(SPACE))
                segment = bisect_right(starts, offset) - 1
                offset -= starts[segment] - (len(source.front_matter) if segment == HEAD else 0)
            disk.repairs.setdefault(segment, []).append(PlacedRepair(offset, repair))
    return disk


def _damaged(texts: list[str], starts: list[int], trail: RepairTrail, progress: Progress) -> dict[int, str]:
    """The text on disk of each segment that repair has changed."""
    if not trail.passes:
        return {}
    original, damaged = trail.passes[0].text, {}
    segment = start = 0
    for batch in batches(starts[1:], progress):
        ends = list(map(trail.on_disk, batch))
        chunk_start = start
        chunk = original[chunk_start : max(ends)]  # as a whole, the text may be four times the file's size
        for end in ends:
            first, last = start - chunk_start, max(end, start) - chunk_start
            text = chunk[first:last].rstrip(SPACE)  # trailing white space belongs to the next segment
            if text != texts[segment]:
                damaged[segment] = text
            segment, start = segment + 1, start + len(text)
    if original[start:] != texts[segment]:
        damaged[segment] = original[start:]
    return damaged


def _read_again(path: Path, now: Document, progress: Progress) -> DiskFile:
    """Reads a file that may differ from the one that the document came from. Entries are matched by their URLs."""
    try:
        data = unpack(read_bytes(path), progress).data
        text = decode(data, stated_encoding(data)).text
    except SitemapError:
        return DiskFile.absent()
    try:
        reading = read_file(path, ReadOptions(), progress).reading
    except SitemapError:
        return DiskFile(Segments(Document.of(Frame.blank()), respelt={HEAD: text, HEAD + 1: ""}))
    document = Document(reading.document.files, with_ids_of(now.entries, reading.document.entries))
    if reading.is_xml:
        return _before_repair(document, FileSource.of(reading, path, None), progress)
    return DiskFile(Segments(document, respelt=list_segments(text, reading.entry_lines())))


def list_segments(text: str, entry_lines: Sequence[int]) -> dict[int, str]:
    """The segments of a plain list: each URL's line, with any lines before it that hold none."""
    lines = text.split("\n")
    borders = pairwise([0, *entry_lines, len(lines)])
    segments = ["".join(f"\n{line}" for line in lines[start:end]) for start, end in borders]
    return dict(enumerate(["", segments[0].removeprefix("\n"), *segments[1:]]))
