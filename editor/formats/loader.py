"""The one way in: bytes or pasted text, whatever the format."""

from editor.base.progress import Progress, no_progress, stage
from editor.formats.compression import unpack
from editor.formats.feed_reader import read_feed
from editor.formats.read_result import ReadOptions, ReadResult
from editor.formats.signatures import sniff
from editor.formats.tables.column_map import guess_mapping
from editor.formats.tables.conversion import to_reading
from editor.formats.tables.delimited_text import read_delimited
from editor.formats.tables.table import Table
from editor.formats.tables.workbooks import is_workbook, read_workbook
from editor.formats.text_decoder import decode
from editor.formats.xml.xml_reader import read_xml

# A Table still needs its columns mapped, which the window lets the user correct.
Loaded = ReadResult | Table


def mapped(loaded: Loaded, options: ReadOptions, progress: Progress = no_progress) -> ReadResult:
    if isinstance(loaded, ReadResult):
        return loaded
    return to_reading(loaded, guess_mapping(loaded), options, progress)


def load_bytes(data: bytes, encoding: str | None = None, progress: Progress = no_progress) -> Loaded:
    data, compressed, gzip_repairs = unpack(data, stage(progress, 0, 0.1))
    if is_workbook(data):
        return read_workbook(data, encoding, progress)
    text, encoding, encoding_repairs = decode(data, encoding)
    del data  # a large file shouldn't be held twice while its entries are built
    loaded = load_text(text, stage(progress, 0.1, 1))
    loaded.encoding = encoding
    loaded.repairs = sorted([*gzip_repairs, *encoding_repairs, *loaded.repairs], key=lambda repair: repair.line)
    if isinstance(loaded, ReadResult):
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
