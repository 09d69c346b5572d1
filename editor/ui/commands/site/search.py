"""How the pages do in Google: their statistics, their search queries, and whether they are indexed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from editor.base.progress import Progress, stage
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import new_entries
from editor.model.frame import Frame
from editor.model.markup import as_value
from editor.model.pages.figures import Figures
from editor.operations.exchange.import_plan import plan_import
from editor.operations.recipes.steps import for_import
from editor.query.search_figures import by_page_key, missing_pages
from editor.ui.commands.site.google_access import GoogleAccess
from editor.ui.dialogs.bulk.dialog import BulkDialog
from editor.ui.dialogs.bulk.table_forms import by_ranking
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.panels.reports import Report, ReportsPanel
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.table.columns import FIGURE_TITLES, SEARCH_COLUMNS
from editor.ui.widgets import messages
from editor.web.google import inspection
from editor.web.google.console import MOST_DAYS, USUAL_DAYS, Console

Ranking = Mapping[str, Figures]

_PERIODS = {
    7: tr("The last 7 days"),
    USUAL_DAYS: tr("The last 28 days"),
    90: tr("The last 90 days"),
    MOST_DAYS: tr("The last 16 months"),
}


class SearchCommands:
    """Gets search statistics and index states, and shows them as columns and reports."""

    def __init__(self, google: GoogleAccess, reports: ReportsPanel) -> None:
        self._google, self._reports = google, reports
        self._context, self._state = google.web.context, google.web.context.state
        self._days = USUAL_DAYS
        self._pages: Ranking = {}

    def ask_for_statistics(self, then: Callable[[], object] = lambda: None) -> None:
        dialog = FormDialog(self._context.window, tr("Search Statistics"), tr("Get Them"))
        period = dialog.form.choice(tr("&Period:"), _PERIODS, self._days)
        dialog.form.note(
            tr(
                "Clicks, impressions and position come from Search Console as columns. Its figures lag two "
                "or three days, and a page without any may still be indexed."
            )
        )
        if not messages.run(dialog):
            return
        self._days = period.value()
        address, working = self._google.web.likely_address(), self._context.working

        def work(console: Console, progress: Progress) -> tuple[Ranking, Ranking, Ranking]:
            site = console.property_of(address, working.urls.texts)
            pages = console.pages(site, self._days, stage(progress, 0, 0.9))
            return pages, console.queries(site, self._days), missing_pages(working, pages)

        def done(found: tuple[Ranking, Ranking, Ranking]) -> None:
            self._show_statistics(*found)
            if self._pages:
                then()

        self._google.run(tr("Getting search statistics"), work, done)

    def page_queries(self) -> None:
        row = self._context.table.current_row
        page = None if row is None else self._context.working.document.entries[row].loc
        if page is None:
            self._context.tell(tr("Choose a page's row first."))
            return
        self._google.run(
            tr("Getting search queries"),
            lambda console, _: console.queries(console.property_of(page), self._days, page),
            lambda found: self._reports.post(
                tr("Queries for one page"), self._report(shortened(page, 100), tr("Query"), found)
            ),
        )

    def prioritise(self) -> None:
        if not self._context.working.figures:
            self.ask_for_statistics(self.prioritise)
            return

        def numbers(name: str) -> dict[str, float]:
            return {url: getattr(figures, name) for url, figures in self._pages.items()}

        settings = by_ranking(FIGURE_TITLES, numbers, tr("Search Console"))
        self._context.preview(BulkDialog(self._context.table, tr("Priority by Clicks"), settings))

    def inspect(self) -> None:
        pages = [
            entry.loc for entry in self._context.working.document.at(self._context.table.selected_rows()) if entry.loc
        ]
        address = self._google.web.likely_address()
        lines: list[list[str]] = []

        def work(console: Console, progress: Progress) -> list[str]:
            return inspection.inspect(console, console.property_of(address, pages), pages, lines.append, progress)

        def show(notes: Sequence[str]) -> None:
            about = " ".join(
                [trn("What Google knows of {count} URL.", "What Google knows of {count} URLs.", len(lines)), *notes]
            )
            self._reports.post(tr("Index status"), Report(about, inspection.TITLES, lines.copy()))

        # Results that arrived before a Cancel are shown too, since they used up some of the day's quota.
        self._google.run(
            trn("Inspecting {count} URL", "Inspecting {count} URLs", len(pages)),
            work,
            show,
            lambda: show([tr("Stopped.")]) if lines else None,
        )

    def _show_statistics(self, pages: Ranking, queries: Ranking, missing: Ranking) -> None:
        self._pages = pages
        self._state.set_figures(by_page_key(pages))
        self._context.columns.show(*SEARCH_COLUMNS)
        site = self._report(tr("The whole site"), tr("Query"), queries)
        self._reports.post(
            tr("Top queries"), site._replace(verb=tr("For the Current Page"), act=lambda _: self.page_queries())
        )
        self._show_missing(missing)
        said = trn(
            "Search Console has figures for {count} page.", "Search Console has figures for {count} pages.", len(pages)
        )
        self._context.results.post("result", said, [(tr("Priority by Clicks…"), self.prioritise)] if pages else [])

    def _show_missing(self, missing: Ranking) -> None:
        report = self._report(tr("Pages that get clicks but are not listed"), "URL", missing)
        verb = tr("Add to the Sitemap") if missing else ""
        self._reports.post(
            tr("Missing from the sitemap"), report._replace(verb=verb, act=partial(self._add, list(missing)))
        )

    def _add(self, pages: list[str], chosen: list[int]) -> None:
        def show(change: Change) -> None:
            self._context.table.reveal(change)
            self._show_missing(missing_pages(working, self._pages))

        working, frame = self._context.working, Frame.blank()
        wanted = [(as_value(pages[line]),) for line in chosen or range(len(pages))]
        result = plan_import(
            working.document, Document.of(frame, new_entries(frame, wanted)), "add", takes_near_duplicates=True
        )
        edit = PlannedEdit(result.change, for_import(working, result.change))
        self._state.commit(trn("Add {count} URL", "Add {count} URLs", result.added), edit, show)

    def _report(self, subject: str, key: str, ranking: Ranking) -> Report:
        lines = [
            (name, f"{one.clicks:,}", f"{one.impressions:,}", f"{one.position:.1f}") for name, one in ranking.items()
        ]
        period = _PERIODS[self._days].lower()
        about = tr("{subject}, in {period}: {count}.", subject=subject, period=period, count=len(lines) or tr("none"))
        return Report(about, (key, *FIGURE_TITLES.values()), lines)
