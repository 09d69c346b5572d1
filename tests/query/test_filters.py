import pytest

from editor.base.errors import SitemapError
from editor.checks.checker import Checker
from editor.query.filter_text import completions
from editor.query.filters import Filter
from editor.working.working_copy import WorkingCopy
from tests.site.records import answer, records
from tests.support import SITE, document_of, entry, image, link, reading_of, site_of

SHEET = WorkingCopy(
    Checker(
        document_of(
            entry("/", "2024-01-01", "daily", "1.0"),
            entry("/Blog/", "2023-12-31T23:00:00Z", priority="0.80"),
            entry("/blog/2019/a b?x=[1]", "soon", priority="high"),
            entry("/blog/new.html#top"),
        )
    )
)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("", [0, 1, 2, 3]),
        ("BLOG and -new", [1, 2]),
        ('"a b"', [2]),
        ("https://shop.test/blog/n x=", []),
        ("path:/blog/*", [2, 3]),
        ("path:/", [0]),
        ("path:*/2019/*", [2]),
        ("-path:*.html", [0, 1, 2]),
        (r"regex:/\d{4}/", [2]),
        ("depth>2", [2]),
        ("depth<=1", [0, 1]),
        ("priority>=0.8", [0, 1]),
        ("priority:0,8", [1]),
        ("priority<0.9", [1]),
        ("priority:none", [3]),
        ("priority:invalid", [2]),
        ("changefreq:Daily", [0]),
        ("lastmod<2024-01-01", [1]),
        ("lastmod>=2024", [0]),
        ("lastmod:2023-12", [1]),
        ("is:error", [2]),
        ("is:problem", [2, 3]),
        ("is:changed", []),
        ("rule:url-fragment", [3]),
    ],
)
def test_terms(text, rows):
    assert list(Filter(text).rows(SHEET)) == rows


@pytest.mark.parametrize(
    ("text", "explanation"),
    [
        ("priorty>0.5", "Did you mean priority"),
        ("frequency:daily", "Did you mean changefreq"),
        ("priority!=0.8", "priority>=0.8"),
        ("depth>deep", "depth>2"),
        ("lastmod<2024-13-01", "lastmod<2024-01-01"),
        ("changefreq>daily", "changefreq:daily"),
        ("rule:duplicate", "rule:url-duplicate"),
        ("regex:(", "mistake"),
        ("regex:(a{9999}){9999}", "too large"),
    ],
)
def test_a_mistake_is_explained(text, explanation):
    with pytest.raises(SitemapError, match=explanation):
        Filter(text)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("has:image", [0]),
        ("images>1", [0]),
        ("lang:de", [1]),
        ("-has:hreflang", [0]),
        ("café", [1]),
        ("path:/caf%C3%A9", [1]),
    ],
)
def test_extensions_and_encoded_letters(text, rows):
    pages = site_of(entry("/a", extra=image("x") * 2), entry("/caf%C3%A9", extra=link("de-AT", "/a")))
    assert Filter(text).rows(WorkingCopy(Checker(reading_of(pages).document))) == rows


def test_a_runaway_pattern_is_given_up_on():
    with pytest.raises(SitemapError, match="takes too long"):
        Filter(r"regex:(a|aa)+$").rows(WorkingCopy(Checker(document_of("/" + "a" * 200 + "!"))))


def test_every_finished_completion_is_a_term():
    finished = [term for term in completions() if term[-1].isalpha() and not term.startswith(("clickdepth", "inlinks"))]
    checked = SHEET.trial()
    checked.checker.learn(records({SHEET.urls.texts[0]: answer("ok", 200)}))
    assert len([Filter(term).rows(checked) for term in finished]) > 40


def test_a_page_that_was_not_asked_has_no_status_to_be_excluded_by():
    working = WorkingCopy(Checker(document_of("/ok", "/dead", "/unasked")))
    working.checker.learn(records({f"{SITE}/ok": answer("ok", 200), f"{SITE}/dead": answer("dead", 404)}))
    terms = ("-status:ok", "-rule:page-dead", "status:none", "-status:none")
    assert [Filter(term).rows(working) for term in terms] == [[1], [0], [2], [0, 1]]
