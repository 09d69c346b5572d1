"""What a tab other than Pages has to say of its rows and columns."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from editor.base.progress import Progress, batches, no_progress
from editor.checks.checker import Checker
from editor.checks.rules.rule import Rule
from editor.model.change import Change
from editor.model.document import Document
from editor.model.entry import Entry
from editor.model.extensions.elements import Counted
from editor.model.extensions.item_kinds import Detail
from editor.query.filters import Filter
from editor.working.working_copy import WorkingCopy

Item = tuple[int, int]  # a page's row, and the item's number on that page
Cells = Mapping[Item, Mapping[Detail, str]]
Problems = dict[Detail | None, list[Rule]]  # None has all of an item's


class Grid(ABC):
    """Items as rows, and their details as columns. An item is handed around as its XML."""

    name: Counted
    details: Sequence[Detail]
    main_count: int  # how many of the details are shown even if no item has them

    @abstractmethod
    def matching(self, working: WorkingCopy, row_filter: Filter, progress: Progress) -> Iterable[Item]:
        """The items that the filter shows, in the file's order."""

    @abstractmethod
    def items_of(self, entry: Entry) -> Sequence[str]: ...

    @abstractmethod
    def value(self, item: str, detail: Detail) -> str: ...

    @abstractmethod
    def editing(self, document: Document, cells: Cells, progress: Progress = no_progress) -> Change: ...

    @abstractmethod
    def removing(self, document: Document, gone: Collection[Item]) -> Change: ...

    @abstractmethod
    def problems(self, checker: Checker, entry: Entry, number: int) -> Problems: ...

    def values(self, document: Document, items: Sequence[Item], detail: Detail, progress: Progress) -> Iterator[str]:
        for batch in batches(items, progress):
            for row, of_the_page in groupby(batch, key=lambda item: item[0]):
                markups = self.items_of(document.entries[row])
                yield from (self.value(markups[number], detail) for _, number in of_the_page)

    def has_the_same_shape(self, old: Entry, new: Entry) -> bool:
        """Whether an edit of this entry leaves the grid's rows and columns as they are."""
        return len(self.items_of(old)) == len(self.items_of(new))

    def brought_up_to_date(self, _working: WorkingCopy) -> "Grid":
        return self

    def is_missing(self, _item: str, _detail: Detail) -> bool:
        """Whether an empty cell is worth pointing out, though it is no problem."""
        return False

    def key_of(self, detail: Detail) -> str:
        """What filters and recipes call a column."""
        return f"{self.name}.{detail.name}"
