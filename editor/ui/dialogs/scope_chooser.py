"""Which rows a dialog is about: the selected ones, the filtered ones or all."""

from collections.abc import Sequence
from typing import Literal

from editor.operations.operation import Operation
from editor.operations.scope import Scope
from editor.operations.steps import Step, for_rows
from editor.ui.dialogs.form import Form
from editor.ui.table.table_view import TableView

Reach = Literal["selected", "filtered", "all"]


class ScopeChooser:
    """The row of a dialog that offers the selected rows, the filtered ones or all."""

    def __init__(self, form: Form, table: TableView, *, one_is_meant: bool = False, prefer_all: bool = False) -> None:
        """A single row is usually just where the cursor stands, and so is what an undo left, unless `one_is_meant`."""
        arrangement = table.rows_model.arrangement
        self._working, self._filter = arrangement.working, arrangement.filter
        self._rows: dict[Reach, Sequence[int]] = {}
        if selected := sorted(table.selected_rows()):
            self._rows["selected"] = selected
        if self._filter.text:
            self._rows["filtered"] = self._filter.rows(self._working, self._working.document.main_rows)
        self._rows["all"] = self._working.document.main_rows
        kinds = list(self._rows)
        is_incidental = table.is_filter_newer or (
            not one_is_meant and (len(selected) == 1 or not table.is_selection_chosen)
        )
        # Selecting everything in view means the filter, which a recipe can use on next week's URLs too.
        if selected and (
            is_incidental
            or (
                len(selected) == len(arrangement.rows) == len(self._filter.rows(self._working)) and self._rows[kinds[1]]
            )
        ):
            kinds.pop(0)
        titles: dict[Reach, str] = {"selected": "&Selected rows", "filtered": "&Filtered rows", "all": "&All rows"}
        self._kind = form.radios(
            "Rows:",
            {kind: f"{titles[kind]} ({len(rows):,})" for kind, rows in self._rows.items()},
            "all" if prefer_all else kinds[0],
        )

    @property
    def rows(self) -> Sequence[int]:
        return self._rows[self._kind.value()]

    @property
    def scope(self) -> Scope:
        return Scope.every_page(self._working.document) if self._kind.value() == "all" else Scope.these_rows(self.rows)

    def step(self, operation: Operation) -> Step:
        kind = self._kind.value()
        if kind == "selected":
            return for_rows(self._working, operation, self.rows)
        return Step(operation, self._filter.text if kind == "filtered" else "")
