"""Import and Export."""

from collections.abc import Callable
from pathlib import Path

from editor.checks.checker import Checker
from editor.checks.report import problem_csv_chunks
from editor.checks.rule import Severity
from editor.formats import writing
from editor.formats.loading import Loaded, load
from editor.formats.saving import protect_code, write_atomically
from editor.model.document import Document
from editor.model.entry import column
from editor.model.words import counted
from editor.model.work import Progress, Refusal
from editor.operations.exporting import for_export
from editor.operations.housekeeping import FixSafely
from editor.operations.steps import Step
from editor.ui.actions import Action, Need
from editor.ui.commands.opening import Opening
from editor.ui.commands.saving import suggested_path, write_guarded
from editor.ui.dialogs import messages
from editor.ui.dialogs.exporting import ExportDialog, Target
from editor.ui.dialogs.importing import ImportDialog
from editor.ui.workspace import Workspace

_FIX, _SHOW, _GO_ON = "Apply Safe Fixes", "Show the Errors", "Export Anyway"


def import_into(space: Workspace, name: str, loaded: Loaded, row: int | None = None) -> None:
    try:
        dialog = ImportDialog(space.window, name, loaded, space.session.sheet, row)
    except Refusal as refusal:
        messages.refuse(space.window, f"Nothing can be imported from {name}.", refusal)
        return
    space.table.reveal(space.preview(dialog))


class Exchange:
    def __init__(self, space: Workspace, opening: Opening, show_problems: Callable[[], None]) -> None:
        self._space, self._session, self._opening, self._show_problems = space, space.session, opening, show_problems

    def actions(self) -> list[Action]:
        return [
            Action("import", "&Import…", self._import, Need.NOTHING, ["Ctrl+I"], "tray-arrow-down"),
            Action("export", "&Export…", self._export, keys=["Ctrl+E"], icon="tray-arrow-up"),
            Action("export-problems", "Export &Problems…", self._export_problems, Need.PROBLEMS),
        ]

    def _import(self) -> None:
        space = self._space
        path = messages.file_to_open(space.window, "Import", self._session.origin.path, messages.SITEMAP_FILES)
        if path and not self._session.is_open:
            self._opening.load(path)
        elif path:
            space.run(
                f"Reading {path.name}",
                lambda progress: load(path, None, progress),
                lambda loaded: import_into(space, path.name, loaded),
            )

    def _export(self) -> None:
        dialog = ExportDialog(self._space.table)
        if messages.run(dialog):
            rows = dialog.scope.rows
            # By id, because fixing may take rows out.
            ids = None if rows == self._session.sheet.all_rows else list(column(self._session.document.at(rows), "id"))
            self._check(ids, dialog.target.value(), may_fix=True)

    def _check(self, ids: list[int] | None, target: Target, *, may_fix: bool) -> None:
        space, session = self._space, self._session

        def work(progress: Progress) -> tuple[Document, int]:
            places = session.document.rows_by_id if ids is not None else {}
            part = for_export(
                session.document,
                None if ids is None else [places[key] for key in ids if key in places],
                target.namespace,
            )
            return part, Checker(part, session.checker.site, session.checker.ignored, progress).total(Severity.ERROR)

        def done(result: tuple[Document, int]) -> None:
            part, errors = result
            question = f"These rows {'have' if may_fix else 'still have'} {counted(errors, 'error')}."
            reason = (
                "Search engines may refuse the file."
                if may_fix
                else "What is left needs your review: no safe fix mends it."
            )
            answer = (
                messages.ask(space.window, question, reason, [_FIX if may_fix else _SHOW, _GO_ON, messages.CANCEL])
                if errors
                else _GO_ON
            )
            if answer == _FIX:
                space.perform(Step(FixSafely()), lambda _: self._check(ids, target, may_fix=False))
            elif answer == _SHOW:
                self._show_problems()
            elif answer == _GO_ON:
                self._write(part, target)

        space.run("Checking", work, done)

    def _write(self, part: Document, target: Target) -> None:
        space, origin = self._space, self._session.origin
        suggested = suggested_path(origin, target.ending)
        suggested = suggested_path(origin, f"-export{target.ending}") if suggested == origin.path else suggested
        path = messages.file_to_write(space.window, "Export", suggested, f"*{target.ending}")
        if path:
            compressed = writing.is_gzip_name(path)
            space.run(
                f"Exporting {path.name}",
                lambda progress: write_guarded(part, path, target.format, origin, progress, compressed=compressed),
                lambda _: space.tell(self._what_next(part, path, target)),
            )

    def _what_next(self, part: Document, path: Path, target: Target) -> str:
        said = [
            f"Exported {counted(len(part.entries), part.kind.noun)} to {path.name}.",
            *writing.left_out(part, target.format),
        ]
        if target.format in ("xml", "txt"):
            address = f"{self._session.checker.site or 'https://your-site'}/{path.name}"
            said.append(
                "Next: put the file at your site's root, add “Sitemap: "
                f"{address}” to robots.txt, and submit it in Search Console."
            )
        return " ".join(said)

    def _export_problems(self) -> None:
        space = self._space
        suggested = suggested_path(self._session.origin, "-problems.csv")
        if path := messages.file_to_write(space.window, "Export Problems", suggested, "CSV (*.csv)"):

            def work(progress: Progress) -> None:
                protect_code(path, [])
                write_atomically(path, problem_csv_chunks(self._session.checker, progress))

            space.run(f"Exporting {path.name}", work, lambda _: space.tell(f"Exported the problems to {path.name}."))
