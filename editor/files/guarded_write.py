"""The one way that anything is written to the disk."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.files import originals
from editor.files.atomic_write import remove_leftovers, replace_files
from editor.files.disk import Stamp, stamps_of
from editor.files.file_source import FileSource, sources_at
from editor.formats.common.templates import holds_code

_BEGINNING = 2**18  # how many bytes of a file are searched for code


class Purpose(Enum):
    """Why files are written, which decides what they may replace."""

    EXPORT = auto()  # anything but code, or an open file that was read only in part
    SAVE = auto()  # the open files go back where they were, or to a new place: anything but code
    COPY = auto()  # the program's own data, or files that the caller has already checked


def write_files(
    files: Mapping[Path, Iterable[bytes]],
    sources: Sequence[FileSource] = (),
    purpose: Purpose = Purpose.EXPORT,
    as_seen: Mapping[Path, Stamp | None] | None = None,
) -> dict[Path, Path]:
    """Writes all the files or none. `sources` are the open files; their state decides whether they may be replaced.

    An open file whose content would be lost, such as a damaged one, is first copied to the data folder.
    The result maps the path of each such file to its copy.
    A file that another program changes meanwhile is not replaced. `as_seen` gives stamps that the caller took earlier.
    """
    replaced = sources_at(files, sources)
    if purpose is not Purpose.COPY:
        as_seen = stamps_of(files) | dict(as_seen or {})
        is_from_code = any(source.holds_code for source in sources)
        for path in files:
            _protect_code(path, replaced.get(path), is_from_code)
    for path, source in replaced.items():
        if purpose is Purpose.EXPORT and source.is_read_in_part:
            raise SitemapError(
                tr("{path}: Writing over it would lose the parts that were not read. Choose another name.", path=path)
            )
    kept = {path: originals.keep(path) for path, source in replaced.items() if source.has_an_original_to_keep}
    replace_files(files, as_seen or {})
    saved_along = [source.path for source in sources if source.path] if purpose is Purpose.SAVE else []
    remove_leftovers([*files, *saved_along])
    return kept


def is_code(content: bytes) -> bool:
    return b"\0" not in content[:_BEGINNING] and holds_code(content[:_BEGINNING])


def _protect_code(path: Path, own: FileSource | None, is_from_code: bool) -> None:
    if own:
        is_protected = own.holds_code
    elif is_from_code:
        is_protected = False  # it may be an earlier export of that template, with the same placeholders in it
    else:
        is_protected = is_code(_beginning_of(path))
    if is_protected:
        raise SitemapError(
            tr("“{name}” holds template or server code and is never overwritten. Choose another name.", name=path.name)
        )


def _beginning_of(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(_BEGINNING)
    return b""
