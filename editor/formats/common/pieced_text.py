"""A long text that is kept for reference. As one `str`, a single emoji would quadruple its size."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from editor.formats.common.utf8_text import pieces_of, whole_text


class MeasuredText:
    """A short stretch of UTF-8 whose length is known, so that it need not be decoded unless it is asked for."""

    def __init__(self, data: memoryview) -> None:
        text = whole_text(data)
        self.data, self.line_ends, self.length = data, text.count("\n"), len(text)


class PiecedText:
    """Gives slices of UTF-8 as its text would. It is measured on first use, and keeps only one piece decoded."""

    def __init__(self, *parts: bytes | MeasuredText) -> None:
        self._parts = parts
        self._last_decoded = -1, ""

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, span: slice) -> str:
        start, end, _ = span.indices(len(self))
        numbers = range(bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1))
        return "".join([self._part(number, start, end) for number in numbers])

    def _part(self, number: int, start: int, end: int) -> str:
        decoded, text = self._last_decoded
        if decoded != number:
            text = whole_text(self._pieces[number].data)
            self._last_decoded = number, text
        skipped = self._starts[number]
        return text[max(start - skipped, 0) : end - skipped]

    @cached_property
    def _pieces(self) -> list[MeasuredText]:
        pieces: list[MeasuredText] = []
        for part in self._parts:
            pieces += [part] if isinstance(part, MeasuredText) else map(MeasuredText, pieces_of(part))
        return pieces

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((piece.length for piece in self._pieces), initial=0))
