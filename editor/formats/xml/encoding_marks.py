"""The encoding that XML states: by a byte order mark, else by its declaration, else UTF-8."""

import codecs
import re

from editor.base.patterns import lazy_pattern
from editor.formats.common.utf8_text import is_utf8

# The longer ones first. Without a mark, the first `<` shows how wide a character is.
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF8: "UTF-8",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    b"<\0\0\0": "UTF-32-LE",
    b"\0\0\0<": "UTF-32-BE",
    b"<\0": "UTF-16-LE",
    b"\0<": "UTF-16-BE",
}
_DECLARATION = lazy_pattern(rb"<\?xml\s[^<>]{0,200}?encoding\s*=[^\w<>]{0,8}([\w.:-]{1,40})", re.I)
REACH_OF_A_DECLARATION = 2**16  # a script may have printed warnings before the declaration
_FEWEST_TO_BE_SURE = 3  # letters. A short Korean, Chinese or Thai word is now and then valid UTF-8 by chance.


def marked_encoding(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS.items() if data.startswith(mark)), None)


def declared_encoding(data: bytes) -> str:
    """The declared encoding of ASCII-compatible XML. UTF-8 if there is no declaration, or it is plainly false."""
    declaration = _DECLARATION.search(data, 0, REACH_OF_A_DECLARATION)
    if declaration is None or declaration[1].upper() == b"UTF-8":
        return "UTF-8"
    encoding = _as_browsers_read(declaration[1].decode())
    return encoding if encoding and not _is_plainly_utf8(data, encoding) else "UTF-8"


def fits(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeError:
        return False
    return True


def _as_browsers_read(name: str) -> str | None:
    """The codec that browsers use, such as Windows-1252 for Latin-1. None for ASCII, unknown or wide encodings."""
    from w3lib.encoding import resolve_encoding  # slow to import, and few files need it

    try:
        codec = resolve_encoding(name)
        if codec is None or "ascii" in name.lower() or "<?xml".encode(codec) != b"<?xml":
            return None
    except (LookupError, UnicodeError):
        return None
    return codec


def _is_plainly_utf8(data: bytes, encoding: str) -> bool:
    if data.isascii() or not is_utf8(data):
        return False
    is_latin = b"\xe9".decode(encoding, "replace") == "é"
    letters = {letter for letter in set(data.decode()) if not letter.isascii()}
    return is_latin or len(letters) >= _FEWEST_TO_BE_SURE or max(letters) >= "\u0800" or not fits(data, encoding)
