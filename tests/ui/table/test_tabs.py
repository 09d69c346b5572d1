"""The Images, Videos, News and Languages tabs."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox

from editor.model.severity import Severity
from editor.ui.table.columns import FIRST_DETAIL, IMAGES, PRIORITY, STATE, URL
from tests.extended import declared, news, shop, video
from tests.support import SITE, entry, link, sitemap
from tests.ui.driver import LEFT, click, clicking, fill, lines, named, press, said, type_in

TITLE, DURATION = FIRST_DETAIL, FIRST_DETAIL + 1
VIDEOS = declared(entry("/a", extra=video("one") + video("two", "PT6M3S")), entry("/b", extra=video("three", "45")))


def tabs(app):
    bar = app.window.page.context.views.tabs.bar
    return [bar.tabText(index) for index in range(bar.count()) if bar.isTabVisible(index)]


def go_to_tab(app, title):
    bar = app.window.page.context.views.tabs.bar
    app.qtbot.waitUntil(lambda: any(text.startswith(title) for text in tabs(app)))
    index = next(index for index in range(bar.count()) if bar.tabText(index).startswith(title))
    app.do(lambda: QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center()))


def cells(app, column):
    return [app.index(place, column).data() for place in range(app.table.model().rowCount())]


def test_a_video_sitemap_opens_on_its_videos_with_each_problem_in_its_cell(app):
    app.open(VIDEOS)
    app.qtbot.waitUntil(lambda: tabs(app) == ["Pages  2", "Videos  3"])
    assert (cells(app, TITLE), cells(app, DURATION)) == (["one", "two", "three"], ["1:30", "PT6M3S", "0:45"])
    severity_at = app.table.model().severity_at
    assert [severity_at(1, DURATION), severity_at(1, TITLE), severity_at(0, STATE)] == [Severity.ERROR, None, None]
    app.keys("F8")
    app.qtbot.waitUntil(lambda: "2 of 2 on /a" in said(app.window))
    app.click("Change to 363 (6:03)")
    assert app.text == VIDEOS.replace("PT6M3S", "363")


def test_forty_titles_and_durations_are_pasted_and_undone(app):
    app.open(text := declared(*(entry(f"/p{number}", extra=video("x")) for number in range(40))))
    app.click_cell(0, TITLE)
    app.paste("".join(f"Tea & cake {number}\t{number + 1}:05\n" for number in range(40)))
    assert app.text.count("<video:title>Tea &amp; cake") == 40
    assert "<video:duration>2405</video:duration>" in app.text
    app.keys("Ctrl+Z")
    assert app.text == text


def test_typing_changes_one_value(app):
    app.open(VIDEOS)
    app.edit(2, DURATION, "2:00")
    assert app.text == VIDEOS.replace(">45<", ">120<")
    assert [app.table.model().is_changed(2, column) for column in (TITLE, DURATION)] == [False, True]


def test_the_selection_stays_on_its_video_through_a_sort_and_delete_spares_the_page(app):
    app.open(VIDEOS)
    app.click_cell(1, TITLE)
    app.keys("Ctrl+T")
    assert cells(app, TITLE) == ["one", "three", "two"]
    app.keys("Ctrl+-")
    assert app.text == VIDEOS.replace(video("two", "PT6M3S"), "")


def test_a_bulk_edit_of_the_shown_videos_spares_the_others_on_their_pages(app):
    app.open(VIDEOS)
    app.filter("two")
    app.bulk_bar("Set", "Family friendly/No")
    flag = "PT6M3S</video:duration><video:family_friendly>no</video:family_friendly>"
    assert app.text == VIDEOS.replace("PT6M3S</video:duration>", flag)


def test_fill_down_and_clear(app):
    app.open(VIDEOS)
    app.select(0, 2, DURATION)
    app.keys("Ctrl+D")
    assert cells(app, DURATION) == ["1:30"] * 3
    app.keys("Del")
    assert ("video:duration" in app.text, cells(app, TITLE)) == (False, ["one", "two", "three"])


def test_the_form_edits_the_video_that_it_showed_though_another_is_clicked(app):
    app.open(VIDEOS)
    app.click_cell(0, TITLE)
    app.qtbot.waitUntil(lambda: "1 of 2 on /a" in said(app.window))
    fill(app.window, "Description", "New")
    app.click_cell(2, TITLE)
    assert app.text == VIDEOS.replace("About it", "New", 1)


def test_all_images_move_to_another_host_and_next_weeks_too(app):
    def replace(dialog):
        type_in(f"{SITE}/img\thttps://cdn.test")
        app.qtbot.waitUntil(lambda: "12 values will be changed" in said(dialog))
        assert lines(dialog, "Preview")[1] == [
            "/en/a",
            "Image address",
            f"{SITE}/img/a2.jpg",
            "https://cdn.test/a2.jpg",
        ]
        press("Return")

    path = app.open(shop())
    go_to_tab(app, "Images")
    app.keys("Ctrl+H", replace)
    assert app.text == shop().replace(f"{SITE}/img", "https://cdn.test")
    app.keys("Ctrl+S")
    app.remember()
    assert app.open(shop(pages="abcd")) == path
    app.remember()
    app.click("Put Them Back")
    assert app.text == shop(pages="abcd").replace(f"{SITE}/img", "https://cdn.test")


def test_a_third_language_is_linked_from_the_folders(app):
    app.open(shop(("en", "de", "ko")))
    go_to_tab(app, "Languages")
    app.click("Link /en/ with /de/ and /ko/", clicking("Apply"))
    assert cells(app, FIRST_DETAIL + 2) == [f"{SITE}/ko/{name}" for name in "abc"] * 3
    assert not app.state.problem_counts


def test_a_one_way_link_is_marked_and_filling_a_cell_offers_the_return_links(app):
    app.open(sitemap(entry("/en", extra=link("en", "/en")), entry("/de", extra=link("de", "/de"))))
    go_to_tab(app, "Languages")
    assert app.table.model().item_cells.is_missing(0, FIRST_DETAIL + 1)
    app.edit(0, FIRST_DETAIL + 1, "/de")
    assert app.table.model().severity_at(0, FIRST_DETAIL + 1) is Severity.WARNING
    app.click("Add the Return Links")
    assert cells(app, FIRST_DETAIL) == [f"{SITE}/en"] * 2


def test_a_new_row_of_a_news_sitemap_starts_with_the_publication_and_is_flagged(app):
    app.open(declared(entry("/a", extra=news("Old", "2999-01-01"))))
    app.keys("Ins")
    app.do(lambda: type_in("/b\n"))
    assert [app.index(1, FIRST_DETAIL + column).data() for column in range(4)] == ["", "", "The Post", "en"]
    assert [rule.name for rule in app.state.problem_counts] == ["news-incomplete"]
    app.do(lambda: type_in("Fresh\ttoday\n"))
    assert not app.state.problem_counts


def test_the_first_video_brings_its_tab_and_undo_takes_it_away(app):
    app.open(text := sitemap("/a", "/b"))
    app.click_cell(1)
    app.qtbot.waitUntil(lambda: "Row 2" in said(app.window))
    app.click("Add a video")
    app.do(lambda: type_in("Hello\n"))
    assert (app.shown, cells(app, TITLE)) == (["/b"], ["Hello"])
    app.keys("Ctrl+Z")
    app.keys("Ctrl+Z")
    app.keys("Ctrl+PgUp")
    assert app.text == text
    app.qtbot.waitUntil(lambda: tabs(app) == ["Pages  2"])


def open_the_menu(app, column):
    header = app.table.column_header
    QTest.mouseClick(header.viewport(), LEFT, pos=header.arrow_rect(column).center())
    app.qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
    return QApplication.activePopupWidget()


def test_a_headings_menu_counts_its_values_and_filters_by_several(app):
    app.open(sitemap(*(entry(f"/{number}", priority=value) for number, value in enumerate(["0.5", "0.50", "1", None]))))
    menu = open_the_menu(app, PRIORITY)
    assert ([box.text() for box in menu.findChildren(QCheckBox)], said(menu)) == (["1.0", "0.5", "not set"], "1 2 1")
    click(menu, "0.5")
    click(menu, "not set")
    menu.close()
    assert app.shown == ["/0", "/1", "/3"]


def test_a_headings_menu_filters_by_a_range(app):
    def between(dialog):
        fill(dialog, "From", "1:00")
        press("Return")

    app.open(VIDEOS)
    app.context_menu(
        app.table.column_header.viewport(), app.table.column_header.arrow_rect(DURATION).center(), "Between", between
    )
    assert cells(app, TITLE) == ["one"]


def test_ctrl_click_chooses_several_folders_and_no_line_moves(app):
    app.open(sitemap(*(f"/{folder}/sub/{number}" for folder in "abc" for number in range(2))))
    app.click_item("Folders", "a/")
    folders = named(app.window, "Folders")
    assert [line.text for line in folders.lines] == ["All pages", "a/", "b/", "c/"]
    point = folders.visualItemRect(folders.item(3)).center() + QPoint(10, 0)
    QTest.mouseClick(folders.viewport(), LEFT, Qt.KeyboardModifier.ControlModifier, point)
    assert [path[:2] for path in app.shown] == ["/a", "/a", "/c", "/c"]


def test_a_note_that_is_true_of_every_row_is_said_once(app):
    app.open(sitemap(*(f"/café-{number}" for number in range(6))))
    assert app.count_in("Problems", "Every page: URL has letters outside ASCII") is None
    assert app.table.model().severity_at(0, STATE) is None


def test_the_next_problem_unfolds_the_column_that_is_to_be_filled_in(app):
    app.open(text := declared(entry("/a", extra=video("one").replace("About it", ""))))
    app.keys("F8")
    app.qtbot.waitUntil(lambda: "Fill in: Description." in said(app.window))
    app.do(lambda: type_in("New\n"))
    assert app.text == text.replace("<video:description>", "<video:description>New")


def test_a_new_video_marks_no_cell_of_the_others_as_changed(app):
    app.open(VIDEOS)
    app.edit(2, DURATION, "50")
    app.keys("Ins")
    assert [app.table.model().is_changed(2, column) for column in (TITLE, DURATION)] == [False, True]


def test_a_chosen_column_folds_away_in_a_file_that_has_nothing_for_it(app):
    app.open(shop())
    app.menu("View", "Columns/Images")
    app.open(sitemap("/a"), name="plain.xml")
    assert app.table.isColumnHidden(IMAGES)
    app.open(shop())
    assert not app.table.isColumnHidden(IMAGES)


def test_delete_removes_no_video_of_which_only_a_cell_is_selected(app):
    app.open(VIDEOS)
    app.select(0, 0, URL, TITLE)
    app.click_cell(2, DURATION, Qt.KeyboardModifier.ControlModifier)
    app.keys("Del")
    assert cells(app, DURATION) == ["1:30", "PT6M3S", ""]


def test_typing_begins_in_the_first_title_and_enter_comes_back_to_that_column(app):
    app.open(VIDEOS)
    app.do(lambda: type_in("A\t1:00\nB\t2:00\n"))
    assert (cells(app, TITLE), cells(app, DURATION)) == (["A", "B", "three"], ["1:00", "2:00", "0:45"])
