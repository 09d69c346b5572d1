"""Navigation: the search field, the panels, sorting, and clicks in the left panel."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QWidget

from editor.lines.segments import HEAD, Position
from editor.query import filter_text
from editor.ui.commands.context import CommandContext
from editor.ui.panels.docks import Docks
from editor.ui.table.tab_words import PAGES
from editor.ui.widgets.focus import first_stop_in


class NavigationCommands:
    """Moves the focus to the search field or the next panel, sorts the table, and filters it on a click."""

    def __init__(self, context: CommandContext, docks: Docks, strips: Sequence[QWidget]) -> None:
        """`strips` are the bars below the table: notices, progress and bulk edit."""
        self._context, self._docks, self._strips = context, docks, strips

    def find(self) -> None:
        views, field = self._context.views, self._context.filter_box.field
        if views.name == "xml":
            views.xml.start_finding()
        else:
            views.switch_to("table")
            field.setFocus()
            field.selectAll()

    def choose_term(self, term: str) -> None:
        """Toggles the term of a clicked folder, bar or status. With Ctrl it is one more choice. '' is all pages."""
        context = self._context
        text = context.filter_box.text()
        if context.table.rows_model.arrangement.kind is not context.working.document.kind:
            text = ""  # an index's own rows are in no folder
        self._show_the_table()
        if term and QApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier:
            context.filter_box.request(filter_text.with_choice_toggled(text, term))
        elif term:
            context.filter_box.request(filter_text.toggled(text, term))
        else:
            context.filter_box.request(filter_text.without_key(filter_text.without_key(text, "path"), "file"))

    def choose_file(self, file: int) -> None:
        context = self._context
        term = filter_text.spelt("file", context.working.document.files[file].name)
        if context.working.document.files[file].frame.kind is not context.working.document.kind:
            context.table.rows_model.show_tab(PAGES)
        if context.views.name == "xml":
            context.filter_box.write(term)
            context.views.xml.show_position(file, Position(HEAD))
        else:
            self._show_the_table()
            context.filter_box.request("" if context.table.rows_model.arrangement.file == file else term)

    def _show_the_table(self) -> None:
        if self._context.views.name != "table":
            self._context.views.switch_to("table")

    def sort(self) -> None:
        """Sorts by the current column as clicks on its header do: up, down, and then back to the file's order."""
        table = self._context.table
        column, arrangement = max(table.currentIndex().column(), 0), table.rows_model.arrangement
        if column != arrangement.sort_column:
            table.sortByColumn(column, Qt.SortOrder.AscendingOrder)
        elif not arrangement.descending:
            table.sortByColumn(column, Qt.SortOrder.DescendingOrder)
        else:
            table.sortByColumn(-1, Qt.SortOrder.AscendingOrder)

    def to_tab(self, step: int) -> None:
        bar = self._context.views.tabs.bar
        shown = [index for index in range(bar.count()) if bar.isTabVisible(index)]
        bar.setCurrentIndex(shown[(shown.index(bar.currentIndex()) + step) % len(shown)])
        self._context.views.switch_to("table")

    def open_the_columns_menu(self) -> None:
        header, column = self._context.table.column_header, max(self._context.table.currentIndex().column(), 0)
        header.customContextMenuRequested.emit(QPoint(header.sectionViewportPosition(column) + 1, header.height()))

    def to_panel(self, step: int) -> None:
        """Moves the focus to the next panel. Tab goes from cell to cell, so this is the way out of the table."""
        context, focused = self._context, QApplication.focusWidget()
        views, bottom, entry, *left = context.views, *self._docks.panels
        in_the_middle: tuple[QWidget, ...] = context.table, views.pane.last_line
        if views.name != "table":
            in_the_middle = (views.xml.view if views.name == "xml" else views.changes.view,)
        parts = (*in_the_middle, *self._strips, bottom, entry, *left, context.filter_box.field)
        stops = [(part, first) for part in parts if (first := first_stop_in(part))]
        here = next((place for place, (part, _) in enumerate(stops) if focused and part.isAncestorOf(focused)), -step)
        stops[(here + step) % len(stops)][1].setFocus(Qt.FocusReason.TabFocusReason)
