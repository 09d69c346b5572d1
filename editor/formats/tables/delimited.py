"""CSV, TSV and plain lists. The separator is the one that makes the rows look like pages."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from editor.formats import limits
from editor.formats.reading import Repair
from editor.formats.tables.headers import named_columns
from editor.formats.tables.table import SAMPLE_ROWS, Row, Table, is_address, is_comment, is_date, is_frequency
from editor.model.work import Progress

_SEPARATORS = "\t;,| "
_NO_SEPARATOR = "\x1f"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\r?\n', re.I)
_NUMBER = re.compile(r"[\d.,%]*")
_NEXT_URL = re.compile(r"[,;]?\s+(?=https?://)", re.I)

csv.field_size_limit(limits.MAX_FILE_BYTES)


def read_delimited(text: str, progress: Progress) -> Table:
    text = text.removeprefix("\ufeff")
    if len(text) > 2 * limits.MAX_ENTRIES:
        limits.check_rows(max(text.count("\n"), text.count("\r")))
    if declared := _SEP_LINE.match(text):
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        scores = {separator: _score(text[: 2**18], separator) for separator in _SEPARATORS}
        best = max(scores, key=scores.__getitem__)
        separator = best if scores[best] > (0, 0) else ""
    if separator:
        limits.check_cells(text.count(separator))
    rows: list[Row] = []
    lines: list[int] = []
    repairs: list[Repair] = []
    for line, row in _rows(text, separator or _NO_SEPARATOR, repairs, progress):
        if separator or len(row) != 1 or " " not in row[0] or not is_address(row[0].strip()):
            rows.append(row)
            lines.append(line)
        else:
            rows += ([url] for url in _NEXT_URL.split(row[0].strip()))
            lines += [line] * (len(rows) - len(lines))
    return Table(rows, lines, separator, is_list=not separator, repairs=repairs)


def _rows(text: str, separator: str, repairs: list[Repair], progress: Progress) -> Iterator[tuple[int, Row]]:
    """Each row with its line. A quote that is never closed costs its own line, not the rest of the file."""
    lines = io.StringIO(text, newline="").readlines()
    done = 0
    while done < len(lines):
        start = done
        reader = csv.reader(
            map(lines.__getitem__, range(start, len(lines))), delimiter=separator, skipinitialspace=True, strict=True
        )
        try:
            for row in reader:
                if not done % 4096:
                    progress(done / len(lines))
                yield done + 1, row
                done = start + reader.line_num
        except csv.Error:
            line = lines[done].rstrip("\r\n")
            done += 1
            if line.count('"') % 2:
                repairs.append(Repair("quote", done, "A quotation mark that is never closed was ignored.", line))
                yield done, [piece.strip('" ') for piece in line.split(separator)]
            else:
                yield done, next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _score(sample: str, separator: str) -> tuple[int, int]:
    """How many column names the separator reveals, then how many rows it divides sensibly."""
    if separator not in sample:
        return 0, 0
    rows = [
        [piece.strip() for piece in row]
        for _, row in islice(_rows(sample, separator, [], lambda _: None), SAMPLE_ROWS)
        if any(row) and not is_comment(row)
    ]
    with_address = [row for row in rows if any(map(is_address, row))]
    headers = (named_columns(row) for row in rows[:50] if len(row) > 1 and not any(map(is_address, row)))
    names = max((len(columns) for columns in headers if "loc" in columns), default=0)
    divided = sum(_is_divided(row, separator) for row in with_address)
    if separator == " ":
        names = names if names > 1 and divided else 0
    has_header = bool(with_address) and rows[0] is not with_address[0] and len(rows[0]) == len(with_address[0]) > 1
    certain = any(is_frequency(piece) or ("-" in piece and is_date(piece)) for row in with_address for piece in row[1:])
    if has_header and separator != " ":
        divided = max(divided, sum(len(row) == len(rows[0]) for row in with_address))
    return names, divided if certain or divided * 2 > len(with_address) else 0


def _is_divided(row: Row, separator: str) -> bool:
    """A URL may hold commas, semicolons and bars, so what follows one has to look like cells."""
    if len(row) < 2:
        return False
    others = row[1:]
    if any(is_frequency(piece) or (not piece.isdigit() and is_date(piece)) for piece in others):
        return True
    if separator == " ":
        return False
    if separator == "\t" or not is_address(row[0]) or any(" " in piece for piece in others):
        return True
    return "?" not in row[0] and all(_NUMBER.fullmatch(piece) for piece in others)
