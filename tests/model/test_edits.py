"""An edit changes only what it must."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.model.edits import remove_rows, set_values
from editor.model.extensions.edits import edited
from editor.model.extensions.elements import parse
from editor.model.protocol import NAMESPACE, OLD_NAMESPACE
from tests.support import HEAD, SITE, document_of, entry, image, reading_of, sitemap, text_of

HAND_MADE = (
    f"\ufeff<?xml version='1.0'?>\r\n<s:urlset xmlns:s='{NAMESPACE}' "
    "xmlns:x='urn:x'>\r\n\t<!-- Shop -->\r\n\t<s:url >\r\n"
    f"\t\t<s:loc><![CDATA[{SITE}/?a&b]]></s:loc> <!-- keep -->\r\n\t\t<s:priority> 1.00 </s:priority>\r\n"
    "\t\t<x:y a='&#38;'/>\r\n\t</s:url>\r\n</s:urlset><!-- end -->"
)


@pytest.mark.parametrize(
    ("field", "value", "old", "new"),
    [
        ("priority", "0.3", " 1.00 ", " 0.3 "),
        ("priority", None, "\r\n\t\t<s:priority> 1.00 </s:priority>", ""),
        ("loc", f"{SITE}/?c&d", "?a&b", "?c&d"),
        ("lastmod", "2024-05-01", "keep -->", "keep -->\r\n\t\t<s:lastmod>2024-05-01</s:lastmod>"),
    ],
)
def test_one_edit_changes_one_line(field, value, old, new):
    document = reading_of(HAND_MADE).document
    document.apply(set_values(document, [0], field, [value]))
    assert text_of(document) == HAND_MADE.replace(old, new)


def test_new_text_escapes_all_five_characters():
    document = document_of(entry("/a", extra=image("x")))
    document.apply(set_values(document, [0], "loc", [f"{SITE}/&'\"<>"]))
    assert text_of(document) == sitemap(entry("/&amp;&apos;&quot;&lt;&gt;", extra=image("x")))


def test_a_value_that_looks_like_markup_reads_back():
    document = document_of("/a")
    document.apply(set_values(document, [0], "loc", ["</loc><![CDATA["]))
    assert reading_of(text_of(document)).document.entries[0].loc == "</loc><![CDATA["


def test_deleting_rows_deletes_no_comment():
    document = document_of("  <!-- A -->\n", "/a", "/b", "  <!-- C -->\n", entry("/c").rstrip() + " <!-- new -->\n")
    document.apply(remove_rows(document, [0, 2]))
    assert text_of(document) == sitemap("  <!-- A -->\n", "/b", "  <!-- C -->\n  <!-- new -->\n")


def test_the_schema_location_follows_the_namespace():
    def root(namespace):
        return (
            f'<urlset xmlns="{namespace}" xmlns:xsi="urn:xsi" xsi:schemaLocation="{namespace} {namespace}/sitemap.xsd">'
        )

    frame = reading_of(sitemap("/a").replace(HEAD, root(OLD_NAMESPACE))).document.frame
    assert frame.in_namespace(NAMESPACE).root_tag == root(NAMESPACE)


@given(st.lists(st.sampled_from(["keep", "remove", "replace"]), min_size=1, max_size=6))
def test_edits_of_several_extensions_at_once_give_what_they_would_one_by_one(plan):
    document = document_of(entry("/a", extra="\n  ".join(image(f"{SITE}/{n}.jpg") for n in range(len(plan)))))
    page, new_xml = document.entries[0], {"remove": "", "replace": image(f"{SITE}/new.jpg")}
    splices = [
        (element, new_xml[act])
        for element, act in zip(parse(page, document.frame).elements, plan, strict=True)
        if act != "keep"
    ]
    one_by_one = page
    for splice in reversed(splices):
        one_by_one = edited(one_by_one, [splice])
    assert edited(page, splices) == one_by_one
