"""A file's text stays in UTF-8 while it is read. As one `str`, a single emoji would quadruple its size."""

import codecs
from collections import deque
from collections.abc import Iterator

PIECE_BYTES = 2**14  # larger ones are slower to decode, since their buffers come from the system each time


def in_utf8(text: str) -> bytes:
    """Pasted text may hold half of a surrogate pair, which repair then removes."""
    return text.encode("utf-8", "surrogatepass")


def whole_text(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")


def first_text(data: bytes, size: int) -> str:
    return data[:size].decode("utf-8", "ignore")


def pieces_of(data: bytes, errors: str = "strict") -> Iterator[str]:
    """The text in small pieces, each of which ends with a line unless its lines are very long."""
    return codecs.iterdecode(_slices_of(data), "utf-8", errors)


def is_utf8(data: bytes) -> bool:
    try:
        deque(() if data.isascii() else pieces_of(data), maxlen=0)
    except UnicodeDecodeError:
        return False
    return True


def _slices_of(data: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(data):
        least = start + PIECE_BYTES
        end = data.find(b"\n", least, least + 4096) + 1 or least
        yield data[start:end]
        start = end
