import os
import shutil
import subprocess
import sys

import pytest

from tests.support import SITE
from tests.web.crawl.crawls import crawl, paths, verdict_at


def build(folder, files):
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content or f"<title>{name}</title><p>Text</p>", "utf-8")
    return folder


def test_files_become_urls_and_what_is_no_page_is_left_out(tmp_path):
    pages = ["index.html", "about.html", "blog/index.html", "blog/가 b#.html", "old.htm", "comics/404.html"]
    others = [".git/a.html", ".draft.html", "404.html", "de/404/index.html", "50x.html", "google0123456789abcdef.html"]
    build(tmp_path, dict.fromkeys([*pages, *others, "a.css", "a.pdf", "private/a.html"], ""))
    build(
        tmp_path,
        {
            "robots.txt": "User-agent: *\nDisallow: /private/",
            "thanks.html": '<meta name="robots" content="noindex">',
            "stub/index.html": '<meta http-equiv="refresh" content="0; url=/about.html">',
            "print.html": f'<link rel="canonical" href="{SITE}/about.html">',
        },
    )
    listed = ["/", "/about.html", "/blog/", "/blog/%EA%B0%80%20b%23.html", "/comics/404.html", "/old.htm"]
    assert paths(crawl(tmp_path)) == listed
    assert paths(crawl(tmp_path, clean_urls=True)) == [path.removesuffix(".html") for path in listed]
    assert "/a.pdf" in paths(crawl(tmp_path, pdfs=True))


def test_a_canonical_decides_between_the_spellings_of_one_file(tmp_path):
    build(tmp_path, {"a.html": '<link rel="canonical" href="/a">', "b/index.html": '<link rel="canonical" href="/b">'})
    assert paths(crawl(tmp_path)) == ["/a", "/b"]


def test_links_give_depths_and_dead_pages_in_a_site_that_lives_in_a_folder(tmp_path):
    build(tmp_path, {"index.html": '<a href="a">x</a><a href="/docs/gone/">x</a>', "a/index.html": "", "b.html": ""})
    found = crawl(tmp_path, base_url=f"{SITE}/docs")
    assert [(page.url, page.depth) for page in found.listable] == [
        (f"{SITE}/docs/", 0),
        (f"{SITE}/docs/a/", 1),
        (f"{SITE}/docs/b.html", None),
    ]
    assert verdict_at(found, "/docs/gone/").state == "dead"


@pytest.mark.skipif(sys.platform == "win32", reason="Making a link takes a privilege there")
def test_nothing_outside_the_folder_is_read_and_nothing_unread_is_called_dead(tmp_path):
    build(tmp_path, {"site/index.html": '<a href="%2e%2e/secret.html">x</a><a href="up/a">x</a>', "secret.html": ""})
    (tmp_path / "site/up").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "site/pipe.html")
    found = crawl(tmp_path / "site")
    assert paths(found) == ["/"]
    assert verdict_at(found, "/up/a").state == "unknown"
    assert "up/" in found.notes[0]


def test_a_files_time_counts_unless_it_is_that_of_the_build(tmp_path):
    build(tmp_path, dict.fromkeys(["index.html", "a.html", "b.html", "c.html", "d.html"], ""))
    os.utime(tmp_path / "a.html", (1_700_000_000,) * 2)
    os.utime(tmp_path / "b.html", (0, 0))
    dated = {page.url: page.date for page in crawl(tmp_path).listable if page.date}
    assert dated == {f"{SITE}/a.html": ("2023-11-14T22:13:20+00:00", "file")}


def test_shtml_files_are_pages_with_their_includes_and_fragments_are_not(tmp_path):
    files = {
        "index.shtml": '<!--#include virtual="/parts/top.html" --><a href="bare.html">x</a>',
        "parts/top.html": '<!doctype html><title>Shop</title><!--#include file="menu.html" -->',
        "parts/menu.html": '<a href="/news.shtml">News</a><!--#include file="menu.html" -->',
        "parts/unused.html": "<footer>Bye</footer>",
        "news.shtml": '<title>News</title><!--#include virtual="/../../../etc/passwd" -->',
        "bare.html": "<p>Linked, and so a page",
        "node_modules/slider/demo.html": "",
    }
    found = crawl(build(tmp_path, files), listed=["/node_modules/slider/demo.html"])
    assert [(page.url, page.title, page.depth) for page in found.listable] == [
        (f"{SITE}/", "Shop", 0),
        (f"{SITE}/bare.html", "", 1),
        (f"{SITE}/news.shtml", "News", 1),
    ]
    assert "Left out 3 files" in found.notes[0]
    assert verdict_at(found, "/node_modules/slider/demo.html").state == "unknown"


def git(folder, *arguments, day="2024-01-01"):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@shop.test"]
    environment = os.environ | {"GIT_AUTHOR_DATE": f"{day}T10:00:00+01:00", "GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", *settings, "-C", folder, *arguments], check=True, capture_output=True, env=environment)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_under_git_a_file_has_the_date_of_its_last_commit(tmp_path):
    def dates_in(folder):
        return {page.url.removeprefix(SITE): page.date for page in crawl(folder / "public").listable if page.date}

    repository = build(tmp_path / "whole", {f"public/{name}.html": "" for name in ("index", "a é", "b", "edited")})
    git(repository, "init")
    git(repository, "add", ".")
    git(repository, "commit", "-m", "First")
    git(build(repository, {"public/b.html": "<title>B</title>"}), "commit", "-am", "Second", day="2025-03-14")
    git(tmp_path, "clone", "--depth=1", repository.as_uri(), "shallow")
    build(repository, {"public/edited.html": "<title>Not committed</title>", "public/new.html": ""})
    first, second = (("2024-01-01T10:00:00+01:00", "git"), ("2025-03-14T10:00:00+01:00", "git"))
    assert dates_in(repository) == {"/": first, "/a%20%C3%A9.html": first, "/b.html": second}
    assert dates_in(tmp_path / "shallow") == {}
    git(repository, "commit", "-am", "Third", day="2025-06-01")
    git(build(repository, {"public/b.html": "<title>Bee</title>"}), "commit", "-am", "Fourth", day="2025-07-01")
    assert dates_in(repository)["/b.html"] == ("2025-07-01T10:00:00+01:00", "git")
