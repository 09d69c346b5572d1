"""The grids by their names, and the one that a sitemap is mainly about."""

from editor.model.document import Document
from editor.model.extensions.item_kinds import ITEM_KINDS, NEWS, VIDEO, ItemKind
from editor.model.extensions.items import count_in
from editor.operations.items.grid import Grid
from editor.operations.items.language_grid import LanguageGrid
from editor.operations.items.media_grid import MediaGrid
from editor.working.working_copy import WorkingCopy

_SAMPLE_SIZE = 200


def grid_named(name: str, working: WorkingCopy) -> Grid:
    return MediaGrid(ITEM_KINDS[name]) if name in ITEM_KINDS else LanguageGrid(working.items.languages())


def main_kind_of(document: Document, file: int | None = None) -> ItemKind | None:
    """News or videos, if nine pages in ten have them: in the whole sitemap, or in one of its files."""
    rows = document.main_rows if file is None else document.rows_of(file)
    sample = document.at(rows[:: len(rows) // _SAMPLE_SIZE + 1])
    for kind in (NEWS, VIDEO):
        if sample and sum(bool(count_in(entry, kind)) for entry in sample) >= 0.9 * len(sample):
            return kind
    return None
