"""New, Rename and Remove for the sitemaps of an index."""

import gzip

import pytest
from lxml import etree
from PySide6.QtWidgets import QComboBox

from editor.base.errors import SitemapError
from editor.lines.disk_files import DiskFiles
from editor.lines.pending_changes import pending_changes
from editor.memory.versions import in_the_files_of
from editor.model.net_change import change_between
from editor.operations.file.index_files import adding_a_file, splits_a_file_step
from editor.operations.file.reversion import reverted
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.state.recovery_copy import Manifest
from tests.support import SITE, index_of, rows_by_lxml, sitemap
from tests.ui.driver import clicking, filling, named, pick, press, type_in

ONE = sitemap("/a", "<!-- the second -->", "/b")


@pytest.fixture
def index(app):
    app.write(ONE, "one.xml")
    app.write(sitemap("/c"), "two.xml")
    return app.open(index_of("one.xml", "two.xml"))


def listed_in(path):
    return [loc.text.removeprefix(SITE) for loc in etree.parse(path).iter("{*}loc")]


def names(app):
    return [line.text for line in named(app.window, "Files").lines][1:]


def rename(app, old, new):
    app.item_menu("Files", old, "Rename", filling({"Name": new}))


def test_a_new_sitemap_is_listed_takes_pages_and_is_written_on_saving(app, index):
    app.click("New Sitemap", filling({"Name": "blog.xml.gz"}))
    app.context_menu(app.table.viewport(), app.table.visualRect(app.index(0)).center(), "Move to File/blog")
    assert not (new := index.with_name("blog.xml.gz")).exists()
    app.keys("Ctrl+S")
    assert listed_in(index) == ["/one.xml", "/two.xml", "/blog.xml.gz"]
    assert [row[0] for row in rows_by_lxml(gzip.decompress(new.read_bytes()))] == [f"{SITE}/a"]
    assert not app.state.problem_counts


def test_an_undone_sitemap_leaves_no_trace(app, index):
    app.click("New Sitemap", lambda _: type_in("blog\n"))
    app.keys("Ctrl+Z")
    app.paste(f"{SITE}/d")
    app.keys("Ctrl+S")
    assert (names(app), sorted(path.name for path in index.parent.glob("*.xml"))) == (
        ["one.xml", "two.xml"],
        ["one.xml", "sitemap.xml", "two.xml"],
    )
    assert not app.state.problem_counts


def test_a_renamed_sitemap_keeps_its_bytes_and_can_be_undone_after_saving(app, index):
    rename(app, "one.xml", "posts")
    assert (
        [record.name for record in Manifest.of(app.state.working).files][1:] == names(app) == ["two.xml", "posts.xml"]
    )
    app.keys("Ctrl+S")
    assert listed_in(index) == ["/posts.xml", "/two.xml"]
    assert index.with_name("posts.xml").read_text("utf-8") == index.with_name("one.xml").read_text("utf-8") == ONE
    app.do(lambda: app.state.go_to_step(0))
    app.keys("Ctrl+S")
    assert (listed_in(index), index.with_name("one.xml").read_text("utf-8")) == (["/one.xml", "/two.xml"], ONE)


@pytest.mark.parametrize(("choice", "left"), [("Move them", ["/c", "/a", "/b"]), ("Delete them", ["/c"])])
def test_a_removed_sitemap_stays_on_the_disk(app, index, choice, left):
    def answer(dialog):
        pick(dialog, "Its 2 pages", choice)
        press("Return")

    app.item_menu("Files", "one.xml", "Remove", answer)
    app.keys("Ctrl+S")
    assert (listed_in(index), listed_in(index.with_name("two.xml"))) == (["/two.xml"], left)
    assert index.with_name("one.xml").read_text("utf-8") == ONE


@pytest.mark.parametrize("name", ["", "../up", "/root", "a b", "TWO.xml", "other"])
def test_a_name_that_is_odd_or_taken_is_refused(app, index, name):
    app.write(sitemap("/x"), "other.xml")
    with pytest.raises(SitemapError):
        adding_a_file(app.state.working, name)


def test_a_file_that_appears_before_the_save_is_not_replaced_unasked(app, index):
    rename(app, "one.xml", "posts")
    theirs = app.write(sitemap("/theirs"), "posts.xml")
    app.keys("Ctrl+S", clicking("Cancel"))
    assert listed_in(theirs) == ["/theirs"]


def test_the_next_build_keeps_its_own_files(app, index):
    rename(app, "one.xml", "posts")
    app.keys("Ctrl+S")
    app.remember()
    app.open(index_of("one.xml", "two.xml"))
    app.remember()
    assert "Put Them Back" not in app.notices
    assert not app.window.page.context.memory.review.stored


def test_every_view_follows(app, index):
    app.switch_to("xml")
    rename(app, "one.xml", "posts")
    files = app.window.page.context.views.xml.findChild(QComboBox)
    assert [files.view().isRowHidden(row) for row in range(files.count())] == [False, True, False, False]
    app.switch_to("changes")
    app.keys("Ctrl+Z")
    assert (app.paths[2:], app.state.working.edited_files()) == (["/a", "/b", "/c"], [])


def test_no_part_of_a_rename_can_be_reverted_by_itself(app, index):
    rename(app, "one.xml", "posts")
    working = app.state.working
    pending = pending_changes(working, DiskFiles(working))
    entries = [(one, pair) for one in pending for pair in one.pairs if one.entry_of(pair)]
    reversions = [reverted(working.document, pending, one, pair) for one, pair in entries]
    assert len(reversions) == 5
    assert all(splits_a_file_step(working.document, change) for change in reversions)


def test_the_version_before_a_rename_brings_the_old_file_back(app, index):
    working = app.state.working
    before = working.document.copy()
    rename(app, "one.xml", "posts")
    app.keys("Ctrl+S")
    app.state.commit(
        "Restore", PlannedEdit(change_between(working.document, in_the_files_of(working.document, before)))
    )
    app.keys("Ctrl+S")
    assert (names(app), listed_in(index)) == (["one.xml", "two.xml"], ["/one.xml", "/two.xml"])
    assert index.with_name("one.xml").read_text("utf-8") == ONE


def test_a_save_asks_before_it_unlists_a_file_that_another_program_has_changed(app, index):
    rename(app, "one.xml", "posts")
    app.write(sitemap("/a", "/b", "/theirs"), "one.xml")
    app.keys("Ctrl+S", clicking("Cancel", "changed by another program"))
    assert listed_in(index) == ["/one.xml", "/two.xml"]


def test_a_removed_file_on_the_disk_keeps_its_name_taken(app, index):
    rename(app, "one.xml", "posts")
    app.keys("Ctrl+S")
    with pytest.raises(SitemapError, match="folder already"):
        adding_a_file(app.state.working, "one")


def test_a_rename_changes_only_its_own_row_and_stays_in_its_folder(app):
    app.write(ONE, "one.xml")
    app.write(sitemap("/c"), "two.xml")
    index = app.open(index_of("two.xml", "maps/one.xml", "maps/one.xml?page=2"))
    rename(app, "one.xml", "posts")
    app.keys("Ctrl+S")
    assert listed_in(index) == ["/two.xml", "/maps/posts.xml", "/maps/one.xml?page=2"]
