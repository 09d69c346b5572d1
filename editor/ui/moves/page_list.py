"""The middle of the workbench: each old page beside where it goes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from editor.base.translation import tr, trn
from editor.base.words import printable
from editor.moves.pairing.page import Page
from editor.ui.moves.move_state import MoveState
from editor.ui.style import look, theme
from editor.ui.widgets.focus import is_enter
from editor.ui.widgets.lists.item_roles import ACCESSIBLE_TEXT, DISPLAY, NO_PARENT, TOOLTIP, Index
from editor.ui.widgets.lists.selection import selected_ranges

_OLD, _NEW = 0, 1
_HEADINGS = (tr("Old page"), tr("Goes to"))
_ACCEPT = tr("Accept")
_ARROW_WIDTH = 44
_INDENT = 18
_NARROWEST_WITH_A_BUTTON = 300


class Folded(NamedTuple):
    """A line that stands for the sure pages of one pattern."""

    pattern: str
    size: int


Line = Page | Folded


class _Cell(NamedTuple):
    text: str
    below: str = ""
    is_an_address: bool = True


class _Model(QAbstractTableModel):
    def __init__(self, state: MoveState, parent: QTableView) -> None:
        super().__init__(parent)
        self._state = state
        self.lines: Sequence[Line] = ()

    def show(self, lines: Sequence[Line]) -> None:
        self.beginResetModel()
        self.lines = lines
        self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        return _HEADINGS[section] if role == DISPLAY and orientation is Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP, ACCESSIBLE_TEXT) or not index.isValid():
            return None
        text, below, _ = self.cell_at(index)
        return text if role == DISPLAY else look.tooltip(text, below) if role == TOOLTIP else f"{text}, {below}"

    def cell_at(self, index: Index) -> _Cell:
        line = self.lines[index.row()]
        if isinstance(line, Folded):
            was, _, now = printable(line.pattern).partition(" → ")
            return _Cell(now) if index.column() == _NEW else _Cell(was, trn("{count} page", "{count} pages", line.size))
        if index.column() == _OLD:
            return _Cell(self._state.old_name(line), printable(line.title))
        outcome = self._state.move.outcomes[line]
        if outcome.target:
            return _Cell(self._state.new_name(outcome.target), printable(outcome.target.title or outcome.why))
        words = {"gone": tr("Gone for good (410)"), "left": tr("No redirect"), "unmatched": tr("No match")}
        return _Cell(words[outcome.state], printable(outcome.why), is_an_address=False)


class PageList(QTableView):
    """Enter accepts the selected pages, or opens a folded pattern. For pages with no match it begins a search."""

    chosen_changed = Signal()
    pattern_opened = Signal(str)
    search_wanted = Signal()

    def __init__(self, state: MoveState) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self._state, self._model = state, _Model(state, self)
        self.when_empty = ""
        self.setAccessibleName(tr("Old pages"))
        look.styled(self, "pairs")
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self, self._model))
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 24)
        header = self.horizontalHeader()
        header.setSelectionModel(QItemSelectionModel(self._model, self))  # as in the main table
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionsClickable(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.selectionModel().selectionChanged.connect(self.chosen_changed)

    @property
    def chosen(self) -> list[Page]:
        lines = (line for part in selected_ranges(self) for line in self._model.lines[part.top() : part.bottom() + 1])
        return [line for line in lines if isinstance(line, Page)]

    @property
    def first_chosen_place(self) -> int:
        return min((part.top() for part in selected_ranges(self)), default=0)

    def show_lines(self, lines: Sequence[Line], place: int) -> None:
        """Selects the line at `place`, or the last if there are fewer."""
        top = self.verticalScrollBar().value()
        self._model.show(lines)
        self.updateGeometries()
        self.verticalScrollBar().setValue(top)
        if lines:
            flag, index = QItemSelectionModel.SelectionFlag, self._model.index(min(place, len(lines) - 1), _OLD)
            self.selectionModel().setCurrentIndex(index, flag.ClearAndSelect | flag.Rows)
            self.scrollTo(index)
        else:
            self.chosen_changed.emit()

    def button_of(self, row: int) -> QRect | None:
        """Where the Accept button is, if the row has it."""
        line = self._model.lines[row]
        if row != self.currentIndex().row() or isinstance(line, Folded):
            return None
        cell = self.visualRect(self._model.index(row, _NEW))
        if self._state.move.outcomes[line].state != "doubtful" or cell.width() < _NARROWEST_WITH_A_BUTTON:
            return None
        width, height = self.fontMetrics().horizontalAdvance(_ACCEPT) + 28, self.fontMetrics().height() + 12
        return QRect(cell.right() - theme.MARGIN - width, cell.center().y() - height // 2 + 1, width, height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat() and not self._open_a_pattern(self.currentIndex()):
            chosen = self.chosen
            if chosen and all(self._state.move.outcomes[page].state == "unmatched" for page in chosen):
                self.search_wanted.emit()
            else:
                self._state.accept(chosen)

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Home and End go to the first and the last line, since a line is selected whole."""
        is_to_an_end = action in (self.CursorAction.MoveHome, self.CursorAction.MoveEnd)
        return super().moveCursor(action, Qt.KeyboardModifier.ControlModifier if is_to_an_end else modifiers)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        button = self.button_of(index.row()) if index.isValid() else None
        if button and button.contains(point) and event.button() is Qt.MouseButton.LeftButton:
            self._state.accept(self.chosen)
        elif index.isValid() and not self._open_a_pattern(index):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        """Ignores the second click, which would accept the page that has just moved up."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.lines:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colours().muted)
                flags = int(Qt.AlignmentFlag.AlignCenter) | int(Qt.TextFlag.TextWordWrap)
                painter.drawText(self.viewport().rect().adjusted(40, 0, -40, 0), flags, self.when_empty)

    def _open_a_pattern(self, index: Index) -> bool:
        line = self._model.lines[index.row()] if index.isValid() else None
        if isinstance(line, Folded):
            self.pattern_opened.emit(line.pattern)
        return isinstance(line, Folded)


class _Delegate(QStyledItemDelegate):
    def __init__(self, owner: PageList, model: _Model) -> None:
        super().__init__(owner)
        self._list, self._model = owner, model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, rect = theme.colours(), option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, colours.selection)
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colours.rule)
        room = rect.adjusted(_INDENT, 0, -theme.MARGIN, 0)
        painter.setFont(option.font)
        if index.column() == _OLD:
            room.setRight(rect.right() - _ARROW_WIDTH)
            look.draw_icon(painter, look.icon("arrow-right", "muted"), QPoint(rect.right() - 16, rect.center().y()))
        elif isinstance(self._model.lines[index.row()], Folded):
            look.draw_icon(painter, look.icon("chevron-right", "muted"), QPoint(room.right() - 8, rect.center().y()))
        elif button := self._list.button_of(index.row()):
            room.setRight(button.left() - theme.GAP)
            look.fill_rounded(painter, button, colours.accent)
            painter.setPen(colours.on_accent)
            painter.drawText(button, Qt.AlignmentFlag.AlignCenter, _ACCEPT)
        self._draw(painter, room, self._model.cell_at(index))

    def _draw(self, painter: QPainter, room: QRect, cell: _Cell) -> None:
        colours, metrics = theme.colours(), painter.fontMetrics()
        line = QRect(room.left(), room.center().y() - metrics.height() // 2, room.width(), metrics.height() + 1)
        if cell.below:
            line.moveBottom(room.center().y() - 1)
        text = metrics.elidedText(cell.text, Qt.TextElideMode.ElideMiddle, room.width())
        look.draw_text(painter, line, text, colours.text if cell.is_an_address else colours.muted)
        painter.setFont(theme.font(0.92))
        look.draw_text(painter, line.translated(0, line.height() + 3), cell.below[:400], colours.muted)
