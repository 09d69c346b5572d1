"""CSV files, workbooks and text lists. Any text that no other reader recognises is read as CSV or as a list."""

import codecs
from collections.abc import Iterator

from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.formats.file_format import BinaryReader, WriteOptions, Writer
from editor.formats.signatures import is_workbook
from editor.formats.tables.extension_columns import carries_all
from editor.formats.tables.table import Table
from editor.formats.tables.table_writers import csv_chunks, table_rows, text_chunks, workbook_chunks
from editor.model.document import Document


def _read_workbook(data: bytes, encoding: str | None, progress: Progress) -> Table:
    from editor.formats.tables.workbooks import read_workbook  # slow to import

    return read_workbook(data, encoding, progress)


def _csv_chunks(document: Document, options: WriteOptions, progress: Progress) -> Iterator[bytes]:
    return csv_chunks(table_rows(document, options.with_extensions, progress))


def _excel_csv_chunks(document: Document, options: WriteOptions, progress: Progress) -> Iterator[bytes]:
    """Without a byte order mark, Excel reads UTF-8 in the system's old encoding."""
    yield codecs.BOM_UTF8
    yield from _csv_chunks(document, options, progress)


def _workbook_chunks(document: Document, options: WriteOptions, progress: Progress) -> Iterator[bytes]:
    return workbook_chunks(table_rows(document, options.with_extensions, progress))


def _list_chunks(document: Document, _: WriteOptions, progress: Progress) -> Iterator[bytes]:
    return text_chunks(document.entries, document.files[0].list_line_end, progress)


def _left_out_of_a_table(document: Document, options: WriteOptions) -> list[str]:
    extended = [entry for entry in document.entries if entry.extensions]
    if options.with_extensions:
        count = sum(not carries_all(entry, document.frame) for entry in extended)
        note = trn(
            "{count} URL has rare tags, or over 20 videos or described images. Those are left out.",
            "{count} URLs have rare tags, or over 20 videos or described images. Those are left out.",
            count,
        )
    else:
        count = len(extended)
        note = trn(
            "Images, alternates and other extensions of {count} URL are left out.",
            "Images, alternates and other extensions of {count} URLs are left out.",
            count,
        )
    return [note] if count else []


def _left_out_of_a_list(document: Document, _: WriteOptions) -> list[str]:
    notes = _left_out_of_a_table(document, WriteOptions())
    if any(any(entry.values[1:]) for entry in document.entries):
        notes.append(tr("A text list holds URLs only, so dates, frequencies and priorities are left out."))
    if blank := sum(not entry.loc for entry in document.entries):
        notes.append(trn("Left out {count} row with no URL.", "Left out {count} rows with no URL.", blank))
    return notes


WORKBOOK_READER = BinaryReader(is_workbook, _read_workbook)
CSV_WRITER = Writer("csv", ".csv", tr("CSV table"), _csv_chunks, _left_out_of_a_table)
EXCEL_CSV_WRITER = Writer("excel-csv", ".csv", tr("CSV for Excel"), _excel_csv_chunks, _left_out_of_a_table)
WORKBOOK_WRITER = Writer("xlsx", ".xlsx", tr("Excel workbook (.xlsx)"), _workbook_chunks, _left_out_of_a_table)
LIST_WRITER = Writer("txt", ".txt", tr("Text list, one URL to a line"), _list_chunks, _left_out_of_a_list)
