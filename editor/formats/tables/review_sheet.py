"""What the writer and the reader of a workbook for review agree on.

Its hidden sheet holds the mark and the format's version, then the words for keeping and removing, then the headings as
they were sent, and then each page's number and values. So it can be read whatever language it was written in.
"""

from typing import Literal, get_args

from editor.formats.tables.table import Row, Table, cell
from editor.model.protocol import Field

Column = Literal["number", "title", "loc", "decision", "lastmod", "changefreq", "priority", "comment"]

MARK, VERSION = "Sitemap Editor: the pages as they were sent. Do not change this sheet.", 1
COLUMNS: tuple[Column, ...] = get_args(Column)
VALUES: tuple[Field, ...] = ("lastmod", "changefreq", "priority")
WORDS_ROW, HEADINGS_ROW, FIRST_PAGE_ROW = 1, 2, 3


def is_as_sent(sheet: Table) -> bool:
    return len(sheet.rows) >= FIRST_PAGE_ROW and cell(sheet.rows[0], 0) == MARK


def columns_named_in(row: Row, as_sent: Table) -> dict[Column, int]:
    """The place of each column whose heading is in this row."""
    places = {text.strip().casefold(): place for place, text in reversed(list(enumerate(row)))}
    headings = (heading.casefold() for heading in as_sent.rows[HEADINGS_ROW])
    return {column: places[heading] for column, heading in zip(COLUMNS, headings, strict=False) if heading in places}


def header_of(sheet: Table, as_sent: Table) -> tuple[int, dict[Column, int]]:
    """The row with the most of the headings, and their places. A title may have been put above it."""
    found = ((number, columns_named_in(row, as_sent)) for number, row in enumerate(sheet.rows[:50]))
    return max(found, key=lambda header: len(header[1]), default=(0, {}))
