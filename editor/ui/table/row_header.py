"""The numbers at the left of the table. A click selects a row, and dragging moves the selected rows."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from editor.base.translation import tr
from editor.ui.style import look, theme
from editor.ui.table.cell_painter import CellState, ground_of
from editor.ui.table.columns import STATE, URL
from editor.ui.table.delegate import CellDelegate
from editor.ui.table.edge_scroller import EdgeScroller
from editor.ui.table.model import TableModel

_GRIP = 14


class RowHeader(QHeaderView):
    """Paints each row's number, with a bar if it has changed since the last save."""

    dropped = Signal(int)  # the place above which the selected rows are to go
    dragged_outside = Signal(QPoint)  # with the pointer's place on the screen, or a null one when it comes back
    dropped_outside = Signal(QPoint)

    def __init__(self, table: QTableView, model: TableModel, delegate: CellDelegate) -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self.setAccessibleName(tr("Row numbers"))
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setDefaultSectionSize(theme.row_height())
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self._table, self._model, self._delegate = table, model, delegate
        self._scroller = EdgeScroller(table)
        self._pressed_at: QPoint | None = None
        self._was_selected = False
        self.drop_place: int | None = None
        self._scroller.pointed.connect(self._aim)

    def sizeHint(self) -> QSize:
        digits = max(len(str(len(self._model.state.working.document.entries))), 2)
        return QSize(self.fontMetrics().horizontalAdvance("0" * digits) + _GRIP + 8, 0)

    def paintSection(self, painter: QPainter, rect: QRect, place: int) -> None:
        colours, delegate, working = theme.colours(), self._delegate, self._model.state.working
        painter.fillRect(rect, colours.surface)
        rect = QRect(rect.x(), rect.y(), rect.width(), self.defaultSectionSize())
        state = CellState(
            self._is_selected(place), place == delegate.current_place, place == delegate.pointed_place, False
        )
        painter.fillRect(rect, ground_of(state) or colours.surface)
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colours.rule)
        if working.baseline.is_changed(self._model.entry_at(place)):
            painter.fillRect(rect.left(), rect.top(), 3, rect.height() - 1, colours.accent)
        if state.is_in_pointed_row and not self._model.item_cells:
            look.draw_icon(painter, look.icon("grip", "muted"), QPoint(9, rect.center().y()), _GRIP)
        number = str(working.document.number_of(self._model.arrangement.rows[place]))
        look.draw_text(painter, rect.adjusted(0, 0, -3, 0), number, colours.muted, on_the_right=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.logicalIndexAt(event.position().toPoint())
        if place < 0:
            return
        self._table.setFocus()
        self._was_selected = self._is_selected(place) and not event.modifiers()
        if not self._was_selected:
            self._select(place, event.modifiers())
        may_drag = (
            event.button() is Qt.MouseButton.LeftButton and self._is_selected(place) and not self._model.item_cells
        )
        self._pressed_at = event.position().toPoint() if may_drag else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        if self._pressed_at is None:
            return
        if position.x() < 0:  # over the panel at the left, which has the files
            self.drop_place = None
            self._scroller.stop()
            self._table.viewport().update()
        elif (
            self.drop_place is not None or abs(position.y() - self._pressed_at.y()) >= QApplication.startDragDistance()
        ):
            self._scroller.follow(position.y())
        self.dragged_outside.emit(event.globalPosition().toPoint() if position.x() < 0 else QPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed_at, place = self._pressed_at, self.drop_place
        self._pressed_at = self.drop_place = None
        self._scroller.stop()
        self._table.viewport().update()
        if pressed_at is not None and event.position().x() < 0:
            self.dropped_outside.emit(event.globalPosition().toPoint())
        elif place is not None:
            self.dropped.emit(place)
        elif pressed_at is not None and self._was_selected:
            self._select(self.logicalIndexAt(pressed_at), Qt.KeyboardModifier.NoModifier)

    def _is_selected(self, place: int) -> bool:
        return self._table.selectionModel().isSelected(self._model.index(place, STATE))

    def _select(self, place: int, modifiers: Qt.KeyboardModifier) -> None:
        flag, index, selection = QItemSelectionModel.SelectionFlag, self._model.index, self._table.selectionModel()
        first = place
        if modifiers & Qt.KeyboardModifier.ShiftModifier and selection.currentIndex().isValid():
            first = selection.currentIndex().row()
        else:
            selection.setCurrentIndex(index(place, URL), flag.NoUpdate)
        rows = QItemSelection(index(min(first, place), STATE), index(max(first, place), self._model.last_column))
        selection.select(rows, flag.Toggle if modifiers & Qt.KeyboardModifier.ControlModifier else flag.ClearAndSelect)

    def _aim(self, height: int) -> None:
        place = self.logicalIndexAt(height + self.defaultSectionSize() // 2)
        self.drop_place = self._model.rowCount() if place < 0 else place
        self._table.viewport().update()
