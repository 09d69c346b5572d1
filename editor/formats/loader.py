"""The single entry point for reading bytes or pasted text, whatever the format.

The modules for tables are imported where they are needed, so that opening XML does without them.
"""

from editor.base.progress import Progress, no_progress, stage
from editor.formats.common.compression import unpack
from editor.formats.common.read_result import ReadOptions, ReadResult
from editor.formats.common.text_decoder import decode
from editor.formats.common.utf8_text import in_utf8, is_utf8, whole_text
from editor.formats.file_format import Loaded
from editor.formats.format_list import BINARY_READERS, TEXT_READERS
from editor.formats.signatures import is_feed, is_sitemap, refuse_other_things
from editor.formats.xml.encoding_marks import declared_encoding, marked_encoding
from editor.formats.xml.misread_text import misread_in


def mapped(loaded: Loaded, options: ReadOptions, progress: Progress = no_progress) -> ReadResult:
    if isinstance(loaded, ReadResult):
        return loaded
    from editor.formats.tables.column_map import guess_mapping
    from editor.formats.tables.conversion import to_reading

    return to_reading(loaded, guess_mapping(loaded), options, progress)


def load_bytes(
    data: bytes, encoding: str | None = None, progress: Progress = no_progress, *, spare_utf8: bool = False
) -> Loaded:
    """Reads any format. With `spare_utf8`, valid UTF-8 ignores `encoding`, since an index's sitemaps may differ."""
    data, compressed, gzip_repairs = unpack(data, stage(progress, 0, 0.1))
    for reader in BINARY_READERS:
        if reader.recognises(data):
            return reader.read(data, encoding, progress)
    if spare_utf8 and encoding and is_utf8(data):
        encoding = None
    stated = None if encoding else stated_encoding(data)
    if not (encoding or stated):
        from editor.formats.tables.delimited_text import refuse_too_many_pages

        refuse_too_many_pages(data)  # before its encoding is looked for
    decoded = decode(data, encoding or stated)
    if decoded.fits:
        del data  # it may be another copy of a large file
    loaded = _load_utf8(decoded.data, stage(progress, 0.1, 1))
    loaded.encoding = decoded.encoding
    loaded.repairs = sorted([*gzip_repairs, *decoded.repairs, *loaded.repairs], key=lambda repair: repair.line)
    if stated and not decoded.fits:
        loaded.misread = misread_in(data, stated)
    if isinstance(loaded, ReadResult):
        loaded.compressed = compressed
        loaded.keep_misread_if_in_an_entry()
    return loaded


def stated_encoding(data: bytes) -> str | None:
    """The encoding that the file states. None for a list or a table without a byte order mark."""
    return marked_encoding(data) or (declared_encoding(data) if is_feed(data) or is_sitemap(data) else None)


def load_text(text: str, progress: Progress = no_progress) -> Loaded:
    return _load_utf8(in_utf8(text), progress)


def _load_utf8(data: bytes, progress: Progress) -> Loaded:
    for reader in TEXT_READERS:
        if reader.recognises(data):
            return reader.read(data, progress)
    from editor.formats.tables.delimited_text import read_delimited, refuse_too_many_pages

    refuse_too_many_pages(data)
    text = whole_text(data)
    refuse_other_things(text)
    return read_delimited(text, progress)
