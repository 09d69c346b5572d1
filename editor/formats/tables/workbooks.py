"""Excel and OpenDocument workbooks, and ZIP files of CSVs such as Search Console's."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, datetime, time

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.formats.common import limits
from editor.formats.common.text_decoder import decode
from editor.formats.tables.column_map import address_count
from editor.formats.tables.delimited_text import read_delimited
from editor.formats.tables.table import Table

_ZIP_MAGIC, _XLS_MAGIC = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CELL_COLUMN = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})\d+"[^>/]*>')
_CELL_ROW = re.compile(rb'<(?:\w+:)?c r="[A-Z]{1,3}(\d{1,10})"[^>/]*>')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP_MAGIC, _XLS_MAGIC))


def read_workbook(data: bytes, encoding: str | None, progress: Progress) -> Table:
    """The sheet with the most URLs; a hidden one only if no other has any."""
    try:
        sheets = [(address_count(table), table) for table in _tables(data, encoding, progress)]
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        raise SitemapError(
            f"The workbook or ZIP file is damaged or protected, and can't be unpacked: {error}"
        ) from error
    with_urls = [table for count, table in sheets if count]
    if not with_urls:
        raise SitemapError("No sheet of this workbook or ZIP file has a column of URLs. Unpack a zipped sitemap first.")
    best = max(sheets, key=lambda sheet: (bool(sheet[0]) and not sheet[1].is_hidden, sheet[0]))[1]
    if others := ", ".join(f"“{table.sheet}”" for table in with_urls if table is not best):
        best.notices.append(f"The sheet “{best.sheet}” was read. These hold URLs too and were left out: {others}.")
    return best


def _tables(data: bytes, encoding: str | None, progress: Progress) -> Iterator[Table]:
    if data.startswith(_ZIP_MAGIC):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            limits.check_size(sum(member.file_size for member in archive.infolist()))
            names = archive.namelist()
            if not any(name == "content.xml" or name.startswith("xl/") for name in names):
                for name in names:
                    if name.lower().endswith((".csv", ".tsv", ".txt")) and not name.startswith("__MACOSX"):
                        table = read_delimited(decode(archive.read(name), encoding).text, progress)
                        table.sheet = name
                        yield table
                return
            for name in names:
                if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                    _check_extent(archive.read(name))
    yield from _sheets(data, progress)


def _check_extent(sheet: bytes) -> None:
    """The reader fills the whole rectangle, so one cell in a far corner could take all the memory."""
    letters = max({match[1] for match in _CELL_COLUMN.finditer(sheet)}, key=lambda name: (len(name), name), default=b"")
    columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
    limits.check_cells(columns * max((int(match[1]) for match in _CELL_ROW.finditer(sheet)), default=0))


def _sheets(data: bytes, progress: Progress) -> Iterator[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        hidden = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
        for number, name in enumerate(names):
            progress(number / len(names))
            sheet = workbook.get_sheet_by_name(name)
            limits.check_cells(sheet.height * sheet.width)
            rows = sheet.to_python()
            first = sheet.start[0] + 1 if sheet.start else 1
            yield Table(
                [list(map(_text, row)) for row in rows],
                range(first, first + len(rows)),
                sheet=name,
                is_hidden=name in hidden,
            )
    except PasswordError as error:
        raise SitemapError("The workbook is protected by a password. Save a copy without one.") from error
    except CalamineError as error:
        raise SitemapError(f"The workbook is damaged and can't be read: {error}") from error


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(timespec="seconds")
    if isinstance(value, date):
        return value.isoformat()
    # Spreadsheets show fifteen digits; the rest is noise from binary fractions.
    return str(float(f"{value:.15g}")) if isinstance(value, float) else str(value)
