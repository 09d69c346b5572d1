"""Which of a Grid's columns are shown, and how wide."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from editor.model.extensions.item_kinds import Detail, ValueType
from editor.operations.items.grid import Grid
from editor.ui.style import look
from editor.ui.table.cell_painter import CONTROL_WIDTH, PADDING
from editor.ui.table.column_header import ARROW_WIDTH
from editor.ui.table.columns import FIRST_DETAIL, STATE, URL
from editor.ui.table.view import TableView

_NARROW: dict[ValueType, str] = {"date": "2025-03-14", "duration": "0:00", "number": "0000", "flag": "", "language": ""}
_LEAST_TEXT = "/de/some-page"
_SAMPLE_SIZE = 200


class DetailLayout:
    """A tab starts with its main columns. An image's few others show too, if images have them."""

    def __init__(self, table: TableView) -> None:
        self._table = table
        self._chosen: dict[str, bool] = {}  # the columns that the user has shown or hidden, by their keys

    def show(self, grid: Grid) -> None:
        rows, document = self._table.rows_model.arrangement.rows, self._table.rows_model.state.working.document
        sample = document.at(rows[:: len(rows) // _SAMPLE_SIZE + 1]) if grid.name == "image" else []
        items = [item for entry in sample for item in grid.items_of(entry)]
        for number, detail in enumerate(grid.details):
            is_usual = number < grid.main_count or any(grid.value(item, detail) for item in items)
            self._table.setColumnHidden(FIRST_DETAIL + number, not self._chosen.get(grid.key_of(detail), is_usual))

    def toggles(self, grid: Grid, menu: QMenu) -> list[QAction]:
        toggles = []
        for column, detail in enumerate(grid.details, FIRST_DETAIL):
            toggles.append(toggle := QAction(look.menu_text(detail.title), menu, checkable=True))
            toggle.setChecked(not self._table.isColumnHidden(column))
            toggle.toggled.connect(partial(self._choose, grid, detail))
        return toggles

    def fit(self, grid: Grid) -> None:
        """Dates, numbers and choices take what they need. Texts and addresses share the rest with the page."""
        table, width_of = self._table, self._table.fontMetrics().horizontalAdvance
        shown = {
            column: one for column, one in enumerate(grid.details, FIRST_DETAIL) if not table.isColumnHidden(column)
        }
        widths = {
            column: max(width_of(_NARROW[one.type]) + CONTROL_WIDTH, width_of(one.title) + ARROW_WIDTH + PADDING)
            + PADDING
            + 2
            for column, one in shown.items()
            if one.type in _NARROW
        }
        shares = {URL: 3} | {
            column: 5 if one.name in ("title", "loc") else 3 for column, one in shown.items() if column not in widths
        }
        room = table.viewport().width() - table.columnWidth(STATE)
        left = room - sum(widths.values())
        for column, share in shares.items():
            widths[column] = max(left * share // sum(shares.values()), width_of(_LEAST_TEXT) + 2 * PADDING)
        for column, width in widths.items():
            table.setColumnWidth(column, width)
        policy = Qt.ScrollBarPolicy
        table.setHorizontalScrollBarPolicy(
            policy.ScrollBarAsNeeded if sum(widths.values()) > room else policy.ScrollBarAlwaysOff
        )

    def _choose(self, grid: Grid, detail: Detail, is_shown: bool) -> None:
        self._chosen[grid.key_of(detail)] = is_shown
        self.show(grid)
        self.fit(grid)
