"""From bytes to text, in the encoding that the user names or that chardet finds."""

import codecs
from functools import partial
from typing import NamedTuple

import chardet

from editor.base.errors import SitemapError
from editor.formats.common.read_result import Repair

_detect = partial(
    chardet.detect,
    prefer_superset=True,
    encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
    exclude_encodings=("hz", "utf-7"),  # they are spelt in ASCII, so a `~{` or a `+` in a URL could pass for them
)


class Decoded(NamedTuple):
    """A file's text, and the encoding that it was read in."""

    text: str  # begins with U+FEFF if a UTF-8 file had a byte order mark
    encoding: str
    repairs: list[Repair]


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    encoding = encoding or _detect(data, max_bytes=len(data) or 1)["encoding"] or "utf-8"
    repairs = []
    try:
        is_utf8 = codecs.lookup(encoding).name in ("utf-8", "utf-8-sig", "ascii")
        codec, name = ("utf-8", "UTF-8") if is_utf8 else (encoding, encoding)
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        text = data.decode(codec, "replace")
        line = data[: error.start].decode(codec, "replace").count("\n") + 1
        repairs.append(Repair("encoding", line, f"Bytes that are not {name} were replaced by “\ufffd”."))
    except (LookupError, ValueError) as error:
        raise SitemapError(f"“{encoding}” is not a known text encoding.") from error
    if not is_utf8 and not (data.isascii() and text.isascii() and len(text) == len(data)):
        repairs.insert(0, Repair("encoding", 1, f"The file was read as {name}. It will be written as UTF-8."))
        return Decoded(text.removeprefix("\ufeff"), name, repairs)
    return Decoded(text, "UTF-8", repairs)
