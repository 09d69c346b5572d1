"""From a table and its mapping to entries. A cell that can't be understood comes in as it is."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import repeat

from editor.formats import limits
from editor.formats.reading import NeedsDateOrder, NeedsSite, Reading, ReadOptions, Repair
from editor.formats.tables.extension_columns import extended
from editor.formats.tables.mapping import Mapping
from editor.formats.tables.table import (
    SAMPLE_ROWS,
    Row,
    Table,
    cell,
    is_comment,
    is_date,
    is_frequency,
    is_path,
    unguarded,
)
from editor.model import dates, priorities, urls
from editor.model.document import Document
from editor.model.edits import new_entries
from editor.model.extension_edits import declaring
from editor.model.frame import Frame
from editor.model.markup import as_value
from editor.model.protocol import FIELDS, Field
from editor.model.words import counted, quoted
from editor.model.work import Progress, batches, unobserved

Column = list[str | None]

NO = re.compile(r"no|nicht|nein|false|0", re.I)
YES = re.compile(r"yes|true|1|oui|ja", re.I)
_NOT_A_PAGE = re.compile(r"\((?:not set|other)\)|(?:grand )?totals?:?|summe?|gesamt|```\w*", re.I)
_EXPONENT = re.compile(r"\d(?:\.\d+)?e[+-]?0\d?|\d(?:\.\d+)?e-\d", re.I | re.A)
_SERIAL_DAY = re.compile(r"[34]\d{4}(?:\.\d+)?|5[0-4]\d{3}(?:\.\d+)?", re.A)  # 1982 to 2050
_SERIAL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_LEFT_OUT = {
    "above": ("line", "above the table"),
    "comment": ("comment line", "in the table"),
    "no page": ("row", "of totals, units or “(not set)”"),
    "crawl": ("row", "that the crawl doesn't list as an indexable HTML page"),
}


def to_reading(table: Table, mapping: Mapping, options: ReadOptions, progress: Progress = unobserved) -> Reading:
    repairs = list(table.repairs)
    left_out: Counter[str] = Counter()
    kept = list(_data_rows(table, mapping, options, left_out, repairs, progress))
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
        cells = column(mapping.columns.get("images")), column(mapping.columns.get("alternates"))
        entries = list(map(extended, entries, repeat(frame), *cells))
        frame = declaring(frame, entries)
    lines = [line for line, _ in kept]
    return Reading(
        Document.of(frame, entries),
        "text" if table.is_list else "table",
        lambda: lines,
        repairs,
        [*table.notices, *_notices(table, mapping, left_out)],
        table.encoding,
    )


def is_crawl(mapping: Mapping) -> bool:
    return bool(mapping.columns.keys() & {"status", "indexable", "noindex"})


def _data_rows(
    table: Table,
    mapping: Mapping,
    options: ReadOptions,
    left_out: Counter[str],
    repairs: list[Repair],
    progress: Progress,
) -> Iterator[tuple[int, Row]]:
    above = table.rows[: mapping.first_row - bool(mapping.header)]
    left_out["above"] = sum(any(map(str.strip, row)) for row in above)
    loc = mapping.columns["loc"]
    places = [mapping.columns[field] for field in FIELDS if field in mapping.columns]
    only_indexable = is_crawl(mapping) and not options.all_rows
    for batch in batches(range(mapping.first_row, len(table.rows)), progress):
        for number in batch:
            row, line = table.rows[number], table.lines[number]
            url = cell(row, loc)
            if not url.startswith("http"):
                if is_comment(row):
                    left_out["comment"] += 1
                    continue
                repeats_header = bool(url) and url == cell(mapping.header, loc)
                if repeats_header or not any(cell(row, place) for place in places):
                    continue
                has_words = any(character.isalnum() for place in places for character in cell(row, place))
                if _NOT_A_PAGE.fullmatch(url) or not (url or has_words):
                    left_out["no page"] += 1
                    continue
            if table.separator and 0 < len(mapping.header) < len(row) and any(row[len(mapping.header) :]):
                row = _rejoined(row, mapping, table.separator, line, repairs)
            if only_indexable and not _is_indexable(row, mapping):
                left_out["crawl"] += 1
            else:
                yield line, row


def _rejoined(row: Row, mapping: Mapping, separator: str, line: int, repairs: list[Repair]) -> Row:
    """A row with more cells than the header, because a decimal comma or a URL's comma wasn't quoted."""
    surplus = len(row) - len(mapping.header)
    place, what = mapping.columns["loc"], "URL"
    priority = mapping.columns.get("priority")
    date = mapping.columns.get("lastmod")
    if priority is not None and re.fullmatch(r"[01],\d+", separator.join(row[priority : priority + surplus + 1])):
        place, what = priority, "priority"
    elif date is not None and dates.to_w3c(f"{separator} ".join(row[date : date + surplus + 1])):
        place, what, separator = date, "date", separator + " "
    elif any(_is_a_value(piece.strip()) for piece in row[place + 1 : place + surplus + 1]):
        extra = separator.join(row[len(mapping.header) :])
        repairs.append(Repair("extra-cells", line, "Cells beyond the last column were left out.", extra))
        return row
    joined = separator.join(row[place : place + surplus + 1])
    message = f"The row has more cells than the header. They were read as one {what}."
    repairs.append(Repair("extra-cells", line, message, separator.join(row), joined))
    return [*row[:place], joined, *row[place + surplus + 1 :]]


def _is_a_value(text: str) -> bool:
    return not text or " " in text or is_frequency(text) or bool(re.fullmatch(r"[01]\.\d+", text)) or is_date(text)


def _is_indexable(row: Row, mapping: Mapping) -> bool:
    said = {meaning: cell(row, place) for meaning, place in mapping.columns.items()}
    return (
        (said.get("status") or "200").startswith("200")
        and "html" in (said.get("content_type") or "html").lower()
        and not NO.match(said.get("indexable", ""))
        and not YES.match(said.get("noindex", ""))
    )


def _absolute(locs: Column, site: str | None) -> Column:
    paths = [loc for loc in locs if loc and is_path(loc) and not loc.startswith("//")]
    if paths and site:
        return [(urls.made_absolute(loc, site) or loc) if loc and is_path(loc) else loc for loc in locs]
    if len(paths) * 2 > len(locs):
        raise NeedsSite(f"The table lists paths such as {quoted(paths[0])}, so it needs the site's address.")
    return locs


def tidied_column(field: Field, texts: Column, order: dates.DateOrder | None = None) -> Iterator[str | None]:
    """Cells as a spreadsheet spells them, in the protocol's spelling."""
    distinct = set(filter(None, texts))
    tidy: dict[str | None, str] = {}
    if field == "lastmod":
        order = order or _date_order(distinct)
        tidy = {text: dates.to_w3c(text, order) or _from_serial(text) or text for text in distinct}
    elif field == "changefreq":
        tidy = {text: text.lower() for text in distinct if is_frequency(text)}
    elif field == "priority":
        tidy = {text: _as_decimal(text) for text in distinct}
    return map(tidy.get, texts, texts)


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
            reason = "other dates in the column disagree" if proven else "no other date in the column settles it"
            raise NeedsDateOrder(f"{quoted(text)} could be {day_first[:10]} or {month_first[:10]}, and {reason}.")
    return None if proven else "dmy"


def _from_serial(text: str) -> str | None:
    """A date that lost its cell format shows as the number of days since 1900."""
    if not _SERIAL_DAY.fullmatch(text):
        return None
    moment = _SERIAL_EPOCH + timedelta(seconds=round(float(text) * 86_400))
    return f"{moment:%Y-%m-%dT%H:%M:%S}".removesuffix("T00:00:00")


def _notices(table: Table, mapping: Mapping, left_out: Counter[str]) -> Iterator[str]:
    for reason, (noun, description) in _LEFT_OUT.items():
        if count := left_out[reason]:
            yield f"Left out {counted(count, noun)} {description}."
    filled = {
        place for row in table.rows[mapping.first_row :][:SAMPLE_ROWS] for place, text in enumerate(row) if text.strip()
    }
    unused = [
        quoted(name, 30) if (name := cell(mapping.header, place)) else f"column {place + 1}"
        for place in sorted(filled.difference(mapping.columns.values()))
        if not mapping.header or place < len(mapping.header)
    ]
    if unused:
        more = f" and {len(unused) - 5} more" if len(unused) > 5 else ""
        yield f"Columns not used: {', '.join(unused[:5])}{more}."
