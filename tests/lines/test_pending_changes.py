"""What Changes shows, put on the file on disk, gives what Save writes."""

import random
import re
from functools import partial

import pytest

from editor.base.errors import SitemapError
from editor.files.file_opener import open_file
from editor.formats.common.read_result import ReadOptions
from editor.formats.writer import xml_bytes
from editor.formats.xml.judge import is_well_formed
from editor.lines.disk_files import DiskFiles
from editor.lines.pending_changes import pending_changes
from editor.lines.segments import Position, Segments
from editor.model.edits import after, remove_rows, set_values
from editor.operations.file.reversion import reverted
from editor.operations.file.typed_xml import excerpt_at, retyped
from editor.operations.rows.edits import duplicate_rows, move_rows_to
from editor.operations.urls import images_and_links
from editor.working.working_copy import WorkingCopy
from tests.formats.xml.repair.damage import DAMAGES, intact_sitemap
from tests.support import SITE, entry, image, index_of, sitemap, text_of, write_text


@pytest.fixture
def opened(tmp_path):
    def open_text(text, name="sitemap.xml"):
        (path := tmp_path / name).write_bytes(text.encode())
        return WorkingCopy.open(open_file(path, ReadOptions()))

    return open_text


def pending(working):
    return pending_changes(working, DiskFiles(working))


def shown(changes):
    return [
        f"{sign}{line.number} {line.text.strip()}"
        for pair in changes.pairs
        for run in changes.lines_of(pair)
        for sign, lines in zip("-+", run, strict=True)
        for line in lines
    ]


def patched(changes):
    """The segments on disk that no pair names, with the new ones of the pairs put in their places."""
    old, replaced = changes.disk.segments, {old for old, _ in changes.pairs}
    kept = (text for segment, text in old.texts(range(old.tail + 1)) if segment not in replaced)
    new = {new for _, new in changes.pairs}
    return "".join(
        changes.new.text(segment) if segment in new else next(kept) for segment in range(changes.new.tail + 1)
    )


def edit_at_random(working, chance):
    for _ in range(chance.randint(0, 4)):
        document = working.document
        rows = sorted(chance.sample(range(len(document.entries)), min(2, len(document.entries))))
        makers = (
            partial(set_values, document, rows, "priority", ["0.1", None]),
            partial(remove_rows, document, rows[:1]),
            partial(duplicate_rows, document, rows),
            partial(move_rows_to, document, rows, chance.randint(0, len(document.entries)), 0),
        )
        working.apply(chance.choice(makers)())


@pytest.mark.parametrize("damage", DAMAGES)
def test_the_segments_are_the_disk_and_the_pairs_make_the_saved_file(opened, damage):
    for seed in range(6):
        chance = random.Random(seed)
        text = DAMAGES[damage](intact_sitemap(chance)[0], chance)
        try:
            working = opened(text)
        except SitemapError:
            continue
        disk = DiskFiles(working).as_opened(0)
        assert "".join(text for _, text in disk.segments.texts(range(disk.segments.tail + 1))) == text
        assert sum(map(len, disk.repairs.values())) == working.repair_count - (damage == "front matter")
        edit_at_random(working, chance)
        assert next(map(patched, pending(working)), text) == working.source.front_matter + text_of(working.document)


@pytest.mark.parametrize("damage", DAMAGES)
def test_the_line_of_a_url_on_disk_leads_to_its_entry(opened, damage):
    text = DAMAGES[damage](sitemap("/p0?a&amp;b", entry("/p1", None, "weekly"), "/p2"), random.Random(1))
    disk = DiskFiles(opened(text)).as_opened(0)
    for number, line in enumerate(text.split("\n"), 1):
        if (found := re.search(r"/p\d", line)) and disk.segments.tail == 4:
            segment, _ = disk.text().position_of(number, found.start() + 1)
            assert found[0] in disk.segments.entry(segment).loc


def test_an_edit_and_a_repair_are_one_line_each(opened):
    working = opened(sitemap("/a?x&y", entry("/b", priority="0.3")))
    working.apply(set_values(working.document, [1], "priority", ["0.6"]))
    (changes,) = pending(working)
    assert shown(changes) == [
        f"-4 <loc>{SITE}/a?x&y</loc>",
        f"+4 <loc>{SITE}/a?x&amp;y</loc>",
        "-8 <priority>0.3</priority>",
        "+8 <priority>0.6</priority>",
    ]
    assert [changes.is_edited(pair) for pair in changes.pairs] == [False, True]


@pytest.mark.parametrize(
    "damage",
    [
        *DAMAGES.values(),
        lambda text, _: text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"),
        lambda text, _: f"{SITE}/loose\n{text}",
    ],
)
def test_nothing_that_a_repair_changed_counts_as_an_edit(opened, damage):
    chance = random.Random(2)
    working = opened(damage(intact_sitemap(chance)[0], chance))
    assert [pair for changes in pending(working) for pair in changes.pairs if changes.is_edited(pair)] == []


def test_a_missing_end_tag_is_one_added_line(opened):
    (changes,) = pending(opened(sitemap("/a", "/b").replace("  </url>\n", "", 1)))
    assert shown(changes) == ["+5 </url>"]


def test_an_entry_that_moves_far_leaves_the_others_alone(opened):
    working = opened(sitemap(*(f"/{number}" for number in range(50))))
    working.apply(move_rows_to(working.document, [0], 50, 0))
    assert pending(working)[0].pairs == [(1, None), (None, 50)]


def test_nothing_is_pending_after_an_edit_is_typed_back_or_saved(opened):
    working = opened("---\nlayout: null\n---\n" + sitemap(entry("/a", priority="0.3")))
    for value, files in (("0.4", 1), ("0.3", 0), ("0.5", 1)):
        working.apply(set_values(working.document, [0], "priority", [value]))
        assert len(pending(working)) == files
    assert shown(pending(working)[0]) == ["-8 <priority>0.3</priority>", "+8 <priority>0.5</priority>"]
    working.mark_saved(working.plan_save(working.source.path).write())
    assert pending(working) == []


def test_another_programs_change_shows_as_what_save_would_undo(opened):
    working = opened(sitemap("/a", "/b"))
    working.apply(set_values(working.document, [0], "priority", ["0.6"]))
    write_text(working.source.path, sitemap("/a", "/b", "/theirs"))
    assert shown(pending(working)[0]) == [
        "+5 <priority>0.6</priority>",
        *("-9 <url>", f"-10 <loc>{SITE}/theirs</loc>", "-11 </url>"),
    ]


def test_an_index_gets_its_new_date_and_a_text_list_stays_one(opened, tmp_path):
    write_text(tmp_path / "a.txt", f"{SITE}/a\n\n{SITE}/b\n")
    working = opened(index_of("a.txt"))
    working.apply(set_values(working.document, [2], "loc", [f"{SITE}/c?x&y"]))
    index, listed = pending(working)
    assert [line[:12] for line in shown(index)] == ["+5 <lastmod>"]
    assert shown(listed) == ["-2 ", f"-3 {SITE}/b", f"+2 {SITE}/c?x&y"]


def test_a_table_is_saved_as_a_whole_new_file(opened):
    (changes,) = pending(opened(f"url\n{SITE}/a\n", "pages.csv"))
    assert shown(changes) == [f"+{number} {line.strip()}" for number, line in enumerate(sitemap("/a").splitlines(), 1)]


@pytest.mark.parametrize("seed", range(60))
def test_reverting_every_change_gives_the_file_again(opened, seed):
    text = sitemap("/a", "  <!-- blog -->\n", "/b", entry("/c", priority="0.5"), "/d", "/e")
    working, chance = opened(text), random.Random(seed)
    edit_at_random(working, chance)
    if working.document.entries:
        working.apply(images_and_links.set_image(working.document, 0, 0, "/p.jpg"))
    for _ in range(60):
        if found := pending(working):
            working.apply(reverted(working.document, found, found[0], chance.choice(found[0].pairs)))
    assert text_of(working.document) == text


@pytest.mark.parametrize("rest", [[], ["/c"]])
def test_a_comment_that_stays_is_no_change(opened, rest):
    working = opened(sitemap("/a", "  <!-- blog -->\n", "/b", *rest))
    working.apply(remove_rows(working.document, [1]))
    assert shown(pending(working)[0]) == ["-7 <url>", f"-8 <loc>{SITE}/b</loc>", "-9 </url>"]


def test_reverting_an_heirs_own_edit_keeps_the_comment(opened):
    working = opened(sitemap("  <!-- blog -->\n", "/b", "/c"))
    working.apply(remove_rows(working.document, [0]))
    working.apply(set_values(working.document, [0], "priority", ["0.1"]))
    (changes,) = found = pending(working)
    working.apply(reverted(working.document, found, changes, changes.pairs[1]))
    assert text_of(working.document) == sitemap("  <!-- blog -->\n", "/c")


@pytest.mark.parametrize("typed", [f"</url>{image('/p.jpg')}", '<f:x xmlns:f="urn:f"/></url>'])
def test_no_revert_leaves_a_prefix_undeclared(opened, typed):
    working = opened(sitemap("/a", entry("/b", extra="<g:x/>")).replace('0.9"', '0.9" xmlns:g="urn:g"'))
    for segment, old, new in ((1, "</url>", typed), (2, None, ""), (0, ' xmlns:g="urn:g"', "")):
        segments = Segments(working.document)
        excerpt = excerpt_at(segments, Position(segment, len(segments.text(segment))))
        text = segments.text(segment)[excerpt.start : excerpt.end]
        working.apply(retyped(segments, excerpt, text.replace(old, new) if old else ""))
    (changes,) = found = pending(working)
    for pair in changes.pairs:
        assert is_well_formed(xml_bytes(after(working.document, reverted(working.document, found, changes, pair))))


def test_a_text_list_shows_only_the_lines_that_change(opened, tmp_path):
    write_text(tmp_path / "a.txt", f"{SITE}/a\n{SITE}/b\n{SITE}/c\n")
    working = opened(index_of("a.txt"))
    working.apply(set_values(working.document, [3], "priority", ["0.1"]))
    working.apply(remove_rows(working.document, [1]))
    assert pending(working)[1].pairs == [(1, None)]


def test_a_date_that_was_typed_in_the_index_is_saved_as_typed(opened, tmp_path):
    write_text(tmp_path / "a.xml", sitemap("/a"))
    working = opened(index_of("a.xml"))
    working.apply(set_values(working.document, [0, 1], "lastmod", ["2025-05-05"] * 2))
    working.plan_save(working.source.path).write()
    assert "<lastmod>2025-05-05</lastmod>" in working.source.path.read_text("utf-8")
