"""An edit reaches the rows that the user has selected, and no others."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from editor.ui.panels.bulk_bar import BulkBar
from editor.ui.panels.entry.panel import EntryPanel
from editor.ui.table.columns import DATE, PRIORITY, URL
from tests.support import entry, sitemap
from tests.ui.driver import LEFT, fill, named, pick, press, said


@pytest.fixture
def three(app):
    app.open(
        sitemap(entry("/a", None, "daily", "0.1"), entry("/b", None, "weekly", "0.2"), entry("/c", None, None, "0.3"))
    )
    return app


def select_a_row_by_its_number(app, place):
    header = app.table.row_header
    point = header.rect().center()
    point.setY(header.sectionViewportPosition(place) + 5)
    QTest.mouseClick(header.viewport(), LEFT, Qt.KeyboardModifier.NoModifier, point)


def delete_button(app):
    return app.window.findChild(BulkBar).findChildren(QToolButton)[-1]


@pytest.mark.parametrize(
    "select",
    [
        lambda app: select_a_row_by_its_number(app, 1),
        lambda app: (app.click_cell(1), press("Shift+Space")),
        lambda app: app.select(1, 1, DATE, PRIORITY),
    ],
)
def test_one_selected_row_is_the_scope_of_the_bulk_bar(three, select):
    select(three)
    three.bulk_bar("Priority", "0.9")
    assert three.column("priority") == ["0.1", "0.9", "0.3"]
    three.click("Delete 1")
    assert three.paths == ["/a", "/c"]


@pytest.mark.parametrize("width", [1100, 1500])
def test_delete_names_its_count_when_it_takes_more_than_the_cursors_row(three, width):
    three.window.resize(width, 700)
    three.click_cell(1)
    three.settle()
    assert delete_button(three).isVisible()
    assert "3" in delete_button(three).text()


def test_a_new_filter_is_the_scope_though_one_row_was_selected(three):
    select_a_row_by_its_number(three, 1)
    three.filter("priority>0.1")
    three.bulk_bar("Priority", "0.9")
    assert three.column("priority") == ["0.1", "0.9", "0.9"]


def test_the_entry_panel_edits_every_selected_row_and_only_in_the_field_that_is_entered(three):
    panel = three.window.findChild(EntryPanel)
    three.select(0, 1, URL)
    three.settle()
    assert "2 rows selected" in said(panel)
    assert named(panel, "Priority").lineEdit().placeholderText() == "Mixed"
    three.do(lambda: fill(panel, "Priority", "0,8\n"))
    three.settle()
    assert [row[2:] for row in three.rows] == [("daily", "0.8"), ("weekly", "0.8"), (None, "0.3")]
    three.do(lambda: pick(panel, "Frequency", "Not set"))
    three.settle()
    assert three.column("changefreq") == [None] * 3
    assert three.state.stack.count() == 2
