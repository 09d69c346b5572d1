"""Panels come and go, and have room for what they show."""

import pytest
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QApplication, QLineEdit, QStyleOptionViewItem

from editor.ui.panels.bottom import BottomPanel
from editor.ui.panels.entry.panel import EntryPanel
from tests.support import entry, image, sitemap
from tests.ui.driver import named, press


@pytest.mark.parametrize(("item", "name"), [("Problems, Folders", "Site"), ("Entry", "Entry")])
def test_a_panel_that_was_closed_stays_closed(app, launch, item, name):
    app.open(sitemap("/a"))
    app.menu("View", item)
    app.open(sitemap(entry("/a b", extra=image("/p.jpg")), "/c?d&e"), name="faulty.xml")
    for view in ("xml", "table"):
        app.switch_to(view)
    assert not app.is_shown(name)
    app.state.stack.setClean()
    app.window.close()
    (again := launch()).open(sitemap("/a b"))
    assert not again.is_shown(name)


def test_a_panel_that_only_had_no_room_comes_back(app):
    app.open(sitemap("/a"))
    for width in (700, 1100):
        app.window.resize(width, 650)
        app.qtbot.waitUntil(lambda width=width: app.is_shown("Entry") == (width == 1100))


def test_the_entry_panel_has_room_for_a_date_with_its_time(app):
    app.open(sitemap(entry("/a", "2025-03-14T09:30:00+01:00")))
    app.settle()
    field = named(app.window, "Last modified", QLineEdit)
    field.setFocus()
    press("End", "Home")
    start = field.cursorRect().x()
    press("End")
    assert field.cursorRect().x() - start == pytest.approx(field.fontMetrics().horizontalAdvance(field.text()), abs=2)


def test_a_narrow_list_of_repairs_still_shows_what_each_changed(app):
    app.open(sitemap(entry("/a-long-folder/a-long-name?colour=green&size=small-or-medium")))
    app.click("Show Repairs")
    repairs, option = named(app.window, "Repairs"), QStyleOptionViewItem()
    option.rect = QRect(0, 0, repairs.fontMetrics().horizontalAdvance("x" * 24), 20)
    repairs.itemDelegateForColumn(3).initStyleOption(option, repairs.model().index(0, 3))
    assert "een&amp;siz" in option.text
    assert option.fontMetrics.horizontalAdvance(option.text) < option.rect.width()


def test_parts_that_are_made_late_have_their_places_in_the_tab_order(app):
    def next_stop(widget):
        widget.setFocus()
        press("Tab")
        return QApplication.focusWidget()

    app.open(sitemap("/a?b&c"))
    app.click("Show Repairs")
    app.switch_to("table")
    app.settle()
    heading = named(app.window.findChild(EntryPanel), "XML")
    app.do(heading.click)
    app.settle()
    assert next_stop(heading).accessibleName() == "The entry's XML"
    app.do(heading.click)
    assert app.window.findChild(BottomPanel).isAncestorOf(next_stop(heading))


@pytest.mark.parametrize("view", ["table", "xml", "changes"])
def test_f6_goes_round_the_panels_and_back_to_the_view(app, view):
    app.open(sitemap("/a?b&c"))
    app.click("Show Repairs")
    app.switch_to(view)
    start, visited = QApplication.focusWidget(), []
    while len(visited) < 12 and start not in visited:
        press("F6")
        visited.append(QApplication.focusWidget())
    assert visited[-1] is start
    assert "Repairs" in [widget.accessibleName() for widget in visited]
