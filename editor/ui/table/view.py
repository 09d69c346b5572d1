"""The table. Selections are read and made as ranges, since going cell by cell takes seconds on a full sitemap."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QTableView

from editor.base.translation import tr
from editor.model.change import Change
from editor.model.entry import Entry
from editor.model.protocol import FIELDS
from editor.operations.items.grid import Item
from editor.query import filter_text
from editor.ui.table.columns import FIRST_DETAIL, STATE, URL, column_of
from editor.ui.table.model import TableModel
from editor.ui.table.tab_words import PAGES
from editor.ui.widgets.lists.selection import selected_ranges

_MOST_RANGES = 300  # Qt's selection slows with the square of its ranges
_Flag = QItemSelectionModel.SelectionFlag


class _Kept(NamedTuple):
    entries: Sequence[Entry] = ()
    rows: Sequence[int] = ()
    columns: Sequence[int] = (STATE,)
    current: int | None = None
    column: int = URL
    tab: str = PAGES
    numbers: Sequence[int] = ()  # of the items in `rows`
    current_number: int = 0


class TableView(QTableView):
    """The table of entries, which keeps its selection when rows are sorted, filtered or moved."""

    selection_changed = Signal()
    filter_wanted = Signal(str)  # a new filter, since the current one hides rows that should be shown

    def __init__(self, model: TableModel) -> None:
        super().__init__(wordWrap=False, showGrid=False)
        self.setAccessibleName(tr("URLs"))
        self.rows_model = model
        self.is_selection_chosen = True  # by the user, rather than left by an import or an undo
        self._kept = _Kept()
        self.setModel(model)
        model.modelAboutToBeReset.connect(self._remember_selection)
        model.rearranged.connect(self._restore_selection)
        model.sorted_anew.connect(self._show_the_current_row_or_the_top)
        model.filtered_anew.connect(self._start_in_a_new_filter)
        model.sorted_anew.connect(self._show_the_sort_order)
        model.state.jobs.busy_changed.connect(self._show_the_sort_order)
        model.state.opened.connect(self._start_again)
        model.state.revisited.connect(self.reveal)

    @property
    def current_row(self) -> int | None:
        """The document's row for the current cell."""
        index = self.currentIndex()
        return self.rows_model.arrangement.rows[index.row()] if index.isValid() else None

    def selected_spans(self) -> list[range]:
        """Returns the selected places in the table, as merged and ordered ranges."""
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

    @property
    def has_more_than_a_cell_selected(self) -> bool:
        """Whether several cells are selected. A single cell is only the cursor."""
        return sum(part.width() * part.height() for part in selected_ranges(self)) > 1

    def selected_rows(self) -> list[int]:
        """Rows of the document, in the table's order. A page with several selected items comes once."""
        rows = self._selected_among(self.rows_model.arrangement.rows)
        return list(dict.fromkeys(rows)) if self.rows_model.item_cells else rows

    def selected_items(self) -> list[Item]:
        shown = self.rows_model.arrangement
        return list(zip(self._selected_among(shown.rows), self._selected_among(shown.numbers), strict=True))

    def selected_places_in(self, column: int) -> list[int]:
        parts = (part for part in selected_ranges(self) if part.left() <= column <= part.right())
        return sorted({place for part in parts for place in range(part.top(), part.bottom() + 1)})

    def shown_value_columns(self) -> list[int]:
        return [column for column in self.rows_model.value_columns if not self.isColumnHidden(column)]

    def selected_columns(self) -> list[int]:
        columns = {column for part in selected_ranges(self) for column in range(part.left(), part.right() + 1)}
        return [column for column in self.shown_value_columns() if column in columns]

    def selected_in(self, column: int) -> list[int]:
        """Rows of the document whose cell in this column is selected, ascending."""
        rows = self.rows_model.arrangement.rows
        return sorted({rows[place] for place in self.selected_places_in(column)})

    @property
    def has_whole_rows_selected(self) -> bool:
        if self.rows_model.item_cells:
            parts = list(selected_ranges(self))
            return bool(parts) and all(part.left() <= URL < part.right() for part in parts)
        return len(self.selected_columns()) == len(self.rows_model.arrangement.kind.fields)

    def select_rows(self, rows: Sequence[int], columns: Sequence[int] = ()) -> None:
        self.select_places(self.rows_model.arrangement.places_of(rows), columns)

    def select_places(self, places: Sequence[int], columns: Sequence[int] = ()) -> None:
        """Selects the columns from first to last, or all. Places too scattered to select quickly are not selected."""
        columns = columns or (STATE, self.rows_model.last_column)
        starts = [0]
        if places and places[-1] - places[0] + 1 != len(places):
            starts += [number for number in range(1, len(places)) if places[number] != places[number - 1] + 1]
        if places and len(starts) <= _MOST_RANGES:
            selection, index = QItemSelection(), self.rows_model.index
            for start, end in zip(starts, [*starts[1:], len(places)], strict=True):
                selection.select(index(places[start], columns[0]), index(places[end - 1], columns[-1]))
            self.selectionModel().select(selection, _Flag.ClearAndSelect)

    def go_to(self, row: int, column: int = URL, *, select: bool = True) -> None:
        place = self.rows_model.arrangement.place_of(row)
        if place is not None:
            self.go_to_place(place, column, select=select)

    def go_to_place(self, place: int, column: int, *, select: bool = True) -> None:
        index = self.rows_model.index(place, column)
        self.selectionModel().setCurrentIndex(index, _Flag.ClearAndSelect if select else _Flag.NoUpdate)
        self.scrollTo(index)

    def uncover(self, rows: Sequence[int]) -> Sequence[int]:
        """Changes the filter so that it shows these ascending rows, and returns the rows that it shows.

        Pages and an index's own rows can't be shown together, so pages win.
        """
        document = self.rows_model.state.working.document
        pages = rows[bisect_left(rows, document.main_rows.start) :]
        wanted = pages or [row for row in rows if document.entries[row].file == document.entries[rows[0]].file]
        if self.rows_model.item_cells and not set(wanted) <= set(self.rows_model.arrangement.rows):
            self.rows_model.show_grid(None)
        arrangement = self.rows_model.arrangement
        if (
            not arrangement.grid
            and (arrangement.filter.text or not pages)
            and len(arrangement.places_of(wanted)) < len(wanted)
        ):
            index_name = document.files[document.entries[wanted[0]].file].name
            self.filter_wanted.emit("" if pages else filter_text.spelt("file", index_name))
        return wanted

    def reveal(self, change: Change) -> None:
        """Shows the rows that a Change touched, or the place where they were."""
        document = self.rows_model.state.working.document
        rows = document.rows_touched_by(change)
        fields = [column_of(field) for field in FIELDS if change.touches(field)]
        if self.rows_model.item_cells and not fields:
            self._reveal_items(rows)
            return
        if self.rows_model.item_cells:
            self.rows_model.show_grid(None)
        rows, columns = self.uncover(rows), () if change.moves_rows else fields
        if rows:
            self.select_rows(rows, columns)
            self.go_to(rows[0], columns[0] if columns else URL, select=False)
            self.is_selection_chosen = False
        elif document.entries and (vacated := change.first_row()) is not None:
            self.go_to(min(vacated, len(document.entries) - 1))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Starts in the URL column. Qt would start in the column of icons, where there is nothing to type."""
        if not self.currentIndex().isValid():
            self.selectionModel().setCurrentIndex(self.rows_model.index(max(self.rowAt(0), 0), URL), _Flag.NoUpdate)
        super().focusInEvent(event)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.is_selection_chosen = True
        self.selection_changed.emit()

    @property
    def _first_column_to_type_in(self) -> int:
        return FIRST_DETAIL if self.rows_model.last_column >= FIRST_DETAIL else URL

    def _selected_among(self, by_place: Sequence[int]) -> list[int]:
        return list(chain.from_iterable(by_place[span.start : span.stop] for span in self.selected_spans()))

    def _reveal_items(self, rows: Sequence[int]) -> None:
        """Selects no item, since a page's others have not been touched. The pages are highlighted."""
        if rows and self.current_row not in rows:
            self.go_to(rows[0], max(self.currentIndex().column(), URL))

    def _start_again(self) -> None:
        self.selectionModel().clear()
        self._show_the_sort_order()
        self._go_to_the_top()

    def _show_the_sort_order(self) -> None:
        """Sets the heading's arrow to the actual order.

        A click moves it even if the sort is cancelled or never starts.
        """
        shown, orders = self.rows_model.arrangement, Qt.SortOrder
        order = orders.DescendingOrder if shown.descending else orders.AscendingOrder
        self.horizontalHeader().setSortIndicator(shown.sort_column, order)

    def _start_in_a_new_filter(self) -> None:
        """Drops a multi-cell selection, which would otherwise be the next bulk edit's scope instead of the filter."""
        if self.selected_count > 1:
            self.clearSelection()
        elif self.has_more_than_a_cell_selected:
            self.setCurrentIndex(self.currentIndex())
        self._show_the_current_row_or_the_top()

    def _show_the_current_row_or_the_top(self) -> None:
        if self.selected_count == 1 and self.currentIndex().isValid():
            self.scrollTo(self.currentIndex(), self.ScrollHint.PositionAtCenter)
        else:
            self._go_to_the_top()

    def _go_to_the_top(self) -> None:
        first = self.rows_model.index(0, max(self.currentIndex().column(), self._first_column_to_type_in))
        self.selectionModel().setCurrentIndex(first, _Flag.NoUpdate)
        self.scrollToTop()

    def _remember_selection(self) -> None:
        """Keeps the selection before a reset.

        Moving rows makes a new list of entries, so the old list still identifies the selected ones.
        """
        shown, current = self.rows_model.arrangement, self.currentIndex()
        is_all = self.selected_count == self.rows_model.rowCount() > 1
        self._kept = _Kept(
            shown.working.document.entries,
            shown.rows if is_all else self._selected_among(shown.rows),
            () if self.has_whole_rows_selected else self.selected_columns() or [URL if shown.grid else STATE],
            self.current_row,
            current.column(),
            self.rows_model.tab,
            self._selected_among(shown.numbers),
            shown.numbers[current.row()] if shown.grid and current.isValid() else 0,
        )

    def _restore_selection(self) -> None:
        def where_now(rows: Sequence[int]) -> Sequence[int]:
            if kept.entries is document.entries:
                return rows
            if not rows:
                return []
            old_entries, rows_by_id = kept.entries, document.rows_by_id
            found = (rows_by_id.get(old_entries[row].id) for row in rows)
            return [row for row in found if row is not None]

        kept, self._kept = self._kept, _Kept()
        document = self.rows_model.state.working.document
        current = where_now(() if kept.current is None else [kept.current])
        if kept.tab != self.rows_model.tab:
            self._start_on_another_tab(current)
        elif not self.rows_model.item_cells:
            self.select_rows(where_now(kept.rows), kept.columns)
            for row in current:
                self.go_to(row, kept.column, select=False)
        elif kept.entries is document.entries:
            places_of = self.rows_model.arrangement.places_of_items
            self.select_places(places_of(set(zip(kept.rows, kept.numbers, strict=True))), kept.columns)
            for place in places_of({(row, kept.current_number) for row in current}):
                self.go_to_place(place, kept.column, select=False)
        self.selection_changed.emit()

    def _start_on_another_tab(self, current: Sequence[int]) -> None:
        """Stays on the same page, if the tab has it."""
        place = self.rows_model.arrangement.place_of(current[0]) if current else None
        self.go_to_place(place or 0, self._first_column_to_type_in, select=False)
        self._show_the_sort_order()
