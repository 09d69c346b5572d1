"""Rows of text cells, and what a cell looks like."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from editor.base.patterns import lazy_pattern
from editor.formats.common.read_result import Misread, Repair
from editor.model.values import dates, priorities
from editor.model.values.frequencies import in_protocol_words
from editor.model.values.urls import BARE_HOST, is_absolute

Row = Sequence[str]

SAMPLE_ROWS = 300
_PATH = lazy_pattern(r"/(?!/? )")
# A leading # would read as a comment row. A value that looks guarded gets another ', so removing one is always right.
_NEEDS_GUARD = lazy_pattern(r"'*[=+\-@\t\r#]")


@dataclass
class Table:
    """The cells of a CSV file, a list or a sheet, before their columns have a meaning."""

    rows: list[Row]  # ragged
    lines: Sequence[int]  # where each row begins in its file
    separator: str = ""  # '' in a workbook or a plain list
    sheet: str = ""
    is_hidden: bool = False
    is_list: bool = False
    encoding: str = "UTF-8"
    line_end: str = "\n"
    has_other_sheets: bool = False
    as_sent: "Table | None" = None  # the hidden sheet of a workbook for review
    misread: Misread | None = None
    repairs: list[Repair] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def cell(row: Row, column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def is_comment(row: Row) -> bool:
    """Whether the row begins with `#` or `// `. A row number such as `#1` is not a comment."""
    first = cell(row, 0)
    return first.startswith(("#", "// ")) and not first[1:].isdigit()


def is_path(text: str) -> bool:
    return bool(_PATH.match(text))


def is_address(text: str) -> bool:
    return is_absolute(text) or is_path(text) or bool(BARE_HOST.match(text[:300]))


def is_date(text: str) -> bool:
    return bool(dates.to_w3c(text, "dmy") or dates.to_w3c(text, "mdy"))


def is_frequency(text: str) -> bool:
    return in_protocol_words(text) is not None


def is_priority(text: str) -> bool:
    return priorities.valid(priorities.with_point(text)) is not None


def guarded(value: str) -> str:
    """The value, with a leading ' if a spreadsheet would otherwise run it as a formula."""
    return "'" + value if _NEEDS_GUARD.match(value) and priorities.number(value) is None else value


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _NEEDS_GUARD.match(text, 1) else text
