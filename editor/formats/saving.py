"""Writing a file so that a failure at any moment leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from editor.model.work import Refusal


def write_atomically(path: Path, chunks: Iterable[bytes]) -> None:
    """Writes beside the file and renames. A symbolic link stays one, and the file keeps its permissions."""
    try:
        target = Path(os.path.realpath(path))
        if path.exists() and not path.is_file():
            _write_through(path, chunks)
        else:
            _replace(target, chunks)
    except OSError as error:
        raise Refusal(f"“{path.name}” can't be written: {error.strerror or error}. Nothing was changed.") from error


def _write_through(device: Path, chunks: Iterable[bytes]) -> None:
    """A pipe or a device has no old content to protect, and must not be replaced by a file."""
    with device.open("wb") as file:
        file.writelines(chunks)


def _replace(target: Path, chunks: Iterable[bytes]) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("the file is read-only")
    temporary = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    try:
        with temporary.open("xb") as file:
            if target.exists():
                _copy_ownership(target, temporary)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def _copy_ownership(source: Path, copy: Path) -> None:
    if hasattr(os, "chown"):
        status = source.stat()
        # Only root may give a file away, but anyone may keep the web server's group.
        for owner in (-1, status.st_uid):
            with suppress(PermissionError):
                os.chown(copy, owner, status.st_gid)
    shutil.copymode(source, copy)
