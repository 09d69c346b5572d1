"""Reading and editing the details of images, videos and news."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from editor.checks.checker import Checker
from editor.formats.common.read_result import ReadOptions
from editor.formats.loader import load_bytes, mapped
from editor.formats.writer import file_chunks, left_out
from editor.model.extensions import items
from editor.model.extensions.elements import parse
from editor.model.extensions.item_kinds import IMAGE, NEWS, VIDEO
from editor.model.markup import as_value
from editor.model.pages.merge import content_of
from editor.operations.exchange.import_plan import plan_import
from editor.operations.items.bulk_edits import ReplaceInDetails, SetDetail
from editor.operations.items.media_grid import MediaGrid
from editor.operations.recipes.steps import Step
from editor.query.filters import Filter
from editor.working.draft import Draft
from tests.extended import declared, news, video
from tests.support import SITE, entry, image, paths_of, reading_of, text_of

TITLE, DURATION = VIDEO.details[:2]
TRICKY = (
    "<!-- <video:video><video:title>No</video:title></video:video> -->"
    "<video:video><!-- <video:title>Old</video:title> --><video:title><![CDATA[</video:video> & co]]></video:title>"
    "<video:player_loc autoplay='a>b'>https://p.test/1</video:player_loc><video:duration/></video:video><video:video/>"
)
RICH = "".join(f"<video:tag>{tag}</video:tag>" for tag in ("tea", "hot, or iced", "rock;roll", '"best"'))
RICH += '<video:restriction relationship="deny">GB US</video:restriction>'
CAPTIONED = image(f"{SITE}/b.jpg").replace("</image:image>", "<image:caption>=Cup</image:caption></image:image>")
PAGES = (
    entry("/a", extra=video("one") + video("two", "700", RICH)),
    entry("/b", extra=image(f"{SITE}/a.jpg") + CAPTIONED + news("Hi")),
    entry("/c"),
)


def document_with(*entries):
    return reading_of(declared(*entries)).document


def edited(document, cells, kind=VIDEO):
    document.apply(MediaGrid(kind).editing(document, cells))
    return text_of(document)


def test_comments_and_cdata_hold_no_tags():
    first, second = items.items_of(document_with(entry("/a", extra=video("x") + TRICKY)).entries[0], VIDEO)[1:]
    assert [items.detail_of(first, TITLE), items.detail_of(second, TITLE)] == ["</video:video> & co", ""]


@given(
    st.sampled_from([one for one in VIDEO.details if one.type not in ("list", "relation")]),
    st.integers(0, 2),
    st.text(),
)
def test_a_detail_reads_back_and_nothing_else_changes(detail, number, text):
    def values():
        found = parse(document.entries[0], document.frame).of("video")
        return {(place, part.name): part.text for place, one in enumerate(found) for part in one.children if part.text}

    document, value = document_with(entry("/a", extra=video("x") + TRICKY)), as_value(text) or ""
    expected = {key: text for key, text in (values() | {(number, detail.name): value}).items() if text}
    etree.fromstring(edited(document, {(0, number): {detail: value}}).encode())
    assert values() == expected


def test_a_new_detail_gets_its_own_line_in_the_schemas_order():
    lines = ["<video:video>", "  <video:title>A</video:title>", "  <video:live>no</video:live>", "</video:video>"]
    document = document_with(entry("/a", extra="\n    ".join(["", *lines])))
    before = text_of(document)
    new_line = "</video:title>\n      <video:duration>5</video:duration>"
    assert edited(document, {(0, 0): {DURATION: "5"}}) == before.replace("</video:title>", new_line)
    assert edited(document, {(0, 0): {DURATION: ""}}) == before


@pytest.mark.parametrize("kind", [IMAGE, VIDEO, NEWS])
def test_an_item_that_is_filled_in_backwards_is_sound(kind):
    examples = {"address": f"{SITE}/v.mp4", "date": "2999-01-01", "flag": "no", "language": "en", "text": "A & B"}
    document = document_with(entry("/a"))
    document.apply(MediaGrid(kind).adding(document, [0], {}))
    for detail in reversed(kind.details):
        relation = "allow US" if detail.name == "restriction" else "deny tv"
        edited(
            document,
            {(0, 0): {detail: relation if detail.type == "relation" else examples.get(detail.type, "3")}},
            kind,
        )
    (element,) = parse(document.entries[0], document.frame).elements
    names = [part.name for part in element.descendants()]
    assert names == sorted(names, key=kind.order.index)
    assert {rule.name for rule in Checker(reading_of(text_of(document)).document).counts()} <= {"extension-deprecated"}


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("video.duration>10:00", ["/a"]),
        ("video.title:TW*|three", ["/a"]),
        ("news.publication_date:2025 image.caption:none", ["/b"]),
        ("-video.tag:*tea*", ["/b", "/c"]),
        ("path:/a|/c", ["/a", "/c"]),
        ("hreflang.pt-BR:*", []),
        ("hreflang.es-419:none Video.title:*", ["/a"]),
        ("/b*", ["/b"]),
        ("*.test/c", ["/c"]),
        ('"/b*"', []),
    ],
)
def test_filters(text, paths):
    working = Draft(document_with(*PAGES))
    assert [paths_of(working.document)[row] for row in Filter(text).rows(working)] == paths


def test_operations_change_only_their_detail():
    working = Draft(document_with(*PAGES))
    before = text_of(working.document)
    for operation in (ReplaceInDetails("image.loc", SITE, "https://cdn.test"), SetDetail("video.duration", "1:00")):
        working.apply(Step(operation).plan(working).change)
    expected = before.replace(f"<image:loc>{SITE}", "<image:loc>https://cdn.test").replace(">90<", ">60<")
    assert text_of(working.document) == expected.replace(">700<", ">60<")


def exported(document, target="csv"):
    return b"".join(file_chunks(document, target, with_extensions=True))


@pytest.mark.parametrize("target", ["csv", "xlsx"])
def test_all_of_it_goes_out_to_a_table_and_comes_back(target):
    def contents(document):
        return [set(map(content_of, parse(one, document.frame).elements)) for one in document.entries]

    document = document_with(*PAGES)
    reading = mapped(load_bytes(exported(document, target)), ReadOptions())
    assert contents(reading.document) == contents(document)
    assert (reading.notices, left_out(document, target, with_extensions=True)) == ([], [])
    for mode in ("update", "replace"):
        assert not plan_import(
            document, reading.document, mode, columns=reading.columns, details=reading.details
        ).change


@pytest.mark.parametrize("mode", ["update", "replace"])
def test_a_table_changes_only_the_edited_cells_of_listed_pages(mode):
    document = document_with(*PAGES)
    before, table = text_of(document), exported(document).replace(b",two,", b",Two,").replace(b",Hi,", b",Hello,")
    reading = mapped(load_bytes(table), ReadOptions())
    document.apply(
        plan_import(document, reading.document, mode, columns=reading.columns, details=reading.details).change
    )
    assert text_of(document) == before.replace(">two<", ">Two<").replace(">Hi<", ">Hello<")


def test_what_a_table_cannot_carry_is_said():
    priced = document_with(entry("/a", extra=video("one", more='<video:price currency="EUR">1</video:price>')))
    assert "rare tags" in left_out(priced, "csv", with_extensions=True)[0]


def titles_after(table, mode, names=("one", "two")):
    document = document_with(entry("/a", extra="".join(map(video, names))))
    reading = mapped(load_bytes(table(document)), ReadOptions())
    document.apply(
        plan_import(document, reading.document, mode, columns=reading.columns, details=reading.details).change
    )
    return [items.detail_of(item, TITLE) for item in items.items_of(document.entries[0], VIDEO)]


@pytest.mark.parametrize("mode", ["update", "replace"])
def test_a_column_is_for_the_video_of_its_number(mode):
    assert titles_after(lambda _: f"URL,video 1 title,video 2 title\n{SITE}/a,,New".encode(), mode) == ["one", "New"]


def test_a_video_with_another_address_and_title_is_added():
    table = f"URL,video 1 title,video 1 content_loc\n{SITE}/a,three,{SITE}/3.mp4".encode()
    assert titles_after(lambda _: table, "update") == ["one", "two", "three"]


def test_replacing_removes_a_video_whose_cells_are_empty_and_none_that_has_no_columns():
    def without_the_first(document):
        return exported(document).replace(f"v0,90,{SITE}/v0.jpg,About it,{SITE}/v0.mp4".encode(), b",,,,")

    names = [f"v{number}" for number in range(23)]
    assert titles_after(without_the_first, "replace", names) == names[1:]


def test_a_namesake_inside_another_extension_is_no_image():
    product = '<p:product xmlns:p="urn:p"><p:image>x.jpg</p:image></p:product>'
    assert items.items_of(document_with(entry("/a", extra=product + image("/i.jpg"))).entries[0], IMAGE) == [
        image("/i.jpg")
    ]
