"""Basic disk access: a file's bytes, its time and size, and whether two paths are one file."""

from collections.abc import Iterable
from pathlib import Path

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.files.windows_rules import cause_of, refuse_a_device_name
from editor.formats.common import limits

Stamp = tuple[int, int]  # a file's time and size


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def stamps_of(paths: Iterable[Path]) -> dict[Path, Stamp | None]:
    return {path: stamp_of(path) for path in paths}


def read_bytes(path: Path) -> bytes:
    try:
        refuse_a_device_name(path)
        limits.check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read() if path.is_file() else file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SitemapError(tr("The file can't be read: {reason}.", reason=cause_of(error, path))) from error
    limits.check_size(len(data))
    return data


def identity_of(path: Path) -> tuple[int, int] | None:
    """The device and inode, which all names and links of a file share. None if the file doesn't exist."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def is_same_file(one: Path, other: Path) -> bool:
    identity = identity_of(one)
    return identity is not None and identity == identity_of(other)


def matching(folder: Path, pattern: str) -> list[Path]:
    """The paths in the folder that match the glob, sorted. Empty if the folder can't be read."""
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []


def make_folders(paths: Iterable[Path]) -> None:
    """Makes the folders that these files will be in."""
    for folder in {path.parent for path in paths}:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SitemapError(
                tr("The folder “{folder}” can't be made: {reason}.", folder=folder, reason=error.strerror)
            ) from error
