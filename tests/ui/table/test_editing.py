"""Editing by hand, as in a spreadsheet."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QCalendarWidget, QComboBox, QListView

from editor.ui.table.cell_painter import control_rect
from editor.ui.table.columns import DATE, FREQUENCY, PRIORITY, URL
from tests.support import SITE, entry, sitemap
from tests.ui.driver import LEFT, clicking, fill, named, pick, press, said, type_in

FIVE = sitemap(*(entry(f"/{name}", priority=f"0.{number}") for number, name in enumerate("abcde", 1)))
MANY = sitemap(*(f"/{'ab'[number % 2]}/{number:03}" for number in range(300)))


def current(app):
    return app.table.currentIndex().row(), app.table.currentIndex().column()


def test_an_empty_document_is_a_line_with_a_hint_and_no_error(app):
    app.keys("Ctrl+N")
    assert QApplication.focusWidget().accessibleName() == "New URL"
    assert "press Enter" in said(app.views)
    assert "error" not in said(named(app.window, "Site")).lower()


@pytest.mark.parametrize(
    "typed", ["/contact", "contact", f"{SITE}/contact", f"  {SITE}/contact ", "//shop.test/contact"]
)
def test_a_path_or_a_url_gives_the_right_url(app, typed):
    app.open(sitemap("/a"))
    app.keys("Ctrl+Return")
    app.paste(typed)
    press("Return")
    assert app.paths == ["/a", "/contact"]


def test_pasted_lines_are_completed_by_the_first_full_address(app):
    app.keys("Ctrl+N")
    app.paste(f"/about\n{SITE}/\r\n\ncontact\n/about\n")
    assert app.paths == ["/about", "/", "/contact"]
    assert app.notices == "3 URLs added. Skipped 1 URL that the sitemap lists already."


def test_a_pasted_columns_heading_is_no_page(app):
    app.open(sitemap("/a"))
    app.keys("Ctrl+Return")
    app.paste(f"URL\n{SITE}/b\n/c\n")
    assert app.paths == ["/a", "/b", "/c"]


def test_a_path_before_any_site_asks_for_it(app):
    app.keys("Ctrl+N")
    type_in("/about")
    app.keys("Return", clicking("Cancel", "Which site"))
    assert (app.paths, QApplication.focusWidget().text()) == ([], "/about")
    app.keys("Return", lambda _: type_in("shop.test\n"))
    assert app.column("loc") == [f"{SITE}/about"]


@pytest.mark.parametrize("is_between", [False, True])
@pytest.mark.parametrize(("typed", "leave"), [("", "Esc"), ("/x", "Esc"), ("", "click"), ("https://", "click")])
def test_an_abandoned_new_row_leaves_nothing_behind(app, is_between, typed, leave):
    app.open(FIVE)
    if is_between:
        app.click_cell(1)
    app.keys("Ctrl+Return")
    type_in(typed)
    assert app.table.model().rowCount() == 5
    app.click_cell(0) if leave == "click" else press(leave)
    app.settle()
    assert (app.text, app.state.stack.count(), app.table.rowHeight(1)) == (FIVE, 0, app.table.rowHeight(0))


@pytest.mark.parametrize("leave", [lambda app: app.click_cell(0), lambda app: app.keys("Ctrl+S")])
def test_a_typed_url_is_kept_when_the_user_goes_elsewhere(app, leave):
    app.open(FIVE)
    app.click_cell(1)
    app.keys("Ctrl+Return")
    type_in("/new")
    leave(app)
    app.settle()
    assert app.paths[:3] == ["/a", "/b", "/new"]


def test_undo_in_the_empty_line_is_the_documents(app):
    app.open(FIVE)
    fill(app.window, "New URL", "/new\n")
    app.keys("Ctrl+Z")
    assert app.text == FIVE


@pytest.mark.parametrize(("column", "typed"), [(URL, "https:/"), (DATE, "2024-0"), (PRIORITY, ".")])
def test_no_error_shows_before_the_typing_is_finished(app, column, typed):
    app.open(FIVE)
    app.click_cell(0, column)
    for character in typed:
        type_in(character)
        assert said(app.table) == ""


def test_a_path_typed_over_a_url_is_completed(app):
    app.open(FIVE)
    app.edit(0, URL, "/other")
    assert app.column("loc")[0] == f"{SITE}/other"


def test_enter_goes_down_and_tab_right_and_enter_back_to_where_the_tabs_began(app):
    app.open(FIVE)
    app.click_cell(0, DATE)
    type_in("2024-05-01\tw\t0.9\n")
    assert (app.rows[0][1:], current(app)) == (("2024-05-01", "weekly", "0.9"), (1, DATE))
    assert QApplication.focusWidget() is app.table
    press("Shift+Return", "Shift+Tab")
    assert current(app) == (0, URL)


def test_ctrl_and_an_arrow_go_to_the_edges_and_down_from_the_last_row_to_the_new_one(app):
    app.open(FIVE)
    app.click_cell(2, DATE)
    visited = []
    for key in ("Ctrl+Right", "Ctrl+Up", "Ctrl+Left", "Ctrl+Down"):
        app.keys(key)
        visited.append(current(app))
    assert visited == [(2, PRIORITY), (0, PRIORITY), (0, URL), (4, URL)]
    press("Down")
    assert QApplication.focusWidget().accessibleName() == "New URL"
    press("Up")
    assert QApplication.focusWidget() is app.table


@pytest.mark.parametrize(("key", "rows", "columns"), [("Ctrl+Space", 5, 1), ("Shift+Space", 1, 4)])
def test_space_selects_the_column_or_the_row(app, key, rows, columns):
    app.open(FIVE)
    app.click_cell(2, DATE)
    press(key)
    assert (app.table.selected_count, len(app.table.selected_columns())) == (rows, columns)


def click_control(app, place, column):
    point = control_rect(app.table.visualRect(app.index(place, column))).center()
    QTest.mouseClick(app.table.viewport(), LEFT, pos=point)


@pytest.mark.parametrize(
    ("column", "opens"), [(DATE, QCalendarWidget), (FREQUENCY, QListView), (PRIORITY, QAbstractSpinBox)]
)
def test_the_controls_show_under_the_pointer_and_open_with_one_click(app, column, opens):
    app.open(FIVE)
    control = control_rect(app.table.visualRect(app.index(3, column))).adjusted(4, 4, -4, -4)
    for place in (1, 3):
        QTest.mouseMove(
            app.window.windowHandle(),
            app.table.viewport().mapTo(app.window, app.table.visualRect(app.index(place)).center()),
        )
    picture = app.table.viewport().grab(control).toImage()
    assert len({picture.pixel(x, y) for x in range(picture.width()) for y in range(picture.height())}) > 1
    click_control(app, 3, column)
    opened = QApplication.activePopupWidget() or app.table
    assert opened.findChild(opens).isVisible()
    assert current(app) == (3, column)
    if opened is not app.table:
        opened.close()


@pytest.mark.parametrize(
    ("column", "typed", "field", "value", "report"),
    [
        (PRIORITY, "0.2", "priority", "0.2", "Priority set for 3 URLs. 1 had it already."),
        (FREQUENCY, "d", "changefreq", "daily", "Frequency set for 3 URLs."),
        (DATE, "14.03.2025", "lastmod", "2025-03-14", "Date set for 3 URLs."),
    ],
)
def test_a_value_goes_into_all_the_selected_cells_of_its_column(app, column, typed, field, value, report):
    app.open(FIVE)
    app.select(3, 1, column)
    type_in(typed)
    app.keys("Return")
    assert (app.column(field)[1:4], app.notices, app.state.stack.count()) == ([value] * 3, report, 1)


def test_so_does_one_that_is_picked_from_the_list(app):
    app.open(FIVE)
    app.select(0, 2, FREQUENCY)
    click_control(app, 1, FREQUENCY)
    listed = app.table.findChild(QComboBox).view()
    app.do(lambda: [QTest.keyClick(listed, key) for key in (Qt.Key.Key_End, Qt.Key.Key_Return)])
    assert app.column("changefreq") == ["never"] * 3 + [None] * 2


def test_a_url_goes_into_one_cell_only(app):
    app.open(FIVE)
    app.select(0, 1, URL)
    type_in("/x\n")
    assert app.paths[:2] == ["/a", "/x"]


@pytest.mark.parametrize(
    ("first", "last", "to", "result"), [(0, 0, 2, "11145"), (0, 1, 4, "12121"), (3, 3, 1, "14445")]
)
def test_the_fill_handle_repeats_the_values_that_it_is_dragged_from(app, first, last, to, result):
    app.open(FIVE)
    app.select(first, last, PRIORITY)
    app.drag(
        app.table.viewport(),
        app.table.fill_handle.rect.center(),
        app.table.visualRect(app.index(to, PRIORITY)).center(),
    )
    assert "".join(value[2] for value in app.column("priority")) == result
    assert app.state.stack.count() == 1


def test_a_double_click_on_the_handle_fills_to_the_end(app):
    app.open(FIVE)
    app.click_cell(2, PRIORITY)
    app.do(lambda: QTest.mouseDClick(app.table.viewport(), LEFT, pos=app.table.fill_handle.rect.center()))
    assert app.column("priority") == ["0.1", "0.2", "0.3", "0.3", "0.3"]


def drag_row(app, place, above):
    height = app.table.rowHeight(0)
    app.drag(app.table.row_header.viewport(), QPoint(9, place * height + height // 2), QPoint(9, above * height))


def test_rows_are_dragged_by_their_numbers_and_comments_stay(app):
    app.open(sitemap("/a", "/b", "  <!-- blog -->\n", "/c", "/d"))
    drag_row(app, 0, 4)
    assert app.text == sitemap("/b", "  <!-- blog -->\n", "/c", "/d", "/a")
    app.select(2, 3, URL)
    press("Shift+Space")
    drag_row(app, 3, 0)
    assert (app.paths, app.table.selected_rows()) == (["/d", "/a", "/b", "/c"], [0, 1])


def test_dragging_in_a_sorted_table_says_why_it_does_nothing(app):
    app.open(FIVE)
    app.keys("Ctrl+T")
    drag_row(app, 0, 3)
    assert app.text == FIVE
    assert "sorted" in app.notices


def test_a_headings_menu_sorts_and_sets_its_column(app):
    app.open(FIVE)
    header = app.table.horizontalHeader()
    point = QPoint(header.sectionViewportPosition(PRIORITY) + 12, 8)
    app.context_menu(header.viewport(), point, "Sort Descending")
    assert app.shown[0] == "/e"
    app.settle()
    app.context_menu(header.viewport(), point, "Set for All Shown/0.8")
    assert app.column("priority") == ["0.8"] * 5


def test_a_cells_menu_sets_its_own_row_even_within_a_folder(app):
    app.open(MANY)
    app.click_item("Folders", "a/")
    app.context_menu(app.table.viewport(), app.table.visualRect(app.index(1)).center(), "Set Frequency/daily")
    assert [row for row, value in enumerate(app.column("changefreq")) if value] == [2]


@pytest.mark.parametrize(
    "rearrange", [lambda app: app.click_item("Folders", "a/"), lambda app: [app.keys("Ctrl+T") for _ in "12"]]
)
@pytest.mark.parametrize("has_clicked", [False, True])
def test_a_new_order_starts_at_the_top_or_keeps_the_current_row_in_view(app, rearrange, has_clicked):
    app.open(MANY)
    app.table.scrollTo(app.index(200))
    if has_clicked:
        app.click_cell(200)
    rearrange(app)
    assert app.table.viewport().rect().contains(app.table.visualRect(app.table.currentIndex()))
    assert app.table.current_row == 200 if has_clicked else app.table.rowAt(0) == 0


def test_the_entry_panels_fields_edit_the_row_that_they_showed(app):
    app.open(FIVE)
    app.click_cell(1)
    app.settle()
    fill(named(app.window, "Entry"), "Priority", "0,9")
    app.click_cell(3)
    app.settle()
    pick(named(app.window, "Entry"), "Frequency", "always")
    assert [row[2:] for row in app.rows[1:4]] == [(None, "0.9"), (None, "0.3"), ("always", "0.4")]


def test_a_list_is_still_open_once_the_button_is_released(app):
    app.open(FIVE)
    point = control_rect(app.table.visualRect(app.index(1, FREQUENCY))).center()
    QTest.mousePress(app.table.viewport(), LEFT, pos=point)
    assert QApplication.activePopupWidget() is None
    QTest.mouseRelease(app.table.viewport(), LEFT, pos=point)
    assert app.table.findChild(QComboBox).view().isVisible()
    app.table.findChild(QComboBox).hidePopup()


@pytest.mark.parametrize(("height", "value"), [(-5, "0.4"), (5, "0.2")])
def test_the_first_click_on_an_arrow_steps_the_priority(app, height, value):
    app.open(FIVE)
    point = control_rect(app.table.visualRect(app.index(2, PRIORITY))).center() + QPoint(0, height)
    QTest.mouseClick(app.table.viewport(), LEFT, pos=point)
    press("Return")
    assert app.column("priority")[2] == value


def test_the_line_between_rows_goes_when_they_change(app):
    app.open(FIVE)
    app.click_cell(4)
    for key in ("Ins", "Ctrl+-"):
        app.keys(key)
    assert QApplication.focusWidget() is app.table
    assert len({app.table.rowHeight(place) for place in range(4)}) == 1


def test_a_row_that_a_ctrl_click_takes_out_of_the_selection_is_not_dragged(app):
    app.open(FIVE)
    header = app.table.row_header.viewport()
    QTest.mouseClick(header, LEFT, pos=QPoint(9, 9))
    QTest.mousePress(header, LEFT, Qt.KeyboardModifier.ControlModifier, QPoint(9, 9))
    QTest.mouseMove(header, QPoint(9, 90))
    QTest.mouseRelease(header, LEFT, pos=QPoint(9, 90))
    assert (app.text, app.table.selected_rows()) == (FIVE, [])


def test_one_enter_too_many_overwrites_no_url(app):
    app.open(sitemap("/a"))
    fill(app.window, "New URL", "/b\n\n/c\n")
    assert app.paths == ["/a", "/b", "/c"]
