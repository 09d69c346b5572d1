"""Entries as CSV, a text list or a workbook."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from editor.base.errors import SitemapError
from editor.base.progress import Progress, batches
from editor.base.translation import tr
from editor.formats.tables.detail_columns import columns_for, details_in
from editor.formats.tables.extension_columns import TITLES, cells_of
from editor.formats.tables.table import guarded
from editor.model.document import Document
from editor.model.entry import Entry
from editor.model.protocol import FIELDS
from editor.model.values import priorities

SHEET_ROWS, CELL_LENGTH = 1_048_575, 32_767  # Excel's limits, less the header


def csv_bytes(rows: Iterable[Iterable[str | None]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([value and guarded(value) for value in row] for row in rows)
    return text.getvalue().encode()


def table_rows(document: Document, with_extensions: bool, progress: Progress) -> Iterator[Sequence[str | None]]:
    """The header, then a row for each entry."""
    columns = columns_for(document.entries) if with_extensions else []
    yield (*FIELDS, *TITLES, *(column.heading for column in columns)) if with_extensions else FIELDS
    for batch in batches(document.entries, progress):
        for entry in batch:
            if with_extensions:
                details = details_in(entry) if columns else {}
                yield (*entry.values, *cells_of(entry, document.frame), *map(details.get, columns))
            else:
                yield entry.values


def csv_chunks(rows: Iterator[Sequence[str | None]]) -> Iterator[bytes]:
    while chunk := csv_bytes(islice(rows, 4096)):
        yield chunk


def text_chunks(entries: Sequence[Entry], line_end: str, progress: Progress) -> Iterator[bytes]:
    for batch in batches(entries, progress):
        urls = (entry.loc.replace("\r", "%0D").replace("\n", "%0A") for entry in batch if entry.loc)
        yield "".join(guarded(url) + line_end for url in urls).encode()


def workbook_chunks(rows: Iterator[Sequence[str | None]]) -> Iterator[bytes]:
    import xlsxwriter

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Sitemap")
        sheet.write_row(0, 0, next(rows), workbook.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for place, width in enumerate((80, 26, 12, 9, 60, 60)):
            sheet.set_column(place, place, width)
        for number, row in enumerate(rows, 1):
            if number > SHEET_ROWS or any(len(value or "") > CELL_LENGTH for value in row):
                raise SitemapError(
                    tr("Row {number} is more than a workbook can hold. Export as CSV instead.", number=number)
                )
            for place, value in enumerate(row):
                if value and _survives_as_number(value):
                    sheet.write_number(number, place, float(value))
                elif value:
                    # A text cell is never run, so a guard is needed only where import would misread the value.
                    sheet.write_string(number, place, guarded(value) if value[0] in "'#" else value)
    yield output.getvalue()


def _survives_as_number(value: str) -> bool:
    return len(value) < 10 and priorities.valid(value) is not None and str(float(value)) == value
