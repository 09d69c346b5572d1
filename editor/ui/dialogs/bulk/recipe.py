"""The preview of a recipe."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.operations.operation import Outcome
from editor.operations.recipes.recipe_files import replay
from editor.operations.recipes.steps import Step
from editor.ui.dialogs.preview import Plan, Planning, PreviewDialog
from editor.working.working_copy import WorkingCopy


class RecipeDialog(PreviewDialog):
    """Previews a recipe, with a report of each step."""

    def __init__(self, parent: QWidget, name: str, working: WorkingCopy, steps: Sequence[Step]) -> None:
        super().__init__(parent, tr("Apply {name}", name=name))
        self._name, self._working, self._steps = name, working, list(steps)
        self.form.note(
            trn(
                "The recipe has {count} step, each for the rows that it names. Newer dates are kept.",
                "The recipe has {count} steps, each for the rows that it names. Newer dates are kept.",
                len(steps),
            )
        )

    def planning(self) -> Planning:
        def plan(progress: Progress) -> Plan:
            change, report, idle = replay(self._working, self._steps, progress)
            idle_first = sorted(report, key=lambda line: line not in idle) if len(report) > 8 else report
            return Plan(tr("Apply {name}", name=shortened(self._name, 40)), Outcome(change, idle_first), self._steps)

        return plan
