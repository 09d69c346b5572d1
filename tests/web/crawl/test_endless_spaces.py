"""Endless spaces are cut within some hundreds of requests, and finite ones that look like them are not."""

import re
from datetime import date, timedelta
from itertools import count
from urllib.parse import parse_qsl, quote, urlencode

import pytest

from editor.site.crawl_settings import CrawlLimits
from tests.servers.site import linking, made_by, slow
from tests.web.crawl.crawls import crawl, paths

FACETS = {name: [f"{name}{letter}" for letter in "abcdef"] for name in ("colour", "size", "brand", "fit", "cloth")}
FOLDERS = ["about", "team", "jobs", "press", "legal", "help"]
TOKENS = count(0xABC0000000000000)


def months(spelling):
    def links_for(path):
        year, month = map(int, re.findall(r"\d+", path)[:2])
        steps = (divmod(year * 12 + month - 1 + step, 12) for step in (-1, 1))
        return [spelling.format(year, month + 1) for year, month in steps]

    return links_for


def months_with_days(path):
    if path.startswith("/day"):
        return []
    return [*months("/cal/{}/{:02}")(path), *(f"/day{path[4:]}/{day}" for day in range(1, 29))]


def days(path):
    return [f"/agenda?on={date.fromisoformat(path[-10:]) + timedelta(step)}" for step in (-1, 1)]


def counted_on(step, also=""):
    def links_for(path):
        if also and path.endswith(also):
            return []
        return [re.sub(r"\d+", lambda number: str(int(number[0]) + step), path), *([path + also] if also else [])]

    return links_for


def filters(path):
    chosen = dict(parse_qsl(path.partition("?")[2]))
    links = [f"/shop?{urlencode(chosen | {name: value})}" for name, values in FACETS.items() for value in values]
    return [] if path.startswith("/login") else [*links, f"/login?next={quote(path, safe='')}"]


def filters_in_the_path(path):
    return [f"{path}{value}/" for values in FACETS.values() for value in values[:2] if value not in path]


def switches(path):
    chosen = dict(parse_qsl(path.partition("?")[2]))
    return [f"/shop?{urlencode(chosen | {name: int(value == '0')})}" for name, value in chosen.items()]


ENDLESS = {
    "months in a path": ("/cal/2026/01", months("/cal/{}/{:02}"), "calendar"),
    "months in a query": ("/cal?year=2026&month=1", months("/cal?year={}&month={}"), "calendar"),
    "months with days": ("/cal/2026/01", months_with_days, "calendar"),
    "days": ("/agenda?on=2026-01-01", days, "calendar"),
    "pages": ("/list?page=1", counted_on(1), "numbers"),
    "pages with a print version": ("/list/1", counted_on(1, "/print"), "numbers"),
    "seconds": ("/agenda?t=1767225600", counted_on(86400), "numbers"),
    "filters": ("/shop", filters, "filters"),
    "switches": ("/shop?" + "&".join(f"{letter}=0" for letter in "abcdefghijklmnop"), switches, "filters"),
    "filters in the path": ("/shop/", filters_in_the_path, "paths"),
    "a relative link": ("/loop/", lambda _: ["more/"], "paths"),
    "relative links": ("/loop/", lambda _: [f"{name}/" for name in FOLDERS], "paths"),
    "numbered folders": ("/tree/", lambda _: ["1/", "2/", "3/"], "paths"),
    "a sign-in that leads to itself": ("/in?next=a", lambda path: [f"/in?next={quote(path, safe='')}"], "paths"),
    "tokens": ("/form", lambda _: [f"/form?t={next(TOKENS):x}", f"/form?t={next(TOKENS):x}"], "tokens"),
}


@pytest.mark.parametrize(("entrance", "links_for", "kind"), ENDLESS.values(), ids=ENDLESS)
@pytest.mark.parametrize("names_itself", [False, True])
def test_an_endless_space_is_cut(site, entrance, links_for, kind, names_itself):
    site.pages = {
        "/": linking(entrance, "/real"),
        "/real": linking(),
        "/sitemap-editor-test-for-404": made_by(lambda _: None),
    }
    site.otherwise = made_by(links_for, None if names_itself else "Nothing on.")
    found = crawl(site, limits=CrawlLimits(pages=1500))
    assert not found.unfinished
    assert len(site.requests) < 700
    assert kind in {cut.kind for cut in found.cuts}
    assert "/real" in paths(found)
    assert len(paths(found)) < 200


def chain(path):
    number = int(path.rpartition("/")[2])
    return [f"/item/{number + 1}"][: 450 - number] if number <= 450 else None


def soft_chain(path):
    return chain(path) or []


def diary(path):
    day = date(*map(int, path.split("/")[1:4]))
    return [f"/{day + timedelta(1):%Y/%m/%d}/note"] if date(2020, 1, 1) <= day < date(2021, 3, 26) else None


def listing(path):
    """It goes on for ever, but only its first pages have products."""
    if path.startswith("/product"):
        return []
    number = int(path.rpartition("=")[2])
    return [f"/list?page={number + 1}", *([f"/product/{number}x"] if number <= 300 else [])]


def numbered_tree(path):
    depth = path.count("/") - 2
    return [f"{digit}/" for digit in range(5)] if depth < 4 else [] if depth == 4 else None


def manual(path):
    levels = [["one", "two", "three"], ["en", "de", "fr", "it"], FOLDERS, ["a", "b", "c", "d", "e", "f"], []]
    return [f"{name}/" for name in levels[path.count("/") - 2]]


FINITE = {
    "a chain of numbers": ("/item/1", chain, 450),
    "the same where any number answers": ("/item/1", soft_chain, 450),
    "a diary": ("/2020/01/01/note", diary, 450),
    "a long listing": ("/list?page=1", listing, 600),
    "a tree of numbers": ("/tree/", numbered_tree, 781),
    "a manual in versions and languages": ("/docs/", manual, 520),
}


@pytest.mark.parametrize(("entrance", "links_for", "size"), FINITE.values(), ids=FINITE)
def test_a_finite_space_is_crawled_whole_however_dull(site, entrance, links_for, size):
    site.pages = {"/": linking(entrance), "/sitemap-editor-test-for-404": made_by(lambda _: None)}
    site.otherwise = made_by(links_for, None)
    assert len(paths(crawl(site, limits=CrawlLimits(pages=1500)))) == 1 + size


def test_a_page_of_a_cut_space_counts_if_an_ordinary_page_links_to_it(site):
    site.pages = {"/": linking("/cal/2026/01", "/news"), "/news": slow(0.3, linking("/cal/2026/03"))}
    site.pages["/sitemap-editor-test-for-404"] = made_by(lambda _: None)
    site.otherwise = made_by(months("/cal/{}/{:02}"))
    assert paths(crawl(site)) == ["/", "/cal/2026/01", "/cal/2026/03", "/news"]
