"""Keeps a click or typing from reaching other rows than those that were in sight when it was made."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QHeaderView

from editor.ui.table.table_view import TableView

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
_PAUSE_IN_TYPING = 600  # milliseconds


class SightGuard(QObject):
    """Brings a pending sort or filter to its end, and drops the input that was aimed at the rows before it."""

    typing_dropped = Signal()

    def __init__(self, table: TableView, row_header: QHeaderView) -> None:
        super().__init__(table)
        self._table, self._model = table, table.rows_model
        self._is_dropping_a_click = False
        self._dropping_keys = QTimer(self, singleShot=True, interval=_PAUSE_IN_TYPING)
        for part in (table, row_header):
            part.viewport().installEventFilter(self)

    def takes(self, event: QKeyEvent | QInputMethodEvent) -> bool:
        """The rest of a value goes the way of its first key. Half of “0.9” would be worse than none."""
        text = event.text() if isinstance(event, QKeyEvent) else event.commitString() or event.preeditString()
        aimed_at = self._table.current_row
        self._model.arranger.catch_up()
        if not text or not text.isprintable():
            self._dropping_keys.stop()
            return False
        if self._table.current_row != aimed_at:
            self.typing_dropped.emit()
        elif not self._dropping_keys.isActive():
            return False
        self._dropping_keys.start()
        return True

    def eventFilter(self, _viewport: QObject, event: QEvent) -> bool:
        if event.type() in _PRESSES:
            in_sight = self._model.arrangement
            self._dropping_keys.stop()
            self._model.arranger.catch_up()
            self._is_dropping_a_click = self._model.arrangement is not in_sight
            return self._is_dropping_a_click
        if self._is_dropping_a_click and event.type() is QEvent.Type.MouseButtonRelease:
            self._is_dropping_a_click = False
            return True
        return self._is_dropping_a_click and event.type() is QEvent.Type.MouseMove
