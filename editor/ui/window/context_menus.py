"""The menus of cells, headings, folders, XML lines and the bulk bar."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.model.protocol import Field
from editor.query.filter_text import folder_term
from editor.ui.commands.context import CommandContext
from editor.ui.panels.bulk_bar import BulkBar
from editor.ui.panels.docks import Docks
from editor.ui.style import look
from editor.ui.table.chosen_rows import ChosenRows, shown_reach
from editor.ui.table.column_values import counted_values
from editor.ui.table.columns import DATE, FIRST_DETAIL, FREQUENCY, PRIORITY, STATE, field_of
from editor.ui.widgets.messages import popup_menu
from editor.ui.window.actions import SEPARATOR, Actions
from editor.ui.window.command_groups import CommandGroups

_CLIPBOARD = ("cut", "copy", "paste")
_ROWS = ("add", "duplicate", "delete")
_MORE = ("replace", "move-site", "tidy-urls", "merge-duplicates", SEPARATOR, "generate-alternates", "reorder")


class ContextMenus(QObject):
    """Builds each context menu when it is requested."""

    def __init__(
        self,
        context: CommandContext,
        commands: CommandGroups,
        actions: Actions,
        docks: Docks,
        bar: BulkBar,
        finish_editing: Callable[[], object],
    ) -> None:
        super().__init__(context.window)
        self._context, self._commands, self._actions, self._bar = context, commands, actions, bar
        self._table, self._finish_editing = context.table, finish_editing
        for part in (self._table, self._table.row_header):
            part.customContextMenuRequested.connect(partial(self._show_for_cells, part.viewport()))
        self._table.horizontalHeader().customContextMenuRequested.connect(self._show_for_heading)
        docks.facets.folder_menu_requested.connect(self._show_for_folder)
        bar.menu_opening.connect(self._fill_for_the_bar)

    def fill_for_xml(self, menu: QMenu) -> None:
        self._actions.fill(menu, (SEPARATOR, *_CLIPBOARD, SEPARATOR, "duplicate", "delete", SEPARATOR))
        menu.addAction(tr("Show in the Ta&ble"), self._actions["view-table"].trigger)

    def _show_for_cells(self, viewport: QWidget, position: QPoint) -> None:
        menu = popup_menu(self._context.window)
        self._commands.fixes.add_cell_fixes(menu)
        self._actions.fill(menu, (*_CLIPBOARD, "clear", "fill-down", SEPARATOR, *_ROWS, SEPARATOR))
        if self._table.selectionModel().hasSelection() and not self._context.state.jobs.is_busy:
            if not self._table.rows_model.item_cells:
                self._commands.values.add_submenus(menu, partial(ChosenRows.of, self._table, "selected"), "selected")
                self._add_files(menu)
            menu.addSeparator()
            menu.addAction(tr("Show in &XML"), self._context.views.show_current_entry_in_xml)
        self._actions.fill(menu, ("browse", "check-pages"))
        menu.popup(viewport.mapToGlobal(position))

    def _add_files(self, menu: QMenu) -> None:
        kind, rows = self._table.rows_model.arrangement.kind, sorted(self._table.selected_rows())
        names = [file.name for file in self._context.working.document.files_of(kind).values()]
        if len(names) > 1:
            files = menu.addMenu(tr("&Move to File"))
            for name in names:
                files.addAction(look.menu_text(name), partial(self._commands.values.move_to_file, rows, name))

    def _show_for_heading(self, position: QPoint) -> None:
        self._finish_editing()
        column, shown = max(self._table.columnAt(position.x()), STATE), self._table.rows_model.arrangement
        if not self._context.state.jobs.is_busy:
            show = partial(self._show_with_values, position, column)
            self._context.state.run(tr("Counting"), partial(counted_values, shown, column), show)

    def _show_with_values(self, position: QPoint, column: int, counts: Mapping[str, int]) -> None:
        from editor.ui.commands.column_filters import add_filters

        table, menu = self._table, popup_menu(self._context.window)
        add_filters(self._context, menu, column, counts)
        menu.addAction(tr("Sort &Ascending"), partial(table.sortByColumn, column, Qt.SortOrder.AscendingOrder))
        menu.addAction(tr("Sort D&escending"), partial(table.sortByColumn, column, Qt.SortOrder.DescendingOrder))
        unsort = menu.addAction(
            tr("Show in the &File's Order"), partial(table.sortByColumn, -1, Qt.SortOrder.AscendingOrder)
        )
        unsort.setEnabled(table.rows_model.arrangement.sort_column >= 0)
        menu.addSeparator()
        if table.rows_model.rowCount():
            menu.addAction(tr("Se&lect the Column"), partial(table.select_column, column))
            if column in (DATE, FREQUENCY, PRIORITY) or (column >= FIRST_DETAIL and table.rows_model.tab != "hreflang"):
                values = menu.addMenu(tr("&Set for All Shown"))
                values.aboutToShow.connect(partial(self._fill_for_a_column, values, column))
        menu.addSeparator()
        self._context.columns.fill_menu(menu.addMenu(tr("&Columns")))
        menu.addAction(self._context.columns.decoded_toggle)
        menu.popup(table.horizontalHeader().viewport().mapToGlobal(position))

    def _fill_for_a_column(self, menu: QMenu, column: int) -> None:
        """Only now, since ticks in the heading's menu change which rows are shown."""
        menu.clear()
        reach, cells = shown_reach(self._table), self._table.rows_model.item_cells
        if cells:
            self._commands.items.fill_menu_for(menu, cells.detail_in(column), reach)
        else:
            self._commands.values.fill_menu(menu, field_of(column), partial(ChosenRows.of, self._table, reach), reach)

    def _show_for_folder(self, path: str, point: QPoint) -> None:
        """Shows a folder's menu. Its commands apply to the whole folder, whatever the filter says."""
        menu, is_root = popup_menu(self._context.window), path == "/"
        chosen = ChosenRows.matching(self._context.working, "" if is_root else folder_term(path))
        name = tr("All pages") if is_root else look.menu_text(shortened(path, 40))
        heading = trn("{folder} – {count} URL", "{folder} – {count} URLs", len(chosen.rows), folder=name)
        menu.addAction(heading).setEnabled(False)
        self._commands.values.add_submenus(menu, lambda: chosen)
        if not is_root:
            menu.addSeparator()
            menu.addAction(tr("Re&name…"), partial(self._commands.bulk.rename_folder, path))
            menu.addAction(tr("De&lete…"), partial(self._commands.rows.delete_chosen, chosen))
        menu.popup(point)

    def _fill_for_the_bar(self, menu: QMenu, field: Field | Literal["", "details"]) -> None:
        self._finish_editing()
        reach = self._bar.reach
        if field == "details":
            self._commands.items.fill_menu(menu, reach)
            return
        if field:
            self._commands.values.fill_menu(menu, field, partial(ChosenRows.of, self._table, reach), reach)
            return
        for name in _MORE:
            if name == SEPARATOR:
                menu.addSeparator()
            elif (action := self._actions[name]).isEnabled():
                menu.addAction(action.text(), partial(self._commands.bulk.show, name, action.iconText(), reach))
