"""The one way out: a Document as chunks of bytes, in any format."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, get_args

from editor.base.progress import Progress, batches, no_progress
from editor.base.words import counted
from editor.formats.tables.extension_columns import carries_all
from editor.formats.tables.table_writers import csv_chunks, table_rows, text_chunks, workbook_chunks
from editor.model.document import Document
from editor.model.entry import column
from editor.model.entry_xml import xml_of

Format = Literal["xml", "csv", "txt", "xlsx"]
FORMATS: tuple[Format, ...] = get_args(Format)
_SPELT_AT_ONCE = 1024  # entries, whose text then stays in the processor's cache until it is written


def format_of(path: Path) -> Format | None:
    name = path.name.lower()
    ending = name.removesuffix(".gz").rpartition(".")[2]
    return next((known for known in FORMATS if known == ending), "xml" if name.endswith(".gz") else None)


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
) -> Iterator[bytes]:
    if target == "xml":
        chunks = _xml_chunks(document, front_matter, progress)
    elif target == "txt":
        chunks = text_chunks(document.entries, progress)
    else:
        chunks = (csv_chunks if target == "csv" else workbook_chunks)(table_rows(document, with_extensions, progress))
    return _gzipped(chunks) if compressed else chunks


def xml_bytes(document: Document) -> bytes:
    return b"".join(file_chunks(document, "xml"))


def _xml_chunks(document: Document, front_matter: str, progress: Progress) -> Iterator[bytes]:
    before, after = document.frame.around(empty=not document.entries)
    mark = "\ufeff" if before.startswith("\ufeff") else ""
    yield (mark + front_matter + before.removeprefix(mark)).encode()
    for batch in batches(document.entries, progress, _SPELT_AT_ONCE):
        yield xml_of(batch).encode()
    yield after.encode()


def _gzipped(plain: Iterable[bytes]) -> Iterator[bytes]:
    """With no name or time in the header, so that the same sitemap gives the same bytes."""
    packer = zlib.compressobj(wbits=31)
    yield from map(packer.compress, plain)
    yield packer.flush()


def left_out(document: Document, target: Format, *, with_extensions: bool = False) -> list[str]:
    """What this format can't carry, in sentences for the user."""
    if target == "xml":
        return []
    entries = document.entries
    notes = []
    extended = [entry for entry in entries if entry.extensions]
    if with_extensions and target != "txt":
        if partly := sum(not carries_all(entry, document.frame) for entry in extended):
            notes.append(f"Videos, news, captions or other details of {counted(partly, 'URL')} are left out.")
    elif extended:
        notes.append(f"Images, alternates and other extensions of {counted(len(extended), 'URL')} are left out.")
    if target == "txt" and any(any(entry.values[1:]) for entry in entries):
        notes.append("A text list holds URLs only, so dates, frequencies and priorities are left out.")
    if target == "txt" and (blank := sum(not loc for loc in column(entries, "loc"))):
        notes.append(f"Left out {counted(blank, 'row')} with no URL.")
    return notes
