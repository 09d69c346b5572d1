"""From a path to text: the size limit, gzip, and the encoding."""

import codecs
import zlib
from pathlib import Path
from typing import NamedTuple

import chardet

from editor.base.errors import SitemapError
from editor.base.progress import Progress, no_progress
from editor.formats import limits
from editor.formats.reading import Repair

_GZIP_MAGIC = b"\x1f\x8b"
_PACKED_BLOCK = 2**14  # unpacks to 16 MB at most, so the size limit is never overshot by much


class Unpacked(NamedTuple):
    data: bytes
    compressed: bool
    repairs: list[Repair]


class Decoded(NamedTuple):
    text: str  # begins with U+FEFF if a UTF-8 file had a byte order mark
    encoding: str
    repairs: list[Repair]


def read_bytes(path: Path) -> bytes:
    try:
        limits.check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read() if path.is_file() else file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SitemapError(f"The file can't be read: {error.strerror}.") from error
    limits.check_size(len(data))
    return data


def unpack(data: bytes, progress: Progress = no_progress) -> Unpacked:
    """Gzip is known by its first bytes, whatever the file is called."""
    repairs: list[Repair] = []
    layers = 0
    while data.startswith(_GZIP_MAGIC):
        layers += 1
        if layers > limits.MAX_GZIP_LAYERS:
            raise SitemapError(f"The file is gzipped more often than the limit of {limits.MAX_GZIP_LAYERS} times.")
        data, fault = _gunzip(data, progress)
        if fault and not data:
            raise SitemapError(f"{fault} Nothing could be unpacked.")
        if fault:
            repairs.append(Repair("cut-off", data.count(b"\n") + 1, f"{fault} Entries may be missing."))
    if layers > 1:
        repairs.append(Repair("gzip", 1, f"The file was gzipped {layers} times; search engines unpack it once."))
    return Unpacked(data, layers > 0, repairs)


def _gunzip(data: bytes, progress: Progress) -> tuple[bytes, str]:
    """As much as can be unpacked, and what stopped the rest."""
    pieces: list[bytes] = []
    size = position = 0
    while data.startswith(_GZIP_MAGIC, position):
        member = zlib.decompressobj(wbits=31)
        while not member.eof:
            progress(position / len(data))
            block = data[position : position + _PACKED_BLOCK]
            if not block:
                return b"".join(pieces), "The gzip file is cut short."
            before = member.copy()
            try:
                pieces.append(member.decompress(block))
            except zlib.error:
                return b"".join(pieces) + _up_to_damage(before, block), "The gzip file is damaged."
            position += len(block) - len(member.unused_data)
            size += len(pieces[-1])
            limits.check_size(size)
    junk = data[position:].strip(b"\0 \t\r\n")
    return b"".join(pieces), "The gzip file is followed by other data, which was left out." if junk else ""


def _up_to_damage(member: "zlib._Decompress", block: bytes) -> bytes:
    pieces = []
    for place in range(len(block)):
        try:
            pieces.append(member.decompress(block[place : place + 1]))
        except zlib.error:
            break
    return b"".join(pieces)


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    # HZ and UTF-7 are spelt in ASCII, so a `~{` or a `+` in a URL could pass for them.
    encoding = encoding or chardet.detect(
        data, max_bytes=len(data) or 1, prefer_superset=True, exclude_encodings=("hz", "utf-7")
    )["encoding"] or "utf-8"  # fmt: skip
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
