"""The XML and Changes views, and going to a line."""

import re

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.base.errors import SitemapError
from editor.lines.typed_lines import line_and_column
from editor.ui.table.columns import PRIORITY, URL
from tests.support import SITE, entry, sitemap
from tests.ui.driver import LEFT, click, clicking, fill, named, press, said, type_in

TEXT = sitemap(entry("/a", priority="0.3"), "  <!-- blog -->\n", entry("/b", "14/03/2025"), "/c")
BROKEN = "Warning: headers sent\n\n" + sitemap("/a", "/b?x&y", "/c").replace("  </url>\n", "", 1)


def point_in_xml(app, number, text):
    view = app.views.xml.view
    top, block = next((top, block) for _, top, block in view.in_sight() if block.line.number == number)
    column = block.line.text.index(text) + 1
    x = next(x for x in range(2000) if block.code.column_at(QPoint(x, 1)) == column)
    return block.corner + QPoint(x, top + 5)


def notes(app):
    return {
        block.line.number: [note.title for note in block.notes]
        for _, _, block in app.views.xml.view.in_sight()
        if block.notes
    }


@pytest.fixture
def xml(app):
    app.open(TEXT)
    app.switch_to("xml")
    return app.views.xml.view


def test_the_views_are_menu_actions_and_share_selection_and_undo(app):
    app.open(TEXT)
    app.edit(2, PRIORITY, "0.9")
    app.click_cell(1)
    app.menu("View", "XML")
    assert app.caret_line == (8, "<url>")
    app.keys("Ctrl+End")
    app.keys("Up")
    app.menu("View", "Changes")
    assert (app.cards, app.table.selected_rows()) == ([("/c", ["+14 <priority>0.9</priority>"])], [2])
    app.keys("Ctrl+Z")
    assert (app.cards, app.text) == ([], TEXT)


def test_problems_and_repairs_are_marked_on_their_own_lines(app):
    app.open(BROKEN.replace("/c", "/c d"))
    app.switch_to("xml")
    found = notes(app)
    assert [found[number][0][:26] for number in (5, 7, 10)] == [
        *("Repaired: A missing </url>", "Repaired: A bare & was esc", "URL has a space or an invi")
    ]


def test_a_fix_beside_its_line_is_one_click(app, xml):
    app.click_link("Change to 2025-03-14")
    assert (app.text, notes(app)) == (TEXT.replace("14/03/2025", "2025-03-14"), {})


def test_text_is_selected_by_mouse_and_keys_and_copied_as_it_is(app, xml):
    app.drag(xml.viewport(), point_in_xml(app, 5, "y>0.3"), point_in_xml(app, 8, "l>"))
    app.keys("Ctrl+C")
    assert QApplication.clipboard().text() == ">0.3</priority>\n  </url>\n  <!-- blog -->\n  <url"
    assert app.table.selected_rows() == [0, 1]
    app.keys("Ctrl+A")
    app.keys("Ctrl+C")
    assert QApplication.clipboard().text() == TEXT.rstrip()


def test_find_goes_from_match_to_match_and_round(app, xml):
    app.keys("Ctrl+F")
    type_in("<LOC>")
    visited = []
    for key in ("Return", "Return", "Return", "Shift+Return"):
        visited.append(app.caret_line[0])
        press(key)
    assert [*visited, app.caret_line[0]] == [4, 9, 13, 4, 13]
    type_in("x")
    assert "Not found" in said(app.views)


def test_a_double_click_edits_in_place_and_a_click_elsewhere_applies(app, xml):
    QTest.mouseDClick(xml.viewport(), LEFT, pos=point_in_xml(app, 5, "0.3"))
    type_in("0.8")
    assert app.text == TEXT
    app.do(lambda: QTest.mouseClick(xml.viewport(), LEFT, pos=QPoint(200, xml.height() - 5)))
    assert (app.text, app.caret_line) == (TEXT.replace("0.3", "0.8"), (5, "<priority>0.8</priority>"))
    app.keys("Ctrl+Z")
    assert app.text == TEXT


def test_typing_at_the_caret_opens_the_editor_there(app, xml):
    app.go_to_line("7")
    press("End", "Return")
    type_in(f"<url><loc>{SITE}/new</loc></url>")
    app.keys("Ctrl+Return")
    assert f"-->\n  <url><loc>{SITE}/new</loc></url>\n  <url>" in app.text
    assert [app.table.model().is_changed(place, URL) for place in range(4)] == [False, True, False, False]


def test_hangul_from_an_input_method_reaches_the_editor(app, xml):
    app.go_to_line("7:8")
    (event := QInputMethodEvent()).setCommitString("새 ")
    QApplication.sendEvent(xml, event)
    app.keys("Ctrl+Return")
    assert "<!-- 새 blog -->" in app.text


def test_ill_formed_typing_says_what_is_wrong_and_keeps_the_text(app, xml):
    path = app.state.working.source.path
    app.go_to_line("5")
    type_in("<colour>")
    for key in ("Ctrl+Return", "Ctrl+S", "Ctrl+1", "Ctrl+Shift+F"):
        app.keys(key)
        assert "<colour> is not closed" in said(xml)
        assert "<colour><priority>" in QApplication.focusWidget().toPlainText()
    assert (app.views.name, app.text, path.read_text("utf-8")) == ("xml", TEXT, TEXT)
    app.do(app.window.close, clicking("Cancel", "has a mistake"))
    press("Esc")
    assert (QApplication.focusWidget(), app.state.stack.count()) == (xml, 0)
    app.click("Fix 1 Safely")
    assert app.state.stack.count() == 1


def test_save_takes_the_xml_that_is_being_typed(app, xml):
    app.go_to_line("5:15")
    app.keys("Del")
    app.keys("Ctrl+S")
    assert app.state.working.source.path.read_text("utf-8") == TEXT.replace("0.3", ".3")


def test_a_selection_over_several_entries_is_not_typed_over(app, xml):
    app.keys("Ctrl+A")
    type_in("x")
    assert (app.text, app.views.xml.editor.is_open) == (TEXT, False)
    assert "one entry at a time" in app.notices


def test_an_emoji_takes_one_column(app):
    app.open(sitemap("/😀😀/page"))
    app.switch_to("xml")
    QTest.mouseDClick(app.views.xml.view.viewport(), LEFT, pos=point_in_xml(app, 4, "page"))
    type_in("new")
    app.keys("Ctrl+Return")
    assert app.paths == ["/😀😀/new"]


def test_the_wheel_and_the_scroll_bar_reach_both_ends(app):
    app.open(sitemap(*(f"/{number}" for number in range(400))))
    app.switch_to("xml")
    view, bar = app.views.xml.view, app.views.xml.view.verticalScrollBar()
    bar.setValue(bar.maximum())
    assert list(view.in_sight())[-1][2].line.text == "</urlset>"
    first = next(view.in_sight())[0]
    QTest.wheelEvent(app.window.windowHandle(), view.mapTo(app.window, QPoint(99, 99)), QPoint(0, 120))
    assert next(view.in_sight())[0] == first - 3
    bar.triggerAction(bar.SliderAction.SliderPageStepSub)
    assert first - 4 <= list(view.in_sight())[-1][0] + 1 <= first
    bar.setValue(0)
    assert next(view.in_sight())[:2] == (0, 0)


def test_a_typed_line_is_one_of_the_file_on_disk(app):
    app.open(BROKEN)
    app.go_to_line("8")
    assert (app.caret_line, app.table.selected_rows()) == ((7, f"<loc>{SITE}/b?x&amp;y</loc>"), [1])
    assert "Line 8 on disk is line 7 here" in app.notices
    app.keys("Ctrl+-")
    app.go_to_line("8")
    assert "has been deleted" in app.notices
    app.keys("Ctrl+S")
    app.go_to_line("error on line 7 at column 12")
    assert app.caret_line == (7, f"<loc>{SITE}/c</loc>")
    app.go_to_line("99")
    assert "only 9 lines" in app.notices


def test_a_column_finds_the_entry_in_a_file_on_one_line(app):
    text = re.sub(r">\s+<", "><", sitemap("/a", "/b?x&y", "/c", "/d"))
    app.open(text)
    app.filter("/a")
    app.go_to_line(f"1:{text.index('/c<') + 1}")
    assert app.table.selected_rows() == [2]
    app.click_item("Problems", "Repaired")
    assert app.table.selected_rows() == [1]
    app.go_to_line("1")
    assert "give the column too" in app.notices


def test_the_line_of_a_table_leads_to_its_row(app):
    app.open(f"Our pages\n\nurl,priority\n{SITE}/a,0.1\n{SITE}/b,0.2\n", clicking("Import"), name="pages.csv")
    app.go_to_line("5")
    assert (app.views.name, app.table.selected_rows()) == ("table", [1])


def test_the_command_line_names_a_line(app, windows):
    windows.start([app.write(TEXT, "a.xml")], line_and_column("10"))
    page = windows.open[0].page
    app.qtbot.waitUntil(lambda: page.context.table.selected_rows() == [1])
    assert page.context.views.name == "xml"


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("23", (23, None)),
        (" 1:4567 ", (1, 4567)),
        ("Line 1,204", (1204, None)),
        ("sitemap2.xml: line 3, column 5", (3, 5)),
    ],
)
def test_ways_to_give_a_line(text, place):
    assert line_and_column(text) == place


@pytest.mark.parametrize("text", ["", "0", "-3", "last"])
def test_what_is_no_line(text):
    with pytest.raises(SitemapError, match="such as 23"):
        line_and_column(text)


def test_every_repair_leads_to_its_line(app):
    app.open(BROKEN)
    app.click("Show Repairs")
    repairs, visited = named(app.window, "Repairs"), []
    for row in range(repairs.model().rowCount()):
        point = repairs.visualRect(repairs.model().index(row, 1)).center()
        app.do(lambda point=point: QTest.mouseClick(repairs.viewport(), LEFT, pos=point))
        visited.append(app.caret_line[0])
    assert visited == [1, 5, 7]


def test_changes_shows_what_save_writes_though_the_pages_are_the_same(app):
    app.open(BROKEN)
    app.menu("File", "Compare with Saved")
    assert [lines for _, lines in app.cards] == [
        ["-1 Warning: headers sent", "-2 "],
        ["+5 </url>"],
        [f"-8 <loc>{SITE}/b?x&y</loc>", f"+7 <loc>{SITE}/b?x&amp;y</loc>"],
    ]
    assert "Saving will change 4 lines 3 repairs" in said(app.views)
    app.click("Save", within=app.views)
    assert app.cards == []


def test_a_repair_of_the_whole_file_is_no_edit_of_its_entries(app):
    app.open(sitemap(*(f"/{number}" for number in range(1200))).replace("<", "&lt;").replace(">", "&gt;"))
    app.menu("File", "Compare with Saved")
    assert app.cards[1][0] == "Part of a repair that begins elsewhere"
    assert "Saving will change 1,200 entries 1 repair" in said(app.views)


def test_each_entry_is_reverted_by_itself(app):
    app.open(TEXT)
    app.edit(0, PRIORITY, "0.9")
    app.click_cell(1)
    app.keys("Del")
    fill(app.window, "New URL", "/new\n")
    app.qtbot.waitUntil(lambda: app.window.menu_actions["view-changes"].iconText() == "Changes  3")
    app.switch_to("changes")
    assert [title for title, _ in app.cards] == ["/a", "Deleted: /b", "Added: /new"]
    app.click_link("Revert")
    assert (app.column("priority")[0], len(app.cards)) == ("0.3", 2)
    app.click_link("Revert")
    app.click_link("Show in XML")
    assert app.caret_line == (15, "<url>")
    app.switch_to("changes")
    press("Return")
    app.do(lambda: app.choose("Revert"))
    assert app.text == TEXT


def test_a_file_that_was_mended_by_hand_shows_that_line(app):
    def mend(dialog):
        press("Shift+End", "Del")
        click(dialog, "Try Again")

    app.open(sitemap("/a", entry("/b", extra="<xmlns:c/>")), mend)
    app.switch_to("changes")
    assert [lines for _, lines in app.cards] == [["-8 <xmlns:c/>", "+8 "]]


@pytest.mark.parametrize("key", ["Del", "Ctrl+X"])
def test_a_selection_of_one_whole_entry_deletes_that_one(app, xml, key):
    app.go_to_line("8")
    press(*["Shift+Down"] * 4)
    assert app.table.selected_rows() == [1]
    app.keys(key)
    assert (app.paths, xml.anchor) == (["/a", "/c"], xml.caret)


@pytest.mark.parametrize("doomed", [0, 1])
def test_changes_show_the_deleted_entry_of_a_one_line_file_with_comments(app, doomed):
    app.open(sitemap("<!-- first -->", "/a", "<!-- second -->", "/b", "/c").replace("\n", "").replace("  ", ""))
    app.click_cell(doomed)
    app.keys("Ctrl+-")
    app.switch_to("changes")
    path = ["/a", "/b"][doomed]
    assert app.cards == [(f"Deleted: {path}", [f"-1 <url><loc>{SITE}{path}</loc></url>"])]


@pytest.mark.parametrize(("typed", "left"), [((), ["/b"]), (("Ctrl+A", "Del"), ["/b"])])
def test_delete_rows_while_the_xml_editor_is_open(app, typed, left):
    app.open(sitemap("/a", "/b"))
    app.click_cell(0)
    app.switch_to("xml")
    press("Return")
    assert app.views.xml.editor.is_open
    press(*typed)
    app.menu("Edit", "Delete Rows")
    assert app.paths == left
