"""A read-only table of lines of text, any number of them."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from editor.model.values.urls import left_to_right
from editor.ui.style import look, theme
from editor.ui.widgets.lists.item_roles import DISPLAY, NO_PARENT, TOOLTIP, Index
from editor.ui.widgets.lists.selection import selected_ranges

_MEASURED = 40
LineMaker = Callable[[int], Sequence[str]]


class LinesModel(QAbstractTableModel):
    """Asks for the text of a line when the view wants it."""

    def __init__(self, titles: Sequence[str], parent: QObject) -> None:
        super().__init__(parent)
        self._titles = titles
        self._count = 0
        self._line: LineMaker = lambda _: ()

    def show(self, count: int, line: LineMaker, titles: Sequence[str]) -> None:
        self.beginResetModel()
        self._count, self._line, self._titles = count, line, titles
        self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._titles)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP) or not index.isValid():
            return None
        text = self._line(index.row())[index.column()]
        return left_to_right(text[:400]) if role == DISPLAY else look.tooltip(text)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        return self._titles[section] if role == DISPLAY and orientation is Qt.Orientation.Horizontal else None


class Lines(QTableView):
    """A read-only table that asks for a line's text only when the line is shown."""

    def __init__(self, name: str, titles: Sequence[str], *, selectable: bool = False, prose: int | None = None) -> None:
        """`prose` is the column with sentences. It may take half the width, since a cut sentence says little."""
        super().__init__(wordWrap=False, showGrid=False)
        self.setAlternatingRowColors(True)
        self.setAccessibleName(name)
        self._titles, self._prose = titles, prose
        self._needs = [1] * len(titles)
        self.first_indent = 0  # room before the text of the first column
        self._model = self._make_model(titles)
        self.setModel(self._model)
        self.setTabKeyNavigation(False)
        self.setMinimumHeight(3 * self.fontMetrics().height())
        self.setSelectionMode(self.SelectionMode.ExtendedSelection if selectable else self.SelectionMode.NoSelection)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(self._model, self))  # as in the main table
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(theme.row_height() - 2)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)

    def show_lines(self, count: int, line: LineMaker, titles: Sequence[str] = ()) -> None:
        self._titles = titles or self._titles
        self._model.show(count, line, self._titles)
        sample = [self._titles, *map(line, range(min(count, _MEASURED)))]
        width_of = self.fontMetrics().horizontalAdvance
        self._needs = [max(width_of(text[:120]) for text in texts) + 24 for texts in zip(*sample, strict=True)]
        self._needs[0] += self.first_indent
        self._share_width()

    def selected_lines(self) -> list[int]:
        return sorted({line for part in selected_ranges(self) for line in range(part.top(), part.bottom() + 1)})

    def select_the_first(self) -> None:
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(self._model.index(0, 0), flag.ClearAndSelect | flag.Rows)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _make_model(self, titles: Sequence[str]) -> LinesModel:
        return LinesModel(titles, self)

    def _share_width(self) -> None:
        """Narrow columns get what they need, and wide ones share the rest."""
        room, left = self.viewport().width(), len(self._needs)
        spare = max(0, room - sum(self._needs)) // left
        for column in sorted(range(left), key=lambda column: (column != self._prose, self._needs[column])):
            width = min(self._needs[column] + spare, room // (2 if column == self._prose else left))
            self.setColumnWidth(column, width)
            room, left = room - width, left - 1
