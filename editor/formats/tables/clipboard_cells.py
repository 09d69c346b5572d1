"""Cells on the clipboard, as spreadsheets put them there: tabs between cells, a line to a row."""

import csv
import io
from collections.abc import Iterable

from editor.formats.tables.table import guarded, is_address, unguarded
from editor.model.markup import as_value


def text_of(rows: Iterable[Iterable[str | None]]) -> str:
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(
        [value and guarded(value) for value in row] for row in rows
    )
    # A lone empty cell is written as two quotes, to tell it from no row at all.
    lines = ["" if line == '""' else line for line in text.getvalue().split("\n")]
    return lines[0] if len(lines) == 2 else "\n".join(lines)


def grid_of(text: str) -> list[list[str]]:
    """Parses clipboard text into rows of equal length, with at least one cell."""
    rows = list(csv.reader(io.StringIO(text, newline=""), "excel-tab")) or [[]]
    width = max(1, *map(len, rows))
    return [[as_value(unguarded(cell)) or "" for cell in row] + [""] * (width - len(row)) for row in rows]


def holds_pages(grid: list[list[str]]) -> bool:
    return any(is_address(cell) or cell.startswith("<") or "://" in cell for row in grid[:50] for cell in row)
