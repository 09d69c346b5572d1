"""Where the icons and the example sitemap are."""

from importlib import import_module
from pathlib import Path

FOLDER = Path(import_module("editor.resources").__path__[0])
