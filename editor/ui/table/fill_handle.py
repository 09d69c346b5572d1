"""The little square at the corner of a selection, which copies its values to the rows that it is dragged over."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QTableView

from editor.ui.style import theme
from editor.ui.table.columns import DATE, FIRST_DETAIL, PRIORITY
from editor.ui.table.edge_scroller import EdgeScroller

_SIDE, _REACH = 7, 5


class Fill(NamedTuple):
    """The places whose values are repeated, and those that get them."""

    sources: range
    targets: range
    columns: range


class FillHandle(QObject):
    """Takes the mouse's events on the handle. A double click fills down to the last row."""

    filled = Signal(Fill)

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table, self._scroller = table, EdgeScroller(table)
        self._fill: Fill | None = None  # while it is dragged
        self._scroller.pointed.connect(self._stretch)
        table.model().modelAboutToBeReset.connect(self._let_go)  # after a reset, its places mean other rows
        table.viewport().installEventFilter(self)

    @property
    def rect(self) -> QRect:
        """The handle's rectangle. Null unless one editable block of values without URLs is selected."""
        block = self._block()
        if block is None or self._table.state() is QTableView.State.EditingState:
            return QRect()
        corner = self._outline(block.sources, block.columns).bottomRight()
        return QRect(corner.x() - _SIDE + 1, corner.y() - _SIDE + 1, _SIDE, _SIDE)

    def paint(self, painter: QPainter) -> None:
        colours = theme.colours()
        if not (rect := self.rect).isNull():
            painter.fillRect(rect.adjusted(-1, -1, 0, 0), colours.surface)
            painter.fillRect(rect, colours.accent)
        if self._fill and self._fill.targets:
            painter.setPen(QPen(colours.accent, 2, Qt.PenStyle.DashLine))
            painter.drawRect(self._outline(self._fill.targets, self._fill.columns).adjusted(1, 1, 0, 0))

    def eventFilter(self, _viewport: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        position, kind = event.position().toPoint(), event.type()
        if self._fill:
            if kind is QEvent.Type.MouseButtonRelease:
                self._finish(self._fill)
            else:
                self._scroller.follow(position.y())
            return True
        rect = self.rect
        is_on_it = not rect.isNull() and rect.adjusted(-2, -2, _REACH, _REACH).contains(position)
        self._table.viewport().setCursor(Qt.CursorShape.CrossCursor if is_on_it else Qt.CursorShape.ArrowCursor)
        if not is_on_it or event.button() is not Qt.MouseButton.LeftButton or not (block := self._block()):
            return False
        if kind is QEvent.Type.MouseButtonDblClick:
            self._finish(block._replace(targets=range(block.sources.stop, self._table.model().rowCount())))
        elif kind is QEvent.Type.MouseButtonPress:
            self._fill = block
        return True

    def _block(self) -> Fill | None:
        selection = self._table.selectionModel().selection()
        if selection.count() != 1:
            return None
        block = selection.at(0)
        if not (DATE <= block.left() <= block.right() <= PRIORITY or block.left() >= FIRST_DETAIL):
            return None
        if not block.topLeft().flags() & Qt.ItemFlag.ItemIsEditable:
            return None
        return Fill(range(block.top(), block.bottom() + 1), range(0), range(block.left(), block.right() + 1))

    def _outline(self, places: range, columns: range) -> QRect:
        index, rect_of = self._table.model().index, self._table.visualRect
        return rect_of(index(places[0], columns[0])).united(rect_of(index(places[-1], columns[-1])))

    def _stretch(self, height: int) -> None:
        if self._fill:
            place, sources = self._table.rowAt(height), self._fill.sources
            place = self._table.model().rowCount() - 1 if place < 0 else place
            targets = range(place, sources.start) if place < sources.start else range(sources.stop, place + 1)
            self._fill = self._fill._replace(targets=targets)
            self._table.viewport().update()

    def _let_go(self) -> None:
        self._fill = None
        self._scroller.stop()
        self._table.viewport().update()

    def _finish(self, fill: Fill) -> None:
        self._let_go()
        if fill.targets:
            self.filled.emit(fill)
