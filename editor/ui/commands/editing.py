"""Undo, and the commands for whole rows."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence

from editor.model import urls
from editor.model.edits import remove_rows
from editor.model.words import counted
from editor.operations.housekeeping import Reformat
from editor.operations.pruning import DeleteRows
from editor.operations.rows import add_row, duplicate_rows, move_rows
from editor.operations.steps import Step, for_rows
from editor.ui.actions import Action, Need
from editor.ui.workspace import Workspace

_Key = QKeySequence.StandardKey


def row_below_current(space: Workspace) -> int | None:
    """With nothing selected there is none, and new rows go at the end."""
    row = space.table.current_row
    return None if row is None or not space.table.selectionModel().hasSelection() else row + 1


def delete_selected_rows(space: Workspace, verb: str = "Delete") -> None:
    session, table = space.session, space.table
    rows, place = sorted(table.selected_rows()), table.selected_spans()[0].start
    step = for_rows(session.sheet, DeleteRows(), rows)
    session.push(f"{verb} {counted(len(rows), 'row')}", remove_rows(session.document, rows), [step])
    if left := table.rows_model.arrangement.rows:
        table.go_to(left[min(place, len(left) - 1)])


class Editing:
    def __init__(self, space: Workspace) -> None:
        self._space, self._session, self._table = space, space.session, space.table

    def actions(self) -> list[Action]:
        stack, movable = self._session.stack, Need.SELECTION | Need.FILE_ORDER
        return [
            Action("undo", "&Undo", stack.undo, Need.UNDO, [_Key.Undo], "undo", "Undo"),
            Action("redo", "&Redo", stack.redo, Need.REDO, [_Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z"], "redo", "Redo"),
            Action("select-all", "Select &All", self._select_all, Need.ROWS, [_Key.SelectAll]),
            Action("add", "Add UR&L", self._add, keys=["Ctrl+Return", "Ins"], icon="plus", short_text="Add"),
            Action("duplicate", "Dupl&icate Rows", self._duplicate, Need.SELECTION, ["Ctrl+Shift+D"]),
            Action(
                "delete-rows",
                "Delete Ro&ws",
                lambda: delete_selected_rows(self._space),
                Need.SELECTION,
                ["Ctrl+-"],
                "trash-can-outline",
                "Delete",
            ),
            Action("move-up", "&Move Up", lambda: self._move(-1), movable, ["Ctrl+Shift+Up"]),
            Action("move-down", "Move Dow&n", lambda: self._move(+1), movable, ["Ctrl+Shift+Down"]),
            Action("reformat", "Ref&ormat the XML", self._reformat),
            Action("browse", "Open in &Browser", self._browse, Need.SELECTION, ["Ctrl+B"]),
        ]

    def _select_all(self) -> None:
        self._table.setFocus()
        self._table.selectAll()

    def _add(self) -> None:
        site = self._session.checker.site
        change = add_row(self._session.document, row_below_current(self._space), f"{site}/" if site else "https://")
        self._session.push("Add URL", change)
        self._table.go_to(change.first_row() or 0)
        self._table.edit_new_url(on_escape=self._session.stack.undo)

    def _duplicate(self) -> None:
        rows = sorted(self._table.selected_rows())
        change = duplicate_rows(self._session.document, rows)
        self._session.push(f"Duplicate {counted(len(rows), 'row')}", change)
        self._table.reveal(change)

    def _move(self, step: int) -> None:
        rows = self._table.selected_rows()
        title = f"Move {counted(len(rows), 'row')} {'up' if step < 0 else 'down'}"
        self._session.push(title, move_rows(self._session.document, rows, step))

    def _reformat(self) -> None:
        said = {True: "The XML now has one element to a line.", False: "The XML is tidy already."}
        self._space.perform(Step(Reformat()), lambda outcome: self._space.tell(said[bool(outcome.change)]))

    def _browse(self) -> None:
        row = self._table.current_row
        loc = self._session.document.entries[self._table.selected_rows()[0] if row is None else row].loc
        if not loc or urls.origin_of(loc) is None:
            self._space.tell("Only http and https addresses open in the browser.")
        elif not QDesktopServices.openUrl(QUrl(loc)):
            self._space.tell("No web browser could be started.")
