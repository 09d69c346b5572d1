"""The commands that bring rows in from other files, and write them out in other formats."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.checks.checker import Checker
from editor.checks.fixes import fix_safely
from editor.checks.problem_report import problem_csv_chunks
from editor.checks.rule_list import RULES
from editor.files.file_reader import load_file
from editor.files.guarded_write import write_files
from editor.files.outputs import Output, contents_of
from editor.formats import writer
from editor.formats.common.read_result import ReadResult
from editor.formats.file_format import Loaded
from editor.formats.tables.table import Table
from editor.model.document import Document
from editor.model.entry import column
from editor.model.protocol import Kind
from editor.model.severity import Severity
from editor.moves.edited_urls import EditedUrls
from editor.operations.exchange.client_review import ClientReview
from editor.operations.exchange.export import for_export, split
from editor.operations.file.fixes import FixSafely
from editor.operations.recipes.steps import Step
from editor.query.filters import STATES
from editor.ui.commands.context import CommandContext
from editor.ui.commands.files.opener import OpenCommands
from editor.ui.commands.files.saver import may_overwrite
from editor.ui.dialogs.files.export import FOR_REVIEW, ExportDialog, Target
from editor.ui.dialogs.files.review_import import ReviewDialog
from editor.ui.dialogs.files.table_import import ImportDialog
from editor.ui.state.planned_edit import planner_of
from editor.ui.widgets import messages
from editor.working.working_copy import WorkingCopy

_FIX, _SHOW, _GO_ON = tr("Apply Safe Fixes"), tr("Show the Errors"), tr("Export Anyway")


def import_into(
    context: CommandContext, name: str, loaded: Loaded, row: int | None = None, file: int | None = None
) -> None:
    try:
        if isinstance(loaded, ReadResult) and loaded.misread:
            raise SitemapError(" ".join([loaded.misread.in_words, tr("Open it by itself to choose its encoding.")]))
        dialog = ImportDialog(
            context.window, name, loaded, context.working, row, context.views.pane.file if file is None else file
        )
    except SitemapError as refusal:
        messages.refuse(context.window, tr("Nothing can be imported from {name}.", name=name), refusal)
        return
    context.preview(dialog, context.table.reveal)


def _titles_in(part: Document, working: WorkingCopy) -> dict[str, str]:
    return {entry.loc: title for entry in part.entries if entry.loc and (title := working.title_of(entry))}


def _read(path: Path, progress: Progress) -> Loaded | ClientReview:
    loaded = load_file(path, None, progress)
    return ClientReview(loaded, progress) if isinstance(loaded, Table) and loaded.as_sent else loaded


class ExchangeCommands:
    """Import, Export, Export Problems and Export Report."""

    def __init__(
        self,
        context: CommandContext,
        opener: OpenCommands,
        show_problems: Callable[[], None],
        export_redirects: Callable[[EditedUrls], None],
    ) -> None:
        self._context, self._state = context, context.state
        self._opener = opener
        self._show_problems, self._export_redirects = show_problems, export_redirects
        self._last_format: Target | None = None

    def import_file(self) -> None:
        context = self._context
        path = messages.file_to_open(
            context.window, tr("Import"), self._context.working.source.path, messages.SITEMAP_FILES
        )
        if path and not self._state.is_open:
            self._opener.load([path])
        elif path:
            context.state.run(
                tr("Reading {name}", name=path.name), partial(_read, path), partial(self._import, path.name)
            )

    def _import(self, name: str, read: Loaded | ClientReview) -> None:
        context = self._context
        if isinstance(read, ClientReview):
            context.preview(ReviewDialog(context.window, name, read, context.working), context.table.reveal)
        else:
            import_into(context, name, read)

    def export_for_review(self) -> None:
        self._last_format = FOR_REVIEW
        self.export()

    def export(self, *, splitting: bool = False) -> None:
        document, changes = self._state.working.document, [edit.change for edit in self._state.edits_in_force()]
        self._state.run(tr("Export"), lambda _: EditedUrls.of(document, changes), partial(self._ask, splitting))

    def _ask(self, splitting: bool, edited: EditedUrls) -> None:
        dialog = ExportDialog(
            self._context.table, None if splitting else self._last_format, edited, splitting=splitting
        )
        if not messages.run(dialog):
            if dialog.wants_redirects:
                self._export_redirects(edited)
            return
        self._last_format, target = dialog.format.value(), dialog.target()
        if target is None:
            self.export_report()
        else:  # pass ids, not rows, because a fix may delete rows
            self._check(list(column(self._context.working.document.at(dialog.scope.rows), "id")), target)

    def _check(self, ids: list[int], target: Target) -> None:
        context, state = self._context, self._state

        def work(progress: Progress) -> tuple[Document, int, bool]:
            document = state.working.document
            rows = [row for row in map(document.rows_by_id.get, ids) if row is not None and row in document.main_rows]
            part = for_export(document, rows, target.namespace)
            ignored = {
                *state.working.checker.ignored,
                *(rule.name for rule in RULES if rule.splitting_helps and target.split),
            }
            checker = Checker(part, state.working.site, ignored, progress)
            errors = checker.total(Severity.ERROR)
            return part, errors, bool(errors and fix_safely(checker, progress))

        def done(result: tuple[Document, int, bool]) -> None:
            part, errors, is_fixable = result
            question = trn("These rows have {count} error.", "These rows have {count} errors.", errors)
            is_sitemap = target.format in ("xml", "txt")
            reason = (
                tr("Search engines may refuse the file.") if is_sitemap else tr("They would be exported as they are.")
            )
            reason += "" if is_fixable else tr(" No safe fix mends what is left.")
            answers = [_FIX if is_fixable else _SHOW, _GO_ON, messages.CANCEL]
            answer = (
                messages.ask(context.window, question, reason, answers) if errors and target != FOR_REVIEW else _GO_ON
            )
            if answer == _FIX:
                step = Step(FixSafely())
                state.commit(step.title, planner_of(step), lambda _: self._check(ids, target))
            elif answer == _SHOW:
                context.filter_box.write("is:error" if state.working.checker.ids_at_fault(STATES["error"]) else "")
                self._show_problems()
            elif answer == _GO_ON:
                self._choose_path(part, target)

        context.state.run(tr("Checking"), work, done)

    def _choose_path(self, part: Document, target: Target) -> None:
        context, source = self._context, self._context.working.source
        suggested = source.suggested_path(f"-review{target.ending}" if target == FOR_REVIEW else target.ending)
        suggested = source.suggested_path(f"-export{target.ending}") if suggested == source.path else suggested
        path = messages.file_to_write(
            context.window, tr("Export the Index As") if target.split else tr("Export"), suggested, f"*{target.ending}"
        )
        if path and (how := target.split):
            context.state.run(
                tr("Splitting"),
                lambda progress: split(part, path, how, progress),
                lambda files: self._write(part, files, target),
            )
        elif path:
            self._write(part, {path: part}, target)

    def _write(self, part: Document, files: dict[Path, Document], target: Target) -> None:
        context = self._context
        *children, path = files
        titles = _titles_in(part, context.working) if target == FOR_REVIEW else None
        outputs = [
            Output(document, place, target.format, writer.is_gzip_name(place), target.with_extensions, titles)
            for place, document in files.items()
        ]

        def work(progress: Progress) -> str:
            sources = context.working.sources
            write_files(contents_of(outputs, sources, progress), sources)
            where = path.name
            if children:
                where = trn(
                    "{count} sitemap and the index, {name}",
                    "{count} sitemaps and the index, {name}",
                    len(children),
                    name=path.name,
                )
            count = len(part.entries)
            if part.kind is Kind.URLSET:
                exported = trn(
                    "Exported {count} URL to {where}.", "Exported {count} URLs to {where}.", count, where=where
                )
            else:
                exported = trn(
                    "Exported {count} sitemap to {where}.", "Exported {count} sitemaps to {where}.", count, where=where
                )
            left_out = writer.left_out(part, target.format, with_extensions=target.with_extensions)
            return " ".join([exported, *left_out, self._what_next(path, target)])

        if may_overwrite(context, children):
            context.state.run(tr("Exporting {name}", name=path.name), work, context.tell)

    def _what_next(self, path: Path, target: Target) -> str:
        if target == FOR_REVIEW:
            return tr("When it comes back, import it here.")
        if target.format not in ("xml", "txt"):
            return ""
        base = target.split.base_url if target.split else self._context.working.site or "https://your-site"
        line = f"Sitemap: {base}/{path.name}"
        if target.split:
            return tr(
                "Next: put the files at {base}/, add “{line}” to robots.txt, and submit it in Search Console.",
                base=base,
                line=line,
            )
        return tr(
            "Next: put the file at your site's root, add “{line}” to robots.txt, and submit it in Search Console.",
            line=line,
        )

    def export_problems(self) -> None:
        context = self._context
        suggested = self._context.working.source.suggested_path("-problems.csv")
        if path := messages.file_to_write(context.window, tr("Export Problems"), suggested, "CSV (*.csv)"):
            context.state.run(
                tr("Exporting {name}", name=path.name),
                lambda progress: write_files(
                    {path: problem_csv_chunks(self._context.working.checker, progress)}, self._context.working.sources
                ),
                lambda _: context.tell(tr("Exported the problems to {name}.", name=path.name)),
            )

    def export_report(self) -> None:
        """Exports the report in the format that its name ends in. After a crawl, it includes the audit of the site."""
        from editor.operations.site.audited_sitemap import as_audited
        from editor.report.report_formats import write_report
        from editor.report.sitemap_report import sitemap_report
        from editor.site.audit import Audit

        def write(path: Path, progress: Progress) -> None:
            crawl = working.crawl
            audit = Audit.of(as_audited(working), crawl, progress=progress) if crawl else None
            write_report(path, sitemap_report(working, audit), working.sources)

        def tell(path: Path) -> None:
            show = (tr("Open It"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path)))
            context.results.post("result", tr("Exported the report to {file}.", file=path.name), [show])

        context, working = self._context, self._context.working
        suggested = working.source.suggested_path("-report.pdf")
        if path := messages.file_to_write(context.window, tr("Export Report"), suggested, messages.REPORT_FILES):
            context.state.run(tr("Exporting {file}", file=path.name), partial(write, path), lambda _: tell(path))
