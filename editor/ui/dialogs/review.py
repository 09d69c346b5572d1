"""A fix that needs review: the choice of what to do, and its before and after."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from editor.checks.rule import Fix, Rule
from editor.operations.housekeeping import ApplyFix
from editor.operations.sheet import Sheet
from editor.operations.steps import Step, for_rows
from editor.ui.dialogs.preview import Plan, Planning, PreviewDialog


def fix_step(sheet: Sheet, rule: Rule, fix: Fix, rows: Sequence[int] | None) -> Step:
    operation = ApplyFix(rule=rule.name, fix=fix.name)
    return Step(operation) if rows is None else for_rows(sheet, operation, rows)


class ReviewDialog(PreviewDialog):
    def __init__(
        self, parent: QWidget, sheet: Sheet, rule: Rule, fixes: Sequence[Fix], rows: Sequence[int] | None
    ) -> None:
        super().__init__(parent, rule.title)
        self._sheet, self._rule, self._rows = sheet, rule, rows
        self.form.note(rule.message)
        self._fix = self.form.choice("&Fix:", {fix: fix.label + (" (safe)" if fix.safe else "") for fix in fixes})
        self.resize(900, 440)

    def planning(self) -> Planning:
        step = fix_step(self._sheet, self._rule, self._fix.value(), self._rows)
        return lambda progress: Plan(step.operation.title, step.plan(self._sheet, progress), [step])
