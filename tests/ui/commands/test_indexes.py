"""An index and its children as one table, extensions, and comparing."""

import errno
import os

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from editor.checks.rules.file import whole_file
from editor.formats.writer import xml_bytes
from editor.ui.panels.entry.panel import EntryPanel
from editor.ui.state import recovery
from editor.ui.state.recovery_copy import Manifest, RecoveryCopy
from editor.ui.table.columns import DATE, FILE, IMAGES, PRIORITY, URL
from tests.support import SITE, entry, image, index_of, link, paths_of, site_of, sitemap
from tests.ui.driver import choosing, click, clicking, fill, lines, named, pick, press, said, type_in

PICTURED = entry("/b1", extra=image(f"{SITE}/p.jpg"))
CHILDREN = {"a.xml": sitemap("/a1", "/a2"), "b.xml": sitemap(PICTURED), "c.xml": sitemap("/c1").replace("\n", "\r\n")}
INDEX = index_of(*CHILDREN, "missing.xml")


@pytest.fixture
def files(app):
    paths = {name: app.write(text, name) for name, text in CHILDREN.items()}
    os.utime(paths["c.xml"], (1e9, 1e9))
    return paths | {"index": app.open(INDEX)}


def test_edits_across_children_save_only_the_files_that_changed(app, files):
    def answer(dialog):
        fill(dialog, "Priority", "0.3")
        press("Return")

    assert "missing.xml" in app.notices
    assert [app.index(place, FILE).data() for place in (0, 2, 3)] == ["a.xml", "b.xml", "c.xml"]
    app.filter("1 -file:c.xml")
    app.keys("Ctrl+P", answer)
    app.keys("Ctrl+S")
    assert files["a.xml"].read_text("utf-8") == sitemap(entry("/a1", priority="0.3"), "/a2")
    assert "<priority>0.3</priority>\n    <image:image>" in files["b.xml"].read_text("utf-8")
    assert (files["c.xml"].read_bytes(), files["c.xml"].stat().st_mtime) == (CHILDREN["c.xml"].encode(), 1e9)
    assert [bool(date) for date in app.column("lastmod")[:4]] == [True, True, False, False]
    assert files["index"].read_text("utf-8").count("<lastmod>") == 2
    assert not app.window.isWindowModified()


def test_nothing_is_swapped_in_until_all_is_written_and_the_index_comes_last(app, files, monkeypatch):
    def failing_third(_):
        if next(count) == 3:
            raise OSError(errno.ENOSPC, "No space left on device")

    count, swapped, replace = iter(range(1, 99)), [], os.replace
    app.edit(0, PRIORITY, "0.1")
    app.edit(2, PRIORITY, "0.1")
    app.window.page.recovery.discard()
    app.remember()
    monkeypatch.setattr(os, "fsync", failing_third)
    monkeypatch.setattr(os, "replace", lambda old, new: swapped.append(os.path.basename(new)) or replace(old, new))  # noqa: PTH119
    app.keys("Ctrl+S", clicking("OK", "Nothing was changed"))
    assert files["a.xml"].read_text("utf-8") == CHILDREN["a.xml"]
    app.keys("Ctrl+S")
    assert swapped[:3] == ["a.xml", "b.xml", "sitemap.xml"]


def test_rows_move_between_files_with_their_namespaces(app, files):
    def confirm(dialog):
        app.qtbot.waitUntil(lambda: dialog.plan is not None)
        assert [line[1:] for line in lines(dialog, "Preview")] == [
            ["The file's markup", "", "Declares image"],
            ["Moved", "b.xml", "a.xml"],
        ]
        click(dialog, "Apply")

    app.click_cell(2)
    app.menu("Bulk", "Move to Another File", confirm)
    app.keys("Ctrl+S")
    assert "Saved a.xml, b.xml, sitemap.xml." in app.notices
    assert files["a.xml"].read_text("utf-8") == sitemap("/a1", "/a2", PICTURED)
    assert "<url>" not in files["b.xml"].read_text("utf-8")


def test_move_site_rewrites_the_index_too_and_other_operations_leave_it(app, files):
    def move(dialog):
        fill(dialog, "To", "https://new.test")
        press("Return")

    app.menu("Bulk", "Change URLs/Tidy URLs", lambda dialog: (click(dialog, "Add it"), click(dialog, "Apply")))
    app.menu("Bulk", "Change URLs/Move Site", move)
    assert app.column("loc")[3:5] == ["https://new.test/missing.xml", "https://new.test/a1/"]


def test_an_indexs_own_rows_stand_apart_from_its_pages(app, files):
    assert (app.shown, said(app.window.statusBar())[:6]) == (["/a1", "/a2", "/b1", "/c1"], "4 URLs")
    assert [app.count_in("Files", name) for name in ("sitemap.xml", "a.xml")] == [4, 2]
    assert app.count_in("Folders", "All pages") == app.count_in("URLs by Priority", "not set") == 4
    assert app.table.model().headerData(0, Qt.Orientation.Vertical) == 1
    app.click_item("Files", "sitemap.xml")
    assert (app.shown[0], said(app.window.statusBar())[:10]) == ("/a.xml", "4 sitemaps")
    assert app.table.isColumnHidden(PRIORITY)
    app.edit(3, DATE, "2024-05-01")
    app.click_item("Files", "b.xml")
    assert app.shown == ["/b1"]
    app.keys("Ctrl+Z")
    assert app.table.selected_rows() == [3]


def test_a_problem_of_the_index_leads_to_its_row(app, files):
    app.click_item("Problems", "Listed sitemap is not")
    assert app.shown == ["/missing.xml"]


def test_adding_and_importing_say_which_file_they_use_and_let_it_be_chosen(app, files):
    def into_b(dialog):
        assert named(dialog, "New URLs go into").currentText() == "a.xml"
        pick(dialog, "New URLs go into", "b.xml")
        click(dialog, "Import")

    pick(app.window, "File for new URLs", "a.xml")
    fill(app.window, "New URL", "/typed\n")
    assert "1 URL added to a.xml." in app.notices
    app.keys("Ctrl+I", choosing(app.write(f"{SITE}/imported\n", "list.txt")), into_b)
    assert "1 URL added. The new ones are in b.xml." in app.notices
    assert [paths_of(app.state.working.document.only(file)) for file in (1, 2)] == [
        ["/a1", "/a2", "/typed"],
        ["/b1", "/imported"],
    ]


def test_the_xml_view_has_a_file_chooser_and_go_to_line_asks_for_the_file(app, files):
    def line_4_of_c(dialog):
        type_in("4")
        pick(dialog, "File", "c.xml")
        click(dialog, "Go")

    app.switch_to("xml")
    pick(app.window, "File in view", "b.xml")
    assert "b1" in app.views.xml.view.text.line(3).text
    app.keys("Ctrl+G", line_4_of_c)
    assert (app.caret_line, app.table.selected_rows()) == ((4, f"<loc>{SITE}/c1</loc>"), [7])


def test_a_whole_site_is_kept_for_recovery(app, files, home):
    app.edit(1, PRIORITY, "0.1")
    app.qtbot.waitUntil(lambda: bool(list(home.glob("recovery/*/manifest.json"))))
    folder = next(home.glob("recovery/*"))
    manifest = recovery.msgspec.json.decode((folder / "manifest.json").read_bytes(), type=Manifest)
    kept = RecoveryCopy(folder, None).restored(manifest, lambda _: None).document
    assert [record.needs_saving for record in manifest.files] == [False, True, False, False]
    assert [xml_bytes(kept.only(file)) for file in range(4)] == [
        xml_bytes(app.state.working.document.only(file)) for file in range(4)
    ]


def test_files_open_together_and_duplicates_span_them(app):
    paths = [app.write(sitemap("/x"), name) for name in ("a.xml", "b.xml")]
    app.do(lambda: app.window.page.commands.opener.open(paths))
    assert [rule.name for rule in app.state.working.checker.counts()] == ["url-duplicate"]


def test_splitting_is_the_fix_for_a_file_over_the_limit(app, tmp_path, monkeypatch):
    monkeypatch.setattr(whole_file, "MAX_ENTRIES", 1000)
    app.open(sitemap(*(f"/{number}" for number in range(1001))))

    def answer(dialog):
        pick(dialog, "Each at most", "1,000")
        click(dialog, "Export")

    app.item_menu("Problems", "File has more than 50,000 entries", "Split", answer, choosing(tmp_path / "out.xml"))
    assert (tmp_path / "out-2.xml").read_text("utf-8") == sitemap("/1000")
    assert "2 sitemaps and the index" in app.notices


def panel_of(app, place):
    app.click_cell(place)
    app.settle()
    return named(app.window, "Entry")


def test_images_and_alternates_are_edited_in_the_entry_panel(app):
    def typing(name, text):
        named(panel, name, QLineEdit).setFocus()
        press("Ctrl+A")
        type_in(text)
        press("Return")
        app.qtbot.wait(5)

    app.open(sitemap("/a"))
    app.menu("View", "Columns/Images")
    panel = panel_of(app, 0)
    app.click("Add an image")
    typing("Image address", "/x.jpg")
    typing("Image address", f"{SITE}/p.jpg")
    assert app.text == sitemap(entry("/a", extra=image(f"{SITE}/p.jpg")))
    assert app.index(0, IMAGES).data() == "1"
    app.click("Add a language")
    typing("Code", "en-UK")
    typing("Page address", f"{SITE}/a")
    assert "Language code is not valid" in said(panel)
    app.click("Use the code that was probably meant")
    app.qtbot.wait(5)
    click(panel, f"Remove {SITE}/p.jpg")
    assert entry("/a", extra=link("en-GB", "/a")) in app.text
    app.state.stack.setIndex(0)
    assert app.text == sitemap("/a")


def test_an_entrys_xml_is_edited_and_a_mistake_is_explained(app):
    app.open(sitemap(PICTURED, "/c"))
    panel = panel_of(app, 1)
    app.click("XML", within=panel)
    app.settle()
    named(panel, "The entry's XML", QPlainTextEdit).setFocus()
    press("Ctrl+End", "Home", "Left", "Return")
    type_in("<priority>1</priority")
    click(panel, "Apply")
    assert "lacks its closing >" in said(panel)
    named(panel, "The entry's XML", QPlainTextEdit).setFocus()
    type_in(">")
    click(panel, "Apply")
    assert app.text == sitemap(PICTURED, entry("/c", priority="1"))


def test_changing_or_deleting_a_url_offers_to_update_the_links_to_it(app):
    def pages(*versions):
        links = "".join(link(code, path) for code, path in versions)
        return site_of(*(entry(path, extra=links) for _, path in versions))

    app.open(pages(("en", "/a"), ("de", "/b")))
    app.edit(1, URL, f"{SITE}/on-the-way")
    app.edit(1, URL, f"{SITE}/c")
    app.do(lambda: click(app.window, "Update the Links"))
    assert app.text == pages(("en", "/a"), ("de", "/c"))
    app.click_cell(1)
    app.keys("Del")
    app.do(lambda: click(app.window, "Remove the Links"))
    assert app.text == pages(("en", "/a"))


def test_differences_are_taken_and_redirects_exported(app, tmp_path):
    other = sitemap(entry("/a", priority="1"), "http://shop.test/m", PICTURED)

    def export_a_table(dialog):
        pick(dialog, "For", "A table")
        app.expect(choosing(tmp_path / "redirects.csv"))
        click(dialog, "Export")

    def answer(dialog):
        assert "1 added, 1 removed, 1 changed, 1 moved" in said(dialog)
        press("Down", "Shift+Down")
        assert len(dialog.chosen()) == 2
        app.expect(export_a_table)
        click(dialog, "Export Redirects")
        named(dialog, "Differences").selectAll()
        assert "will change 2 rows, delete 1 row, add 1 row" in said(dialog)
        click(dialog, "Take Selected")

    app.open(sitemap("/a", "/m", "/new"))
    app.menu("File", "Compare With", choosing(app.write(other, "other.xml")), answer)
    assert app.text == other
    assert f"http://shop.test/m,{SITE}/m" in (tmp_path / "redirects.csv").read_text("utf-8")
    app.menu("File", "Compare with Saved", clicking("Cancel", "1 added, 1 removed, 1 changed, 1 moved"))


@pytest.mark.parametrize(
    ("own", "theirs", "age"), [(["/a"], ["/a.html", "/a.php"], "newer"), (["/a.html", "/a.php"], ["/a"], "older")]
)
def test_two_pages_that_moved_to_one_are_taken_whole(app, own, theirs, age):
    def answer(dialog):
        click(dialog, f"The {age}")
        named(dialog, "Differences").selectAll()
        click(dialog, "Take Selected")

    app.open(sitemap(*own))
    app.menu("File", "Compare With", choosing(app.write(sitemap(*theirs), "other.xml")), answer)
    assert app.paths == theirs


def test_save_as_elsewhere_keeps_subfolders_and_beside_the_index_asks(app, tmp_path):
    for folder in ("de", "copy"):
        (tmp_path / folder).mkdir()
    child = app.write(sitemap("/1"), "de/pages.xml")
    app.open(index_of("de/pages.xml"))
    app.edit(0, PRIORITY, "0.1")
    app.menu("File", "Save As", choosing(tmp_path / "other.xml"), clicking("Cancel", "pages.xml"))
    app.menu("File", "Save As", choosing(tmp_path / "copy" / "sitemap.xml"))
    assert (child.read_text("utf-8"), (tmp_path / "copy/de/pages.xml").read_text("utf-8")) == (
        sitemap("/1"),
        sitemap(entry("/1", priority="0.1")),
    )


def test_rows_that_are_imported_or_taken_back_go_to_their_own_files(app, files):
    def replace_all(dialog):
        click(dialog, "Replace all")
        press("Return")

    def take_all(dialog):
        named(dialog, "Differences").selectAll()
        click(dialog, "Take Selected")

    def homes():
        return [app.index(place, FILE).data()[0] + path for place, path in enumerate(app.paths[4:])]

    app.keys("Ctrl+I", choosing(app.write(f"{SITE}/c1\n{SITE}/new\n{SITE}/a2\n", "list.txt")), replace_all)
    assert homes() == ["a/a2", "c/c1", "c/new"]
    app.menu("File", "Compare with Saved", take_all)
    assert homes() == ["a/a2", "a/a1", "b/b1", "c/c1"]


def test_an_index_entry_that_is_cut_and_pasted_stays_one(app, files):
    app.click_item("Files", "sitemap.xml")
    app.click_cell(0)
    app.keys("Ctrl+X")
    app.keys("Ctrl+V")
    assert app.paths[:4] == ["/b.xml", "/a.xml", "/c.xml", "/missing.xml"]
    assert app.state.working.document.files[0].entry_count == 4


def test_the_entry_panel_loses_nothing_that_was_typed(app):
    path = app.open(sitemap("/a", "/b"))
    panel = panel_of(app, 0)
    app.click("Add an image")
    type_in("/x.jpg")
    app.keys("Ctrl+S")
    assert image(f"{SITE}/x.jpg") in path.read_text("utf-8")
    app.click("XML", within=panel)
    app.qtbot.wait(5)
    named(panel, "The entry's XML", QPlainTextEdit).setFocus()
    type_in("<draft>")
    panel_of(app, 1)
    assert "is kept, but not applied. <draft> is not closed" in app.notices
    app.click("Show It")
    app.qtbot.waitUntil(lambda: "Row 1" in said(panel))
    assert "<draft> is not closed" in said(panel)
    named(panel, "The entry's XML", QPlainTextEdit).setFocus()
    press("Ctrl+Home", *["Del"] * 7)
    type_in("<!-- kept -->")
    panel_of(app, 1)
    assert "<!-- kept --><url>" in app.text
    assert "not applied" not in app.notices


def test_a_mended_draft_keeps_the_values_that_were_set_meanwhile(app):
    app.open(sitemap(entry("/a", priority="0.9"), "/b"))
    panel = panel_of(app, 0)
    app.click("XML", within=panel)
    app.qtbot.wait(5)
    named(panel, "The entry's XML", QPlainTextEdit).setFocus()
    type_in("<!-- note")
    app.edit(0, PRIORITY, "0.3")
    panel_of(app, 0)
    named(panel, "The entry's XML", QPlainTextEdit).setFocus()
    press("Ctrl+Home", *["Right"] * 9)
    type_in(" -->")
    panel_of(app, 1)
    assert ("<!-- note --><url>" in app.text, app.column("priority")[0]) == (True, "0.3")


def test_a_typed_url_waits_while_its_file_is_chosen(app, files):
    fill(app.window, "New URL", "/typed")
    QTest.mouseClick(chooser := named(app.window, "File for new URLs"), Qt.MouseButton.LeftButton)
    app.settle()
    for key in (Qt.Key.Key_Home, Qt.Key.Key_Return):
        QTest.keyClick(chooser.view(), key)
    app.keys("Return")
    assert "1 URL added to a.xml." in app.notices


def test_a_cells_menu_moves_its_page_to_another_file(app, files):
    app.context_menu(app.table.viewport(), app.table.visualRect(app.index(0)).center(), "Move to File/c.xml")
    assert paths_of(app.state.working.document.only(3)) == ["/c1", "/a1"]


def test_mistyped_xml_in_the_panel_outlasts_an_edit_of_its_row_and_is_asked_about(app):
    app.open(sitemap("/a", "/b"))
    app.click_cell(0)
    app.click("XML", within=app.window.findChild(EntryPanel))
    app.settle()
    box = named(app.window, "The entry's XML")
    box.setFocus()
    type_in("<draft>")
    app.edit(0, PRIORITY, "0.3")
    app.click_cell(1)
    app.keys("Ctrl+N", clicking("Cancel", "has a mistake"))
    app.settle()
    assert box.toPlainText().startswith("<draft>")
    assert "<draft> is not closed" in said(app.window.findChild(EntryPanel))


def test_pages_are_dragged_onto_a_file(app):
    app.write(sitemap("/a", "/b"), "one.xml")
    app.write(sitemap("/c"), "two.xml")
    app.open(index_of("one.xml", "two.xml"))
    numbers, files = app.table.row_header.viewport(), named(app.window, "Files")
    target = files.viewport().mapToGlobal(files.visualItemRect(files.item(2)).center())
    app.drag(numbers, QPoint(8, 8), numbers.mapFromGlobal(target))
    assert (app.paths[2:], [file.entry_count for file in app.state.working.document.files]) == (
        ["/b", "/c", "/a"],
        [2, 1, 2],
    )
