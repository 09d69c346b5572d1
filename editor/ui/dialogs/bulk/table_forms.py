"""Settings of the bulk operations that draw on an export from another tool."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import TypeVar

from editor.base.errors import SitemapError
from editor.base.translation import tr, trn
from editor.formats.common.read_result import NeedsDateOrder
from editor.formats.tables.column_map import ColumnMap
from editor.formats.tables.export_figures import CrawlExport, number_columns, numbers_by_page, read_crawl
from editor.formats.tables.table import Table
from editor.model.severity import Severity
from editor.model.values.dates import DateOrder
from editor.model.values.page_key import page_key, page_keys
from editor.operations.rows.removal import ApplyCrawl
from editor.operations.values.priority import ByNumber
from editor.site.site_failures import SiteFailure, site_failures
from editor.site.verdict import Verdict
from editor.ui.dialogs.bulk.forms import ABOUT_PRIORITY, FormMaker, Reader, priority_list
from editor.ui.dialogs.files.table_import import ORDERS, column_name
from editor.ui.dialogs.form import Form
from editor.ui.table.view import TableView
from editor.ui.widgets.value_editors import PriorityEditor

T = TypeVar("T", bound=Hashable)


def by_number(table: Table, mapping: ColumnMap) -> FormMaker:
    columns = {place: column_name(table, mapping, place) for place in number_columns(table, mapping)}
    if not columns:
        raise SitemapError(tr("It has no column of numbers, such as clicks or views."))
    return by_ranking(columns, lambda place: numbers_by_page(table, mapping, place), tr("the table"))


def by_ranking(columns: dict[T, str], numbers_in: Callable[[T], dict[str, float]], source: str) -> FormMaker:
    numbers = cache(numbers_in)

    def settings(form: Form, _: TableView) -> Reader:
        column = form.choice(tr("&Rank by:"), columns)
        (lowest_first,) = form.flags("", {tr("&Lower is better, as with a position"): False})
        column.currentTextChanged.connect(lambda name: lowest_first.setChecked(name.lower().startswith("position")))
        steps = form.text(tr("&Priorities:"), "1.0 0.8 0.6 0.4 0.2")
        unmatched = form.editor(tr("Rows &not in {source}:", source=source), PriorityEditor(), "")
        unmatched.lineEdit().setPlaceholderText(tr("Leave as they are"))
        form.note(
            tr(
                "The ranking is cut into equal shares, one for each priority, the best first. {about_priority}",
                about_priority=ABOUT_PRIORITY,
            )
        )
        return lambda: ByNumber(
            priorities=priority_list(steps.text()),
            numbers=numbers(column.value()),
            lowest_first=lowest_first.isChecked(),
            unmatched=unmatched.value(),
        )

    return settings


def applying_a_crawl(table: Table, mapping: ColumnMap) -> FormMaker:
    crawls: dict[DateOrder | None, CrawlExport]
    try:
        crawls = {None: read_crawl(table, mapping)}
    except NeedsDateOrder:
        crawls = {order: read_crawl(table, mapping, order) for order in ("dmy", "mdy")}
    crawl = next(iter(crawls.values()))

    def settings(form: Form, view: TableView) -> Reader:
        failures = _site_failures_in(crawl, view.rows_model.state.working.urls.texts)
        site_wide = {failure.symptom.state for failure in failures}
        for failure in failures:
            form.say(failure.in_words, Severity.WARNING)
        dead, noindex = form.flags(
            tr("Drop:"),
            {
                tr("&Dead pages: 404 and 410 ({count})", count=len(crawl.dead)): "dead" not in site_wide,
                tr("&noindex pages ({count})", count=len(crawl.noindex)): "noindex" not in site_wide,
            },
        )
        redirects, dates = form.flags(
            tr("Update:"),
            {
                trn(
                    "&Replace {count} redirect by the target",
                    "&Replace {count} redirects by the target",
                    len(crawl.redirects),
                ): "redirect" not in site_wide,
                tr("Fill in &missing or older dates ({count})", count=len(crawl.dates)): True,
            },
        )
        order = form.choice(tr("Date &order:"), ORDERS)
        form.rows.setRowVisible(order, None not in crawls)
        form.note(
            tr("Counts are those of the whole crawl. Pages that it didn't reach, or that gave a server error, stay.")
        )

        def read() -> ApplyCrawl:
            if dates.isChecked() and order.value() not in crawls:
                raise SitemapError(tr("Its dates can be read either way. Choose their order, or leave the dates out."))
            return ApplyCrawl(
                dead=crawl.dead if dead.isChecked() else [],
                noindex=crawl.noindex if noindex.isChecked() else [],
                redirects=crawl.redirects if redirects.isChecked() else {},
                dates=crawls[order.value()].dates if dates.isChecked() else {},
            )

        return read

    return settings


def _site_failures_in(crawl: CrawlExport, listed: Iterable[str]) -> list[SiteFailure]:
    """Returns the site-wide failures. An export may list only failures, so a missing page counts as OK."""
    verdicts = dict.fromkeys(page_keys(crawl.dead), Verdict("dead"))
    verdicts |= dict.fromkeys(page_keys(crawl.noindex), Verdict("noindex"))
    verdicts |= {page_key(url): Verdict("redirect", target=target) for url, target in crawl.redirects.items()}
    return site_failures((url, verdicts.get(page_key(url), Verdict("ok"))) for url in listed)
