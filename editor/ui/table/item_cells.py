"""The cells of a Grid's columns. An entry's items are read when one of its rows is first painted."""

from collections.abc import Sequence
from functools import partial

from editor.base.translation import tr
from editor.checks.rules.rule import Rule
from editor.model.entry import Entry
from editor.model.extensions.item_kinds import Detail
from editor.operations.items.grid import Grid, Problems
from editor.ui.table.arrangement import Arrangement
from editor.ui.table.columns import FIRST_DETAIL, STATE


class ItemCells:
    """Looks cells up by their place and column. The model makes a new one after each change."""

    def __init__(self, arrangement: Arrangement, grid: Grid) -> None:
        self.grid, self._arrangement, self._working = grid, arrangement, arrangement.working
        self._items: dict[Entry, Sequence[str]] = {}
        self._problems: dict[int, Problems] = {}  # by place

    def detail_in(self, column: int) -> Detail:
        return self.grid.details[column - FIRST_DETAIL]

    def column_of(self, detail: Detail) -> int:
        return FIRST_DETAIL + self.grid.details.index(detail)

    def item_at(self, place: int) -> str:
        return self._items_of(self._entry_at(place))[self._arrangement.numbers[place]]

    def value(self, place: int, column: int) -> str:
        return self.grid.value(self.item_at(place), self.detail_in(column))

    def is_missing(self, place: int, column: int) -> bool:
        return self.grid.is_missing(self.item_at(place), self.detail_in(column))

    def problems(self, place: int) -> Problems:
        if place not in self._problems:
            number = self._arrangement.numbers[place]
            self._problems[place] = self.grid.problems(self._working.checker, self._entry_at(place), number)
        return self._problems[place]

    def rules(self, place: int, column: int) -> list[Rule]:
        if STATE < column < FIRST_DETAIL:
            return []
        return self.problems(place).get(self.detail_in(column) if column else None, [])

    def saved_value(self, place: int, column: int) -> str:
        """The cell as it was last saved. After an item has come or gone, each is taken for the old one most like it."""
        entry, number = self._entry_at(place), self._arrangement.numbers[place]
        saved = self._working.baseline.saved(entry)
        old_items, item = self._items_of(saved) if saved else (), self.item_at(place)
        if item in old_items:
            return self.value(place, column)
        if len(old_items) == len(self._items_of(entry)):
            return self.grid.value(old_items[number], self.detail_in(column))
        closest = max(old_items, key=partial(self._likeness, item), default="")
        return self.grid.value(closest, self.detail_in(column)) if self._likeness(item, closest) else ""

    def is_changed(self, place: int, column: int) -> bool:
        is_edited = self._working.baseline.is_changed(self._entry_at(place))
        return is_edited and self.saved_value(place, column) != self.value(place, column)

    def about(self, place: int, column: int) -> list[str]:
        """A tooltip's paragraphs."""
        paragraphs = [self.value(place, column), *(rule.message for rule in self.rules(place, column))]
        if self.is_changed(place, column):
            paragraphs.append(tr("Changed. It was {value}.", value=self.saved_value(place, column) or tr("not set")))
        return paragraphs

    def _likeness(self, item: str, other: str) -> int:
        values = ((self.grid.value(item, detail), self.grid.value(other, detail)) for detail in self.grid.details)
        return sum(bool(one) and one == its for one, its in values)

    def _entry_at(self, place: int) -> Entry:
        return self._working.document.entries[self._arrangement.rows[place]]

    def _items_of(self, entry: Entry) -> Sequence[str]:
        if entry not in self._items:
            self._items[entry] = self.grid.items_of(entry)
        return self._items[entry]
