"""The files about a site. Their keys and the kinds of finding are stored, so they may never change."""

from editor.site.audit import KINDS
from editor.site.audit_history import KnownFinding
from editor.site.crawl_settings import CrawlLimits, CrawlOptions, CrawlRequest
from editor.site.page_record import PageRecord
from editor.site.site_folder import SiteCopy, SiteFolder
from editor.site.sitemap_identity import SitemapIdentity
from tests.support import SITE, write_text

LIVE = SiteCopy(f"{SITE}/", f"{SITE}/")
FILES = {
    "profile.json": """{"site": "https://shop.test", "version": 1, "never_missing": ["/tag/"],
        "crawls": {"/": {"address": "https://stage.test/", "options": {"is_staging": true}, "limits": [3, null, 4]}},
        "destinations": {"https://shop.test/s.xml": "/srv"}, "accepted": {"orphans": ["https://shop.test/a"]}}""",
    "audits-live.1.json": """{"version": 1, "name": "audits-live.1.json",
        "sitemap": {"location": "/s.xml", "sample": [7]},
        "open": {"dead": {"b": [5, ["a"]]}}, "fixed": {"noindex": {"x": [4]}},
        "audits": [{"time": 5, "source": "s", "listed": 2, "found": 1, "is_finished": true, "counts": {"dead": 1}}]}""",
    "pages-live.jsonl": """{"version": 2}
        {"url": "u", "seen": 5, "fingerprint": [1, 2], "passages": ["AQA=", ""], "date": ["2025-03-14", "git"]}""",
}


def test_the_stored_keys_are_read(home):
    (home / "sites/shop.test").mkdir(parents=True)
    for name, text in FILES.items():
        write_text(home / "sites/shop.test" / name, text)
    folder = SiteFolder("http://www.shop.test/any/page")
    profile, history = folder.profile(), folder.audits(LIVE, SitemapIdentity.of("/s.xml", []))
    options, limits = CrawlOptions(is_staging=True), CrawlLimits(depth=3)
    assert profile.crawls == {"/": CrawlRequest(address="https://stage.test/", options=options, limits=limits)}
    assert (profile.never_missing, profile.destinations) == (("/tag/",), {f"{SITE}/s.xml": "/srv"})
    assert profile.accepts("orphans", f"{SITE}/%61") and not profile.accepts("dead", f"{SITE}/a")
    assert (history.open, history.fixed) == (
        {"dead": {"b": KnownFinding(5, ("a",))}},
        {"noindex": {"x": KnownFinding(4)}},
    )
    assert history.audit_before(6).counts == {"dead": 1}
    kept = PageRecord("u", seen=5, fingerprint=(1, 2), passages=(b"\1\0", b""), date=("2025-03-14", "git"))
    assert list(folder.pages(LIVE)) == [kept]


def test_the_kinds_of_finding_keep_their_names():
    stored = (
        "missing dead noindex blocked soft_404 unchecked redirected non_canonical broken_links orphans dates extras"
    )
    assert set(KINDS) >= {*stored.split(), "missing_titles", "duplicate_titles"}


def test_each_copy_of_a_site_has_its_own_history():
    others = [LIVE._replace(has_a_cookie=True), LIVE._replace(is_staging=True), LIVE._replace(source="/srv/public")]
    assert len({copy.name for copy in (LIVE, *others)}) == 4
