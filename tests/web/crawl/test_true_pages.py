"""A crawl reads a site as a browser and a search engine do, and says what it could not see."""

from itertools import cycle

import pytest

from editor.web.crawl.start_address import StartIsBlocked
from editor.web.pages.probed_pages import NO_SUCH_PAGE
from tests.servers.site import linking, page, redirect
from tests.web.crawl.crawls import crawl, page_at, paths, verdict_at

SHELL = '<!doctype html><title>Shop</title><script src="/app.js"></script><body><div id="root"></div>'


def robots(content):
    return f'<meta name="robots" content="{content}">'


def titled(title, *links):
    return linking(*links, head=f"<title>{title}</title>")


@pytest.mark.parametrize(
    ("href", "path"),
    [
        ("\\shop", "/shop"),
        ("{site}/a/../shop", "/shop"),
        ("/a/%2E%2e/shop", "/shop"),
        ("/sh\nop\t", "/shop"),
        ("http:shop", "/shop"),
        ("/shop?q=it's", "/shop?q=it's"),
        ("/shop?q=it%27s", "/shop?q=it%27s"),
        ("/shop&nbsp;", "/shop%C2%A0"),
    ],
)
def test_a_link_leads_where_it_does_in_a_browser(site, href, path):
    site.pages = {"/": linking(href.format(site=site.url), Content_Type="text/html; charset=utf-8"), path: linking()}
    assert paths(crawl(site)) == ["/", path]


@pytest.mark.parametrize(
    ("content", "listed"),
    [
        ("0;url=/l'ete", ["/", "/l'ete"]),
        ("0.9, URL = '/lete' junk", ["/", "/lete"]),
        (".5 /lete", ["/", "/lete"]),
        ("3; url=/lete", ["/", "/a", "/lete"]),
        ("0", ["/", "/a"]),
        ("0url=/lete", ["/", "/a"]),
        ("soon; url=/lete", ["/", "/a"]),
    ],
)
def test_a_refresh_is_a_redirect_only_without_delay(site, content, listed):
    refreshing = linking(head=f'<meta http-equiv="refresh" content="{content}">')
    site.pages = {"/": linking("/a"), "/a": refreshing, "/l'ete": linking(), "/lete": linking()}
    assert paths(crawl(site)) == listed


@pytest.mark.parametrize(
    ("hub", "cause"),
    [
        (page(500), "answered 500"),
        (page(502), "answered 502"),
        (page(403), "answered 403"),
        (page(200, "<div>" * 3000 + '<a href="/child">x</a>'), "only in part"),
        (redirect("/login?next=/hub", 302), "sign-in"),
        (page(200, SHELL), "JavaScript"),
    ],
)
def test_a_hub_that_cannot_be_read_leaves_the_crawl_unfinished(site, hub, cause):
    site.pages = {"/": linking("/hub"), "/hub": hub, "/child": linking()}
    unfinished = crawl(site, listed=["/child"]).unfinished
    assert f"{site.url}/hub" in unfinished and cause in unfinished


def test_pages_whose_links_cannot_matter_leave_it_finished(site):
    site.pages = {"/": linking("/members", "/account"), "/members": page(403), "/unlinked": page(500)}
    site.pages["/account"] = redirect("/login?next=/account", 302)
    assert crawl(site, listed=["/", "/unlinked"]).unfinished == ""


def test_a_listed_address_is_asked_as_written_and_its_links_count(site):
    talk = "/talk?session_id=a1b2c3d4e5f6a7"
    site.pages = {"/": linking(talk, "/a"), talk: linking(), "/a": linking(), "/a?utm_source=x": linking()}
    found = crawl(site, listed=[talk, "/a?utm_source=x", "/a#top"])
    assert paths(found) == ["/", "/a", talk]
    assert page_at(found, talk).depth == 1
    assert page_at(found, "/a?utm_source=x") is page_at(found, "/a#top") is page_at(found, "/a")


@pytest.mark.parametrize(
    ("later", "is_listed"),
    [
        ({"/blog/page/2/": "Older", "/blog/page/3/": "Oldest"}, False),
        ({"/blog/?page=2": "Blog"}, False),
        ({"/blog/?start=20": "Blog"}, False),
        ({"/blog/page7/": "Blog, page 7"}, False),
        ({"/blog/?page=1": "Contact", "/blog/?page=2": "Prices"}, True),
        ({"/blog/?page=2": "About us", "/blog/?page=7": "Contact"}, True),
        ({"/blog/page/41": "Contact"}, True),
        ({"/blog/page2.html": "Blog"}, True),
        ({"/book/page/2/": "Blog"}, True),
    ],
)
def test_the_later_pages_of_a_list_are_followed_but_not_listed(site, later, is_listed):
    site.pages = {"/": linking("/blog/"), "/blog/": titled("Blog", *later), "/post": linking()}
    site.pages |= {path: titled(title, "/post") for path, title in later.items()}
    assert paths(crawl(site)) == sorted(["/", "/blog/", "/post", *(later if is_listed else ())])


@pytest.mark.parametrize(
    ("links", "listed", "kept"), [([], [], "/tea/"), (["/tea"], [], "/tea"), (["/tea/"], ["/tea"], "/tea")]
)
def test_twins_with_and_without_a_slash_are_one_page_if_their_content_is(site, links, listed, kept):
    site.pages = {"/": linking("/tea", "/tea/", "/x", "/x/"), "/x": linking(*links), "/x/": linking(text="A folder")}
    site.pages |= dict.fromkeys(("/tea", "/tea/"), linking(text="Tea"))
    found = crawl(site, listed=listed)
    assert paths(found) == ["/", kept, "/x", "/x/"]
    assert page_at(found, "/tea") is page_at(found, "/tea/")


@pytest.mark.parametrize(
    ("docs", "listed", "expected"),
    [
        (linking("/docs/a", "/shop"), [], ["/docs", "/docs/a"]),
        (redirect("/docs/"), [], ["/docs/", "/docs/a"]),
        (linking("/shop"), [], ["/docs", "/shop"]),
        (linking("/docs/a", "/shop"), ["/shop"], ["/docs", "/docs/a", "/shop"]),
    ],
)
def test_a_start_without_its_slash_stays_in_its_folder_if_it_is_one(site, docs, listed, expected):
    site.pages = {"/docs": docs, "/docs/": linking("a", "/shop"), "/docs/a": linking(), "/shop": linking()}
    assert paths(crawl(site, "/docs", listed=listed)) == expected


def test_lazy_images_are_found(site):
    body = """<img src="/blank.gif" data-lazy-src="/a.jpg"><img srcset="/s.jpg 400w,/w_1,h_2/b.jpg 1200w, /m.jpg 800w">
    <img src="data:," data-srcset="/c1.jpg, /c.jpg 2x"><img src="/d.jpg" srcset="/d2.jpg 2x"><img srcset=" , ">
    <img width="1" src="/blank.gif" data-lazy="/e.jpg">"""
    site.pages["/"] = page(200, body)
    images = page_at(crawl(site, images=True), "/").images
    assert [image.removeprefix(site.url) for image in images] == [
        "/a.jpg",
        "/w_1,h_2/b.jpg",
        "/c.jpg",
        "/d.jpg",
        "/e.jpg",
    ]


def test_staging_sets_aside_only_what_covers_the_whole_site(site):
    closed = robots("noindex, nofollow")
    site.pages = {path: linking(head=closed) for path in ("/b", "/private/a")}
    site.pages["/robots.txt"] = page(200, "User-agent: *\nDisallow: /\nDisallow: /private/")
    site.pages["/"] = linking("/a", "/cart", "/private/a", head=closed)
    site.pages |= {"/a": linking("/b", head=closed), "/cart": linking(head=closed, X_Robots_Tag="noindex")}
    with pytest.raises(StartIsBlocked):
        crawl(site)
    found = crawl(site, is_staging=True)
    assert paths(found) == ["/", "/a", "/b"]
    assert [verdict_at(found, path).state for path in ("/cart", "/private/a")] == ["noindex", "blocked"]
    assert ["set aside" in note for note in found.notes] == [True, True]


def test_a_redirect_chain_is_shown_whole_and_a_not_found_page_is_no_target(site):
    site.pages = {"/": linking("/one", "/old"), "/one": redirect("/two"), "/two": redirect("/three", 302)}
    site.pages |= {"/three": linking(), "/old": redirect("/oops"), "/oops": titled("Page not found")}
    found = crawl(site)
    assert verdict_at(found, "/one").detail.endswith("(/one 301 → /two 302 → /three 200)")
    assert (verdict_at(found, "/old").state, verdict_at(found, "/old").target) == ("soft-404", None)


def test_a_single_page_app_is_said_to_be_one_and_its_pages_are_not_ok(site):
    site.otherwise = page(200, SHELL)
    found = crawl(site, listed=["/", "/a"])
    assert [verdict_at(found, path).state for path in ("/", "/a")] == ["ok", "unknown"]
    assert "JavaScript" in found.unfinished and "only 1 page was found" in found.unfinished
    assert "answers 200 for any made-up address" in found.notes[0]


def test_where_any_address_gives_the_home_page_only_pages_with_their_own_content_are_ok(site):
    site.pages, site.otherwise = {"/a": linking()}, linking("/a", "/typo", text="Welcome")
    found = crawl(site, listed=["/index.html"])
    assert paths(found) == ["/", "/a"]
    assert verdict_at(found, "/typo").state == "unknown"


def test_a_site_that_sends_unknown_addresses_to_a_real_page_keeps_that_page(site):
    site.pages = {"/": linking("/en/"), "/en/": linking(), f"/{NO_SUCH_PAGE}": redirect("/en/")}
    assert (paths(found := crawl(site)), found.notes) == (["/", "/en/"], [])


def test_a_broken_link_has_every_page_that_links_to_it_the_nearest_first(site):
    site.pages = {
        "/": linking("/a", "/b", "/moved"),
        "/a": linking("/c"),
        "/b": linking("/gone"),
        "/c": linking("/gone"),
    }
    site.pages |= {"/orphan": linking("/gone"), "/moved": redirect("/also-gone")}
    found = crawl(site, listed=["/orphan"])
    assert page_at(found, "/gone").linked_from == tuple(site.url + path for path in ("/b", "/c", "/orphan"))
    assert (page_at(found, "/moved").linked_from, page_at(found, "/also-gone").linked_from) == ((f"{site.url}/",), ())


def test_the_error_page_that_unknown_addresses_redirect_to_is_no_target(site):
    site.pages, site.otherwise = {"/": linking(), "/404.html": titled("404")}, redirect("/404.html")
    site.pages["/robots.txt"] = page(404)
    found = crawl(site, listed=["/old"])
    assert (paths(found), verdict_at(found, "/old").state) == (["/"], "soft-404")


def test_a_word_that_changes_at_each_request_does_not_make_a_catch_all_page_ok(site):
    fruit = cycle(["apples", "pears", "plums", "figs", "dates", "limes", "melons"])
    site.otherwise = lambda request: linking(head="<title>Shop</title>", text=f"Today: {next(fruit)}")(request)
    site.pages["/a"] = linking(head="<title>Shop</title>", text="A page with words of its own")
    found = crawl(site, listed=["/a", "/gone"])
    assert [verdict_at(found, path).state for path in ("/", "/a", "/gone")] == ["ok", "ok", "unknown"]


@pytest.mark.parametrize("body", ["<p>" + "All on one page. " * 40, '<a href="/a">A</a><div id="app"></div>'])
def test_a_script_alone_does_not_make_a_crawl_unfinished(site, body):
    site.pages = {"/": page(200, f'<script src="/count.js"></script><body>{body}'), "/a": linking()}
    assert crawl(site).unfinished == ""


def test_a_tag_in_a_title_or_an_attribute_does_not_end_the_head(site):
    head = '<title>The <body> element</title><meta name="description" content="Of </head> and <body>">'
    site.pages = {"/": linking("/a"), "/a": linking(head=f'{head}<link rel="canonical" href="/">')}
    assert verdict_at(crawl(site), "/a").state == "canonical"
