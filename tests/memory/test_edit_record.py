"""What is kept of each kind of edit, and what becomes of it in a later build."""

import pytest

from editor.base.errors import SitemapError
from editor.memory.edit_record import DoneEdit, EditRecorder
from editor.model.edits import remove_rows
from editor.model.net_change import change_between, with_ids_of
from editor.operations.file.fixes import ApplyFix, FixSafely
from editor.operations.file.reformat import Reformat
from editor.operations.recipes.edit_list import edit_list
from editor.operations.recipes.kept_edits import KeptEdits
from editor.operations.recipes.put_back import PutBack
from editor.operations.recipes.recipe_files import kept_edits_text, read_recipe
from editor.operations.recipes.steps import Step
from editor.operations.rows.edits import duplicate_rows
from editor.operations.rows.placement import Reorder
from editor.operations.rows.removal import DeleteRows
from editor.operations.urls.rewrites import FindAndReplace, RenameFolder
from editor.operations.values.fields import Set
from editor.operations.values.priority import Adjust
from editor.working.draft import Draft
from tests.memory.weeks import read
from tests.support import SITE, entry, image, link, paths_of, site_of, sitemap, text_of, write_text

BLOG = sitemap(
    *(entry(path, "2024-01-01", None, "0.5") for path in ("/", "/blog/a", "/blog/b", "/blog/old/c", "/blog/old/d"))
)


def recorded(text, *edits, kept=None, generated=None):
    """An edit is a Step, a function that gives a Change, or the whole text as the user has typed it."""
    document = read(text)
    draft, history = Draft(document), []
    for edit in edits:
        if isinstance(edit, str):
            typed = read(edit)
            typed.entries[:] = with_ids_of(draft.document.entries, typed.entries)
            done = DoneEdit(change_between(draft.document, typed))
        else:
            done = (
                DoneEdit(edit.plan(draft).change, [edit]) if isinstance(edit, Step) else DoneEdit(edit(draft.document))
            )
        draft.apply(done.change)
        history.append(done)
    return EditRecorder(1, generated=lambda: generated and read(generated)).record(
        kept or KeptEdits(), document, history
    )


def put_back(kept, text):
    return text_of(PutBack(read(text), kept).result)


def sentences(kept):
    return [line.sentence for line in edit_list(kept, PutBack(read(BLOG), kept), SITE)]


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        (Step(Set("priority", "0.3")), "Priority 0.3 for all pages"),
        (Step(Set("lastmod", ""), "path:/blog/*"), "No date for /blog/"),
        (Step(DeleteRows(), "depth>2 -about"), "Leave out pages that match “depth>2 -about”"),
        (Step(RenameFolder("/blog/", "/news/")), "Rename /blog/ to /news/"),
        (Step(Reorder("loc", descending=True)), "Reorder by URL"),
    ],
)
def test_a_bulk_edit_by_address_is_a_rule(step, sentence):
    assert sentences(recorded(BLOG, step).kept) == [sentence]


@pytest.mark.parametrize(
    "step",
    [
        Step(Adjust("0.1")),
        Step(Set("lastmod", "today")),
        Step(Set("priority", "0.3"), "lastmod:2024"),
        Step(Set("priority", "0.3"), "path:/blog/a"),
        Step(Set("priority", "0.3"), urls=[f"{SITE}/blog/a", f"{SITE}/blog/b"]),
        Step(RenameFolder("/blog/", "/blog/en/")),
        Step(FindAndReplace("blog", "blogs")),
    ],
)
def test_any_other_is_kept_page_by_page_and_leaves_new_pages_alone(step):
    kept, new = recorded(BLOG, step).kept, entry("/blog/new", "2024-01-01", None, "0.5") + "</urlset>"
    assert (kept.rules, bool(kept.pages)) == ([], True)
    assert new in put_back(kept, BLOG.replace("</urlset>", new))


def test_a_renamed_folder_never_comes_under_an_earlier_deletion():
    text = sitemap("/news/a", "/news/b", "/blog/c", "/blog/d")
    kept = recorded(text, Step(DeleteRows(), "path:/news/*"), Step(RenameFolder("/blog/", "/news/"))).kept
    once = put_back(kept, text)
    assert once == sitemap("/news/c", "/news/d") == put_back(kept, once)


def test_a_year_of_edits_stays_a_short_list():
    kept, text = KeptEdits(), BLOG
    for week in range(52):
        value = f"0.{week % 9 + 1}"
        steps = Step(Set("priority", "0.05"), "path:/blog/old/*"), Step(Set("priority", value), "path:/blog/*")
        kept = recorded(text, *steps, Step(Set("priority", value), "path:/"), kept=kept).kept
        text = put_back(kept, BLOG)
    assert sentences(kept) == ["Priority 0.7 for /blog/", "Priority 0.7 for /"]


def test_a_value_that_is_set_back_leaves_no_edit():
    kept = recorded(BLOG, Step(Set("priority", "0.9"), "path:/")).kept
    assert not recorded(put_back(kept, BLOG), Step(Set("priority", "0.5"), "path:/"), kept=kept).kept


def dated(*dates):
    return sitemap(*(entry(f"/{number}", date) for number, date in enumerate(dates)))


@pytest.mark.parametrize(
    ("built", "first_date"),
    [
        (("2024-09-09", "2024-01-02", "2024-01-03"), "2024-09-09"),
        (("2024-02-02", "2024-01-02", "2024-01-03"), "2024-05-05"),
        (("2024-09-09T10:00:00Z", "2024-09-09T10:00:01Z", "2024-09-09T10:00:02Z"), "2024-05-05"),
        (("2999-01-01", "2024-01-02", "2024-01-03"), "2024-05-05"),
    ],
    ids=["newer", "older", "the time of the build", "in the future"],
)
def test_a_newer_date_wins_unless_it_is_the_builds(built, first_date):
    kept = recorded(dated("2024-01-01", "2024-01-02", "2024-01-03"), Step(Set("lastmod", "2024-05-05"), "path:/0")).kept
    result = PutBack(read(dated(*built)), kept)
    assert text_of(result.result) == dated(first_date, *built[1:])
    assert len(result.merge.conflicts) == 1


def video(title, views):
    parts = f"<video:title>{title}</video:title><video:content_loc>{SITE}/v.mp4</video:content_loc>"
    return f"<video:video>{parts}<video:view_count>{views}</video:view_count></video:video>"


def extended(*elements):
    return site_of(entry("/a", extra="\n    ".join(elements)), "/b")


def test_videos_images_and_languages_are_merged_element_by_element():
    one, two, three = (image(f"{SITE}/{name}.jpg") for name in ("one", "two", "three"))
    kept = recorded(extended(one, two, video("Old", 1)), extended(two, video("Mine", 1), link("de", "/b"))).kept
    result = PutBack(read(extended(one, two, three, video("Old", 99))), kept)
    assert text_of(result.result) == extended(two, three, video("Mine", 99), link("de", "/b"))
    assert not result.merge.conflicts


def test_a_title_that_both_have_changed_is_a_conflict_of_that_title_alone():
    kept = recorded(extended(video("Old", 1)), extended(video("Mine", 1), link("de", "/b"))).kept
    built = read(extended(video("Theirs", 2)))
    (conflict,) = PutBack(built, kept).merge.conflicts
    assert text_of(PutBack(built, kept).result) == extended(video("Mine", 2), link("de", "/b"))
    assert text_of(PutBack(built, kept, choices={conflict.name: False}).result) == extended(
        video("Theirs", 2), link("de", "/b")
    )


TYPED = (
    BLOG.replace("<urlset", "<!-- by hand -->\n<urlset")
    .replace('0.9">', '0.9" xmlns:my="urn:mine">')
    .replace(
        f"  <url>\n    <loc>{SITE}/blog/a</loc>",
        f"  <!-- Blog -->\n  <url>\n    <loc>{SITE}/blog/a</loc> <!-- first -->",
    )
    .replace("</urlset>", entry("/own", extra="<my:note>x &amp; y</my:note>") + "</urlset>")
)


def test_typed_xml_is_kept_with_its_comments_and_namespaces():
    kept, lost = recorded(BLOG, TYPED)
    assert (put_back(kept, BLOG), lost) == (TYPED, [])
    assert put_back(kept, BLOG.replace("2024-01-01", "2024-02-02")) == TYPED.replace("2024-01-01", "2024-02-02")


def test_an_exported_recipe_holds_the_same_edits(tmp_path):
    kept = recorded(BLOG, TYPED, Step(Set("changefreq", "daily"), "blog")).kept
    write_text(tmp_path / "recipe.toml", kept_edits_text(kept))
    assert put_back(read_recipe(tmp_path / "recipe.toml").kept, BLOG) == put_back(kept, BLOG)


@pytest.mark.parametrize(
    "page",
    [
        'now = {extensions = "<a>"}',
        'now = {gap = "</urlset>"}',
        'now = {markup = "x"}',
        'now = {title = "x"}',
        'now = {loc = "\\u0000"}',
        "",
    ],
)
def test_a_recipe_that_would_damage_the_xml_is_refused(tmp_path, page):
    write_text(tmp_path / "recipe.toml", f'version = 2\n[[page]]\nurl = "{SITE}/"\n{page}\n')
    with pytest.raises(SitemapError, match=r"\[\[page\]\]"):
        read_recipe(tmp_path / "recipe.toml")


@pytest.mark.parametrize("step", [Step(FixSafely()), Step(ApplyFix("url-duplicate", "delete-copies"))])
def test_a_safe_fix_is_made_for_new_pages_too_but_no_other_fix_is(step):
    kept = recorded(sitemap("/a", "/a", "/b"), step).kept
    assert paths_of(PutBack(read(sitemap("/a", "/a", "/new", "/new", "/a b")), kept).result) == ["/a", "/new", "/a b"]


def test_deleting_one_of_two_rows_of_a_page_never_deletes_the_other():
    text = sitemap(entry("/a", priority="0.1"), "/b", entry("/a", priority="0.2"))
    kept = recorded(text, lambda document: remove_rows(document, [0])).kept
    assert put_back(kept, text) == put_back(kept, put_back(kept, text)) == sitemap("/b", entry("/a", priority="0.2"))


def test_a_one_line_file_is_laid_out_again():
    one_line = "".join(line.strip() for line in BLOG.splitlines())
    kept = recorded(one_line, Step(Reformat())).kept
    assert (put_back(kept, one_line), kept.pages) == (BLOG, [])


@pytest.mark.parametrize(
    ("edit", "lost"),
    [
        (sitemap(*reversed(["/a", "/b"])), "the order of the rows"),
        (lambda document: duplicate_rows(document, [0]), "a second row for the same page"),
        (sitemap("/a", "/b", "  <!-- end -->\n"), "the text after the last entry"),
        (sitemap("/a", "/b").replace("<urlset", '<urlset id="x"'), "the changes in the tag <urlset>"),
    ],
)
def test_what_cannot_be_kept_is_named(edit, lost):
    assert recorded(sitemap("/a", "/b"), edit).lost == [lost]


@pytest.mark.parametrize(
    ("first", "edited"),
    [
        (sitemap("/a", "/b"), sitemap("/a")),
        (sitemap("/a"), sitemap("/a", "/b")),
        (sitemap(entry("/a", priority="0.5")), sitemap(entry("/a", priority="0.9"))),
    ],
)
def test_taking_back_an_edit_that_the_generator_has_adopted_is_a_new_edit(first, edited):
    kept = recorded(first, edited).kept
    assert put_back(recorded(edited, first, kept=kept, generated=edited).kept, edited) == first
    assert not recorded(edited, first, kept=kept, generated=first).kept


def test_an_edit_that_is_made_while_the_offer_is_ignored_counts():
    kept = recorded(BLOG, Step(RenameFolder("/blog/", "/journal/")), Step(Set("priority", "0.9"), "path:/")).kept
    kept = recorded(BLOG, Step(Set("priority", "0.5")), Step(Set("priority", "0.1"), "path:/blog/*"), kept=kept).kept
    result = PutBack(read(BLOG), kept).result
    assert [(path[:8], entry.priority) for path, entry in zip(paths_of(result), result.entries, strict=True)][:2] == [
        ("/", "0.5"),
        ("/journal", "0.1"),
    ]


def test_a_replacement_is_finished_in_a_new_page():
    kept = recorded(sitemap("/a--b", "/c"), Step(FindAndReplace("--", "-"))).kept
    assert put_back(kept, sitemap("/e---f", "/c")) == sitemap("/e-f", "/c")


def test_a_video_is_known_when_its_address_changes_and_waited_for_when_it_goes():
    kept = recorded(extended(video("Old", 1)), extended(video("Old", 5))).kept
    moved = extended(video("Old", 1)).replace("v.mp4", "w.mp4")
    assert put_back(kept, moved) == extended(video("Old", 5)).replace("v.mp4", "w.mp4")
    without = PutBack(read(extended(image("/a.jpg"))), kept)
    assert [line.state for line in edit_list(kept, without, SITE)] == ["waiting"]
    assert without.settlement()[1] == kept


def test_a_line_above_the_root_comes_back_beside_the_generators_new_comment():
    def headed(*lines):
        return BLOG.replace("<urlset", "".join(f"{line}\n" for line in lines) + "<urlset")

    style = '<?xml-stylesheet href="/style.xsl"?>'
    kept = recorded(headed("<!-- Monday -->"), headed("<!-- Monday -->", style)).kept
    once = put_back(kept, headed("<!-- Friday -->"))
    assert once == headed("<!-- Friday -->", style) == put_back(kept, once)


def test_a_page_that_is_written_into_a_recipe_needs_only_its_url(tmp_path):
    write_text(
        tmp_path / "recipe.toml", f'version = 2\n[[page]]\naction = "add"\nurl = "{SITE}/new"\nafter = "{SITE}/a"\n'
    )
    assert put_back(read_recipe(tmp_path / "recipe.toml").kept, sitemap("/a", "/b")) == sitemap("/a", "/new", "/b")
