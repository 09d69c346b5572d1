"""Bulk edits without a dialog, and what the window says of each."""

import gzip

import pytest
from PySide6.QtCore import QDate, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCalendarWidget, QTableView

from editor.model.values import dates
from editor.ui.table.columns import DATE, PRIORITY, URL
from tests.support import entry, sitemap, write_text
from tests.ui.driver import by_the_method, clicking, named, said, type_in

SHOP = sitemap(*(entry(path, "2024-05-01", "daily", "0.5") for path in ("/blog/a", "/blog/b", "/blog/c", "/about")))


def scope(app):
    return said(named(app.window, "Bulk edit"))


def test_the_bar_says_which_rows_it_acts_on(app):
    app.open(SHOP)
    assert scope(app) == "Set for all 4 URLs"
    app.select(0, 1, URL)
    assert scope(app) == "Set for the 2 selected"
    app.click_item("Folders", "blog/")
    assert scope(app) == "Set for the 3 shown"
    app.click_cell(1, DATE)
    assert scope(app) == "Set for the 3 shown"


@pytest.mark.parametrize(
    ("button", "item", "field", "value", "report"),
    [
        ("Priority", "0.8", "priority", "0.8", "Priority set for 3 URLs."),
        ("Priority", "Raise", "priority", "0.6", "Priority raised for 3 URLs."),
        ("Priority", "Lower", "priority", "0.4", "Priority lowered for 3 URLs."),
        ("Priority", "Clear", "priority", None, "Priority cleared for 3 URLs."),
        ("Frequency", "yearly", "changefreq", "yearly", "Frequency set for 3 URLs."),
        ("Date", "Today", "lastmod", dates.now()[:10], "Date set for 3 URLs."),
        ("Date", "Clear", "lastmod", None, "Date cleared for 3 URLs."),
    ],
)
def test_two_clicks_edit_the_chosen_folder_and_say_so_with_undo(app, button, item, field, value, report):
    app.open(SHOP)
    app.click_item("Folders", "blog/")
    app.click_cell(1)
    top = app.table.viewport().mapToGlobal(QPoint())
    app.bulk_bar(button, item)
    assert (app.column(field)[:3], app.rows[3][1:]) == ([value] * 3, ("2024-05-01", "daily", "0.5"))
    assert (app.notices, app.table.viewport().mapToGlobal(QPoint())) == (report, top)
    assert app.state.history()[0][1][0].where == "path:/blog/*"
    app.click("Undo", within=app.toasts)
    assert app.text == SHOP


def test_a_day_is_picked_in_the_bars_calendar(app):
    def pick_a_day():
        calendar = QApplication.activePopupWidget().findChild(QCalendarWidget)
        calendar.setSelectedDate(QDate(2025, 3, 14))
        QTest.keyClick(calendar.findChild(QTableView), Qt.Key.Key_Return)

    app.open(SHOP)
    app.in_popup(pick_a_day)
    app.click("Bulk edit: Date")
    app.qtbot.waitUntil(lambda: app.column("lastmod") == ["2025-03-14"] * 4)


def test_the_bar_acts_on_what_is_shown_even_if_an_edit_took_it_out_of_the_filter(app):
    app.open(SHOP)
    app.filter("priority:0.5 blog")
    for _ in range(2):
        app.bulk_bar("Priority", "Raise")
    assert app.column("priority") == ["0.7"] * 3 + ["0.5"]


def test_an_edit_that_changes_nothing_says_so(app):
    app.open(SHOP)
    app.bulk_bar("Priority", "0.5")
    assert (app.notices, app.state.stack.count()) == ("Nothing needed to change.", 0)


def test_other_ways_opens_the_large_previews_for_the_same_rows(app):
    app.open(SHOP)
    app.select(2, 3, URL)
    app.bulk_bar("Priority", "Other Ways", by_the_method("By depth", clicking("Apply")))
    assert app.column("priority") == ["0.5", "0.5", "0.6", "0.8"]


def test_delete_asks_only_about_rows_that_are_not_selected(app):
    app.open(SHOP)
    app.click_cell(0)
    app.click("Delete", clicking("Cancel", "Delete all 4 URLs?"))
    app.select(0, 1, URL)
    app.click("Delete")
    assert (app.paths, app.notices) == (["/blog/c", "/about"], "2 URLs deleted.")


def test_a_folders_menu_sets_renames_and_deletes_it(app):
    app.open(SHOP)
    app.item_menu("Folders", "blog/", "Set Priority/0.3")
    app.item_menu("Folders", "blog/", "Rename", lambda _: type_in("news\n"))
    assert (app.paths, app.column("priority")[2:]) == (["/news/a", "/news/b", "/news/c", "/about"], ["0.3", "0.5"])
    app.menu("File", "Compare with Saved", clicking("Cancel", "0 added, 0 removed, 0 changed, 3 moved"))
    app.item_menu("Folders", "news/", "Delete", clicking("Delete", "Delete all 3 URLs?"))
    assert app.paths == ["/about"]


def test_a_removed_duplicate_is_called_that(app):
    app.open(sitemap("/a", "/b", "/a"))
    app.fix_rule("URL is listed twice")
    assert app.notices == "1 duplicate removed."


def test_saving_with_errors_saves_and_says_how_many_are_left(app):
    path = app.open(sitemap("/a b", "/c d"))
    app.edit(0, PRIORITY, "0.1")
    app.keys("Ctrl+S")
    assert path.read_text("utf-8") == app.text
    assert app.notices.startswith("Saved sitemap.xml.")
    assert app.notices.endswith("2 errors are left.")


def test_undoing_a_save_puts_the_old_bytes_back_and_keeps_the_edits(app):
    broken = gzip.compress(sitemap("/a?b&c").encode())
    path = app.open(broken, name="sitemap.xml.gz")
    app.edit(0, PRIORITY, "0.1")
    app.keys("Ctrl+S")
    app.click("Undo", within=app.toasts)
    assert (path.read_bytes(), app.column("priority"), app.window.isWindowModified()) == (broken, ["0.1"], True)
    app.switch_to("changes")
    assert len(app.cards[0][1]) == 3
    app.keys("Ctrl+S")
    assert gzip.decompress(path.read_bytes()).decode() == app.text


def test_a_save_is_not_undone_over_another_programs_change(app):
    path = app.open(SHOP)
    app.edit(0, PRIORITY, "0.1")
    app.keys("Ctrl+S")
    write_text(path, "theirs")
    app.click("Undo", clicking("OK", "Another program"), within=app.toasts)
    assert path.read_text("utf-8") == "theirs"


def test_the_filter_follows_a_folder_that_is_renamed_or_deleted(app):
    app.open(SHOP)
    app.click_item("Folders", "blog/")
    app.menu("Bulk", "Change URLs/Rename a Folder", lambda _: type_in("our news\n"))
    assert app.shown == [f"/our%20news/{name}" for name in "abc"]
    assert app.line_in("Folders", "our news/")[1].is_chosen
    app.click("Delete", clicking("Delete"))
    assert (app.shown, app.notices) == (["/about"], "3 URLs deleted.")


def test_after_an_undone_save_the_entries_are_still_those_on_disk(app):
    app.open(SHOP)
    app.click_cell(1)
    for key in ("Del", "Ctrl+S"):
        app.keys(key)
    app.click("Undo", within=app.toasts)
    app.switch_to("changes")
    app.keys("Ctrl+Z")
    assert app.cards == []


def test_an_undone_overwrite_guards_the_other_programs_version_again(app):
    path = app.open(SHOP)
    app.edit(0, PRIORITY, "0.1")
    write_text(path, sitemap("/theirs"))
    app.keys("Ctrl+S", clicking("Overwrite"))
    app.click("Undo", within=app.toasts)
    app.keys("Ctrl+S", clicking("Cancel", "changed by another program"))
    assert path.read_text("utf-8") == sitemap("/theirs")


def test_a_message_goes_when_typing_begins_since_its_undo_would_be_the_typings(app):
    app.open(SHOP)
    app.bulk_bar("Priority", "0.8")
    assert not app.toasts.mask().intersects(app.views.geometry().translated(app.window.centralWidget().pos()))
    app.click_cell(0, PRIORITY)
    type_in("1")
    assert app.notices == ""
