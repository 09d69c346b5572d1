"""The Bulk menu: operations, and recipes."""

from collections.abc import Callable
from functools import partial
from itertools import compress

from editor.checks.language_sets import renames_in
from editor.checks.rule import Severity
from editor.formats.loading import load
from editor.formats.saving import write_new
from editor.formats.tables.mapping import Mapping, guess_mapping
from editor.formats.tables.statistics import read_crawl
from editor.formats.tables.table import Table
from editor.model.change import Change
from editor.model.words import counted
from editor.model.work import Progress, Refusal
from editor.operations.languages import UpdateLinks
from editor.operations.recipes import read_recipe, recipe_text
from editor.operations.steps import Step
from editor.ui.actions import Action, Need
from editor.ui.commands.saving import suggested_path
from editor.ui.dialogs import bulk, bulk_from_tables, messages
from editor.ui.dialogs.checklist import ChecklistDialog, Tick
from editor.ui.dialogs.recipe import RecipeDialog
from editor.ui.workspace import Workspace

_PAGES = Need.ROWS | Need.PAGES


class Bulk:
    def __init__(self, space: Workspace) -> None:
        self._space, self._session = space, space.session
        self._stale: dict[str, str] = {}
        self._session.opened.connect(lambda: self._stale.clear())
        self._session.pushed.connect(self._offer_to_relink)

    def actions(self) -> list[Action]:
        def action(name: str, text: str, settings: bulk.Settings, needs: Need = Need.ROWS, *keys: str) -> Action:
            run = partial(
                self._show,
                text.replace("&", ""),
                settings,
                one_is_meant=name.startswith(("set-", "adjust-", "move-to")),
            )
            return Action(name, f"{text}…", run, needs, keys)

        def crawl(table: Table, mapping: Mapping) -> bulk.Settings:
            return bulk_from_tables.applying_a_crawl(read_crawl(table, mapping))

        by_number = partial(self._from_table, "Priority by Clicks or Views", bulk_from_tables.by_number)
        return [
            action("set-priority", "Set &Priority", bulk.setting("priority"), _PAGES, "Ctrl+P")._replace(
                icon="tune-variant", short_text="Priority"
            ),
            action("adjust-priority", "Raise or &Lower Priority", bulk.adjusting, _PAGES),
            action("priority-by-depth", "Priority by &Depth", bulk.by_depth, _PAGES),
            action("priority-by-rules", "Priority by &Rules", bulk.by_rules, _PAGES),
            Action("priority-by-number", "Priority by &Clicks or Views…", by_number, _PAGES),
            action("set-frequency", "Set &Frequency", bulk.setting("changefreq"), _PAGES),
            action("set-date", "Set Dat&e", bulk.setting("lastmod")),
            action("cut-to-day", "Cut Dates to the Da&y", bulk.cutting_to_the_day),
            action("add-zone", "Add a Time &Zone", bulk.adding_a_zone),
            action("replace", "F&ind and Replace", bulk.replacing, Need.ROWS, "Ctrl+H"),
            action("move-site", "&Move Site", bulk.moving_the_site),
            action("tidy-urls", "&Tidy URLs", bulk.tidying),
            action("merge-duplicates", "Mer&ge Duplicates", bulk.merging),
            Action(
                "apply-crawl",
                "Apply a Cra&wl Export…",
                partial(self._from_table, "Apply a Crawl Export", crawl),
                Need.ROWS,
            ),
            action("generate-alternates", "Generate Language Alter&nates", bulk.generating_alternates, _PAGES),
            action("move-to-file", "Mo&ve to Another File", bulk.moving_to_a_file, Need.ROWS | Need.SEVERAL_FILES),
            action("reorder", "Re&order the File", bulk.reordering),
            Action("save-recipe", "&Save Recipe…", self._save_recipe, Need.UNDO, icon="script-text-outline"),
            Action("apply-recipe", "&Apply Recipe…", self._apply_recipe),
        ]

    def _offer_to_relink(self, change: Change) -> None:
        """The offer stands for as long as any link leads to an address that an edit took away."""
        graph = self._session.checker.alternates
        renames = {old: new or "" for old, new in renames_in(change).items()} if graph else {}
        known = {old: renames.get(new, new) for old, new in self._stale.items()} | renames
        self._stale = stale = {
            old: new for old, new in known.items() if not graph.is_listed(old) and graph.linking_to([old])
        }
        if stale:
            text = f"An old address is still a language alternate of {counted(len(graph.linking_to(stale)), 'page')}."
            offer = "Update the Links", lambda: self._space.perform(Step(UpdateLinks(urls_now=stale.copy())))
            self._space.results.post("links", text, [offer], Severity.WARNING)

    def _show(self, title: str, settings: bulk.Settings, *, one_is_meant: bool = False) -> None:
        self._space.preview(bulk.BulkDialog(self._space.table, title, settings, one_is_meant=one_is_meant))

    def _from_table(self, title: str, settings_for: Callable[[Table, Mapping], bulk.Settings]) -> None:
        space = self._space
        if path := messages.file_to_open(space.window, title, self._session.origin.path, messages.TABLE_FILES):

            def work(progress: Progress) -> bulk.Settings:
                table = load(path, None, progress)
                if not isinstance(table, Table):
                    raise Refusal("This is XML. Choose a CSV file or a workbook.")
                return settings_for(table, guess_mapping(table))

            space.run(f"Reading {path.name}", work, partial(self._show, title))

    def _save_recipe(self) -> None:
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
            space.window, "Save Recipe", suggested_path(self._session.origin, "-recipe.toml"), messages.RECIPE_FILES
        ):
            said = f"Saved {counted(len(steps), 'step')} in {path.name}. After the next build, use Bulk ▸ Apply Recipe."
            space.run(
                f"Saving {path.name}",
                lambda _: write_new({path: [recipe_text(steps).encode()]}),
                lambda _: space.tell(said),
            )

    def _apply_recipe(self) -> None:
        space = self._space
        if path := messages.file_to_open(
            space.window, "Apply Recipe", self._session.origin.path, messages.RECIPE_FILES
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
