import base64
import gzip
import ssl
from contextlib import closing

import pytest

from editor.base.errors import SitemapError
from editor.base.progress import Cancelled
from editor.site.crawl_settings import CrawlLimits, checked_patterns
from editor.web.pages import response
from editor.web.pages.probed_pages import NO_SUCH_PAGE
from editor.web.transport import hosts
from editor.web.transport.failures import NeedsLogin
from editor.web.transport.site_access import SiteAccess, granted_to, parsed_headers
from tests.servers.site import Site, behind, endless, in_turn, linking, page, redirect, slow
from tests.support import SITE
from tests.web.crawl.crawls import crawl, page_at, paths, verdict_at

NOINDEX = '<meta name="robots" content="noindex">'


def canonical(href):
    return f'<link rel="canonical" href="{href}">'


def test_only_indexable_canonical_html_pages_are_listed(site):
    site.pages = {
        "/": linking("/a", "/gone", "/hidden", "/copy", "/moved", "/feed", "/error", "/by-header", "/stub", "/a.png"),
        "/a": linking(),
        "/hidden": linking("/behind-hidden", head=NOINDEX),
        "/behind-hidden": linking(),
        "/copy": linking(head=canonical("/original")),
        "/original": linking(head=canonical("/original")),
        "/moved": redirect("/new"),
        "/new": linking(),
        "/feed": page(200, "<rss/>", Content_Type="application/rss+xml"),
        "/error": page(500),
        "/by-header": linking(X_Robots_Tag="noindex"),
        "/stub": linking(head='<meta http-equiv="refresh" content="0; url=/a">'),
    }
    found = crawl(site)
    assert paths(found) == ["/", "/a", "/behind-hidden", "/new", "/original"]
    assert found.unfinished == f"The links of 1 page are not known: {site.url}/error – The server answered 500."
    assert "/a.png" not in site.paths
    assert len(site.paths) == len(set(site.paths))


def test_pdfs_are_listed_on_request(site):
    pdf = page(200, "%PDF", Content_Type="application/pdf")
    site.pages = {"/": linking("/a.pdf", "/download"), "/a.pdf": pdf, "/download": pdf}
    assert paths(crawl(site)) == ["/"]
    assert "/a.pdf" not in site.paths
    assert paths(crawl(site, pdfs=True)) == ["/", "/a.pdf", "/download"]


def test_links_are_read_as_a_browser_reads_them(site):
    body = """<base href="/docs/"><a href=" one#top ">1</a><A HREF=../two>2</A><map><area href="three"></map>
    <iframe src="four"></iframe><a href="five?a=1&copy=2">5</a><a href="a b">6</a><a href="mailto:a@b.test">no</a>
    <!-- <a href="no"> --><template><a href="no"></a></template><script>"<a href='no'>"</script>
    <a href="javascript:no()">no</a><a href="{{ no }}">no</a><a href="http://[">no</a></body></html><a href="seven">"""
    site.pages["/"], site.otherwise = page(200, body), linking()
    site.pages["/robots.txt"] = site.pages[f"/{NO_SUCH_PAGE}"] = page(404)
    assert paths(crawl(site)) == [
        "/", "/docs/a%20b", "/docs/five?a=1&copy=2", "/docs/four", "/docs/one", "/docs/seven", "/docs/three", "/two",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("header", "head"), [("text/html; charset=euc-kr", ""), ("text/html", '<meta charset="euc-kr">')]
)
def test_a_path_is_utf8_and_a_query_is_in_the_pages_charset(site, header, head):
    site.pages["/"] = page(200, f'{head}<a href="/한?q=한">x</a>'.encode("euc-kr"), Content_Type=header)
    site.pages["/%ED%95%9C?q=%C7%D1"] = linking()
    assert paths(crawl(site)) == ["/", "/%ED%95%9C?q=%C7%D1"]


def test_nofollow_is_obeyed_on_links_pages_and_headers(site):
    site.otherwise = linking()
    site.pages = {
        "/robots.txt": page(404),
        "/": page(200, '<a rel="ugc NoFollow" href="/no1">x</a><a href="/meta">x</a><a href="/header">x</a>'),
        "/meta": linking("/no2", head='<meta name="robots" content="index, nofollow">'),
        "/header": linking("/no3", X_Robots_Tag="nofollow"),
    }
    assert paths(crawl(site)) == ["/", "/header", "/meta"]


def test_robots_txt_is_obeyed(site):
    site.pages = {"/robots.txt": page(200, "User-agent: *\nDisallow: /private"), "/": linking("/private/a")}
    assert verdict_at(crawl(site), "/private/a").state == "blocked"
    assert "/private/a" not in site.paths


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ({"/robots.txt": page(500)}, "robots.txt can't be read"),
        ({"/robots.txt": page(200, "User-agent: *\nDisallow: /")}, "keeps Googlebot out"),
        ({"/": page(404)}, "The server answered 404"),
        ({"/": redirect("/")}, "in a loop"),
        ({"/": page(200, "<urlset/>", Content_Type="application/xml")}, "no web page"),
    ],
)
def test_a_crawl_that_cannot_start_says_why(site, pages, cause):
    site.pages = pages
    with pytest.raises(SitemapError, match=cause):
        crawl(site)


def test_no_other_site_is_asked(site, other_site):
    other = other_site.url
    site.pages = {
        "/": linking(f"{other}/a", "/out", "/copy", head=f'<link rel="alternate" hreflang="de" href="{other}/de">'),
        "/out": redirect(f"{other}/b"),
        "/copy": linking(head=canonical(f"{other}/c")),
    }
    found = crawl(site, listed=[f"{other}/d"])
    assert paths(found) == ["/"]
    assert verdict_at(found, "/out")[:2] == ("redirect", 301)
    assert "1 listed URL is not on this site" in found.notes[0]
    site.pages["/"] = redirect(other)
    with pytest.raises(SitemapError, match="redirects to another site"):
        crawl(site)
    assert not other_site.requests


def test_the_start_may_redirect_to_its_https_twin(site, authority, tmp_path, monkeypatch):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    with closing(Site(tls=tls)) as secure:
        site.pages["/"] = redirect(f"{secure.url}/")
        secure.pages = {"/": linking(secure.url.replace("https", "http") + "/a"), "/a": linking()}
        assert [page.url for page in crawl(site).listable] == [f"{secure.url}/", f"{secure.url}/a"]


def test_spellings_of_one_page_are_folded(site):
    token = "9f86d081884c7d659a2f"
    spellings = ["#x", "?utm_source=a&gclid=1", f"?PHPSESSID={token}", f";jsessionid={token}", f"?sid={token}", "?"]
    site.pages = {
        "/": linking(*(f"/a{rest}" for rest in spellings), "/story?sid=12&utm_medium=x", "/%7Eann", "/~ann"),
        "/a": linking(head=canonical(f"/a?sid={token}")),
        "/story?sid=12": redirect(f"/story?sid=12&PHPSESSID={token}", 302),
        f"/story?sid=12&PHPSESSID={token}": linking(),
        "/%7Eann": linking(),
    }
    assert paths(crawl(site)) == ["/", "/%7Eann", "/a", "/story?sid=12"]


def test_an_index_file_is_folded_only_where_it_is_the_folders_page(site):
    site.pages = {
        "/": linking("/index.html", "/same/index.html", "/other/index.html", "/alone/index.html"),
        "/same/index.html": linking("deep"),
        "/same/": linking("deep"),
        "/same/deep": linking(),
        "/other/index.html": linking(),
        "/other/": linking(text="Index of /other"),
        "/alone/index.html": linking(),
    }
    site.pages["/index.html"] = site.pages["/"]
    found = crawl(site)
    assert paths(found) == ["/", "/alone/index.html", "/other/index.html", "/same/", "/same/deep"]
    assert page_at(found, "/same/index.html") is page_at(found, "/same/")
    assert (page_at(found, "/same/").depth, page_at(found, "/same/").inlinks) == (1, 1)


def test_click_depth_is_the_shortest_way_whichever_page_answers_first(site):
    site.pages = {
        "/": linking("/slow", "/quick"),
        "/slow": slow(0.3, linking("/goal")),
        "/quick": linking("/detour"),
        "/detour": linking("/goal", "/detour"),
        "/goal": linking("/beyond"),
        "/beyond": linking(),
    }
    found = crawl(site)
    goal = page_at(found, "/goal")
    assert (goal.depth, goal.inlinks, goal.linked_from) == (2, 2, (f"{site.url}/slow",))
    assert page_at(found, "/beyond").depth == 3
    assert paths(crawl(site, limits=CrawlLimits(depth=3))) == paths(found)
    shallow = crawl(site, limits=CrawlLimits(depth=1))
    assert (paths(shallow), shallow.unfinished) == (["/", "/quick", "/slow"], "It went 1 click deep.")


def test_excluded_pages_are_not_asked_and_included_ones_are_reached_through_others(site):
    site.pages = {"/": linking("/blog/a", "/blog/a?print=1", "/shop/"), "/shop/": linking("/blog/b")}
    site.pages |= {"/blog/a": linking(), "/blog/b": linking()}
    found = crawl(site, include=checked_patterns([f"{site.url}/blog/"]), exclude=checked_patterns(["print="]))
    assert paths(found) == ["/blog/a", "/blog/b"]
    assert "/blog/a?print=1" not in site.paths
    with pytest.raises(SitemapError, match="regular expression"):
        checked_patterns(["^/blog/.*"])


def test_a_start_in_a_folder_stays_there(site):
    site.pages = {"/docs/": linking("a", "/", "/docs-old"), "/docs/a": linking()}
    found = crawl(site, "/docs/")
    assert paths(found) == ["/docs/", "/docs/a"]
    assert found.notes == [f"Only the pages in {site.url}/docs/ were crawled."]


def many_pages(site, count=30):
    site.pages = {"/": linking(*(f"/{number}" for number in range(count)))}
    site.pages |= {f"/{number}": linking() for number in range(count)}


def test_a_limit_is_exact_and_the_crawl_resumes_without_asking_twice(site, tmp_path):
    many_pages(site)
    first = crawl(site, limits=CrawlLimits(pages=10), resume=tmp_path / "crawl.json")
    assert (len(paths(first)), first.unfinished, first.can_go_on) == (10, "It reached its limit of 10 pages.", True)
    second = crawl(site, resume=tmp_path / "crawl.json")
    assert (len(paths(second)), second.unfinished) == (31, "")
    assert {path for path in site.paths if site.paths.count(path) > 1} == {"/", "/robots.txt", f"/{NO_SUCH_PAGE}"}
    assert not (tmp_path / "crawl.json").exists()


def test_a_limit_that_the_site_just_fits_is_no_interruption(site):
    many_pages(site, 4)
    assert not crawl(site, limits=CrawlLimits(pages=5)).unfinished


def test_stop_keeps_what_was_found_whatever_the_server_does(site, tmp_path):
    def stop_once_stuck(_):
        if "/stuck" in site.paths:
            raise Cancelled

    site.pages = {"/": linking("/a"), "/a": linking("/stuck"), "/stuck": in_turn(slow(60), linking())}
    stopped = crawl(site, progress=stop_once_stuck, resume=tmp_path / "crawl.json")
    assert (paths(stopped), stopped.is_stopped) == (["/", "/a"], True)
    assert paths(crawl(site, resume=tmp_path / "crawl.json")) == ["/", "/a", "/stuck"]


def test_slow_huge_and_endless_replies_do_not_stall_it(site, monkeypatch):
    monkeypatch.setattr(response, "MOST_READ", 2**17)
    site.pages = {
        "/": linking("/silent", "/drip", "/endless", "/bomb", "/film", "/fine"),
        "/silent": slow(60),
        "/drip": endless(b"<html>", b" ", 0.05),
        "/endless": endless(b'<a href="/after">x</a>'),
        "/bomb": page(200, gzip.compress(b" " * 2**24), Content_Encoding="gzip"),
        "/film": endless(Content_Type="video/mp4"),
        "/fine": linking(),
        "/after": linking(),
    }
    found = crawl(site, limits=CrawlLimits(timeout=0.7))
    assert paths(found) == ["/", "/after", "/bomb", "/endless", "/fine"]
    assert "The links of 4 pages are not known" in found.unfinished


def test_a_host_that_asks_to_be_left_alone_is(site, monkeypatch):
    monkeypatch.setattr(hosts, "FIRST_PAUSE", 0.01)
    many_pages(site)
    site.pages["/0"] = in_turn(page(503), linking())
    site.pages["/5"] = page(429, Retry_After="3600")
    found = crawl(site, limits=CrawlLimits(connections=1))
    assert "/0" in paths(found)
    assert "left alone for 60 minutes" in found.unfinished
    assert "/29" not in site.paths


def test_a_site_that_builds_its_links_with_javascript_is_named_as_such(site):
    site.pages["/"] = page(200, '<div id="root"></div><script src="/app.js"></script>')
    assert "JavaScript" in crawl(site).unfinished
    site.pages["/"] = page(200, "<p>One page is all there is.</p>")
    assert not crawl(site).unfinished


def test_a_login_and_headers_reach_the_site_and_no_file(site, tmp_path, home):
    password = behind("Basic " + base64.b64encode(b"ann:s3cret").decode(), linking("/a", "/b"))
    site.pages = {"/": password, "/a": password, "/b": password}
    with pytest.raises(NeedsLogin):
        crawl(site)
    site.requests.clear()
    access = SiteAccess(("ann", "s3cret"), parsed_headers(["x-token: t0ken"], "Mine/1"))
    found = crawl(site, logins=granted_to(site.url, access), resume=tmp_path / "r.json", limits=CrawlLimits(pages=2))
    assert len(paths(found)) == 2
    assert {(seen.headers["X-Token"], seen.headers["User-Agent"]) for seen in site.requests} == {("t0ken", "Mine/1")}
    stored = "".join(path.read_text("utf-8") for path in (tmp_path / "r.json", *home.rglob("*.json"))) + repr(access)
    assert "s3cret" not in stored and "t0ken" not in stored


def test_secrets_never_go_from_https_to_http():
    assert set(granted_to("https://shop.test/a", SiteAccess())) == {"https://shop.test", "https://www.shop.test"}


@pytest.mark.parametrize("line", ["t0ken", "X-Token: t0ken\r\nHost: a", "X Token: t0ken", "X-Token: t0kené"])
def test_a_bad_header_is_refused_without_being_repeated(line):
    with pytest.raises(SitemapError) as refusal:
        parsed_headers([line])
    assert "t0ken" not in str(refusal.value)


def test_a_staging_site_stands_in_for_the_public_one(site):
    site.pages = {
        "/": linking(f"{SITE}/a", f"{site.url}/b", "/old", head=canonical(f"{SITE}/")),
        "/a": linking(head=canonical(f"{site.url}/a")),
        "/b": linking(),
        "/old": redirect(f"{site.url}/c"),
        "/c": linking(),
    }
    assert [page.url for page in crawl(site, base_url=SITE).listable] == [f"{SITE}/{name}" for name in ("", *"abc")]


def test_languages_and_the_images_of_the_main_content_are_collected(site):
    body = """<link rel="alternate" hreflang="de" href="/de/"><header><img src="/logo.png"></header>
    <img src="a b.jpg"><img src="data:image/gif;base64,R0" data-src="//cdn.test/b.jpg"><img src="/px.gif" width="1">"""
    site.pages = {"/": page(200, body), "/de/": linking()}
    home = page_at(crawl(site, languages=True, images=True), "/")
    assert home.languages == (("de", f"{site.url}/de/"),)
    assert home.images == (f"{site.url}/a%20b.jpg", "http://cdn.test/b.jpg")
    home = page_at(crawl(site), "/")
    assert (home.languages, home.images) == ((), ())


def test_soft_404s_are_told_from_pages_about_them(site):
    site.otherwise = linking(text="Have you tried our search?")
    site.pages = {
        "/robots.txt": page(404),
        "/": linking("/like-any", "/titled", "/guide", "/room"),
        "/titled": linking(head="<title>Page not found | Shop</title>"),
        "/guide": linking(head="<title>How to fix “404 Not Found”</title>"),
        "/room": linking(head="<title>404</title>"),
    }
    found = crawl(site)
    assert paths(found) == ["/", "/guide", "/room"]
    assert verdict_at(found, "/like-any").state == "soft-404" and verdict_at(found, "/titled").state == "soft-404"


def test_an_endless_chain_of_redirects_ends(site):
    site.pages = {"/": linking("/r/0")} | {f"/r/{number}": redirect(f"/r/{number + 1}") for number in range(99)}
    assert verdict_at(crawl(site), "/r/0").state == "loop"
    assert len(site.paths) < 20
