"""A long text that is kept for reference. As one `str`, a single emoji would quadruple its size."""

PIECE_LENGTH = 2**14


class PiecedText:
    """Gives slices as the text would. A wide character widens only its own piece."""

    def __init__(self, text: str) -> None:
        self._length = len(text)
        self._pieces = [text[start : start + PIECE_LENGTH] for start in range(0, len(text), PIECE_LENGTH)]

    def __len__(self) -> int:
        return self._length

    def __str__(self) -> str:
        return "".join(self._pieces)

    def __getitem__(self, span: slice) -> str:
        start, end, _ = span.indices(self._length)
        numbers = range(start // PIECE_LENGTH, (end - 1) // PIECE_LENGTH + 1)
        return "".join([self._part(number, start, end) for number in numbers])

    def _part(self, number: int, start: int, end: int) -> str:
        skipped = number * PIECE_LENGTH
        return self._pieces[number][max(start - skipped, 0) : end - skipped]
