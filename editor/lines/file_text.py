"""One file's text as numbered lines."""

from bisect import bisect_right
from typing import NamedTuple, Self

from editor.base.progress import Progress, no_progress
from editor.lines.line_counts import LineCounts, RunningTotals
from editor.lines.line_spans import line_spans
from editor.lines.segments import HEAD, Position, Segments

_SEGMENTS_KEPT = 200


class TextLine(NamedTuple):
    """One shown line. Its `number` is that of the line in the file, which may be shown as several."""

    segment: int
    start: int  # in its segment
    text: str
    number: int
    is_continued: bool


class FileText:
    """Gives random access to a file's lines. It is valid until the document changes."""

    def __init__(self, segments: Segments, counts: LineCounts) -> None:
        self.segments, self._counts = segments, counts
        self._known: dict[int, list[TextLine]] = {}
        head = segments.text(HEAD)
        self._head_breaks, self._head_lines = head.count("\n"), len(line_spans(head, is_first=True))
        self.line_count = self.first_line_of(segments.tail) + len(self.lines_of(segments.tail))

    @classmethod
    def counted(cls, segments: Segments, progress: Progress = no_progress) -> Self:
        """Makes the FileText of a single-file document by counting its lines."""
        by_row = {segment - 1: text for segment, text in segments.respelt.items()}
        return cls(segments, LineCounts(segments.document.entries, progress, by_row))

    @property
    def last_number(self) -> int:
        """The number of the file's last line."""
        return self.line(self.line_count - 1).number if self.line_count else 0

    def first_line_of(self, segment: int) -> int:
        return self._before(segment, self._counts.shown, self._head_lines)

    def lines_of(self, segment: int) -> list[TextLine]:
        if segment not in self._known:
            if len(self._known) > _SEGMENTS_KEPT:
                self._known.clear()
            text = self.segments.text(segment)
            number = self._before(segment, self._counts.breaks, self._head_breaks) + 1
            self._known[segment] = [
                TextLine(segment, span.start, text[span.start : span.end], number + span.breaks, span.is_continued)
                for span in line_spans(text, is_first=segment == HEAD)
            ]
        return self._known[segment]

    def line(self, place: int) -> TextLine:
        """The shown line at this place, counting from 0."""
        segment = self._segment_holding(place, self._counts.shown, self._head_lines)
        return self.lines_of(segment)[place - self.first_line_of(segment)]

    def place_of(self, position: Position) -> int:
        starts = [line.start for line in self.lines_of(position.segment)]
        place = self.first_line_of(position.segment) + max(bisect_right(starts, position.offset) - 1, 0)
        return min(place, self.line_count - 1)

    def position_of(self, number: int, column: int | None = None, progress: Progress = no_progress) -> Position:
        """The Position of a line and column, both from 1. Without a column, that of the line's first non-blank."""
        segment = self._segment_holding(number - 2, self._counts.breaks, self._head_breaks)
        text = self.segments.text(segment)
        breaks = number - 1 - self._before(segment, self._counts.breaks, self._head_breaks)
        rest = text.split("\n", breaks)[-1]
        ahead = len(rest) - len(rest.lstrip(" \t")) if column is None else column - 1
        found = Position(segment, len(text) - len(rest))
        for later, text in self.segments.texts(range(segment, self.segments.tail + 1), progress):
            start = found.offset if later == segment else 0
            line, line_end, _ = text[start:].partition("\n")
            if line.strip():
                found = Position(later, start + min(ahead, len(line) - 1))
            if ahead < len(line) or line_end:
                break
            ahead -= len(line)
        return found

    def _before(self, segment: int, totals: RunningTotals, in_the_head: int) -> int:
        if segment == HEAD:
            return 0
        first_row = self.segments.rows.start
        return in_the_head + totals.before(first_row + segment - 1) - totals.before(first_row)

    def _segment_holding(self, number: int, totals: RunningTotals, in_the_head: int) -> int:
        rows = self.segments.rows
        in_the_document = number - in_the_head + totals.before(rows.start)
        if number < in_the_head:
            return HEAD
        if in_the_document >= totals.before(rows.stop):
            return self.segments.tail
        return self.segments.segment_of(totals.row_holding(in_the_document))
