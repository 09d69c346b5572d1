"""The preview of a recipe."""

from PySide6.QtWidgets import QWidget

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.operations.operation import Outcome
from editor.operations.recipes.recipe_files import Recipe, replay
from editor.ui.dialogs.preview import Plan, Planning, PreviewDialog
from editor.working.working_copy import WorkingCopy


class RecipeDialog(PreviewDialog):
    """Previews a recipe, with a report of each step."""

    def __init__(self, parent: QWidget, name: str, working: WorkingCopy, recipe: Recipe) -> None:
        super().__init__(parent, tr("Apply {name}", name=name))
        self._name, self._working, self._recipe = name, working, recipe
        self.form.note(
            trn(
                "The recipe has {count} step, each for the rows that it names. Newer dates are kept.",
                "The recipe has {count} steps, each for the rows that it names. Newer dates are kept.",
                len(recipe.steps) + len(recipe.kept.pages if recipe.kept else ()),
            )
        )

    def planning(self) -> Planning:
        def plan(progress: Progress) -> Plan:
            change, report, idle = replay(self._working, self._recipe, progress)
            idle_first = sorted(report, key=lambda line: line not in idle) if len(report) > 8 else report
            title = tr("Apply {name}", name=shortened(self._name, 40))
            return Plan(title, Outcome(change, idle_first), list(self._recipe.steps))

        return plan
