"""Lists of URLs as people send them, set against a sitemap."""

import pytest

from editor.base.errors import SitemapError
from editor.formats.loader import load_text
from editor.operations.exchange.list_match import ListMatch
from editor.operations.recipes.steps import Step
from editor.working.draft import Draft
from tests.support import SITE, document_of, entry, link, paths_of, text_of

PATHS = ("/", "/a", "/b/", "/c?x=1,2", "/wiki/Tea_(drink)", "/acme-inc.", "/my%20file.pdf", "/%EC%B0%A8")


def matched(text, *entries):
    working = Draft(document_of(*(entries or PATHS)))
    return working, ListMatch(working, load_text(text))


def selected(text, *, similar=False):
    working, match = matched(text)
    return [paths_of(working.document)[row] for row in match.rows(similar=similar)]


@pytest.mark.parametrize(
    "text",
    [
        f"{SITE}/a\n{SITE}/b/\n",
        "/a\r\n\r\n/b/\r\n/a\r\n",
        f"{SITE.partition('//')[2]}/a\n{SITE.upper()}/b/",
        f"URL,Last crawled\n{SITE}/a,2025-01-02\n{SITE}/b/,2025-01-03\n",
        f"Top pages\tClicks\tCTR\n{SITE}/a\t12\t3%\n{SITE}/b/\t2\t1%\n",
        f"Pages to go\n\nNo;Page;Why\n1;/a;see {SITE}/\n2;/b/;old\n",
        f"Address,Canonical Link Element 1\n{SITE}/a,{SITE}/\n{SITE}/b/,{SITE}/\n",
        f"Hi Sam,\n\nplease remove {SITE}/a, and also <{SITE}/b/>. It is open 24/7 and/or closed.\n",
        f"> - [About]({SITE}/a)\n> - the shop ({SITE}/b/).\n",
        f"1. {SITE}/a\n2. {SITE}/b/\n# /acme-inc.",
        "/a, /b/",
    ],
)
def test_a_list_reads_like_a_clean_one(text):
    _, match = matched(text)
    assert selected(text) == ["/a", "/b/"]
    assert (len(match.matches), match.list.pairs) == (2, [])


@pytest.mark.parametrize(
    ("text", "path"),
    [
        (f"Drop ({SITE}/wiki/Tea_(drink)).", "/wiki/Tea_(drink)"),
        (f"Drop {SITE}/acme-inc. today", "/acme-inc."),
        (f"{SITE}/my file.pdf", "/my%20file.pdf"),
        ("/차", "/%EC%B0%A8"),
        (f"{SITE}/c?x=1,2", "/c?x=1,2"),
        (f"Pages to remove\n{SITE}/", "/"),
    ],
)
def test_what_belongs_to_an_address_stays_in_it(text, path):
    assert selected(text) == [path]


@pytest.mark.parametrize("start", [f"Please remove:\n{SITE}/a", f"Hi, please drop:\n{SITE}/a,\n{SITE}/gone,"])
def test_a_signature_does_not_select_the_home_page(start):
    mail = f"{start}\n\nThanks\n{SITE}/\n"
    assert selected(mail) == ["/a"]
    assert "signature" in matched(mail)[1].list.notes[0]


def test_the_target_of_a_redirect_is_taken_for_it_only_on_request():
    text = f"{SITE}/b\n{SITE.replace('https', 'http')}/a\n{SITE}/new\nhttps://other.test/a"
    _, match = matched(text)
    assert [found.state for found in match.matches.values()] == ["similar", "similar", "missing", "foreign"]
    assert (selected(text), selected(text, similar=True)) == ([], ["/a", "/b/"])
    assert match.urls_to_add() == [f"{SITE}/new"]


def test_text_without_addresses_is_refused():
    with pytest.raises(SitemapError, match="no addresses"):
        matched("See you on Monday.")


def renamed(text, *entries):
    working, match = matched(text, *entries)
    outcome = Step(match.renaming(similar=False)).plan(working)
    working.apply(outcome.change)
    return working.document, outcome.notes


@pytest.mark.parametrize(
    "text",
    [
        "/a\t/x\n/b\t/y",
        "/a,/x\n/b,/y",
        "/a -> /x\n/b → /y",
        f"{SITE}/a {SITE}/x\n{SITE}/b {SITE}/y",
        f"{SITE}/a,{SITE}/x\n{SITE}/b,{SITE}/y",
        "Moves\n\nold;new;note\n/a;/x;see /c\n/b;/y;\n/c;;stays",
        f"New URL,Old URL\n{SITE}/x,{SITE}/a\n{SITE}/y,{SITE}/b",
        "URL to redirect,Target\n/a,/x\n/b,/y",
        "URL to remove,Replacement\n/a,/x\n/b,/y",
        "/x <- /a\n/y ← /b",
        "source_url,target_url,code\n/a,/x,301\n/b,/y,301",
    ],
)
def test_two_columns_rename_pages(text):
    assert paths_of(renamed(text, "/a", "/b", "/c")[0]) == ["/x", "/y", "/c"]


def test_a_list_that_was_applied_before_renames_nothing_back():
    assert paths_of(renamed("/a\t/x\n/b\t/y", "/x", "/y")[0]) == ["/x", "/y"]


def test_two_pages_can_swap_their_addresses():
    document, _ = renamed("/a\t/b\n/b\t/a", entry("/a", priority="0.1"), entry("/b"))
    assert [(one.loc, one.priority) for one in document.entries] == [(f"{SITE}/b", "0.1"), (f"{SITE}/a", None)]


def test_language_links_follow_a_rename():
    links = link("en", "/en/a") + link("de", "/de/a")
    document, _ = renamed("/de/a -> /de/x", entry("/en/a", extra=links), entry("/de/a", extra=links))
    assert (text_of(document).count("/de/x"), text_of(document).count("/de/a")) == (3, 0)


def test_a_rename_lists_no_page_twice():
    document, notes = renamed("/a\t/c\n/b\t/x\n/d\t/x", "/a", "/b", "/c", "/d")
    assert paths_of(document) == ["/x", "/c"]
    assert notes == ["2 pages are deleted, since their new addresses are listed already."]


def test_two_new_addresses_for_a_page_are_refused():
    with pytest.raises(SitemapError, match="two new addresses"):
        renamed("/a\t/x\n/a\t/y", "/a")


@pytest.mark.parametrize("text", ["/b/*", f"{SITE}/b/...", f"{SITE}/a long name.pdf", "/a b\t/x\n/a c\t/y"])
def test_an_address_is_never_shortened_into_another_pages(text):
    assert selected(text) == []


def test_a_cell_is_a_new_address_as_it_stands():
    assert paths_of(renamed("/a\t/acme-inc.\n/b\t/new page", "/a", "/b")[0]) == ["/acme-inc.", "/new page"]
