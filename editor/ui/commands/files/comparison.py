"""Comparing the document with another sitemap, or with its saved version."""

from collections.abc import Sequence
from pathlib import Path

from editor.base.errors import SitemapError
from editor.base.progress import Progress, stage
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.files.file_opener import open_together
from editor.files.file_set import FileSet
from editor.files.guarded_write import write_files
from editor.formats.common.read_result import ReadOptions
from editor.operations.exchange.comparison import Difference, compare, differences_csv, redirects_for, take
from editor.operations.exchange.import_plan import check_kinds
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.files.comparison import CompareDialog
from editor.ui.dialogs.moves.redirects import RedirectDialog
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.widgets import messages


class CompareCommands:
    """Compare With, and Compare with Saved."""

    def __init__(self, context: CommandContext) -> None:
        self._context, self._state = context, context.state

    def with_a_file(self) -> None:
        if path := messages.file_to_open(
            self._context.window, tr("Compare With"), self._context.working.source.path, messages.SITEMAP_FILES
        ):
            self._compare(path.name, [path])

    def with_saved(self) -> None:
        self._compare(tr("the saved version"), self._context.working.paths, self._context.chosen_encoding)

    def _compare(self, name: str, paths: Sequence[Path], encoding: str | None = None) -> None:
        context, document = self._context, self._context.working.document

        def work(progress: Progress) -> tuple[FileSet, list[list[Difference]], str]:
            files = open_together(paths, ReadOptions(encoding, self._context.working.site), stage(progress, 0, 0.5))
            other, notices = files.document, files.notices
            check_kinds(document, other)
            both_ways = [
                compare(other, document, stage(progress, 0.5, 0.75)),
                compare(document, other, stage(progress, 0.75, 1)),
            ]
            notice = tr("In {name}: {names}", name=name, names=shortened(" ".join(notices), 400)) if notices else ""
            return files, both_ways, notice

        def done(result: tuple[FileSet, list[list[Difference]], str]) -> None:
            files, both_ways, notice = result
            if not both_ways[0] and paths == context.working.paths and context.working.edited_files():
                context.views.switch_to("changes")
                context.tell(tr("The pages are the same as in the saved version, but Save will change these lines."))
            elif not both_ways[0]:
                context.tell(tr("The pages are the same as in {name}. {notice}", name=name, notice=notice))
            else:
                self._show(CompareDialog(context.window, name, both_ways, notice), name, files)

        context.state.run(tr("Comparing"), work, done)

    def _show(self, dialog: CompareDialog, name: str, other: FileSet) -> None:
        context, document = self._context, self._context.working.document

        def export_redirects(found: list[Difference], is_older: bool) -> None:
            plan = redirects_for(found, other.document if is_older else document)
            export = RedirectDialog(dialog, plan, [*other.sources, *context.working.sources], context.settings)
            if messages.run(export):
                context.tell(export.report)

        dialog.list_wanted.connect(self._export_the_list)
        dialog.redirects_wanted.connect(export_redirects)
        if messages.run(dialog):
            pairs = dialog.chosen()
            title = trn(
                "Take {count} difference from {name}", "Take {count} differences from {name}", len(pairs), name=name
            )
            context.state.commit(title, lambda _working, _progress: PlannedEdit(take(document, other.document, pairs)))

    def _export_the_list(self, found: list[Difference]) -> None:
        window, working = self._context.window, self._context.working
        suggested = working.source.suggested_path("-differences.csv")
        if path := messages.file_to_write(window, tr("Export"), suggested, "CSV (*.csv)"):
            try:
                write_files({path: [differences_csv(found)]}, working.sources)
            except SitemapError as refusal:
                messages.refuse(window, tr("Exporting {name} failed.", name=path.name), refusal)
