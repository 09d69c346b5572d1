"""Entries as CSV, a text list or a workbook."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from editor.formats.tables.table import guarded
from editor.model import priorities
from editor.model.entry import Entry
from editor.model.protocol import FIELDS
from editor.model.work import Progress, Refusal, batches

_SHEET_ROWS, _CELL_LENGTH = 1_048_575, 32_767  # Excel's limits, less the header


def csv_bytes(rows: Iterable[Iterable[str | None]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([value and guarded(value) for value in row] for row in rows)
    return text.getvalue().encode()


def csv_chunks(entries: Sequence[Entry], progress: Progress) -> Iterator[bytes]:
    yield csv_bytes([FIELDS])
    for batch in batches(entries, progress):
        yield csv_bytes(entry.values for entry in batch)


def text_chunks(entries: Sequence[Entry], progress: Progress) -> Iterator[bytes]:
    for batch in batches(entries, progress):
        urls = (entry.loc.replace("\r", "%0D").replace("\n", "%0A") for entry in batch if entry.loc)
        yield "".join(f"{guarded(url)}\n" for url in urls).encode()


def workbook_chunks(entries: Sequence[Entry], progress: Progress) -> Iterator[bytes]:
    import xlsxwriter

    if len(entries) > _SHEET_ROWS:
        raise Refusal(f"A workbook's sheet takes {_SHEET_ROWS:,} rows at most. Export as CSV instead.")
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Sitemap")
        sheet.write_row(0, 0, FIELDS, workbook.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for place, width in enumerate((80, 26, 12, 9)):
            sheet.set_column(place, place, width)
        for batch in batches(range(len(entries)), progress):
            for row in batch:
                for place, value in enumerate(entries[row].values):
                    if value and len(value) > _CELL_LENGTH:
                        raise Refusal(f"Row {row + 1:,} holds more text than fits in a cell. Export as CSV instead.")
                    if value and _survives_as_number(value):
                        sheet.write_number(row + 1, place, float(value))
                    elif value:
                        sheet.write_string(
                            row + 1, place, "'" + value if value[0] in "'#" and guarded(value) != value else value
                        )
    yield output.getvalue()


def _survives_as_number(value: str) -> bool:
    return len(value) < 10 and priorities.valid(value) is not None and str(float(value)) == value
