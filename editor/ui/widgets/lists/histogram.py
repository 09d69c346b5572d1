"""A small bar chart whose bars can be chosen."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from editor.ui.style import look, theme
from editor.ui.widgets.focus import is_enter
from editor.ui.widgets.lists.count_list import CountedLine

_LABELLED = ("0.0", "0.5", "1.0")


class Histogram(QWidget):
    """Draws how many URLs have each priority."""

    chosen = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name, mouseTracking=True, focusPolicy=Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(5 * self.fontMetrics().height() + 8)
        self.bars: Sequence[CountedLine] = ()
        self._pointed: int | None = None

    def show_bars(self, bars: Sequence[CountedLine]) -> None:
        if len(bars) != len(self.bars):
            self._pointed = None
        self.bars = bars
        self.setAccessibleDescription("; ".join(bar.tip for bar in bars if bar.total))
        self.update()

    def slot_of(self, place: int) -> QRectF:
        width = (self.width() - 2 * theme.GAP) / len(self.bars)
        return QRectF(theme.GAP + place * width, 0, width, self.height() - self.fontMetrics().height() - 4)

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, line = theme.colours(), self.fontMetrics().height()
        tallest = max([1, *(bar.total or 0 for bar in self.bars)])
        has_a_choice = any(bar.is_chosen for bar in self.bars)
        with QPainter(self) as painter:
            painter.setFont(theme.font(0.9))
            for place, bar in enumerate(self.bars):
                slot = self.slot_of(place)
                if place == self._pointed:
                    look.fill_rounded(painter, slot, colours.selection if self.hasFocus() else colours.hover, 3)
                height = max(slot.height() * (bar.total or 0) / tallest, 3 if bar.total else 1)
                is_lit = bar.total and (bar.is_chosen or not has_a_choice)
                shape = slot.adjusted(slot.width() / 10, slot.height() - height, -slot.width() / 10, 0)
                look.fill_rounded(painter, shape, colours.accent if is_lit else colours.border, 2)
                if self._pointed is None and bar.text in _LABELLED:
                    painter.setPen(colours.muted)
                    below = QRectF(slot.center().x() - 20, slot.bottom() + 4, 40, line)
                    painter.drawText(below, Qt.AlignmentFlag.AlignCenter, bar.text)
            if self._pointed is not None:
                painter.setPen(colours.text)
                foot = QRect(0, self.height() - line, self.width(), line)
                painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, self.bars[self._pointed].tip)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._place_at(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose(self._place_at(event))

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        """Ignores the second click, which would toggle the choice off again."""

    def leaveEvent(self, _event: QEvent) -> None:
        self._point_at(None)

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self._point_at(0 if self.bars else None)

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.bars and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._point_at(((self._pointed or 0) + (1 if event.key() == Qt.Key.Key_Right else -1)) % len(self.bars))
        elif is_enter(event) or event.key() == Qt.Key.Key_Space:
            self._choose(self._pointed)
        else:
            super().keyPressEvent(event)

    def _place_at(self, event: QMouseEvent) -> int | None:
        for place in range(len(self.bars)):
            slot = self.slot_of(place)
            if slot.left() <= event.position().x() < slot.right():
                return place
        return None

    def _point_at(self, place: int | None) -> None:
        self._pointed = place
        self.update()

    def _choose(self, place: int | None) -> None:
        if place is not None and (self.bars[place].total or self.bars[place].is_chosen):
            self.chosen.emit(self.bars[place].key)
