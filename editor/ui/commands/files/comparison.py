"""Comparing the document with another sitemap, or with its saved version."""

from collections.abc import Sequence
from pathlib import Path

from editor.base.errors import SitemapError
from editor.base.progress import Progress, stage
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.files.file_opener import open_together
from editor.files.guarded_write import write_files
from editor.formats.common.read_result import ReadOptions
from editor.model.document import Document
from editor.operations.exchange.comparison import Difference, compare, take
from editor.operations.exchange.import_plan import check_kinds
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.files.comparison import CompareDialog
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

        def work(progress: Progress) -> tuple[Document, list[list[Difference]], str]:
            other, _, notices = open_together(
                paths, ReadOptions(encoding, self._context.working.site), stage(progress, 0, 0.5)
            )
            check_kinds(document, other)
            both_ways = [
                compare(other, document, stage(progress, 0.5, 0.75)),
                compare(document, other, stage(progress, 0.75, 1)),
            ]
            notice = tr("In {name}: {names}", name=name, names=shortened(" ".join(notices), 400)) if notices else ""
            return other, both_ways, notice

        def done(result: tuple[Document, list[list[Difference]], str]) -> None:
            other, both_ways, notice = result
            if not both_ways[0] and paths == context.working.paths and context.working.edited_files():
                context.views.switch_to("changes")
                context.tell(tr("The pages are the same as in the saved version, but Save will change these lines."))
            elif not both_ways[0]:
                context.tell(tr("The pages are the same as in {name}. {notice}", name=name, notice=notice))
            elif messages.run(dialog := CompareDialog(context.window, name, both_ways, notice, self._export)):
                pairs = dialog.chosen()
                title = trn(
                    "Take {count} difference from {name}", "Take {count} differences from {name}", len(pairs), name=name
                )
                context.state.commit(title, lambda _working, _progress: PlannedEdit(take(document, other, pairs)))

        context.state.run(tr("Comparing"), work, done)

    def _export(self, ending: str, content: bytes) -> None:
        window = self._context.window
        if path := messages.file_to_write(
            window, tr("Export"), self._context.working.source.suggested_path(ending), "CSV (*.csv)"
        ):
            try:
                write_files({path: [content]}, self._context.working.sources)
            except SitemapError as refusal:
                messages.refuse(window, tr("Exporting {name} failed.", name=path.name), refusal)
