"""The headings of the table's columns. A click on a title sorts, and one on the arrow beside it opens its menu."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QTableView

from editor.query import filter_text
from editor.ui.style import look, theme
from editor.ui.table.cell_painter import PADDING
from editor.ui.table.column_values import filter_key_of
from editor.ui.table.columns import STATE
from editor.ui.table.model import TableModel

ARROW_WIDTH = 20
_SORT_WIDTH = 14
_GRIP = 4  # at a heading's edge, where it is resized


class ColumnHeader(QHeaderView):
    """A heading whose column is filtered has the accent's colour, and a funnel for its arrow."""

    def __init__(self, table: QTableView, model: TableModel) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._model = model
        self.setSectionsClickable(True)
        model.filtered_anew.connect(self.viewport().update)

    def arrow_rect(self, column: int) -> QRect:
        left, width = self.sectionViewportPosition(column), self.sectionSize(column)
        title = self.fontMetrics().horizontalAdvance(self._model.title_of(column))
        return QRect(left + min(PADDING + title + 1, width - ARROW_WIDTH - 1), 0, ARROW_WIDTH, self.height())

    def paintSection(self, painter: QPainter, rect: QRect, column: int) -> None:
        colours, arrangement, arrow = theme.colours(), self._model.arrangement, self.arrow_rect(column)
        text, key = arrangement.filter.text, filter_key_of(arrangement, column)
        is_filtered = bool(key) and filter_text.terms_of(filter_text.without_key(text, key)) != filter_text.terms_of(
            text
        )
        painter.fillRect(rect, colours.surface)
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colours.rule)
        icons = [look.icon("filter", "accent") if is_filtered else look.icon("chevron-down", "muted")]
        if column == arrangement.sort_column:
            has_room_for_both = column != STATE and arrow.right() + _SORT_WIDTH < rect.right()
            order = look.icon("arrow-down" if arrangement.descending else "arrow-up")
            icons = [*icons, order] if has_room_for_both else [order]
        elif column == STATE:
            return
        room = QRect(QPoint(rect.left() + PADDING, rect.top()), QPoint(arrow.left(), rect.bottom()))
        look.draw_text(painter, room, self._model.title_of(column), colours.accent if is_filtered else colours.muted)
        for number, icon in enumerate(icons):
            look.draw_icon(painter, icon, arrow.center() + QPoint(number * _SORT_WIDTH, 0), 12)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        column = self.logicalIndexAt(position)
        if (
            event.button() is Qt.MouseButton.LeftButton
            and column > STATE
            and self.arrow_rect(column).adjusted(0, 0, -_GRIP, 0).contains(position)
        ):
            self.customContextMenuRequested.emit(QPoint(self.sectionViewportPosition(column) + 1, self.height()))
        else:
            super().mousePressEvent(event)
