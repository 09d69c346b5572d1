"""Selects or renames the pages that a list of URLs names."""

from PySide6.QtGui import QGuiApplication

from editor.base.translation import tr
from editor.formats.tables.clipboard_cells import grid_of, holds_pages
from editor.model.change import Change
from editor.model.entry import column
from editor.operations.recipes.steps import Step
from editor.operations.rows.placement import AddRows
from editor.query.filters import FROM_A_LIST
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.bulk.dialog import BulkDialog
from editor.ui.dialogs.bulk.forms import FormMaker, Reader
from editor.ui.dialogs.bulk.url_list import ListUse, UrlListDialog
from editor.ui.dialogs.form import Form
from editor.ui.state.planned_edit import planner_of
from editor.ui.table.tab_words import PAGES
from editor.ui.table.view import TableView
from editor.ui.widgets import messages


def use_a_list(context: CommandContext) -> None:
    """Starts with what is on the clipboard, if that has addresses."""
    copied = QGuiApplication.clipboard().text()
    dialog = UrlListDialog(context.window, context.working, copied if holds_pages(grid_of(copied[:10_000])) else "")
    if not messages.run(dialog):
        return
    if dialog.use.renames:
        context.preview(BulkDialog(context.table, tr("Rename Pages"), _renaming(dialog.use), "all"))
    else:
        _select(context, dialog.use)


def _renaming(use: ListUse) -> FormMaker:
    def settings(form: Form, _: TableView) -> Reader:
        form.note(tr("This changes the sitemap only. The old addresses need redirects on the server."))
        return lambda: use.match.renaming(similar=use.takes_similar)

    return settings


def _select(context: CommandContext, use: ListUse) -> None:
    """The pages become a filter too, so that they are seen together however scattered they are."""

    def show(added: Change) -> None:
        context.working.ids_from_a_list = ids | set(added.touched_ids())
        context.views.switch_to("table")
        context.table.rows_model.show_tab(PAGES)
        context.filter_box.write("")  # so that the rows are filtered anew for a second list
        context.filter_box.write(FROM_A_LIST)
        context.table.setFocus()
        context.table.selectAll()

    ids = set(column(context.working.document.at(use.match.rows(similar=use.takes_similar)), "id"))
    if use.adds_missing and (missing := use.match.urls_to_add()):
        step = Step(AddRows(pages=[{"loc": url} for url in missing]))
        context.state.commit(step.title, planner_of(step), show)
    else:
        show(Change())
