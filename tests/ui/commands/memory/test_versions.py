"""Comparing with a version or the live sitemap, and getting one back."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from editor.ui.table.columns import PRIORITY
from tests.support import index_of, sitemap
from tests.ui.commands.memory.builds import built, click, compare_with, kept, reopen, save
from tests.ui.driver import LEFT, said


def test_the_changes_open_with_a_summary_whose_lines_unfold(app):
    app.open(built(*(f"/blog/{number}" for number in range(10)), "/news-1/", "/news-2/"))
    app.click_item("Folders", "blog/")
    app.bulk_bar("Priority", "0.3")
    app.click_item("Folders", "All pages")
    app.filter("news-")
    app.keys("Ctrl+A")
    app.keys("Del")
    app.switch_to("changes")
    view = app.views.changes.view
    assert app.summary == ["Priority 0.5 → 0.3 for 12 pages in /blog/", "2 pages deleted"]
    assert view.block_count == 2
    QTest.mouseClick(view.viewport(), LEFT, pos=QPoint(80, 20))
    assert [view.block(place).title for place in (1, 13)] == ["/blog/a", "2 pages deleted"]
    app.keys("Left")
    assert view.block_count == 2


def test_a_version_is_restored_as_one_step_and_the_kept_edits_stay(app):
    path = app.open(original := built().replace("<urlset", "<!-- as built -->\n<urlset"))
    app.edit(1, PRIORITY, "0.9")
    app.click_cell(2)
    app.keys("Ctrl+Shift+Down")
    app.click_cell(4)
    app.keys("Del")
    save(app)
    edited, before = app.text, [line[:17] for line in kept(app)]
    compare_with(app, "As first opened")
    assert sorted(app.summary) == ["/tag/x deleted", "1 page moved", "Priority 0.5 → 0.9 for /about"]
    click(app, "Restore This Version")
    assert app.text == original
    app.keys("Ctrl+Z")
    assert app.text == edited
    app.keys("Ctrl+Y")
    save(app)
    assert path.read_text("utf-8") == original
    assert [line[:17] for line in kept(app)] == before


def test_one_page_can_be_taken_from_a_version(app):
    app.open(built())
    app.edit(0, PRIORITY, "1.0")
    app.edit(1, PRIORITY, "0.9")
    save(app)
    compare_with(app, "As first opened")
    assert len(app.cards) == 2
    app.click_link("Revert")
    assert app.column("priority")[:2] == ["0.5", "0.9"]


def test_a_version_of_an_index_with_other_files_loses_no_page(app):
    for name, paths in {"a.xml": ["/a"], "b.xml": ["/b"], "c.xml": ["/c"]}.items():
        app.write(sitemap(*paths), name)
    path = app.open(index_of("a.xml", "b.xml"))
    app.remember()
    app.write(index_of("a.xml", "c.xml"), path.name)
    reopen(app, path)
    app.switch_to("changes")
    app.views.changes.choose(1)
    app.remember()
    click(app, "Restore This Version")
    assert app.paths == ["/a.xml", "/a", "/b"]
    assert "files that are not open" in app.notices


def test_the_live_sitemap_is_fetched_only_when_asked_for(app, site):
    site.put("sitemap.xml", built(about="0.1"))
    app.open(site.own(built()))
    app.switch_to("changes")
    app.remember()
    assert not site.requests
    compare_with(app, "The live site")
    assert app.summary == [f"Priority 0.1 → 0.5 for {site.url}/about"]
    assert "Compared with the live sitemap" in said(app.views)
