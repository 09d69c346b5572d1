"""From bytes to text, in the encoding that the user names, that XML states, or else that chardet finds."""

import codecs
import sys
from typing import NamedTuple

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.formats.common.read_result import Repair
from editor.formats.common.utf8_text import in_utf8, is_utf8, whole_text
from editor.model.markup import BYTE_ORDER_MARK


class Decoded(NamedTuple):
    """A file's text in UTF-8, and the encoding that it was read in."""

    data: bytes  # begins with a byte order mark if a UTF-8 file had one
    encoding: str
    repairs: list[Repair]
    fits: bool = True  # false if some bytes were replaced

    @property
    def text(self) -> str:
        return whole_text(self.data)


def guessed_encodings(data: bytes) -> list[str]:
    """The encodings that chardet suggests, the likeliest first."""
    import chardet  # slow to import, and XML seldom needs it

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=sys.maxsize,  # the whole file. Given the file's own size, chardet would copy it twice.
        prefer_superset=True,
        encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
        exclude_encodings=("hz", "utf-7"),  # they are spelt in ASCII, so a `~{` or a `+` in a URL could pass for them
    )
    return [guess["encoding"] or "utf-8" for guess in guesses]


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    encoding = encoding or guessed_encodings(data)[0]
    replaced = []
    try:
        is_meant_as_utf8 = codecs.lookup(encoding).name in ("utf-8", "utf-8-sig", "ascii")
        if is_meant_as_utf8 and is_utf8(data):
            return Decoded(data, "UTF-8", [])
        codec, name = ("utf-8", "UTF-8") if is_meant_as_utf8 else (encoding, encoding)
        data = data if is_meant_as_utf8 else data.removeprefix(codecs.BOM_UTF8)
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        text = data.decode(codec, "replace")
        line = data[: error.start].decode(codec, "replace").count("\n") + 1
        replaced.append(Repair("encoding", line, tr("Bytes that are not {name} were replaced by “\ufffd”.", name=name)))
    except (LookupError, ValueError) as error:
        raise SitemapError(tr("“{encoding}” is not a known text encoding.", encoding=encoding)) from error
    if not is_meant_as_utf8 and not (data.isascii() and text.isascii() and len(text) == len(data)):
        converted = Repair("encoding", 1, tr("The file was read as {name}. It will be written as UTF-8.", name=name))
        return Decoded(in_utf8(text.removeprefix(BYTE_ORDER_MARK)), name, [converted, *replaced], not replaced)
    return Decoded(in_utf8(text), "UTF-8", replaced, not replaced)
