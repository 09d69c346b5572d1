"""A view of any number of blocks, one below the other. Only those in sight are ever laid out."""

import math
from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QPoint, QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSlider, QApplication, QMenu, QToolTip

from editor.ui.source.code_line import code_row_height
from editor.ui.style import look, theme
from editor.ui.widgets.messages import popup_menu

_STEPS = 32  # scroll bar steps for each block, whatever its height
_BLOCKS_KEPT = 400


class TextLink(NamedTuple):
    """Painted text that can be clicked."""

    rect: QRect  # in its block
    text: str
    act: Callable[[], object]
    tip: str = ""


class Block:
    """One item of a BlockView. The base class is just empty space."""

    def __init__(self, height: int = 0) -> None:
        self.height = height
        self.links: list[TextLink] = []
        self.tips: list[tuple[QRect, str]] = []


B = TypeVar("B", bound=Block)


class BlockView(QAbstractScrollArea, Generic[B]):
    """Scrolls by a block and an offset into it, so that no block's height is needed before it is seen."""

    scrolled = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        look.styled(self, "bare")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # toggling would rewrap lines
        self.viewport().setMouseTracking(True)
        self.block_count, self.placeholder = 0, ""
        self._top = self._end = (0, 0)  # a block, and how much of it is above the view
        self._blocks: dict[int, B] = {}
        self._pointed: TextLink | None = None
        self.verticalScrollBar().setSingleStep(_STEPS)
        self.verticalScrollBar().actionTriggered.connect(self._page)
        theme.themes().changed.connect(self.lay_out)

    def make_block(self, place: int) -> B:
        raise NotImplementedError

    def paint_block(self, painter: QPainter, place: int, block: B) -> None:
        """The painter's origin is the block's top left corner."""
        raise NotImplementedError

    def block(self, place: int) -> B:
        if place not in self._blocks:
            if len(self._blocks) > _BLOCKS_KEPT:
                self._blocks.clear()
            self._blocks[place] = self.make_block(place)
        return self._blocks[place]

    def lay_out(self) -> None:
        """Lays out afresh after blocks or their number changed. With no blocks, the scroll position is kept."""
        self._blocks.clear()
        self._measure()

    def lay_out_again(self, places: range) -> None:
        """Lays out only these blocks afresh."""
        self._blocks = {place: block for place, block in self._blocks.items() if place not in places}
        self._measure()

    def foot_room(self) -> int:
        """Returns the space below the last block, which lets it scroll clear of a floating message."""
        return min(3 * theme.row_height(), self.viewport().height() // 4)

    def in_sight(self) -> Iterator[tuple[int, int, B]]:
        """Yields each visible block's place, its top in the viewport, and the block."""
        place, top = self._top[0], -self._top[1]
        while place < self.block_count and top < self.viewport().height():
            yield place, top, (block := self.block(place))
            place, top = place + 1, top + block.height

    def block_at(self, point: QPoint) -> tuple[int, QPoint] | None:
        """The place of the block at a point, or of the nearest in sight, and the point within that block."""
        found = None
        for place, top, _ in self.in_sight():
            if found is None or top <= point.y():
                found = place, point - QPoint(0, top)
        return found

    def show_the_top(self) -> None:
        """From the next time that it is laid out."""
        self._top = (0, 0)

    def scroll_by(self, pixels: int) -> None:
        if self.block_count:
            self._scroll_to(self._moved(self._top, pixels))

    def bring_into_view(self, place: int, *, centred: bool = False) -> None:
        """Scrolls to a block, unless it is fully visible already."""
        height, room = self.block(place).height, self.viewport().height()
        lowest = room - height - (self.foot_room() if centred else 0)
        if any(seen == place and 0 <= top <= lowest for seen, top, _ in self.in_sight()):
            return
        if centred or place <= self._top[0] or height > room:
            self._scroll_to(self._moved((place, 0), -max(room - height, 0) // 3 if centred else 0))
        else:
            self._scroll_to(self._moved((place, 0), height - room))

    def scrollContentsBy(self, _dx: int, _dy: int) -> None:
        bar = self.verticalScrollBar()
        if self.block_count and bar.value() != self._value_of(self._top):
            place, steps = divmod(bar.value(), _STEPS)
            at_the_end = bar.value() == bar.maximum()
            self._scroll_to(
                self._end if at_the_end else (place, self.block(place).height * steps // _STEPS), by_bar=True
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() == event.oldSize().width():
            self._measure()
        else:
            self.lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        by_notches = event.angleDelta().y() * QApplication.wheelScrollLines() * code_row_height() // 120
        self.scroll_by(-(event.pixelDelta().y() or by_notches))

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), colours.surface)
            if not self.block_count:
                painter.setPen(colours.muted)
                centred = int(Qt.AlignmentFlag.AlignCenter) | int(Qt.TextFlag.TextWordWrap)
                painter.drawText(self.viewport().rect().adjusted(40, 0, -40, 0), centred, self.placeholder)
            for place, top, block in self.in_sight():
                painter.save()
                painter.translate(0, top)
                self.paint_block(painter, place, block)
                for link in block.links:
                    font = theme.font()
                    font.setUnderline(link is self._pointed)
                    painter.setFont(font)
                    look.draw_text(painter, link.rect, link.text, colours.accent)
                painter.restore()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (found := self.block_at(event.pos())):
            block = self.block(found[0])
            tips = [*((link.rect, link.tip) for link in block.links), *block.tips]
            tip = next((tip for rect, tip in tips if rect.contains(found[1])), "")
            QToolTip.showText(event.globalPos(), look.tooltip(tip), self)
            return True
        return super().viewportEvent(event)

    def link_at(self, point: QPoint) -> TextLink | None:
        found = self.block_at(point)
        return found and next((link for link in self.block(found[0]).links if link.rect.contains(found[1])), None)

    def point_at_links(self, point: QPoint, usual_cursor: Qt.CursorShape) -> None:
        link = self.link_at(point)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if link else usual_cursor)
        if link is not self._pointed:
            self._pointed = link
            self.viewport().update()

    def menu_of(self, place: int) -> QMenu:
        """Returns a menu of the block's links, so that the keyboard can reach them."""
        menu = popup_menu(self)
        for link in self.block(place).links:
            menu.addAction(look.menu_text(link.text), link.act)
        menu.addSeparator()
        return menu

    def point_of(self, place: int) -> QPoint:
        """Where a menu for this block opens, on the screen."""
        top = next((top for seen, top, _ in self.in_sight() if seen == place), 0)
        return self.viewport().mapToGlobal(QPoint(self.viewport().width() // 4, top + code_row_height()))

    def _page(self, action: int) -> None:
        """Makes the scroll bar's page step scroll by the viewport's height, however many blocks that is."""
        actions, bar = QAbstractSlider.SliderAction, self.verticalScrollBar()
        if direction := {actions.SliderPageStepAdd.value: 1, actions.SliderPageStepSub.value: -1}.get(action):
            self.scroll_by(direction * (self.viewport().height() - code_row_height()))
            bar.setSliderPosition(self._value_of(self._top))

    def _measure(self) -> None:
        if self.block_count:
            self._end = self._moved((self.block_count, 0), self.foot_room() - self.viewport().height(), within=False)
            self._scroll_to(self._top)
        else:
            self.verticalScrollBar().setEnabled(False)
            self.viewport().update()

    def _moved(self, start: tuple[int, int], pixels: int, *, within: bool = True) -> tuple[int, int]:
        place, offset = start[0], start[1] + pixels
        while offset < 0 and place > 0:
            place -= 1
            offset += self.block(place).height
        while within and place < self._end[0] and offset >= self.block(place).height:
            offset -= self.block(place).height
            place += 1
        return min(place, self.block_count - 1), max(offset, 0)

    def _value_of(self, top: tuple[int, int]) -> int:
        place, offset = top
        return place * _STEPS + min(math.ceil(offset * _STEPS / max(self.block(place).height, 1)), _STEPS - 1)

    def _scroll_to(self, top: tuple[int, int], *, by_bar: bool = False) -> None:
        self._top, bar = min(top, self._end), self.verticalScrollBar()
        if not by_bar:
            with QSignalBlocker(bar):
                bar.setMaximum(self._value_of(self._end))
                bar.setPageStep(max(self.block_count - self._end[0], 1) * _STEPS)
                bar.setValue(self._value_of(self._top))
            bar.setEnabled(bar.maximum() > 0)
            bar.update()
        self.viewport().update()
        self.scrolled.emit()
