"""The list of what the document can be compared with."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QAbstractListModel, QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from editor.base.translation import tr
from editor.ui.style import look, theme
from editor.ui.widgets.focus import is_enter
from editor.ui.widgets.lists.item_roles import DISPLAY, NO_PARENT, Index

Key = Literal["kept", "disk", "live"] | int  # or a version's number

_WIDTH = 15  # in lines of text
_PADDING = 8


class Counterpart(NamedTuple):
    """One line of the list. One without a key is a heading."""

    key: Key | None
    title: str
    detail: str = ""


class _Model(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lines: Sequence[Counterpart] = ()

    def show(self, lines: Sequence[Counterpart]) -> None:
        self.beginResetModel()
        self.lines = lines
        self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_a_heading = index.isValid() and self.lines[index.row()].key is None
        return Qt.ItemFlag.NoItemFlags if is_a_heading else super().flags(index)

    def data(self, index: Index, role: int = DISPLAY) -> str | None:
        return ", ".join(filter(None, self.lines[index.row()][1:])) if role == DISPLAY and index.isValid() else None


class CounterpartList(QListView):
    """Signals the key of the chosen line. The live site is asked only on a click or Enter, not as the arrows pass."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self._current: Key | None = None
        self.setModel(self._model)
        self.setAccessibleName(tr("Compare with"))
        self.setFixedWidth(_WIDTH * self.fontMetrics().height())
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Delegate(self))
        look.styled(self, "side")
        self.selectionModel().selectionChanged.connect(lambda: self._choose(is_meant=False))
        self.clicked.connect(lambda: self._choose(is_meant=True))

    @property
    def lines(self) -> Sequence[Counterpart]:
        return self._model.lines

    def show_lines(self, lines: Sequence[Counterpart], current: Key) -> None:
        self._current, scrolled = current, self.verticalScrollBar().value()
        if lines != self.lines:
            self._model.show(lines)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        place = next((place for place, line in enumerate(lines) if line.key == current), -1)
        self.setCurrentIndex(self._model.index(place))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self._choose(is_meant=True)
        else:
            super().keyPressEvent(event)

    def _choose(self, *, is_meant: bool) -> None:
        key = next((self.lines[index.row()].key for index in self.selectedIndexes()), None)
        if key is not None and (is_meant if key == "live" else key != self._current):
            self.chosen.emit(key)


class _Delegate(QStyledItemDelegate):
    def __init__(self, owner: CounterpartList) -> None:
        super().__init__(owner)
        self._list = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line, is_a_heading = option.fontMetrics.height(), self._list.lines[index.row()].key is None
        return QSize(0, 2 * line + (0 if is_a_heading else 2 * _PADDING))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, colours, height = self._list.lines[index.row()], theme.colours(), option.fontMetrics.height()
        rect = option.rect.adjusted(0, 1, 0, -1)
        text = QRect(rect.left() + _PADDING, rect.top() + _PADDING - 2, rect.width() - 2 * _PADDING, height)
        if line.key is None:
            painter.setFont(theme.font(0.88, bold=True))
            look.draw_text(painter, text.translated(0, height - _PADDING), line.title.upper(), colours.muted)
            return
        is_chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        if is_chosen or option.state & QStyle.StateFlag.State_MouseOver:
            look.fill_rounded(painter, rect, colours.selection if is_chosen else colours.hover)
        if is_chosen and self._list.hasFocus():
            look.draw_focus(painter, rect, 1)
        painter.setFont(theme.font(bold=is_chosen))
        look.draw_text(painter, text, line.title, colours.text)
        painter.setFont(theme.font(0.94))
        look.draw_text(painter, text.translated(0, height + 1), line.detail, colours.muted)
