"""Replaces files so that a failure at any moment leaves each old one whole. Others write through `write_files`."""

import os
import shutil
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from editor.base.errors import PartlyWritten, SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.files.disk import Stamp, matching, stamp_of
from editor.files.windows_rules import cause_of, once_released, refuse_a_device_name

_SYNCED_AT_ONCE = 2**23
_SECONDS_TO_BE_STALE = 60
_NAME_KEPT = 40  # characters of the target's name that go into the temporary file's name
_TEMPORARY = lazy_pattern(r"\.(.+)\.[0-9a-f]{8}\.tmp")


def replace_files(files: Mapping[Path, Iterable[bytes]], as_seen: Mapping[Path, Stamp | None]) -> None:
    """Writes each file to a temporary file in its folder, and renames them in order once all are complete.

    A file in `as_seen` must still have that stamp, since another program may write at the same time.
    Symbolic links are preserved, and a file keeps its permissions.
    """
    staged: dict[Path, Path] = {}
    swapped: list[Path] = []
    try:
        for path, chunks in files.items():
            refuse_a_device_name(path)
            if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced by a file
                with path.open("wb") as device:
                    device.writelines(chunks)
            else:
                target = Path(os.path.realpath(path))
                staged[path] = target.with_name(f".{target.name[:_NAME_KEPT]}.{os.urandom(4).hex()}.tmp")
                _stage(staged[path], target, chunks)
        for path in staged:  # so that none is replaced if one has changed by now
            _require_unchanged(path, as_seen)
        for path, temporary in staged.items():
            _require_unchanged(path, as_seen)
            once_released(partial(temporary.replace, os.path.realpath(path)))
            swapped.append(path)
    except OSError as error:
        message = tr("“{name}” can't be written: {reason}.", name=path.name, reason=cause_of(error, path))
        if swapped:
            names = ", ".join(one.name for one in swapped)
            raise PartlyWritten(
                tr("{message} Written before it: {names}.", message=message, names=names), swapped
            ) from error
        raise SitemapError(tr("{message} Nothing was changed.", message=message)) from error
    finally:
        for temporary in staged.values():
            with suppress(OSError):
                temporary.unlink()


def remove_leftovers(paths: Iterable[Path]) -> None:
    """Removes the temporary files that a killed write left beside these. Newer ones may be another program's."""
    targets = {Path(os.path.realpath(path)) for path in paths}
    names = {(target.parent, target.name[:_NAME_KEPT]) for target in targets}
    for folder in {target.parent for target in targets}:
        for temporary in matching(folder, ".*.tmp"):
            name = _TEMPORARY.fullmatch(temporary.name)
            if not name or (folder, name[1]) not in names:
                continue
            with suppress(OSError):
                if temporary.stat().st_mtime < time.time() - _SECONDS_TO_BE_STALE:
                    temporary.unlink()


def _require_unchanged(path: Path, as_seen: Mapping[Path, Stamp | None]) -> None:
    if path in as_seen and stamp_of(path) not in (as_seen[path], None):
        raise OSError(tr("another program has just changed it"))


def _stage(temporary: Path, target: Path, chunks: Iterable[bytes]) -> None:
    from concurrent.futures import Future, ThreadPoolExecutor  # slow to import, and a check writes nothing

    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(tr("the file is read-only"))
    with temporary.open("xb") as file:
        if target.exists():
            _copy_ownership(target, temporary)
        syncs: list[Future[None]] = []
        with ThreadPoolExecutor(1) as disk:  # syncs in the background while the next chunks are made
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
