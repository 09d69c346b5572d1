"""Fixing problems: all that are safe, those of one rule, or those of one row."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from editor.base.progress import Progress
from editor.base.words import counted
from editor.checks.fixes import fix_change
from editor.checks.rules.rule import Fix, Rule
from editor.model.change import Change
from editor.model.severity import Severity
from editor.operations.fix_operations import FixSafely
from editor.operations.steps import Step
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.review_dialog import ReviewDialog, fix_step
from editor.ui.state.planned_edit import planner_of
from editor.ui.table.columns import STATE
from editor.ui.widgets import look


class FixCommands:
    """Applies fixes: safe ones at once, and others after a preview."""

    def __init__(self, context: CommandContext) -> None:
        self._context, self._state, self._table = context, context.state, context.table

    def fix_rule(self, rule: Rule) -> None:
        """A safe fix that mends every case is just made. Anything else is shown first."""
        checker = self._context.working.checker

        def work(progress: Progress) -> tuple[list[Fix], bool]:
            changes = {fix: fix_change(checker, rule, fix, None, progress) for fix in rule.fixes}
            helpful = [fix for fix, change in changes.items() if change]
            flagged = checker.ids_with(lambda other: other is rule)
            return helpful, bool(helpful) and helpful[0].safe and flagged <= changes[helpful[0]].touched_ids()

        def done(result: tuple[list[Fix], bool]) -> None:
            fixes, is_settled = result
            if fixes:
                self._apply(rule, fixes, None, at_once=is_settled)
            else:
                self._context.tell(f"No fix can mend this one. {rule.advice}")

        self._state.run("Working out fixes", work, done)

    def add_cell_fixes(self, menu: QMenu) -> None:
        index, row = self._table.currentIndex(), self._table.current_row
        if row is None or self._state.jobs.is_busy:
            return
        entry, rules_at = self._context.working.document.entries[row], self._table.rows_model.rules_at
        for rule in rules_at(entry, index.column()) or rules_at(entry, STATE):
            if fixes := self._fixes_for_row(rule, row):
                text = f"{rule.title}: {fixes[0].label if fixes[0].safe else 'Fix…'}"
                menu.addAction(
                    look.severity_icon(rule.severity), look.menu_text(text), partial(self.fix_row, rule, row)
                )
        menu.addSeparator()

    def fix_row(self, rule: Rule, row: int) -> None:
        if fixes := self._fixes_for_row(rule, row):
            self._apply(rule, fixes, [row], at_once=fixes[0].safe)
        else:
            self._context.tell(f"No fix can mend this one. {rule.advice}")

    def _fixes_for_row(self, rule: Rule, row: int) -> list[Fix]:
        helpful = [fix for fix in rule.fixes if fix_change(self._context.working.checker, rule, fix, [row])]
        return [fix for fix in helpful if fix.safe] or helpful

    def _apply(self, rule: Rule, fixes: Sequence[Fix], rows: Sequence[int] | None, *, at_once: bool) -> None:
        working = self._context.working
        if at_once:
            step = fix_step(working, rule, fixes[0], rows)
            self._state.commit(step.title, planner_of(step))
        else:
            self._context.preview(ReviewDialog(self._context.window, working, rule, fixes, rows))

    def fix_all(self) -> None:
        def report(change: Change) -> None:
            checker = self._context.working.checker
            left = checker.total(Severity.ERROR) + checker.total(Severity.WARNING)
            fixed = (
                f"Safe fixes mended {counted((before - checker.counts()).total(), 'problem')}."
                if change
                else "No safe fix applies."
            )
            self._context.tell(f"{fixed} For your review: {counted(left, 'problem')}." if left else fixed)

        before = self._context.working.checker.counts()
        step = Step(FixSafely())
        self._state.commit(step.title, planner_of(step), report)
