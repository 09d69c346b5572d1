"""Typed XML becomes an ordinary Change, and leaves every other byte alone."""

import re

import pytest

from editor.lines.segments import Position, Segments
from editor.model.edits import after
from editor.operations.file.typed_xml import XmlMistake, excerpt_at, retyped
from tests.support import SITE, entry, image, reading_of, sitemap, text_of

TEXT = sitemap("/a", "  <!-- blog -->\n", entry("/b", priority="0.3"), "/c")


def retype(text, old, new):
    """Types `new` for `old` in the excerpt that holds it, and gives the document."""
    document = reading_of(text).document
    segments = Segments(document)
    start, _ = segments.find(re.compile(re.escape(old).replace("\n", "r?\n")), Position(0))
    excerpt = excerpt_at(segments, start)
    typed = segments.text(excerpt.segment)[excerpt.start : excerpt.end].replace("\r\n", "\n")
    assert old in typed
    change = retyped(segments, excerpt, typed.replace(old, new))
    document.apply(change)
    assert document.files[0].size == len(text_of(document).encode())
    assert text_of(after(document, change.inverse())) == text
    return document


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("0.3", "0.9"),
        ("0.3</priority>", f"0.3</priority>\n  </url>\n  <url>\n    <loc>{SITE}/new</loc>"),
        ("/c</loc>\n  </url>", "/c</loc>\n  </url>\n  <!-- end -->"),
        ("/a</loc>\n  </url>", "/a</loc>\n  </url> <!-- home -->"),
        ("<!-- blog -->", f"<!-- news -->\n{entry('/new')}  <!-- blog -->"),
        ("<urlset", '<?xml-stylesheet href="s.xsl"?>\n<urlset'),
        ('0.9">', f'0.9">\n{entry("/first")}  <!-- pages -->'),
        ("</urlset>", f"{entry('/last')}</urlset>\n<!-- made by hand -->"),
    ],
)
def test_the_file_becomes_what_was_typed(old, new, newline):
    document = retype(TEXT.replace("\n", newline), old, new)
    assert text_of(document) == TEXT.replace(old, new).replace("\n", newline)
    assert [row.values for row in document.entries] == [
        row.values for row in reading_of(text_of(document)).document.entries
    ]


@pytest.mark.parametrize("old", [entry("/b", priority="0.3"), "  <!-- blog -->\n", entry("/c")])
def test_an_emptied_excerpt_leaves_no_blank_line(old):
    assert text_of(retype(TEXT, old.rstrip(), "")) == TEXT.replace(old, "")


def test_an_entry_keeps_its_identity_when_another_is_typed_above_it():
    document = reading_of(TEXT).document
    segments, old = Segments(document), document.entries[2]
    document.apply(retyped(segments, excerpt_at(segments, Position(3, 9)), entry("/new") + entry("/c", priority="1")))
    assert (document.entries[3].id, document.entries[3].priority) == (old.id, "1")


def test_an_image_brings_its_namespace():
    typed = f"/a</loc>\n    {image('/p.jpg')}"
    assert text_of(retype(sitemap("/a"), "/a</loc>", typed)) == sitemap(entry("/a", extra=image("/p.jpg")))


def test_entries_can_be_typed_into_a_root_that_closes_itself():
    empty = sitemap().replace(">\n</urlset>", "/>")
    assert text_of(retype(empty, "/>", f">\n{entry('/a')}</urlset>")) == sitemap("/a")


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("</priority>", "", 3, "<priority> is not closed"),
        ("</priority>", "</priority", 3, "lacks its closing >"),
        ("/b<", "/b?x&y<", 2, "bare &"),
        ("0.3", "1 < 2", 3, "&lt;"),
        ("blog -->", "blog", 1, "comment is not closed"),
        ("<!-- blog -->", f"{SITE}/loose", 1, "outside any entry"),
        ("<!-- blog -->", "</url>", 1, "</url> closes a tag that is not open"),
        ("UTF-8", "latin-1", 1, "always saved as UTF-8"),
        ("<urlset", "<sitemapindex", 2, "<sitemapindex>|not open"),
        ("</urlset>", "", 1, "<urlset> is not closed"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, line, said):
    with pytest.raises(XmlMistake, match=said) as raised:
        retype(TEXT, old, new)
    assert raised.value.line == line


def test_a_namespace_in_use_must_stay():
    with pytest.raises(XmlMistake, match="xmlns:image must stay"):
        retype(sitemap(entry("/a", extra=image("/p.jpg"))), "xmlns:image", "xmlns:picture")
