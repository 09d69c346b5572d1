"""Writing a file so that a failure at any moment leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from editor.base.errors import SitemapError
from editor.files.disk import is_same_file
from editor.formats.common.templates import holds_code

_BEGINNING = 2**18
_SYNCED_AT_ONCE = 2**23


class PartlyWritten(SitemapError):
    """Some of the files may have been replaced."""


def protect_code(target: Path, templates_read: Sequence[Path]) -> None:
    """Refuses a target that holds code. What is written from a template may hold some too, and may be replaced."""
    if templates_read:
        is_protected = any(is_same_file(target, template) for template in templates_read)
    else:
        is_protected = is_code(_beginning_of(target))
    if is_protected:
        raise SitemapError(
            f"“{target.name}” holds template or server code and is never overwritten. Choose another name."
        )


def is_code(content: bytes) -> bool:
    return b"\0" not in content[:_BEGINNING] and holds_code(content[:_BEGINNING].decode("latin-1"))


def _beginning_of(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(_BEGINNING)
    return b""


def make_folders(paths: Iterable[Path]) -> None:
    """Those that the files will be in."""
    for folder in {path.parent for path in paths}:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SitemapError(f"The folder “{folder}” can't be made: {error.strerror}.") from error


def write_new(files: Mapping[Path, Iterable[bytes]]) -> None:
    """For files that are not a sitemap's own."""
    for path in files:
        protect_code(path, [])
    write_all(files)


def write_atomically(path: Path, chunks: Iterable[bytes]) -> None:
    write_all({path: chunks})


def write_all(files: Mapping[Path, Iterable[bytes]]) -> None:
    """Writes each beside its place, and renames them in order once all are whole.

    A symbolic link stays one, and a file keeps its permissions.
    """
    staged: dict[Path, Path] = {}
    swapped: list[str] = []
    try:
        for path, chunks in files.items():
            if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced by a file
                with path.open("wb") as device:
                    device.writelines(chunks)
            else:
                target = Path(os.path.realpath(path))
                staged[path] = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
                _stage(staged[path], target, chunks)
        for path, temporary in staged.items():
            temporary.replace(os.path.realpath(path))
            swapped.append(path.name)
    except OSError as error:
        outcome = f"Written before it: {', '.join(swapped)}." if swapped else "Nothing was changed."
        message = f"“{path.name}” can't be written: {error.strerror or error}. {outcome}"
        raise (PartlyWritten if swapped else SitemapError)(message) from error
    finally:
        for temporary in staged.values():
            with suppress(OSError):
                temporary.unlink()


def _stage(temporary: Path, target: Path, chunks: Iterable[bytes]) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("the file is read-only")
    with temporary.open("xb") as file:
        if target.exists():
            _copy_ownership(target, temporary)
        syncs: list[Future[None]] = []
        with ThreadPoolExecutor(1) as disk:  # it catches up while the next chunks are made
            for chunk in chunks:
                file.write(chunk)
                if file.tell() > (len(syncs) + 1) * _SYNCED_AT_ONCE:
                    syncs.append(disk.submit(os.fsync, file.fileno()))
        for sync in syncs:
            sync.result()
        file.flush()
        os.fsync(file.fileno())


def _copy_ownership(source: Path, copy: Path) -> None:
    if hasattr(os, "chown"):
        status = source.stat()
        # Only root may give a file away, but anyone may keep the web server's group.
        for owner in (-1, status.st_uid):
            with suppress(OSError):
                os.chown(copy, owner, status.st_gid)
    with suppress(OSError):  # some network drives have no permissions to set
        shutil.copymode(source, copy)
