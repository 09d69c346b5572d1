"""Paints the table's cells, and runs their editors."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QModelIndex, QObject, QRect, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QAbstractItemDelegate, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from editor.base.words import printable
from editor.ui.style import look, theme
from editor.ui.table.cell_hint import CellHint
from editor.ui.table.cell_painter import CellPainter, CellState
from editor.ui.table.columns import FILE, FIRST_DETAIL, field_of
from editor.ui.table.model import TableModel
from editor.ui.table.typed_values import typed_value
from editor.ui.widgets.focus import is_enter
from editor.ui.widgets.lists.item_roles import EDIT, Index
from editor.ui.widgets.value_editors import EDITORS, DateEditor, Editor, ListEditor

_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_Hint = QAbstractItemDelegate.EndEditHint


class CellDelegate(QStyledItemDelegate):
    """Opens each column's editor, and signals what was entered. The view decides which rows get the value."""

    opened = Signal(QWidget)
    entered = Signal(QModelIndex, str, bool)  # the text, and whether it differs from the cell's

    def __init__(self, model: TableModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model, self._row_height = model, theme.row_height()
        self.current_place = self.pointed_place = -1
        self._opened_with, self._is_touched = "", False

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        place, flags = index.row(), option.state
        state = CellState(
            bool(flags & _SELECTED), place == self.current_place, place == self.pointed_place, bool(flags & _FOCUSED)
        )
        CellPainter(painter, self._model, index, self._own_part(option.rect)).paint(state)

    def createEditor(self, parent: QWidget, _option: QStyleOptionViewItem, index: Index) -> QWidget:
        def finish() -> None:
            self._is_touched = True
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)

        editor = self._editor_for(parent, index)
        editor.setAccessibleName(self._model.title_of(index.column()))
        self._opened_with, self._is_touched = editor.value(), False
        editor.edited.connect(self._touch)
        editor.chosen.connect(finish)
        self.opened.emit(editor)
        return look.styled(editor, "cell")

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, _index: Index) -> None:
        """A date with a time may need more room than its cell has."""
        rect = self._own_part(option.rect)
        if isinstance(editor, DateEditor):
            rect.setLeft(min(rect.left(), rect.right() - editor.fontMetrics().horizontalAdvance(editor.text()) - 48))
        editor.setGeometry(rect)

    def setEditorData(self, _editor: QWidget, _index: Index) -> None:
        """The editor is filled once, when it is made, so that a repaint can't wipe what is being typed."""

    def setModelData(self, editor: QWidget, _model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, Editor) and self._is_touched:
            is_different = editor.value() != self._opened_with
            self._opened_with, self._is_touched = editor.value(), False
            self.entered.emit(self._model.index(index.row(), index.column()), editor.value(), is_different)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Commits on Enter at once. Qt defers that, so a fast typist's next key would go into the same editor."""
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress and is_enter(event):
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, _Hint.SubmitModelCache)
            return True
        return super().eventFilter(editor, event)

    def _editor_for(self, parent: QWidget, index: Index) -> Editor:
        working, entry = self._model.state.working, self._model.entry_at(index.row())
        if self._model.item_cells and index.column() >= FIRST_DETAIL:
            from editor.ui.widgets.detail_editors import editor_for

            of_the_detail = editor_for(self._model.item_cells.detail_in(index.column()), parent)
            of_the_detail.set_value(index.data(EDIT))
            return of_the_detail
        if index.column() == FILE:
            kind = working.document.frame_of(entry).kind
            names = {file.name: printable(file.name) for file in working.document.files_of(kind).values()}
            files = ListEditor(parent, names)
            files.set_value(index.data(EDIT))
            return files
        field = field_of(index.column())
        editor = EDITORS[field](parent)
        editor.set_value(index.data(EDIT))
        CellHint(
            editor, field, lambda text: working.checker.faults_if(entry, field, typed_value(field, text, working.site))
        )
        return editor

    def _touch(self) -> None:
        self._is_touched = True

    def _own_part(self, rect: QRect) -> QRect:
        """Returns the cell's top part of normal height. A row is twice as tall while a new URL is typed below it."""
        return QRect(rect.x(), rect.y(), rect.width(), self._row_height)
