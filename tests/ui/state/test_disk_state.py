"""The window stays true to what is on the disk."""

import os
from pathlib import Path

import pytest

from editor.ui.table.columns import PRIORITY, URL
from tests.support import SITE, index_of, sitemap
from tests.ui.driver import click, clicking


@pytest.fixture
def children(app):
    paths = [app.write(sitemap(f"/{name}"), f"{name}.xml") for name in "abc"]
    app.open(index_of("a.xml", "b.xml"))
    return paths


def problems(app):
    return {rule.name for rule in app.state.working.checker.counts()}


def test_a_file_that_a_failed_save_replaced_is_written_again_after_undo(app, children, monkeypatch):
    def failing_at_b(path, target, replace=Path.replace):
        if Path(target).name == "b.xml":
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    for row in (0, 1):
        app.edit(row, PRIORITY, "0.1")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", failing_at_b)
        app.keys("Ctrl+S", clicking("OK", saying="Written before it: a.xml"))
    assert not any(source.changed_on_disk for source in app.state.working.sources)
    for _ in range(2):
        app.keys("Ctrl+Z")
    assert app.window.isWindowModified()
    app.keys("Ctrl+S")
    assert [path.read_text("utf-8") for path in children[:2]] == [sitemap("/a"), sitemap("/b")]


def test_saving_without_edits_leaves_the_offer_to_reload(app):
    app.open(sitemap("/a"))
    path = app.write(sitemap("/theirs"), "sitemap.xml")
    app.qtbot.waitUntil(lambda: "has changed on disk" in app.notices)
    app.keys("Ctrl+S")
    assert path.read_text("utf-8") == sitemap("/theirs")
    app.do(lambda: click(app.window, "Reload"))
    assert app.paths == ["/theirs"]


def test_reloading_an_index_opens_the_sitemaps_that_it_lists_now(app, children):
    app.write(index_of("b.xml", "c.xml"), "sitemap.xml")
    app.qtbot.waitUntil(lambda: "has changed on disk" in app.notices)
    app.do(lambda: click(app.window, "Reload"))
    assert app.paths == ["/b.xml", "/c.xml", "/b", "/c"]


def test_an_edited_index_row_is_looked_for_on_the_disk(app, children):
    app.click_item("Files", "sitemap.xml")
    for name, found in (("gone.xml", {"child-missing"}), ("c.xml", set()), ("sitemap.xml", {"index-nested"})):
        app.edit(0, URL, f"{SITE}/{name}")
        assert problems(app) == found


def test_a_clean_file_after_a_repaired_one_is_not_modified(app):
    app.open(sitemap("/a?b&c"), name="broken.xml")
    path = app.write(sitemap("/a"), "clean.xml")
    app.do(lambda: app.window.page.commands.opener.open([path]), clicking("Don't Save"))
    assert app.paths == ["/a"]
    assert not app.window.isWindowModified()


def test_a_save_clears_up_after_one_that_was_killed(app, children):
    left = [app.write("<url", name) for name in (".a.xml.0123abcd.tmp", ".b.xml.0123abcd.tmp")]
    others = [app.write("<url", name) for name in (".notes.txt.0123abcd.tmp", ".a.xml.mine.tmp")]
    for path in (*left, *others):
        os.utime(path, (1, 1))
    others.append(app.write("<url", ".a.xml.99999999.tmp"))  # another program may be writing it now
    app.edit(0, PRIORITY, "0.1")
    app.keys("Ctrl+S")
    assert [path for path in (*left, *others) if path.exists()] == others
