"""Which rows the table shows, in which order. Sorting and filtering never reorder the file."""

import copy
from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Self, TypeVar

from editor.base.progress import Progress, no_progress, stage
from editor.model.change import Change, Insert, Remove
from editor.model.entry import column
from editor.model.protocol import Kind
from editor.operations.items.grid import Grid, Item
from editor.query import filter_text
from editor.query.filters import Filter
from editor.query.item_terms import comparable
from editor.query.row_order import sorted_rows
from editor.ui.table.columns import FACTS, FIELD_COLUMNS, FIRST_DETAIL, STATE, field_of
from editor.working.working_copy import WorkingCopy

T = TypeVar("T")

_FEW = 8
_MOST_COMPARED = 2000  # edited entries. For more, it is quicker to arrange the items anew.


class Arrangement:
    """The rows that the table shows. A "row" is one of the document, and a "place" is one in the table.

    With a Grid, each place shows one item, so a page's row comes as often as it has items.
    """

    def __init__(self, working: WorkingCopy) -> None:
        self.working = working
        self.filter = Filter("")
        self.sort_column = -1
        self.descending = False
        self.rows: Sequence[int] = working.document.main_rows
        self.grid: Grid | None = None
        self.numbers: Sequence[int] = ()  # with a Grid, which of its page's items each place shows
        self._ids_before: list[int] = []

    @property
    def is_file_order(self) -> bool:
        return not self.filter.text and self.sort_column < 0 and not self.grid

    @property
    def shows_whole_files(self) -> bool:
        """Whether neighbours in the table are neighbours in their file."""
        return self.sort_column < 0 and not self.grid and not filter_text.without_key(self.filter.text, "file")

    @property
    def file(self) -> int | None:
        """The one file that the filter names, if it does."""
        name = filter_text.value_of(self.filter.text, "file")
        return next((number for number, file in enumerate(self.working.document.files) if file.name == name), None)

    @property
    def kind(self) -> Kind:
        return self.working.document.kind if self.file is None else self.working.document.files[self.file].frame.kind

    def filtered(self, new_filter: Filter, progress: Progress) -> Self:
        """Returns a filtered copy. An index's own rows are shown only by a filter that names their file."""
        new, document = copy.copy(self), self.working.document
        new.filter = new_filter
        if self.grid:
            items = list(self.grid.matching(self.working, new_filter, stage(progress, 0, 0.5)))
            new._show_items(items, stage(progress, 0.5, 1))
            return new
        candidates = document.main_rows if new.file is None else document.rows_of(new.file)
        matching = new_filter.rows(self.working, candidates, stage(progress, 0, 0.5))
        new.rows = new._in_order(matching, stage(progress, 0.5, 1))
        return new

    def with_grid(self, grid: Grid | None, progress: Progress) -> Self:
        """Returns a copy for another tab, unsorted. It keeps the terms of the filter that choose pages."""
        new = copy.copy(self)
        new.grid, new.numbers, new.sort_column, new.descending = grid, (), -1, False
        is_on_an_index = self.kind is not self.working.document.kind
        return new.filtered(Filter("" if is_on_an_index else filter_text.about_pages(self.filter.text)), progress)

    def item_at(self, place: int) -> Item:
        return self.rows[place], self.numbers[place]

    def items(self) -> list[Item]:
        return list(zip(self.rows, self.numbers, strict=True))

    def places_of_items(self, items: Collection[Item]) -> list[int]:
        return [place for place, item in enumerate(zip(self.rows, self.numbers, strict=True)) if item in items]

    def sorted_by(self, column: int, descending: bool, progress: Progress) -> Self:
        """Returns a sorted copy with the same rows, even those that an edit has made fail the filter."""
        new = copy.copy(self)
        new.sort_column, new.descending = column, descending
        if self.grid:
            new._show_items(sorted(self.items()), progress)
            return new
        new.rows = new._in_order(sorted(self.rows) if self.filter.text else self.working.document.main_rows, progress)
        return new

    def place_of(self, row: int) -> int | None:
        if isinstance(self.rows, range):
            return self.rows.index(row) if row in self.rows else None
        if self.sort_column < 0:
            place = bisect_left(self.rows, row)
            return place if place < len(self.rows) and self.rows[place] == row else None
        try:
            return self.rows.index(row)
        except ValueError:
            return None

    def places_of(self, rows: Sequence[int]) -> Sequence[int]:
        """The places of those rows that are shown, ascending."""
        if self.grid:
            pages = set(rows)
            return [place for place, row in enumerate(self.rows) if row in pages]
        if len(rows) == len(self.working.document.entries):
            return range(len(self.rows))
        if isinstance(self.rows, range) and not self.rows.start:
            return sorted(rows)
        if len(rows) < _FEW:
            return sorted(place for place in map(self.place_of, rows) if place is not None)
        wanted = set(rows)
        return [place for place, row in enumerate(self.rows) if row in wanted]

    def is_outdated_by(self, change: Change) -> bool:
        """Whether the Change brings or takes places, or a language that has no column."""
        if change.moves_rows or not self.grid or not change.touches("extensions"):
            return change.moves_rows
        pairs = (pair for olds, news in change.replacements() for pair in zip(olds, news, strict=True))
        return change.size > _MOST_COMPARED or not all(self.grid.has_the_same_shape(old, new) for old, new in pairs)

    def before_rows_move(self) -> None:
        self._ids_before = (
            [] if self.is_file_order or self.grid else list(column(self.working.document.at(self.rows), "id"))
        )

    def after_rows_moved(self, change: Change) -> None:
        """Updates the rows, keeping their order. New rows ignore the filter, each shown below its predecessor."""
        if self.grid:
            self.grid = self.grid.brought_up_to_date(self.working)
            self._show_items(list(self.grid.matching(self.working, self.filter, no_progress)), no_progress)
            return
        if self.is_file_order:
            self.rows = self.working.document.main_rows
            return
        rows_by_id = self.working.document.rows_by_id
        inserted, removed = set[int](), set[int]()
        for edit in change.edits:
            if isinstance(edit, Insert):
                inserted.update(column(edit.entries, "id"))
            elif isinstance(edit, Remove):
                removed.update(column(edit.entries, "id"))
        kept = [rows_by_id[key] for key in self._ids_before if key in rows_by_id]
        document, kind = self.working.document, self.kind
        added_rows = (rows_by_id[key] for key in inserted - removed)
        new = {row for row in added_rows if document.frame_of(document.entries[row]).kind is kind}
        if self.sort_column < 0:
            self.rows = sorted([*kept, *new])
            return
        rows = []
        for row in kept:
            rows.append(row)
            while rows[-1] + 1 in new:
                rows.append(rows[-1] + 1)
        self.rows = rows + sorted(new.difference(rows))

    def _show_items(self, items: list[Item], progress: Progress) -> None:
        if self.grid and self.sort_column >= FIRST_DETAIL:
            items = self._by_a_detail(self.grid, items, progress)
        elif self.sort_column >= 0:
            pages = self._in_order(list(dict.fromkeys(row for row, _ in items)), progress)
            ranks = {row: rank for rank, row in enumerate(pages)}
            items.sort(key=lambda item: ranks[item[0]])
        self.rows, self.numbers = [row for row, _ in items], [number for _, number in items]

    def _by_a_detail(self, grid: Grid, items: list[Item], progress: Progress) -> list[Item]:
        detail = grid.details[self.sort_column - FIRST_DETAIL]
        values = grid.values(self.working.document, items, detail, progress)
        return self._sorted({item: comparable(detail, value) for item, value in zip(items, values, strict=True)})

    def _sorted(self, values: Mapping[T, Any]) -> list[T]:
        """Rows or items by their values. Those without one come last in either direction."""
        filled = [one for one, value in values.items() if value is not None]
        blank = [one for one, value in values.items() if value is None]
        return sorted(filled, key=lambda one: values[one], reverse=self.descending) + blank

    def _in_order(self, rows: Sequence[int], progress: Progress) -> Sequence[int]:
        working, entries = self.working, self.working.document.entries
        if self.sort_column in FIELD_COLUMNS:
            return sorted_rows(working, rows, field_of(self.sort_column), descending=self.descending, progress=progress)
        if fact := FACTS.get(self.sort_column):
            return self._sorted({row: fact.value(working, entries[row]) for row in rows})
        if self.sort_column == STATE:
            ranks: dict[int, int] = {}
            for fault, ids in sorted(working.checker.hits(), key=lambda hit: hit[0].rule.severity):
                if fault.subject != "gap":
                    ranks |= dict.fromkeys(ids, -fault.rule.severity)
            return sorted(rows, key=lambda row: ranks.get(entries[row].id, 0), reverse=self.descending)
        return rows
