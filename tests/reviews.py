"""Plays the client who fills in a workbook for review."""

import io

import xlsxwriter

from editor.formats.loader import load_bytes

NUMBER, TITLE, ADDRESS, DECISION, CHANGED, FREQUENCY, IMPORTANCE, COMMENT = range(8)


def filled_in(workbook, edit):
    """The workbook after `edit` has changed the list of its rows, of which the headings are the first."""
    sheet, output = load_bytes(workbook), io.BytesIO()
    edit(rows := [list(row) for row in sheet.rows])
    with xlsxwriter.Workbook(output, {"strings_to_urls": False, "strings_to_formulas": False}) as saved:
        for name, cells in (("Pages", rows), ("As sent", sheet.as_sent.rows)):
            written = saved.add_worksheet(name)
            for number, row in enumerate(cells):
                written.write_row(number, 0, row)
    return output.getvalue()


def setting(cells):
    def edit(rows):
        for (row, column), text in cells.items():
            rows[row][column] = text

    return edit
