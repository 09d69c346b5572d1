"""A prefilter only saves time: every rule finds the same problems with its prefilter and without."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.checks import checker as checker_module
from editor.checks.checker import Checker
from editor.checks.rule_list import RULES
from editor.checks.rules.rule import Rule, where
from editor.model.markup import escape
from editor.model.severity import Severity
from tests.checks.rules.cases import CASES, PIC, news, page_map, video
from tests.support import SITE, document_of, entry, image, link, odd_sitemaps, reading_of, site_of, unprefixed

UNSCREENED = [replace(rule, prefilters=()) for rule in RULES]


def pieces(*choices, most=4):
    return st.lists(st.sampled_from(choices), max_size=most).map("".join)


# Each is made of what the prefilters clear, mixed with what only just differs from that.
URLS = st.builds(
    str.__add__,
    st.sampled_from(
        [SITE] * 8
        + ["http://shop.test", "https://SHOP.test", f"{SITE}:443", f"{SITE}.evil", "https://www.other.test", ""]
        + [
            "https://WWW.shop.test",
            "https://bücher.test",
            "https://a_b.test",
            "https://Ã",
            f"{SITE}/",
            "/a-long-enough-path",
        ]
    ),
    pieces(
        *"//aa?&=#%.:;@' [\\é",
        *"한Ã©\u00a0\u200bâ€™’ی\u200c\u202f",
        "%41",
        "%ED%95%9C",
        "%25",
        "%2520",
        "cart",
        "404",
        ".html",
        "&amp;",
        "${",
        SITE,
        "x" * 2030,
        "/Shop.test",
        "%5Bid%5D",
        "/%3Aid",
        "{a}",
        *["/:id", "%3Aid", "&lt", "&quot", "http:", "https:/", "%C3", "%80", "%EF%BF%BD"],
        *["/.", "/..", "%2e", "%5C", "/null", "=undefined", "/None.html", "[object Object]", "%5Bobject%20A%5D"],
        *["?utm_a", "&gclid=1", "?s=0123456789abcdef", ";jsessionid=1", "/mailto:a@b", "/Tel%3A1", "/javascript:;"],
        *["?f", "[]", "[size]", "[slug]", "=", "|", "/(S(ab12))/", "?password=hunter2"],
        most=6,
    ),
)
DATES = st.builds(
    "{}-{}-{}{}".format,
    st.sampled_from(["2024", "2023", "2099", "1970", "1990", "0001", "24"]),
    st.sampled_from(["01", "02", "04", "12", "13", "00", "1"]),
    st.sampled_from(["01", "28", "29", "30", "31", "32", "00"]),
    st.sampled_from(["", "", "T10:00:00Z", "T24:00:00Z", "T10:00Z", "T10:00:00", "T10:00:60Z", "T10:00:00.5+14:30"])
    | st.sampled_from([" ", " 10:00:00", "T10:00:00+0100"]),
)
ADDRESSES = st.sampled_from(
    [
        PIC,
        PIC,
        "/p.jpg",
        "/q.mp4",
        "",
        "https://",
        "https://a..test/p",
        "https://a.test:99999/",
        "ftp://a.test/p",
        "https://CDN_1.test/p",
        *["http://localhost/p", "http://localhost/q", "http://a.lan/p", "http://10.0.0.1/p", "https://youtu.be/a"],
        *[f"{SITE}/v.html", f"{PIC}?a&amp;b", f"{PIC}?a&amp;amp;b", f"{PIC}?a&amp;utm_a=1", "https://a:b@c.test/p"],
        *[f"{SITE}images/p.jpg", SITE],
    ]
) | URLS.map(escape).filter(lambda url: '"' not in url)
SPELLINGS = st.sampled_from(["{}", "{}", " {} ", "<![CDATA[{}]]>", "{}<!-- why -->", "<!-- why -->{}"])
TITLES = st.sampled_from(
    ["Tea", "", " ", "&#32;", "&#160;", "&amp;", "🌿", "x" * 101, "x" * 2049, "[a] b", "a]" * 1025]
)
VIDEO_PARTS = {
    "title": TITLES,
    "description": TITLES,
    "uploader": TITLES,
    "thumbnail_loc": ADDRESSES,
    "content_loc": ADDRESSES | st.just(f"{SITE}/a"),
    "duration": st.sampled_from(["1", "9999", "27999", "28800", "28801", "0", "1:30", "PT2M"]),
    "rating": st.sampled_from(["0", "4.9", "5.0", "5.1", "-1"]),
    "publication_date": DATES,
    "expiration_date": DATES,
}
VIDEOS = st.fixed_dictionaries(
    {}, optional={name: st.builds(str.format, SPELLINGS, texts) for name, texts in VIDEO_PARTS.items()}
).map(lambda parts: video(**parts))
EXTENSIONS = st.lists(
    st.builds(image, ADDRESSES)
    | VIDEOS
    | st.builds(page_map, TITLES)
    | st.builds(news, st.sampled_from(["en", "EN", "zh-cn", "english"]), st.none() | DATES)
    | st.builds(
        link, st.sampled_from(["en", "de", "EN", "en_GB", "en-UK", "zz", "x-default"]), st.sampled_from(["/a", ""])
    )
    | st.builds('<xhtml:link rel="alternate" hreflang="fr" href="{}"/>'.format, ADDRESSES)
    | st.builds(unprefixed, VIDEOS | st.builds(image, ADDRESSES) | st.builds(news, st.just("en"), st.none() | DATES))
    | st.sampled_from([video(), video(title=""), news(), "<image:image/>", '<xhtml:link hreflang="it"/>']),
    max_size=3,
).map("".join)
ENTRIES = st.builds(entry, URLS.map(escape) | st.just("/a"), DATES, extra=EXTENSIONS)


def problems_by(rules, document):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checker_module, "RULES", rules)
        return {(fault.rule.name, fault.subject): set(ids) for fault, ids in Checker(document, SITE).hits()}


def assert_the_same_without_prefilters(document):
    assert problems_by(RULES, document) == problems_by(UNSCREENED, document)


@given(st.lists(ENTRIES, min_size=10, max_size=30))
def test_values_near_the_edge_of_a_prefilter(entries):
    assert_the_same_without_prefilters(reading_of(site_of(*entries)).document)


@given(st.lists(URLS, min_size=40, max_size=40))
def test_urls_alone(locs):
    assert_the_same_without_prefilters(document_of(*map(entry, map(escape, locs))))


@given(odd_sitemaps())
def test_markup_in_any_spelling(text):
    assert_the_same_without_prefilters(reading_of(text).document)


@pytest.mark.parametrize("spelt", [str, unprefixed])
@pytest.mark.parametrize("tag", ["title", "video:title"])
def test_a_tag_in_cdata_is_text_and_counts_for_its_length(spelt, tag):
    texts = (f"<![CDATA[<{tag}>{'x' * length}</{tag}>]]>" for length in (3000, 2033, 2021))
    videos = (spelt(video(description="TEXT")).replace("TEXT", text) for text in texts)
    assert_the_same_without_prefilters(reading_of(site_of(*(entry("/a", extra=one) for one in videos))).document)


def test_the_age_of_news_goes_by_its_time_even_after_a_space():
    days = (datetime.now(UTC).date() - timedelta(days=age) for age in (2, 0))
    entries = (entry(f"/{day}", extra=news(day=f"{day} 00:00:00")) for day in days)
    assert_the_same_without_prefilters(reading_of(site_of(*entries)).document)


@pytest.mark.parametrize("case", CASES, ids=[case.rule for case in CASES])
def test_the_case_of_each_rule(case):
    assert_the_same_without_prefilters(reading_of(case.text).document)


@pytest.mark.parametrize(
    ("subject", "is_faulty"),
    [
        ("loc", lambda loc: loc.endswith("/a")),
        ("lastmod", lambda text: text.startswith("2020")),
        ("entry", lambda entry: entry.priority is None),
        ("extensions", lambda extensions: extensions.of("image")),
    ],
)
def test_a_new_rule_without_a_prefilter_sees_rows_that_the_others_clear(subject, is_faulty):
    new = Rule("new", Severity.NOTE, "New", "Advice.", {subject: where(is_faulty)})
    document = reading_of(site_of(entry("/a", "2020-01-01", extra=image(PIC)))).document
    assert problems_by((*RULES, new), document) == {("new", subject): {document.entries[0].id}}
