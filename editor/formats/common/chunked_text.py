"""A long text that is kept for reference. As one `str`, a single emoji would quadruple its size."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from editor.formats.common.utf8_text import chunks_of, whole_text


class MeasuredText:
    """A short stretch of UTF-8 whose length is known, so that it need not be decoded unless it is asked for."""

    def __init__(self, data: memoryview) -> None:
        text = whole_text(data)
        self.data, self.line_ends, self.length = data, text.count("\n"), len(text)


class ChunkedText:
    """UTF-8 that can be sliced like a `str`. It is measured on first use, and keeps only one chunk decoded."""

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
            text = whole_text(self._chunks[number].data)
            self._last_decoded = number, text
        skipped = self._starts[number]
        return text[max(start - skipped, 0) : end - skipped]

    @cached_property
    def _chunks(self) -> list[MeasuredText]:
        chunks: list[MeasuredText] = []
        for part in self._parts:
            chunks += [part] if isinstance(part, MeasuredText) else map(MeasuredText, chunks_of(part))
        return chunks

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((chunk.length for chunk in self._chunks), initial=0))
