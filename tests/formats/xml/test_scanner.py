"""The scanner reads large files in runs, and a chunk at a time. Neither may change what is read."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.formats.writer import xml_bytes
from editor.formats.xml import scanner
from editor.formats.xml.entry_reader import EntryReader
from editor.model.edits import set_values
from editor.model.protocol import FIELDS, NAMESPACE, USUAL_NAMESPACES
from tests.benchmarks import shapes
from tests.checks.rules.cases import PIC, news, page_map, video
from tests.checks.rules.test_prefilters import assert_the_same_without_prefilters
from tests.support import (
    SITE,
    image,
    link,
    odd_sitemaps,
    reading_of,
    rows_by_lxml,
    rows_of,
    site_of,
    sitemap,
    unprefixed,
)

TEXTS = st.lists(
    st.sampled_from([*"ab '\">]-한🌿\n", "&amp;", "&#38;", "&#x27;", "&apos;", "&#32;", "\r\n", "<!-- a-b -->"]),
    max_size=4,
).map(lambda parts: "".join(parts).replace("]]>", "]>"))
SPELLINGS = st.sampled_from(["{}"] * 3 + ["<![CDATA[{}]]>", " {}\n", "\n<![CDATA[ {} ]]>\n", "<![CDATA[{}]]>x"])
VALUES = st.builds(str.format, SPELLINGS, TEXTS | TEXTS.map(f"{SITE}/".__add__))
ATTRIBUTES = st.sampled_from([" ", ' xmlns=""', f'\nxmlns="{NAMESPACE}"', ' xmlns:image="a:b"', ' id="a>"', ' id="/"'])
CHILDREN = st.one_of(
    st.builds("<{0}>{1}</{0}>".format, st.sampled_from([*FIELDS, "title"]), VALUES),
    st.builds("<{0}{1}>{2}</{0}>".format, st.sampled_from(FIELDS), ATTRIBUTES, VALUES),
    st.builds(image, VALUES),
    st.builds(page_map, VALUES),
    st.builds(lambda title: video(title=title), VALUES),
    st.sampled_from([news(), link("en", "/"), image(PIC), "<image:image/>", "<lastmod/>", "<!-- </url> -->", "\n  "]),
    st.builds(unprefixed, st.builds(image, VALUES) | st.sampled_from([news(), video(), link("en", "/")])),
    st.sampled_from(['<image xmlns=""><loc>a</loc></image>', "<image:image><image>a</image></image:image>"]),
)
ENTRIES = st.builds(
    "{}<url{}><loc>{}</loc>{}</url>{}".format,
    st.sampled_from(["", "\n", "\r\n\t", "\n<!-- 글 -->\n"]),
    st.just("") | ATTRIBUTES,
    VALUES.map(f"{SITE}/".__add__) | VALUES,
    st.lists(CHILDREN, max_size=4).map("".join),
    st.sampled_from(["", "", " <!-- new -->"]),
)


def read(text, *, in_runs, chunk_bytes=2**14):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanner, "_WORTH_RUNS", 0 if in_runs else 2**40)
        patch.setattr(scanner, "_SHORTEST_CHUNK", chunk_bytes)
        patch.setattr(scanner, "_LONGEST_CHUNK", 2 * chunk_bytes)
        return reading_of(text)


def after_an_edit(document):
    rows = range(len(document.entries))
    document.apply(set_values(document, rows, "priority", ["0.25"] * len(rows)))
    return xml_bytes(document)


def assert_read_alike(text, chunk_bytes):
    quick, careful = read(text, in_runs=True, chunk_bytes=chunk_bytes), read(text, in_runs=False)
    assert rows_of(quick.document) == rows_of(careful.document)
    assert [entry.extensions for entry in quick.document.entries] == [
        entry.extensions for entry in careful.document.entries
    ]
    assert [repair.kind for repair in quick.repairs] == [repair.kind for repair in careful.repairs]
    assert quick.entry_lines() == careful.entry_lines()
    if not quick.repairs:
        assert xml_bytes(quick.document) == text.encode()
        if not re.search('xmlns="(?:urn:x)?"', text):  # we read entries outside the namespace, and lxml finds none
            assert rows_of(quick.document) == rows_by_lxml(text.encode())
    assert after_an_edit(quick.document) == after_an_edit(careful.document)


@given(odd_sitemaps(), st.sampled_from([16, 200, 2**14]))
def test_markup_in_any_spelling(text, chunk_bytes):
    assert_read_alike(text, chunk_bytes)


@given(st.lists(ENTRIES, min_size=1, max_size=5), st.sampled_from([16, 200, 2**14]))
def test_entities_comments_and_wide_letters_anywhere(entries, chunk_bytes):
    assert_read_alike(site_of(*entries, *entries), chunk_bytes)


@pytest.mark.parametrize("shape", shapes.NAMES)
def test_each_generators_shape_is_read_as_lxml_reads_it_and_checked_by_every_rule(shape):
    text = "".join(shapes.chunks_of(shape, 300))
    assert_read_alike(text, 2**12)
    assert_the_same_without_prefilters(reading_of(text).document)


@pytest.mark.parametrize("shape", shapes.NAMES)
def test_no_shape_is_read_entry_by_entry(shape, monkeypatch):
    asked, careful_read = [], EntryReader.read
    monkeypatch.setattr(EntryReader, "read", lambda *arguments: asked.append(1) or careful_read(*arguments))
    assert len(reading_of("".join(shapes.chunks_of(shape, 1000))).document.entries) == 1000
    assert len(asked) < 50


@pytest.mark.parametrize(
    "odd",
    [
        f'<url xmlns="urn:x"><loc xmlns="{NAMESPACE}">{SITE}/a</loc><featured/></url>',
        f'<url><loc href="{SITE}/a"></loc></url>',
        f'<url loc="{SITE}/a"><loc></loc></url>',
        f'<url xmlns:sm="{NAMESPACE}"><loc>{SITE}/a</loc><sm:title>Tea</sm:title></url>',
    ],
)
def test_attributes_that_change_what_an_entry_holds(odd):
    text = site_of("/first", odd, odd)
    assert_read_alike(text, 2**14)
    assert xml_bytes(read(text, in_runs=True).document) == xml_bytes(read(text, in_runs=False).document)


def test_an_element_in_the_roots_own_namespace_is_no_extension_whatever_that_is():
    text = site_of(f"<url><loc>{SITE}/a</loc>{unprefixed(link('en', '/'))}</url>")
    text = text.replace(NAMESPACE, USUAL_NAMESPACES["xhtml"])
    assert read(text, in_runs=True).document.entries[0].extensions == ()


@pytest.mark.parametrize(("line_end", "padding", "count"), [("\r", 0, 3000), ("\n", 5000, 30)])
def test_a_comment_stays_with_the_entry_before_it_however_long_the_line(line_end, padding, count):
    lines = (f"<url><loc>{SITE}/{n}</loc></url> <!-- page {n}{' ' * padding} -->{line_end}" for n in range(count))
    entries = reading_of(sitemap("".join(lines))).document.entries
    assert [f"page {number} " in entry.xml for number, entry in enumerate(entries)] == [True] * count
