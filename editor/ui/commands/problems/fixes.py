"""Fixing problems: all that are safe, those of one rule, or those of one row."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.checks.fix_offers import offers_for_entry
from editor.checks.fixes import file_fix_change, fix_change
from editor.checks.rules.rule import Fix, Rule
from editor.operations.file.fixes import FixSafely
from editor.operations.recipes.steps import Step
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.bulk.fix_review import ReviewDialog, fix_step
from editor.ui.state.fix_request import FixRequest
from editor.ui.state.planned_edit import PlannedEdit, planner_of
from editor.ui.style import look
from editor.ui.table.columns import STATE


class FixCommands:
    """Applies fixes: safe ones at once, and others after a preview."""

    def __init__(self, context: CommandContext) -> None:
        self._context, self._state, self._table = context, context.state, context.table

    def fix_rule(self, rule: Rule) -> None:
        """Fixes a rule's problems: at once if a safe fix covers them all, otherwise after a preview."""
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
                self._context.tell(tr("No fix can mend this one. {advice}", advice=rule.advice))

        self._state.run(tr("Working out fixes"), work, done)

    def fix_all(self) -> None:
        step = Step(FixSafely())
        self._state.commit(step.title, planner_of(step))

    def fix_one(self, request: FixRequest) -> None:
        """Fixes one problem. A fix that the request names needs no preview, since its button showed the result."""
        rule, fix, row, file = request
        if self._state.jobs.is_busy:
            return
        if fix and row is None:
            change = file_fix_change(self._context.working.checker, rule, fix, file)
            report = trn("{count} problem fixed.", "{count} problems fixed.", 1)
            self._state.commit(tr("Fix: {problem}", problem=rule.title), PlannedEdit(change, report=report))
        elif row is not None and (fixes := [fix] if fix else self._fixes_for_row(rule, row)):
            self._apply(rule, fixes, [row], at_once=bool(fix) or fixes[0].safe)
        else:
            self._context.tell(tr("No fix can mend this one. {advice}", advice=rule.advice))

    def add_cell_fixes(self, menu: QMenu) -> None:
        index, row, checker = self._table.currentIndex(), self._table.current_row, self._context.working.checker
        if row is None or self._state.jobs.is_busy:
            return
        entry, rules_at = checker.document.entries[row], self._table.rows_model.rules_at
        subjects = dict(checker.faults_of(entry))
        for rule in rules_at(index.row(), index.column()) or rules_at(index.row(), STATE):
            for offer in offers_for_entry(entry, rule, subjects[rule], checker.context):
                text = offer.label if offer.result else f"{rule.title}: {offer.label}"
                request = FixRequest(rule, offer.fix, row, entry.file)
                menu.addAction(look.severity_icon(rule.severity), look.menu_text(text), partial(self.fix_one, request))
        menu.addSeparator()

    def _fixes_for_row(self, rule: Rule, row: int) -> list[Fix]:
        helpful = [fix for fix in rule.fixes if fix_change(self._context.working.checker, rule, fix, [row])]
        return [fix for fix in helpful if fix.safe] or helpful

    def _apply(self, rule: Rule, fixes: Sequence[Fix], rows: Sequence[int] | None, *, at_once: bool) -> None:
        working = self._context.working
        if at_once:
            step = fix_step(working, rule, fixes[0], rows)
            if rows is None:
                self._state.commit(step.title, planner_of(step))
            else:  # the step finds rows by their URLs, which a row may lack or share
                self._state.commit(step.title, PlannedEdit(fix_change(working.checker, rule, fixes[0], rows), [step]))
        else:
            self._context.preview(ReviewDialog(self._context.window, working, rule, fixes, rows))
