import errno
import gzip
import os
import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QProgressBar

from editor.model.protocol import OLD_NAMESPACE
from editor.ui.commands.files import opener
from editor.ui.table.columns import DATE, PRIORITY
from tests.support import SITE, entry, sitemap, write_text
from tests.ui.driver import LEFT, choosing, click, clicking, fill, named, pick, press, said, type_in

TWO = sitemap("/a", "/b")
EDITED = sitemap(entry("/a", priority="0.1"), "/b")


def test_the_start_view_opens_an_example_with_things_to_fix(app):
    app.do(lambda: click(app.window, "Try the example"))
    assert app.state.working.source.repairs
    assert app.state.working.checker.counts().total() > 10


def test_a_new_sitemap_is_typed_and_saved(app, tmp_path):
    app.do(lambda: click(app.window, "New sitemap"))
    app.keys("Ctrl+Return")
    type_in("shop.test/a")
    app.keys("Ctrl+S", choosing(tmp_path / "new"))
    assert (tmp_path / "new.xml").read_text("utf-8") == sitemap("/a")
    assert app.window.windowTitle().startswith("new.xml")


def test_a_dropped_file_opens_and_comes_in_the_recent_list(app):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(app.write(TWO, "a&b.xml"))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(300, 300), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(app.window, event)
    app.qtbot.waitUntil(lambda: app.paths == ["/a", "/b"])
    app.keys("Ctrl+N")
    recent = app.window.menu_actions.menus["recent"]
    recent.aboutToShow.emit()
    assert recent.actions()[0].text().startswith("a&&b.xml")
    app.do(recent.actions()[0].trigger)
    assert app.paths == ["/a", "/b"]


def test_closing_asks_and_the_layout_is_remembered(launch):
    app = launch()
    path = app.open(TWO)
    app.edit(0, PRIORITY, "0.1")
    app.table.setColumnWidth(DATE, 133)
    app.menu("View", "Folders and Charts")
    app.menu("File", "Close Window", clicking("Cancel"))
    assert app.window.isVisible()
    app.menu("File", "Close Window", clicking("Save"))
    app.qtbot.waitUntil(lambda: not app.window.isVisible())
    assert path.read_text("utf-8") == EDITED
    app = launch()
    app.open(TWO)
    assert app.table.columnWidth(DATE) == 133
    with pytest.raises(StopIteration):
        named(app.window, "Site")


def test_the_window_closes_after_a_long_save(app, monkeypatch):
    path, replace = app.open(TWO), os.replace
    app.edit(0, PRIORITY, "0.1")
    monkeypatch.setattr(os, "replace", lambda *names: threading.Event().wait(0.2) or replace(*names))
    app.menu("File", "Close Window", clicking("Save"))
    app.qtbot.waitUntil(lambda: not app.window.isVisible())
    assert path.read_text("utf-8") == EDITED


def test_long_work_shows_progress_locks_editing_and_can_be_cancelled(app, monkeypatch):
    def endless(_path, _encoding, progress):
        while not threading.Event().wait(0.005):
            progress(0.5)

    app.open(TWO)
    monkeypatch.setattr(opener, "load_file", endless)
    app.window.page.commands.opener.open([app.write(EDITED, "other.xml")])
    app.qtbot.waitUntil(lambda: app.window.statusBar().findChild(QProgressBar).value() > 0)
    assert not app.window.menu_actions["add"].isEnabled()
    app.do(lambda: click(app.window, "Cancel"))
    assert app.text == TWO


def test_cancel_counts_until_the_rows_are_shown(app, monkeypatch):
    def slow_at_its_end(*arguments):
        loaded = load_file(*arguments)
        was_read.set()
        was_cancelled.wait()
        return loaded

    load_file, was_read, was_cancelled = opener.load_file, threading.Event(), threading.Event()
    app.open(TWO)
    monkeypatch.setattr(opener, "load_file", slow_at_its_end)
    app.window.page.commands.opener.open([app.write(EDITED, "other.xml")])
    app.qtbot.waitUntil(was_read.is_set)
    app.do(lambda: (click(app.window, "Cancel"), was_cancelled.set()))
    assert app.text == TWO


def test_what_is_not_a_sitemap_is_named_and_the_document_stays(app):
    app.open(TWO)
    app.open("<!DOCTYPE html><html></html>", clicking("OK", "HTML web page"), name="page.xml")
    assert app.text == TWO


def test_a_file_with_code_is_never_overwritten(app, tmp_path):
    code = "<?php header('Content-Type: text/xml'); ?>\n" + TWO
    path = app.open(code, name="sitemap.php")
    app.keys("Ctrl+S", choosing(path), clicking("Yes"), clicking("OK", "never overwritten"))
    app.keys("Ctrl+S", choosing(tmp_path / "plain.xml"))
    assert (path.read_text("utf-8"), (tmp_path / "plain.xml").read_text("utf-8")) == (code, TWO)


def test_front_matter_stays_in_its_file_and_out_of_exports(app, tmp_path):
    path = app.open("---\nlayout: null\n---\n" + TWO)
    app.edit(0, PRIORITY, "0.1")
    app.keys("Ctrl+S")
    app.keys("Ctrl+E", clicking("Export"), choosing(tmp_path / "out.xml"))
    assert (path.read_text("utf-8"), (tmp_path / "out.xml").read_text("utf-8")) == (
        "---\nlayout: null\n---\n" + EDITED,
        EDITED,
    )


def test_a_gzipped_file_stays_gzipped(app):
    path = app.open(gzip.compress(TWO.encode()), name="sitemap.xml.gz")
    app.edit(0, PRIORITY, "0.1")
    app.keys("Ctrl+S")
    assert gzip.decompress(path.read_bytes()).decode() == EDITED


def test_the_original_of_a_repaired_file_is_kept_elsewhere_and_given_back(app, tmp_path):
    broken = TWO.replace("/b", "/b?x&y")
    path = app.open(broken)
    app.keys("Ctrl+S")
    app.edit(0, PRIORITY, "0.1")
    app.keys("Ctrl+S")
    assert list(tmp_path.iterdir()) == [path]
    app.menu("File", "Get Back the Original", choosing(tmp_path / "was.xml"))
    assert (tmp_path / "was.xml").read_text("utf-8") == broken


def test_a_failed_save_leaves_the_file_whole_and_the_edits_in_the_window(app, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = app.open(TWO)
    app.edit(0, PRIORITY, "0.1")
    monkeypatch.setattr(os, "fsync", disk_full)
    app.keys("Ctrl+S", clicking("OK", "No space left"))
    assert (path.read_text("utf-8"), app.text) == (TWO, EDITED)
    assert app.window.isWindowModified()


def test_a_change_on_disk_is_offered_and_never_overwritten_unasked(app):
    path = app.open(TWO)
    app.edit(0, PRIORITY, "0.1")
    write_text(path, sitemap("/theirs"))
    app.qtbot.waitUntil(lambda: "changed on disk" in app.notices)
    app.keys("Ctrl+S", clicking("Cancel", "changed by another program"))
    app.do(lambda: click(app.window, "Reload"), clicking("Reload", "will be lost"))
    assert app.paths == ["/theirs"]


def test_reopening_with_another_encoding_previews_the_lines(app):
    def korean(dialog):
        pick(dialog, "Encoding", "Korean")
        assert "/소개" in named(dialog, "Affected lines").model().index(0, 2).data()
        click(dialog, "Reopen")

    path = app.write(sitemap("/소개").encode("euc-kr"), "korean.xml")
    app.do(lambda: app.window.page.commands.opener.open([path], "windows-1252"))
    app.do(lambda: click(app.window.statusBar(), "windows-1252"), korean)
    assert app.paths == ["/소개"]


def test_a_chosen_encoding_outlasts_a_file_that_is_refused(app):
    path = app.write(sitemap("/é").encode(), "sitemap.xml")
    app.do(lambda: app.window.page.commands.opener.open([path], "windows-1251"))
    app.open("<!DOCTYPE html><html></html>", clicking("Don't Save"), clicking("OK", "HTML web page"), name="page.xml")
    app.do(app.window.page.commands.opener.reload, clicking("Reload"))
    assert app.paths == ["/Г©"]


def test_what_repair_cannot_mend_is_shown_at_its_line_for_editing(app):
    def mend(dialog):
        assert "Line 8" in said(dialog)
        assert dialog.findChild(QPlainTextEdit).textCursor().block().text().strip() == "<xmlns:c/>"
        press("Shift+End", "Del")
        click(dialog, "Try Again")

    app.open(sitemap("/a", entry("/b", extra="<xmlns:c/>")), mend)
    assert app.paths == ["/a", "/b"]
    assert app.window.isWindowModified()


def test_a_table_asks_for_what_only_the_user_knows(app):
    def answer(dialog):
        app.qtbot.waitUntil(lambda: "needs the site's address" in said(dialog))
        fill(dialog, "Site address", "shop.test")
        app.qtbot.waitUntil(lambda: "could be 2024-04-03 or 2024-03-04" in said(dialog))
        pick(dialog, "Date order", "Day first")
        press("Return")

    app.open("Page,Seen\n/a,03/04/2024\n", answer, name="pages.csv")
    assert app.rows == [(f"{SITE}/a", "2024-04-03", None, None)]
    assert app.state.working.source.save_path is None


def test_import_can_update_existing_rows_as_one_step(app):
    def update(dialog):
        click(dialog, "Update existing")
        press("Return")

    app.open(TWO)
    app.keys("Ctrl+I", choosing(app.write(sitemap(entry("/a", priority="0.1"), "/c"), "more.xml")), update)
    assert app.text == sitemap(entry("/a", priority="0.1"), "/b", "/c")
    app.keys("Ctrl+Z")
    assert app.text == TWO


@pytest.mark.parametrize(
    ("target", "name", "expected"),
    [
        ("Text", "out.txt", f"{SITE}/b\n"),
        ("XML sitemap, Google", "out.xml", OLD_NAMESPACE),
        ("CSV", "out.csv", f"\n{SITE}/b,,,"),
    ],
)
def test_export_of_the_filtered_rows(app, tmp_path, target, name, expected):
    def choose(dialog):
        click(dialog, "Filtered rows (1)")
        pick(dialog, "Format", target)
        press("Return")

    app.open(TWO)
    app.filter("/b")
    app.keys("Ctrl+E", choose, choosing(tmp_path / name))
    assert expected in (tmp_path / name).read_text("utf-8")
    assert f"{SITE}/a" not in (tmp_path / name).read_text("utf-8")


def test_the_generators_line_stays_dismissed(app):
    made = TWO + "<!-- XML Sitemap generated by Yoast SEO -->"
    app.open(made)
    assert "made by Yoast SEO" in app.notices
    click(app.window, "Dismiss")
    app.open(made)
    assert app.notices == ""


def test_a_file_that_is_deleted_counts_as_unsaved(app):
    path = app.open(TWO)
    path.unlink()
    app.qtbot.waitUntil(app.window.isWindowModified)
    app.keys("Ctrl+S")
    assert path.read_text("utf-8") == TWO
