"""Damage that could pass for a sound file, or for another kind of file."""

import random
import re

import pytest

from editor.base.errors import SitemapError
from editor.checks.checker import Checker
from editor.formats.common.read_result import ReadOptions
from editor.formats.loader import load_bytes, mapped
from editor.model.protocol import Kind
from editor.model.severity import Severity
from tests.formats.xml.repair.damage import intact_sitemap
from tests.support import SITE, entry, image, index_of, paths_of, reading_of, rows_of, sitemap, text_of

CLEAN = sitemap("/a", "/b")


def said(reading):
    return " ".join(repair.message for repair in reading.repairs)


def test_a_page_in_an_index_becomes_a_comment_and_a_misnamed_sitemap_stays():
    reading = reading_of(index_of("a.xml").replace("</sitemapi", f"{entry('/')}{entry('/sitemap-2.xml')}</sitemapi"))
    assert (reading.document.kind, paths_of(reading.document)) == (Kind.INDEX, ["/a.xml", "/sitemap-2.xml"])
    assert f"<loc>{SITE}/</loc>" in text_of(reading.document)
    assert "A page can't be listed in an index" in said(reading)


@pytest.mark.parametrize("end", ["", "\n"])
@pytest.mark.parametrize(
    ("remains", "rows"),
    [
        (f"<url><loc>{SITE}/garde", []),
        (f"<url><loc><![CDATA[{SITE}/garde", []),
        (f"<url><loc>{SITE}/c</lo", [(f"{SITE}/c", None, None, None)]),
        (f"<url><loc>{SITE}/c</loc><priority>0", [(f"{SITE}/c", None, None, None)]),
        (f"<url><loc>{SITE}/c</loc><lastmod>2024-05-01", [(f"{SITE}/c", "2024-05-01", None, None)]),
        (f"<url><loc>{SITE}/c</loc><image:image><image:loc>{SITE}/garde", [(f"{SITE}/c", None, None, None)]),
    ],
)
def test_a_value_that_the_file_ends_in_is_kept_only_as_a_comment(remains, rows, end):
    document = reading_of(CLEAN.replace("</urlset>\n", remains + end)).document
    assert rows_of(document)[2:] == rows
    assert ("garde" in text_of(document)) == ("garde" in remains)
    assert "garde" not in re.sub("(?s)<!--.*?-->", "", text_of(document))


PASTED = f"{SITE}/pasted?a=1&b=2"


@pytest.mark.parametrize("space", ["", "\n"])
@pytest.mark.parametrize("before", ["<?xml", "<urlset", "<url>", "</urlset>", None])
def test_a_url_pasted_outside_the_tags_becomes_a_row(before, space):
    pasted = space + PASTED + space
    reading = reading_of(CLEAN.replace(before, pasted + before, 1) if before else CLEAN + pasted)
    assert sorted(paths_of(reading.document)) == ["/a", "/b", "/pasted?a=1&b=2"]


def test_the_sitemaps_own_address_above_it_is_no_page():
    assert paths_of(reading_of(f"{SITE}/sitemap.xml\n{CLEAN}").document) == ["/a", "/b"]


def test_an_older_files_tail_is_named_but_a_second_sitemap_is_not():
    reading = reading_of(f"{CLEAN}ge</loc></url>{entry('/stale')}</urlset>")
    assert paths_of(reading.document) == ["/a", "/b", "/stale"]
    assert "tail of an older" in said(reading)
    assert "older" not in said(reading_of(CLEAN + sitemap("/c")))


@pytest.mark.parametrize(
    ("text", "what"),
    [
        (f"# ours\nSitemap: {SITE}/sitemap.xml\nsitemap: {SITE}/news.xml\n", "robots.txt"),
        (f"Disallow: /cart/\nSitemap: {SITE}/sitemap.xml\n", "robots.txt"),
        ("  User-Agent : *\nAllow: /\n", "robots.txt"),
        (f"No page at {SITE}/a\n#0 /app/Run.php(40): Map->go()\n#1 {{main}}\n", "stack trace"),
        (f"Warning: file_get_contents({SITE}/posts): failed in /srv/map.php on line 3\n", "PHP"),
        ("<br />\n<b>Notice</b>:  Undefined index in <b>/srv/map.php</b> on line <b>3</b><br />\n", "PHP"),
    ],
)
def test_other_things_are_refused_by_name(text, what):
    with pytest.raises(SitemapError, match=what):
        reading_of(text)


def test_a_list_with_a_title_or_a_php_warning_above_it_still_opens():
    for title in ("Sitemap: shop", "Warning: Undefined variable $a in /srv/map.php on line 3"):
        assert paths_of(reading_of(f"{title}\n{SITE}/a\n{SITE}/b\n").document) == ["/a", "/b"]


def damaged_at_random(text, chance):
    """The bytes. A change within a URL's own letters only gives another URL, so those are spared unless cut off."""
    data = text.encode()
    spared = [
        range(match.start(), match.end() + 1) for match in re.finditer(re.escape(SITE.encode()) + rb"[^<]*", data)
    ]
    place = chance.choice([place for place in range(len(data)) if not any(place in url for url in spared)])
    next_url = min((url.start for url in spared if url.start > place), default=len(data))
    return chance.choice(
        [
            data[: chance.randrange(data.index(b"</loc>"), len(data))],
            data[:place] + data[min(place + chance.choice([1, 1, 2, 5, 12]), next_url) :],
            data[:place] + chance.choice([b"<", b">", b"/", b"&", b'"', b"\xe9", b"\n", b"x", b"-->"]) + data[place:],
            data.replace(b"</loc>", chance.choice([b"/loc>", b"</loc", b"</lo>", b"<loc>"]), 1),
            data[:place] + data[max(0, place - chance.randint(1, 4)) :],
        ]
    )


def misread_in(seed):
    chance = random.Random(seed)
    text, urls = intact_sitemap(chance)
    data = damaged_at_random(text, chance)
    reading = mapped(load_bytes(data), ReadOptions())
    checker = Checker(reading.document, SITE)
    flagged = checker.ids_with(lambda rule: rule.severity > Severity.NOTE)
    rows = reading.document.entries
    for url in urls:
        is_in_the_file = url.replace("&", "&amp;").encode() in data
        is_read = any(row.loc == url or (row.id in flagged and url[:21] in row.xml) for row in rows)
        if is_in_the_file and not is_read and url[:21] not in said(reading):
            yield "lost", url
    yield from (("unflagged", row.loc) for row in rows if row.loc not in urls and row.id not in flagged)


def test_after_any_one_damage_each_url_is_read_exactly_or_flagged():
    assert [(seed, fault) for seed in range(1000) for fault in misread_in(seed)] == []


def titled(path, title):
    return entry(
        path,
        extra=image(f"{SITE}/a.jpg").replace(
            "</image:image", f"<image:title><![CDATA[{title}</image:title></image:image"
        ),
    )


@pytest.mark.parametrize("ending", ["]]", "]>", "]", ""])
@pytest.mark.parametrize("others", [0, 2000])
def test_a_title_whose_cdata_is_not_closed_hides_no_entry(ending, others):
    sound = [titled(f"/{number}", "Tea]]>") for number in range(others)]
    reading = reading_of(sitemap(*sound, titled("/a", f"One{ending}"), "/b", titled("/c", "Two]]>")))
    assert text_of(reading.document) == sitemap(*sound, titled("/a", "One]]>"), "/b", titled("/c", "Two]]>"))
    assert [repair.kind for repair in reading.repairs] == ["cdata"]


def test_cdata_may_quote_its_own_opening_or_stand_unclosed_in_a_comment():
    text = sitemap(titled("/a", "Write <![CDATA[ first]]>"), f"<!-- {titled('/b', 'Old')} -->", titled("/c", "Tea]]>"))
    assert not reading_of(text).repairs
