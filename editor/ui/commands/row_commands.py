"""The commands for whole rows."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from editor.base.progress import Progress
from editor.base.words import counted
from editor.model import urls
from editor.model.change import Change
from editor.model.edits import remove_rows
from editor.operations.removal_operations import DeleteRows
from editor.operations.row_edits import add_row, duplicate_rows, move_rows
from editor.operations.row_operations import Reformat
from editor.operations.steps import Step, for_rows
from editor.ui.commands.context import CommandContext


class RowCommands:
    def __init__(self, context: CommandContext) -> None:
        self._context, self._session, self._table = context, context.session, context.table

    def row_below_current(self) -> int | None:
        """With nothing selected there is none, and new rows go at the end."""
        row = self._table.current_row
        return None if row is None or not self._table.selectionModel().hasSelection() else row + 1

    def delete(self, verb: str = "Delete") -> None:
        def go_on_from_there() -> None:
            if left := self._table.rows_model.arrangement.rows:
                self._table.go_to(left[min(place, len(left) - 1)])

        def plan(_: Progress) -> tuple[Change, Step]:
            return remove_rows(self._session.document, rows), for_rows(self._session.sheet, DeleteRows(), rows)

        rows, place = sorted(self._table.selected_rows()), self._table.selected_spans()[0].start
        self._context.make(f"{verb} {counted(len(rows), 'row')}", plan, go_on_from_there)

    def select_all(self) -> None:
        self._table.setFocus()
        self._table.selectAll()

    def add(self) -> None:
        site = self._session.checker.site
        change = add_row(self._session.document, self.row_below_current(), f"{site}/" if site else "https://")
        self._session.push("Add URL", change)
        self._table.go_to(change.first_row() or 0)
        self._table.edit_new_url(on_escape=self._session.stack.undo)

    def duplicate(self) -> None:
        rows = sorted(self._table.selected_rows())
        change = duplicate_rows(self._session.document, rows)
        self._context.push(f"Duplicate {counted(len(rows), 'row')}", change, then=lambda: self._table.reveal(change))

    def move(self, step: int) -> None:
        rows = self._table.selected_rows()
        title = f"Move {counted(len(rows), 'row')} {'up' if step < 0 else 'down'}"
        self._context.push(title, move_rows(self._session.document, rows, step))

    def reformat(self) -> None:
        said = {True: "The XML now has one element to a line.", False: "The XML is tidy already."}
        self._context.perform(Step(Reformat()), lambda outcome: self._context.tell(said[bool(outcome.change)]))

    def browse(self) -> None:
        row = self._table.current_row
        loc = self._session.document.entries[self._table.selected_rows()[0] if row is None else row].loc
        if not loc or urls.origin_of(loc) is None:
            self._context.tell("Only http and https addresses open in the browser.")
        elif not QDesktopServices.openUrl(QUrl(loc)):
            self._context.tell("No web browser could be started.")
