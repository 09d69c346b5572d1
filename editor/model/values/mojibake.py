"""Text in UTF-8 that was read in another encoding, such as `cafÃ©` for `café`, and the way back."""

import re
from functools import cache, partial

from editor.base.patterns import lazy_pattern
from editor.model.markup import FORBIDDEN

_RUN = lazy_pattern(r"[^\x00-\x7f]+")
_BEYOND_REPAIR = lazy_pattern("\ufffd|[\x80-\x9f]|[ÂÃ][\xa0-\xbfŒœŠšŸŽž€]|â€")
# As bytes: a capital and another letter, such as the Czech `Úš`, or a letter and punctuation, such as `é…»`.
_LIKE_REAL_TEXT = lazy_pattern(
    rb"[\xc6-\xcd\xd2-\xdf].|[\xe0\xe1\xe3-\xef][\x85\x91-\x94\x96\x97\xa0\xab\xbb]{2}", re.S
)
LEADING, FOLLOWING_LETTERS = "\xc2-\xf4", "ŒœŠšŸŽžƒˆ˜™"  # what the bytes of one letter may be read as, besides signs
_GARBLED_PAIR = lazy_pattern(f"[{LEADING}][\x80-\xbf\u2013-\u203a€{FOLLOWING_LETTERS}]")
_WESTERN = ("windows-1252", "iso-8859-15", "latin-1")


def reread(url: str) -> str:
    """The URL as it was meant, if a Western program garbled it before this file was written."""
    return next(iter(_readings(url)), url) if may_be_reread(url) else url


def may_be_reread(text: str) -> bool:
    """A quick first test. UTF-8 that was read in a Western encoding has a letter such as Ã before a sign such as ©."""
    return not text.isascii() and b"\xc3" in text.encode(errors="ignore") and bool(_GARBLED_PAIR.search(text))


def has_two_readings(url: str) -> bool:
    """Whether the repair is ambiguous: `ÃŒ` is `Ì` via the usual Windows-1252, but `ü` via ISO 8859-15."""
    capitals = [sum(map(str.isupper, reading)) for reading in _readings(url)]
    return len(capitals) > 1 and capitals[0] > capitals[1]


def is_garbled(url: str | None) -> bool:
    if url is None or url.isascii():
        return False
    return bool(_BEYOND_REPAIR.search(url)) or reread(url) != url


def _readings(url: str) -> list[str]:
    """The distinct repairs of the URL, trying each Western encoding that has all of its letters."""
    letters = set(map(ord, "".join(_RUN.findall(url))))
    fitting = [encoding for encoding in _WESTERN if letters <= _bytes_by_letter(encoding).keys()]
    readings = (_RUN.sub(partial(_by_way_of, encoding), url) for encoding in fitting)
    return [reading for reading in dict.fromkeys(readings) if reading != url]


def _by_way_of(encoding: str, run: re.Match[str]) -> str:
    data = run[0].translate(_bytes_by_letter(encoding)).encode("latin-1")
    return run[0] if _LIKE_REAL_TEXT.fullmatch(data) else _from_utf8(data) or run[0]


@cache
def _bytes_by_letter(encoding: str) -> dict[int, int]:
    """Maps code points to the encoding's bytes. An undefined byte stands for the control character of that number."""
    return {ord(bytes([byte]).decode(encoding, "ignore") or chr(byte)): byte for byte in range(0x80, 0x100)}


def _from_utf8(data: bytes) -> str | None:
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return None
    return None if FORBIDDEN.search(text) else text
