"""Saving the history as a recipe, and applying one."""

from collections.abc import Sequence

from editor.base.translation import tr, trn
from editor.files.guarded_write import write_files
from editor.operations.recipes.recipe_files import read_recipe, recipe_text
from editor.operations.recipes.steps import Step
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.bulk.recipe import RecipeDialog
from editor.ui.dialogs.checklist import ChecklistDialog, Tick
from editor.ui.widgets import messages


class RecipeCommands:
    """Save Recipe and Apply Recipe."""

    def __init__(self, context: CommandContext) -> None:
        self._context, self._state = context, context.state

    def save(self) -> None:
        context, history = self._context, self._state.history()
        ticks = (Tick(title + _scope_suffix(steps), bool(steps) or None) for title, steps in history)
        note = tr(
            "A recipe makes the ticked steps again on the next build's sitemap. Rows that you picked "
            "are found by their URLs."
        )
        dialog = ChecklistDialog(context.window, tr("Save Recipe"), tr("Save…"), note, ticks)
        if not messages.run(dialog):
            return
        steps: list[Step] = []
        for (_, steps_of_edit), is_ticked in zip(history, dialog.ticked(), strict=True):
            if is_ticked:
                steps += steps_of_edit
        if not steps:
            context.tell(tr("No step was ticked, so no recipe was saved."))
        elif path := messages.file_to_write(
            context.window,
            tr("Save Recipe"),
            self._context.working.source.suggested_path("-recipe.toml"),
            messages.RECIPE_FILES,
        ):
            said = trn(
                "Saved {count} step in {name}. After the next build, use Bulk ▸ Recipes.",
                "Saved {count} steps in {name}. After the next build, use Bulk ▸ Recipes.",
                len(steps),
                name=path.name,
            )
            context.state.run(
                tr("Saving {name}", name=path.name),
                lambda _: write_files({path: [recipe_text(steps).encode()]}, self._context.working.sources),
                lambda _: context.tell(said),
            )

    def apply(self) -> None:
        context = self._context
        if path := messages.file_to_open(
            context.window, tr("Apply Recipe"), self._context.working.source.path, messages.RECIPE_FILES
        ):
            context.state.run(
                tr("Reading {name}", name=path.name),
                lambda _: read_recipe(path),
                lambda recipe: context.preview(RecipeDialog(context.window, path.name, context.working, recipe)),
            )


def _scope_suffix(steps: Sequence[Step]) -> str:
    if not steps:
        return tr(" – can't be replayed")
    if steps[0].urls is not None:
        return trn(" – {count} chosen URL", " – {count} chosen URLs", len(steps[0].urls))
    return tr(" – where {where}", where=steps[0].where) if steps[0].where and len(steps) == 1 else ""
