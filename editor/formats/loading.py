"""The one way in: a path, bytes or pasted text, whatever its format."""

from pathlib import Path

from editor.base.progress import Progress, no_progress, stage
from editor.formats.feeds import read_feed
from editor.formats.reading import Reading, ReadOptions
from editor.formats.sniffing import sniff
from editor.formats.tables.conversion import to_reading
from editor.formats.tables.delimited import read_delimited
from editor.formats.tables.mapping import guess_mapping
from editor.formats.tables.table import Table
from editor.formats.tables.workbooks import is_workbook, read_workbook
from editor.formats.unpacking import decode, read_bytes, unpack
from editor.formats.xml.reader import read_xml

# A Table still needs its columns mapped, which the window lets the user correct.
Loaded = Reading | Table


def read(path: Path, options: ReadOptions, progress: Progress = no_progress) -> Reading:
    return mapped(load(path, options.encoding, progress), options, progress)


def mapped(loaded: Loaded, options: ReadOptions, progress: Progress = no_progress) -> Reading:
    if isinstance(loaded, Reading):
        return loaded
    return to_reading(loaded, guess_mapping(loaded), options, progress)


def load(path: Path, encoding: str | None = None, progress: Progress = no_progress) -> Loaded:
    return load_bytes(read_bytes(path), encoding, progress)


def load_bytes(data: bytes, encoding: str | None = None, progress: Progress = no_progress) -> Loaded:
    data, compressed, gzip_repairs = unpack(data, stage(progress, 0, 0.1))
    if is_workbook(data):
        return read_workbook(data, encoding, progress)
    text, encoding, encoding_repairs = decode(data, encoding)
    del data  # a large file shouldn't be held twice while its entries are built
    loaded = load_text(text, stage(progress, 0.1, 1))
    loaded.encoding = encoding
    loaded.repairs = sorted([*gzip_repairs, *encoding_repairs, *loaded.repairs], key=lambda repair: repair.line)
    if isinstance(loaded, Reading):
        loaded.compressed = compressed
    return loaded


def load_text(text: str, progress: Progress = no_progress) -> Loaded:
    match sniff(text):
        case "sitemap":
            return read_xml(text, progress)
        case "feed":
            return read_feed(text, progress)
        case "table":
            return read_delimited(text, progress)
