"""How the pages do in Google: their statistics, their search queries, and whether they are indexed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from editor.base.progress import Progress, stage
from editor.base.words import counted, shortened
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import new_entries
from editor.model.frame import Frame
from editor.model.markup import as_value
from editor.model.page_facts import Figures
from editor.operations.import_plan import plan_import
from editor.operations.steps import for_import
from editor.query.search_figures import by_page_key, missing_pages
from editor.ui.commands.web.google_access import GoogleAccess
from editor.ui.dialogs.bulk_dialog import BulkDialog
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.dialogs.table_forms import by_ranking
from editor.ui.panels.reports_panel import Report, ReportsPanel
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.table.columns import SEARCH_COLUMNS
from editor.ui.widgets import messages
from editor.web.google import inspection
from editor.web.google.console import MOST_DAYS, USUAL_DAYS, Console

Ranking = Mapping[str, Figures]

_PERIODS = {
    7: "The last 7 days",
    USUAL_DAYS: "The last 28 days",
    90: "The last 90 days",
    MOST_DAYS: "The last 16 months",
}


class SearchCommands:
    """Gets search statistics and index states, and shows them as columns and reports."""

    def __init__(self, google: GoogleAccess, reports: ReportsPanel) -> None:
        self._google, self._reports = google, reports
        self._context, self._state = google.web.context, google.web.context.state
        self._days = USUAL_DAYS
        self._pages: Ranking = {}

    def ask_for_statistics(self, then: Callable[[], object] = lambda: None) -> None:
        dialog = FormDialog(self._context.window, "Search Statistics", "Get Them")
        period = dialog.form.choice("&Period:", _PERIODS, self._days)
        dialog.form.note(
            "Clicks, impressions and position come from Search Console as columns. "
            "Its figures lag two or three days, and a page without any may still be indexed."
        )
        if not messages.run(dialog):
            return
        self._days, address, working = period.value(), self._google.web.likely_address(), self._context.working

        def work(console: Console, progress: Progress) -> tuple[Ranking, Ranking, Ranking]:
            site = console.property_of(address, working.urls.texts)
            pages = console.pages(site, self._days, stage(progress, 0, 0.9))
            return pages, console.queries(site, self._days), missing_pages(working, pages)

        def done(found: tuple[Ranking, Ranking, Ranking]) -> None:
            self._show_statistics(*found)
            if self._pages:
                then()

        self._google.run("Getting search statistics", work, done)

    def page_queries(self) -> None:
        row = self._context.table.current_row
        page = None if row is None else self._context.working.document.entries[row].loc
        if page is None:
            self._context.tell("Choose a page's row first.")
            return
        self._google.run(
            "Getting search queries",
            lambda console, _: console.queries(console.property_of(page), self._days, page),
            lambda found: self._reports.post(
                "Queries for one page", self._report(shortened(page, 100), "Query", found)
            ),
        )

    def prioritise(self) -> None:
        if not self._context.working.figures:
            self.ask_for_statistics(self.prioritise)
            return

        def numbers(name: str) -> dict[str, float]:
            return {url: getattr(figures, name) for url, figures in self._pages.items()}

        settings = by_ranking({name: name.title() for name in Figures._fields}, numbers, "Search Console")
        self._context.preview(BulkDialog(self._context.table, "Priority by Clicks", settings))

    def inspect(self) -> None:
        pages = [
            entry.loc for entry in self._context.working.document.at(self._context.table.selected_rows()) if entry.loc
        ]
        address = self._google.web.likely_address()
        lines: list[list[str]] = []

        def work(console: Console, progress: Progress) -> list[str]:
            return inspection.inspect(console, console.property_of(address, pages), pages, lines.append, progress)

        def show(notes: Sequence[str]) -> None:
            about = " ".join([f"What Google knows of {counted(len(lines), 'URL')}.", *notes])
            self._reports.post("Index status", Report(about, inspection.TITLES, lines.copy()))

        # What has come before a Cancel was paid for with the day's quota.
        self._google.run(
            f"Inspecting {counted(len(pages), 'URL')}", work, show, lambda: show(["Stopped."]) if lines else None
        )

    def _show_statistics(self, pages: Ranking, queries: Ranking, missing: Ranking) -> None:
        self._pages = pages
        self._state.set_figures(by_page_key(pages))
        self._context.columns.show(*SEARCH_COLUMNS)
        site = self._report("The whole site", "Query", queries)
        self._reports.post("Top queries", site._replace(verb="For the Current Page", act=lambda _: self.page_queries()))
        self._show_missing(missing)
        said = f"Search Console has figures for {counted(len(pages), 'page')}."
        self._context.results.post("result", said, [("Priority by Clicks…", self.prioritise)] if pages else [])

    def _show_missing(self, missing: Ranking) -> None:
        report = self._report("Pages that get clicks but are not listed", "URL", missing)
        verb = "Add to the Sitemap" if missing else ""
        self._reports.post(
            "Missing from the sitemap", report._replace(verb=verb, act=partial(self._add, list(missing)))
        )

    def _add(self, pages: list[str], chosen: list[int]) -> None:
        def show(change: Change) -> None:
            self._context.table.reveal(change)
            self._show_missing(missing_pages(working, self._pages))

        working, frame = self._context.working, Frame.blank()
        wanted = [(as_value(pages[line]),) for line in chosen or range(len(pages))]
        result = plan_import(working.document, Document.of(frame, new_entries(frame, wanted)), "add")
        edit = PlannedEdit(result.change, for_import(working, result.change))
        self._state.commit(f"Add {counted(result.added, 'URL')}", edit, show)

    def _report(self, subject: str, key: str, ranking: Ranking) -> Report:
        lines = [
            (name, f"{one.clicks:,}", f"{one.impressions:,}", f"{one.position:.1f}") for name, one in ranking.items()
        ]
        about = f"{subject}, in {_PERIODS[self._days].lower()}: {f'{len(lines):,}' if lines else 'none'}."
        return Report(about, (key, *map(str.title, Figures._fields)), lines)
