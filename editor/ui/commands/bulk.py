"""The bulk operations, each in a dialog with a preview."""

from collections.abc import Callable
from functools import partial

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.files.file_reader import load_file
from editor.formats.tables.column_map import ColumnMap, guess_mapping
from editor.formats.tables.table import Table
from editor.ui.dialogs import bulk, bulk_from_tables, messages
from editor.ui.workspace import Workspace

_FORMS: dict[str, bulk.FormMaker] = {
    "set-priority": bulk.setting("priority"),
    "adjust-priority": bulk.adjusting,
    "priority-by-depth": bulk.by_depth,
    "priority-by-rules": bulk.by_rules,
    "set-frequency": bulk.setting("changefreq"),
    "set-date": bulk.setting("lastmod"),
    "cut-to-day": bulk.cutting_to_the_day,
    "add-zone": bulk.adding_a_zone,
    "replace": bulk.replacing,
    "move-site": bulk.moving_the_site,
    "tidy-urls": bulk.tidying,
    "merge-duplicates": bulk.merging,
    "generate-alternates": bulk.generating_alternates,
    "move-to-file": bulk.moving_to_a_file,
    "reorder": bulk.reordering,
}
_FOR_ONE_ROW_TOO = ("set-priority", "adjust-priority", "set-frequency", "set-date", "move-to-file")


class Bulk:
    def __init__(self, space: Workspace) -> None:
        self._space, self._session = space, space.session

    def show(self, name: str, title: str) -> None:
        self._preview(title, _FORMS[name], one_is_meant=name in _FOR_ONE_ROW_TOO)

    def by_number(self) -> None:
        self._from_table("Priority by Clicks or Views", bulk_from_tables.by_number)

    def apply_crawl(self) -> None:
        self._from_table("Apply a Crawl Export", bulk_from_tables.applying_a_crawl)

    def _preview(self, title: str, form: bulk.FormMaker, *, one_is_meant: bool = False) -> None:
        self._space.preview(bulk.BulkDialog(self._space.table, title, form, one_is_meant=one_is_meant))

    def _from_table(self, title: str, settings_for: Callable[[Table, ColumnMap], bulk.FormMaker]) -> None:
        space = self._space
        if path := messages.file_to_open(space.window, title, self._session.source.path, messages.TABLE_FILES):

            def work(progress: Progress) -> bulk.FormMaker:
                table = load_file(path, None, progress)
                if not isinstance(table, Table):
                    raise SitemapError("This is XML. Choose a CSV file or a workbook.")
                return settings_for(table, guess_mapping(table))

            space.run(f"Reading {path.name}", work, partial(self._preview, title))
