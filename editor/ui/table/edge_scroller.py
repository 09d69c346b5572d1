"""Scrolls a table while something is dragged past its top or its foot."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QTableView

_MILLISECONDS = 40


class EdgeScroller(QObject):
    """Signals the pointer's position whenever it moves, or the rows scroll under it."""

    pointed = Signal(int)  # the y coordinate, clamped to the viewport

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table, self._height = table, 0
        self._timer = QTimer(self, interval=_MILLISECONDS)
        self._timer.timeout.connect(self._scroll)

    def follow(self, height: int) -> None:
        self._height = height
        if not self._timer.isActive():
            self._timer.start()
        self.pointed.emit(self._within())

    def stop(self) -> None:
        self._timer.stop()

    def _within(self) -> int:
        return min(max(self._height, 0), self._table.viewport().height() - 1)

    def _scroll(self) -> None:
        if beyond := self._height - self._within():
            bar, rows = self._table.verticalScrollBar(), 1 + abs(beyond) // 10
            bar.setValue(bar.value() + (rows if beyond > 0 else -rows))
            self.pointed.emit(self._within())
