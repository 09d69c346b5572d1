"""A list of items with their counts, for the side panel. It is as tall as its lines, and never scrolls."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QIcon, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QSizePolicy, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from editor.base.translation import tr, trn
from editor.ui.style import look, theme
from editor.ui.widgets.focus import is_enter, is_menu_key
from editor.ui.widgets.lists.item_roles import Index

_MORE = "\0more"  # the key of the line that shows the rest
_PADDING, _INDENT = 8, 14
_WRAPPED = int(Qt.AlignmentFlag.AlignVCenter) | int(Qt.TextFlag.TextWordWrap)


class CountedLine(NamedTuple):
    """One line of a CountList."""

    key: str
    text: str
    total: int | None
    icon: QIcon | None = None
    tip: str = ""
    is_chosen: bool = False
    depth: int = 0
    is_open: bool | None = None  # None unless it has lines below it
    is_unsaved: bool = False
    is_ticked: bool | None = None  # None unless it has a box


class CountList(QListWidget):
    """Shows CountedLines, and signals the key of the chosen one."""

    chosen = Signal(str)
    folded = Signal(str, bool)  # whether it is open now
    ticked = Signal(str, bool)
    menu_requested = Signal(str, QPoint)

    def __init__(self, name: str, *, most: int, wraps: bool = False) -> None:
        """Top-level lines after the first `most` are hidden behind a “Show more” line."""
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        look.styled(self, "quiet")
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setItemDelegate(_LineDelegate(self))
        self.wraps, self._most = wraps, most
        self.lines: Sequence[CountedLine] = ()
        self._all: Sequence[CountedLine] = ()
        self.has_key_focus = False

    def show_lines(self, lines: Sequence[CountedLine]) -> None:
        self._all = self.lines = lines
        tops = [place for place, line in enumerate(lines) if not line.depth]
        if len(tops) > self._most + 1 and not any(line.is_chosen for line in lines[tops[self._most] :]):
            rest = trn("Show {count} more", "Show {count} more", len(tops) - self._most)
            self.lines = [*lines[: tops[self._most]], CountedLine(_MORE, rest, None)]
        while self.count() > len(self.lines):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(self.lines) - self.count()))
        for place, line in enumerate(self.lines):
            spoken = [line.text, *([] if line.total is None else [f"{line.total:,}"])]
            spoken += [tr("not saved")] if line.is_unsaved else []
            spoken += [] if line.is_ticked is None else [tr("on") if line.is_ticked else tr("off")]
            self.item(place).setText(", ".join(spoken))
            self.item(place).setToolTip(look.tooltip(line.tip))
        self.setVisible(bool(lines))
        self._fit()

    def key_at(self, point_on_the_screen: QPoint) -> str | None:
        position = self.viewport().mapFromGlobal(point_on_the_screen)
        index, is_inside = self.indexAt(position), self.isVisible() and self.viewport().rect().contains(position)
        return key if is_inside and index.isValid() and (key := self.lines[index.row()].key) != _MORE else None

    def text_rect(self, line: CountedLine, rect: QRect) -> QRect:
        has_a_picture = line.icon or line.is_ticked is not None
        has_a_sign = has_a_picture or line.depth or any(other.is_open is not None for other in self.lines)
        left = _PADDING + line.depth * _INDENT + (theme.ICON + (7 if has_a_picture else 0) if has_a_sign else 0)
        count = 0 if line.total is None else self.fontMetrics().horizontalAdvance(f"{line.total:,}") + theme.GAP
        return rect.adjusted(left, 0, -_PADDING - count - (_INDENT if line.is_unsaved else 0), 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.has_key_focus = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() is Qt.MouseButton.LeftButton:
            line = self.lines[index.row()]
            is_on_its_sign = event.position().x() < self.text_rect(line, self.visualRect(index)).left()
            if is_on_its_sign and line.is_open is not None:
                self.folded.emit(line.key, not line.is_open)
            elif is_on_its_sign and line.is_ticked is not None:
                self.ticked.emit(line.key, not line.is_ticked)
            else:
                self._choose(line)

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        """Ignores the second click, which would toggle the choice off again."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.has_key_focus = True
        line = self.lines[self.currentRow()] if self.currentRow() >= 0 else None
        if line and line.is_ticked is not None and event.key() == Qt.Key.Key_Space:
            self.ticked.emit(line.key, not line.is_ticked)
        elif line and (is_enter(event) or event.key() == Qt.Key.Key_Space):
            self._choose(line)
        elif line and line.is_open is not None and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.folded.emit(line.key, event.key() == Qt.Key.Key_Right)
        elif is_menu_key(event):
            self._ask_for_menu(self.visualRect(self.currentIndex()).center())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        is_by_key = event.reason() is QContextMenuEvent.Reason.Keyboard
        self._ask_for_menu(self.visualRect(self.currentIndex()).center() if is_by_key else event.pos())

    def _ask_for_menu(self, position: QPoint) -> None:
        if (key := self.key_at(point := self.viewport().mapToGlobal(position))) is not None:
            self.menu_requested.emit(key, point)

    def _choose(self, line: CountedLine) -> None:
        if line.key == _MORE:
            self._most = len(self._all)
            self.show_lines(self._all)
        else:
            self.chosen.emit(line.key)

    def _fit(self) -> None:
        metrics, total = self.fontMetrics(), 0
        for place, line in enumerate(self.lines):
            room = self.text_rect(line, QRect(0, 0, self.width(), 0))
            text_height = metrics.boundingRect(room, _WRAPPED, line.text).height() if self.wraps else metrics.height()
            self.item(place).setSizeHint(QSize(0, height := text_height + 11))
            total += height
        self.setFixedHeight(total)
        self.viewport().update()


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, owner: CountList) -> None:
        super().__init__(owner)
        self._list = owner

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        owner, colours, rect = self._list, theme.colours(), option.rect
        line = owner.lines[index.row()]
        room = owner.text_rect(line, rect)
        if line.is_chosen or option.state & QStyle.StateFlag.State_MouseOver:
            look.fill_rounded(painter, rect, colours.selection if line.is_chosen else colours.hover)
        if owner.has_key_focus and option.state & QStyle.StateFlag.State_HasFocus:
            look.draw_focus(painter, rect, 1)
        if line.icon:
            look.draw_icon(painter, line.icon, QPoint(room.left() - 16, rect.center().y()))
        elif line.is_ticked is not None:
            self._draw_a_box(painter, QRect(rect.left() + _PADDING, rect.center().y() - 7, 16, 16), line.is_ticked)
        elif line.is_open is not None:
            chevron = look.icon("chevron-down" if line.is_open else "chevron-right", "muted")
            look.draw_icon(painter, chevron, QPoint(room.left() - 11, rect.center().y()), 12)
        ink = colours.accent if line.key == _MORE else colours.muted if line.total == 0 else colours.text
        painter.setPen(ink if owner.isEnabled() else colours.disabled)
        if owner.wraps:
            painter.drawText(room, _WRAPPED, line.text)
        else:
            text = option.fontMetrics.elidedText(line.text, Qt.TextElideMode.ElideMiddle, room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)
        if line.is_unsaved:
            look.fill_rounded(painter, QRectF(room.right() + 6, rect.center().y() - 2.5, 7, 7), colours.accent, 3.5)
        if line.total is not None:
            look.draw_text(
                painter, rect.adjusted(0, 0, -_PADDING, 0), f"{line.total:,}", colours.muted, on_the_right=True
            )

    def _draw_a_box(self, painter: QPainter, rect: QRect, is_ticked: bool) -> None:
        box = QStyleOptionViewItem()
        box.rect = rect
        box.state = QStyle.StateFlag.State_Enabled | (
            QStyle.StateFlag.State_On if is_ticked else QStyle.StateFlag.State_Off
        )
        self._list.style().drawPrimitive(
            QStyle.PrimitiveElement.PE_IndicatorItemViewItemCheck, box, painter, self._list
        )
