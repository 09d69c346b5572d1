"""A file's text stays in UTF-8 while it is read. As one `str`, a single emoji would quadruple its size."""

from collections.abc import Iterator

from editor.base.patterns import lazy_pattern

CHUNK_BYTES = 2**14  # larger ones are slower to decode, since their buffers come from the system each time
_REST_OF_A_LINE_OR_CHARACTER = lazy_pattern(rb"[^\n]{0,4096}+\n|[\x80-\xbf]{0,3}")


def in_utf8(text: str) -> bytes:
    """Encodes the text, even a lone surrogate. Pasted text may hold one, which lxml then refuses."""
    return text.encode("utf-8", "surrogatepass")


def whole_text(data: bytes | memoryview) -> str:
    return str(data, "utf-8", "surrogatepass")


def first_text(data: bytes, size: int) -> str:
    return data[:size].decode("utf-8", "ignore")


def line_at(data: bytes, position: int) -> int:
    return data.count(b"\n", 0, position) + 1


def chunks_of(data: bytes) -> Iterator[memoryview]:
    """Small chunks, each of which can be decoded alone."""
    start, view = 0, memoryview(data)
    while start < len(data):
        end = next(_REST_OF_A_LINE_OR_CHARACTER.finditer(data, start + CHUNK_BYTES)).end()
        yield view[start:end]
        start = end


def is_utf8(data: bytes) -> bool:
    if data.isascii():
        return True
    try:
        for chunk in chunks_of(data):
            str(chunk, "utf-8")
    except UnicodeDecodeError:
        return False
    return True
