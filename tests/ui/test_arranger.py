"""Sorting and filtering a large sitemap happen beside the window, which never acts on rows that are about to go."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.model import dates
from editor.ui.panels import filter_box
from editor.ui.table import arranger
from editor.ui.table.columns import DATE, PRIORITY, URL
from tests.support import SITE, entry, sitemap
from tests.ui.driver import LEFT, press, type_in


@pytest.fixture
def gate(app, monkeypatch):
    """Holds every arrangement back until it is set."""

    def held_back(*arguments):
        assert gate.wait(10)
        return arranged(*arguments)

    app.open(sitemap("/a/1", "/b/1", "/a/2", "/b/2"))
    gate, arranged = threading.Event(), arranger._arranged
    monkeypatch.setattr(arranger, "_arranged", held_back)
    monkeypatch.setattr(arranger, "LARGE_CHANGE", 0)
    yield gate
    gate.set()


def shown(app):
    return [app.index(place).data().removeprefix(SITE) for place in range(app.table.model().rowCount())]


def test_the_rows_stay_while_typing_goes_on_and_the_last_wish_counts(app, gate, qtbot):
    field = app.window.page.context.filter_box.field
    for text in ("/a/", "/b/"):
        field.clear()
        QTest.keyClicks(field, text)
    app.table.sortByColumn(URL, Qt.SortOrder.DescendingOrder)
    assert len(shown(app)) == 4
    gate.set()
    qtbot.waitUntil(lambda: shown(app) == ["/b/2", "/b/1"])


def test_hurried_keys_act_on_the_filtered_rows(app, gate):
    app.keys("Ctrl+F")
    type_in("/b/")
    threading.Timer(0.1, gate.set).start()
    press("Return", "Ctrl+A", "Del")
    assert app.column("loc") == [f"{SITE}/a/1", f"{SITE}/a/2"]


def test_so_does_the_bulk_bar_before_the_pause_in_typing_is_over(app, gate, monkeypatch):
    monkeypatch.setattr(filter_box, "_INSTANT_ROWS", 0)
    gate.set()
    app.keys("Ctrl+F")
    app.window.page.context.filter_box._timer.setInterval(60_000)
    type_in("/b/")
    app.bulk_bar("Priority", "0.9")
    assert app.column("priority") == [None, "0.9", None, "0.9"]


def test_dates_that_were_read_ahead_sort_as_they_stand_after_an_edit(app, qtbot, monkeypatch):
    monkeypatch.setattr(arranger, "LARGE_CHANGE", 0)
    read, timestamps = [], dates.timestamps
    monkeypatch.setattr(dates, "timestamps", lambda texts: read.append(len(texts)) or timestamps(texts))
    app.open(sitemap(*(entry(f"/{day}", f"2024-05-0{day}") for day in (2, 3, 1))))
    qtbot.waitUntil(lambda: read == [3])
    app.table.model().setData(app.index(0, DATE), "2024-05-09")
    app.table.sortByColumn(DATE, Qt.SortOrder.AscendingOrder)
    qtbot.waitUntil(lambda: shown(app) == ["/1", "/3", "/2"])
    assert read == [3, 1]


def test_typing_under_a_pending_filter_reaches_no_other_row(app, gate):
    app.click_cell(0, PRIORITY)
    app.window.page.context.filter_box.write("/b/")
    threading.Timer(0.1, gate.set).start()
    type_in("0.9\n")
    assert (app.column("priority"), shown(app)) == ([None] * 4, ["/b/1", "/b/2"])
    assert "nothing was entered" in app.notices


def test_typing_under_a_pending_sort_reaches_the_row_in_sight(app, gate):
    app.click_cell(0, PRIORITY)
    app.table.sortByColumn(URL, Qt.SortOrder.DescendingOrder)
    threading.Timer(0.1, gate.set).start()
    type_in("0.9\n")
    assert app.column("priority") == ["0.9", None, None, None]


def test_a_click_under_a_pending_sort_chooses_no_other_row(app, gate):
    app.click_cell(0)
    app.table.sortByColumn(URL, Qt.SortOrder.DescendingOrder)
    threading.Timer(0.1, gate.set).start()
    app.click_cell(1)
    assert (app.table.selected_rows(), shown(app)[0]) == ([0], "/b/2")


@pytest.mark.parametrize("is_pending_first", [True, False])
def test_the_fill_handle_fills_no_rows_that_were_sorted_under_it(app, gate, qtbot, is_pending_first):
    def sort():
        app.table.sortByColumn(URL, Qt.SortOrder.DescendingOrder)
        threading.Timer(0.1, gate.set).start()

    app.edit(0, PRIORITY, "0.9")
    app.click_cell(0, PRIORITY)
    viewport, handle, end = (
        app.table.viewport(),
        app.table.fill_handle.rect.center(),
        app.table.visualRect(app.index(1)).center(),
    )
    for act in [sort, lambda: QTest.mousePress(viewport, LEFT, pos=handle)][:: 1 if is_pending_first else -1]:
        act()
    QTest.mouseMove(viewport, end)
    qtbot.waitUntil(lambda: shown(app)[0] == "/b/2")
    app.do(lambda: QTest.mouseRelease(viewport, LEFT, pos=end))
    assert app.column("priority") == ["0.9", None, None, None]
