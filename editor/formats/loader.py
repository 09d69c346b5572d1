"""The one way in: bytes or pasted text, whatever the format."""

from editor.base.progress import Progress, no_progress, stage
from editor.formats.common.compression import unpack
from editor.formats.common.read_result import ReadOptions, ReadResult
from editor.formats.common.text_decoder import decode
from editor.formats.common.utf8_text import in_utf8, whole_text
from editor.formats.file_format import Loaded
from editor.formats.format_list import BINARY_READERS, TEXT_READERS
from editor.formats.signatures import refuse_other_things
from editor.formats.tables.column_map import guess_mapping
from editor.formats.tables.conversion import to_reading
from editor.formats.tables.delimited_text import read_delimited
from editor.model.mojibake import garbled_runs


def mapped(loaded: Loaded, options: ReadOptions, progress: Progress = no_progress) -> ReadResult:
    if isinstance(loaded, ReadResult):
        return loaded
    return to_reading(loaded, guess_mapping(loaded), options, progress)


def load_bytes(data: bytes, encoding: str | None = None, progress: Progress = no_progress) -> Loaded:
    data, compressed, gzip_repairs = unpack(data, stage(progress, 0, 0.1))
    for reader in BINARY_READERS:
        if reader.recognises(data):
            return reader.read(data, encoding, progress)
    is_detected = encoding is None
    data, encoding, encoding_repairs = decode(data, encoding)
    loaded = _load_utf8(data, stage(progress, 0.1, 1))
    loaded.encoding = encoding
    loaded.repairs = sorted([*gzip_repairs, *encoding_repairs, *loaded.repairs], key=lambda repair: repair.line)
    garbled = garbled_runs(whole_text(data), encoding) if is_detected and not encoding.lower().startswith("utf") else {}
    if isinstance(loaded, ReadResult):
        loaded.compressed, loaded.document.files[0].garbled = compressed, garbled
    else:
        loaded.garbled = garbled
    return loaded


def load_text(text: str, progress: Progress = no_progress) -> Loaded:
    return _load_utf8(in_utf8(text), progress)


def _load_utf8(data: bytes, progress: Progress) -> Loaded:
    for reader in TEXT_READERS:
        if reader.recognises(data):
            return reader.read(data, progress)
    text = whole_text(data)
    refuse_other_things(text)
    return read_delimited(text, progress)
