"""The single entry point for writing: a Document as chunks of bytes, in any format."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from editor.base.progress import Progress, no_progress
from editor.formats.file_format import WriteOptions
from editor.formats.format_list import WRITERS
from editor.model.document import Document

Format = str  # the name of a Writer


def format_of(path: Path) -> Format | None:
    """The format that the file's extension names. A gzipped file that names no format is XML."""
    name = path.name.lower()
    for writer in WRITERS.values():
        if name.removesuffix(".gz").endswith(writer.ending):
            return writer.name
    return "xml" if name.endswith(".gz") else None


def is_gzip_name(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def file_chunks(
    document: Document,
    target: Format,
    progress: Progress = no_progress,
    *,
    compressed: bool = False,
    front_matter: str = "",
    with_extensions: bool = False,
    titles: Mapping[str, str] | None = None,
) -> Iterator[bytes]:
    chunks = WRITERS[target].chunks(document, WriteOptions(front_matter, with_extensions, titles or {}), progress)
    return _gzipped(chunks) if compressed else chunks


def xml_bytes(document: Document) -> bytes:
    return b"".join(file_chunks(document, "xml"))


def left_out(document: Document, target: Format, *, with_extensions: bool = False) -> list[str]:
    """What this format can't carry, in sentences for the user."""
    return WRITERS[target].left_out(document, WriteOptions(with_extensions=with_extensions))


def _gzipped(plain: Iterable[bytes]) -> Iterator[bytes]:
    """The header gets no name or time, so that the same sitemap gives the same bytes."""
    packer = zlib.compressobj(wbits=31)
    yield from map(packer.compress, plain)
    yield packer.flush()
