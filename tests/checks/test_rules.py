"""Each rule: what it flags, and what each of its fixes makes of that."""

import pytest

from editor.checks.checker import Checker
from editor.checks.fixes import fix_change, fix_safely, fix_unsafely
from editor.checks.rule_list import RULES, RULES_BY_NAME
from editor.checks.rules import file_rules, index_rules, live_rules
from editor.model import dates
from editor.model.edits import after, remove_rows, set_values
from editor.model.protocol import NAMESPACE, OLD_NAMESPACE
from tests.support import SITE, assert_valid, entry, image, link, reading_of, rows_of, site_of, sitemap, text_of


def url(*locs):
    return sitemap(*map(entry, locs))


def dated(lastmod):
    return sitemap(entry("/a", lastmod))


def with_extra(markup, **values):
    return sitemap(entry("/a", extra=markup, **values))


def frequency(value):
    return sitemap(entry("/a", changefreq=value))


def priority(value):
    return sitemap(entry("/a", priority=value))


def extended(*elements):
    return site_of(entry("/a", extra="\n    ".join(elements)))


def video(**parts):
    parts = {"thumbnail_loc": PIC, "title": "Tea", "description": "Brewing", "content_loc": f"{SITE}/v.mp4"} | parts
    return (
        f"<video:video>{''.join(f'<video:{name}>{text}</video:{name}>' for name, text in parts.items())}</video:video>"
    )


def news(language="en", day=None):
    return (
        f"<news:news><news:publication><news:name>Post</news:name><news:language>{language}</news:language>"
        f"</news:publication><news:publication_date>{day or dates.now()[:10]}</news:publication_date>"
        "<news:title>Tea</news:title></news:news>"
    )


A = url("/a")
PIC = f"{SITE}/p.jpg"
BOTH = f"{link('en', '/a')}\n    {link('de', '/b')}"
# The rule, a file that only it flags, and what fixes make of that file. A fix's name ends in ! if it is safe.
CASES = [
    ("url-missing", url("/a", None), {"delete-row": A}),
    ("url-template-code", url("/a", "/{{ slug }}"), {"delete-row": A}),
    ("url-not-absolute", A.replace(SITE, ""), {"complete": A}),
    ("url-not-absolute", url("shop.test/a"), {"complete": A}),
    ("url-not-absolute", url("/a", "None"), {"complete": url("/a", "None"), "delete-row": A}),
    ("url-malformed", url("https:/shop.test/a"), {"correct": A}),
    ("url-malformed", url("https:/shop.test/a?to=https://b.test/"), {"correct": url("/a?to=https://b.test/")}),
    ("url-malformed", url(f"{SITE}{SITE}/a"), {"correct": A}),
    ("url-malformed", url("https://shop..test/"), {}),
    ("url-too-long", url("/" + "a" * (2047 - len(SITE))), {}),
    ("url-whitespace", url("/ a"), {"remove": A, "encode": url("/%20a")}),
    ("url-whitespace", url("/\u200ba"), {"remove": A}),
    ("url-unencoded", url("/a|b%FC[1]"), {"encode!": url("/a%7Cb%FC%5B1%5D")}),
    ("url-stray-percent", url("/100%/%41"), {"encode!": url("/100%25/%41")}),
    ("url-unreadable-character", url("/caf\ufffd"), {}),
    ("url-malformed", url("/a\\b"), {"correct": url("/a/b")}),
    ("url-escaped-twice", url("/?a&amp;amp;amp;b"), {"unescape": url("/?a&amp;b")}),
    ("url-encoded-twice", url("/B%25C3%25BCcher"), {"decode": url("/B%C3%BCcher")}),
    ("url-fragment", url("/a#top"), {"remove": A}),
    ("url-local-host", url("http://localhost:4000/a"), {"use-site": A}),
    ("url-local-host", url("http://shop.local/a"), {}),
    ("url-other-site", url("http://shop.test/a"), {"use-site": A}),
    ("url-other-site", url("https://shop.test:8443/a"), {}),
    ("url-other-site", url("https://shop.test.example/a"), {}),
    ("url-duplicate", url("/a", "/a"), {"delete-copies!": A}),
    ("url-duplicate", sitemap("/a", entry("/a", priority="0.1")), {"delete-row": A}),
    ("url-non-ascii", url("/café/%FC"), {"encode!": url("/caf%C3%A9/%FC")}),
    ("url-utility-page", url("/shop/cart/"), {}),
    ("url-utility-page", url("/404.html"), {}),
    ("date-format", dated("2024-05-01T10:00Z"), {"respell!": dated("2024-05-01T10:00:00Z")}),
    ("date-format", dated("03/04/2024"), {"day-first": dated("2024-04-03"), "month-first": dated("2024-03-04")}),
    ("date-format", dated("2024-05"), {"first-day": dated("2024-05-01"), "clear": A}),
    ("date-impossible", dated("2023-02-29"), {"clear": A}),
    ("date-impossible", dated("2023-02-01T24:00:00Z"), {"day-only": dated("2023-02-01")}),
    ("date-no-zone", dated("2024-05-01T10:00:00"), {"utc": dated("2024-05-01T10:00:00+00:00")}),
    ("date-future", dated("2099-01-01"), {"clear": A}),
    ("date-placeholder", dated("0001-01-01"), {"clear": A}),
    ("dates-all-same", sitemap(*(entry(f"/{name}", "2024-05-01") for name in "abc")), {}),
    ("frequency-invalid", frequency("Daily"), {"lower-case!": frequency("daily")}),
    ("frequency-invalid", frequency("montly"), {"nearest": frequency("monthly"), "clear": A}),
    ("frequency-padded", frequency(" daily "), {"trim!": frequency("daily")}),
    ("priority-invalid", priority("0,8"), {"point!": priority("0.8")}),
    ("priority-invalid", priority("1.5"), {"clamp": priority("1.0"), "clear": A}),
    ("priority-invalid", priority("1e-1"), {}),
    ("priorities-all-same", sitemap(*(entry(f"/{name}", priority="0.5") for name in "abc")), {}),
    ("namespace-old", A.replace(NAMESPACE, OLD_NAMESPACE), {"upgrade!": A}),
    ("namespace-wrong", A.replace(f' xmlns="{NAMESPACE}"', ""), {"correct!": A}),
    ("namespace-wrong", A.replace("<url>", '<url xmlns="">'), {"correct!": A}),
    (
        "element-order",
        with_extra("<lastmod>2024-05-01</lastmod>", priority="1"),
        {"sort!": sitemap(entry("/a", "2024-05-01", priority="1"))},
    ),
    ("element-repeated", with_extra("<priority>1</priority>", priority="1"), {"remove-identical!": priority("1")}),
    ("element-repeated", with_extra("<priority>0</priority>", priority="1"), {"keep-first": priority("1")}),
    ("element-empty", dated(""), {"remove!": A}),
    (
        "element-unknown",
        with_extra("<lastModified>2024-05-01</lastModified>"),
        {"rename": dated("2024-05-01"), "remove": A},
    ),
    ("element-unknown", sitemap("/a", "  <title>x</title>\n"), {"remove": A}),
    ("stray-text", A.replace("</loc>", '</loc>";').replace("</url>", "</url>,"), {"remove-punctuation!": A}),
    ("stray-text", sitemap("  Blog\n", "/a"), {"remove": A}),
    ("attribute-unknown", A.replace("<url>", '<url id="1">').replace("<urlset", "<urlset v='1'"), {"remove": A}),
    (
        "extension-namespace",
        extended(image(PIC)).replace("http://www.google", "https://www.google"),
        {"respell!": extended(image(PIC))},
    ),
    ("extension-url", extended(image("/p.jpg")), {"complete": extended(image(PIC))}),
    ("image-incomplete", extended(image(PIC), "<image:image/>"), {"remove": extended(image(PIC))}),
    ("extension-limit", extended(*[image(PIC)] * 1001), {"remove": extended(*[image(PIC)] * 1000)}),
    (
        "extension-deprecated",
        extended(image(PIC).replace("</image:i", "<image:title/></image:i")),
        {"remove": extended(image(PIC))},
    ),
    ("video-incomplete", extended(video(title="")), {"remove": extended()}),
    ("video-value", extended(video(live="Yes")), {"respell!": extended(video(live="yes"))}),
    ("video-value", extended(video(duration="0", rating="5.1")), {"remove": extended(video())}),
    ("video-is-page", extended(video(player_loc=f"{SITE}/a")), {}),
    ("news-incomplete", extended("<news:news/>"), {"remove": extended()}),
    ("news-value", extended(news(language="en-US")), {"language-only": extended(news())}),
    ("news-stale", extended(news(day="2020-01-01T10:00Z")), {"remove": extended()}),
    ("news-too-many", site_of(*(entry(f"/n{number}", extra=news()) for number in range(1001))), {}),
    (
        "hreflang-incomplete",
        extended(link("en", "/a").replace("alternate", "x")),
        {"add-rel": extended(link("en", "/a"))},
    ),
    ("hreflang-code", extended(link("pt_BR", "/a")), {"hyphen!": extended(link("pt-BR", "/a"))}),
    ("hreflang-code", extended(link("en-UK", "/a")), {"correct": extended(link("en-GB", "/a"))}),
    ("hreflang-code", extended(link("es-419", "/a")), {}),
    (
        "hreflang-repeated",
        extended(link("en", "/a"), link("en", "/a")),
        {"remove-identical!": extended(link("en", "/a"))},
    ),
    ("hreflang-repeated", extended(link("en", "/a"), link("EN", "/b")), {"keep-first": extended(link("en", "/a"))}),
    ("hreflang-no-self", extended(link("de", "/unlisted")), {}),
    (
        "hreflang-no-return",
        site_of(entry("/a", extra=BOTH), "/b"),
        {"complete-set": site_of(entry("/a", extra=BOTH), entry("/b", extra=BOTH))},
    ),
    ("no-entries", sitemap(), {}),
]


def names(checker):
    return {rule.name for rule in checker.counts()}


@pytest.mark.parametrize(("name", "text", "results"), CASES, ids=[case[0] for case in CASES])
def test_rule(name, text, results):
    rule = RULES_BY_NAME[name]
    checker = Checker(reading_of(text).document, SITE)
    assert names(checker) == {name}
    assert bool(fix_safely(checker)) == any(fix.endswith("!") for fix in results)
    for fix_name, expected in results.items():
        fix = next(fix for fix in rule.fixes if fix.name + "!" * fix.safe == fix_name)
        change = fix_change(checker, rule, fix)
        checker.apply(change)
        assert text_of(checker.document) == expected
        checker.apply(change.inverse())
    assert names(Checker(checker.document, SITE, [name])) == set()


def test_rules_that_depend_on_the_site_or_the_size(monkeypatch):
    monkeypatch.setattr(file_rules, "MAX_ENTRIES", 1)
    monkeypatch.setattr(file_rules, "MAX_BYTES", len(A))
    assert names(Checker(reading_of(A).document)) == set()
    found = names(Checker(reading_of(url("/a", "/b")).document))
    for loc in ("https://www.yourdomain.com/", "http://a.bc"):
        found |= names(Checker(reading_of(url(loc)).document))
    elsewhere = (*index_rules.RULES, *live_rules.RULES)
    assert found == {rule.name for rule in RULES if rule not in elsewhere} - {case[0] for case in CASES}


def test_what_is_fine_is_not_flagged():
    text = sitemap(
        entry("/cartoons/404-ways?next=%2Fa&amp;b=%FC", "2024-02-29T23:59:59.5+14:00", "never", ".5"),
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
