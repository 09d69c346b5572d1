"""Where the program keeps what it stores."""

import os
from pathlib import Path


def data_folder() -> Path:
    import platformdirs  # slow to import, and most commands store nothing

    return Path(os.environ.get("SITEMAP_EDITOR_HOME") or platformdirs.user_data_dir("sitemap-editor", appauthor=False))
