"""The addresses behind a workbook's cells, which calamine doesn't give."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator

from lxml import etree

from editor.base.patterns import lazy_pattern

Links = dict[tuple[int, int], str]  # by row and column of the sheet, from 0

_CELL = lazy_pattern(r"([A-Z]{1,3})(\d{1,7})")
_FORMULA = lazy_pattern(r'HYPERLINK\(\s*"((?:[^"]|"")*)"\s*[,;)]', re.I)


def links_in(data: bytes, sheet: str) -> Links:
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return _in_xls(data, sheet)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return dict(_in_ods(archive.read("content.xml"), sheet))
        return dict(_in_xlsx(archive, sheet)) if "xl/workbook.xml" in archive.namelist() else {}


def _in_xls(data: bytes, sheet: str) -> Links:
    import xlrd

    try:
        links = xlrd.open_workbook(file_contents=data, logfile=io.StringIO()).sheet_by_name(sheet).hyperlink_list
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError):
        return {}  # its cells could be read, which is what matters
    return {(link.frowx, link.fcolx): _joined(link.url_or_path, link.textmark) for link in links if link.type == "url"}


def _in_xlsx(archive: zipfile.ZipFile, sheet: str) -> Iterator[tuple[tuple[int, int], str]]:
    sheets = _parsed(archive.read("xl/workbook.xml")).iter("{*}sheet")
    part_id = next((_attribute(one, "id") for one in sheets if one.get("name") == sheet), "")
    part = posixpath.join("/xl", _relations(archive, "xl/workbook.xml").get(part_id, "")).lstrip("/")
    data = archive.read(part) if part in archive.namelist() else b""
    if b"hyperlink" not in data.lower():
        return
    root, targets = _parsed(data), _relations(archive, part)
    for formula in root.iter("{*}f"):
        if (call := _FORMULA.match(formula.text or "")) and (place := _place_of(formula.getparent(), "r")):
            yield place, call[1].replace('""', '"')
    for link in root.iter("{*}hyperlink"):
        if (target := targets.get(_attribute(link, "id"))) and (place := _place_of(link, "ref")):
            yield place, _joined(target, link.get("location"))


def _in_ods(content: bytes, sheet: str) -> Iterator[tuple[tuple[int, int], str]]:
    if b"href=" not in content and b"HYPERLINK" not in content:
        return
    for table in (one for one in _parsed(content).iter("{*}table") if _attribute(one, "name") == sheet):
        row_number = 0
        for row in table.iter("{*}table-row"):
            column = 0
            for cell in row:
                call = _FORMULA.search(_attribute(cell, "formula"))
                target = call[1] if call else next((_attribute(link, "href") for link in cell.iter("{*}a")), "")
                if target:
                    yield (row_number, column), target
                column += int(_attribute(cell, "number-columns-repeated") or 1)
            row_number += int(_attribute(row, "number-rows-repeated") or 1)


def _relations(archive: zipfile.ZipFile, part: str) -> dict[str, str]:
    folder, name = posixpath.split(part)
    listing = f"{folder}/_rels/{name}.rels"
    relations = _parsed(archive.read(listing)) if listing in archive.namelist() else ()
    return {relation.get("Id", ""): relation.get("Target", "") for relation in relations}


def _parsed(data: bytes) -> etree._Element:
    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))
    except etree.XMLSyntaxError as error:
        raise ValueError(error.msg) from error


def _attribute(element: etree._Element, name: str) -> str:
    """An attribute's value in any namespace, since strict and transitional workbooks use different ones."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _place_of(element: etree._Element | None, attribute: str) -> tuple[int, int] | None:
    match = None if element is None else _CELL.match(element.get(attribute, ""))
    return match and (int(match[2]) - 1, column_number(match[1]) - 1)


def column_number(letters: str) -> int:
    """1 for `A`, 27 for `AA`."""
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _joined(url: str, fragment: str | None) -> str:
    return f"{url}#{fragment}" if fragment else url
