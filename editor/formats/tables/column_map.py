"""Which column holds which field. Header names decide if there are any; dates and numbers alone never do."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from editor.base.errors import SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.tables.column_names import Meaning, named_columns
from editor.formats.tables.table import (
    SAMPLE_ROWS,
    Row,
    Table,
    cell,
    is_address,
    is_comment,
    is_date,
    is_frequency,
    is_priority,
)
from editor.model.values.urls import is_absolute

_WIDEST = 500
_TITLE_ROWS = 50
_STATUS_CODE = lazy_pattern(r"[2-5][0-2]\d(?:\.0| \D*)?")


@dataclass(frozen=True)
class ColumnMap:
    """Where a table's data begins, and what each of its columns means."""

    first_row: int  # of the data
    header: list[str]  # empty if the table has none
    columns: dict[Meaning, int]


def guess_mapping(table: Table) -> ColumnMap:
    filled = (
        (number, [text.strip() for text in row[:_WIDEST]])
        for number, row in enumerate(table.rows)
        if any(map(str.strip, row)) and not (is_comment(row) and "loc" not in named_columns(list(row[1:_WIDEST])))
    )
    sample = dict(islice(filled, SAMPLE_ROWS))
    mapping = _by_header(sample) or _by_content(sample)
    if mapping is None:
        raise SitemapError(
            tr("No URLs were found. This is not a sitemap, and none of its columns holds page addresses.")
        )
    return mapping


def address_count(table: Table) -> int:
    try:
        mapping = guess_mapping(table)
    except SitemapError:
        return 0
    return sum(is_address(cell(row, mapping.columns["loc"])) for row in table.rows)


def _by_header(sample: dict[int, list[str]]) -> ColumnMap | None:
    """Maps by a row that names the URL column. A title may read "Pages" too, so the row with most names wins."""
    found = []
    for number, row in list(sample.items())[:_TITLE_ROWS]:
        named = named_columns(row)
        if "loc" not in named or any(map(is_absolute, row)):
            continue
        below = [other for place, other in sample.items() if place > number]
        with_addresses = [column for column in named["loc"] if any(is_address(cell(other, column)) for other in below)]
        if with_addresses or len(named) > 1 or not below:
            found.append(_named(number, row, (with_addresses or named["loc"])[0], below))
    return max(found, key=lambda mapping: len(mapping.columns), default=None)


def _named(number: int, header: list[str], loc: int, below: list[list[str]]) -> ColumnMap:
    named = named_columns(header)
    columns = {meaning: places[0] for meaning, places in named.items()}
    columns["loc"] = loc
    if "changefreq" not in columns and (frequencies := columns_of(below, is_frequency)):
        columns["changefreq"] = frequencies[0]
    columns.pop("maybe_status", None)
    if statuses := [place for place in named.get("maybe_status", ()) if _holds_statuses(below, place)]:
        columns.setdefault("status", statuses[0])
    date = columns.pop("date", None)
    if date is not None and columns.keys() & {"changefreq", "priority"}:
        columns.setdefault("lastmod", date)
    return ColumnMap(number + 1, header, columns)


def _holds_statuses(rows: list[list[str]], place: int) -> bool:
    """Whether the column holds HTTP statuses, not states such as `draft`. Crawlers may write them as words."""
    texts = {cell(row, place).lower() for row in rows}
    return any(map(_STATUS_CODE.fullmatch, texts)) or not texts.isdisjoint(("not found", "moved permanently"))


def _by_content(sample: dict[int, list[str]]) -> ColumnMap | None:
    scores: Counter[int] = Counter()
    for row in sample.values():
        scores.update({place: 1 + is_absolute(text) for place, text in enumerate(row) if is_address(text)})
    if not scores:
        return None
    loc = max(sorted(scores), key=lambda place: scores[place])
    first = next(number for number, row in sample.items() if is_address(cell(row, loc)))
    rows = [row for number, row in sample.items() if number >= first]
    if len(rows) > 3 and sum(is_address(cell(row, loc)) for row in rows) * 4 < len(rows):
        return None
    above = max((number for number in sample if number < first), default=None)
    if above is not None and _is_header(sample[above], rows[0]):
        return _named(above, sample[above], loc, rows)
    columns: dict[Meaning, int] = {"loc": loc}
    tests: dict[Meaning, Callable[[str], bool]] = {
        "lastmod": is_date,
        "changefreq": is_frequency,
        "priority": is_priority,
    }
    for field, test in tests.items():
        if len(candidates := columns_of(rows, test)) == 1:
            columns[field] = candidates[0]
    if "priority" in columns and len(columns) == 2 and all(cell(row, columns["priority"]).isdigit() for row in rows):
        del columns["priority"]  # a count of clicks may be 0 and 1 too
    # A first row with a bad URL is still a row.
    return ColumnMap(above if above is not None and _is_data(sample[above]) else first, [], columns)


def _is_data(row: Row) -> bool:
    return any("://" in text.partition(" ")[0] or is_frequency(text) for text in row) or any(map(is_date, row[1:]))


def _is_header(row: Row, first_data: Row) -> bool:
    return not _is_data(row) and sum(map(bool, row)) >= min(2, len(first_data))


def columns_of(rows: list[list[str]], test: Callable[[str], object]) -> list[int]:
    """The columns in which most filled cells pass the test."""
    votes: Counter[int] = Counter()
    for row in rows:
        votes.update({place: 1 if test(text) else -1 for place, text in enumerate(row) if text})
    return sorted(place for place, vote in votes.items() if vote > 0)
