import cProfile
import random
from functools import partial

import pytest
from PySide6.QtCore import QPoint, QRect, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.ui.table.columns import DATE, FREQUENCY, PRIORITY, STATE, URL
from editor.ui.table.model import TableModel
from tests.support import SITE, entry, image, sitemap
from tests.ui.driver import LEFT, by_the_method, clicking, named, press, said, type_in

THREE = sitemap(
    entry("/b", "2024-02-01", "daily", "0.9"), entry("/c", priority="0.2"), entry("/a", "2023-01-01", "never")
)


def click_header(app, column):
    header = app.table.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(column) + 12, 8))


def test_the_model_keeps_qts_rules(app, qtmodeltester):
    app.open(THREE)
    qtmodeltester.check(app.table.model())


@pytest.mark.parametrize(
    ("column", "ascending"),
    [(URL, "abc"), (DATE, "abc"), (FREQUENCY, "bac"), (PRIORITY, "cab"), (STATE, "bca")],
)
def test_sorting_leaves_the_file_alone(app, column, ascending):
    app.open(THREE)
    click_header(app, column)
    assert "".join(app.shown).replace("/", "") == ascending
    click_header(app, column)
    click_header(app, column)
    assert app.shown == ["/b", "/c", "/a"]
    assert app.text == THREE


def test_edits_land_on_the_right_row_while_sorted_and_filtered(app):
    app.open(THREE)
    click_header(app, URL)
    app.filter("-/b")
    assert app.shown == ["/a", "/c"]
    app.edit(0, PRIORITY, "0.1")
    assert app.column("priority") == ["0.9", "0.2", "0.1"]
    app.click_cell(0)
    app.keys("Ctrl+Return")
    type_in("b2")
    press("Return")
    assert app.shown == ["/a", "/b2", "/c"]
    assert "3 of 4 URLs" in said(app.window.statusBar())


def test_add_duplicate_move_and_delete_are_named_steps(app):
    app.open(THREE)
    app.click_cell(0)
    app.keys("Ctrl+Return")
    type_in("new")
    press("Return")
    app.keys("Ctrl+Shift+Down")
    assert app.paths == ["/b", "/c", "/new", "/a"]
    app.keys("Ctrl+Shift+D")
    app.select(0, 1, URL)
    app.keys("Del")
    assert app.paths == ["/new", "/new", "/a"]
    app.menu("View", "Repairs and History")
    history = named(app.window, "History")
    steps = [history.model().index(row, 0) for row in range(history.model().rowCount())]
    names = ["As opened", "Add 1 URL", "Move 1 row down", "Duplicate 1 row", "Delete 2 rows"]
    assert [step.data() for step in steps] == names
    history.scrollToTop()
    QTest.mouseClick(history.viewport(), LEFT, pos=history.visualRect(steps[0]).center())
    assert app.text == THREE
    assert not app.window.isWindowModified()


def test_undo_shows_the_rows_that_it_touched_even_behind_a_filter(app):
    app.open(THREE)
    app.edit(2, PRIORITY, "0.1")
    app.filter("/b")
    app.click_cell(0)
    app.keys("Ctrl+Z")
    assert app.shown == ["/b", "/c", "/a"]
    assert app.table.selected_rows() == [2]


def test_changed_cells_are_marked_until_saved(app):
    app.open(THREE)
    app.edit(1, PRIORITY, "0.4")
    model = app.table.model()
    assert [model.is_changed(1, column) for column in (URL, PRIORITY)] == [False, True]
    app.filter("is:changed")
    assert app.shown == ["/c"]
    app.keys("Ctrl+S")
    assert not model.is_changed(0, PRIORITY)


def test_selecting_all_asks_the_model_about_the_screen_only(app):
    app.open(sitemap(*(f"/{number}" for number in range(5000))))
    with cProfile.Profile() as profile:
        app.keys("Ctrl+A")
        app.window.grab()
    calls = sum(call.callcount for call in profile.getstats() if call.code is TableModel.flags.__code__)
    assert "5,000 selected" in said(app.window.statusBar())
    assert 0 < calls < 2000


def test_an_index_shows_its_two_columns_and_saves_exactly(app):
    index = THREE.replace("urlset", "sitemapindex").replace("url>", "sitemap>")
    index = "".join(line for line in index.splitlines(True) if "priority" not in line and "changefreq" not in line)
    path = app.open(index)
    assert app.table.isColumnHidden(PRIORITY)
    app.edit(0, DATE, "2025-01-01")
    app.keys("Ctrl+S")
    assert path.read_text("utf-8") == index.replace("2024-02-01", "2025-01-01")


def test_pasted_urls_become_rows_below_the_current_one(app):
    app.open(THREE)
    app.click_cell(0)
    app.paste(f"{SITE}/x\r\n\r\n{SITE}/a\r\n{SITE}/y?at=1,2\r\n")
    assert app.paths == ["/b", "/x", "/y?at=1,2", "/c", "/a"]
    assert "Skipped 1 URL" in app.notices


def test_pasted_xml_and_spreadsheet_rows_go_through_the_readers(app):
    app.open(THREE)
    app.click_cell(2)
    app.paste(entry("/x?a&b"), clicking("Import"))
    app.paste(f"{SITE}/y\t14.03.2025\tWeekly\t0,4\n", clicking("Import"))
    assert app.rows[3:] == [(f"{SITE}/x?a&b", None, None, None), (f"{SITE}/y", "2025-03-14", "weekly", "0.4")]


def test_cells_go_to_a_spreadsheet_and_back(app):
    app.open(THREE)
    app.select(0, 1, FREQUENCY, PRIORITY)
    app.keys("Ctrl+X")
    assert QApplication.clipboard().text() == "daily\t0.9\n\t0.2\n"
    assert app.column("priority") == [None, None, None]
    app.click_cell(1, FREQUENCY)
    app.paste("Weekly\t0,7\r\n\t0.6\r\nyearly\t0.5\r\n")
    assert [row[2:] for row in app.rows] == [(None, None), ("weekly", "0.7"), (None, "0.6")]
    assert "beyond the table" in app.notices


def test_one_value_over_a_selection_fill_down_and_delete(app):
    app.open(THREE)
    app.select(0, 2, PRIORITY)
    app.keys("Ctrl+D")
    assert app.column("priority") == ["0.9"] * 3
    app.paste("0,4\n")
    assert app.column("priority") == ["0.4"] * 3
    app.keys("Del")
    assert app.column("priority") == [None] * 3
    assert app.state.stack.count() == 3


def test_cut_rows_keep_their_extensions(app):
    pictured = entry("/a", extra=image(f"{SITE}/a.jpg"))
    app.open(sitemap(pictured, "/b"))
    app.click_cell(0, STATE)
    app.keys("Ctrl+X")
    app.keys("Ctrl+V")
    assert app.text == sitemap("/b", pictured)


def test_only_web_addresses_open_in_the_browser(app, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url) or True)
    app.open(sitemap("/a", entry("file:///etc/passwd")))
    for place in (0, 1):
        app.click_cell(place)
        app.keys("Ctrl+B")
    assert opened == [QUrl(f"{SITE}/a")]


def test_the_filter_box_completes_terms_and_explains_mistakes(app):
    app.open(THREE)
    app.filter("priority>high")
    assert "Write it like priority>=0.8" in said(app.window)
    box = app.window.page.context.filter_box.field
    box.clear()
    QTest.keyClicks(box, "changefreq:n")
    popup = QApplication.activePopupWidget()
    assert [popup.model().index(row, 0).data() for row in (0, 1)] == ["changefreq:none", "changefreq:never"]
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(popup, key)
    assert app.shown == ["/c"]


def test_a_click_at_the_left_filters_and_shows_as_a_chip(app):
    app.open(sitemap(entry("/blog/a", "2019-05-01"), entry("/blog/b", "2024-05-01"), entry("/c", "2019-01-01")))
    app.click_item("Folders", "blog/")
    app.click("Last modified", within=named(app.window, "Site"))
    app.click_item("URLs by Last modified", "2019")
    box = app.window.page.context.filter_box
    assert (box.text(), box.field.text(), app.shown) == ("path:/blog/* lastmod:2019", "", ["/blog/a"])
    # Each count heeds the other's choice, but not its own.
    assert [app.count_in("URLs by Last modified", year) for year in ("2019", "2024")] == [1, 1]
    assert [app.count_in("Folders", name) for name in ("All pages", "blog/")] == [2, 1]
    app.click("Remove the filter “Folder: blog/”")
    assert app.shown == ["/blog/a", "/c"]
    app.keys("Ctrl+F")
    press("Backspace")
    assert len(app.shown) == 3


def test_a_half_typed_term_is_no_mistake_yet(app):
    app.open(THREE)
    app.keys("Ctrl+F")
    type_in("priority>")
    assert "Write it like" not in said(app.window)


def test_undo_in_the_filter_box_is_the_documents(app):
    app.open(THREE)
    app.edit(0, PRIORITY, "0.1")
    app.keys("Ctrl+F")
    type_in("/b")
    app.keys("Ctrl+Z")
    assert (app.text, app.shown) == (THREE, ["/b"])


def test_escape_takes_a_new_row_back(app):
    app.open(THREE)
    app.keys("Ctrl+Return")
    press("Esc")
    assert app.text == THREE


def test_rows_that_a_paste_left_selected_are_not_the_scope_of_a_site_wide_command(app):
    app.open(THREE)
    app.paste(f"{SITE}/x\n{SITE}/y")
    app.menu("Bulk", "Priority", by_the_method("By depth", clicking("Apply")))
    assert app.column("priority") == ["0.8"] * 5


def test_enter_after_a_search_without_a_match_stays_in_the_search(app):
    app.open(THREE)
    app.keys("Ctrl+F")
    type_in("blgo\nblog\n")
    assert app.text == THREE


def test_a_hidden_column_takes_no_room_so_sorting_never_shifts_the_table_sideways(app):
    app.open(THREE)
    toggle = next(toggle for toggle in app.window.page.context.columns.toggles.values() if toggle.isEnabled())
    for _ in range(2):
        toggle.toggle()
        assert app.table.horizontalHeader().length() == app.table.viewport().width()
    app.click_cell(1, DATE)
    click_header(app, DATE)
    assert app.table.columnViewportPosition(STATE) == 0


def test_what_is_on_screen_is_never_stale_though_only_some_rows_are_repainted(app):
    def click():
        cell = app.index(app.table.rowAt(0) + chance.randrange(8), chance.choice((URL, PRIORITY)))
        modifier = chance.choice((Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier))
        QTest.mouseClick(viewport, LEFT, modifier, app.table.visualRect(cell).topLeft() + QPoint(9, 9))

    app.open(sitemap(*(entry(f"/{number}", priority="0.5") for number in range(200))))
    app.click_cell(0, PRIORITY)
    chance, viewport, bar = random.Random(0), app.table.viewport(), app.table.verticalScrollBar()
    keys = ("Down", "Up", "Left", "Right", "Shift+Down", "Shift+Up", "Shift+Space", "Ctrl+Space", "Esc", "PgDown")
    acts = [
        *(partial(press, key) for key in keys),
        click,
        lambda: app.table.model().set_value(app.table.rowAt(0) + 2, "priority", chance.choice(("0.1", "7", None))),
        lambda: app.table.model().set_value(app.table.rowAt(0) + 1, "loc", f"{SITE}/{app.table.rowAt(0) + 4}"),
        partial(press, "Ctrl+Z"),
        lambda: QTest.mouseMove(viewport, QPoint(40, chance.randrange(viewport.height()))),
        lambda: bar.setValue(bar.value() + chance.choice((-3, 3))),
    ]
    area = QRect(app.table.mapTo(app.window, QPoint()), app.table.size())
    for _ in range(120):
        chance.choice(acts)()
        QApplication.processEvents()
        on_screen = app.window.screen().grabWindow(app.window.winId()).toImage().copy(area)
        assert on_screen == app.window.grab().toImage().copy(area).convertToFormat(on_screen.format())
