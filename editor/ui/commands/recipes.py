"""Saving the history as a recipe, and applying one."""

from itertools import compress

from editor.base.words import counted
from editor.files.atomic_write import write_new
from editor.operations.recipes import read_recipe, recipe_text
from editor.operations.steps import Step
from editor.ui.dialogs import messages
from editor.ui.dialogs.checklist import ChecklistDialog, Tick
from editor.ui.dialogs.recipe import RecipeDialog
from editor.ui.workspace import Workspace


class Recipes:
    def __init__(self, space: Workspace) -> None:
        self._space, self._session = space, space.session

    def save(self) -> None:
        space, history = self._space, list(self._session.history())
        ticks = (Tick(title + _rows_of(steps), bool(steps) or None) for title, steps in history)
        note = (
            "A recipe makes the ticked steps again on the next build's sitemap. "
            "Rows that you picked are found by their URLs."
        )
        dialog = ChecklistDialog(space.window, "Save Recipe", "Save…", note, ticks)
        if not messages.run(dialog):
            return
        steps = [step for _, some in compress(history, dialog.ticked()) for step in some]
        if not steps:
            space.tell("No step was ticked, so no recipe was saved.")
        elif path := messages.file_to_write(
            space.window, "Save Recipe", self._session.source.suggested_path("-recipe.toml"), messages.RECIPE_FILES
        ):
            said = f"Saved {counted(len(steps), 'step')} in {path.name}. After the next build, use Bulk ▸ Apply Recipe."
            space.run(
                f"Saving {path.name}",
                lambda _: write_new({path: [recipe_text(steps).encode()]}),
                lambda _: space.tell(said),
            )

    def apply(self) -> None:
        space = self._space
        if path := messages.file_to_open(
            space.window, "Apply Recipe", self._session.source.path, messages.RECIPE_FILES
        ):
            space.run(
                f"Reading {path.name}",
                lambda _: read_recipe(path),
                lambda steps: space.preview(RecipeDialog(space.window, path.name, self._session.sheet, steps)),
            )


def _rows_of(steps: list[Step]) -> str:
    if not steps:
        return " – can't be replayed"
    if steps[0].urls is not None:
        return f" – {counted(len(steps[0].urls), 'chosen URL')}"
    return f" – where {steps[0].where}" if steps[0].where and len(steps) == 1 else ""
