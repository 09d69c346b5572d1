"""Adding and deleting images, videos, news items and languages, and setting a detail for many."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from editor.base.translation import tr
from editor.base.words import quoted
from editor.model.change import Change
from editor.model.extensions.item_kinds import ITEM_KINDS, NEWS, Detail
from editor.model.extensions.items import count_in
from editor.model.pages.sites import completed_url
from editor.model.values.language_codes import is_language_code
from editor.operations.items.bulk_edits import SetDetail
from editor.operations.items.grid import Grid, Item
from editor.operations.items.grid_list import main_kind_of
from editor.operations.items.language_grid import LanguageGrid
from editor.operations.items.media_grid import MediaGrid, publication_in
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.bulk.dialog import BulkDialog
from editor.ui.dialogs.bulk.forms import setting_a_detail
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.style import look
from editor.ui.table.chosen_rows import ChosenRows, Reach
from editor.ui.table.columns import FIRST_DETAIL, URL
from editor.ui.table.pane import NewUrls
from editor.ui.table.tab_words import TABS
from editor.ui.widgets import messages


class ItemRowCommands:
    """A page is never deleted here. On the Languages tab, deleting takes its links."""

    def __init__(self, context: CommandContext) -> None:
        self._context, self._state, self._table = context, context.state, context.table
        self._model = context.table.rows_model

    @property
    def _grid(self) -> Grid:
        assert self._model.arrangement.grid
        return self._model.arrangement.grid

    def add_typed(self, new: NewUrls, add_a_page: Callable[[NewUrls], object]) -> None:
        """For the line below the table, which takes a language's code, or else the address of a page."""
        working, grid, text = self._context.working, self._grid, new.text
        if grid.name == "news" and main_kind_of(working.document, new.file) is NEWS and not self._rows_of(text):
            add_a_page(new)
            return
        if isinstance(grid, LanguageGrid):
            self._add_a_language(grid, text)
        elif rows := self._rows_of(text):
            self.add_to(rows[0], grid.name)
        else:
            self._context.tell(tr("{page} is not in the sitemap. Add it on the Pages tab first.", page=quoted(text)))

    def add_to(self, row: int, name: str) -> None:
        """Adds an item to a page, and goes to its first cell. A page may have only one news item."""

        def show(_: Change) -> None:
            self._model.show_tab(name)
            if not self._model.arrangement.places_of_items([(row, number)]):
                self._context.filter_box.write("")
            self._table.setFocus()
            self._table.go_to_place(self._model.arrangement.places_of_items([(row, number)])[0], FIRST_DETAIL)

        document, kind = self._context.working.document, ITEM_KINDS[name]
        number = count_in(document.entries[row], kind)
        if kind is NEWS and number:
            number = 0
            show(Change())
        else:
            change = MediaGrid(kind).adding(document, [row], publication_in(document) if kind is NEWS else {})
            self._state.commit(TABS[name].add, PlannedEdit(change, report=""), show)

    def delete(self) -> None:
        self._delete(self._table.selected_items(), self._table.selected_spans()[0].start)

    def delete_chosen(self, reach: Reach) -> None:
        """Asks first unless they are selected, since the user may have meant the current row."""
        question = self._deleting(self._model.rowCount()) + "?"
        answers = [tr("Delete"), messages.CANCEL]
        if reach == "selected":
            self.delete()
        elif messages.ask(self._context.window, question, tr("The pages stay."), answers, is_risky=True) == answers[0]:
            self._delete(self._model.arrangement.items(), 0)

    def fill_menu(self, menu: QMenu, reach: Reach) -> None:
        for detail in self._grid.details:
            self.fill_menu_for(menu.addMenu(look.menu_text(detail.title)), detail, reach)

    def fill_menu_for(self, menu: QMenu, detail: Detail, reach: Reach) -> None:
        def apply(value: str) -> None:
            operation = SetDetail(grid.key_of(detail), value)
            self._state.commit(operation.title, ChosenRows.of(self._table, reach).planner(operation))

        def ask() -> None:
            form = setting_a_detail(grid, detail)
            self._context.preview(BulkDialog(self._table, detail.title, form, reach, of_items=True))

        grid = self._grid
        if detail.type == "flag":
            menu.addAction(tr("Yes"), partial(apply, "yes"))
            menu.addAction(tr("No"), partial(apply, "no"))
        else:
            menu.addAction(tr("&Another Value…"), ask)
        menu.addAction(tr("&Clear"), partial(apply, ""))

    def _rows_of(self, typed: str) -> list[int]:
        url = completed_url(typed, self._context.working.site) or typed
        return self._context.working.urls.rows_of([url])[url]

    def _add_a_language(self, grid: LanguageGrid, code: str) -> None:
        if not is_language_code(code):
            self._context.tell(tr("{code} is not a language code. Write it like de or pt-BR.", code=quoted(code)))
            return
        self._model.show_grid(wider := grid.with_codes([code]))
        self._table.setFocus()
        self._table.go_to_place(0, FIRST_DETAIL + [detail.name for detail in wider.details].index(code.lower()))

    def _deleting(self, count: int) -> str:
        what = TABS[self._grid.name].counted(count)
        if isinstance(self._grid, LanguageGrid):
            return tr("Delete the language links of {pages}", pages=what)
        return tr("Delete {items}", items=what)

    def _delete(self, items: list[Item], place: int) -> None:
        def go_on_from_there(_: Change) -> None:
            if count := self._model.rowCount():
                self._table.go_to_place(min(place, count - 1), column)

        grid, title, column = self._grid, self._deleting(len(items)), max(self._table.currentIndex().column(), URL)
        what = TABS[grid.name].counted(len(items))
        if isinstance(grid, LanguageGrid):
            report = tr("Deleted the language links of {pages}.", pages=what)
        else:
            report = tr("Deleted {items}.", items=what)
        self._state.commit(
            title,
            lambda working, _: PlannedEdit(grid.removing(working.document, items), report=report),
            go_on_from_there,
        )
