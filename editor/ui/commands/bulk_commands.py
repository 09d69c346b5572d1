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
from editor.operations.url_operations import RenameFolder
from editor.query import filter_text
from editor.query.filter_text import folder_path, folder_term
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs import bulk_forms, table_forms
from editor.ui.dialogs.bulk_dialog import BulkDialog
from editor.ui.table.chosen_rows import Reach, shown_reach
from editor.ui.widgets import messages

_FORMS: dict[str, bulk_forms.FormMaker] = {
    "set-priority": bulk_forms.setting("priority"),
    "adjust-priority": bulk_forms.adjusting,
    "priority-by-depth": bulk_forms.by_depth,
    "priority-by-rules": bulk_forms.by_rules,
    "set-frequency": bulk_forms.setting("changefreq"),
    "set-date": bulk_forms.setting_the_date,
    "cut-to-day": bulk_forms.cutting_to_the_day,
    "add-zone": bulk_forms.adding_a_zone,
    "replace": bulk_forms.replacing,
    "move-site": bulk_forms.moving_the_site,
    "tidy-urls": bulk_forms.tidying,
    "merge-duplicates": bulk_forms.merging,
    "generate-alternates": bulk_forms.generating_alternates,
    "move-to-file": bulk_forms.moving_to_a_file,
    "reorder": bulk_forms.reordering,
}
_FOR_ONE_ROW_TOO = ("set-priority", "adjust-priority", "set-frequency", "set-date", "move-to-file")


class BulkCommands:
    """Opens the dialog of each bulk operation."""

    def __init__(self, context: CommandContext) -> None:
        self._context, self._state = context, context.state

    def show(self, name: str, title: str, reach: Reach | None = None) -> None:
        """With no filter, a value is set for the one row that was clicked. With one, the filter is meant."""
        table = self._context.table
        is_for_one = name in _FOR_ONE_ROW_TOO and table.selected_count == 1 and shown_reach(table) == "all"
        self._preview(title, _FORMS[name], reach or ("selected" if is_for_one else None))

    def rename_folder(self, path: str | None = None) -> None:
        """Without a `path`, it begins with the folder that is shown. The filter follows that to its new name."""

        def follow(_: Change) -> None:
            renaming = dialog.plan.steps[0].operation if dialog.plan else None
            if isinstance(renaming, RenameFolder) and shown.startswith(old := folder_path(renaming.old)):
                moved = folder_path(renaming.new) + shown.removeprefix(old)
                filter_box.write(filter_text.toggled(filter_box.text(), folder_term(moved)))

        filter_box = self._context.filter_box
        shown = (filter_text.value_of(filter_box.text(), "path") or "").removesuffix("*")
        dialog = BulkDialog(self._context.table, tr("Rename a Folder"), bulk_forms.renaming(path or shown), "all")
        self._context.preview(dialog, follow)

    def by_number(self) -> None:
        self._from_table(tr("Priority by Clicks or Views"), table_forms.by_number)

    def by_click_depth(self, find_pages: Callable[[], object]) -> None:
        if self._context.working.findings:
            self._preview(tr("Priority by Click Depth"), bulk_forms.by_click_depth)
            return
        question = tr("The click depths are not known yet.")
        reason = tr("A crawl of the site finds how many clicks each page is from the home page.")
        answers = [tr("Find Pages…"), messages.CANCEL]
        if messages.ask(self._context.window, question, reason, answers) == answers[0]:
            find_pages()

    def apply_crawl(self) -> None:
        self._from_table(tr("Apply a Crawl Export"), table_forms.applying_a_crawl)

    def _preview(self, title: str, form: bulk_forms.FormMaker, reach: Reach | None = None) -> None:
        self._context.preview(BulkDialog(self._context.table, title, form, reach))

    def _from_table(self, title: str, settings_for: Callable[[Table, ColumnMap], bulk_forms.FormMaker]) -> None:
        context = self._context
        if path := messages.file_to_open(
            context.window, title, self._context.working.source.path, messages.TABLE_FILES
        ):

            def work(progress: Progress) -> bulk_forms.FormMaker:
                table = load_file(path, None, progress)
                if not isinstance(table, Table):
                    raise SitemapError(tr("This is XML. Choose a CSV file or a workbook."))
                return settings_for(table, guess_mapping(table))

            context.state.run(tr("Reading {name}", name=path.name), work, partial(self._preview, title))
