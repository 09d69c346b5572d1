"""Excel and OpenDocument workbooks, and ZIP files of CSVs such as Search Console's."""

import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time

from editor.base.errors import SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.formats.common import limits
from editor.formats.common.text_decoder import decode
from editor.formats.tables.column_map import ColumnMap, address_count, guess_mapping
from editor.formats.tables.delimited_text import read_delimited
from editor.formats.tables.hyperlinks import Links, column_number, links_in
from editor.formats.tables.review_sheet import header_of, is_as_sent
from editor.formats.tables.table import Table, cell
from editor.model.values.urls import is_absolute

_CELL_COLUMN = lazy_pattern(rb'<(?:\w+:)?c r="([A-Z]{1,3})\d+"[^>/]*>')
_CELL_ROW = lazy_pattern(rb'<(?:\w+:)?c r="[A-Z]{1,3}(\d{1,10})"[^>/]*>')


def read_workbook(data: bytes, encoding: str | None, progress: Progress) -> Table:
    """The sheet with the most URLs; a hidden one only if no other has any."""
    try:
        sheets = [(address_count(table), table) for table in _tables(data, encoding, progress)]
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        raise SitemapError(
            tr("The workbook or ZIP file is damaged or protected, and can't be unpacked: {error}", error=error)
        ) from error
    if as_sent := next((table for _, table in sheets if is_as_sent(table)), None):
        return _reviewed_sheet([table for _, table in sheets if table is not as_sent], as_sent)
    with_urls = [table for count, table in sheets if count]
    if not with_urls:
        raise SitemapError(
            tr("No sheet of this workbook or ZIP file has a column of URLs. Unpack a zipped sitemap first.")
        )
    best = max(sheets, key=lambda sheet: (bool(sheet[0]) and not sheet[1].is_hidden, sheet[0]))[1]
    best.has_other_sheets |= any(table.rows for _, table in sheets if table is not best)
    if others := ", ".join(f"“{table.sheet}”" for table in with_urls if table is not best):
        best.notices.append(
            tr(
                "The sheet “{sheet}” was read. These hold URLs too and were left out: {others}.",
                sheet=best.sheet,
                others=others,
            )
        )
    return best


def _reviewed_sheet(sheets: list[Table], as_sent: Table) -> Table:
    sheet = max(sheets, key=lambda sheet: len(header_of(sheet, as_sent)[1]), default=Table([], []))
    sheet.as_sent, sheet.has_other_sheets = as_sent, True
    sheet.notices.append(
        tr("This workbook is a review. To apply its changes and removals, import it into the sitemap that it is of.")
    )
    return sheet


def _tables(data: bytes, encoding: str | None, progress: Progress) -> Iterator[Table]:
    if data.startswith(b"PK"):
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
    """Refuses a sheet that spans too many cells. calamine fills the whole rectangle, which could take all memory."""
    letters = max({match[1] for match in _CELL_COLUMN.finditer(sheet)}, key=lambda name: (len(name), name), default=b"")
    last_row = max((int(match[1]) for match in _CELL_ROW.finditer(sheet)), default=0)
    limits.check_cells(column_number(letters.decode()) * last_row)


def _sheets(data: bytes, progress: Progress) -> Iterator[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        has_charts = len(names) < len(workbook.sheets_metadata)
        hidden = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
        for number, name in enumerate(names):
            progress(number / len(names))
            sheet = workbook.get_sheet_by_name(name)
            limits.check_cells(sheet.height * sheet.width)
            rows = sheet.to_python()
            top, left = sheet.start or (0, 0)
            lines = range(top + 1, top + 1 + len(rows))
            table = Table([list(map(_text, row)) for row in rows], lines, sheet=name, is_hidden=name in hidden)
            table.has_other_sheets = has_charts
            mapping = guess_mapping(table) if address_count(table) else None
            if not is_as_sent(table) and _may_hide_its_urls(table, mapping):
                links = links_in(data, name).items()
                _take_urls_from(table, mapping, {(row - top, column - left): url for (row, column), url in links})
            yield table
    except PasswordError as error:
        raise SitemapError(tr("The workbook is protected by a password. Save a copy without one.")) from error
    except CalamineError as error:
        raise SitemapError(tr("The workbook is damaged and can't be read: {error}", error=error)) from error


def _may_hide_its_urls(table: Table, mapping: ColumnMap | None) -> bool:
    if mapping is None:
        return bool(table.rows)
    texts = (cell(row, mapping.columns["loc"]) for row in table.rows[mapping.first_row :])
    return any(map(_is_a_label, texts))


def _take_urls_from(table: Table, mapping: ColumnMap | None, links: Links) -> None:
    """Replaces link labels with their URLs, in the URL column or else in the column with the most links."""
    to_the_web = {place: url for place, url in links.items() if min(place) >= 0 and is_absolute(url)}
    if not to_the_web:
        return
    column = mapping.columns["loc"] if mapping else Counter(column for _, column in to_the_web).most_common(1)[0][0]
    first_row = mapping.first_row if mapping and mapping.header else 0
    taken = 0
    for number, row in enumerate(table.rows[first_row:], first_row):
        if (url := to_the_web.get((number, column))) and _is_a_label(cell(row, column)):
            table.rows[number] = [*row[:column], url, *row[column + 1 :]]
            taken += 1
    if taken:
        table.notices.append(
            trn(
                "Read {count} URL from the links behind cells, whose text is no address.",
                "Read {count} URLs from the links behind cells, whose text is no address.",
                taken,
            )
        )


def _is_a_label(text: str) -> bool:
    return bool(text) and not is_absolute(text)


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(timespec="seconds")
    if isinstance(value, date):
        return value.isoformat()
    # Spreadsheets show fifteen digits; the rest is noise from binary fractions.
    return str(float(f"{value:.15g}")) if isinstance(value, float) else str(value)
