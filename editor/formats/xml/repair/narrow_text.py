"""A copy of a text to search in, with one byte for each character. One emoji makes a `str` take four for each.

A character outside ASCII becomes a stand-in, which a pattern takes for what it is: a letter, a space or a sign.
"""

from functools import lru_cache

from editor.base.patterns import lazy_pattern
from editor.formats.common.utf8_text import pieces_of, whole_text

_LETTER, _SPACE, _SIGN = "é", "\x85", "¤"
# Passes look for these, so each has a stand-in of its own. Those are control codes, which patterns take for signs.
_LOOKED_FOR = "\ufeff\ufffe\uffff–—−▼▶►“”„‘’″"
_OWN_STAND_INS = {character: chr(0x90 + number) for number, character in enumerate(_LOOKED_FOR)} | {"\xa0": "\xa0"}
_OUTSIDE_ASCII = lazy_pattern(r"([^\0-\x7f][^\0-\x7f]{0,31})")


def narrow_text(data: bytes) -> str:
    return "".join([narrowed(whole_text(piece)) for piece in pieces_of(data)])


def narrowed(text: str) -> str:
    """Also for a pattern, or for anything else that is looked for in a narrow text."""
    if text.isascii():
        return text
    parts = _OUTSIDE_ASCII.split(text)
    parts[1::2] = map(_stand_ins, parts[1::2])
    return "".join(parts)


@lru_cache(maxsize=4096)
def _stand_ins(word: str) -> str:
    return "".join(map(_stand_in, word))


@lru_cache(maxsize=2**14)
def _stand_in(character: str) -> str:
    if character in _OWN_STAND_INS:
        return _OWN_STAND_INS[character]
    if character.isspace():
        return _SPACE
    return _LETTER if character.isalnum() else _SIGN
