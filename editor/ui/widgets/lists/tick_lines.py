"""A table of lines that can be ticked, any number of them."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from editor.ui.widgets.lists.item_roles import CHECK_STATE, DISPLAY, Index
from editor.ui.widgets.lists.lines import LineMaker, Lines, LinesModel

_TICK_WIDTH = 28

IsTicked = Callable[[int], bool]


class _TicksModel(LinesModel):
    is_ticked: IsTicked | None = None

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == CHECK_STATE and self.is_ticked and index.column() == 0:
            return Qt.CheckState.Checked if self.is_ticked(index.row()) else Qt.CheckState.Unchecked
        return super().data(index, role)


class TickLines(Lines):
    """Lines with a check box each. The owner keeps the ticks, and is told which lines the user has toggled."""

    toggled = Signal(list, bool)

    def __init__(self, name: str) -> None:
        super().__init__(name, [""], selectable=True)

    def show_ticks(self, count: int, line: LineMaker, titles: Sequence[str], is_ticked: IsTicked | None) -> None:
        """Without `is_ticked` there are no boxes."""
        self._ticks.is_ticked = is_ticked
        self.first_indent = _TICK_WIDTH if is_ticked else 0
        self.show_lines(count, line, titles)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        line = self.rowAt(round(event.position().y()))
        if line >= 0 and event.position().x() < self.first_indent and event.button() is Qt.MouseButton.LeftButton:
            self._toggle(line)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._toggle(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def _make_model(self, titles: Sequence[str]) -> LinesModel:
        self._ticks = _TicksModel(titles, self)
        return self._ticks

    def _toggle(self, line: int) -> None:
        """Toggles a line, or all selected lines if it is one of them."""
        if is_ticked := self._ticks.is_ticked:
            selected = self.selected_lines()
            self.toggled.emit(selected if line in selected else [line], not is_ticked(line))
            self._ticks.dataChanged.emit(self._ticks.index(0, 0), self._ticks.index(self._ticks.rowCount() - 1, 0))
