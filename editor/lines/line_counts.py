"""How many lines each entry takes. With these, any line of a file is found without writing the file out."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, repeat

from editor.base.progress import Progress, batches, no_progress
from editor.lines.line_spans import line_spans, shown_lines
from editor.model.change import Change, Insert, Remove, Replace
from editor.model.entry import Entry
from editor.model.entry_xml import texts_of

_BLOCK = 256


class RunningTotals:
    """A count for each row, and their sums. Only blocks are summed ahead, so a change costs little."""

    def __init__(self) -> None:
        self._counts: list[int] = []
        self._known_starts: list[int] | None = None

    def splice(self, start: int, stop: int, counts: list[int]) -> None:
        if self._counts[start:stop] != counts:
            self._counts[start:stop], self._known_starts = counts, None

    def before(self, row: int) -> int:
        block = row // _BLOCK
        return self._block_starts[block] + sum(self._counts[block * _BLOCK : row])

    def row_holding(self, number: int) -> int:
        """The row whose share of the total includes this number, counting from 0."""
        block = bisect_right(self._block_starts, number) - 1
        ends = list(accumulate(self._counts[block * _BLOCK : (block + 1) * _BLOCK]))
        return block * _BLOCK + bisect_right(ends, number - self._block_starts[block])

    @property
    def _block_starts(self) -> list[int]:
        if self._known_starts is None:
            sums = (sum(self._counts[start : start + _BLOCK]) for start in range(0, len(self._counts), _BLOCK))
            self._known_starts = list(accumulate(sums, initial=0))
        return self._known_starts


class LineCounts:
    """For each of a document's rows, its line ends in the file and the lines that are shown for it."""

    def __init__(self, entries: Sequence[Entry], progress: Progress = no_progress) -> None:
        self.breaks, self.shown = RunningTotals(), RunningTotals()
        counted_rows = 0
        for batch in batches(entries, progress, 1024):
            self._splice(counted_rows, counted_rows, batch)
            counted_rows += len(batch)

    def follow(self, change: Change) -> None:
        """Goes row by row, so after a large Change it is quicker to count again."""
        for edit in change.edits:
            match edit:
                case Replace(rows, _, new):
                    for row, entry in zip(rows, new, strict=True):
                        self._splice(row, row + 1, [entry])
                case Insert(rows, entries):
                    for row, entry in zip(rows, entries, strict=True):
                        self._splice(row, row, [entry])
                case Remove(rows):
                    for row in reversed(rows):
                        self._splice(row, row + 1, [])

    def respell(self, row: int, text: str) -> None:
        """Counts any text in place of a row's own."""
        self.breaks.splice(row, row + 1, [text.count("\n")])
        self.shown.splice(row, row + 1, [len(line_spans(text))])

    def _splice(self, start: int, stop: int, entries: Sequence[Entry]) -> None:
        texts = texts_of(entries)
        breaks = list(map(str.count, texts, repeat("\n")))
        self.breaks.splice(start, stop, breaks)
        self.shown.splice(start, stop, shown_lines(texts, breaks))
