"""Each rule: what it flags, and what each of its fixes makes of that."""

import pytest

from editor.checks.checker import Checker
from editor.checks.fixes import fix_change, fix_safely
from editor.checks.rule_list import RULES, RULES_BY_NAME
from editor.checks.rules.file import whole_file
from editor.model.edits import after, remove_rows, set_values
from editor.model.protocol import NAMESPACE, OLD_NAMESPACE
from tests.checks.rules.cases import BOTH, CASES, A, url
from tests.support import SITE, assert_valid, entry, fix_unsafely, link, reading_of, rows_of, site_of, sitemap, text_of


def names(checker):
    return {rule.name for rule in checker.counts()}


def marked(fix):
    return f"{fix.name}!" if fix.safe else fix.name


@pytest.mark.parametrize("case", CASES, ids=[case.rule for case in CASES])
def test_rule(case):
    rule, checker = RULES_BY_NAME[case.rule], case.checker()
    assert names(checker) == {case.rule}
    assert bool(fix_safely(checker)) == any(fix.endswith("!") for fix in case.results)
    for fix_name, expected in case.results.items():
        fix = next(fix for fix in rule.fixes if marked(fix) == fix_name)
        change = fix_change(checker, rule, fix)
        checker.apply(change)
        assert text_of(checker.document) == expected
        checker.apply(change.inverse())
    assert names(case.checker(ignored=[case.rule])) == set()


def test_every_fix_has_a_case_in_which_it_changes_something():
    tried = {(case.rule, fix) for case in CASES for fix, result in case.results.items() if result != case.text}
    assert {(rule.name, marked(fix)) for rule in RULES for fix in rule.fixes} - tried == set()


def test_rules_that_depend_on_the_site_or_the_size(monkeypatch):
    monkeypatch.setattr(whole_file, "MAX_ENTRIES", 1)
    monkeypatch.setattr(whole_file, "MAX_BYTES", len(A))
    assert names(Checker(reading_of(A).document)) == set()
    found = names(Checker(reading_of(url("/a", "/b")).document))
    for loc in ("https://www.yourdomain.com/", "http://a.bc"):
        found |= names(Checker(reading_of(url(loc)).document))
    assert found == {rule.name for rule in RULES} - {case.rule for case in CASES}


def test_what_is_fine_is_not_flagged():
    text = sitemap(
        entry("/cartoons/404-ways?next=%2Fa&amp;b=%FC", "2024-02-29T23:59:59.5+14:00", "never", ".5"),
        entry("/search?next=/login&amp;then=/cart/"),
        entry("/a%2Fb"),
        entry("/a/b"),
        entry("https://SHOP.test:443/o'brien;v=1", priority="1"),
        entry("/" + "a" * (2046 - len(SITE))),
    )
    assert names(Checker(reading_of(text).document)) == set()


def test_a_safe_fix_does_no_harm():
    for path in ("/" + "é" * 400, "/cafÃ©", "/${slug}"):
        assert not fix_safely(Checker(reading_of(url(path)).document))


def test_links_follow_a_url_that_is_percent_encoded():
    def pair(path):
        links = link("en", "/a") + link("fr", path)
        return site_of(entry("/a", extra=links), entry(path, extra=links))

    checker = Checker(reading_of(pair("/é")).document)
    checker.apply(fix_safely(checker))
    assert text_of(checker.document) == pair("/%C3%A9")


def test_the_entry_whose_link_is_not_returned_is_flagged():
    checker = Checker(reading_of(site_of(entry("/b", extra=link("de", "/b")), entry("/a", extra=BOTH))).document)
    assert checker.rows_with(RULES_BY_NAME["hreflang-no-return"]) == [1]


def test_the_later_duplicate_is_flagged():
    assert Checker(reading_of(url("/a", "/b", "/a", "/a")).document).rows_with(RULES_BY_NAME["url-duplicate"]) == [2, 3]


def test_safe_fixes_go_on_until_none_is_left_and_give_a_valid_file():
    checker = Checker(reading_of(url("/é", "/%C3%A9").replace(NAMESPACE, OLD_NAMESPACE)).document)
    checker.apply(fix_safely(checker))
    assert text_of(checker.document) == url("/%C3%A9")
    assert_valid(text_of(checker.document).encode())


@pytest.mark.parametrize(("order", "date"), [(None, "03/04/2024"), ("mdy", "2024-03-04")])
def test_even_unsafe_fixes_never_guess_day_or_month(order, date):
    checker = Checker(reading_of(sitemap(entry("/a#x", "03/04/2024", priority="7"))).document)
    checker.apply(fix_unsafely(checker, order))
    assert rows_of(checker.document) == [(f"{SITE}/a", date, None, "1.0")]


def test_a_link_is_unknown_again_once_its_target_is_gone():
    checker = Checker(reading_of(site_of(entry("/a", extra=BOTH), entry("/b", extra=link("de", "/b")))).document)
    renaming = set_values(checker.document, [1], "loc", [f"{SITE}/c"])
    checker.apply(renaming + remove_rows(after(checker.document, renaming), [1]))
    assert names(checker) == set()


def test_a_host_or_a_fragment_makes_no_utility_page():
    checker = Checker(reading_of(url("https://cart.shop.test/", "/app#/login", "https://login.io/a")).document)
    assert "url-utility-page" not in names(checker)


def test_links_in_another_spelling_are_returned():
    def links(path):
        return link("en", "/a") + link("ko", path)

    text = site_of(entry("/a", extra=links("/상품")), entry("/%EC%83%81%ED%92%88", extra=links("/%ec%83%81%ed%92%88")))
    assert names(Checker(reading_of(text).document)) == set()
