"""Values whose bytes don't fit the encoding that their file states, and the encodings that they may really be in."""

import re
from collections.abc import Iterator
from itertools import islice

from editor.formats.common.read_result import Misread
from editor.formats.common.text_decoder import guessed_encodings
from editor.formats.xml.encoding_marks import fits

_COMMENT_OR_BAD_BYTE = re.compile(r"<!\[CDATA\[[^\]<\udc80-\udcff]*+|<!--.*?-->|([\udc80-\udcff])", re.S)
_BEYOND_ASCII = re.compile(rb"[\x00\x80-\xff]")
_MOST_LIKELY, _LINES_GUESSED_FROM, _REACH = 4, 2000, 120
_ENDS = ((b"\n", _REACH), (b"<", 20 * _REACH))
_WESTERN = "Windows-1252"


def misread_in(data: bytes, encoding: str) -> Misread | None:
    """Describes the bytes that don't fit the encoding. None if they are all in comments."""
    try:
        text = data.decode(encoding, "surrogateescape")
    except UnicodeDecodeError as error:  # in UTF-16, where such a byte may be below 128
        return Misread(data[: error.start].decode(encoding, "replace").count("\n") + 1, encoding, [encoding])
    first = next((match for match in _COMMENT_OR_BAD_BYTE.finditer(text) if match[1]), None)
    if first is None:
        return None
    lines = [line for _, line in islice(lines_beyond_ascii(data), _LINES_GUESSED_FROM)]
    return Misread(text.count("\n", 0, first.start()) + 1, encoding, _likely_encodings(lines, encoding))


def lines_beyond_ascii(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Yields the number and bytes of each non-ASCII line. A very long line is cut down around its first such byte."""
    position, line = 0, 1
    while match := _BEYOND_ASCII.search(data, position):
        line += data.count(b"\n", position, match.start())
        start = max(data.rfind(b"\n", position, match.start()) + 1, position, match.start() - _REACH)
        ends = (data.find(mark, match.start(), match.start() + reach) for mark, reach in _ENDS)
        position = next((end for end in ends if end >= 0), match.start() + _REACH)
        if b"\0" in data[start:position]:  # UTF-16 must be cut at an even offset
            start += start % 2
        yield line, data[start:position]


def _likely_encodings(lines: list[bytes], stated: str) -> list[str]:
    """The likely encodings, each giving a different text.

    The stated one comes first if most lines fit it, since the bad bytes are then only strays.
    """
    sample = b"\n".join(lines)
    guesses = [guess for guess in guessed_encodings(sample) if fits(sample, guess)]
    readings: dict[str, str] = {}
    western = [_WESTERN] if fits(sample, _WESTERN) else []  # a short sample often misleads chardet
    for guess in [*guesses[: _MOST_LIKELY - 1], *western, *guesses]:
        readings.setdefault(sample.decode(guess), guess)
    likely = list(readings.values())[:_MOST_LIKELY]
    is_mostly_right = sum(fits(line, stated) for line in lines) * 2 >= len(lines)
    return [stated, *likely] if is_mostly_right else [*likely, stated]
