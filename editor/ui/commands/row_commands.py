"""The commands for whole rows."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from editor.base.progress import Progress
from editor.base.words import counted
from editor.model import urls
from editor.model.change import Change
from editor.model.edits import remove_rows
from editor.operations.reformat_operation import Reformat
from editor.operations.removal_operations import DeleteRows
from editor.operations.row_edits import add_row, duplicate_rows, move_rows
from editor.operations.steps import Step, for_rows
from editor.ui.commands.context import CommandContext
from editor.ui.state.planned_edit import PlannedEdit, planner_of
from editor.working.working_copy import WorkingCopy


class RowCommands:
    """Adds, deletes, duplicates and moves whole rows."""

    def __init__(self, context: CommandContext) -> None:
        self._context, self._state, self._table = context, context.state, context.table

    def row_below_current(self) -> int | None:
        """Where new rows go. With nothing selected it is None, which means at the end."""
        row = self._table.current_row
        return None if row is None or not self._table.selectionModel().hasSelection() else row + 1

    def delete(self, verb: str = "Delete") -> None:
        def go_on_from_there(_: Change) -> None:
            if left := self._table.rows_model.arrangement.rows:
                self._table.go_to(left[min(place, len(left) - 1)])

        def plan(working: WorkingCopy, _: Progress) -> PlannedEdit:
            return PlannedEdit(remove_rows(working.document, rows), [for_rows(working, DeleteRows(), rows)])

        rows, place = sorted(self._table.selected_rows()), self._table.selected_spans()[0].start
        self._state.commit(f"{verb} {counted(len(rows), 'row')}", plan, go_on_from_there)

    def select_all(self) -> None:
        self._table.setFocus()
        self._table.selectAll()

    def add(self) -> None:
        def type_its_url(change: Change) -> None:
            self._table.go_to(change.first_row() or 0)
            self._table.edit_new_url(on_escape=self._state.undo)

        working = self._context.working
        change = add_row(working.document, self.row_below_current(), f"{working.site}/" if working.site else "https://")
        self._state.commit("Add URL", PlannedEdit(change), type_its_url)

    def duplicate(self) -> None:
        rows = sorted(self._table.selected_rows())
        change = duplicate_rows(self._context.working.document, rows)
        self._state.commit(f"Duplicate {counted(len(rows), 'row')}", PlannedEdit(change), self._table.reveal)

    def move(self, step: int) -> None:
        rows = self._table.selected_rows()
        title = f"Move {counted(len(rows), 'row')} {'up' if step < 0 else 'down'}"
        self._state.commit(title, PlannedEdit(move_rows(self._context.working.document, rows, step)))

    def reformat(self) -> None:
        def report(change: Change) -> None:
            self._context.tell("The XML now has one element to a line." if change else "The XML is tidy already.")

        step = Step(Reformat())
        self._state.commit(step.title, planner_of(step), report)

    def browse(self) -> None:
        row = self._table.current_row
        loc = self._context.working.document.entries[self._table.selected_rows()[0] if row is None else row].loc
        if not loc or urls.origin_of(loc) is None:
            self._context.tell("Only http and https addresses open in the browser.")
        elif not QDesktopServices.openUrl(QUrl(loc)):
            self._context.tell("No web browser could be started.")
