"""How many lines each entry takes. With these, any line of a file is found without writing the file out."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate

from editor.base.progress import Progress, batches, no_progress
from editor.lines.line_spans import shown_lines
from editor.model.change import Change, Insert, Remove, Replace
from editor.model.entry import Entry
from editor.model.entry_xml import texts_of

_BLOCK = 256


class RunningTotals:
    """A count for each row, and their sums. Only blocks are summed ahead, so a change costs little."""

    def __init__(self) -> None:
        self._counts: list[int] = []
        self._block_starts = [0]  # as far as they are known

    def splice(self, start: int, stop: int, counts: list[int]) -> None:
        next_block = start // _BLOCK + 1
        if stop - start == len(counts) == 1:
            growth = counts[0] - self._counts[start]
            self._block_starts[next_block:] = [total + growth for total in self._block_starts[next_block:]]
        else:
            del self._block_starts[next_block:]
        self._counts[start:stop] = counts

    def before(self, row: int) -> int:
        block = row // _BLOCK
        return self._all_block_starts()[block] + sum(self._counts[block * _BLOCK : row])

    def row_holding(self, number: int) -> int:
        """The row whose share of the total includes this number, counting from 0."""
        starts = self._all_block_starts()
        block = bisect_right(starts, number) - 1
        ends = list(accumulate(self._counts[block * _BLOCK : (block + 1) * _BLOCK]))
        return block * _BLOCK + bisect_right(ends, number - starts[block])

    def _all_block_starts(self) -> list[int]:
        starts = self._block_starts
        for first in range((len(starts) - 1) * _BLOCK, len(self._counts), _BLOCK):
            starts.append(starts[-1] + sum(self._counts[first : first + _BLOCK]))
        return starts


class LineCounts:
    """For each of a document's rows, its line ends in the file and the lines that are shown for it."""

    def __init__(
        self, entries: Sequence[Entry], progress: Progress = no_progress, respelt: Mapping[int, str] | None = None
    ) -> None:
        """`respelt` maps rows to text that is counted in place of their own XML."""
        self.breaks, self.shown = RunningTotals(), RunningTotals()
        for rows in batches(range(len(entries)), progress, 1024):
            texts = texts_of(entries[rows[0] : rows[-1] + 1])
            if respelt:
                texts = [respelt.get(row, text) for row, text in zip(rows, texts, strict=True)]
            self._splice(rows[0], rows[0], texts)

    def follow(self, change: Change) -> None:
        """Updates the counts row by row. After a large Change it is quicker to count everything again."""
        for edit in change.edits:
            match edit:
                case Replace(rows, _, new):
                    for row, entry in zip(rows, new, strict=True):
                        self._splice(row, row + 1, texts_of([entry]))
                case Insert(rows, entries):
                    for row, entry in zip(rows, entries, strict=True):
                        self._splice(row, row, texts_of([entry]))
                case Remove(rows):
                    for row in reversed(rows):
                        self._splice(row, row + 1, [])

    def _splice(self, start: int, stop: int, texts: Sequence[str]) -> None:
        breaks = [text.count("\n") for text in texts]
        self.breaks.splice(start, stop, breaks)
        self.shown.splice(start, stop, shown_lines(texts, breaks))
