"""Audits from week to week, titles, staging sites and opening a site, in the window."""

import pytest
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

from editor.cli.main import main
from editor.ui import app as program
from editor.ui.table.columns import TITLE
from tests.servers.site import linking, page
from tests.support import sitemap
from tests.ui.commands.site.test_find_pages import START, groups_in, paths, show_group, wait_for_notice
from tests.ui.driver import choosing, click, clicking, fill, filling, lines, named, press, said


def test_a_finding_is_accepted_for_the_command_line_too_and_can_be_reopened(app, site):
    def accept_the_dead_page(dialog):
        click(dialog, "Accept")
        assert lines(dialog, "Pages")[0][-1] == "Accepted"
        assert "Nothing is ticked." in said(dialog)
        press("Escape")

    def reopen_it(dialog):
        assert list(groups_in(dialog)) == ["Accepted"]
        click(dialog, "Reopen")
        click(dialog, "Cancel")

    site.pages = {"/": linking()}
    app.open(site.own(sitemap("/", "/soon")))
    file = str(app.state.working.source.path)
    app.keys("Shift+F5", START, accept_the_dead_page)
    assert (paths(app, site), main(["audit", file])) == (["/", "/soon"], 0)
    app.menu("Site", "Review Found Pages", reopen_it)
    assert main(["audit", file]) == 1


def test_the_review_says_what_changed_and_who_links_to_a_broken_page(app, site, tmp_path):
    def review(dialog):
        assert "1 new, 1 still open, 1 fixed" in said(dialog)
        assert groups_in(dialog)["Missing from the sitemap"].text(1) == "1 new of 1"
        show_group(dialog, "Broken links")
        assert lines(dialog, "Pages")[0][2] == "/ and 1 more"
        assert named(dialog, "Details", QPlainTextEdit).toPlainText().endswith(f"{site.url}/\n{site.url}/a")
        show_group(dialog, "Fixed since the last audit")
        assert lines(dialog, "Pages")[0][:2] == ["/b", "Dead pages"]
        click(dialog, "Cancel")

    site.pages = {"/": linking("/a", "/b", "/typo"), "/a": linking("/typo")}
    app.open(site.own(sitemap("/", "/a", "/b")))
    app.keys("Shift+F5", START, clicking("Cancel"))
    site.pages |= {"/b": linking("/new"), "/new": linking()}
    app.keys("Shift+F5", START, review)
    app.click("Export Report", choosing(tmp_path / "audit"))
    assert (tmp_path / "audit.pdf").read_bytes().startswith(b"%PDF")


def test_an_edit_fixes_nothing_until_it_is_saved(app, site, tmp_path):
    def report():
        app.menu("File", "Export Report", choosing(path := tmp_path / f"{len(list(tmp_path.iterdir()))}.html"))
        return path.read_text("utf-8")

    site.pages = {"/": linking("/a"), "/a": linking()}
    app.open(site.own(sitemap("/", "/a", "/gone")))
    assert "covers only the sitemap file" in report()
    app.keys("Shift+F5", START, clicking("Cancel"))
    app.keys("Shift+F5", START, clicking("Apply"))
    assert "0 fixed. 1 could not be checked again." in report()
    app.keys("Ctrl+S")
    assert "Fixed: Dead pages (1)." in report()


def test_titles_are_a_column_and_a_filter(app, site):
    titles = {"/": "Home", "/a": "<b>Green</b> tea", "/b": "Shop", "/c": "Shop", "/d": ""}
    site.pages = {path: linking(*titles, head=f"<title>{title}</title>") for path, title in titles.items()}
    app.open(site.own(sitemap(*titles)))
    app.window.resize(1600, 800)
    app.filter("title:tea")
    assert "needs a check" in said(app.window)
    app.filter("")
    app.keys("Shift+F5", START)
    wait_for_notice(app, "Pages without a title: 1. Duplicate titles: 2.")
    assert not app.table.isColumnHidden(TITLE)
    assert app.index(1, TITLE).data() == "<b>Green</b> tea"
    for term, expected in {"title:TEA": ["/a"], "title:none": ["/d"], "title:duplicate": ["/b", "/c"]}.items():
        app.filter(term)
        assert [url.removeprefix(site.url) for url in app.shown] == expected


def test_the_scope_is_remembered_and_the_staging_tick_goes_with_its_address(app, launch, site, other_site):
    def tick_after_typing(dialog):
        fill(dialog, "Address", other_site.url)
        click(dialog, "My staging site")
        click(dialog, "Start")

    def as_last_time(dialog):
        box = next(box for box in dialog.findChildren(QCheckBox) if "site-wide" in box.text())
        assert (box.isChecked(), named(dialog, "Never missing").text()) == (True, "/tag/")
        fill(dialog, "Address", site.url)
        assert not box.isChecked()
        click(dialog, "Cancel")

    other_site.pages = {
        "/robots.txt": page(200, "User-agent: *\nDisallow: /"),
        "/": linking("/tag/a"),
        "/tag/a": linking(),
    }
    app.open(site.own(sitemap("/")))
    app.keys("Shift+F5", tick_after_typing, clicking("Cancel", saying="not of the live site"))
    wait_for_notice(app, "Missing from the sitemap: 1")
    app.keys("Shift+F5", lambda dialog: (click(dialog, "My staging site"), click(dialog, "Start")))
    wait_for_notice(app, f"can't start at {other_site.url}/. ")
    assert "your own staging site" in app.notices
    app.click("Try Again", filling({"Never missing": "/tag/"}, "My staging site", "More options"))
    wait_for_notice(app, "needs no change")
    later = launch()
    later.open(app.text)
    later.keys("Shift+F5", as_last_time)


def test_a_sites_address_at_the_launch_opens_its_sitemaps(app, windows, site):
    site.pages["/robots.txt"] = page(200, f"Sitemap: {site.put('pages.xml', sitemap('/a', '/b'))}")
    app.do(lambda: windows.start([], address=site.url))
    app.qtbot.waitUntil(lambda: windows.open[-1].page.state.is_open)
    assert [entry.loc for entry in windows.open[-1].page.state.working.document.entries] == [
        f"{site.url}/a",
        f"{site.url}/b",
    ]


@pytest.mark.parametrize(
    "arguments", [["https://a.test", "a.xml"], ["https://ann:pw@a.test"], ["https://a.test", "--line=3"]]
)
def test_an_address_goes_alone(arguments):
    with pytest.raises(SystemExit):
        program.start(arguments)
