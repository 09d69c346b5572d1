"""What a client has changed in a workbook for review, found by comparing it with its hidden sheet."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from editor.base.errors import SitemapError
from editor.base.progress import Progress, batches, no_progress
from editor.base.translation import tr, trn
from editor.base.words import quoted
from editor.formats.common.read_result import NeedsDateOrder
from editor.formats.tables import review_sheet
from editor.formats.tables.conversion import tidied_column
from editor.formats.tables.review_sheet import COLUMNS, VALUES, Column
from editor.formats.tables.table import Row, Table, cell, is_address
from editor.model.markup import as_value
from editor.model.pages.sites import made_absolute
from editor.model.protocol import FIELDS, Field
from editor.model.values import dates, priorities, urls
from editor.model.values.page_key import page_key
from editor.model.values.validity import is_valid
from editor.operations.merge.page_edit import PageEdit, Values

_Cells = Mapping[Column, str]

_NUMBER = re.compile(r"(\d+)(?:\.0)?")


class Remark(NamedTuple):
    """A client's comment on a page, or why one of their cells was not applied."""

    url: str
    text: str


class ClientReview:
    """A row is its page by its address. Only if that is new does its number tell a moved page from an added one."""

    def __init__(self, sheet: Table, progress: Progress = no_progress) -> None:
        self.edits: list[PageEdit] = []
        self.comments: list[Remark] = []
        self.doubts: list[Remark] = []
        as_sent = _hidden_sheet_of(sheet)
        self._keep, self._remove = (cell(as_sent.rows[review_sheet.WORDS_ROW], place) for place in (0, 1))
        self._headings = dict(zip(COLUMNS, as_sent.rows[review_sheet.HEADINGS_ROW], strict=False))
        self._by_number = {
            _number_in(cell(row, 0)): _values_in(row) for row in as_sent.rows[review_sheet.FIRST_PAGE_ROW :]
        }
        self.sent = {page_key(page["loc"]): page for page in self._by_number.values() if "loc" in page}
        self._site = urls.origin_of(next(iter(self.sent), None))
        rows, self.notes = self._rows_of(sheet, as_sent)
        self._typed = {page_key(self._url_in(cells)) for cells in rows}
        self._present = {page_key(self._url_in(cells)) for cells in rows if not self._page_moved_onto_another(cells)}
        self._seen: dict[str, list[PageEdit]] = {}  # the edits that each page's first row has given
        for batch in batches(rows, progress):
            for cells in batch:
                self._read(cells)
        if gone := len(self.sent.keys() - self._seen.keys()):
            self.notes.append(
                trn(
                    "{count} row was deleted from the workbook. Its page stays, since only Remove removes it.",
                    "{count} rows were deleted from the workbook. Their pages stay, since only Remove removes them.",
                    gone,
                )
            )

    def _rows_of(self, sheet: Table, as_sent: Table) -> tuple[list[_Cells], list[str]]:
        """The filled rows, and notes on the columns. One that was emptied altogether counts as dropped."""
        top, places = review_sheet.header_of(sheet, as_sent)
        if not places.keys() & {"loc", "number"}:
            address, number = self._headings["loc"], self._headings["number"]
            raise SitemapError(
                tr(
                    "It has lost the columns “{address}” and “{number}”, which tell the pages.",
                    address=address,
                    number=number,
                )
            )
        body = [row for row in sheet.rows[top + 1 :] if any(map(str.strip, row))]
        notes = []
        for field in FIELDS:
            was_filled = sum(field in page for page in self.sent.values()) > 1
            if field in places and was_filled and len(body) > 1 and not any(cell(row, places[field]) for row in body):
                notes.append(tr("The column “{name}” is empty, so its values stay.", name=self._headings[field]))
                del places[field]
        for place, name in enumerate(sheet.rows[top]):
            if place not in places.values() and any(cell(row, place) for row in body):
                notes.append(tr("The column {name} is not one that was sent, and is left out.", name=quoted(name, 40)))
        return [{column: cell(row, place) for column, place in places.items()} for row in body], notes

    def _url_in(self, cells: _Cells) -> str:
        text = as_value(cells.get("loc", "")) or ""
        return (made_absolute(text, self._site) if is_address(text) else None) or text

    def _page_moved_onto_another(self, cells: _Cells) -> Values | None:
        """The row's page, if the address of another that was sent has been typed over its own."""
        page = self._numbered(cells)
        is_overwritten = page is not None and page_key(page["loc"]) not in self._typed
        return page if is_overwritten and page_key(self._url_in(cells)) in self.sent else None

    def _read(self, cells: _Cells) -> None:
        url = self._url_in(cells)
        overwritten = self._page_moved_onto_another(cells)
        page = overwritten or self.sent.get(page_key(url)) or self._page_by_its_number(cells, url)
        name = page["loc"] if page else url
        if comment := cells.get("comment"):
            self.comments.append(Remark(name, comment))
        if overwritten:
            self._seen.setdefault(page_key(name), [])
            self.doubts.append(
                Remark(name, tr("It was given the address of another page, {url}, so its row is left out.", url=url))
            )
            return
        if page is None and not _is_a_url(url):
            if url:
                self.doubts.append(Remark(url, tr("That is no web address, so the row is left out.")))
            return
        edits = list(self._edits_of(page, url, cells) if page else self._addition(url, cells))
        if (first := self._seen.setdefault(page_key(name), edits)) is edits:
            self.edits += edits
        elif first != edits:
            self.doubts.append(Remark(name, tr("It has several rows that differ. The first one counts.")))

    def _page_by_its_number(self, cells: _Cells, url: str) -> Values | None:
        """A row that was copied to add a page has the number of a page that is still there."""
        page = self._numbered(cells)
        if page is None or (url and page_key(page["loc"]) in self._present):
            return None
        return None if url and page_key(page["loc"]) in self._seen else page

    def _numbered(self, cells: _Cells) -> Values | None:
        number = _number_in(cells.get("number", ""))
        return self._by_number.get(number) if number else None

    def _edits_of(self, page: Values, url: str, cells: _Cells) -> Iterator[PageEdit]:
        loc = page["loc"]
        if self._is_removed(loc, cells):
            yield PageEdit(loc, "delete", page)
            return
        if "loc" in cells and page_key(url) != page_key(loc):
            if _is_a_url(url):
                yield PageEdit(loc, "change", {"loc": loc}, {"loc": url})
            else:
                self._doubt(loc, "loc", cells["loc"])
        for field in VALUES:
            old = page.get(field, "")
            if field in cells and (new := self._value(loc, field, cells[field], old)) != old:
                yield PageEdit(loc, "change", {field: old} if old else {}, {field: new} if new else {})

    def _addition(self, url: str, cells: _Cells) -> Iterator[PageEdit]:
        if not self._is_removed(url, cells):
            values: Values = {field: self._value(url, field, cells.get(field, ""), "") for field in VALUES}
            yield PageEdit(url, "add", now={"loc": url, **{field: text for field, text in values.items() if text}})

    def _is_removed(self, url: str, cells: _Cells) -> bool:
        word = cells.get("decision", "").casefold()
        is_removed = word in (self._remove.casefold(), "remove", "delete")
        if not is_removed and word not in ("", self._keep.casefold(), "keep"):
            self._doubt(url, "decision", cells["decision"])
        return is_removed

    def _value(self, url: str, field: Field, text: str, old: str) -> str:
        """The cell's value. It is the old one if the cell still shows that, or can't be understood."""
        if text == old or not text:
            return text
        try:
            new = next(tidied_column(field, [text])) or ""
        except NeedsDateOrder as refusal:
            self.doubts.append(Remark(url, str(refusal)))
            return old
        if _shows(field, new, old):
            return old
        if not is_valid(field, new):
            self._doubt(url, field, text)
            return old
        return new

    def _doubt(self, url: str, column: Column, text: str) -> None:
        reason = tr(
            "{text} under “{name}” is not understood, and is left out.", text=quoted(text), name=self._headings[column]
        )
        self.doubts.append(Remark(url, reason))


def _hidden_sheet_of(sheet: Table) -> Table:
    if sheet.as_sent is None:
        raise SitemapError(tr("It was not exported for review, or has lost its hidden sheet. Import it as a table."))
    if _number_in(cell(sheet.as_sent.rows[0], 1)) != str(review_sheet.VERSION):
        raise SitemapError(tr("It was exported by a later version of Sitemap Editor. Update the program."))
    return sheet.as_sent


def _number_in(text: str) -> str:
    return match[1] if (match := _NUMBER.fullmatch(text)) else ""


def _values_in(row: Row) -> Values:
    return {field: text for place, field in enumerate(FIELDS, 1) if (text := cell(row, place))}


def _is_a_url(text: str) -> bool:
    return urls.origin_of(text) is not None and len(text.split()) == 1


def _shows(field: Field, shown: str, value: str) -> bool:
    """A date is sent as its day, and a priority as a number."""
    if field == "priority":
        return priorities.number(shown) is not None and priorities.number(shown) == priorities.number(value)
    return shown == (str(dates.day_of(value)) if field == "lastmod" else value)
