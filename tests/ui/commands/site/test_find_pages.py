import base64
import threading

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QTableView, QTreeWidget

from editor.ui.table.columns import CLICK_DEPTH, INLINKS, PRIORITY, URL
from tests.servers.faulty_site import serve_a_faulty_site
from tests.servers.site import behind, linking, slow
from tests.support import SITE, rows_by_lxml, sitemap, stored, write_text
from tests.ui.driver import (
    LEFT,
    by_the_method,
    choosing,
    click,
    clicking,
    fill,
    filling,
    lines,
    named,
    pick,
    press,
    said,
    type_in,
)

SECRET = "Basic " + base64.b64encode(b"ann:s3cret").decode()
START = clicking("Start")


@pytest.fixture
def faulty(app, site):
    app.open(text := serve_a_faulty_site(site))
    return text


@pytest.fixture
def gate(site):
    """The page /late answers once this is set."""
    opened = threading.Event()
    site.pages = {"/": linking("/a", "/late"), "/a": linking(), "/b": linking()}
    site.pages["/late"] = lambda request: (opened.wait(20), linking("/b")(request))
    yield opened
    opened.set()


def groups_in(dialog):
    tree = named(dialog, "Groups", QTreeWidget)
    return {item.text(0): item for item in map(tree.topLevelItem, range(tree.topLevelItemCount()))}


def show_group(dialog, title):
    named(dialog, "Groups", QTreeWidget).setFocus()
    press("Home", *["Down"] * list(groups_in(dialog)).index(title))


def click_box(dialog, line):
    pages = named(dialog, "Pages", QTableView)
    QTest.mouseClick(pages.viewport(), LEFT, pos=QPoint(10, pages.rowViewportPosition(line) + 8))


def paths(app, site):
    return [loc.removeprefix(site.url) for loc in app.column("loc")]


def wait_for_notice(app, text):
    app.qtbot.waitUntil(lambda: text in app.notices and not app.state.jobs.is_busy, timeout=10_000)


def test_what_is_found_is_applied_as_one_step_and_keeps_the_users_edits(app, site, faulty):
    def review(dialog):
        ticks = {title: item.checkState(0).name for title, item in groups_in(dialog).items()}
        assert [title for title, tick in ticks.items() if tick == "Checked"] == [
            "Missing from the sitemap",
            "Dead pages",
            "Marked noindex",
            "Not the canonical",
        ]
        assert lines(dialog, "Pages")[0] == [
            "/blog/second",
            "This is / blog / second",
            "monthly · 0.6",
            "/blog/",
            "New",
        ]
        show_group(dialog, "Redirected pages")
        assert lines(dialog, "Pages") == [
            ["/old", "Redirects (301)", "/new", "New"],
            ["/sale", "Temporary redirect (302)", "Deleted: /blog/ is listed already", "New"],
        ]
        show_group(dialog, "Soft 404s")
        press("Space")
        assert "Adds 2 pages. Deletes 4 rows. Replaces 1 URL." in said(dialog)
        press("Return")

    app.keys("Shift+F5", clicking("Start", saying=f"This contacts only {site.url[7:]}."), review)
    assert paths(app, site) == [
        *("/", "/blog/", "/blog/first", "/new", "/sale", "/private/a", "/lonely", "/failing"),
        *("/blog/second", "/blog/third"),
    ]
    assert app.rows[3][3] == "0.9"
    assert "<!-- mine -->" in app.text
    assert "2 URLs added. 4 URLs deleted. 1 URL changed." in app.notices
    app.keys("Ctrl+Z")
    assert app.text == faulty


def test_a_declined_page_is_not_offered_again_but_can_be_had(app, launch, site):
    def decline_the_tags(dialog):
        fill(dialog, "Find in these URLs", "tag\n")
        click(dialog, "Tick None")
        assert "Adds 1 page. 2 unticked pages are not offered again." in said(dialog)
        click(dialog, "Apply")

    def take_one_after_all(dialog):
        show_group(dialog, "Declined earlier")
        assert [line[0] for line in lines(dialog, "Pages")] == ["/tag/x", "/tag/y"]
        click_box(dialog, 1)
        click(dialog, "Apply")

    site.pages = {"/": linking("/a", "/tag/x", "/tag/y"), "/a": linking(), "/tag/x": linking(), "/tag/y": linking()}
    app.open(site.own(sitemap("/")))
    app.keys("Shift+F5", START, decline_the_tags)
    later = launch()
    later.open(app.text)
    later.keys("Shift+F5", START)
    wait_for_notice(later, "The sitemap needs no change.")
    later.menu("Site", "Review Found Pages", take_one_after_all)
    assert paths(later, site) == ["/", "/a", "/tag/y"]


def test_editing_goes_on_and_the_result_waits_for_the_user(app, site, gate):
    app.open(site.own(sitemap("/", "/a")))
    app.keys("Shift+F5", START)
    app.qtbot.waitUntil(lambda: "2 found, 1 queued, 0 failed" in said(app.window))
    app.edit(1, PRIORITY, "0.2")
    app.click_cell(0, URL)
    type_in("half typed")
    gate.set()
    wait_for_notice(app, "Missing from the sitemap: 2.")
    assert QApplication.focusWidget().text() == "half typed"
    press("Escape")
    app.click("Review", clicking("Apply"))
    assert paths(app, site) == ["/", "/a", "/b", "/late"]
    assert app.column("priority")[1] == "0.2"


def test_stop_keeps_what_was_found_and_another_window_goes_on_from_there(app, launch, site, gate):
    def claims_no_orphans(dialog):
        assert "not finished" in said(dialog)
        assert [line[0] for line in lines(dialog, "Pages")] == ["/a"]
        click(dialog, "Cancel")

    def going_on(dialog):
        assert dialog.resumes
        assert any(box.text().startswith("&Go on") and box.isVisible() for box in dialog.findChildren(QCheckBox))
        press("Return")

    app.open(text := site.own(sitemap("/", "/b")))
    app.keys("Shift+F5", START)
    app.qtbot.waitUntil(lambda: "3 found" in said(app.window))
    app.click("Stop", claims_no_orphans)
    gate.set()
    later = launch()
    later.open(text)
    later.keys("Shift+F5", going_on, clicking("Apply"))
    assert paths(later, site) == ["/", "/b", "/a", "/late"]
    assert site.paths.count("/a") == 1


def test_new_from_site_with_a_page_limit_and_continue(app, site, gate):
    def limiting(dialog):
        type_in(site.url)
        click(dialog, "More options")
        fill(dialog, "Most pages", "2\n")

    gate.set()
    app.click("New from site", limiting)
    wait_for_notice(app, "limit of 2 pages")
    app.qtbot.waitUntil(lambda: len(app.rows) == 2)
    app.click("Continue", clicking("Apply"))
    assert sorted(paths(app, site)) == ["/", "/a", "/b", "/late"]
    assert app.state.is_modified


def test_a_large_folder_becomes_an_index_that_saves_whole(app, tmp_path, monkeypatch):
    monkeypatch.setattr("editor.operations.exchange.export.MAX_ENTRIES", 3)
    (built := tmp_path / "public").mkdir()
    for name in "abcde":
        write_text(built / f"{name}.html", f"<p>{name}")
    fields = {"Folder": str(built), "Public address": "shop.test"}
    app.menu("File", "New from Site", filling(fields, "A folder", "Clean URLs"))
    wait_for_notice(app, "an index of 2 sitemaps")
    assert app.shown == ["/a", "/b", "/c", "/d", "/e"]
    app.switch_to("changes")
    assert app.cards
    app.keys("Ctrl+S", choosing(tmp_path / "sitemap.xml"))
    assert f"{SITE}/sitemap-2.xml" in (tmp_path / "sitemap.xml").read_text("utf-8")
    assert [row[0] for row in rows_by_lxml((tmp_path / "sitemap-2.xml").read_bytes())] == [f"{SITE}/d", f"{SITE}/e"]


def test_update_dates_shows_each_source_and_follows_no_link(app, site, faulty):
    def review(dialog):
        assert lines(dialog, "Pages") == [["/blog/first", "2020-01-01", "2025-03-14", "The page states it"]]
        press("Return")

    app.menu("Site", "Update Dates from Pages", START, review)
    assert app.text == faulty.replace("2020-01-01", "2025-03-14")
    assert "/blog/second" not in site.paths
    app.menu("Site", "Update Dates from Pages", START)
    wait_for_notice(app, "The 1 date that was found is right.")


def test_click_depth_as_a_column_a_filter_and_a_priority(app, site, faulty):
    leading_on = clicking("Find Pages")
    app.menu("Bulk", "Priority", by_the_method("By clicks", leading_on), START, clicking("Cancel"))
    for title in ("Click depth", "Incoming links"):
        app.menu("View", f"Columns/{title}")
    assert [(app.index(row, CLICK_DEPTH).data(), app.index(row, INLINKS).data()) for row in (1, 2)] == [
        ("1", "1"),
        ("2", "1"),
    ]
    app.menu("Bulk", "Priority", by_the_method("By clicks", lambda _: press("Return")))
    assert app.column("priority")[:3] == ["1.0", "0.8", "0.6"]
    for term, found in (("clickdepth>1", ["/blog/first"]), ("clickdepth:none status:ok", ["/lonely"])):
        app.filter(term)
        assert [url.removeprefix(site.url) for url in app.shown] == found


def test_a_staging_site_is_crawled_with_its_login_which_is_never_stored(app, site, home):
    def staging(dialog):
        type_in(site.url)
        assert f"stands in for {SITE}/" in said(dialog)
        filling({"User name": "ann", "Password": "wrong", "Leave out": "/tag/"}, "More options", "Login")(dialog)

    def remembers(dialog):
        assert (named(dialog, "Address").text(), named(dialog, "Leave out").text()) == (site.url, "/tag/")
        assert named(dialog, "Password").text() == "s3cret"
        fill(dialog, "Address", "http://127.0.0.1:9")
        assert named(dialog, "Password").text() == ""
        press("Escape")

    site.pages = {path: behind(SECRET, linking("/a", "/tag/x")) for path in ("/", "/a", "/tag/x")}
    app.open(sitemap("/"))
    app.keys("Shift+F5", staging)
    wait_for_notice(app, "password")
    app.click("Enter the Password", filling({"User name": "ann", "Password": "s3cret"}), clicking("Apply"))
    assert app.paths == ["/", "/a"]
    assert not app.state.working.checker.pages
    app.keys("Shift+F5", remembers)
    assert b"s3cret" not in stored(home)


def test_the_live_check_takes_a_login_and_a_user_agent_for_the_sitemaps_site_alone(app, site, other_site):
    site.pages, other_site.pages = dict.fromkeys(("/", "/a"), behind(SECRET, linking())), {"/": linking()}
    app.open(site.own(sitemap("/", "/a", f"{other_site.url}/")))
    app.keys("F5", filling({"User name": "ann", "Password": "s3cret", "User agent": "Mine/1"}, "Login"))
    wait_for_notice(app, "OK: 3.")
    assert {one.headers["User-Agent"] for one in site.requests} == {"Mine/1"}
    assert not any(one.headers["Authorization"] for one in other_site.requests)


def test_mistakes_and_failures_are_named(app, site):
    def mistaken(dialog):
        click(dialog, "More options")
        fill(dialog, "Leave out", "^/tag\n")
        assert "looks like a regular expression" in said(dialog)
        fill(dialog, "Leave out", "\n")

    app.open(site.own(sitemap("/")))
    app.keys("Shift+F5", mistaken)
    wait_for_notice(app, "The crawl can't start")
    site.pages["/"] = linking(head="<script src=app.js></script>")
    app.click("Try Again", START)
    wait_for_notice(app, "JavaScript")


def test_opening_another_file_ends_the_crawl(app, site):
    site.pages["/"] = slow(20)
    app.open(site.own(sitemap("/")))
    app.keys("Shift+F5", START)
    app.open(sitemap("/other"), name="other.xml")
    assert not app.window.page.commands.web.crawl.is_busy
    assert not app.notices


def test_export_writes_the_report_with_and_without_a_crawl(app, faulty, tmp_path):
    def as_a_report(dialog):
        pick(dialog, "Format", "Report")
        press("Return")

    app.keys("Ctrl+E", as_a_report, choosing(tmp_path / "file.html"))
    assert "Pages by folder" in (tmp_path / "file.html").read_text("utf-8")
    app.keys("Shift+F5", START, clicking("Cancel"))
    app.click("Export Report", choosing(tmp_path / "site.html"))
    assert ["/blog/second" in (tmp_path / name).read_text("utf-8") for name in ("file.html", "site.html")] == [
        False,
        True,
    ]
