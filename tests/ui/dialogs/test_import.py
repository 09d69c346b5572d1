"""The table of an import, with a chooser over each column."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from editor.formats.loader import load_text
from editor.formats.tables.column_map import guess_mapping
from editor.formats.tables.content_guess import with_guessed_columns
from tests.support import SITE, entry, image, link, site_of, sitemap
from tests.ui.driver import choosing, click, named, pick, press, said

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


def importing(app, text, *ticks):
    def answer(dialog):
        for tick in ticks:
            click(dialog, tick)
        app.qtbot.waitUntil(lambda: dialog.confirm.isEnabled() and "will be added" in said(dialog))
        click(dialog, "Import")

    app.click("Import", choosing(app.write(text, "table.csv")), answer)


def test_replace_all_keeps_what_the_table_has_no_column_for(app):
    extras = image(f"{SITE}/p.jpg") + link("en", "/a")
    app.open(site_of(entry("/a", "2020-01-01", None, "0.1", extras), "/gone", entry("/b", "2021-01-01", None, "0.2")))
    importing(app, f"loc,priority\n{SITE}/b,\n{SITE}/new,0.5\n{SITE}/a,0.9\n", "Replace all")
    expected = entry("/b", "2021-01-01"), entry("/new", priority="0.5"), entry("/a", "2020-01-01", None, "0.9", extras)
    assert app.text == site_of(*expected)


def test_replace_all_with_a_column_of_images_keeps_the_titles_of_those_that_stay(app):
    titled = image(f"{SITE}/1.jpg").replace("</image:image", "<image:title>Tea</image:title></image:image")
    app.open(sitemap(entry("/a", extra=f"{titled}\n    {image(f'{SITE}/2.jpg')}")))
    importing(app, f"loc,images\n{SITE}/a/,{SITE}/1.jpg\n", "Replace all")
    assert app.text == sitemap(entry("/a", extra=titled))


NEARLY_LISTED = [f"{SITE}/a/", "https://www.shop.test/a", "http://shop.test/a", f"{SITE}/a?utm_source=x"]


@pytest.mark.parametrize("is_asked_for", [False, True])
def test_near_duplicates_come_in_only_when_asked_for_and_a_bare_host_is_completed(app, is_asked_for):
    app.open(sitemap("/a"))
    importing(app, "\n".join(["loc", *NEARLY_LISTED, "shop.test/b", f"{SITE}/a?page=2"]), *["Also take"] * is_asked_for)
    assert app.column("loc") == [f"{SITE}/a", *NEARLY_LISTED * is_asked_for, f"{SITE}/b", f"{SITE}/a?page=2"]


@pytest.mark.parametrize("is_asked_for", [False, True])
def test_replace_all_keeps_the_listed_spelling_unless_asked(app, is_asked_for):
    app.open(sitemap("/a", "/gone"))
    table = ["loc", *NEARLY_LISTED, f"{SITE}/new", f"{SITE}/new/"]
    importing(app, "\n".join(table), "Replace all", *["Also take"] * is_asked_for)
    assert app.column("loc") == (table[1:] if is_asked_for else [f"{SITE}/a", f"{SITE}/new"])


def test_pasted_near_duplicates_are_offered(app):
    app.open(sitemap("/a"))
    app.paste("\n".join([*NEARLY_LISTED, f"{SITE}/b"]))
    assert app.paths == ["/a", "/b"]
    app.click("Add Them Too")
    assert len(app.paths) == 6
