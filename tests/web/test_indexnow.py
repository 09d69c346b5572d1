import pytest

from editor.base.errors import SitemapError
from editor.operations.exchange.comparison import compare
from editor.web import indexnow
from editor.web.transport.client import online
from tests.servers.site import html, page
from tests.support import SITE, document_of, entry

KEY = "0123456789abcdef"


def announce(site, pages, name="sitemap.xml"):
    return online(lambda client, progress: indexnow.announce(client, f"{site.url}/{name}", KEY, pages, progress))


def test_only_news_of_the_pages_themselves_is_announced():
    old = document_of("/same", "/gone", "/Moved", entry("/dated", "2024-01-01"), entry("/ranked", priority="0.1"))
    new = document_of("/same", "/new", "/moved", entry("/dated", "2025-01-01"), entry("/ranked", priority="0.9"))
    changed = {url.removeprefix(SITE) for url in indexnow.changed_pages(compare(old, new))}
    assert changed == {"/gone", "/new", "/Moved", "/moved", "/dated"}


def test_urls_go_ten_thousand_at_a_time(site, engines):
    location = site.put(f"{KEY}.txt", f"\ufeff{KEY}\n")
    pages = [f"{site.url}/{number}" for number in range(10_001)]
    assert "Left out 1 URL" in announce(site, [*pages, f"{SITE}/"]).message
    shared = {"host": "127.0.0.1", "key": KEY, "keyLocation": location}
    assert engines.heard() == [shared | {"urlList": pages[:10_000]}, shared | {"urlList": pages[10_000:]}]
    assert engines.requests[0].headers["Content-Type"] == "application/json; charset=utf-8"


def test_a_key_file_beside_the_sitemap_covers_that_folder(site, engines):
    site.otherwise = html()
    with pytest.raises(indexnow.KeyFileMissing):
        announce(site, [f"{site.url}/shop/a"], "shop/sitemap.xml")
    site.put(f"shop/{KEY}.txt", KEY)
    assert announce(site, [f"{site.url}/shop/a", f"{site.url}/b"], "shop/sitemap.xml").pages == [f"{site.url}/shop/a"]
    assert len(engines.requests) == 1


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (page(400), "malformed URLs"),
        (page(403), "did not accept the key"),
        (page(403, '{"errorCode": "SiteVerificationNotCompleted"}'), "still checking"),
        (page(422), "not on the key's host"),
        (page(429), "too many"),
        (page(500), "answered 500"),
    ],
)
def test_each_refusal_says_what_to_do(site, engines, answer, advice):
    site.put(f"{KEY}.txt", KEY)
    engines.pages["/indexnow"] = answer
    with pytest.raises(SitemapError, match=advice):
        announce(site, [f"{site.url}/a"])


def test_urls_are_sent_encoded_once(site, engines):
    site.put(f"{KEY}.txt", KEY)
    announce(site, [f"{site.url}{path}" for path in ("/상품 1?q=é", "/%EC%83%81", "/100%")])
    sent = [url.removeprefix(site.url) for url in engines.heard()[0]["urlList"]]
    assert sent == ["/%EC%83%81%ED%92%88%201?q=%C3%A9", "/%EC%83%81", "/100%25"]
