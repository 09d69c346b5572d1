"""Which rows a bulk edit is for: the selected ones, those that the filter shows, or all."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, Self

from editor.base.progress import Progress
from editor.model.document import Document
from editor.operations.items.grid import Item
from editor.operations.operation import Operation, Run
from editor.operations.recipes.steps import Step, for_rows
from editor.operations.scope import Scope
from editor.query.filters import Filter
from editor.ui.state.planned_edit import PlannedEdit, Planner
from editor.ui.table.view import TableView
from editor.working.working_copy import WorkingCopy

Reach = Literal["selected", "filtered", "all"]


class ChosenRows(NamedTuple):
    """Rows, and the way in which they were chosen, which a recipe repeats."""

    reach: Reach
    rows: Sequence[int]  # ascending
    where: str = ""
    is_all_shown: bool = True  # so `where` chose them, even if they were then selected
    items: Collection[Item] | None = None  # on a tab other than Pages, unless they are all that these pages have

    @classmethod
    def of(cls, table: TableView, reach: Reach) -> Self:
        shown = table.rows_model.arrangement
        if reach == "all":
            return cls(reach, shown.working.document.main_rows)
        chosen = (
            cls.picked(table, table.selected_rows())
            if reach == "selected"
            else cls(reach, sorted(set(shown.rows)), shown.filter.text)
        )
        if not shown.grid:
            return chosen
        items = set(table.selected_items() if reach == "selected" else shown.items())
        on_the_pages = sum(len(shown.grid.items_of(entry)) for entry in shown.working.document.at(chosen.rows))
        return chosen._replace(items=items if len(items) < on_the_pages else None)

    @classmethod
    def picked(cls, table: TableView, rows: Collection[int]) -> Self:
        """Several rows that are all that the table shows count as its filter."""
        shown = table.rows_model.arrangement
        is_all_shown = len(rows) == len(shown.rows) > 1
        return cls("selected", sorted(rows), shown.filter.text if is_all_shown else "", is_all_shown)

    @classmethod
    def matching(cls, working: WorkingCopy, where: str) -> Self:
        pages = working.document.main_rows
        return cls("filtered", Filter(where).rows(working, pages), where) if where else cls("all", pages)

    def scope(self, document: Document) -> Scope:
        return Scope.every_page(document) if self.reach == "all" else Scope(self.rows, False, self.items)

    def step(self, working: WorkingCopy, operation: Operation) -> Step:
        """Returns the recipe Step: by filter if that still finds exactly these rows, otherwise by their URLs.

        Edited rows stay in view even when they stop matching the filter.
        """
        is_by_filter = self.is_all_shown and Filter(self.where).is_repeatable
        if self.reach == "all" or (is_by_filter and list(self.rows) == list(self.matching(working, self.where).rows)):
            return Step(operation, self.where)
        return for_rows(working, operation, self.rows)

    def steps(self, working: WorkingCopy, operation: Operation) -> list[Step]:
        """There is no Step for only some of a page's images or videos, which a recipe can't name."""
        is_for_some_items = self.items is not None and operation.edits_items
        return [] if is_for_some_items else [self.step(working, operation)]

    def planner(self, operation: Operation) -> Planner:
        def plan(working: WorkingCopy, progress: Progress) -> PlannedEdit:
            outcome = operation.plan(Run(working, self.scope(working.document), progress))
            return PlannedEdit.of(outcome, self.steps(working, operation), len(self.rows))

        return plan


def shown_reach(table: TableView) -> Reach:
    return "filtered" if table.rows_model.arrangement.filter.text else "all"


def usual_reach(table: TableView) -> Reach:
    """Returns the default reach. Selecting all shown rows counts as the filter, which suits a recipe better."""
    is_a_part = table.has_more_than_a_cell_selected and table.selected_count < table.rows_model.rowCount()
    return "selected" if is_a_part else shown_reach(table)
