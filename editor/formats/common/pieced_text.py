"""A long text that is kept for reference. As one `str`, a single emoji would quadruple its size."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from editor.formats.common.utf8_text import pieces_of, whole_text


class MeasuredText:
    """A short stretch of UTF-8 whose length is known, so that it need not be decoded unless it is asked for."""

    def __init__(self, data: memoryview) -> None:
        text = whole_text(bytes(data))
        self.data, self.line_ends, self._length = data, text.count("\n"), len(text)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, span: slice) -> str:
        return whole_text(bytes(self.data))[span]


class PiecedText:
    """Gives slices of UTF-8 as its text would. It is decoded on first use, and a wide character widens one piece."""

    def __init__(self, *parts: bytes | MeasuredText) -> None:
        self._parts = parts

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, span: slice) -> str:
        start, end, _ = span.indices(len(self))
        numbers = range(bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1))
        return "".join([self._part(number, start, end) for number in numbers])

    def _part(self, number: int, start: int, end: int) -> str:
        skipped = self._starts[number]
        return self._pieces[number][max(start - skipped, 0) : end - skipped]

    @cached_property
    def _pieces(self) -> list[str | MeasuredText]:
        pieces: list[str | MeasuredText] = []
        for part in self._parts:
            pieces += [part] if isinstance(part, MeasuredText) else pieces_of(part, errors="surrogatepass")
        return pieces

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate(map(len, self._pieces), initial=0))
