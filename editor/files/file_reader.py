"""Reads one file from the disk, whatever its format."""

from pathlib import Path

from editor.base.progress import Progress, no_progress
from editor.files.disk import read_bytes, stamp_of
from editor.files.file_set import OpenedFile
from editor.formats.common.read_result import ReadOptions
from editor.formats.file_format import Loaded
from editor.formats.loader import load_bytes, mapped


def read_file(
    path: Path, options: ReadOptions, progress: Progress = no_progress, *, spare_utf8: bool = False
) -> OpenedFile:
    """Reads a file into a Document. For a table, the guessed column mapping is used."""
    stamp = stamp_of(path)
    loaded = load_file(path, options.encoding, progress, spare_utf8=spare_utf8)
    return OpenedFile(mapped(loaded, options, progress), path, stamp)


def load_file(
    path: Path, encoding: str | None = None, progress: Progress = no_progress, *, spare_utf8: bool = False
) -> Loaded:
    return load_bytes(read_bytes(path), encoding, progress, spare_utf8=spare_utf8)
