"""Any line of a file is found without writing the file out."""

import random
import re

import pytest

from editor.lines.file_text import FileText
from editor.lines.line_counts import LineCounts
from editor.lines.line_spans import LONGEST_LINE
from editor.lines.segments import Position, Segments, search_pattern
from editor.model.edits import remove_rows, set_values
from editor.operations.rows.edits import duplicate_rows, move_rows_to
from tests.formats.xml.repair.damage import intact_sitemap
from tests.support import SITE, document_of, entry, image, reading_of, sitemap, text_of


def file_text(text):
    return FileText.counted(Segments(reading_of(text).document))


def numbered(text):
    """The file's lines, put together again from those that are shown."""
    lines = {}
    for line in map(text.line, range(text.line_count)):
        assert line.is_continued == (line.number in lines)
        lines[line.number] = lines.get(line.number, "") + line.text
    return lines


@pytest.mark.parametrize("seed", range(40))
def test_the_lines_are_those_of_the_file(seed):
    text, _ = intact_sitemap(random.Random(seed))
    assert numbered(file_text(text)) == dict(enumerate(text.splitlines(), 1))


def test_a_file_on_one_line_is_shown_with_an_entry_to_a_line():
    text = file_text(re.sub(r">\s+<", "><", sitemap("/a", "/b")))
    assert [text.line(place)[2:4] for place in (1, 2, 3)] == [
        (f"<url><loc>{SITE}/a</loc></url>", 1),
        (f"<url><loc>{SITE}/b</loc></url>", 1),
        ("</urlset>", 1),
    ]


def test_a_huge_line_is_shown_in_parts():
    source = sitemap("/a", "/" + "x" * 5000, "/b")
    text = file_text(source)
    assert max(len(text.line(place).text) for place in range(text.line_count)) == LONGEST_LINE
    assert numbered(text) == dict(enumerate(source.splitlines(), 1))


@pytest.mark.parametrize("is_one_line", [False, True])
def test_every_line_and_column_leads_to_its_character(is_one_line):
    source = sitemap("<!-- top -->\n", "/a", entry("/b", extra=image("/p.jpg")))
    source = re.sub(r">\s+<", "><", source) if is_one_line else source
    text = file_text(source)
    for number, line in enumerate(source.splitlines(), 1):
        for column in range(1, len(line) + 1):
            segment, offset = text.position_of(number, column)
            assert text.segments.text(segment)[offset] == line[column - 1]
        segment, offset = text.position_of(number)
        assert text.segments.text(segment)[offset] == "<"


def test_the_counts_follow_edits_in_a_long_file():
    document = document_of(*(f"/{number}" for number in range(700)))
    counts = LineCounts(document.entries)
    for plan in (
        lambda: set_values(document, [3, 300], "priority", ["0.1", "0.2"]),
        lambda: remove_rows(document, [0, 255, 256, 699]),
        lambda: duplicate_rows(document, [2, 511]),
        lambda: move_rows_to(document, [2, 3], 600, 0),
    ):
        document.apply(change := plan())
        counts.follow(change)
        assert numbered(FileText(Segments(document), counts)) == dict(enumerate(text_of(document).splitlines(), 1))


@pytest.mark.parametrize(
    ("typed", "spelt"), [("A=1&b", "a=1&amp;b"), ("상품", "%EC%83%81%ED%92%88"), ("<LOC>", "<loc>")]
)
def test_text_is_found_however_the_file_spells_it(typed, spelt):
    segments = Segments(document_of("/?a=1&amp;b", "/%EC%83%81%ED%92%88"))
    for backwards in (False, True):
        assert (
            segments.between(*segments.find(search_pattern(typed), Position(segments.tail), backwards=backwards))
            == spelt
        )
    assert segments.find(search_pattern(f"{typed}?!"), Position(1)) is None
