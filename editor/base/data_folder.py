"""Where the program keeps what it stores."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return Path(os.environ.get("SITEMAP_EDITOR_HOME") or platformdirs.user_data_dir("sitemap-editor", appauthor=False))
