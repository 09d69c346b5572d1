"""A copy of a text to search in, with one byte for each character. One emoji makes a `str` take four for each.

A character outside ASCII becomes a stand-in, which a pattern takes for what it is: a letter, a space or a sign.
"""

import re

from editor.base.patterns import lazy_pattern
from editor.formats.common.utf8_text import pieces_of, whole_text

_LETTER, _SPACE, _SIGN = "é", "\x85", "¤"
# Passes look for these, so each has a stand-in of its own. Those are control codes, which patterns take for signs.
_LOOKED_FOR = "\ufeff\ufffe\uffff–—−▼▶►“”„‘’″"
_OWN_STAND_INS = {character: chr(0x90 + number) for number, character in enumerate(_LOOKED_FOR)} | {"\xa0": "\xa0"}
_SIGN_OR_SPACE = lazy_pattern(r"[^\0-\x7f\w]")
_NAME_OUTSIDE_ASCII = lazy_pattern(rb"</?+[\w.:-]*+[\x80-\xff]")
_QUESTION_MARK = "\x81"  # set aside, while the encoder writes a ? for each letter that it lacks


def narrow_text(data: bytes) -> str:
    """Names must be told apart, so the letters stay if a tag's name has any outside ASCII. Those take two bytes."""
    pieces = (narrowed(whole_text(piece)) for piece in pieces_of(data))
    return "".join(pieces if data.isascii() or _NAME_OUTSIDE_ASCII.search(data) else map(_with_narrow_letters, pieces))


def narrowed(text: str) -> str:
    """With stand-ins for its signs and spaces. A pattern that looks for one of them needs this too."""
    return text if text.isascii() else _SIGN_OR_SPACE.sub(_stand_in, text)


def _stand_in(match: re.Match[str]) -> str:
    return _OWN_STAND_INS.get(match[0], _SPACE if match[0].isspace() else _SIGN)


def _with_narrow_letters(text: str) -> str:
    narrow = text.replace("?", _QUESTION_MARK).encode("latin-1", "replace").decode("latin-1")
    return narrow.replace("?", _LETTER).replace(_QUESTION_MARK, "?")
