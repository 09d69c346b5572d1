"""The editable table, with a spreadsheet's keys and clicks."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QHeaderView,
    QLineEdit,
    QWidget,
)

from editor.base.translation import tr
from editor.ui.style import look, theme
from editor.ui.table.cell_painter import control_icon, control_rect
from editor.ui.table.column_header import ColumnHeader
from editor.ui.table.columns import DATE, FILE, FIRST_DETAIL, STATE, URL, field_of
from editor.ui.table.delegate import CellDelegate
from editor.ui.table.fill_handle import FillHandle
from editor.ui.table.model import TableModel
from editor.ui.table.row_header import RowHeader
from editor.ui.table.typed_values import typed_value
from editor.ui.table.view import TableView
from editor.ui.widgets.composition_relay import CompositionRelay
from editor.ui.widgets.focus import is_enter, is_menu_key
from editor.ui.widgets.value_editors import DateEditor, ListEditor, PriorityEditor

_Hint = QAbstractItemDelegate.EndEditHint
_Flag = QItemSelectionModel.SelectionFlag
_SHIFT = Qt.KeyboardModifier.ShiftModifier
_CONTROL = Qt.KeyboardModifier.ControlModifier
_ALT = Qt.KeyboardModifier.AltModifier


class EditableTable(TableView):
    """Adds editing, navigation, the fill handle and dragging to the table. Edits of several rows are signalled."""

    value_entered = Signal(list, str, object)  # several rows, their field, and the value or None
    file_chosen = Signal(list, str)  # rows, and the name of the file that they are to be in
    detail_entered = Signal(list, int, str)  # places, their column, and the text
    ran_off_the_end = Signal()
    editor_opened = Signal()

    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        self._delegate = CellDelegate(model, self)
        self.row_header = RowHeader(self, model, self._delegate)
        self.column_header = ColumnHeader(self, model)
        self.fill_handle = FillHandle(self)
        self._relay = CompositionRelay(self)
        self._after_closing: Callable[[], object] | None = None
        self._opens_on_release = False
        self._highlighted: list[range] = []  # the places of the current row and the selection, as last painted
        self._tabbed_from: int | None = None  # the column to which Enter goes back
        look.styled(self, "bare")
        self.setItemDelegate(self._delegate)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        trigger = QAbstractItemView.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # so that scrolling reuses painted rows
        self._set_up_headers()
        self._relay.abandoned.connect(self.finish_editing)
        self._delegate.entered.connect(self._take)
        self._delegate.opened.connect(self.editor_opened)
        self.doubleClicked.connect(self._open_a_list_soon)
        self.clicked.connect(self._select_row_by_its_icon)
        self.selection_changed.connect(self._repaint_the_selection)
        self.selectionModel().currentChanged.connect(self._leave_the_cell)
        model.dataChanged.connect(lambda first, last: self._repaint_rows([range(first.row(), last.row() + 1)]))

    def finish_editing(self) -> None:
        if editor := self._editor():
            self.commitData(editor)
            self.closeEditor(editor, _Hint.NoHint)

    def tab_into(self, row: int) -> None:
        """Moves to a new row's date cell, as Tab would. Enter then returns to the URL column."""
        self.go_to(row, DATE)
        self._tabbed_from = URL

    def select_column(self, column: int) -> None:
        index = self.rows_model.index
        cells = QItemSelection(index(0, column), index(self.rows_model.rowCount() - 1, column))
        self.selectionModel().select(cells, _Flag.ClearAndSelect)
        if self.currentIndex().column() != column:
            self.selectionModel().setCurrentIndex(index(max(self.rowAt(0), 0), column), _Flag.NoUpdate)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Moves on as a spreadsheet does. Qt would open the next editor after Tab, and stay put after Enter."""
        super().closeEditor(editor, _Hint.NoHint)
        then, self._after_closing = self._after_closing, None
        if then:
            then()
        elif hint is _Hint.SubmitModelCache:
            self._enter(-1 if QApplication.keyboardModifiers() & _SHIFT else +1)
        elif hint in (_Hint.EditNextItem, _Hint.EditPreviousItem):
            self._tab(+1 if hint is _Hint.EditNextItem else -1)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if not self.hasFocus() or not self.currentIndex().isValid():
            return QWidget.focusNextPrevChild(self, forward)
        self._tab(+1 if forward else -1)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, index = event.key(), self.currentIndex()
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if is_menu_key(event):
            self.customContextMenuRequested.emit(self.visualRect(index).center())
        elif not index.isValid():
            super().keyPressEvent(event)
        elif is_enter(event):
            self._enter(-1 if modifiers & _SHIFT else +1)
        elif (modifiers, key) == (_ALT, Qt.Key.Key_Down):
            self._open_control(index)
        elif (modifiers, key) == (_CONTROL, Qt.Key.Key_Space):
            self.select_column(index.column())
        elif (modifiers, key) == (_SHIFT, Qt.Key.Key_Space):
            self.select_places([place for span in self.selected_spans() for place in span] or [index.row()])
        elif key == Qt.Key.Key_Escape:
            self.setCurrentIndex(index)
        elif modifiers & _CONTROL and (edge := self._edge_for(key)):
            self._go_to_edge(edge, extending=bool(modifiers & _SHIFT))
        elif key == Qt.Key.Key_Down and not modifiers and index.row() == self.rows_model.rowCount() - 1:
            self.finish_editing()
            self.ran_off_the_end.emit()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, _search: str) -> None:
        """Typing on a cell that can't be edited does nothing. Qt would jump to some other row."""

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Opens an editor for composed text.

        Qt would drop text committed at once, and move the focus in the middle of a Korean word.
        """
        index = self.currentIndex()
        is_editable = self.rows_model.flags(index) & Qt.ItemFlag.ItemIsEditable
        if self._editor() or not is_editable or not (event.commitString() or event.preeditString()):
            return
        self._delegate.opened.connect(self._relay.hold, Qt.ConnectionType.SingleShotConnection)
        self.edit(index)
        if isinstance(editor := self._editor(), QLineEdit | QAbstractSpinBox):
            editor.selectAll()
        self._relay.pass_on(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        index = self.indexAt(position)
        is_plain = event.button() is Qt.MouseButton.LeftButton and not event.modifiers()
        has_a_control = control_icon(self.rows_model, index.column())
        if is_plain and has_a_control and control_rect(self.visualRect(index)).contains(position):
            self.finish_editing()
            is_selected = self.selectionModel().isSelected(index)
            self.selectionModel().setCurrentIndex(index, _Flag.NoUpdate if is_selected else _Flag.ClearAndSelect)
            self._opens_on_release = True
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Opens a cell's control on release. A list opened on the press would be closed again by the release."""
        if not self._opens_on_release:
            super().mouseReleaseEvent(event)
            return
        self._opens_on_release = False
        self._open_control(self.currentIndex())
        height = self.visualRect(self.currentIndex()).center().y() - event.position().toPoint().y()
        if isinstance(editor := self._editor(), PriorityEditor) and abs(height) > 1:  # on one of its arrows
            editor.stepBy(1 if height > 0 else -1)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._opens_on_release:
            super().mouseMoveEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colours().surface)
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            self.fill_handle.paint(painter)
            if (place := self.row_header.drop_place) is not None:
                top = self.rowViewportPosition(place - 1) + self.rowHeight(place - 1) if place else 1
                painter.fillRect(0, top - 2, self.viewport().width(), 3, theme.colours().accent)

    def _set_up_headers(self) -> None:
        self.setVerticalHeader(self.row_header)
        self.setHorizontalHeader(columns := self.column_header)
        for header in (columns, self.row_header):
            # A header asks of every row whether it is selected, unless it has an empty selection of its own.
            header.setSelectionModel(QItemSelectionModel(self.rows_model, header))
            header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.row_header.setMouseTracking(True)
        _Pointer(self.viewport(), self.row_header.viewport()).moved.connect(self._point_at)
        columns.setAccessibleName(tr("Column headings"))
        columns.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        columns.setMinimumSectionSize(24)
        columns.setTextElideMode(Qt.TextElideMode.ElideRight)
        columns.resizeSection(STATE, 24)
        columns.setSectionResizeMode(STATE, QHeaderView.ResizeMode.Fixed)
        columns.setSectionResizeMode(URL, QHeaderView.ResizeMode.Fixed)
        columns.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        columns.setSortIndicatorClearable(True)
        self.setSortingEnabled(True)

    def _take(self, index: QModelIndex, text: str, is_different: bool) -> None:
        """Applies entered text. With several cells of the column selected, all get it once the editor closes."""
        column, row = index.column(), self.rows_model.arrangement.rows[index.row()]
        if column >= FIRST_DETAIL:
            places = self.selected_places_in(column) if self.selectionModel().isSelected(index) else [index.row()]
            if len(places) > 1:
                self._after_closing = partial(self.detail_entered.emit, places, column, text)
            elif is_different:
                self.detail_entered.emit(places, column, text)
            return
        rows = self.selected_in(column) if column != URL and self.selectionModel().isSelected(index) else [row]
        if column == FILE:
            self._after_closing = partial(self.file_chosen.emit, rows, text)
            return
        field = field_of(column)
        value = typed_value(field, text, self.rows_model.state.working.site)
        if len(rows) > 1:
            self._after_closing = partial(self.value_entered.emit, rows, field, value)
        elif is_different:
            self.rows_model.set_value(row, field, value)

    def _enter(self, step: int) -> None:
        index = self.currentIndex()
        place, column = index.row() + step, self._tabbed_from or index.column()
        if 0 <= place < self.rows_model.rowCount():
            self.selectionModel().setCurrentIndex(self.rows_model.index(place, column), _Flag.ClearAndSelect)
        elif step > 0 and column == URL:
            self.ran_off_the_end.emit()

    def _tab(self, step: int) -> None:
        index, columns = self.currentIndex(), self.shown_value_columns() or [URL]
        columns += [] if self.isColumnHidden(FILE) else [FILE]
        began_in = self._tabbed_from or max(index.column(), URL)
        beside = [column for column in columns[::step] if (column - index.column()) * step > 0]
        place, column = (index.row(), beside[0]) if beside else (index.row() + step, columns[::step][0])
        if place >= self.rows_model.rowCount():
            self.ran_off_the_end.emit()
        elif place < 0:
            QWidget.focusNextPrevChild(self, False)
        else:
            self.selectionModel().setCurrentIndex(self.rows_model.index(place, column), _Flag.ClearAndSelect)
            self._tabbed_from = began_in if beside and step > 0 else None

    def _edge_for(self, key: int) -> QModelIndex | None:
        place, column = self.currentIndex().row(), self.currentIndex().column()
        last_column = max(column for column in range(self.rows_model.columnCount()) if not self.isColumnHidden(column))
        edges: dict[int, tuple[int, int]] = {
            Qt.Key.Key_Up: (0, column),
            Qt.Key.Key_Down: (self.rows_model.rowCount() - 1, column),
            Qt.Key.Key_Left: (place, URL),
            Qt.Key.Key_Right: (place, last_column),
            Qt.Key.Key_Home: (0, URL),
            Qt.Key.Key_End: (self.rows_model.rowCount() - 1, last_column),
        }
        return self.rows_model.index(*edges[key]) if key in edges else None

    def _go_to_edge(self, edge: QModelIndex, *, extending: bool) -> None:
        cells = QItemSelection(self.currentIndex() if extending else edge, edge)
        if extending:
            cells.merge(self.selectionModel().selection(), _Flag.Select)
        self.selectionModel().setCurrentIndex(edge, _Flag.NoUpdate)
        self.selectionModel().select(cells, _Flag.ClearAndSelect)

    def _editor(self) -> QWidget | None:
        return self.indexWidget(self.currentIndex()) if self.state() is self.State.EditingState else None

    def _select_row_by_its_icon(self, index: QModelIndex) -> None:
        if index.column() == STATE and self.selected_count == 1:
            self.selectRow(index.row())

    def _open_a_list_soon(self, index: QModelIndex) -> None:
        self._opens_on_release = control_icon(self.rows_model, index.column()) == "chevron-down"

    def _open_control(self, index: QModelIndex) -> None:
        if self.rows_model.flags(index) & Qt.ItemFlag.ItemIsEditable:
            if not self._editor():
                self.edit(index)
            if isinstance(editor := self._editor(), ListEditor):
                editor.showPopup()
            elif isinstance(editor, DateEditor):
                editor.show_calendar()

    def _leave_the_cell(self) -> None:
        self._tabbed_from = None
        self._repaint_the_selection()

    def _point_at(self, height: int) -> None:
        place = self.rowAt(height) if height >= 0 else -1
        if place != self._delegate.pointed_place:
            self._repaint_rows(range(one, one + 1) for one in (place, self._delegate.pointed_place))
            self._delegate.pointed_place = place

    def _repaint_the_selection(self) -> None:
        """Only the rows that were or are highlighted, since painting them all takes a whole frame."""
        current = self._delegate.current_place = self.currentIndex().row()
        before, self._highlighted = self._highlighted, [range(current, current + 1), *self.selected_spans()]
        self._repaint_rows([*before, *self._highlighted])

    def _repaint_rows(self, spans: Iterable[range]) -> None:
        for span in spans:
            if span.start >= 0 and span.stop <= self.rows_model.rowCount():
                top = max(self.rowViewportPosition(span.start), 0)
                bottom = min(self.rowViewportPosition(span[-1]) + self.rowHeight(span[-1]), self.height())
                for viewport in (self.viewport(), self.row_header.viewport()):
                    viewport.update(0, top, viewport.width(), max(bottom - top, 0))


class _Pointer(QObject):
    moved = Signal(int)  # the pointer's y coordinate in the watched widgets, or -1 when it leaves

    def __init__(self, *watched: QWidget) -> None:
        super().__init__(watched[0])
        for widget in watched:
            widget.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            self.moved.emit(event.position().toPoint().y())
        elif event.type() is QEvent.Type.Leave:
            self.moved.emit(-1)
        return False
