"""Guesses a table's date and priority columns from their cells. It may be wrong, so only interactive imports use it."""

import re
from collections.abc import Callable
from dataclasses import replace

from editor.base.patterns import lazy_pattern
from editor.formats.tables.column_map import ColumnMap, columns_of
from editor.formats.tables.crawl_columns import is_crawl
from editor.formats.tables.table import SAMPLE_ROWS, Table, cell, is_date, is_priority

# Dates and small numbers under such names are something else.
_OTHER_THINGS = lazy_pattern(
    r"crawl|index|creat|expir|visit|click|impression|ctr|position|rate|ratio|score|price|cost|share|time$|size|%", re.I
)


def with_guessed_columns(table: Table, mapping: ColumnMap) -> ColumnMap:
    """Adds the first column that fits each field. A crawl export is left alone, since too many of its columns fit."""
    if is_crawl(mapping):
        return mapping
    rows = [[text.strip() for text in row] for row in table.rows[mapping.first_row :][:SAMPLE_ROWS]]
    columns = dict(mapping.columns)

    def unused(test: Callable[[str], bool]) -> list[int]:
        places = (place for place in columns_of(rows, test) if place not in columns.values())
        return [place for place in places if not _OTHER_THINGS.search(cell(mapping.header, place))]

    if dated := unused(is_date):
        columns.setdefault("lastmod", dated[0])
    # A column of only 0 and 1 is more often a count or a yes/no flag.
    if weighted := [place for place in unused(is_priority) if any(re.search("[.,]", cell(row, place)) for row in rows)]:
        columns.setdefault("priority", weighted[0])
    return replace(mapping, columns=columns)
