"""A fix that needs review: the choice of what to do, and its before and after."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.checks.rules.rule import Fix, Rule
from editor.model.change import Change
from editor.operations.file.fixes import ApplyFix
from editor.operations.operation import Outcome
from editor.operations.recipes.steps import Step, for_result, for_rows
from editor.ui.dialogs.preview import Plan, Planning, PreviewDialog
from editor.working.working_copy import WorkingCopy


def fix_step(working: WorkingCopy, rule: Rule, fix: Fix, rows: Sequence[int] | None) -> Step:
    operation = ApplyFix(rule=rule.name, fix=fix.name)
    return Step(operation) if rows is None else for_rows(working, operation, rows)


class ReviewDialog(PreviewDialog):
    """Offers a rule's fixes, and previews the chosen one."""

    def __init__(
        self, parent: QWidget, working: WorkingCopy, rule: Rule, fixes: Sequence[Fix], rows: Sequence[int] | None
    ) -> None:
        super().__init__(parent, rule.title)
        self._working, self._rule, self._rows = working, rule, rows
        self.form.note(rule.message)
        self._fix = self.form.choice(
            tr("&Fix:"), {fix: tr("{fix} (safe)", fix=fix.label) if fix.safe else fix.label for fix in fixes}
        )
        self.resize(900, 440)

    def planning(self) -> Planning:
        fix = self._fix.value()
        step = fix_step(self._working, self._rule, fix, self._rows)
        flagged = self._working.checker.ids_with(lambda rule: rule is self._rule) if self._rows is None else set()

        def plan(progress: Progress) -> Plan:
            change = step.plan(self._working, progress).change
            left = len(flagged - change.touched_ids())
            notes = [trn("This fix can't mend {count} row.", "This fix can't mend {count} rows.", left)] if left else []
            if doubtful := self._needing_a_look(fix, change):
                notes.append(
                    trn(
                        "Look closely: {count} row may be right, or may lose something.",
                        "Look closely: {count} rows may be right, or may lose something.",
                        len(doubtful),
                    )
                )
            if fix.why_it_deletes and change.moves_rows:
                notes.append(fix.why_it_deletes)
            steps = for_result(self._working, change) if self._rule.needs_pages else [step]
            outcome = Outcome(
                change, notes, doubtful=doubtful, heirs=self._heirs(change) if change.moves_rows else None
            )
            return Plan(step.title, outcome, steps, document=self._working.document)

        return plan

    def _needing_a_look(self, fix: Fix, change: Change) -> set[int]:
        """The ids of the changed rows that `fix --unsafe` would leave to a person."""
        checker, needs_a_person = self._working.checker, fix.needs_a_person
        if needs_a_person is None:
            return set()
        flagged, context = checker.ids_with(lambda rule: rule is self._rule), checker.context
        return {old.id for old, _ in change.differences() if old and old.id in flagged and needs_a_person(old, context)}

    def _heirs(self, change: Change) -> dict[int, int]:
        """Maps the id of each deleted duplicate to the row that is kept for its page."""
        deleted = {old.id for old, new in change.differences() if old and not new}
        rows_by_id = self._working.document.rows_by_id
        heirs: dict[int, int] = {}
        for group in self._working.checker.duplicates.groups:
            if staying := group - deleted:
                heirs |= dict.fromkeys(group, min(rows_by_id[entry_id] for entry_id in staying))
        return heirs
