import random

import pytest
from lxml import etree

from editor.formats.common.read_result import Unrepairable
from editor.model.protocol import NAMESPACE, Kind
from tests.formats.xml.repair.damage import DAMAGES, intact_sitemap
from tests.support import HEAD, SITE, entry, image, paths_of, reading_of, sitemap, text_of

A, B = entry("/a", "2024-05-01"), entry("/b", priority="0.8")
CLEAN = sitemap(A, B)


def repaired(text):
    reading = reading_of(text)
    assert reading.repairs
    written = text_of(reading.document)
    etree.fromstring(written.encode())
    assert reading_of(written).repairs == []
    return reading


def test_one_to_three_damages_lose_no_url_and_need_no_second_repair():
    for seed in range(1500):
        chance = random.Random(seed)
        text, urls = intact_sitemap(chance)
        names = chance.choices(list(DAMAGES), k=chance.randint(1, 3))
        for name in names:
            text = DAMAGES[name](text, chance)
        document = reading_of(text).document
        locs = {entry.loc for entry in document.entries}
        assert locs >= set(urls), (seed, names)
        assert "https://cdn.test/a.jpg" not in locs, (seed, names)
        etree.fromstring(text_of(document).encode())
        assert reading_of(text_of(document)).repairs == [], (seed, names)


@pytest.mark.parametrize(
    "damaged",
    [
        "\n\n" + CLEAN,
        "<b>Notice</b>: x & y<br />\n" + CLEAN,
        '<?php echo "<?xml ?>"; // it\'s fine\n?>\n' + CLEAN,
        "---\nlayout: null\n---\n" + CLEAN,
        "```xml\n" + CLEAN + "```\n",
        CLEAN + "<script>a < b</script>\n",
        CLEAN + "ty>0.5</priority>\n  </url>\n</urlset>\n",
        HEAD.partition("\n")[0] + "\n" + CLEAN,
        CLEAN.replace('"UTF-8"?>', '"UTF-8"?'),
        CLEAN.replace('"UTF-8"', '"ISO-8859-1"'),
        CLEAN.replace('"1.0"', "“1.0”").replace(f'"{NAMESPACE}"', f"“{NAMESPACE}”"),
        CLEAN.replace(f'"{NAMESPACE}"', NAMESPACE),
        CLEAN.replace(f'"{NAMESPACE}"', f'"\n {NAMESPACE}"'),
        CLEAN.replace('0.9">', f'0.9" xmlns="{NAMESPACE}">'),
        CLEAN.replace('0.9">', '0.9"'),
        CLEAN.replace("<urlset", '<!DOCTYPE urlset [<!ENTITY a "b">]>\n<urlset'),
        CLEAN.replace("<url>", "- <url>").replace("<urlset", "- <urlset").replace("<?xml", " <?xml"),
        CLEAN.replace("loc>", "Loc>").replace("urlset", "URLSet"),
        CLEAN.replace("urlset", "urlst"),
        CLEAN.replace("urlset", "sitemapindex"),
        CLEAN.replace("url>", "ulr>"),
        CLEAN.replace("loc>", "link>"),
        CLEAN.replace("</loc>", ""),
        CLEAN.replace("<loc>", ""),
        CLEAN.replace("</loc>", "<loc>"),
        CLEAN.replace("</lastmod>", "</priority>"),
        CLEAN.replace("</loc>", "</loc"),
        CLEAN.replace("<priority>", "<priority"),
        CLEAN.replace("<loc>", "loc>"),
        CLEAN.replace("<loc>", "").replace("</loc>", ""),
        CLEAN.replace("</url>\n", "</url>\n  </url>\n"),
        CLEAN.replace("/a<", "/\x00a<"),
        CLEAN.replace("</urlset>\n", "\n").replace("</url>\n\n", "</url>\n"),
        CLEAN.replace("<loc>", "<loc></loc><loc>"),
        CLEAN.replace("<loc>", '<loc href="').replace("</loc>", '"/>'),
        CLEAN.replace("<", "&lt;").replace(">", "&gt;"),
        sitemap(A) + sitemap(B),
        sitemap(A) + B.rstrip() + "\n",
        HEAD + "<<<<<<< HEAD\n" + A + "=======\n" + B + ">>>>>>> theirs\n</urlset>\n",
    ],
)
def test_repair_gives_back_the_clean_file(damaged):
    assert text_of(repaired(damaged).document) == CLEAN


@pytest.mark.parametrize(
    ("spelt", "meant"),
    [
        ("?a=1&b=2&amp;c=3", "?a=1&b=2&c=3"),
        ("?a=1&copy=2", "?a=1&copy=2"),
        ("M&uuml;nchen", "München"),
        ("o&pos;brien", "o'brien"),
        ("&#xD83C;&#xDF55;", "🍕"),
        ("a&#1;b", "ab"),
        ("a<b", "a<b"),
        ("<slug>/x", "<slug>/x"),
        ("&secret;", "&secret;"),
        ("<![CDATA[a&b", "a&b"),
    ],
)
def test_characters(spelt, meant):
    assert paths_of(repaired(sitemap(f"/{spelt}", "/z")).document) == [f"/{meant}", "/z"]


def test_comments_cdata_and_undamaged_entries_keep_their_bytes():
    odd = f"<url ><!-- a & b < c --><loc><![CDATA[{SITE}/?a&b]]></loc><odd>x</odd></url >"
    damaged = sitemap(odd, "/x?a&b", entry("/y").replace("</url>", ""), odd).replace("</urlset>", "")
    assert text_of(repaired(damaged).document).count(odd) == 2


def test_extensions_are_repaired_too_and_their_addresses_never_become_pages():
    extra = image(f"{SITE}/a.jpg").replace("</image:image>", "<image:title>Fish & chips < 5<br></image:title>")
    document = repaired(HEAD + entry("/a", extra=extra) + B + "</urlset>").document
    assert paths_of(document) == ["/a", "/b"]
    assert "Fish &amp; chips &lt; 5&lt;br&gt;</image:title></image:image>" in text_of(document)
    assert document.frame.namespaces["image"].endswith("sitemap-image/1.1")


def test_an_unclosed_comment_hides_no_entry_and_a_nested_one_stays_a_comment():
    text = sitemap("  <!-- blog\n", A, f"<!-- {entry('/old')} <!-- why --> -->", B)
    assert paths_of(repaired(text).document) == ["/a", "/b"]


@pytest.mark.parametrize("cut", [CLEAN[: CLEAN.index("<priority") + 4], "op.test/z</loc></url>\n" + CLEAN[len(HEAD) :]])
def test_a_cut_off_file_warns_that_entries_may_be_missing(cut):
    reading = repaired(cut)
    assert paths_of(reading.document) == ["/a", "/b"]
    assert any("may be missing" in repair.message for repair in reading.repairs)


def test_a_file_that_mixes_pages_and_sitemaps_opens_its_pages_and_reports_the_rest():
    reading = repaired(sitemap(f"<sitemap><loc>{SITE}/more.xml</loc></sitemap>", A))
    assert paths_of(reading.document) == ["/a"]
    assert "more.xml" in reading.repairs[0].old
    assert "more.xml" in text_of(reading.document)


def test_sitemaps_under_the_wrong_root_stay_sitemaps():
    assert repaired(sitemap(A.replace("url>", "sitemap>"))).document.kind is Kind.INDEX


def test_a_loose_url_becomes_an_entry_unless_it_is_listed():
    assert paths_of(repaired(sitemap(A, f" {SITE}/b\n")).document) == ["/a", "/b"]
    assert reading_of(sitemap(A, f" {SITE}/a\n")).repairs == []


@pytest.mark.parametrize(
    "body",
    [
        f" {SITE}/a {SITE}/b\n",
        f"<url>{SITE}/a 2024-05-01</url><url loc='{SITE}/b'/>",
        f'{A}<?php echo "<url><loc>{SITE}/b</loc></url>"; ?>',
    ],
)
def test_urls_that_well_formed_xml_hides(body):
    assert paths_of(repaired(f"{HEAD}{body}</urlset>").document) == ["/a", "/b"]


def test_lines_are_those_of_the_file_on_disk():
    reading = repaired("---\na: b\n---\n\n" + HEAD + "<<<<<<< HEAD\n" + A + entry("/b?x&y") + "</urlset>")
    assert {repair.kind: repair.line for repair in reading.repairs} == {
        "front-matter": 1,
        "declaration": 4,
        "merge-conflict": 7,
        "bare-ampersand": 13,
    }
    assert reading.entry_lines() == [8, 12]


def test_what_cannot_be_repaired_is_refused_with_its_line():
    with pytest.raises(Unrepairable) as refusal:
        reading_of("\n\n" + sitemap(entry("/a", extra="<xmlns:c/>")))
    assert refusal.value.line == 7


@pytest.mark.parametrize("mention", ["&lt;loc&gt;", "&lt;image:loc&gt;"])
def test_a_damaged_feed_that_mentions_loc_is_not_unescaped(mention):
    example = f"&lt;item&gt;&lt;link&gt;{SITE}/example&lt;/link&gt;&lt;/item&gt;"
    item = f"<item><link>{SITE}/a?x&amp;copy;</link><description>{mention} {example}</description></item>"
    feed = f"<rss><channel><title>A & B</title>{item}</channel></rss>"
    assert paths_of(reading_of(feed).document) == ["/a?x&copy;"]


def test_an_escaped_sitemap_is_read_though_an_image_in_it_is_not_escaped():
    text = CLEAN.replace("<", "&lt;").replace(">", "&gt;").replace("&lt;priority", f"{image('/a.jpg')}&lt;priority")
    assert paths_of(repaired(text).document) == ["/a", "/b"]


@pytest.mark.parametrize("rel", ['"alternate"', "alternate", '"alternate<!-- was canonical -->"'])
def test_an_attribute_with_cdata_or_a_comment_keeps_its_value(rel):
    title = '<image:image><image:title>a="<![CDATA[b]]>"</image:title></image:image>'
    link = f'<xhtml:link rel={rel} href="<![CDATA[{SITE}/de?a&b]]>"/>'
    written = text_of(repaired(sitemap(entry("/a", extra=link + title))).document)
    assert f'<xhtml:link rel="alternate" href="{SITE}/de?a&amp;b"/>{title}' in written


@pytest.mark.parametrize("space", ["\xa0", "\u3000"])
def test_a_fragment_is_recognised_by_a_url_after_any_space(space):
    (page,) = reading_of(f"<loc>{space}{SITE}/a\n<priority>0.5</priority>").document.entries
    assert page.loc.strip() == f"{SITE}/a"
