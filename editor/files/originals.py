"""Keeps damaged files as they were before the first save.

The copies go in the data folder, since a copy beside the sitemap would get deployed with it.
"""

import os
import shutil
import time
from pathlib import Path

from editor.base.data_folder import data_folder
from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.files.atomic_write import replace_files
from editor.files.disk import make_folders, matching, read_bytes


def keep(path: Path) -> Path:
    """Copies the file into the data folder, and gives the copy's path."""
    copy = _folder_for(path) / f"{time.time_ns()}-{path.name[-80:]}"
    try:
        make_folders([copy])
        replace_files({copy: [read_bytes(path)]}, {})
    except SitemapError as error:
        raise SitemapError(
            tr(
                "The original could not be put aside in {parent}, so it was left alone. Choose another name.",
                parent=copy.parent,
            )
        ) from error
    return copy


def latest(path: Path | None) -> Path | None:
    if path is None or not matching(data_folder(), "originals"):
        return None
    return max(matching(_folder_for(path), "[0-9]*"), default=None)


def forget(path: Path) -> None:
    shutil.rmtree(_folder_for(path), ignore_errors=True)


def _folder_for(path: Path) -> Path:
    import hashlib  # slow to import, and most files never need it

    return data_folder() / "originals" / hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]
