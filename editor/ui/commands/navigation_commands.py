"""Getting about with the keyboard."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from editor.model.severity import Severity
from editor.ui.commands.context import CommandContext
from editor.ui.panels.docks import Docks
from editor.ui.table.columns import column_of
from editor.ui.widgets.focus import first_stop_in


class NavigationCommands:
    """Takes the keyboard to the filter, the next problem or the next panel, and sorts the table."""

    def __init__(self, context: CommandContext, docks: Docks) -> None:
        self._context, self._docks = context, docks
        self.strips: Sequence[QWidget] = ()  # below the table

    def to_filter(self) -> None:
        self._context.filter_box.setFocus()
        self._context.filter_box.selectAll()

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

    def to_problem(self, direction: int) -> None:
        """Goes to the next cell with an error or a warning in this direction, and round again from the end."""
        table, arrangement = self._context.table, self._context.table.rows_model.arrangement
        rows_by_id = self._context.working.document.rows_by_id
        cells = [
            (rows_by_id[key], column_of(fault.subject))
            for fault, ids in self._context.working.checker.hits()
            if fault.rule.severity > Severity.NOTE
            for key in ids
        ]
        if not cells:
            self._context.tell("No row has an error or a warning.")
            return
        rows = list({row for row, _ in cells})
        if not arrangement.places_of(rows):
            self._context.filter_box.write("")
        place_of = {arrangement.rows[place]: place for place in arrangement.places_of(rows)}
        places = [(place_of[row] * direction, column * direction) for row, column in cells if row in place_of]
        here = table.currentIndex().row() * direction, table.currentIndex().column() * direction
        place, column = min([place for place in places if place > here] or places)
        table.setFocus()
        table.go_to(arrangement.rows[place * direction], column * direction)
        rules = table.rows_model.rules_at(table.rows_model.entry_at(place * direction), column * direction)
        self._context.results.post("result", rules[0].message, severity=rules[0].severity)
        QTimer.singleShot(0, table, lambda: table.scrollTo(table.currentIndex()))  # once that line has taken its room

    def to_panel(self, step: int) -> None:
        """Moves the focus to the next panel. Tab goes from cell to cell, so this is the way out of the table."""
        context, focused = self._context, QApplication.focusWidget()
        parts = (context.table, *self.strips, *self._docks.panels, context.notices, context.filter_box)
        stops = [(part, first) for part in parts if (first := first_stop_in(part))]
        here = next((place for place, (part, _) in enumerate(stops) if focused and part.isAncestorOf(focused)), -step)
        stops[(here + step) % len(stops)][1].setFocus(Qt.FocusReason.TabFocusReason)
