import pytest

from editor.checks.checker import Checker
from editor.checks.fixes import fix_change
from editor.checks.rule_list import RULES_BY_NAME
from editor.checks.rules.file import scope
from editor.checks.rules.site import live_pages
from editor.model.edits import set_values
from editor.site.verdict import STATE_TITLES
from tests.site.records import answer, records
from tests.support import SITE, document_of, entry, fix_unsafely, paths_of

OF_STATE = {
    "redirect": "page-redirects",
    "noindex": "page-noindex",
    "canonical": "page-other-canonical",
    "blocked": "page-blocked",
    "dead": "page-dead",
    "soft-404": "page-soft-404",
    "loop": "page-redirect-loop",
    "server-error": "page-server-error",
    "unknown": "page-not-checked",
}


def flagged(checker):
    return {
        rule.name: checker.rows_with(rule) for rule in checker.counts() if rule in (*live_pages.RULES, *scope.RULES)
    }


def fixed(checker, rule, rows=None):
    checker.apply(fix_change(checker, rule, rule.fixes[0], rows))
    return paths_of(checker.document)


def moved_to(path, state="redirect"):
    return answer(state, target=SITE + path)


@pytest.mark.parametrize("state", STATE_TITLES)
def test_an_answer_flags_its_rows_for_as_long_as_they_have_that_url(state):
    checker = Checker(document_of("/a", "/b", "/a"))
    checker.learn(records({f"{SITE}/a": answer(state)}))
    name = state != "ok" and OF_STATE[state]
    assert flagged(checker) == flagged(checker.trial()) == ({name: [0, 2]} if name else {})
    checker.apply(set_values(checker.document, [0, 1], "loc", [f"{SITE}/c", f"{SITE}/a"]))
    assert flagged(checker) == ({name: [1, 2]} if name else {})
    checker.learn(records({f"{SITE}/a": answer("ok")}))
    assert not flagged(checker)


@pytest.mark.parametrize("state", ["redirect", "canonical"])
def test_using_the_target_makes_no_duplicate_and_loses_no_page(state):
    targets = {"/a": "/new", "/b": "/new", "/c": "/listed", "/x": "/y", "/y": "/x"}
    answers = {SITE + path: moved_to(target, state) for path, target in targets.items()}
    answers |= {SITE + path: answer("ok") for path in ("/new", "/listed")}
    rule, paths = RULES_BY_NAME[OF_STATE[state]], (*targets, "/listed")
    assert fixed(Checker(document_of(*paths), pages=records(answers)), rule) == ["/new", "/x", "/y", "/listed"]
    assert fixed(Checker(document_of(*paths), pages=records(answers)), rule, [1])[:2] == ["/a", "/new"]


def test_unseen_fixes_list_no_doubtful_target_and_delete_no_working_page():
    answers = {"/a": moved_to("/dead", "canonical"), "/dead": answer("dead"), "/ok": answer("ok")}
    answers |= {"/b": answer("redirect", 302, f"{SITE}/ok"), "/c": moved_to("/unasked")}
    checker = Checker(document_of("/a", "/b", "/c"), pages=records({SITE + path: one for path, one in answers.items()}))
    assert not fix_unsafely(checker, None)
    rule = RULES_BY_NAME["page-redirects"]
    checker.apply(fix_change(checker, rule, rule.fixes[1]))
    assert paths_of(checker.document) == ["/a", "/ok", "/c"]


def test_the_date_is_taken_from_the_header_only_where_that_is_news():
    dates = {"/a": None, "/b": "2024-04-30", "/c": "2024-05-01", "/d": "2025-01-01"}
    served = "2024-05-01T23:00:00+00:00"
    answers = {SITE + path: answer("ok", 200, modified=served) for path in dates}
    answers |= {f"{SITE}/{day}": answer("ok", 200, modified=f"2020-01-0{day}T00:00:00+00:00") for day in range(1, 5)}
    checker = Checker(document_of(*(entry(*pair) for pair in dates.items())), pages=records(answers))
    fixed(checker, RULES_BY_NAME["page-newer-than-date"])
    assert [one.lastmod for one in checker.document.entries] == [served, served, "2024-05-01", "2025-01-01"]
    assert not flagged(checker)


def test_the_public_address_sets_the_scope():
    inside = ("/café/a", "https://SHOP.test:443/caf%c3%a9/", entry("relative"))
    checker = Checker(document_of(*inside, "/cafés", "/", "http://shop.test/café/a", "https://www.shop.test/café/a"))
    assert not flagged(checker)
    checker.relocate(f"{SITE}/caf%C3%A9/sitemap.xml")
    assert flagged(checker) == {"url-out-of-scope": [3, 4, 5, 6]}
    checker.relocate(None)
    assert not flagged(checker)


def test_an_answer_outlasts_a_respelling_of_its_url():
    checker = Checker(document_of("/a", "/é"), pages=records({f"{SITE}/é": answer("dead", 404)}))
    checker.apply(fix_unsafely(checker, None))  # which first percent-encodes the URL
    assert paths_of(checker.document) == ["/a"]


def test_a_day_that_most_pages_give_is_offered_for_none_of_them():
    checker = Checker(document_of("/a", "/b", "/c", "/d"))
    served = {
        f"{SITE}/{name}": answer("ok", 200, modified=f"2024-05-01T10:00:0{second}+00:00")
        for second, name in enumerate("abc")
    }
    rule = RULES_BY_NAME["page-newer-than-date"]
    checker.learn(
        records(
            {f"{SITE}/a": served[f"{SITE}/a"], f"{SITE}/d": answer("ok", 200, modified="2024-06-01T10:00:00+00:00")}
        )
    )
    assert checker.rows_with(rule) == [0, 3]
    checker.learn(records(served))
    assert checker.rows_with(rule) == [3]
