"""The table. Selections are read and made as ranges, since going cell by cell takes seconds on a full sitemap."""

from collections.abc import Callable, Sequence
from itertools import chain, compress, islice
from operator import sub
from typing import NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QApplication, QHeaderView, QTableView, QWidget

from editor.model.change import Change
from editor.model.entry import Entry, column
from editor.model.protocol import FIELDS
from editor.ui.table.columns import DATE, FIELD_COLUMNS, FREQUENCY, LAST, STATE, URL, column_of
from editor.ui.table.delegate import CellDelegate
from editor.ui.table.table_model import TableModel
from editor.ui.widgets import look
from editor.ui.widgets.selection import selected_ranges
from editor.ui.widgets.value_editors import DateEditor, FrequencyEditor, TextEditor

_MOST_RANGES = 300  # Qt's selection slows with the square of its ranges
_Flag = QItemSelectionModel.SelectionFlag


class _Kept(NamedTuple):
    entries: Sequence[Entry] = ()
    rows: Sequence[int] = ()
    columns: Sequence[int] = (STATE,)
    current: int | None = None
    column: int = URL


class TableView(QTableView):
    """The table of entries, which keeps its selection when rows are sorted, filtered or moved."""

    selection_changed = Signal()
    rows_hidden = Signal()  # rows that should be shown are behind the filter

    def __init__(self, model: TableModel) -> None:
        super().__init__(wordWrap=False, showGrid=False)
        self.setAlternatingRowColors(True)
        self.setAccessibleName("URLs")
        self.rows_model = model
        self.is_selection_chosen = True  # by the user, rather than left by an import or an undo
        self._filter_at_selection = ""
        self._on_escape: Callable[[], object] | None = None
        self.setModel(model)
        self.setItemDelegate(CellDelegate(model, self))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        trigger = QAbstractItemView.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self._set_up_headers()
        self._kept = _Kept()
        self.doubleClicked.connect(self._list_frequencies)
        self.clicked.connect(self._select_row_by_its_icon)
        model.modelAboutToBeReset.connect(self._remember_selection)
        model.rearranged.connect(self._restore_selection)
        model.state.opened.connect(self._start_again)
        model.state.revisited.connect(self.reveal)

    def _set_up_headers(self) -> None:
        columns, rows, metrics = self.horizontalHeader(), self.verticalHeader(), self.fontMetrics()
        for header in (columns, rows):
            # A header asks of every row whether it is selected, unless it has an empty selection of its own.
            header.setSelectionModel(QItemSelectionModel(self.rows_model, header))
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(metrics.height() + 10)
        rows.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        columns.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        columns.setMinimumSectionSize(24)
        columns.resizeSection(STATE, 26)
        columns.setSectionResizeMode(STATE, QHeaderView.ResizeMode.Fixed)
        columns.setSectionResizeMode(URL, QHeaderView.ResizeMode.Fixed)
        columns.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        columns.setSortIndicatorClearable(True)
        self.setSortingEnabled(True)

    @property
    def current_row(self) -> int | None:
        """The document's row for the current cell."""
        index = self.currentIndex()
        return self.rows_model.arrangement.rows[index.row()] if index.isValid() else None

    @property
    def is_filter_newer(self) -> bool:
        """Whether the filter was set after the selection was made."""
        return self.rows_model.arrangement.filter.text not in ("", self._filter_at_selection)

    def selected_spans(self) -> list[range]:
        """Places in the table, merged and in order."""
        spans: list[range] = []
        for top, bottom in sorted((part.top(), part.bottom()) for part in selected_ranges(self)):
            if spans and top <= spans[-1].stop:
                spans[-1] = range(spans[-1].start, max(spans[-1].stop, bottom + 1))
            else:
                spans.append(range(top, bottom + 1))
        return spans

    @property
    def selected_count(self) -> int:
        """How many rows have a selected cell."""
        return sum(map(len, self.selected_spans()))

    def selected_rows(self) -> list[int]:
        """Rows of the document, in the table's order."""
        rows = self.rows_model.arrangement.rows
        return list(chain.from_iterable(rows[span.start : span.stop] for span in self.selected_spans()))

    def selected_columns(self) -> list[int]:
        columns = {column for part in selected_ranges(self) for column in range(part.left(), part.right() + 1)}
        return [column for column in sorted(columns.intersection(FIELD_COLUMNS)) if not self.isColumnHidden(column)]

    def selected_in(self, column: int) -> list[int]:
        """Rows of the document whose cell in this column is selected, ascending."""
        rows = self.rows_model.arrangement.rows
        parts = (part for part in selected_ranges(self) if part.left() <= column <= part.right())
        return sorted({row for part in parts for row in rows[part.top() : part.bottom() + 1]})

    @property
    def has_whole_rows_selected(self) -> bool:
        return len(self.selected_columns()) == len(self.rows_model.state.working.document.kind.fields)

    def select_rows(self, rows: Sequence[int], columns: Sequence[int] = (STATE, LAST)) -> None:
        """Selects the columns from first to last. Rows too scattered to select quickly leave the selection alone."""
        places = self.rows_model.arrangement.places_of(rows)
        is_one_span = not places or places[-1] - places[0] + 1 == len(places)
        breaks = () if is_one_span else compress(range(1, len(places)), map((1).__ne__, map(sub, places[1:], places)))
        starts = [0, *islice(breaks, _MOST_RANGES)]
        if places and len(starts) <= _MOST_RANGES:
            selection, index = QItemSelection(), self.rows_model.index
            for start, end in zip(starts, [*starts[1:], len(places)], strict=True):
                selection.select(index(places[start], columns[0]), index(places[end - 1], columns[-1]))
            self.selectionModel().select(selection, _Flag.ClearAndSelect)

    def go_to(self, row: int, column: int = URL, *, select: bool = True) -> None:
        place = self.rows_model.arrangement.place_of(row)
        if place is not None:
            index = self.rows_model.index(place, column)
            self.selectionModel().setCurrentIndex(index, _Flag.ClearAndSelect if select else _Flag.NoUpdate)
            self.scrollTo(index)

    def reveal(self, change: Change) -> None:
        """Shows the rows that a Change touched, or the place where they were."""
        document = self.rows_model.state.working.document
        rows = document.rows_touched_by(change)
        arrangement = self.rows_model.arrangement
        if arrangement.filter.text and len(arrangement.places_of(rows)) < len(rows):
            self.rows_hidden.emit()
        fields = [column_of(field) for field in FIELDS if change.touches(field)]
        columns = (STATE, LAST) if change.moves_rows or not fields else fields
        if rows:
            self.select_rows(rows, columns)
            self.go_to(rows[0], max(columns[0], URL), select=False)
            self.is_selection_chosen = False
        elif document.entries and (vacated := change.first_row()) is not None:
            self.go_to(min(vacated, len(document.entries) - 1))

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        on_escape, self._on_escape = self._on_escape, None
        if on_escape and hint is QAbstractItemDelegate.EndEditHint.RevertModelCache:
            on_escape()

    def edit_new_url(self, on_escape: Callable[[], object]) -> None:
        self._on_escape = on_escape
        self.setFocus()
        self.edit(self.currentIndex())
        if isinstance(editor := self._editor(), TextEditor):
            editor.end(False)

    def finish_editing(self) -> None:
        if editor := self._editor():
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would start in the column of icons, where there is nothing to type."""
        if not self.currentIndex().isValid():
            self.selectionModel().setCurrentIndex(self.rows_model.index(max(self.rowAt(0), 0), URL), _Flag.NoUpdate)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, index = (event.modifiers(), event.key()), self.currentIndex()
        if keys == (Qt.KeyboardModifier.ShiftModifier, Qt.Key.Key_F10):
            self.customContextMenuRequested.emit(self.visualRect(index).center())
        elif keys == (Qt.KeyboardModifier.AltModifier, Qt.Key.Key_Down) and index.column() in (DATE, FREQUENCY):
            self._drop_down(index)
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Qt opens the editor for text that an input method hands over in one go, but drops the text."""
        had_editor = self._editor() is not None
        super().inputMethodEvent(event)
        if not had_editor and not event.preeditString() and (editor := self._editor()):
            QApplication.sendEvent(editor, event)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.is_selection_chosen, self._filter_at_selection = True, self.rows_model.arrangement.filter.text
        self.selection_changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows_model.rowCount():
            is_filtered = bool(self.rows_model.state.working.document.entries)
            text = (
                "No row matches the filter." if is_filtered else "No URLs yet. Add one, paste a list, or import a file."
            )
            with QPainter(self.viewport()) as painter:
                painter.setPen(look.muted())
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, text)

    def _editor(self) -> QWidget | None:
        return self.indexWidget(self.currentIndex()) if self.state() is self.State.EditingState else None

    def _select_row_by_its_icon(self, index: QModelIndex) -> None:
        if index.column() == STATE and self.selected_count == 1:
            self.selectRow(index.row())

    def _list_frequencies(self, index: QModelIndex) -> None:
        if index.column() == FREQUENCY:
            self._drop_down(index)

    def _drop_down(self, index: QModelIndex) -> None:
        if self.rows_model.flags(index) & Qt.ItemFlag.ItemIsEditable:
            self.edit(index)
            if isinstance(editor := self._editor(), FrequencyEditor):
                editor.showPopup()
            elif isinstance(editor, DateEditor):
                editor.show_calendar()

    def _start_again(self) -> None:
        self.selectionModel().clear()
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.scrollToTop()
        if self.rows_model.rowCount():
            self.go_to(0, select=False)

    def _remember_selection(self) -> None:
        """Rows that move get a new list of entries, so the old one still says which they were."""
        is_all = self.selected_count == self.rows_model.rowCount() > 1
        self._kept = _Kept(
            self.rows_model.arrangement.working.document.entries,
            self.rows_model.arrangement.rows if is_all else self.selected_rows(),
            [STATE, LAST] if self.has_whole_rows_selected else self.selected_columns() or [STATE],
            self.current_row,
            self.currentIndex().column(),
        )

    def _restore_selection(self) -> None:
        def where_now(rows: Sequence[int]) -> Sequence[int]:
            if kept.entries is document.entries:
                return rows
            found = map(document.rows_by_id.get, column(map(kept.entries.__getitem__, rows), "id")) if rows else ()
            return [row for row in found if row is not None]

        kept, self._kept, document = self._kept, _Kept(), self.rows_model.state.working.document
        chosen_under = self._filter_at_selection
        self.select_rows(where_now(kept.rows), kept.columns)
        self._filter_at_selection = chosen_under
        for row in where_now(() if kept.current is None else [kept.current]):
            self.go_to(row, kept.column, select=False)
        self.selection_changed.emit()
