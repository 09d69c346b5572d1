"""The JSON files that the program keeps, each with its format version."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TypeVar

import msgspec

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.files.disk import make_folders
from editor.files.guarded_write import Purpose, write_files


class StoredFormat(msgspec.Struct, kw_only=True):
    """The base of each stored JSON format. A format's later version overrides the default of `version`."""

    version: int = 1


class DamagedStore(SitemapError):
    """A stored file can be read, but doesn't hold what it should."""


F = TypeVar("F", bound=StoredFormat)
T = TypeVar("T")


def storable(name: str) -> str:
    """A file's name may hold bytes that are no letters, which JSON can't."""
    return name.encode(errors="replace").decode()


def version_of(kind: type[StoredFormat]) -> int:
    """The version of this format that the program writes."""
    return next(int(field.default) for field in msgspec.structs.fields(kind) if field.name == "version")


def read_stored(path: Path, kind: type[F], upgrade: Callable[[bytes], F] | None = None) -> F | None:
    """Reads a file, or returns None if there is none. `upgrade` decodes a file of an earlier version."""
    with _explaining_faults(path):
        data = path.read_bytes()
        if _checked_version(path, data, kind) < version_of(kind) and upgrade:
            return upgrade(data)
        return msgspec.json.decode(data, type=kind)
    return None


def write_stored(path: Path, stored: StoredFormat) -> None:
    _write(path, [msgspec.json.encode(stored)])


def read_lines(path: Path, header: type[StoredFormat], kind: type[T]) -> Iterator[T]:
    """Yields the items of a JSON Lines file, which need not fit in memory. Its first line holds the version."""
    decoder = msgspec.json.Decoder(kind)
    with _explaining_faults(path), path.open("rb") as file:
        _checked_version(path, file.readline(), header)
        yield from map(decoder.decode, file)


def write_lines(path: Path, header: StoredFormat, items: Iterable[object]) -> None:
    _write(path, (msgspec.json.encode(item) + b"\n" for item in chain([header], items)))


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    make_folders([path])
    write_files({path: chunks}, purpose=Purpose.COPY)


def _checked_version(path: Path, data: bytes, kind: type[StoredFormat]) -> int:
    version = msgspec.json.decode(data, type=StoredFormat).version
    if version > version_of(kind):
        raise SitemapError(
            tr("“{path}” has format version {version}, which needs a newer Sitemap Editor.", path=path, version=version)
        )
    return version


@contextmanager
def _explaining_faults(path: Path) -> Iterator[None]:
    """Turns a fault in reading into a message. A file that doesn't exist is no fault."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        raise SitemapError(tr("“{path}” can't be read: {reason}.", path=path, reason=error.strerror)) from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise DamagedStore(
            tr("“{path}” is damaged, or was not written by Sitemap Editor: {error}.", path=path, error=error)
        ) from error
