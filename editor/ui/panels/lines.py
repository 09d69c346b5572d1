"""A read-only table of lines of text, any number of them."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from editor.ui import look
from editor.ui.table.model import DISPLAY, NO_PARENT, TOOLTIP, Index

LineMaker = Callable[[int], Sequence[str]]


class _LinesModel(QAbstractTableModel):
    def __init__(self, titles: Sequence[str], parent: QObject) -> None:
        super().__init__(parent)
        self._titles = titles
        self._count = 0
        self._line: LineMaker = lambda _: ()

    def show(self, count: int, line: LineMaker) -> None:
        self.beginResetModel()
        self._count, self._line = count, line
        self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._titles)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP) or not index.isValid():
            return None
        text = self._line(index.row())[index.column()]
        return text[:400] if role == DISPLAY else look.tooltip(text)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        return self._titles[section] if role == DISPLAY and orientation is Qt.Orientation.Horizontal else None


class Lines(QTableView):
    def __init__(self, name: str, shares: dict[str, int]) -> None:
        """`shares` gives each column's title and its share of the width."""
        super().__init__(wordWrap=False, showGrid=False)
        self.setAlternatingRowColors(True)
        self.setAccessibleName(name)
        self._shares = list(shares.values())
        self._model = _LinesModel(list(shares), self)
        self.setModel(self._model)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.horizontalHeader().setStretchLastSection(True)

    def show_lines(self, count: int, line: LineMaker) -> None:
        self._model.show(count, line)

    def share_width(self, shares: Sequence[int]) -> None:
        self._shares = list(shares)
        for column, share in enumerate(shares[:-1]):
            self.setColumnWidth(column, self.viewport().width() * share // sum(shares))

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self.share_width(self._shares)
