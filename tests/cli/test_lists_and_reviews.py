"""`edit` with a list of URLs, or with a client's workbook."""

from pathlib import Path

import pytest

from tests.reviews import COMMENT, IMPORTANCE, filled_in, setting
from tests.support import SITE, entry, rows_by_lxml, sitemap, write_text


@pytest.fixture
def edit(run):
    def edit(listed, *flags):
        write_text(Path("list.txt"), listed)
        code, output, notes = run("edit", "sitemap.xml", *flags, "-o", "-")
        rows = rows_by_lxml(output.encode()) if output else []
        return code, {loc.removeprefix(SITE): priority for loc, _, _, priority in rows}, notes

    write_text(Path("sitemap.xml"), sitemap("/", "/a", "/b/", entry("/c", priority="0.5")))
    return edit


def test_listed_pages_are_deleted_and_the_others_named(edit):
    code, pages, notes = edit("/a\n/b\n/nope\n", "--urls", "list.txt", "--delete")
    assert (code, list(pages)) == (0, ["/", "/b/", "/c"])
    assert "Not found: /nope" in notes
    assert f"Add --similar to take {SITE}/b/" in notes
    assert list(edit("/b", "--urls", "list.txt", "--delete", "--similar")[1]) == ["/", "/a", "/c"]


def test_a_list_that_matches_nothing_changes_nothing(edit):
    assert list(edit("/nope", "--urls", "list.txt", "--delete")[1]) == ["/", "/a", "/b/", "/c"]


def test_missing_pages_can_be_added_and_get_the_values_too(edit):
    _, pages, _ = edit("/a\n/new", "--urls", "list.txt", "--add-missing", "--set", "priority=0.9")
    assert pages == {"/": None, "/a": "0.9", "/b/": None, "/c": "0.5", "/new": "0.9"}


def test_two_columns_rename(edit):
    assert list(edit("old,new\n/c,/d", "--rename", "list.txt")[1]) == ["/", "/a", "/b/", "/d"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--delete"], "--delete needs"),
        (["--delete", "--where", "path:/*"], "without any row"),
        (["--urls", "list.txt", "--rename", "list.txt"], "pick the rows"),
        (["--rename", "list.txt"], "two columns"),
        (["--review", "list.txt"], "not exported for review"),
    ],
)
def test_a_refusal_names_its_cause(edit, flags, cause):
    code, pages, notes = edit("/a", *flags)
    assert (code, pages) == (2, {})
    assert cause in notes


def test_a_review_goes_out_and_comes_back(run, edit):
    run("convert", "sitemap.xml", "--to", "review", "-o", workbook := Path("review.xlsx"))
    workbook.write_bytes(filled_in(workbook.read_bytes(), setting({(4, IMPORTANCE): "0.9", (2, COMMENT): "Why?"})))
    write_text(Path("sitemap.xml"), sitemap("/a", entry("/c", priority="0.2")))
    _, pages, notes = edit("", "--review", workbook)
    assert pages == {"/a": None, "/c": "0.9"}
    assert f"Comment: {SITE}/a: Why?" in notes
    assert f"Conflict: {SITE}/c: Priority: the client changed it from 0.5 to 0.9" in notes
