"""A long text that is kept for reference. As one `str`, a single emoji would quadruple its size."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from editor.formats.common.utf8_text import pieces_of


class PiecedText:
    """Gives slices of UTF-8 as its text would. It is decoded on first use, and a wide character widens one piece."""

    def __init__(self, *parts: bytes | memoryview) -> None:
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
    def _pieces(self) -> list[str]:
        return [piece for part in self._parts for piece in pieces_of(bytes(part), errors="surrogatepass")]

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate(map(len, self._pieces), initial=0))
