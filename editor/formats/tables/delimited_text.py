"""CSV, TSV and plain lists. The separator is the one that makes the rows look like pages."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from editor.base.patterns import lazy_pattern
from editor.base.progress import Progress, no_progress
from editor.base.translation import tr
from editor.formats.common import limits
from editor.formats.common.read_result import Repair
from editor.formats.tables.column_names import named_columns
from editor.formats.tables.table import (
    SAMPLE_ROWS,
    Row,
    Table,
    is_address,
    is_comment,
    is_date,
    is_frequency,
    is_path,
    is_priority,
)
from editor.model.markup import BYTE_ORDER_MARK, line_end_of
from editor.model.values.urls import is_absolute

_SEPARATORS = "\t;,| "
_NO_SEPARATOR = "\x1f"
_SEP_LINE = lazy_pattern(r'"?sep=(.)"?[,;\t]*\r?\n', re.I)
_NUMBER = lazy_pattern(r"[\d.,%]*")
_BULLET = lazy_pattern(r"^[ \t]*+(?:[-*•]|\d++[.)])[ \t]++(?=https?://)", re.I | re.M)
_NEXT_URL = lazy_pattern(r"[,;]? (?=https?://)", re.I)
_GLUED_URL = lazy_pattern(r"[,;](?=https?://)", re.I)
_ROW = lazy_pattern(rb'(?:[^"\r\n]++|"[^"]{0,32767}+"|")++')  # no spreadsheet has a longer cell
_MOST_QUOTE_ERRORS = 50  # each may cost a search to the end of the file

csv.field_size_limit(limits.MAX_FILE_BYTES)


def refuse_too_many_pages(data: bytes) -> None:
    """Raises if too many rows hold an address. Counting them is many times quicker than reading them."""
    if max(data.count(b"\n"), data.count(b"\r")) >= limits.MAX_OPEN_ENTRIES:
        if b'"' not in data:  # so no cell has several lines
            limits.check_entries(data.count(b"\nhttp") + data.startswith(b"http"))
        rows = (row[0] for row in _ROW.finditer(data))
        limits.check_entries(sum(b"/" in row and not row.startswith(b"#") for row in rows))


def read_delimited(text: str, progress: Progress) -> Table:
    text = _BULLET.sub("", text.removeprefix(BYTE_ORDER_MARK))
    if len(text) > 2 * limits.MAX_OPEN_ENTRIES:
        limits.check_rows(max(text.count("\n"), text.count("\r")))
    if declared := _SEP_LINE.match(text):
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = _likeliest_separator(text)
    if not separator and text.startswith('"') and _likeliest_separator(inner := _unquoted_lines(text)).strip():
        text, separator = inner, _likeliest_separator(inner)
    if separator:
        limits.check_cells(text.count(separator))
    repairs: list[Repair] = []
    lines: list[int] = []
    rows: list[Row] = []
    for line, row in _rows(text, separator.strip(" ") or _NO_SEPARATOR, repairs, progress):
        if len(row) != 1 or is_comment(row):
            rows.append(row)
        elif separator.strip(" "):
            rows.append(_with_another_separator(row))
        else:
            rows += _pages_in(row[0], with_values=bool(separator))
        lines += [line] * (len(rows) - len(lines))
    return Table(rows, lines, separator, is_list=not separator, line_end=line_end_of(text), repairs=repairs)


def _likeliest_separator(text: str) -> str:
    scores = {separator: _score(text[: 2**18], separator) for separator in _SEPARATORS}
    best = max(scores, key=lambda separator: scores[separator])
    return best if scores[best] > (0, 0) else ""


def _unquoted_lines(text: str) -> str:
    """Removes the quotes around each line, which a spreadsheet adds if it took the line for one cell."""
    return "\n".join("".join(row) for _, row in _rows(text, _NO_SEPARATOR, [], no_progress))


def _pages_in(line: str, *, with_values: bool) -> list[Row]:
    """Splits a line into a row for each page. It may hold many, as when a browser shows a sitemap as running text."""
    parts = _NEXT_URL.split(line.strip()) if " " in line else [line]
    if with_values:
        return [part.split() if is_absolute(part) or len(named_columns(part.split())) > 1 else [part] for part in parts]
    return [[url] for part in parts for url in ([part] if "?" in part else _GLUED_URL.split(part))]


def _with_another_separator(row: Row) -> Row:
    """Splits a one-cell row that uses another separator, as a line pasted from another table may."""
    for separator in "\t;,":
        parts = row[0].split(separator)
        if is_absolute(row[0]) and any(is_frequency(part) or _is_spelt_date(part) for part in parts[1:]):
            return parts
    return row


def _rows(text: str, separator: str, repairs: list[Repair], progress: Progress) -> Iterator[tuple[int, Row]]:
    """Yields each row with its line number. A quote that is never closed affects only its own line."""
    lines = io.StringIO(text, newline="").readlines()
    swallowed_row = re.compile(
        rf"(?!\S*https?://).*\r?\n(?s:.*?)https?://[^\s{re.escape(separator)}]*+{re.escape(separator)}"
    )
    done = errors = 0
    while done < len(lines):
        start = done
        stop = len(lines) if errors < _MOST_QUOTE_ERRORS else start + 1
        source = (lines[number] for number in range(start, stop))
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                if start + reader.line_num > done + 1 and any(map(swallowed_row.match, row)):
                    raise csv.Error
                if not done % 4096:
                    progress(done / len(lines))
                yield done + 1, row
                done = start + reader.line_num
        except csv.Error:
            line = lines[done].rstrip("\r\n")
            done, errors = done + 1, errors + 1
            if line.count('"') % 2:
                repairs.append(Repair("quote", done, tr("A quotation mark that is never closed was ignored."), line))
                yield done, [part.strip('" ') for part in line.split(separator)]
            else:
                yield done, next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _score(sample: str, separator: str) -> tuple[int, int]:
    """How many column names the separator reveals, then how many rows it divides sensibly."""
    if separator not in sample:
        return 0, 0
    rows = [
        [part.strip() for part in row[:500]]
        for _, row in islice(_rows(sample, separator, [], no_progress), SAMPLE_ROWS)
        if any(row) and not is_comment(row)
    ]
    with_address = [row for row in rows if any(map(is_address, row))]
    headers = (named_columns(row) for row in rows[:50] if len(row) > 1 and not any(map(is_address, row)))
    names = max((len(columns) for columns in headers if "loc" in columns), default=0)
    divided = sum(_is_divided(row, separator) for row in with_address)
    if separator == " ":
        names = names if names > 1 and divided else 0
    elif len(rows) == 1 and all(map(is_absolute, rows[0])):
        return 0, 0  # a list on one line
    elif with_address and rows[0] is not with_address[0] and len(rows[0]) == len(with_address[0]) > 1:
        divided = max(divided, sum(len(row) == len(rows[0]) for row in with_address))
    certain = any(is_frequency(part) or ("-" in part and is_date(part)) for row in with_address for part in row[1:])
    return names, divided if certain or divided * 2 > len(with_address) else 0


def _is_spelt_date(text: str) -> bool:
    return not text.isdigit() and is_date(text)


def _is_divided(row: Row, separator: str) -> bool:
    """Whether the separator really splits cells here. A URL may contain it too, so the rest must look like cells."""
    others = row[1:]
    if any(is_frequency(part) or _is_spelt_date(part) for part in others):
        return True
    if not others or separator == " ":
        return any("." in part and is_priority(part) for part in others)
    if separator == "\t" or not is_address(row[0]) or any(" " in part for part in others):
        return True
    return "?" not in row[0] and all(_NUMBER.fullmatch(part) or is_absolute(part) or is_path(part) for part in others)
