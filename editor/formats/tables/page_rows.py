"""Which of a table's rows are pages, with their cells in the right columns."""

import re
from collections import Counter
from collections.abc import Iterator

from editor.base.patterns import lazy_pattern
from editor.base.progress import Progress, batches
from editor.base.translation import tr, trn
from editor.formats.common.read_result import Repair
from editor.formats.tables.column_map import ColumnMap
from editor.formats.tables.crawl_columns import is_crawl, is_indexable_html, said_in
from editor.formats.tables.table import Row, Table, cell, is_comment, is_date, is_frequency
from editor.model.protocol import FIELDS
from editor.model.values import dates
from editor.model.values.urls import is_absolute

_NOT_A_PAGE = lazy_pattern(r"\((?:not set|other)\)|(?:grand )?totals?:?|summe?|gesamt|```\w*|:?---+:?", re.I)
_SPLIT_PRIORITY = lazy_pattern(r"0,\d{1,4}|1,0{1,4}")


class PageRows:
    """Picks the rows of a table that are pages, and counts what it leaves out."""

    def __init__(self, table: Table, mapping: ColumnMap, *, all_rows: bool) -> None:
        self._table, self._mapping = table, mapping
        self._only_indexable = is_crawl(mapping) and not all_rows
        self._places = [mapping.columns[field] for field in FIELDS if field in mapping.columns]
        above = table.rows[: mapping.first_row - 1 if mapping.header else mapping.first_row]
        self._left_out = Counter(above=sum(any(map(str.strip, row)) for row in above))
        self.repairs: list[Repair] = []

    @property
    def notices(self) -> list[str]:
        counts = [self._left_out[why] for why in ("above", "comment", "no page", "crawl")]
        above, comments, no_pages, others = counts
        notices = (
            trn("Left out {count} line above the table.", "Left out {count} lines above the table.", above),
            trn(
                "Left out {count} comment line in the table.", "Left out {count} comment lines in the table.", comments
            ),
            trn(
                "Left out {count} row with no page, such as totals.",
                "Left out {count} rows with no page, such as totals.",
                no_pages,
            ),
            trn(
                "Left out {count} row that the crawl doesn't list as an indexable HTML page.",
                "Left out {count} rows that the crawl doesn't list as an indexable HTML page.",
                others,
            ),
        )
        return [notice for notice, count in zip(notices, counts, strict=True) if count]

    def read(self, progress: Progress) -> Iterator[tuple[int, Row]]:
        """Each page's line in the file, and its cells."""
        table, loc = self._table, self._mapping.columns["loc"]
        for batch in batches(range(self._mapping.first_row, len(table.rows)), progress):
            for number in batch:
                row, line = table.rows[number], table.lines[number]
                if not cell(row, loc).startswith("http") and not (row := self._if_a_page(row)):
                    continue
                if table.separator and len(row) > len(self._mapping.header):
                    row = self._rejoined(row, line)
                if self._only_indexable and not is_indexable_html(said_in(row, self._mapping)):
                    self._left_out["crawl"] += 1
                else:
                    yield line, row

    def _if_a_page(self, row: Row) -> Row:
        """The row's cells, or () if it is plainly not a page. A row with a bad URL is kept, so that it gets flagged."""
        loc = self._mapping.columns["loc"]
        url, filled = cell(row, loc), [text.strip() for text in row if text.strip()]
        if not filled or (url and url == cell(self._mapping.header, loc)):
            return ()
        if is_comment(row):
            self._left_out["comment"] += 1
            return ()
        if not url and len(filled) == 1 and is_absolute(filled[0]):
            return [""] * loc + [filled[0]]
        if _NOT_A_PAGE.fullmatch(url) or not (url or any(re.search(r"\w", cell(row, place)) for place in self._places)):
            self._left_out["no page"] += 1
            return ()
        return row

    def _rejoined(self, row: Row, line: int) -> Row:
        """Rejoins the cells of a value that was split because a separator in it wasn't quoted."""
        header, columns, separator = self._mapping.header, self._mapping.columns, self._table.separator
        surplus = len(row) - len(header) if header and any(row[len(header) :]) else 0
        priority, date, loc = columns.get("priority"), columns.get("lastmod"), columns["loc"]
        if priority is not None and _SPLIT_PRIORITY.fullmatch(separator.join(row[priority : priority + 2])):
            place, surplus, what = priority, 1, tr("priority")
        elif not surplus:
            return row
        elif date is not None and dates.to_w3c(f"{separator} ".join(row[date : date + surplus + 1])):
            place, what, separator = date, tr("date"), separator + " "
        elif len(header) == len(self._places) and not any(map(_is_a_value, row[loc + 1 : loc + surplus + 1])):
            place, what = loc, "URL"
        else:
            message = tr("The row has more cells than the header. Check that its values are in the right columns.")
            self.repairs.append(
                Repair("extra-cells", line, message, separator.join(row), separator.join(row[: len(header)]))
            )
            return row
        joined = separator.join(row[place : place + surplus + 1])
        message = tr(
            "Cells that a “{separator}” had split were read as one {what}.", separator=separator.strip(), what=what
        )
        self.repairs.append(Repair("extra-cells", line, message, separator.join(row), joined))
        return [*row[:place], joined, *row[place + surplus + 1 :]]


def _is_a_value(text: str) -> bool:
    return not text or " " in text or is_frequency(text) or bool(re.fullmatch(r"[01]\.\d+", text)) or is_date(text)
