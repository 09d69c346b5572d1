"""Which of a Grid's columns are shown, and how wide."""

from collections.abc import Sequence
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
        self._usual: list[Detail] = []

    def show(self, grid: Grid) -> None:
        rows, document = self._table.rows_model.arrangement.rows, self._table.rows_model.state.working.document
        sample = document.at(rows[:: len(rows) // _SAMPLE_SIZE + 1]) if grid.name == "image" else []
        items = [item for entry in sample for item in grid.items_of(entry)]
        self._usual = [
            detail
            for number, detail in enumerate(grid.details)
            if number < grid.main_count or any(grid.value(item, detail) for item in items)
        ]

    def toggles(self, grid: Grid, menu: QMenu) -> list[QAction]:
        toggles = []
        for column, detail in enumerate(grid.details, FIRST_DETAIL):
            toggles.append(toggle := QAction(look.menu_text(detail.title), menu, checkable=True))
            toggle.setChecked(not self._table.isColumnHidden(column))
            toggle.toggled.connect(partial(self.choose, grid, detail))
        return toggles

    def fit(self, grid: Grid) -> None:
        """Where there is no room, the last of the usual columns fold away, since the form has them too.

        Only languages and the user's own columns cause sideways scrolling.
        """
        table = self._table
        room = table.viewport().width() - table.columnWidth(STATE)
        shown = [one for one in grid.details if self._chosen.get(grid.key_of(one), one in self._usual)]
        spare = [one for one in shown[2:] if grid.key_of(one) not in self._chosen and grid.name != "hreflang"]
        while spare and sum(self._widths(shown, room)) > room:
            shown.remove(spare.pop())
        for column, detail in enumerate(grid.details, FIRST_DETAIL):
            table.setColumnHidden(column, detail not in shown)
        widths = self._widths(shown, room)
        for column, width in zip(
            [URL, *(FIRST_DETAIL + grid.details.index(one) for one in shown)], widths, strict=True
        ):
            table.setColumnWidth(column, width)
        policy = Qt.ScrollBarPolicy
        table.setHorizontalScrollBarPolicy(
            policy.ScrollBarAsNeeded if sum(widths) > room else policy.ScrollBarAlwaysOff
        )

    def _widths(self, details: Sequence[Detail], room: int) -> list[int]:
        """The page's width, and then each detail's. Texts and addresses share what dates, numbers and choices leave."""
        width_of = self._table.fontMetrics().horizontalAdvance
        needs: dict[Detail | None, int] = {
            one: max(width_of(_NARROW[one.type]) + CONTROL_WIDTH, width_of(one.title) + ARROW_WIDTH + PADDING)
            + PADDING
            + 2
            for one in details
            if one.type in _NARROW
        }
        shares = {one: 4 if one and one.name in ("title", "loc") else 3 for one in (None, *details) if one not in needs}
        share = (room - sum(needs.values())) // sum(shares.values())
        least = width_of(_LEAST_TEXT) + 2 * PADDING
        return [needs[one] if one in needs else max(shares[one] * share, least) for one in (None, *details)]

    def choose(self, grid: Grid, detail: Detail, is_shown: bool) -> None:
        self._chosen[grid.key_of(detail)] = is_shown
        self.fit(grid)
