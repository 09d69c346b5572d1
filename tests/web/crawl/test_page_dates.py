import json
import secrets as random_tokens
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from editor.site.crawl_settings import CrawlLimits
from tests.servers.site import linking, page
from tests.support import write_text
from tests.web.crawl.crawls import crawl

TODAY = datetime.now().astimezone().date().isoformat()
OLD = "Tue, 05 Mar 2024 10:00:00 GMT"


def json_ld(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def dates_on(site):
    return {page.url.removeprefix(site.url): page.date for page in crawl(site).listable if page.date}


@pytest.mark.parametrize(
    ("markup", "date"),
    [
        (json_ld({"dateModified": "2025-03-14"}), "2025-03-14"),
        (json_ld({"@graph": [3, {"dateModified": "2025-03-14T09:30:00+0100"}]}), "2025-03-14T09:30:00+01:00"),
        (json_ld([{"dateModified": "2025-03-14 09:30:00"}]), "2025-03-14"),
        ('<meta property="article:modified_time" content="2025-03-14T09:30:00Z">', "2025-03-14T09:30:00Z"),
        ('</head><time itemprop="dateModified" datetime="2025-03-14">then</time>', "2025-03-14"),
        (json_ld({"comment": {"dateModified": "2025-03-14"}}), None),
        (json_ld({"dateModified": "2999-01-01"}), None),
        (json_ld({"dateModified": "0001-01-01T00:00:00Z"}), None),
        (json_ld({"dateModified": 5}), None),
        ('<script type="application/ld+json">{"dateModified": </script>', None),
    ],
)
def test_a_date_that_the_page_states(site, markup, date):
    site.pages["/"] = linking("/", head=markup)
    assert dates_on(site) == ({"/": (date, "page")} if date else {})


def test_the_moment_of_serving_is_no_date(site):
    now = datetime.now(UTC)
    site.pages["/"] = linking(head=json_ld({"dateModified": now.isoformat()}), Last_Modified=format_datetime(now, True))
    assert dates_on(site) == {}


def test_a_header_counts_unless_most_pages_share_its_day(site):
    site.pages = {path: linking("/a", "/b", "/c", Last_Modified=OLD) for path in ("/", "/a", "/b")}
    site.pages["/c"] = linking(Last_Modified="Fri, 14 Mar 2025 09:30:00 GMT")
    assert dates_on(site) == {"/c": ("2025-03-14T09:30:00+00:00", "header")}


def restless(text, visits, **headers):
    """A page on which much is new at each visit, but not the content."""

    def behave(request):
        visits.append(now := datetime.now(UTC) + timedelta(days=len(visits)))
        body = f"""<script nonce="{random_tokens.token_hex()}"></script><nav>Latest: {now:%A}</nav>
        <input type="hidden" value="{random_tokens.token_hex()}"><p>{text}</p><a href="/a">a</a><a href="/b">b</a>
        <p>Request {random_tokens.token_hex(8)}, seen {len(visits)} times</p><div>Served on {now:%A at %H:%M:%S}</div>
        <footer>It is {now:%B} the {now:%A}</footer>"""
        page(200, body, **headers)(request)

    return behave


def test_only_a_change_of_content_changes_a_date(site):
    visits = []
    site.pages = {"/": restless("Home", visits), "/a": restless("Apples", visits, Last_Modified=OLD)}
    site.pages["/b"] = restless("Pears", visits)
    first = dates_on(site)
    assert first == {"/a": ("2024-03-05T10:00:00+00:00", "header")}
    site.pages["/a"] = restless("Apples", visits, Last_Modified="Fri, 14 Mar 2025 09:30:00 GMT")
    assert dates_on(site) == first
    site.pages["/b"] = restless("Plums", visits)
    assert dates_on(site) == dates_on(site) == first | {"/b": (TODAY, "content")}


def test_a_new_price_is_a_change_and_a_new_template_is_not(site):
    def publish(slogan, price):
        names = [f"/{letter}" for letter in "abcdefghijkl"]
        site.pages = {name: linking(*names, text=f"{slogan} {name}") for name in ("/", *names)}
        site.pages["/a"] = linking(text=f"{slogan} Only {price}")

    publish("Buy now", 10)
    assert dates_on(site) == {}
    publish("Buy today", 10)
    assert dates_on(site) == {}
    publish("Buy today", 12)
    assert dates_on(site) == {"/a": (TODAY, "content")}


def test_a_damaged_history_is_named_and_costs_no_page(site, home):
    site.pages["/"] = linking()
    crawl(site)
    (history,) = home.glob("sites/*/pages-live.jsonl")
    write_text(history, "{")
    found = crawl(site)
    assert len(found.listable) == 1
    assert history.name in found.notes[0]


def serve_a_blog(site, latest, **edits):
    """Twelve posts, each with a box of the three latest in its main content."""
    box = "".join(f"<li>{name} of the garden <i>{len(name)} comments</i></li>" for name in latest)
    names = ["ash", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple", "oak", "pine", "rowan", "yew"]
    site.pages = {
        f"/{name}": linking(text=f"<h1>{name} of the garden</h1>{edits.get(name, '')}{box}") for name in names
    }
    site.pages["/"] = linking(*site.pages)


def test_a_box_that_many_pages_share_dates_none_of_them(site):
    serve_a_blog(site, ["ash", "birch", "cedar"], oak="Costs 20")
    crawl(site)
    serve_a_blog(site, ["willow", "ash", "birch"], elm="A new paragraph", oak="Costs 25")
    assert dates_on(site) == dict.fromkeys(("/elm", "/oak"), (TODAY, "content"))


@pytest.mark.parametrize(("edit", "dated"), [("", []), ("A new paragraph", ["/fir"])])
def test_nor_a_page_that_was_down_when_the_box_changed(site, edit, dated):
    serve_a_blog(site, ["ash", "birch", "cedar"])
    crawl(site)
    serve_a_blog(site, ["willow", "ash", "birch"])
    site.pages["/fir"] = page(500)
    crawl(site)
    serve_a_blog(site, ["willow", "ash", "birch"], fir=edit)
    assert list(dates_on(site)) == dated


def test_a_crawl_that_stops_early_leaves_the_changes_to_a_whole_one(site):
    serve_a_blog(site, ["ash", "birch", "cedar"])
    crawl(site)
    serve_a_blog(site, ["willow", "ash", "birch"], ash="A new paragraph")
    assert not any(page.date for page in crawl(site, limits=CrawlLimits(pages=3)).listable)
    assert list(dates_on(site)) == ["/ash"]
