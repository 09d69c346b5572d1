import gzip
import random

import pytest

from editor.base.errors import SitemapError
from editor.base.progress import Cancelled
from editor.files.file_reader import read_file
from editor.formats.common import limits
from editor.formats.common.read_result import ReadOptions
from editor.formats.generators import generator_of
from tests.formats import fuzz
from tests.support import HEAD, SITE, entry, paths_of, reading_of, rows_of, sitemap, text_of, write_text

KOREAN = sitemap("/위키/검색엔진", "/사이트맵/소개")


@pytest.fixture
def read_bytes(tmp_path):
    def read_bytes(data, **options):
        (tmp_path / "file").write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_file(tmp_path / "file", ReadOptions(**options)).reading

    return read_bytes


@pytest.mark.parametrize("encoding", ["EUC-KR", "UTF-16"])
def test_a_declared_encoding_is_read_and_written_as_utf_8(read_bytes, encoding):
    reading = read_bytes(KOREAN.replace("UTF-8", encoding).encode(encoding))
    assert text_of(reading.document) == KOREAN
    assert reading.repairs[0].kind == "encoding"


def test_a_named_encoding_wins_and_an_unknown_one_is_refused(read_bytes):
    assert text_of(read_bytes(KOREAN.encode("euc-kr"), encoding="euc-kr").document) == KOREAN
    with pytest.raises(SitemapError, match="not a known text encoding"):
        read_bytes(KOREAN, encoding="rot13")


def test_many_control_characters_dont_make_a_file_binary(read_bytes):
    assert paths_of(read_bytes(sitemap("/a\0\x01\x02\x1b") + "\0" * 50).document) == ["/a"]


def test_gzip_is_known_by_its_content_even_twice_over_or_cut_short(read_bytes):
    text = sitemap(*(f"/{number * 7919}" for number in range(3000)))
    packed = gzip.compress(text.encode())
    assert (read_bytes(packed).compressed, read_bytes(packed).repairs) == (True, [])
    assert text_of(read_bytes(gzip.compress(packed)).document) == text
    cut = read_bytes(packed[: len(packed) // 2])
    assert 1000 < len(cut.document.entries) < 3000
    assert any("cut short" in repair.message for repair in cut.repairs)


@pytest.mark.parametrize(
    ("content", "what"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("<!doctype html><html><a href='https://shop.test/'>x</a>", "HTML web page"),
        ("<br />\n<b>Fatal error</b>: Uncaught Error in /x.php", "error message"),
        ('Traceback (most recent call last):\n  File "/a.py", line 1\nKeyError: 1', "stack trace"),
        ("User-agent: *\nSitemap: https://shop.test/s.xml", "robots.txt"),
        ('{"urls": ["https://shop.test/"]}', "JSON"),
        ("<?xml version='1.0'?><Error><Code>AccessDenied</Code></Error>", "begins with <Error>"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
        ("<html><body>Error: no <urlset> found</body></html>", "HTML web page"),
        ("name,price\nTea,3\n", "No URLs"),
        (sitemap("{% for p in pages %}", entry("{{ p.url }}"), "{% endfor %}"), "generated sitemap"),
        ("<?php foreach ($pages as $p) echo url($p);", "generated sitemap"),
    ],
)
def test_what_is_not_a_sitemap_is_named(read_bytes, content, what):
    with pytest.raises(SitemapError, match=what):
        read_bytes(content)


def test_a_template_with_literal_urls_opens_with_its_placeholders():
    reading = reading_of(
        sitemap("/a", "{% for p in pages %}", entry("{{ p.url }}"), "{% endfor %}", entry("<?= $url ?>"))
    )
    assert paths_of(reading.document) == ["/a", "{{ p.url }}", "<?= $url ?>"]
    assert reading.holds_code
    assert "template" in reading.notices[0]


def test_a_template_quoted_in_a_comment_is_no_code():
    assert not reading_of(sitemap("/a", "<!-- {% if old %} <?php -->")).holds_code


def test_rss_and_atom():
    rss = (
        f"<rss><channel><link>{SITE}/</link><item><link>{SITE}/a?x&y</link>"
        f"<pubDate>Sat, 13 Dec 2025 10:54:11 EST</pubDate></item><item><guid>{SITE}/b</guid></item></channel></rss>"
    )
    atom = (
        f'<feed xmlns="http://www.w3.org/2005/Atom" xml:base="{SITE}/"><entry><link rel="edit" href="/no"/>'
        '<link href="c"/><updated>2024-05-01T10:00:00Z</updated></entry></feed>'
    )
    assert [row[:2] for text in (rss, atom) for row in rows_of(reading_of(text).document)] == [
        (f"{SITE}/a?x&y", "2025-12-13T10:54:11-05:00"),
        (f"{SITE}/b", None),
        (f"{SITE}/c", "2024-05-01T10:00:00Z"),
    ]


@pytest.mark.parametrize("ending", ["", "</item></channel></rss><script>", "<dc:x/><br></item></channel></rss>"])
def test_a_damaged_feed_gives_its_links(ending):
    quoted = f"<description><![CDATA[<url><loc>{SITE}/no</loc></url>]]></description>"
    feed = f"<rss><channel>\n<item>{quoted}<link>{SITE}/a</link></item>\n<item><link>{SITE}/b?x&y</link>{ending}"
    assert paths_of(reading_of(feed).document) == ["/a", "/b?x&y"]


@pytest.mark.parametrize("form", [sitemap("/&e;"), f"<rss><item><link>{SITE}/&e;</link></item></rss>"])
def test_entities_are_never_expanded_or_fetched(tmp_path, form):
    write_text(tmp_path / "secret", "hidden")
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    assert paths_of(reading_of(doctype + form.removeprefix(HEAD.partition("\n")[0])).document) == ["/&e;"]


@pytest.mark.parametrize(
    ("limit", "content", "message"),
    [
        ("MAX_FILE_BYTES", sitemap(*["/a"] * 200), "larger than the limit"),
        ("MAX_FILE_BYTES", gzip.compress(b" " * 100_000), "after unpacking"),
        ("MAX_OPEN_ENTRIES", sitemap(*["/a"] * 2000), "more entries"),
        ("MAX_OPEN_ENTRIES", f"{SITE}/a\n" * 2000, "more entries"),
        ("MAX_CELLS", f"url,{'x,' * 2000}\n{SITE}/a\n", "more cells"),
        ("MAX_REPAIRS", sitemap("/" + "&" * 2000), "more repairs"),
        ("MAX_OPEN_ENTRIES", sitemap(entry("/a", extra="<x>" * 200 + "</x>" * 200)), "nested deeper"),
        ("MAX_OPEN_ENTRIES", sitemap(entry("/a", extra="<x>" * 90_000 + "</x>" * 90_000)), "nested deeper"),
    ],
    ids=range(8),
)
def test_past_a_limit_comes_a_refusal_that_names_it(read_bytes, monkeypatch, limit, content, message):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(SitemapError, match=message):
        read_bytes(content)


def test_reading_can_be_cancelled(tmp_path):
    def cancel(_):
        raise Cancelled

    write_text(tmp_path / "file", sitemap("/a"))
    with pytest.raises(Cancelled):
        read_file(tmp_path / "file", ReadOptions(), cancel)


def test_mutated_files_open_or_are_refused(tmp_path):
    chance = random.Random(1)
    samples, opened = fuzz.built_in_samples(chance), 0
    for _ in range(400):
        (tmp_path / "file").write_bytes(fuzz.mutated(chance.choice(samples), chance))
        opened += fuzz.opens(tmp_path / "file")
    assert opened > 300


@pytest.mark.parametrize(
    ("comment", "name"),
    [
        ("XML Sitemap generated by Yoast SEO", "Yoast SEO"),
        ("Generated by Acme Maps 2.1 on Monday", "Acme Maps 2.1"),
        ("built by hand", None),
    ],
)
def test_the_generator_is_named(comment, name):
    assert generator_of(reading_of(f"{sitemap('/a')}<!-- {comment} -->").document.frame, "") == name
