"""Settings of the bulk operations that draw on an export from another tool."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import TypeVar

from editor.base.errors import SitemapError
from editor.base.words import counted
from editor.formats.common.read_result import NeedsDateOrder
from editor.formats.tables.column_map import ColumnMap
from editor.formats.tables.export_figures import Crawl, number_columns, numbers_by_page, read_crawl
from editor.formats.tables.table import Table
from editor.model.dates import DateOrder
from editor.operations.priority_operations import ByNumber
from editor.operations.removal_operations import ApplyCrawl
from editor.ui.dialogs.bulk_forms import ABOUT_PRIORITY, FormMaker, Reader, priority_list
from editor.ui.dialogs.form import Form
from editor.ui.dialogs.import_dialog import ORDERS, column_name
from editor.ui.table.table_view import TableView
from editor.ui.widgets.value_editors import PriorityEditor

T = TypeVar("T", bound=Hashable)


def by_number(table: Table, mapping: ColumnMap) -> FormMaker:
    columns = {place: column_name(table, mapping, place) for place in number_columns(table, mapping)}
    if not columns:
        raise SitemapError("It has no column of numbers, such as clicks or views.")
    return by_ranking(columns, lambda place: numbers_by_page(table, mapping, place), "the table")


def by_ranking(columns: dict[T, str], numbers_in: Callable[[T], dict[str, float]], source: str) -> FormMaker:
    numbers = cache(numbers_in)

    def settings(form: Form, _: TableView) -> Reader:
        column = form.choice("&Rank by:", columns)
        (lowest_first,) = form.flags("", {"&Lower is better, as with a position": False})
        column.currentTextChanged.connect(lambda name: lowest_first.setChecked(name.lower().startswith("position")))
        steps = form.text("&Priorities:", "1.0 0.8 0.6 0.4 0.2")
        unmatched = form.editor(f"Rows &not in {source}:", PriorityEditor(), "")
        unmatched.lineEdit().setPlaceholderText("Leave as they are")
        form.note(f"The ranking is cut into equal shares, one for each priority, the best first. {ABOUT_PRIORITY}")
        return lambda: ByNumber(
            priorities=priority_list(steps.text()),
            numbers=numbers(column.value()),
            lowest_first=lowest_first.isChecked(),
            unmatched=unmatched.value(),
        )

    return settings


def applying_a_crawl(table: Table, mapping: ColumnMap) -> FormMaker:
    crawls: dict[DateOrder | None, Crawl]
    try:
        crawls = {None: read_crawl(table, mapping)}
    except NeedsDateOrder:
        crawls = {order: read_crawl(table, mapping, order) for order in ("dmy", "mdy")}
    crawl = next(iter(crawls.values()))

    def settings(form: Form, _: TableView) -> Reader:
        dead, noindex = form.flags(
            "Drop:",
            {f"&Dead pages: 404 and 410 ({len(crawl.dead):,})": True, f"&noindex pages ({len(crawl.noindex):,})": True},
        )
        redirects, dates = form.flags(
            "Update:",
            {
                f"&Replace {counted(len(crawl.redirects), 'redirect')} by the target": True,
                f"Fill in &missing or older dates ({len(crawl.dates):,})": True,
            },
        )
        order = form.choice("Date &order:", ORDERS)
        form.rows.setRowVisible(order, None not in crawls)
        form.note("Counts are those of the whole crawl. Pages that it didn't reach, or that gave a server error, stay.")

        def read() -> ApplyCrawl:
            if dates.isChecked() and order.value() not in crawls:
                raise SitemapError("Its dates can be read either way. Choose their order, or leave the dates out.")
            return ApplyCrawl(
                dead=crawl.dead if dead.isChecked() else [],
                noindex=crawl.noindex if noindex.isChecked() else [],
                redirects=crawl.redirects if redirects.isChecked() else {},
                dates=crawls[order.value()].dates if dates.isChecked() else {},
            )

        return read

    return settings
