"""Comparing the document with another sitemap, or with its saved version."""

from collections.abc import Sequence
from pathlib import Path

from editor.base.errors import SitemapError
from editor.base.progress import Progress, stage
from editor.base.words import counted, shortened
from editor.files.atomic_write import write_new
from editor.files.file_set import together
from editor.formats.common.read_result import ReadOptions
from editor.model.document import Document
from editor.operations.comparison import Difference, compare, take
from editor.operations.import_plan import check_kinds
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.compare_dialog import CompareDialog
from editor.ui.widgets import messages


class CompareCommands:
    def __init__(self, context: CommandContext) -> None:
        self._context, self._session = context, context.session

    def with_a_file(self) -> None:
        if path := messages.file_to_open(
            self._context.window, "Compare With", self._session.source.path, messages.SITEMAP_FILES
        ):
            self._compare(path.name, [path])

    def with_saved(self) -> None:
        self._compare("the saved version", self._session.paths, self._context.chosen_encoding)

    def _compare(self, name: str, paths: Sequence[Path], encoding: str | None = None) -> None:
        context, document = self._context, self._session.document

        def work(progress: Progress) -> tuple[Document, list[list[Difference]], str]:
            other, _, notices = together(
                paths, ReadOptions(encoding, self._session.checker.site), stage(progress, 0, 0.5)
            )
            check_kinds(document, other)
            both_ways = [
                compare(other, document, stage(progress, 0.5, 0.75)),
                compare(document, other, stage(progress, 0.75, 1)),
            ]
            return other, both_ways, f"In {name}: {shortened(' '.join(notices), 400)}" if notices else ""

        def done(result: tuple[Document, list[list[Difference]], str]) -> None:
            other, both_ways, notice = result
            if not both_ways[0]:
                context.tell(f"The pages are the same as in {name}. {notice}")
            elif messages.run(dialog := CompareDialog(context.window, name, both_ways, notice, self._export)):
                pairs = dialog.chosen()
                title = f"Take {counted(len(pairs), 'difference')} from {name}"
                context.run(title, lambda _: take(document, other, pairs), lambda change: context.push(title, change))

        context.run("Comparing", work, done)

    def _export(self, ending: str, content: bytes) -> None:
        window = self._context.window
        if path := messages.file_to_write(window, "Export", self._session.source.suggested_path(ending), "CSV (*.csv)"):
            try:
                write_new({path: [content]})
            except SitemapError as refusal:
                messages.refuse(window, f"Exporting {path.name} failed.", refusal)
