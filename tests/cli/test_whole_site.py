"""`edit` and `fix` on an index, with `--whole-site` and without."""

import gzip
from pathlib import Path

import pytest

from editor.files import originals
from tests.servers.site import html
from tests.support import SITE, entry, index_of, reading_of, rows_of, sitemap, text_of
from tests.ui.driver import choosing, clicking

PAGES = sitemap(entry("/", priority="1.0"), "/about")
POSTS = sitemap("/blog/a", "/blog/b", "/tag/x")
TRIM = 'version = 1\n[[step]]\noperation = "delete"\nwhere = "-path:/blog/* -path:/about"\n'
BLOG = ("--where", "path:/blog/*", "--set", "priority=0.3")
POSTS_EDITED = sitemap(entry("/blog/a", priority="0.3"), entry("/blog/b", priority="0.3"), "/tag/x")


@pytest.fixture(autouse=True)
def shop(run):
    put({"site/index.xml": index_of("pages.xml", "maps/posts.xml"), "site/pages.xml": PAGES})
    put({"site/maps/posts.xml": POSTS, "trim.toml": TRIM})


def put(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def files_in(folder):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): (path.read_bytes(), path.stat().st_ino) for path in found}


def rewritten_since(before):
    return {name for name, state in files_in("site").items() if state != before.get(name)}


@pytest.mark.parametrize("output", ["site/index.xml", "site/maps/../index.xml"])
def test_over_its_own_index_only_the_changed_files_are_rewritten(run, output):
    before = files_in("site")
    code, _, notes = run("edit", "site/index.xml", "--whole-site", *BLOG, "-o", output)
    assert (code, rewritten_since(before)) == (0, {"index.xml", "maps/posts.xml"})
    assert Path("site/maps/posts.xml").read_text("utf-8") == POSTS_EDITED
    assert "changed 2 of 2 rows" in notes and "Wrote 2 files" in notes
    dates = [row[1] for row in rows_of(reading_of(Path("site/index.xml").read_text("utf-8")).document)]
    assert dates[0] is None and dates[1].startswith("20")


def test_nothing_is_rewritten_when_nothing_changes(run):
    before = files_in("site")
    code, _, notes = run("fix", "site/index.xml", "--whole-site", "-o", "site/index.xml")
    assert (code, rewritten_since(before)) == (0, set())
    assert "No file needed writing" in notes


def test_another_folder_gets_the_whole_site_and_the_input_stays(run):
    feed = f"<rss><channel><item><link>{SITE}/news?a&b</link></item></channel></rss>"
    others = {"feed.xml": feed, "broken.xml": "<html></html>", "inner.xml": index_of("pages.xml")}
    others |= {"packed.xml.gz": gzip.compress(sitemap("/packed").encode())}
    put({f"site/{name}": content for name, content in others.items()})
    put({"site/index.xml": index_of("pages.xml", "maps/posts.xml", *others)})
    before = files_in("site")
    assert run("edit", "site/index.xml", "--whole-site", *BLOG, "-o", "new/out/main.xml")[0] == 0
    written = {name: content for name, (content, _) in files_in("new/out").items()}
    assert files_in("site") == before
    assert written.keys() == {"main.xml", "pages.xml", "maps/posts.xml", *others}
    assert written["maps/posts.xml"].decode() == POSTS_EDITED
    assert gzip.decompress(written["packed.xml.gz"]).decode() == sitemap("/packed")
    for name in ("pages.xml", "feed.xml", "broken.xml", "inner.xml"):
        assert written[name] == before[name][0]


@pytest.mark.parametrize(
    "output",
    [
        ["site/pages.xml"],
        ["site/broken.xml"],
        ["site/copy.xml"],  # its edited sitemap would have to stand where the input's does
        ["site/maps/index.xml"],  # pages.xml would land on maps/pages.xml
        ["site/pages.xml", "--to", "csv"],
        ["site/index.xml", "--to", "txt"],
    ],
)
def test_no_other_input_file_is_overwritten(run, output):
    put({"site/broken.xml": "<html></html>", "site/maps/pages.xml": sitemap("/more")})
    put({"site/index.xml": index_of("pages.xml", "maps/posts.xml", "maps/pages.xml", "broken.xml")})
    before = files_in("site")
    code, _, notes = run("edit", "site/index.xml", "--whole-site", *BLOG, "-o", *output)
    assert (code, files_in("site")) == (2, before)
    assert "one of the input's files" in notes


def test_a_recipe_gives_the_same_pages_as_in_the_window(run, app):
    app.keys("Ctrl+O", choosing(Path("site/index.xml").absolute()))
    app.menu("Bulk", "Recipes/Apply Recipe", choosing(Path("trim.toml").absolute()), clicking("Apply"))
    assert run("edit", "site/index.xml", "--whole-site", "--recipe", "trim.toml", "-o", "out/index.xml")[0] == 0
    written = [Path("out", name).read_text("utf-8") for name in ("pages.xml", "maps/posts.xml")]
    assert written == [text_of(app.state.working.document.only(file)) for file in (1, 2)]
    assert written == [sitemap("/about"), sitemap("/blog/a", "/blog/b")]


def test_without_the_flag_the_index_is_edited_and_a_note_names_the_flag(run):
    before = files_in("site")
    code, _, notes = run("edit", "site/index.xml", "--set", "lastmod=2024-05-01", "-o", "site/index.xml")
    assert (code, rewritten_since(before)) == (0, {"index.xml"})
    assert "--whole-site" in notes
    assert "--whole-site" in run("fix", "site/index.xml", "-o", "-")[2]
    assert "--whole-site" not in run("fix", "site/pages.xml", "-o", "-")[2]


@pytest.mark.parametrize("ending", [["-o", "site/index.xml"], ["--dry-run"]])
def test_an_edit_that_would_empty_the_index_is_refused(run, ending):
    before = files_in("site")
    code, _, notes = run("edit", "site/index.xml", "--recipe", "trim.toml", *ending)
    assert (code, files_in("site")) == (2, before)
    assert "leave the index empty" in notes and "--whole-site" in notes


def test_an_index_without_its_sitemaps_has_no_pages_to_work_on(run):
    put({"alone/index.xml": index_of("pages.xml")})
    code, _, notes = run("edit", "alone/index.xml", "--whole-site", "--set", "lastmod=today", "--dry-run")
    assert code == 2
    assert "Not in the index's folder: 1 sitemap" in notes


def test_the_flag_does_no_harm_on_a_single_sitemap(run):
    assert run("edit", "site/maps/posts.xml", "--whole-site", *BLOG, "-o", "-")[:2] == (0, POSTS_EDITED)


def test_the_pages_can_be_written_as_one_table_but_not_as_xml_to_standard_output(run):
    code, out, _ = run("edit", "site/index.xml", "--whole-site", *BLOG, "--to", "csv", "-o", "-")
    assert (code, out.count(SITE), out.count(",0.3")) == (0, 5, 2)
    assert run("edit", "site/index.xml", "--whole-site", *BLOG, "-o", "-")[:2] == (2, "")


def test_fix_mends_every_file_and_keeps_the_original_of_a_damaged_one(run):
    damaged = sitemap("/about", entry("/a?b&c", priority="0,5"))
    put({"site/maps/posts.xml": damaged})
    code, _, notes = run("fix", "site/index.xml", "--whole-site", "-o", "site/index.xml")
    assert code == 0
    assert Path("site/maps/posts.xml").read_text("utf-8") == sitemap(entry("/a?b&amp;c", priority="0.5"))
    assert (kept := originals.latest(Path("site/maps/posts.xml"))).read_text("utf-8") == damaged
    assert str(kept) in notes


def test_the_live_check_asks_the_pages(run, site):
    site.pages |= dict.fromkeys(("/", "/about", "/blog/a", "/tag/x"), html())
    put({f"site/{name}": site.own(content.decode()) for name, (content, _) in files_in("site").items()})
    flags = ("--whole-site", "--unsafe", "--live", "--ignore", "url-local-host")
    assert run("fix", "site/index.xml", *flags, "-o", "site/index.xml")[0] == 0
    assert Path("site/maps/posts.xml").read_text("utf-8") == site.own(sitemap("/blog/a", "/tag/x"))


def test_a_file_that_changes_while_the_command_runs_is_not_overwritten(run, site):
    def changing_the_file(handler):
        put({"site/pages.xml": "theirs"})
        handler.answer(404)

    site.pages |= {"/": html(), "/about": changing_the_file}
    flags = ("--unsafe", "--live", "--ignore", "url-local-host")
    for arguments in (["site/index.xml", "--whole-site"], ["site/pages.xml"]):
        put({"site/pages.xml": site.own(PAGES), "site/index.xml": site.own(index_of("pages.xml"))})
        code, _, notes = run("fix", *arguments, *flags, "-o", arguments[0])
        assert (code, Path("site/pages.xml").read_text("utf-8")) == (2, "theirs")
        assert "Another program has changed it" in notes


def test_a_site_on_the_web_is_written_into_a_folder(run, site):
    for name, (content, _) in files_in("site").items():
        site.put(name, content.decode())
    assert run("edit", f"{site.url}/index.xml", "--whole-site", *BLOG, "-o", "out/index.xml")[0] == 0
    assert files_in("out").keys() == files_in("site").keys()
    assert Path("out/maps/posts.xml").read_text("utf-8") == site.own(POSTS_EDITED)
