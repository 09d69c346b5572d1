"""One page is one page in any spelling, wherever URLs are compared."""

import json
from pathlib import Path

import pytest

from editor.checks.checker import Checker
from editor.operations.exchange.import_plan import plan_import
from editor.operations.recipes.recipe_files import recipe_text
from editor.operations.recipes.steps import Step, for_rows
from editor.operations.rows.placement import AddRows
from editor.operations.rows.removal import ApplyCrawl, DeleteRows, MergeDuplicates
from editor.operations.urls.rewrites import FindAndReplace, MoveSite
from editor.operations.values.fields import EditCells
from editor.operations.values.priority import ByNumber
from editor.query.filters import Filter
from editor.working.working_copy import WorkingCopy
from tests.servers.site import page
from tests.support import SITE, document_of, entry, sitemap, text_of, write_text

RAW, ENCODED, LOWER = "/상품", "/%EC%83%81%ED%92%88", "/%ec%83%81%ed%92%88"
both_ways = pytest.mark.parametrize(("listed", "asked"), [(RAW, ENCODED), (ENCODED, RAW), (LOWER, ENCODED)])


def put(name, text):
    write_text(Path(name), text)
    return name


def replayed(run, text, *steps):
    recipe = put("recipe.toml", recipe_text(steps))
    code, out, _ = run("edit", put("in.xml", text), "--recipe", recipe, "-o", "-")
    assert code == 0
    return out


@both_ways
def test_diff(run, listed, asked):
    assert run("diff", put("old.xml", sitemap(listed)), put("new.xml", sitemap(asked)))[:2] == (0, "")
    code, out, _ = run("diff", "old.xml", put("new.xml", sitemap(entry(asked, priority="1"))), "--json")
    assert (code, [kind for kind, found in json.loads(out).items() if found]) == (1, ["changed"])


def test_an_encoded_slash_is_another_page(run):
    report = json.loads(run("diff", put("old.xml", sitemap("/a%2Fb")), put("new.xml", sitemap("/a/b")), "--json")[1])
    assert (report["removed"], report["added"]) == ([f"{SITE}/a%2Fb"], [f"{SITE}/a/b"])


@both_ways
def test_import(listed, asked):
    document, incoming = document_of(listed), document_of(entry(asked, priority="0.1"), "/new", "/%6Eew")
    document.apply(plan_import(document, incoming, "update").change)
    assert text_of(document) == sitemap(entry(listed, priority="0.1"), "/new")


@both_ways
@pytest.mark.parametrize("term", ["{}", "path:{}", "path:{}*", "regex:{}$", f"{SITE}:443{{}}"])
def test_filters(run, listed, asked, term):
    arguments = ("--where", term.format(asked), "--set", "priority=1", "-o", "-")
    assert run("edit", put("in.xml", sitemap(listed, "/b")), *arguments)[1] == sitemap(
        entry(listed, priority="1"), "/b"
    )


@pytest.mark.parametrize("term", ["bücher", "xn--bcher-kva.test"])
def test_a_filter_finds_a_host_in_punycode_or_not(term):
    document = document_of("https://bücher.test/a", "https://xn--bcher-kva.test/b", "/c")
    assert Filter(term).rows(WorkingCopy(Checker(document))) == [0, 1]


@both_ways
def test_recipes(run, listed, asked):
    text, url, ranked = sitemap(listed, "/b"), SITE + asked, sitemap(entry(listed, priority="0.9"), "/b")
    assert replayed(run, text, Step(DeleteRows(), urls=[url])) == sitemap("/b")
    assert replayed(run, text, Step(EditCells({url: {"priority": "0.9"}}))) == ranked
    assert replayed(run, text, Step(ByNumber(["0.9"], {url: 1}))) == ranked
    assert replayed(run, text, Step(AddRows([{"loc": url}, {"loc": f"{SITE}/c"}], url))) == sitemap(listed, "/c", "/b")
    assert replayed(run, text, Step(ApplyCrawl([url], [], {}, {}))) == sitemap("/b")
    assert replayed(run, text, Step(ApplyCrawl([], [], {f"{SITE}/b": url}, {}))) == sitemap(listed)
    assert replayed(run, text, Step(MoveSite(url, f"{SITE}/shop"))) == sitemap("/shop", "/b")
    assert replayed(run, sitemap(listed, asked), Step(MergeDuplicates())) == sitemap(listed)


def test_a_recipe_that_deletes_one_spelling_spares_the_other(run):
    step = for_rows(WorkingCopy(Checker(document_of(ENCODED, RAW))), DeleteRows(), [1])
    assert replayed(run, sitemap(ENCODED, RAW), step) == sitemap(ENCODED)
    assert replayed(run, sitemap(ENCODED), step) == sitemap(ENCODED)
    assert replayed(run, sitemap(ENCODED, RAW), Step(DeleteRows(), urls=[SITE + RAW])) == sitemap(ENCODED)


@pytest.mark.parametrize(
    ("operation", "before", "after"),
    [
        (FindAndReplace("상품", "shop"), f"{ENCODED}/%c3%a9%2f%41", "/shop/%c3%a9%2f%41"),
        (FindAndReplace("상품", "제품"), f"{ENCODED}/1", "/%EC%A0%9C%ED%92%88/1"),
        (FindAndReplace("상품", "제품"), f"{LOWER}/1", "/%ec%a0%9c%ed%92%88/1"),
        (FindAndReplace("상품", "제품"), f"{RAW}/a%20b", "/제품/a%20b"),
        (FindAndReplace(ENCODED, "/shop"), RAW, "/shop"),
        (FindAndReplace(ENCODED, "/shop"), LOWER, "/shop"),
        (FindAndReplace(ENCODED, RAW), ENCODED, RAW),
        (FindAndReplace("É", "e", match_case=False), "/caf%C3%A9", "/cafe"),
        (FindAndReplace(r"/(상.)/(\d)", "/$2/$1", pattern=True), f"{ENCODED}/1", f"/1{ENCODED}"),
        (FindAndReplace("%20", "-"), f"{ENCODED}%20a", f"{ENCODED}-a"),
        # What only looks like the text, inside a code, is left alone.
        (FindAndReplace("20", "21"), "/a%20b/2024", "/a%20b/2124"),
        (FindAndReplace("ed", "x", match_case=False), f"{ENCODED}/red", f"{ENCODED}/rx"),
        (FindAndReplace(" ", "-"), "/a%20b c", "/a%20b-c"),
    ],
)
def test_find_and_replace(run, operation, before, after):
    assert replayed(run, sitemap(before), Step(operation)) == sitemap(after)


def test_the_live_check_asks_a_page_once(run, site):
    site.pages[ENCODED] = page(404)
    _, out, _ = run("check", put("in.xml", site.own(sitemap(ENCODED, LOWER))), "--live", "--json")
    assert [request.path for request in site.requests] == ["/robots.txt", ENCODED]
    assert [found["state"] for found in json.loads(out)["pages"]] == ["dead", "dead"]
