"""Damaged files as they were before the first save. Beside the sitemap, a copy would get deployed with it."""

import hashlib
import os
import time
from pathlib import Path

from editor.base.data_folder import data_folder
from editor.base.errors import SitemapError
from editor.files.atomic_write import write_atomically
from editor.files.disk import read_bytes


def keep(path: Path) -> None:
    folder = _folder_for(path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / f"{time.time_ns()}-{path.name[-80:]}", [read_bytes(path)])
    except (OSError, SitemapError) as error:
        raise SitemapError(
            f"The original could not be put aside in {folder}, so it was left alone. Use Save As."
        ) from error


def latest(path: Path | None) -> Path | None:
    return max(_folder_for(path).glob("[0-9]*"), default=None) if path else None


def _folder_for(path: Path) -> Path:
    return data_folder() / "originals" / hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]
