"""Converts a table and its mapping to entries. A cell that can't be understood is imported unchanged."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta

from editor.base.patterns import lazy_pattern
from editor.base.progress import Progress, no_progress
from editor.base.translation import tr
from editor.base.words import quoted
from editor.formats.common import limits
from editor.formats.common.read_result import NeedsDateOrder, NeedsSite, ReadOptions, ReadResult
from editor.formats.tables.column_map import ColumnMap
from editor.formats.tables.column_names import title_column
from editor.formats.tables.detail_columns import columns_named_in, with_details
from editor.formats.tables.extension_columns import extended
from editor.formats.tables.page_rows import PageRows
from editor.formats.tables.table import (
    Table,
    cell,
    is_address,
    is_path,
    unguarded,
)
from editor.model.document import Document
from editor.model.edits import new_entries
from editor.model.entry import Entry
from editor.model.extensions.edits import declaring
from editor.model.frame import Frame
from editor.model.markup import as_value
from editor.model.pages import sites
from editor.model.protocol import FIELDS, Field
from editor.model.values import dates, priorities
from editor.model.values.frequencies import in_protocol_words
from editor.model.values.validity import is_valid

Column = list[str | None]

_EXPONENT = lazy_pattern(r"\d(?:\.\d+)?e[+-]?0\d?|\d(?:\.\d+)?e-\d", re.I | re.A)
_SERIAL_DAY = lazy_pattern(r"[34]\d{4}(?:\.\d+)?|5[0-4]\d{3}(?:\.\d+)?", re.A)  # 1982 to 2050
_SERIAL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_TWO_DIGIT_YEAR = lazy_pattern(r"\d\d[-/.]\w{1,3}[-/.]\d\d\b")


def to_reading(table: Table, mapping: ColumnMap, options: ReadOptions, progress: Progress = no_progress) -> ReadResult:
    pages = PageRows(table, mapping, all_rows=options.all_rows)
    kept = list(pages.read(progress))
    limits.check_entries(len(kept))

    def column(place: int | None) -> Column:
        if place is None:
            return [None] * len(kept)
        return [as_value(unguarded(cell(row, place))) for _, row in kept]

    locs, *others = (column(mapping.columns.get(field)) for field in FIELDS)
    tidied = (tidied_column(field, texts, options.date_order) for field, texts in zip(FIELDS[1:], others, strict=True))
    values = zip(_absolute(locs, options.site), *tidied, strict=True)
    frame = Frame.blank()
    entries = new_entries(frame, list(values))
    if mapping.columns.keys() & {"images", "alternates"}:
        images, alternates = column(mapping.columns.get("images")), column(mapping.columns.get("alternates"))
        entries = [
            extended(entry, frame, image_cell, alternate_cell)
            for entry, image_cell, alternate_cell in zip(entries, images, alternates, strict=True)
        ]
    details = {
        one: list(tidied_column("lastmod", column(place), options.date_order))
        if one.detail.type == "date"
        else column(place)
        for place, one in columns_named_in(mapping.header).items()
    }
    cells = {
        entry.id: {one: texts[row] or "" for one, texts in details.items()}
        for row, entry in enumerate(entries)
        if details
    }
    entries = [with_details(entry, frame, cells[entry.id]) for entry in entries] if details else entries
    frame = declaring(frame, entries)
    title_place = title_column(mapping.header) if options.with_titles else None
    titles = {
        entry.loc: title for entry, title in zip(entries, column(title_place), strict=True) if entry.loc and title
    }
    lines = [line for line, _ in kept]
    document = Document.of(frame, entries)
    document.files[0].list_line_end = table.line_end if table.is_list else "\n"
    reading = ReadResult(
        document,
        "text" if table.is_list else "table",
        lambda: lines,
        [*table.repairs, *pages.repairs],
        [
            *table.notices,
            *pages.notices,
            *_about_years(others[0], entries),
            *_about_columns(table, mapping, title_place),
        ],
        table.encoding,
        columns=set(mapping.columns),
        details=cells,
        titles=titles,
        has_other_sheets=table.has_other_sheets,
        misread=table.misread,
    )
    reading.keep_misread_if_in_an_entry()
    return reading


def _absolute(locs: Column, site: str | None) -> Column:
    paths = [loc for loc in locs if loc and is_path(loc) and not loc.startswith("//")]
    if paths and site:
        return [(sites.made_absolute(loc, site) or loc) if loc and is_path(loc) else loc for loc in locs]
    if len(paths) * 2 > len(locs):
        raise NeedsSite(
            tr("The table lists paths such as {paths}, so it needs the site's address.", paths=quoted(paths[0]))
        )
    return locs


def tidied_column(field: Field, texts: Column, order: dates.DateOrder | None = None) -> Iterator[str | None]:
    """Converts a column's cells from a spreadsheet's spelling to the protocol's."""
    distinct = set(filter(None, texts))
    tidy: dict[str | None, str] = {}
    if field == "lastmod":
        in_full = {} if order else dates.with_full_years(distinct)
        order = order or _date_order(distinct - in_full.keys())
        tidy = {text: dates.to_w3c(in_full.get(text, text), order) or _from_serial(text) or text for text in distinct}
    elif field == "changefreq":
        tidy = {text: in_protocol_words(text) or text for text in distinct}
    elif field == "priority":
        tidy = {text: _as_decimal(text) for text in distinct}
    return (tidy.get(text, text) for text in texts)


def can_be_read(field: Field, text: str) -> bool:
    """Whether a cell gives a valid value, or is empty. A date may have the day or the month first."""
    text = unguarded(text)
    if not text or field == "loc":
        return not text or is_address(text)
    orders: tuple[dates.DateOrder, ...] = ("dmy", "mdy")
    return any(is_valid(field, next(tidied_column(field, [text], order))) for order in orders)


def _as_decimal(text: str) -> str:
    plain = priorities.with_point(unicodedata.normalize("NFKC", text))
    plain = str(float(plain)) if _EXPONENT.fullmatch(plain) else plain
    return text if priorities.number(plain) is None else plain


def _date_order(texts: Iterable[str]) -> dates.DateOrder | None:
    unusual = sorted(text for text in texts if not dates.W3C.fullmatch(text))
    proven = dates.possible_orders(unusual)
    if len(proven) == 1:
        return proven.pop()
    for text in unusual:
        day_first, month_first = dates.to_w3c(text, "dmy"), dates.to_w3c(text, "mdy")
        if day_first and month_first and day_first != month_first:
            reason = (
                tr("other dates in the column disagree") if proven else tr("no other date in the column settles it")
            )
            raise NeedsDateOrder(
                tr(
                    "{text} could be {day_first} or {month_first}, and {reason}.",
                    text=quoted(text),
                    day_first=day_first[:10],
                    month_first=month_first[:10],
                    reason=reason,
                )
            )
    return None if proven else "dmy"


def _from_serial(text: str) -> str | None:
    """Converts a number of days since 1900, which is how a date shows once it has lost its cell format."""
    if not _SERIAL_DAY.fullmatch(text):
        return None
    moment = _SERIAL_EPOCH + timedelta(seconds=round(float(text) * 86_400))
    return f"{moment:%Y-%m-%dT%H:%M:%S}".removesuffix("T00:00:00")


def _about_years(texts: Column, entries: list[Entry]) -> Iterator[str]:
    for text, entry in zip(texts, entries, strict=True):
        if text and text != entry.lastmod and _TWO_DIGIT_YEAR.match(text):
            yield tr(
                "Some years have only two digits: {text} was read as {lastmod}.",
                text=quoted(text),
                lastmod=entry.lastmod,
            )
            return


def _about_columns(table: Table, mapping: ColumnMap, title_place: int | None) -> Iterator[str]:
    filled = {place for row in table.rows[mapping.first_row :] for place, text in enumerate(row) if text.strip()}
    unused = [
        quoted(name, 30) if (name := cell(mapping.header, place)) else tr("column {number}", number=place + 1)
        for place in sorted(
            filled.difference(mapping.columns.values(), columns_named_in(mapping.header), [title_place])
        )
        if not mapping.header or place < len(mapping.header)
    ]
    if unused:
        names = ", ".join(unused[:5])
        if len(unused) > 5:
            names = tr("{names} and {count} more", names=names, count=len(unused) - 5)
        yield tr("Columns not used: {names}.", names=names)
