import gzip

import pytest

from editor.base.errors import SitemapError
from editor.formats.common import limits
from editor.formats.common.read_result import ReadOptions
from editor.web.discovery import open_address
from editor.web.transport.client import online
from editor.web.transport.connections import is_private
from editor.web.typed_addresses import web_address
from tests.servers.site import endless, html, in_turn, page, redirect
from tests.support import index_of, sitemap


def fetch(address):
    return online(lambda client, progress: open_address(client, address, ReadOptions(), progress))


def pages_of(opened, site):
    return [entry.loc.removeprefix(site.url) for entry in opened.document.at(opened.document.main_rows)]


def names_of(opened):
    return [file.name for file in opened.document.files]


def test_a_site_is_opened_through_robots_txt(site):
    site.put(
        "robots.txt",
        "Sitemap: https://shop.test/news.xml\nsitemap: /maps/all.xml\nSitemap: /maps/a.xml\nSitemap: /no.xml",
    )
    site.put("news.xml", sitemap("/news"))
    site.put("maps/all.xml", index_of("maps/a.xml", "maps/de/b.xml.gz"))
    site.put("maps/a.xml", sitemap("/a?x&y"))
    site.put("maps/de/b.xml.gz", gzip.compress(site.own(sitemap("/b")).encode()))
    opened = fetch(site.url)
    assert pages_of(opened, site) == ["/news", "/a?x&y", "/b"]
    assert names_of(opened) == ["all.xml", "news.xml", "a.xml", "de/b.xml.gz"]
    assert opened.document.files[0].address == f"{site.url}/maps/all.xml"
    assert [len(member.reading.repairs) for member in opened.members] == [0, 0, 1, 0]
    assert "no.xml, which can't be opened" in " ".join(opened.notices)
    assert site.paths.count("/maps/a.xml") == 1


@pytest.mark.parametrize("typed", ["", "/", "/shop", "/shop/"])
def test_the_usual_names_come_next(site, typed):
    site.otherwise = html()
    site.put(f"{typed.strip('/')}/wp-sitemap.xml".lstrip("/"), sitemap("/a"))
    assert pages_of(fetch(site.url + typed), site) == ["/a"]


def test_a_site_without_a_sitemap_says_where_it_was_looked_for(site):
    site.pages["/sitemap.xml"] = page(403)
    with pytest.raises(SitemapError, match=r"No sitemap was found in robots.txt.*sitemap_index.xml.*answered 403"):
        fetch(site.url)


def test_the_address_is_where_the_redirects_end(site):
    site.pages["/old.xml"] = redirect(site.put("new.xml", sitemap("/a")))
    assert fetch(f"{site.url}/old.xml").document.files[0].address == f"{site.url}/new.xml"


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        (page(404), "no such file"),
        (html(), "HTML web page"),
        (redirect("/a.xml"), "loop"),
        (redirect("ftp://127.0.0.1/a.xml"), "not an http or https address"),
        (endless(), "larger than the limit"),
        (page(200, gzip.compress(b" " * 2**21), Content_Encoding="gzip"), "larger than the limit"),
        (page(200, None, Content_Length=2**40), "larger than the limit"),
        (page(200, None, Content_Length=500), "broke off"),
    ],
)
def test_what_is_no_sitemap_is_refused_with_its_cause(site, monkeypatch, behaviour, cause):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 2**20)
    site.pages["/a.xml"] = behaviour
    with pytest.raises(SitemapError, match=cause):
        fetch(f"{site.url}/a.xml")


def test_children_that_cannot_be_had_are_flagged_and_the_rest_open(site, intranet):
    intranet.otherwise = page(200, sitemap("/inside"))
    listing = index_of("a.xml", "gone.xml", "index.xml", "inside.xml")
    site.put("a.xml", sitemap("/a"))
    opened = fetch(site.put("index.xml", listing.replace("https://shop.test/inside", f"{intranet.url}/inside")))
    assert pages_of(opened, site) == ["/a"]
    assert opened.document.files[0].children == {
        "/gone.xml": "unreadable",
        "/index.xml": "index",
        "/inside.xml": "unreadable",
    }
    assert not intranet.requests


def test_a_busy_server_is_waited_for(site):
    site.pages["/a.xml"] = in_turn(page(429, Retry_After="0"), page(200, site.own(sitemap("/a"))))
    assert pages_of(fetch(f"{site.url}/a.xml"), site) == ["/a"]


def test_children_get_names_that_stay_in_a_folder(site):
    site.otherwise = page(200, sitemap("/a"))
    children = ("map.xml?page=1", "map.xml?page=2", "%2e%2e/%2e%2e%2fx.xml", "c:%5cy.php", "NUL.xml")
    names = names_of(fetch(site.put("index.xml", index_of(*children))))
    assert names == ["index.xml", "map.xml", "map-2.xml", "__/_._x.xml", "c_y.php.xml", "_NUL.xml"]


def test_typed_addresses():
    assert web_address(" Example.com/my map.xml#top ") == "https://example.com/my%20map.xml"
    assert [web_address(host) for host in ("10.0.0.1:81", "163.com")] == ["https://10.0.0.1:81", "https://163.com"]
    for text in ("ftp://example.com", "file:///etc/passwd", "", "https://ann:secret@example.com/", "8080", "10.0.1/a"):
        with pytest.raises(SitemapError) as refusal:
            web_address(text)
        assert "secret" not in str(refusal.value)


def test_what_counts_as_private():
    assert all(
        map(
            is_private,
            ("127.0.0.1", "10.1.2.3", "169.254.1.1", "100.64.0.1", "0.0.0.0", "::1", "::ffff:10.0.0.1", "fd00::1"),
        )
    )
    assert not any(map(is_private, ("93.184.216.34", "2606:2800:220:1::1")))
