"""The report as CSV, and as a workbook with a sheet for each kind of problem. They hold every row."""

import codecs
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from editor.base.translation import tr
from editor.formats.tables.table_writers import CELL_LENGTH, SHEET_ROWS, csv_bytes
from editor.report.contents import Report
from editor.report.parts import as_shown
from editor.report.topics import Topic

_WIDTHS = (60, 36, 60, 50, 12, 12)  # of the columns that `_headings` names
_LONGEST_SHEET_NAME = 31
_NOT_IN_A_SHEET_NAME = re.compile(r"[\[\]:*?/\\']")


def csv_report_bytes(report: Report) -> bytes:
    """It begins with a byte order mark, without which Excel garbles the titles."""
    lines = ((topic.title, topic.severity_in_words, *line) for topic in report.topics for line in _lines_of(topic))
    return codecs.BOM_UTF8 + csv_bytes([(tr("Problem"), tr("Severity"), *_headings())]) + csv_bytes(lines)


def workbook_bytes(report: Report) -> bytes:
    import xlsxwriter  # slow to import

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        names = [tr("Summary")]
        _write_the_summary(workbook.add_worksheet(names[0]), report, bold)
        for topic in report.topics:
            names.append(_sheet_name(topic.title, names))
            _write_a_topic(workbook.add_worksheet(names[-1]), topic, bold)
    return output.getvalue()


def _headings() -> list[str]:
    return [tr("URL"), tr("Title"), tr("Details"), tr("Linked from"), tr("Status"), tr("First seen")]


def _lines_of(topic: Topic) -> Iterator[list[str]]:
    """A broken link gets a line for each page that links to it."""
    for row in topic.rows:
        for source in row.linked_from or [""]:
            yield list(map(as_shown, (row.place, row.title, row.found, source, row.status, row.first_seen)))


def _sheet_name(title: str, taken: Sequence[str]) -> str:
    name = _NOT_IN_A_SHEET_NAME.sub("", title)[:_LONGEST_SHEET_NAME].strip()
    if name.lower() not in map(str.lower, taken):
        return name
    number = f" {len(taken)}"
    return name[: _LONGEST_SHEET_NAME - len(number)] + number


def _write_the_summary(sheet: Any, report: Report, bold: Any) -> None:
    headings = [tr("Problem"), tr("Count"), tr("New"), tr("Severity"), tr("What to do")]
    lines: list[Sequence[str | int | None]] = [[f"{report.kind}: {report.subject}"], [report.subtitle]]
    lines += ([sentence] for sentence in (report.verdict, *report.caveats, *report.changes, *report.remarks))
    lines.append([])
    lines += ((figure.meaning, figure.number) for figure in report.figures)
    lines += [[], headings]
    lines += ([topic.title, topic.size, topic.new, topic.severity_in_words, topic.advice] for topic in report.problems)
    for number, line in enumerate(lines):
        for column, value in enumerate(line):
            if isinstance(value, str):
                style = bold if number == 0 or line is headings else None
                sheet.write_string(number, column, as_shown(value)[:CELL_LENGTH], style)
            elif value is not None:
                sheet.write_number(number, column, value)
    for column, width in enumerate((44, 9, 9, 12, 100)):
        sheet.set_column(column, column, width)


def _write_a_topic(sheet: Any, topic: Topic, bold: Any) -> None:
    sheet.write_row(0, 0, _headings(), bold)
    lines, number = _lines_of(topic), 0
    for number, line in enumerate(islice(lines, SHEET_ROWS - 1), 1):
        for column, text in enumerate(line):
            if text:
                sheet.write_string(number, column, text[:CELL_LENGTH])
    if next(lines, None):
        sheet.write_string(SHEET_ROWS, 0, tr("A sheet holds no more rows. The CSV report has all."))
    sheet.autofilter(0, 0, number, len(_WIDTHS) - 1)
    sheet.freeze_panes(1, 0)
    for column, width in enumerate(_WIDTHS):
        sheet.set_column(column, column, width)
