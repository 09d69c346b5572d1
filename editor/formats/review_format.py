"""A workbook that someone who has never seen a sitemap can fill in."""

import io
from collections.abc import Iterator, Sequence
from datetime import date
from string import ascii_uppercase
from typing import TYPE_CHECKING

from editor.base.errors import SitemapError
from editor.base.progress import Progress, batches
from editor.base.translation import tr
from editor.formats.file_format import WriteOptions, Writer
from editor.formats.tables import review_sheet
from editor.formats.tables.review_sheet import COLUMNS, Column
from editor.formats.tables.table_writers import CELL_LENGTH, SHEET_ROWS
from editor.model.document import Document
from editor.model.entry import Entry
from editor.model.protocol import FREQUENCIES, Kind
from editor.model.values import dates, priorities, urls
from editor.model.values.page_key import page_key

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.worksheet import Worksheet

_WIDTHS: dict[Column, int] = dict(zip(COLUMNS, (7, 40, 60, 19, 16, 23, 21, 45), strict=True))
_SPARE_ROWS = 500  # with drop-down lists, for pages that are added
_FIRST_DAY = date(1901, 1, 1)  # spreadsheets disagree about the days before


def _headings() -> dict[Column, str]:
    return {
        "number": tr("No."),
        "title": tr("Page title"),
        "loc": tr("Page address"),
        "decision": tr("Keep or remove"),
        "lastmod": tr("Last changed"),
        "changefreq": tr("How often it changes"),
        "priority": tr("Importance (0 to 1)"),
        "comment": tr("Your comments"),
    }


def _chunks(document: Document, options: WriteOptions, progress: Progress) -> Iterator[bytes]:
    from xlsxwriter import Workbook

    pages = _pages_of(document)
    output = io.BytesIO()
    text_stays_text = {"strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(output, {"in_memory": True, "default_date_format": "yyyy-mm-dd", **text_stays_text}) as workbook:
        sheet, help_sheet = workbook.add_worksheet(tr("Pages")), workbook.add_worksheet(tr("How to fill this in"))
        as_sent = workbook.add_worksheet("As sent")
        _lay_out(workbook, sheet, len(pages), has_titles=bool(options.titles))
        _explain(workbook, help_sheet)
        as_sent.hide()
        as_sent.write_row(0, 0, [review_sheet.MARK, review_sheet.VERSION])
        as_sent.write_row(review_sheet.WORDS_ROW, 0, _decisions())
        as_sent.write_row(review_sheet.HEADINGS_ROW, 0, _headings().values())
        for numbers in batches(range(len(pages)), progress):
            for number in numbers:
                page = pages[number]
                sheet.write_row(number + 1, 0, _cells_of(number + 1, page, options.titles.get(page.loc or "", "")))
                as_sent.write_row(review_sheet.FIRST_PAGE_ROW + number, 0, [number + 1, *page.values])
    yield output.getvalue()


def _pages_of(document: Document) -> list[Entry]:
    """A page that is listed twice gets one row, since the reviewer can't tell the two apart."""
    if document.kind is Kind.INDEX:
        raise SitemapError(tr("A review is of pages, and this is only an index of sitemaps."))
    pages: dict[str, Entry] = {}
    for entry in document.entries:
        if entry.loc:
            pages.setdefault(page_key(entry.loc), entry)
    is_too_long = any(len(value or "") > CELL_LENGTH for page in pages.values() for value in page.values)
    if is_too_long or len(pages) + _SPARE_ROWS > SHEET_ROWS:
        raise SitemapError(tr("That is more than a workbook can hold. Export as CSV instead."))
    return list(pages.values())


def _decisions() -> list[str]:
    return [tr("Keep"), tr("Remove")]


def _cells_of(number: int, page: Entry, title: str) -> Sequence[object]:
    day = dates.day_of(page.lastmod)
    priority = priorities.valid(page.priority or "")
    return (
        number,
        title[:CELL_LENGTH],
        urls.readable(page.loc or ""),
        _decisions()[0],
        day if day and day >= _FIRST_DAY else page.lastmod,
        page.changefreq,
        page.priority if priority is None else float(priority),
    )


def _lay_out(workbook: "Workbook", sheet: "Worksheet", count: int, *, has_titles: bool) -> None:
    heading = workbook.add_format({"bold": True, "font_color": "white", "bg_color": "#24405F", "valign": "vcenter"})
    styles = {
        "number": workbook.add_format({"font_color": "#666666", "align": "left"}),
        "lastmod": workbook.add_format({"num_format": "yyyy-mm-dd"}),
        "priority": workbook.add_format({"num_format": "0.0##", "align": "center"}),
    }
    sheet.write_row(0, 0, _headings().values(), heading)
    sheet.set_row(0, 24)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, count, len(COLUMNS) - 1)
    for place, column in enumerate(COLUMNS):
        is_hidden = column == "title" and not has_titles
        sheet.set_column(place, place, _WIDTHS[column], styles.get(column), {"hidden": is_hidden})
    allowed: dict[Column, dict[str, object]] = {
        "decision": {"validate": "list", "source": _decisions()},
        "lastmod": {"validate": "date", "criteria": ">=", "value": _FIRST_DAY, "error_message": tr("Type a date.")},
        "changefreq": {"validate": "list", "source": list(FREQUENCIES)},
        "priority": {"validate": "list", "source": [tenths / 10 for tenths in range(10, -1, -1)], "show_error": False},
    }
    last = count + _SPARE_ROWS
    for column, rule in allowed.items():
        sheet.data_validation(1, COLUMNS.index(column), last, COLUMNS.index(column), rule)
    struck_out = workbook.add_format({"font_strikeout": True, "font_color": "#9C1C1C", "bg_color": "#FBE9E7"})
    is_removed = f'=${ascii_uppercase[COLUMNS.index("decision")]}2="{_decisions()[1]}"'
    rule = {"type": "formula", "criteria": is_removed, "format": struck_out}
    sheet.conditional_format(1, 0, last, COLUMNS.index("priority"), rule)


def _explain(workbook: "Workbook", sheet: "Worksheet") -> None:
    sentences = [
        tr(
            "These are the pages that search engines are told about. Change only what is wrong, and send the file back."
        ),
        tr("To take a page off the list, choose Remove. The page stays on the site. Deleting its row does nothing."),
        tr("To add a page, type its address in a new row at the end."),
        tr("If a page has moved, type its new address over the old one."),
        tr("Importance compares your pages with each other: 1 is the most important, and 0.5 is usual."),
        tr("You may sort and filter the rows, and write anything in the column for comments."),
    ]
    sheet.set_column(0, 0, 110, workbook.add_format({"text_wrap": True, "valign": "top"}))
    sheet.set_default_row(24)
    sheet.write_column(0, 0, sentences)


WRITER = Writer("review", ".xlsx", tr("Workbook for a client to review (.xlsx)"), _chunks, lambda _, __: [])
