"""Which of the table's columns are shown, and how wide."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QObject
from PySide6.QtGui import QAction, QResizeEvent

from editor.model.change import Change
from editor.model.entry import Entry
from editor.model.protocol import FIELDS
from editor.ui.state.settings import Settings
from editor.ui.table.columns import DATE, FACTS, FILE, FREQUENCY, LAST, PRIORITY, URL, column_of
from editor.ui.table.table_view import TableView

# Widths are stored in this order.
_WIDEST = {DATE: "2025-03-14 ", FREQUENCY: "Frequency", PRIORITY: "(0.5) 0000"}
_WIDEST |= {column: fact.widest for column, fact in FACTS.items()}
_DATE_WITH_TIME = "2025-03-14T09:30:00+01:00"
_LEAST_URL = "https://www.example.com/blog/a-post"
_ON, _DECODED = QByteArray(b"shown"), "decoded-urls"


class ColumnLayout(QObject):
    """Shows, hides and sizes the table's columns, and remembers the user's choices."""

    def __init__(self, table: TableView, settings: Settings) -> None:
        super().__init__(table)
        self._table, self._state, self._settings = table, table.rows_model.state, settings
        self._chosen_widths: dict[int, int] = {}
        for column, width in zip(_WIDEST, bytes(settings.layout("columns").data()).split(), strict=False):
            if width.isdigit() and 0 < int(width) < 2000:
                self._chosen_widths[column] = int(width)
        self.toggles = {column: self._toggle(column) for column in FACTS if column != FILE}
        self.decoded_toggle = QAction("Show URLs &Decoded", self, checkable=True)
        self.decoded_toggle.setChecked(settings.layout(_DECODED) == _ON)
        self.decoded_toggle.toggled.connect(self._show_decoded)
        table.rows_model.shows_decoded = self.decoded_toggle.isChecked()
        table.horizontalHeader().sectionResized.connect(self._note_width)
        table.viewport().installEventFilter(self)
        self._state.opened.connect(self._start_again)
        self._state.changed.connect(self._make_room_for_times)

    def eventFilter(self, _viewport: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self._stretch()
        return False

    def show(self, *columns: int) -> None:
        for column in columns:
            self.toggles[column].setEnabled(True)
            self.toggles[column].setChecked(True)

    def store_widths(self) -> None:
        """Stores the widths that the user has set, and 0 for the others."""
        widths = " ".join(str(self._chosen_widths.get(column, 0)) for column in _WIDEST)
        self._settings.set_layout("columns", QByteArray(widths.encode()))

    def _toggle(self, column: int) -> QAction:
        fact = FACTS[column]
        toggle = QAction(fact.title, self, checkable=True)
        toggle.setEnabled(bool(fact.setting))
        toggle.setChecked(bool(fact.setting) and self._settings.layout(fact.setting) == _ON)
        toggle.toggled.connect(partial(self._set_shown, column))
        self._table.setColumnHidden(column, not toggle.isChecked())
        return toggle

    def _set_shown(self, column: int, shown: bool) -> None:
        self._table.setColumnHidden(column, not shown)
        if setting := FACTS[column].setting:
            self._settings.set_layout(setting, _ON if shown else QByteArray())

    def _show_decoded(self, decoded: bool) -> None:
        self._table.rows_model.shows_decoded = decoded
        self._table.viewport().update()
        self._settings.set_layout(_DECODED, _ON if decoded else QByteArray())

    def _start_again(self) -> None:
        document = self._state.working.document
        for field in FIELDS:
            self._table.setColumnHidden(column_of(field), field not in document.kind.fields)
        self._table.setColumnHidden(FILE, len(document.files) == 1)
        for column, toggle in self.toggles.items():
            if not FACTS[column].setting:
                toggle.setChecked(False)
                toggle.setEnabled(False)
        self._fit(has_times=_has_times(document.entries))

    def _make_room_for_times(self, change: Change) -> None:
        if any(_has_times(new) for _, new in change.replacements()):
            self._fit(has_times=True)

    def _fit(self, *, has_times: bool) -> None:
        """The URL gets the room, so dates are wide only in a file that has times."""
        metrics, chosen = self._table.fontMetrics(), self._chosen_widths.copy()
        for column, widest in (_WIDEST | ({DATE: _DATE_WITH_TIME} if has_times else {})).items():
            self._table.setColumnWidth(column, chosen.get(column) or metrics.horizontalAdvance(widest) + 34)
        self._chosen_widths = chosen

    def _note_width(self, column: int, old: int, new: int) -> None:
        if old and new and column in _WIDEST:
            self._chosen_widths[column] = new
        if column != URL:
            self._stretch()

    def _stretch(self) -> None:
        """The URL takes what is left. Rather than squeeze it, the table scrolls sideways."""
        table = self._table
        others = sum(table.columnWidth(column) for column in range(LAST + 1) if column != URL)
        table.setColumnWidth(
            URL, max(table.viewport().width() - others, table.fontMetrics().horizontalAdvance(_LEAST_URL))
        )


def _has_times(entries: Sequence[Entry]) -> bool:
    return any(len(entry.lastmod or "") > 10 for entry in entries[:: len(entries) // 500 + 1])
