"""The bulk operations, each in a dialog with a preview."""

from collections.abc import Callable
from functools import partial

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.files.file_reader import load_file
from editor.formats.tables.column_map import ColumnMap, guess_mapping
from editor.formats.tables.table import Table
from editor.model.change import Change
from editor.operations.urls.rewrites import RenameFolder
from editor.query import filter_text
from editor.query.filter_text import folder_path, folder_term
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.bulk import forms, table_forms
from editor.ui.dialogs.bulk.dialog import BulkDialog
from editor.ui.dialogs.bulk.methods import needing_first, one_of
from editor.ui.table.chosen_rows import Reach, shown_reach
from editor.ui.widgets import messages

_DATES: dict[str, forms.FormMaker] = {
    tr("Set one date"): forms.setting_the_date,
    tr("Cut dates to the day"): forms.cutting_to_the_day,
    tr("Add a time zone"): forms.adding_a_zone,
}
_FORMS: dict[str, forms.FormMaker] = {
    "set-frequency": forms.setting("changefreq"),
    "set-date": one_of(_DATES),
    "replace": forms.replacing,
    "move-site": forms.moving_the_site,
    "tidy-urls": forms.tidying,
    "merge-duplicates": forms.merging,
    "generate-alternates": forms.generating_alternates,
    "move-to-file": forms.moving_to_a_file,
    "reorder": forms.reordering,
}
_FOR_ONE_ROW_TOO = ("set-priority", "set-frequency", "set-date", "move-to-file")


class BulkCommands:
    """Opens the dialog of each bulk operation."""

    def __init__(self, context: CommandContext, find_pages: Callable[[], object]) -> None:
        self._context, self._state, self._find_pages = context, context.state, find_pages

    def show(self, name: str, title: str, reach: Reach | None = None) -> None:
        """Opens an operation's dialog. A value dialog defaults to the one selected row, unless a filter is on."""
        table = self._context.table
        if name == "replace" and (grid := table.rows_model.arrangement.grid):
            self._context.preview(BulkDialog(table, title, forms.replacing_in(grid), reach, of_items=True))
            return
        is_for_one = name in _FOR_ONE_ROW_TOO and table.selected_count == 1 and shown_reach(table) == "all"
        form = self._priority_methods() if name == "set-priority" else _FORMS[name]
        self._preview(title, form, reach or ("selected" if is_for_one else None))

    def rename_folder(self, path: str | None = None) -> None:
        """Renames `path`, by default the filtered folder. A filter on that folder is updated to the new name."""

        def follow(_: Change) -> None:
            renaming = dialog.plan.steps[0].operation if dialog.plan else None
            if isinstance(renaming, RenameFolder) and shown.startswith(old := folder_path(renaming.old)):
                moved = folder_path(renaming.new) + shown.removeprefix(old)
                filter_box.write(filter_text.toggled(filter_box.text(), folder_term(moved)))

        filter_box = self._context.filter_box
        shown = (filter_text.value_of(filter_box.text(), "path") or "").removesuffix("*")
        dialog = BulkDialog(self._context.table, tr("Rename a Folder"), forms.renaming(path or shown), "all")
        self._context.preview(dialog, follow)

    def apply_crawl(self) -> None:
        self._from_table(tr("Apply a Crawl Export"), table_forms.applying_a_crawl)

    def _priority_methods(self) -> forms.FormMaker:
        no_crawl = tr("A crawl of the site finds how many clicks each page is from the home page.")
        no_table = tr("Choose an export from Search Console or your analytics, as a CSV file or a workbook.")
        by_number = partial(self._from_table, tr("Priority by Clicks or Views"), table_forms.by_number)
        by_click_depth: forms.FormMaker = forms.by_click_depth
        if not self._context.working.crawl:
            by_click_depth = needing_first(no_crawl, tr("Find Pages…"), self._find_pages)
        return one_of(
            {
                tr("One value"): forms.setting("priority"),
                tr("Raise or lower"): forms.adjusting,
                tr("By depth in the folders"): forms.by_depth,
                tr("By clicks from the home page"): by_click_depth,
                tr("By a list of filters"): forms.by_rules,
                tr("By visitors' clicks or views"): needing_first(no_table, tr("Choose a Table…"), by_number),
            }
        )

    def _preview(self, title: str, form: forms.FormMaker, reach: Reach | None = None) -> None:
        self._context.preview(BulkDialog(self._context.table, title, form, reach))

    def _from_table(self, title: str, settings_for: Callable[[Table, ColumnMap], forms.FormMaker]) -> None:
        context = self._context
        if path := messages.file_to_open(
            context.window, title, self._context.working.source.path, messages.TABLE_FILES
        ):

            def work(progress: Progress) -> forms.FormMaker:
                table = load_file(path, None, progress)
                if not isinstance(table, Table):
                    raise SitemapError(tr("This is XML. Choose a CSV file or a workbook."))
                return settings_for(table, guess_mapping(table))

            context.state.run(tr("Reading {name}", name=path.name), work, partial(self._preview, title))
