"""A workbook goes to a client and comes back."""

from pathlib import Path

import pytest

from editor.base.errors import SitemapError
from editor.formats.loader import load_bytes
from editor.formats.writer import file_chunks
from editor.operations.exchange.client_review import ClientReview
from editor.operations.exchange.review_merge import ReviewMerge
from editor.working.draft import Draft
from tests.reviews import ADDRESS, CHANGED, COMMENT, DECISION, FREQUENCY, IMPORTANCE, NUMBER, TITLE, filled_in, setting
from tests.support import SITE, document_of, entry, link, paths_of, rows_of, text_of

PAGES = (
    entry("/", "2024-05-01T10:00:00+02:00", "daily", "1"),
    entry("/about", "2024-05-02", None, "0.50"),
    entry("/%EC%B0%A8", "soon", "Weekly", "high"),
    entry("/old", None, None, None),
)


def sent(*entries, titles=None):
    return b"".join(file_chunks(document_of(*(entries or PAGES)), "review", titles=titles))


def merged(workbook, *entries, choices=None):
    working, review = Draft(document_of(*(entries or PAGES))), ClientReview(load_bytes(workbook))
    merge = ReviewMerge(working, review, choices)
    working.apply(merge.change)
    return working.document, merge, review


def test_a_workbook_that_comes_back_unchanged_changes_nothing():
    _, merge, review = merged(sent())
    assert (bool(merge.change), merge.doubts, review.notes) == (False, [], [])


def test_it_speaks_plainly_and_a_title_stays_text():
    headings, home, _, korean, _ = load_bytes(sent(titles={f"{SITE}/": "=1+1"})).rows
    assert headings[ADDRESS:IMPORTANCE] == ["Page address", "Keep or remove", "Last changed", "How often it changes"]
    assert (home[TITLE], home[DECISION], home[CHANGED], korean[ADDRESS]) == ("=1+1", "Keep", "2024-05-01", f"{SITE}/차")


def test_only_the_changed_cells_are_applied():
    cells = {(1, IMPORTANCE): "0,9", (2, CHANGED): "", (3, FREQUENCY): "Monthly", (4, DECISION): "remove "}
    document, _, _ = merged(filled_in(sent(), setting(cells)))
    expected = entry("/", "2024-05-01T10:00:00+02:00", "daily", "0.9"), entry("/about", None, None, "0.50")
    assert text_of(document) == text_of(document_of(*expected, entry("/%EC%B0%A8", "soon", "monthly", "high")))


@pytest.mark.parametrize("dropped", [(), (NUMBER, TITLE), (ADDRESS,), (CHANGED, FREQUENCY, DECISION)])
def test_it_may_be_sorted_have_a_title_and_lose_columns(dropped):
    def edit(rows):
        rows[2][IMPORTANCE] = "0.8"
        rows[:] = [["For Anna"], [], rows[0], *reversed(rows[1:])]
        rows[2:] = [[text for place, text in enumerate(row) if place not in dropped][::-1] for row in rows[2:]]

    document, merge, _ = merged(filled_in(sent(), edit))
    assert text_of(document) == text_of(document_of(*PAGES)).replace("0.50", "0.8")
    assert merge.doubts == []


def test_a_new_address_moves_its_page_and_a_new_or_copied_row_adds_one():
    def edit(rows):
        rows[4][ADDRESS] = "/moved"
        rows += [[*rows[2][:ADDRESS], f"{SITE}/copied", *rows[2][DECISION:]], ["", "", "/typed", "", "", "", "0.3"]]

    document, _, _ = merged(filled_in(sent(), edit))
    assert paths_of(document) == ["/", "/about", "/%EC%B0%A8", "/moved", "/copied", "/typed"]
    assert [one.priority for one in document.entries[-2:]] == ["0.5", "0.3"]


def test_language_links_follow_a_moved_page():
    pages = [entry(path, extra=link("en", "/en") + link("de", "/de")) for path in ("/en", "/de")]
    document, _, _ = merged(filled_in(sent(*pages), setting({(2, ADDRESS): f"{SITE}/deutsch"})), *pages)
    assert text_of(document).count("/deutsch") == 3


def test_a_deleted_row_or_an_emptied_column_deletes_nothing():
    def edit(rows):
        del rows[1]
        for row in rows[1:]:
            row[CHANGED] = ""

    _, merge, review = merged(filled_in(sent(), edit))
    assert not merge.change
    assert "“Last changed” is empty" in review.notes[0]
    assert "1 row was deleted" in review.notes[1]


def test_a_cell_that_is_not_understood_is_listed_and_left_out():
    cells = {(1, IMPORTANCE): "8", (2, CHANGED): "03/04/2025", (3, ADDRESS): "", (4, DECISION): "maybe"}
    _, merge, review = merged(filled_in(sent(), setting(cells | {(4, COMMENT): "Ask Bo"})))
    assert not merge.change
    assert [url.removeprefix(SITE) for url, _ in merge.doubts] == paths_of(document_of(*PAGES))
    assert review.comments == [(f"{SITE}/old", "Ask Bo")]


def test_what_the_sitemap_got_meanwhile_stays_and_a_conflict_can_go_either_way():
    workbook = filled_in(sent(), setting({(2, IMPORTANCE): "0.8", (4, IMPORTANCE): "0.1"}))
    now = entry("/", "2025-01-01", "hourly", "1"), entry("/new"), entry("/about", "2025-02-02", None, "0.6")
    document, merge, _ = merged(workbook, *now)
    assert text_of(document) == text_of(document_of(*now)).replace("0.6", "0.8")
    assert "no longer in the sitemap" in merge.doubts[0].text
    (conflict,) = merge.conflicts
    assert not merged(workbook, *now, choices={conflict.name: False})[1].change


def test_another_sites_review_is_refused():
    with pytest.raises(SitemapError, match="review of other pages"):
        merged(sent(), entry("https://other.test/"))


@pytest.mark.parametrize("name", ["review.xlsx", "review.ods"])
def test_version_1_as_libreoffice_has_edited_and_saved_it(name):
    """Calc sorted it, dropped the frequencies, and took a priority, a date, a removal, a comment and a new row."""
    document, merge, review = merged((Path(__file__).parent / name).read_bytes())
    assert [tuple(row) for row in rows_of(document)] == [
        (f"{SITE}/", "2024-05-01T10:00:00+02:00", "daily", "1"),
        (f"{SITE}/about", "2025-03-14", None, "0.8"),
        (f"{SITE}/%EC%B0%A8", "soon", "Weekly", "high"),
        (f"{SITE}/jobs", None, None, "0.3"),
    ]
    assert (review.comments, merge.doubts, review.notes) == ([(f"{SITE}/old", "Closed in May")], [], [])


@pytest.mark.parametrize("typed", [f"{SITE}/about", "n/a", f"{SITE}/old please delete"])
def test_an_address_of_another_page_or_a_note_moves_nothing(typed):
    _, merge, _ = merged(filled_in(sent(), setting({(4, ADDRESS): typed})))
    assert not merge.change
    assert [url for url, _ in merge.doubts] == [f"{SITE}/old"]
