"""A file's rows are shown before its problems are known. Here the check lasts until a test lets it end."""

import threading

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from editor.checks.pending_checker import PendingChecker
from editor.lines.typed_lines import line_and_column
from editor.model.severity import Severity
from editor.ui.table.columns import PRIORITY, STATE
from tests.support import entry, sitemap
from tests.ui.driver import LEFT, clicking, press, said, type_in

TEXT = sitemap(entry("/blog/a", priority="7"), "/blog/b", "/blog/a")


@pytest.fixture
def end_of_the_check(monkeypatch):
    def held(checker, progress):
        while not end.wait(0.005):
            progress(0.5)
        return completed(checker, progress)

    end, completed = threading.Event(), PendingChecker.completed
    monkeypatch.setattr(PendingChecker, "completed", held)
    yield end
    end.set()


def begin_to_open(app, text, **options):
    app.do(lambda: None)
    app.window.page.opener.load([app.write(text, "sitemap.xml")], **options)
    app.qtbot.waitUntil(lambda: "Looking for problems" in said(app.window.statusBar()))


def test_the_rows_come_first_and_nothing_calls_them_faultless(app, end_of_the_check):
    begin_to_open(app, TEXT)
    assert app.shown == ["/blog/a", "/blog/b", "/blog/a"]
    assert "Not checked yet" in said(app.window)
    assert "No problems" not in said(app.window)
    assert not any(button.isVisible() for button in app.window.statusBar().findChildren(QAbstractButton))

    app.do(end_of_the_check.set)
    assert "Not checked yet" not in said(app.window)
    assert app.count_in("Problems", "URL is listed twice") == 1
    assert app.table.model().gravity(app.state.working.document.entries[0], STATE) is Severity.ERROR
    assert app.count_in("Folders", "blog/") == 3


def test_one_can_move_about_but_not_edit_and_stays_where_one_went(app, end_of_the_check):
    begin_to_open(app, TEXT)
    app.click_cell(0, PRIORITY)
    press("Down", "Del", "Ctrl+Z")
    type_in("1\t")
    assert app.text == TEXT

    app.do(end_of_the_check.set)
    assert app.table.current_row not in (None, 0)
    app.edit(0, PRIORITY, "0.7")
    assert app.column("priority")[0] == "0.7"
    assert "priority-invalid" not in {rule.name for rule in app.state.problem_counts}


def test_the_fill_handle_comes_when_the_check_ends(app, end_of_the_check):
    begin_to_open(app, TEXT)
    app.click_cell(0, PRIORITY)
    assert app.table.fill_handle.rect.isNull()
    app.do(end_of_the_check.set)
    assert not app.table.fill_handle.rect.isNull()


def test_an_edit_that_gets_by_the_lock_is_made_after_the_check(app, end_of_the_check):
    begin_to_open(app, TEXT)
    threading.Timer(0.05, end_of_the_check.set).start()
    app.do(lambda: app.table.model().set_value(0, "priority", "0.7"))
    assert app.column("priority")[0] == "0.7"
    assert {rule.name for rule in app.state.problem_counts} == {"url-duplicate"}


def test_a_sort_by_problems_is_made_again_once_they_are_known(app, end_of_the_check):
    begin_to_open(app, sitemap("/a", entry("/b", priority="7"), "/c"))
    heading = app.table.horizontalHeader()
    QTest.mouseClick(heading.viewport(), LEFT, pos=QPoint(heading.sectionSize(STATE) // 2, 5))
    assert app.shown == ["/a", "/b", "/c"]
    app.do(end_of_the_check.set)
    assert app.shown == ["/b", "/a", "/c"]


def test_a_line_that_was_asked_for_is_shown_after_the_check(app, end_of_the_check):
    line = next(number for number, text in enumerate(TEXT.splitlines(), 1) if "/blog/b" in text)
    begin_to_open(app, TEXT, then=lambda: app.window.page.lines.go_to(line_and_column(str(line))))
    app.do(end_of_the_check.set)
    assert app.state.is_checked
    assert app.table.current_row == 1


@pytest.mark.usefixtures("end_of_the_check")
def test_the_window_closes_without_waiting_or_asking(app):
    begin_to_open(app, TEXT.replace("/blog/b", "/b?c&d"))
    app.keys("Ctrl+W")
    assert not app.window.isVisible()


def test_a_file_that_is_too_large_to_check_does_not_stay_open(app, monkeypatch):
    def exhausted(_checker, _progress):
        raise MemoryError

    monkeypatch.setattr(PendingChecker, "completed", exhausted)
    app.open(TEXT, clicking("OK", "not enough memory"))
    assert app.state.is_checked
    assert app.paths == []


def test_nor_does_one_whose_check_fails_unexpectedly(app, monkeypatch):
    def faulty(_checker, _progress):
        raise ZeroDivisionError

    monkeypatch.setattr(PendingChecker, "completed", faulty)
    with app.qtbot.captureExceptions() as errors:
        app.open(TEXT)
    assert [kind for kind, *_ in errors] == [ZeroDivisionError]
    assert app.state.is_checked
    assert app.paths == []
