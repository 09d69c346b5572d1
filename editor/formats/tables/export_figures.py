"""What an export says about each page: a number such as its clicks, or what a crawler found."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from editor.base.errors import SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.tables.column_map import ColumnMap
from editor.formats.tables.conversion import tidied_column
from editor.formats.tables.crawl_columns import is_noindex, said_in
from editor.formats.tables.table import SAMPLE_ROWS, Row, Table, cell, is_address
from editor.model.markup import as_value
from editor.model.values import dates
from editor.model.values.urls import is_absolute

_NUMBER = lazy_pattern(r"-?\d[\d.,]{0,24}", re.A)
_GROUPED = {mark: lazy_pattern(rf"-?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?:[^\d{mark}]\d+)?") for mark in ".,"}
_POPULARITY = lazy_pattern(r"clicks|klicks|clics|views|aufrufe|sessions|^(?:organic )?traffic$|inlinks", re.I)
_GONE = ("404", "410", "not found", "gone")  # a server error or a blocked crawler says nothing about the page


@dataclass
class CrawlExport:
    """What a crawler's export says about the pages that it reached."""

    dead: list[str] = field(default_factory=list)
    noindex: list[str] = field(default_factory=list)
    redirects: dict[str, str] = field(default_factory=dict)
    dates: dict[str, str] = field(default_factory=dict)


def number_columns(table: Table, mapping: ColumnMap) -> list[int]:
    """The columns that hold numbers, the likeliest measure of popularity first."""
    votes: Counter[int] = Counter()
    for row in table.rows[mapping.first_row :][:SAMPLE_ROWS]:
        votes.update({place: 1 if _NUMBER.fullmatch(_bare(text)) else -1 for place, text in enumerate(row) if text})
    places = [place for place, vote in votes.items() if vote > 0]
    return sorted(places, key=lambda place: (not _POPULARITY.search(cell(mapping.header, place)), place))


def numbers_by_page(table: Table, mapping: ColumnMap, place: int) -> dict[str, float]:
    """The number in column `place` for each URL. The numbers of a repeated URL are added up."""
    cells = [(url, text) for url, row in _pages(table, mapping) if _NUMBER.fullmatch(text := _bare(cell(row, place)))]
    # A mark groups thousands if it does so in every cell that has it.
    groupers = [mark for mark in ".," if all(_GROUPED[mark].fullmatch(text) for _, text in cells if mark in text)]
    numbers: dict[str, float] = {}
    for url, text in cells:
        ungrouped = "".join(character for character in text if character not in groupers)
        whole, _, fraction = ungrouped.replace(",", ".").rpartition(".")
        number = float(f"{whole.replace('.', '')}.{fraction}" if whole else fraction)
        numbers[url] = numbers.get(url, 0) + number
    return numbers


def read_crawl(table: Table, mapping: ColumnMap, order: dates.DateOrder | None = None) -> CrawlExport:
    crawl_columns = {"status", "why_not", "noindex", "meta_robots", "robots_header", "redirect", "lastmod"}
    if crawl_columns.isdisjoint(mapping.columns):
        raise SitemapError(
            tr("This is not a crawl export: it has no column for the status code, indexability or last change.")
        )
    pages = [(url, said_in(row, mapping)) for url, row in _pages(table, mapping)]
    lastmods = tidied_column("lastmod", [said.get("lastmod") for _, said in pages], order)
    crawl = CrawlExport()
    for (url, said), lastmod in zip(pages, lastmods, strict=True):
        target = as_value(said.get("redirect", ""))
        if said.get("status", "").lower().startswith(_GONE):
            crawl.dead.append(url)
        elif target and target != url and is_absolute(target):
            crawl.redirects[url] = target
        elif is_noindex(said):
            crawl.noindex.append(url)
        elif lastmod and dates.moment(lastmod):
            crawl.dates[url] = lastmod
    return crawl


def _pages(table: Table, mapping: ColumnMap) -> Iterator[tuple[str, Row]]:
    rows = table.rows[mapping.first_row :]
    return ((url, row) for row in rows if is_address(url := cell(row, mapping.columns["loc"])))


def _bare(text: str) -> str:
    return re.sub(r"[\s%']", "", text)
