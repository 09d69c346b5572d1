"""Writing a file so that a failure at any moment leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from editor.formats.templates import holds_code
from editor.model.work import Refusal


def is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def protect_code(target: Path, templates_read: Sequence[Path]) -> None:
    """Refuses a target that holds code. What is written from a template may hold some too, and may be replaced."""
    if templates_read:
        is_code = any(is_same_file(target, template) for template in templates_read)
    else:
        is_code = holds_code(_beginning_of(target))
    if is_code:
        raise Refusal(f"“{target.name}” holds template or server code and is never overwritten. Choose another name.")


def _beginning_of(path: Path) -> str:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(2**18)
            return "" if b"\0" in start else start.decode("latin-1")
    return ""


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
