"""Gzip, unpacked as far as a damaged file allows."""

import zlib
from typing import NamedTuple

from editor.base.errors import SitemapError
from editor.base.progress import Progress, no_progress
from editor.base.translation import tr
from editor.formats.common import limits
from editor.formats.common.read_result import Repair

_GZIP_MAGIC = b"\x1f\x8b"
_PACKED_BLOCK = 2**14  # unpacks to 16 MB at most, so the size limit is never overshot by much


class Unpacked(NamedTuple):
    """A file's bytes without any gzip, and what was wrong with that gzip."""

    data: bytes
    compressed: bool
    repairs: list[Repair]


def unpack(data: bytes, progress: Progress = no_progress) -> Unpacked:
    """Removes every layer of gzip, which is recognised by its first bytes and not by the file's name."""
    repairs: list[Repair] = []
    layers = 0
    while data.startswith(_GZIP_MAGIC):
        layers += 1
        if layers > limits.MAX_GZIP_LAYERS:
            raise SitemapError(
                tr(
                    "The file is gzipped more often than the limit of {max_gzip_layers} times.",
                    max_gzip_layers=limits.MAX_GZIP_LAYERS,
                )
            )
        data, fault = _gunzip(data, progress)
        if fault and not data:
            raise SitemapError(tr("{fault} Nothing could be unpacked.", fault=fault))
        if fault:
            repairs.append(Repair("cut-off", data.count(b"\n") + 1, tr("{fault} Entries may be missing.", fault=fault)))
    if layers > 1:
        repairs.append(
            Repair("gzip", 1, tr("The file was gzipped {layers} times; search engines unpack it once.", layers=layers))
        )
    return Unpacked(data, layers > 0, repairs)


def _gunzip(data: bytes, progress: Progress) -> tuple[bytes, str]:
    """As much as can be unpacked, and what stopped the rest."""
    chunks: list[bytes] = []
    size = position = 0
    while data.startswith(_GZIP_MAGIC, position):
        member = zlib.decompressobj(wbits=31)
        while not member.eof:
            progress(position / len(data))
            block = data[position : position + _PACKED_BLOCK]
            if not block:
                return b"".join(chunks), tr("The gzip file is cut short.")
            before = member.copy()
            try:
                chunks.append(member.decompress(block))
            except zlib.error:
                return b"".join(chunks) + _up_to_damage(before, block), tr("The gzip file is damaged.")
            position += len(block) - len(member.unused_data)
            size += len(chunks[-1])
            limits.check_size(size)
    junk = data[position:].strip(b"\0 \t\r\n")
    return b"".join(chunks), tr("The gzip file is followed by other data, which was left out.") if junk else ""


def _up_to_damage(member: "zlib._Decompress", block: bytes) -> bytes:
    chunks = []
    for place in range(len(block)):
        try:
            chunks.append(member.decompress(block[place : place + 1]))
        except zlib.error:
            break
    return b"".join(chunks)
