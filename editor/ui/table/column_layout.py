"""Which of the table's columns are shown, and how wide."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu

from editor.base.translation import tr
from editor.model.change import Change
from editor.model.entry import Entry
from editor.model.protocol import FIELDS
from editor.ui.state.settings import Settings
from editor.ui.table.cell_painter import CONTROL_WIDTH, PADDING
from editor.ui.table.column_header import ARROW_WIDTH
from editor.ui.table.columns import DATE, FACTS, FILE, FREQUENCY, PRIORITY, STATE, TITLES, URL, column_of
from editor.ui.table.detail_layout import DetailLayout
from editor.ui.table.view import TableView

# The text that each column has room for if it can. Widths are stored in this order.
_WIDEST = {DATE: "2025-03-14 0", FREQUENCY: tr("Frequency"), PRIORITY: "0.00 00000000"}
_WIDEST |= {column: fact.widest for column, fact in FACTS.items()}
_NARROWEST = {DATE: "2025-03-14", FREQUENCY: "monthly", PRIORITY: "0.00 0", FILE: "products"}
_DATES_WITH_TIMES = ("2025-03-14T09:30:00+01:00", "2025-03-14 09:300")
_LEAST_URL = "/blog/a-longer-name"
_USUAL_URL = "https://example.com/blog/a-post"
_URL_SHARE = 0.45  # of the table. The others shrink to leave it that much.
_DECODED = "decoded-urls"


class ColumnLayout(QObject):
    """Shows, hides and sizes the table's columns, and remembers the user's choices."""

    def __init__(self, table: TableView, settings: Settings) -> None:
        super().__init__(table)
        self._table, self._state, self._settings = table, table.rows_model.state, settings
        self._chosen_widths: dict[int, int] = {}
        self._has_times = self._is_fitting = False
        self._details = DetailLayout(table)
        for column, width in zip(_WIDEST, bytes(settings.layout("columns").data()).split(), strict=False):
            if width.isdigit() and 0 < int(width) < 2000:
                self._chosen_widths[column] = int(width)
        self.toggles = {column: self._toggle(column) for column in FACTS if column != FILE}
        self.decoded_toggle = QAction(tr("Show URLs &Decoded"), self, checkable=True)
        self.decoded_toggle.setChecked(settings.is_shown(_DECODED, usually=True))
        self.decoded_toggle.toggled.connect(self._show_decoded)
        table.rows_model.shows_decoded = self.decoded_toggle.isChecked()
        table.horizontalHeader().sectionResized.connect(self._note_width)
        table.viewport().installEventFilter(self)
        table.rows_model.filtered_anew.connect(self._show_what_the_rows_have)
        table.rows_model.tab_changed.connect(self._show_the_tabs_columns)
        self._state.opened.connect(self._start_again)
        self._state.changed.connect(self._make_room_for_times)

    def eventFilter(self, _viewport: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent) and event.size().width() != event.oldSize().width():
            self._fit()
        return False

    def offer(self, *columns: int) -> None:
        """Enables the menu items of these columns, once there is data for them."""
        for column in columns:
            self.toggles[column].setEnabled(True)

    def show(self, *columns: int) -> None:
        self.offer(*columns)
        for column in columns:
            self.toggles[column].setChecked(True)

    def uncover(self, column: int) -> None:
        """Shows a Grid's column that is folded away."""
        cells = self._table.rows_model.item_cells
        if cells and self._table.isColumnHidden(column):
            self._details.choose(cells.grid, cells.detail_in(column), is_shown=True)

    def show_if_there_is_room(self, column: int) -> None:
        """Offers the column, and shows it unless that would cut the usual URL short."""
        self.offer(column)
        left = self._table.columnWidth(URL) - self._width_for(column, _WIDEST[column])
        if left >= self._table.fontMetrics().horizontalAdvance(_USUAL_URL):
            self.show(column)

    def fill_menu(self, menu: QMenu) -> None:
        """Gives the menu the items that show or hide the present tab's columns."""
        grid = self._table.rows_model.arrangement.grid
        menu.clear()
        menu.addActions(self._details.toggles(grid, menu) if grid else list(self.toggles.values()))

    def store_widths(self) -> None:
        """Stores the widths that the user has set, and 0 for the others."""
        widths = " ".join(str(self._chosen_widths.get(column, 0)) for column in _WIDEST)
        self._settings.set_layout("columns", QByteArray(widths.encode()))

    def _toggle(self, column: int) -> QAction:
        fact = FACTS[column]
        toggle = QAction(fact.title, self, checkable=True)
        toggle.setEnabled(bool(fact.setting))
        toggle.setChecked(bool(fact.setting) and self._settings.is_shown(fact.setting))
        toggle.toggled.connect(partial(self._set_shown, column))
        self._table.setColumnHidden(column, not toggle.isChecked())
        return toggle

    def _set_shown(self, column: int, shown: bool) -> None:
        self._show_what_the_rows_have()
        if setting := FACTS[column].setting:
            self._settings.set_shown(setting, shown)

    def _show_decoded(self, decoded: bool) -> None:
        self._table.rows_model.shows_decoded = decoded
        self._table.viewport().update()
        self._settings.set_shown(_DECODED, decoded)

    def _start_again(self) -> None:
        document = self._state.working.document
        for column, toggle in self.toggles.items():
            fact = FACTS[column]
            values = (fact.value(self._state.working, entry) for entry in document.entries if entry.extensions)
            toggle.blockSignals(True)  # a column that folds away since it is empty is still wanted for other files
            toggle.setChecked(bool(fact.setting) and self._settings.is_shown(fact.setting) and any(values))
            toggle.blockSignals(False)
            toggle.setEnabled(bool(fact.setting))
        self._has_times = _has_times(document.entries)
        self._show_what_the_rows_have()

    def _show_the_tabs_columns(self) -> None:
        if grid := self._table.rows_model.arrangement.grid:
            self._details.show(grid)
        self._show_what_the_rows_have()

    def _show_what_the_rows_have(self) -> None:
        """Other tabs show only the URL of a page's columns."""
        shown, document = self._table.rows_model.arrangement, self._state.working.document
        wanted = {column_of(field): field in shown.kind.fields for field in FIELDS}
        wanted[FILE] = len(document.files) > 1 and shown.kind is document.kind
        wanted |= {column: toggle.isChecked() for column, toggle in self.toggles.items()}
        was_fitting, self._is_fitting = self._is_fitting, True
        for column, is_wanted in wanted.items():
            self._table.setColumnHidden(column, column != URL and (shown.grid is not None or not is_wanted))
        self._is_fitting = was_fitting
        self._fit()

    def _make_room_for_times(self, change: Change) -> None:
        if not self._has_times and any(_has_times(new) for _, new in change.replacements()):
            self._has_times = True
            self._fit()

    def _note_width(self, column: int, old: int, new: int) -> None:
        """Remembers a width that the user set.

        It ignores 0: a column that is being hidden shrinks to 0 while it counts as shown, and `_fit` would widen it.
        """
        if new and not self._is_fitting and not self._table.rows_model.item_cells:
            if old and column in _WIDEST:
                self._chosen_widths[column] = new
            self._fit()

    def _fit(self) -> None:
        """Sizes the columns, giving URL the rest. Only the user's own columns and widths cause sideways scrolling."""
        if grid := self._table.rows_model.arrangement.grid:
            self._details.fit(grid)
            return
        table, self._is_fitting = self._table, True
        room = table.viewport().width() - table.columnWidth(STATE)
        shown = [column for column in _WIDEST if not table.isColumnHidden(column)]
        widths = {
            column: self._chosen_widths.get(column) or self._width_for(column, _WIDEST[column]) for column in shown
        }
        if self._has_times and DATE not in self._chosen_widths:
            spare = room * (1 - _URL_SHARE) - sum(widths.values()) + widths[DATE]
            with_times = (self._width_for(DATE, text) for text in _DATES_WITH_TIMES)
            widths[DATE] = next((width for width in with_times if width <= spare), widths[DATE])
        slack = {
            column: widths[column] - self._width_for(column, _NARROWEST[column])
            for column in shown
            if column in _NARROWEST and column not in self._chosen_widths
        }
        excess = sum(widths.values()) - room * (1 - _URL_SHARE)
        squeeze = min(max(excess / max(sum(slack.values()), 1), 0), 1)
        for column in shown:
            table.setColumnWidth(column, widths[column] - round(slack.get(column, 0) * squeeze))
        left = room - sum(map(table.columnWidth, shown))
        least = table.fontMetrics().horizontalAdvance(_LEAST_URL)
        table.setColumnWidth(URL, max(left, least))
        policy = Qt.ScrollBarPolicy  # Qt's own choice lags behind a change that is made while it resizes
        table.setHorizontalScrollBarPolicy(policy.ScrollBarAsNeeded if left < least else policy.ScrollBarAlwaysOff)
        self._is_fitting = False

    def _width_for(self, column: int, text: str) -> int:
        """Returns the width that fits both the text and the column's heading."""
        width_of = self._table.fontMetrics().horizontalAdvance
        return max(width_of(text) + PADDING + CONTROL_WIDTH + 2, width_of(TITLES[column]) + PADDING + ARROW_WIDTH + 2)


def _has_times(entries: Sequence[Entry]) -> bool:
    return any(len(entry.lastmod or "") > 10 for entry in entries[:: len(entries) // 500 + 1])
