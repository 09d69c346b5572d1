"""The commands for whole rows."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.model.change import Change
from editor.model.values import urls
from editor.operations.file.reformat import Reformat
from editor.operations.recipes.steps import Step
from editor.operations.rows.edits import duplicate_rows, move_rows, move_rows_to
from editor.operations.rows.removal import DeleteRows
from editor.ui.commands.context import CommandContext
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.table.chosen_rows import ChosenRows
from editor.ui.widgets import messages
from editor.working.working_copy import WorkingCopy


class RowCommands:
    """Deletes, duplicates and moves whole rows."""

    def __init__(self, context: CommandContext) -> None:
        self._context, self._state, self._table = context, context.state, context.table

    def delete(self) -> None:
        def go_on_from_there(change: Change) -> None:
            if not self._table.rows_model.arrangement.filter.is_repeatable:  # a list is used up once its pages are gone
                self._leave_an_emptied_filter(change)
            if left := self._table.rows_model.arrangement.rows:
                self._table.go_to(left[min(place, len(left) - 1)])

        chosen, place = ChosenRows.of(self._table, "selected"), self._table.selected_spans()[0].start
        title = trn("Delete {count} row", "Delete {count} rows", len(chosen.rows))
        self._state.commit(title, chosen.planner(DeleteRows()), go_on_from_there)

    def duplicate(self) -> None:
        rows = sorted(self._table.selected_rows())
        change = duplicate_rows(self._context.working.document, rows)
        self._state.commit(
            trn("Duplicate {count} row", "Duplicate {count} rows", len(rows)), PlannedEdit(change), self._table.reveal
        )

    def move(self, step: int) -> None:
        rows = self._table.selected_rows()
        if step < 0:
            title = trn("Move {count} row up", "Move {count} rows up", len(rows))
        else:
            title = trn("Move {count} row down", "Move {count} rows down", len(rows))
        self._state.commit(title, PlannedEdit(move_rows(self._context.working.document, rows, step), report=""))

    def drop(self, place: int) -> None:
        """Moves the selected rows above this place in the table, at the end of a drag."""
        document, rows = self._context.working.document, self._table.selected_rows()
        if self._table.rows_model.arrangement.sort_column >= 0:
            self._context.tell(tr("Rows can't be dragged while the table is sorted. A heading's menu ends that."))
        elif not self._state.jobs.is_busy:
            change = move_rows_to(document, rows, *self._drop_target(place, document.entries[rows[0]].file))
            title = trn("Move {count} row", "Move {count} rows", len(rows))
            self._state.commit(title, PlannedEdit(change, report=None if change else ""))

    def _drop_target(self, place: int, home: int) -> tuple[int, int]:
        """Returns the row and file for a drop above `place`. Between two files, it prefers the file `home`."""
        shown, entries = self._table.rows_model.arrangement.rows, self._context.working.document.entries
        targets = [(shown[place - 1] + 1, entries[shown[place - 1]].file)] if place else []
        targets += [(shown[place], entries[shown[place]].file)] if place < len(shown) else []
        return next((target for target in targets if target[1] == home), targets[0])

    def delete_chosen(self, chosen: ChosenRows) -> None:
        """Deletes the rows. Asks first unless they are selected, since the user may have meant the current row."""
        question = trn("Delete {count} URL?", "Delete all {count} URLs?", len(chosen.rows))
        if chosen.where:
            explanation = tr("These are all that match “{filter}”.", filter=chosen.where)
        else:
            explanation = tr("These are all that the sitemap has.")
        answers = [tr("Delete"), messages.CANCEL]
        if chosen.reach == "selected":
            self.delete()
        elif messages.ask(self._context.window, question, explanation, answers, is_risky=True) == answers[0]:
            self._state.commit(
                trn("Delete {count} row", "Delete {count} rows", len(chosen.rows)),
                chosen.planner(DeleteRows()),
                self._leave_an_emptied_filter,
            )

    def reformat(self) -> None:
        def plan(working: WorkingCopy, progress: Progress) -> PlannedEdit:
            change = step.plan(working, progress).change
            report = tr("The XML now has one element to a line.") if change else tr("The XML is tidy already.")
            return PlannedEdit(change, [step], report)

        step = Step(Reformat())
        self._state.commit(step.title, plan)

    def browse(self) -> None:
        row = self._table.current_row
        loc = self._context.working.document.entries[self._table.selected_rows()[0] if row is None else row].loc
        if not loc or urls.origin_of(loc) is None:
            self._context.tell(tr("Only http and https addresses open in the browser."))
        elif not QDesktopServices.openUrl(QUrl(loc)):
            self._context.tell(tr("No web browser could be started."))

    def _leave_an_emptied_filter(self, _: Change) -> None:
        if not self._table.rows_model.rowCount():
            self._context.filter_box.write("")
