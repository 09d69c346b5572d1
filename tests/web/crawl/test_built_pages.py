import os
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
