"""`edit --keep`, `edit --reapply` and `history`."""

import errno
import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from editor.memory import history as stored_history
from tests.support import SITE, entry, index_of, rows_by_lxml, sitemap, stored, write_text

BLOG = ("--where", "path:/blog/*", "--set", "priority=0.3")


def build(*extra, name="sitemap.xml", site=SITE, about="0.5"):
    pages = [entry(path, "2024-05-01", None, "0.5") for path in ("/", "/blog/a", "/blog/b", "/tag/x", "/tag/y", *extra)]
    write_text(path := Path(name), sitemap(*pages, entry("/about", None, None, about)).replace(SITE, site))
    return path


def priorities(name):
    return {loc.removeprefix(SITE): priority for loc, _, _, priority in rows_by_lxml(Path(name).read_bytes())}


def recipe(*steps):
    write_text(Path("recipe.toml"), "version = 1\n" + "".join(f"[[step]]\n{step}\n" for step in steps))
    return "--recipe", "recipe.toml"


def versions(run, name="sitemap.xml"):
    code, output, _ = run("history", name, "--json")
    assert code == 0
    return json.loads(output)["versions"]


def test_a_build_gets_the_edits_and_its_new_posts_get_the_rules(run):
    assert (
        run("edit", build(), *BLOG, *recipe('operation = "delete"\nwhere = "tag"'), "--keep", "-o", "sitemap.xml")[0]
        == 0
    )
    code, _, notes = run("edit", build("/blog/new", "/tag/new"), "--reapply", "-o", "out.xml")
    assert code == 0
    assert priorities("out.xml") == {
        "/": "0.5",
        "/blog/a": "0.3",
        "/blog/b": "0.3",
        "/blog/new": "0.3",
        "/about": "0.5",
    }
    assert "Priority 0.3 for /blog/: changed 3 rows." in notes
    assert f"A rule deleted the new page {SITE}/tag/new" in notes
    assert "/tag/x" not in notes


def test_a_disk_too_full_for_a_version_still_takes_the_edits(run, monkeypatch):
    def replace_all_but_versions(old, new, replace=os.replace):
        if Path(new).parent.name == "versions":
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(old, new)

    with monkeypatch.context() as full:
        full.setattr(os, "replace", replace_all_but_versions)
        code, _, notes = run("edit", build(), *BLOG, "--keep", "-o", "out.xml")
    assert code == 2
    assert "out.xml was written, but not all" in notes
    assert run("edit", build(), "--reapply", "-o", "again.xml")[0] == 0
    assert priorities("again.xml") == priorities("out.xml")


def test_nothing_is_stored_unless_asked(run, home):
    run("edit", build(), *BLOG, "-o", "out.xml")
    run("edit", build(), *BLOG, "--keep", "--dry-run")
    assert versions(run) == []
    code, _, notes = run("edit", build(), "--reapply", "-o", "new.xml")
    assert (code, Path("new.xml").exists(), list(home.iterdir())) == (2, False, [])
    assert "No edits are kept" in notes

    run("edit", build(), *BLOG, "--keep", "-o", "out.xml")
    before = stored(home)
    assert run("edit", build("/blog/new"), "--reapply", "-o", "out.xml")[0] == 0
    assert stored(home) == before


def test_a_conflict_is_listed_and_a_dry_run_writes_nothing(run):
    run("edit", build(), "--where", "about", "--set", "priority=0.9", "--keep", "-o", "sitemap.xml")
    before = build(about="0.2").read_bytes()
    code, output, notes = run("edit", "sitemap.xml", "--reapply", "--dry-run")
    assert (code, output) == (0, f"{SITE}/about: Priority: 0.2 -> 0.9\n")
    assert f"Conflict in {SITE}/about. Priority: you changed it from 0.5 to 0.9. The file now has 0.2." in notes
    assert Path("sitemap.xml").read_bytes() == before


@pytest.mark.parametrize(
    ("site", "other_site", "name", "is_offered"),
    [
        (SITE, SITE, "download (1).xml", True),
        (SITE, "http://www.shop.test", "download (1).xml", True),
        (SITE, "https://other.test", "sitemap.xml", False),
        ("http://localhost:1313", "http://localhost:1313", "sitemap.xml", True),
        ("http://localhost:1313", "http://localhost:1313", "another-project.xml", False),
    ],
)
def test_edits_belong_to_one_sitemap_of_one_site(run, site, other_site, name, is_offered):
    run("edit", build(site=site), *BLOG, "--keep", "-o", "sitemap.xml")
    assert run("edit", build("/blog/new", name=name, site=other_site), "--reapply", "--dry-run")[0] == (
        0 if is_offered else 2
    )


def test_another_sitemap_of_the_same_site_has_edits_of_its_own(run):
    run("edit", build(), *BLOG, "--keep", "-o", "sitemap.xml")
    write_text(Path("videos.xml"), sitemap("/", "/blog/film-1", "/blog/film-2"))
    assert run("edit", "videos.xml", "--reapply", "--dry-run")[0] == 2


def test_a_site_that_is_built_on_localhost_and_moved_is_known_by_both_hosts(run):
    local = "http://localhost:4000"
    move = recipe(f'operation = "move-site"\nold = "{local}"\nnew = "{SITE}"')
    run("edit", build(site=local), *move, "--keep", "-o", "sitemap.xml")
    run("edit", "sitemap.xml", *BLOG, "--keep", "-o", "sitemap.xml")
    run("edit", build("/blog/new", site=local), "--reapply", "-o", "sitemap.xml")
    assert priorities("sitemap.xml")["/blog/new"] == "0.3"


def test_a_page_that_is_added_again_outlives_the_rule_that_deleted_it(run):
    run("edit", build(), *recipe('operation = "delete"\nwhere = "path:/tag/*"'), "--keep", "-o", "saved.xml")
    run(
        "edit",
        "saved.xml",
        *recipe(f'operation = "add"\npages = [{{loc = "{SITE}/tag/y"}}]'),
        "--keep",
        "-o",
        "saved.xml",
    )
    notes = run("edit", "sitemap.xml", "--reapply", "-o", "out.xml")[2]
    assert sorted(rows_by_lxml(Path("out.xml").read_bytes()), key=str) == sorted(
        rows_by_lxml(Path("saved.xml").read_bytes()), key=str
    )
    assert "Conflict" not in notes


def test_history_lists_the_versions_and_gives_their_exact_bytes(run):
    original = gzip.compress(build().read_bytes().replace(b"/about", b"/a?b&c"), mtime=7)  # it needs a repair
    Path("sitemap.xml.gz").write_bytes(original)
    run("edit", "sitemap.xml.gz", *recipe('operation = "delete"\nwhere = "tag"'), "--keep", "-o", "sitemap.xml.gz")
    saved = Path("sitemap.xml.gz").read_bytes()
    assert [(one["number"], one["urls"]) for one in versions(run, "sitemap.xml.gz")] == [(2, 4), (1, 6)]
    for number, content in ((1, original), (2, saved)):
        assert run("history", "sitemap.xml.gz", "--restore", number, "-o", "back.gz")[0] == 0
        assert Path("back.gz").read_bytes() == content
    assert run("history", "sitemap.xml.gz", "--restore", 3, "-o", "back.gz")[0] == 2


@pytest.mark.parametrize(
    "wreck", [Path.unlink, lambda path: path.write_text(""), lambda path: path.write_text(sitemap())]
)
def test_a_version_can_be_had_back_when_the_file_is_wrecked(run, wreck):
    run("edit", path := build(), *BLOG, "--keep", "-o", path)
    saved = path.read_bytes()
    wreck(path)
    assert run("history", path, "--restore", 2, "-o", path)[0] == 0
    assert path.read_bytes() == saved


def write_site(**files):
    write_text(Path("index.xml"), index_of(*(f"{name}.xml" for name in files)))
    for name, paths in files.items():
        write_text(Path(f"{name}.xml"), sitemap(*paths))


def test_an_index_is_one_sitemap_though_pages_move_between_its_files(run, tmp_path):
    write_site(one=["/blog/a", "/about"], two=["/blog/b", "/c"])
    first = {path.name: path.read_bytes() for path in tmp_path.glob("*.xml")}
    assert run("edit", "index.xml", *BLOG, "--keep", "-o", "index.xml")[0] == 2
    run("edit", "index.xml", *BLOG, "--whole-site", "--keep", "-o", "index.xml")
    run("edit", "index.xml", "--where", "about", "--set", "priority=0.9", "--whole-site", "--keep", "-o", "index.xml")
    write_site(one=["/blog/new", "/blog/a"], two=["/about", "/blog/b"], three=["/c"])
    assert "--whole-site" in run("edit", "index.xml", "--reapply", "-o", "index.xml")[2]
    assert run("edit", "index.xml", "--reapply", "--whole-site", "-o", "index.xml")[0] == 0
    assert priorities("one.xml") == {"/blog/new": "0.3", "/blog/a": "0.3"}
    assert priorities("two.xml") == {"/about": "0.9", "/blog/b": "0.3"}

    (tmp_path / "old").mkdir()
    assert run("history", "index.xml", "--restore", 1, "-o", "old/index.xml")[0] == 0
    assert {path.name: path.read_bytes() for path in (tmp_path / "old").iterdir()} == first


def test_versions_stay_within_their_space_and_the_oldest_go_first(run, home, monkeypatch):
    monkeypatch.setattr(stored_history, "MOST_BYTES", 1000)
    build()
    for tenth in range(10):
        run("edit", "sitemap.xml", "--set", f"priority=0.{tenth}", "--keep", "-o", "sitemap.xml")
    numbers = [version["number"] for version in versions(run)]
    assert numbers == list(range(11, 11 - len(numbers), -1))
    assert 500 < sum(path.stat().st_size for path in home.rglob("*.gz")) <= 1000


@pytest.mark.parametrize("name", ["history*.json", "edits.json"])
@pytest.mark.parametrize(
    "damage", [b"", b'{"version": 1, "rules": [{"table": {}}], "places": 3', b'{"rules": [{"table": {}}], "places": 3}']
)
def test_a_damaged_store_is_set_aside_and_the_edit_goes_on(run, home, name, damage):
    run("edit", build(), *BLOG, "--keep", "-o", "sitemap.xml")
    for path in home.rglob(name):
        path.write_bytes(damage)
    code, _, notes = run("edit", "sitemap.xml", "--set", "changefreq=daily", "--keep", "-o", "sitemap.xml")
    assert code == 0
    assert "damaged" in notes
    assert damage in [path.read_bytes() for path in home.rglob("*.json") if "damaged-" in str(path)]
    assert "Frequency daily" in run("edit", build(), "--reapply", "--dry-run")[2]


def test_a_damaged_version_is_never_handed_out(run, home):
    run("edit", build(), *BLOG, "--keep", "-o", "sitemap.xml")
    for path in home.rglob("*.gz"):
        path.write_bytes(gzip.compress(b"something else"))
    code, _, notes = run("history", "sitemap.xml", "--restore", 1, "-o", "back.xml")
    assert (code, Path("back.xml").exists()) == (2, False)
    assert "damaged" in notes


def test_edits_of_a_later_release_are_left_as_they_are(run, home):
    run("edit", build(), *BLOG, "--keep", "-o", "sitemap.xml")
    (edits := next(home.rglob("edits.json"))).write_text('{"version": 99}')
    code, _, notes = run("edit", "sitemap.xml", "--set", "changefreq=daily", "--keep", "-o", "out.xml")
    assert (code, edits.read_text(), Path("out.xml").exists()) == (2, '{"version": 99}', True)
    assert "newer Sitemap Editor" in notes


def test_builds_that_keep_at_the_same_time_lose_nothing(run):
    paths = [f"/page-{number}" for number in range(6)]
    build(*paths)
    command = [
        sys.executable,
        "-c",
        "import sys; from editor.cli.main import main; sys.exit(main())",
        "edit",
        "sitemap.xml",
    ]
    builds = [
        subprocess.Popen([*command, "--where", path, "--set", "priority=0.9", "--keep", "-o", f"{path[1:]}.xml"])
        for path in paths
    ]
    assert [one.wait() for one in builds] == [0] * 6
    run("edit", "sitemap.xml", "--reapply", "-o", "out.xml")
    assert [path for path, priority in priorities("out.xml").items() if priority == "0.9"] == paths
    assert len(versions(run)) == 7


def test_an_index_and_its_largest_sitemap_have_edits_of_their_own(run):
    write_site(posts=[f"/post-{number}" for number in range(30)], pages=["/about"])
    run("edit", "posts.xml", "--set", "priority=0.1", "--keep", "-o", "posts.xml")
    assert run("edit", "index.xml", "--whole-site", "--reapply", "--dry-run")[0] == 2


def test_parts_that_are_saved_apart_are_sitemaps_of_their_own(run):
    build(*(f"/more/{number}" for number in range(9)))
    for part in ("blog", "tag"):
        run("edit", "sitemap.xml", *recipe(f'operation = "delete"\nwhere = "-{part}"'), "--keep", "-o", f"{part}.xml")
    assert run("edit", "sitemap.xml", "--reapply", "-o", "out.xml")[0] == 0
    assert list(priorities("out.xml")) == ["/blog/a", "/blog/b"]
    assert len(versions(run, "tag.xml")) == 1


def test_a_table_is_no_version_of_the_sitemap_that_is_made_from_it(run):
    write_text(Path("pages.csv"), f"url,priority\n{SITE}/blog/a,0.5\n{SITE}/blog/b,0.5\n")
    run("edit", "pages.csv", *BLOG, "--keep", "-o", "sitemap.xml")
    assert [version["saved"] for version in versions(run)] == [True]
    assert run("edit", "pages.csv", "--reapply", "-o", "out.xml")[0] == 0


def test_a_damaged_history_is_mended_from_its_copy(run, home):
    run("edit", build(), *BLOG, "--keep", "-o", "sitemap.xml")
    next(home.rglob("history.json")).write_bytes(b"{")
    code, _, notes = run("edit", build(), "--reapply", "--dry-run")
    assert (code, "mended from its copy" in notes, len(versions(run))) == (0, True, 2)


def test_stored_edits_that_would_damage_the_xml_are_set_aside(run, home):
    run("edit", build(), "--where", "about", "--set", "priority=0.9", "--keep", "-o", "sitemap.xml")
    edits = next(home.rglob("edits.json"))
    edits.write_bytes(edits.read_bytes().replace(b'"priority":"0.', b'"extensions":"<a'))
    code, _, notes = run("edit", build(), "--reapply", "-o", "out.xml")
    assert (code, "damaged" in notes) == (2, True)
