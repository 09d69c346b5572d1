"""A crawl from the window is as careful as one from the command line."""

import threading

from PySide6.QtWidgets import QLineEdit

from tests.servers.site import html, linking, page
from tests.support import index_of, sitemap, stored
from tests.ui.commands.site.test_find_pages import START, paths, wait_for_notice
from tests.ui.driver import click, clicking, fill, named, press, said, type_in


def test_signed_in_the_queries_to_follow_can_be_chosen(app, site):
    def signing_in(dialog):
        click(dialog, "Login")
        assert "a query could change something" not in said(dialog)
        fill(dialog, "User name", "ann")
        assert "a query could change something" in said(dialog)
        click(dialog, "Start")

    def following(dialog):
        assert isinstance(named(dialog, "Queries to follow"), QLineEdit)
        fill(dialog, "Queries to follow", "/?p=\n")

    site.pages = {"/": linking("/?p=1", "/?wipe=1", "/logout"), "/?p=1": linking(text="One")}
    app.open(site.own(sitemap("/")))
    app.keys("Shift+F5", signing_in)
    wait_for_notice(app, "not finished")
    app.click("Follow Queries", following, clicking("Apply"))
    assert paths(app, site) == ["/", "/?p=1"]
    assert not {"/?wipe=1", "/logout"} & set(site.paths)


def test_a_token_in_the_start_address_is_neither_listed_nor_stored(app, site, home):
    def starting(_):
        type_in(f"{site.url}/?pass=s3cret")
        press("Return")

    site.pages = {"/": page(403), "/?pass=s3cret": linking("/a?pass=s3cret"), "/a": linking()}
    app.click("New from site", starting)
    app.qtbot.waitUntil(lambda: len(app.rows) == 2)
    assert paths(app, site) == ["/", "/a"]
    assert b"s3cret" not in stored(home)


def test_a_crawl_delay_is_named_while_it_slows_the_crawl(app, site):
    opened = threading.Event()
    site.pages = {"/robots.txt": page(200, "User-agent: *\nCrawl-delay: 0.2"), "/": linking("/a")}
    site.pages["/a"] = lambda request: (opened.wait(20), linking()(request))
    app.open(site.own(sitemap("/", "/a")))
    app.keys("Shift+F5", START)
    app.qtbot.waitUntil(lambda: "Crawl-delay: 0.2" in app.notices)
    opened.set()
    wait_for_notice(app, "needs no change")
    assert "Crawl-delay" not in app.notices


def test_pages_that_fail_alike_are_not_ticked(app, site):
    def review(dialog):
        assert "3 of 4 pages" in said(dialog)
        assert "Nothing is ticked." in said(dialog)
        press("Escape")

    site.pages = dict.fromkeys(("/a", "/b", "/c"), html('<meta name="robots" content="noindex">')) | {"/": linking()}
    app.open(site.own(sitemap("/", "/a", "/b", "/c")))
    app.keys("Shift+F5", START, review)
    assert "3 of 4 pages" in app.notices


def test_missing_pages_are_not_ticked_while_a_sitemap_of_the_index_is_absent(app, site):
    def review(dialog):
        assert "sitemaps are not open" in said(dialog)
        assert "Nothing is ticked." in said(dialog)
        press("Escape")

    site.pages = {"/": linking("/a"), "/a": linking()}
    app.write(site.own(sitemap("/")), "pages.xml")
    app.open(site.own(index_of("pages.xml", "absent.xml")))
    app.keys("Shift+F5", START, review)


def test_an_unfinished_crawl_cannot_tell_which_pages_lack_links(app, site):
    def limiting(dialog):
        click(dialog, "More options")
        fill(dialog, "Most pages", "1\n")

    site.pages = {"/": linking("/a"), "/a": linking("/b"), "/b": linking()}
    app.open(site.own(sitemap("/", "/a", "/b")))
    app.keys("Shift+F5", limiting)
    wait_for_notice(app, "not finished")
    for term in ("clickdepth:none", "inlinks<1"):
        app.filter(term)
        assert "needs a finished crawl" in said(app.window)
    app.filter("clickdepth<1")
    assert len(app.shown) == 1
