"""The table of an import, with a chooser over each column."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from editor.formats.loader import load_text
from editor.formats.tables.column_map import guess_mapping
from editor.formats.tables.content_guess import with_guessed_columns
from tests.support import SITE
from tests.ui.driver import click, named, pick, press, said

ODD = f"Title;Link;Stand;Gewicht\nA;{SITE}/a;14.03.2025;0,8\nB;{SITE}/b;soon;0,4\nC;{SITE}/c;15.03.2025;high\n"


def meanings(dialog):
    return [box.currentText() for box in dialog.findChildren(QComboBox) if box.accessibleName().startswith("Column")]


def marked(dialog):
    model = named(dialog, "The table's cells").model()
    cells = (model.index(row, place) for row in range(model.rowCount()) for place in range(model.columnCount()))
    return [cell.data() for cell in cells if cell.data(Qt.ItemDataRole.DecorationRole)]


def test_dates_and_priorities_are_guessed_and_what_cant_be_read_is_marked(app):
    def answer(dialog):
        assert meanings(dialog) == ["Not used", "URL", "Last modified", "Priority"]
        assert "worth a look: “Stand”, “Gewicht”" in said(dialog)
        assert marked(dialog) == ["soon", "high"]
        pick(dialog, "Column Gewicht", "Not used")
        assert marked(dialog) == ["soon"]
        click(dialog, "Import")

    app.open(ODD, answer, name="pages.csv")
    assert [row[1:] for row in app.rows] == [
        ("2025-03-14", None, None),
        ("soon", None, None),
        ("2025-03-15", None, None),
    ]


def test_a_meaning_has_one_column_and_the_url_needs_one(app):
    def answer(dialog):
        pick(dialog, "Column Title", "URL")
        assert meanings(dialog)[:2] == ["URL", "Not used"]
        pick(dialog, "Column Title", "Not used")
        app.qtbot.waitUntil(lambda: "Choose “URL”" in said(dialog))
        press("Escape")

    app.open(ODD, answer, name="pages.csv")
    assert not app.state.is_open


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Last crawled", "2025-03-14"),
        ("CTR", "0.04"),
        ("Bounce rate", "0,5"),
        ("Sales", "1"),
        ("Created", "2020-01-01"),
    ],
)
def test_other_dates_and_small_numbers_are_not_guessed(header, cells):
    table = load_text(f"URL;{header}\n{SITE}/a;{cells}\n{SITE}/b;{cells}\n")
    assert with_guessed_columns(table, guess_mapping(table)).columns == {"loc": 0}
