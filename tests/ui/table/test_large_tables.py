"""A large sitemap is sorted and filtered by a job, which locks editing. Here a test decides when that job ends."""

import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget

from editor.model.edits import remove_rows
from editor.ui.panels.entry.panel import EntryPanel
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.table import model
from editor.ui.table.arrangement import Arrangement
from editor.ui.table.columns import DATE, PRIORITY, URL
from editor.working import working_copy
from tests.support import SITE, entry, sitemap
from tests.ui.driver import LEFT, click, clicking, named, press, said, type_in

PAGES = ["/a/1", "/b/1", "/a/2", "/b/2"]


@pytest.fixture
def large(app, monkeypatch):
    app.open(sitemap(*PAGES))
    monkeypatch.setattr(model, "_MOST_ARRANGED_IN_PLACE", 0)
    return app


@pytest.fixture
def end_of_the_job(large, monkeypatch):
    def held(arrangement, rows, progress):
        while threading.current_thread() is not threading.main_thread() and not end.wait(0.005):
            progress(0.5)
        return in_order(arrangement, rows, progress)

    end, in_order = threading.Event(), Arrangement._in_order
    monkeypatch.setattr(Arrangement, "_in_order", held)
    yield end
    end.set()


def click_heading(app, column):
    heading = app.table.horizontalHeader()
    QTest.mouseClick(heading.viewport(), LEFT, pos=QPoint(heading.sectionViewportPosition(column) + 20, 5))


def wait_for_status(app, text):
    app.qtbot.waitUntil(lambda: text in said(app.window.statusBar()))


def test_nothing_can_be_edited_during_a_sort(large, end_of_the_job):
    large.click_cell(1, PRIORITY)
    click_heading(large, URL)
    wait_for_status(large, "Sorting")
    type_in("0.9")
    press("Ctrl+-")
    assert large.shown == PAGES

    large.do(end_of_the_job.set)
    assert large.shown == sorted(PAGES)
    assert large.table.horizontalHeader().sortIndicatorSection() == URL
    assert (large.table.current_row, large.state.is_modified) == (1, False)


def test_a_cancelled_sort_leaves_the_rows_and_the_heading_as_they_were(large, end_of_the_job):
    click_heading(large, URL)
    wait_for_status(large, "Sorting")
    large.do(lambda: click(large.window.statusBar(), "Cancel"))
    assert large.shown == PAGES
    assert large.table.horizontalHeader().sortIndicatorSection() == -1


def test_a_click_on_a_heading_does_not_end_another_job(large, end_of_the_job):
    large.keys("Ctrl+F")
    type_in("/b/")
    wait_for_status(large, "Searching")
    click_heading(large, URL)
    large.do(end_of_the_job.set)
    assert large.shown == ["/b/1", "/b/2"]
    assert large.table.horizontalHeader().sortIndicatorSection() == -1


def test_typing_goes_on_during_a_search_and_the_last_text_counts(large, end_of_the_job):
    large.keys("Ctrl+F")
    type_in("/b/")
    wait_for_status(large, "Searching")
    type_in("2")
    end_of_the_job.set()
    large.qtbot.waitUntil(lambda: large.shown == ["/b/2"])


def test_a_cancelled_search_shows_the_filter_that_is_in_force(large, end_of_the_job):
    large.keys("Ctrl+F")
    type_in("/b/")
    wait_for_status(large, "Searching")
    large.do(lambda: click(large.window.statusBar(), "Cancel"))
    assert (large.shown, large.window.page.context.filter_box.text()) == (PAGES, "")


def test_hurried_keys_act_on_the_filtered_rows(large):
    large.keys("Ctrl+F")
    type_in("/b/")
    press("Return", "Ctrl+A", "Del")
    assert large.column("loc") == [f"{SITE}/a/1", f"{SITE}/a/2"]


def test_enter_goes_on_to_the_table_only_when_the_matching_rows_are_there(large, end_of_the_job):
    large.keys("Ctrl+F")
    type_in("/b/\n")
    assert not large.table.hasFocus()
    large.do(end_of_the_job.set)
    assert (large.shown, large.table.hasFocus(), large.table.current_row) == (["/b/1", "/b/2"], True, 1)


def test_find_works_during_a_sort_so_that_its_text_reaches_no_cell(large, end_of_the_job):
    large.click_cell(0, URL)
    click_heading(large, URL)
    press("Ctrl+F")
    large.do(end_of_the_job.set)
    type_in("/b/\n")
    assert (large.shown, large.state.is_modified) == (["/b/1", "/b/2"], False)


def test_a_url_that_is_being_added_is_taken_before_a_search_begins(large, end_of_the_job):
    large.click_cell(0)
    large.keys("Ins")
    type_in("/a/new")
    large.window.page.context.filter_box.request("/b/")
    large.do(end_of_the_job.set)
    assert (large.shown, len(large.paths)) == (["/b/1", "/b/2"], 5)


@pytest.mark.parametrize("where", ["cell", "panel"])
def test_so_is_a_value_that_is_being_typed(large, end_of_the_job, where):
    large.click_cell(0, PRIORITY)
    if where == "panel":
        large.settle()
        named(large.window.findChild(EntryPanel), "Priority").setFocus()
        press("Ctrl+A")
    type_in("0.9")
    large.window.page.context.filter_box.request("/a/")
    large.do(end_of_the_job.set)
    assert large.column("priority") == ["0.9", None, None, None]


def test_an_edit_that_gets_by_the_lock_waits_for_the_rows(large, end_of_the_job):
    large.window.page.context.filter_box.request("/b/")
    threading.Timer(0.05, end_of_the_job.set).start()
    large.state.commit("Delete", PlannedEdit(remove_rows(large.state.working.document, [0])))
    large.do(lambda: None)
    assert large.shown == ["/b/1", "/b/2"]


def test_a_list_has_the_focus_again_after_its_search(large, end_of_the_job):
    large.settle()
    (folders := named(large.window, "Folders", QListWidget)).setFocus()
    large.window.page.context.filter_box.request("/a/")
    large.do(end_of_the_job.set)
    assert folders.hasFocus()


def test_the_bulk_bar_acts_on_the_filtered_rows_before_the_pause_in_typing_is_over(large):
    large.keys("Ctrl+F")
    large.window.page.context.filter_box._timer.setInterval(60_000)
    type_in("/b/")
    large.bulk_bar("Priority", "0.9")
    assert large.column("priority") == [None, "0.9", None, "0.9"]


def test_undo_shows_its_row_at_once_though_a_filter_hid_it(large, end_of_the_job):
    large.edit(0, PRIORITY, "0.9")
    large.window.page.context.filter_box.write("/b/")
    large.keys("Ctrl+Z")
    assert (large.shown, large.table.current_row) == (PAGES, 0)


def test_dates_sort_as_they_stand_after_an_edit(app):
    app.open(sitemap(*(entry(f"/{day}", f"2024-05-0{day}") for day in (2, 3, 1))))
    app.table.sortByColumn(DATE, Qt.SortOrder.DescendingOrder)
    app.edit(1, DATE, "2024-05-09")
    app.table.sortByColumn(DATE, Qt.SortOrder.AscendingOrder)
    assert app.shown == ["/1", "/3", "/2"]


def test_cancelling_while_a_file_is_checked_keeps_the_open_one(large, monkeypatch):
    def endless(document, site, ignored, progress):
        while True:
            progress(0.5)

    monkeypatch.setattr(working_copy, "Checker", endless)
    large.window.page.commands.opener.load([large.write(sitemap("/other"), "other.xml")])
    wait_for_status(large, "Opening")
    large.do(lambda: click(large.window.statusBar(), "Cancel"))
    assert large.shown == PAGES


def test_a_file_that_is_too_large_to_check_is_refused(large, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(working_copy, "Checker", exhausted)
    large.open(sitemap("/other"), clicking("OK", "not enough memory"))
    assert large.shown == PAGES
