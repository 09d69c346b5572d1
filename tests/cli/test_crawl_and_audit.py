import base64
import json
from pathlib import Path

import pytest
from lxml import html as lxml_html

from tests.servers.faulty_site import STATED, serve_a_faulty_site
from tests.servers.site import behind, linking, page
from tests.support import SITE, assert_valid, entry, index_of, rows_by_lxml, sitemap, stored, write_text

SECRET = "Basic " + base64.b64encode(b"ann:s3cret").decode()


@pytest.fixture
def faulty(site, run):
    write_text(Path("sitemap.xml"), text := serve_a_faulty_site(site))
    return text


def listed(name, site):
    return [row[0].removeprefix(site) for row in rows_by_lxml(Path(name).read_bytes())]


def build(files):
    for name, text in files.items():
        (path := Path("public", name)).parent.mkdir(parents=True, exist_ok=True)
        write_text(path, text)


def test_crawl_writes_a_valid_sitemap_and_names_what_failed(run, site, faulty):
    code, _, notes = run("crawl", site.url, "-o", "out.xml")
    assert code == 0
    assert listed("out.xml", site.url) == ["/", "/blog/", "/blog/first", "/blog/second", "/blog/third", "/new"]
    assert_valid(Path("out.xml").read_bytes())
    assert "<lastmod>2025-03-14</lastmod>" in Path("out.xml").read_text("utf-8")
    assert f"{site.url}/gone: The server answered 404. Linked from {site.url}/" in notes


def test_a_limited_crawl_goes_on_with_the_same_command(run, site, faulty):
    command = ("crawl", site.url, "-o", "out.xml", "--resume", "crawl.json")
    assert "The same command goes on" in run(*command, "--limit", 2)[2]
    assert len(listed("out.xml", site.url)) == 2
    assert "its own start and options" in run(*command, "--pdfs")[2]
    assert run(*command)[0] == 0
    assert len(listed("out.xml", site.url)) == 6
    assert site.paths.count("/blog/") == 1
    assert not Path("crawl.json").exists()


def test_a_folder_needs_its_address_and_asks_nothing(run, site):
    build({"index.html": "<p>Home", "about.html": "<p>About", "404.html": "<p>Oh", ".git/x.html": "<p>No"})
    assert "--base-url" in run("crawl", "public", "-o", "out.xml")[2]
    assert run("crawl", "public", "--base-url", site.url, "--clean-urls", "-o", "out.xml")[0] == 0
    assert listed("out.xml", site.url) == ["/", "/about"]
    assert not site.requests


def test_too_many_pages_for_one_file_become_an_index(run, monkeypatch):
    monkeypatch.setattr("editor.operations.exchange.export.MAX_ENTRIES", 3)
    build({f"{name}.html": f"<p>{name}" for name in "abcde"})
    assert run("crawl", "public", "--base-url", SITE, "-o", "map.xml")[0] == 0
    assert f"<loc>{SITE}/map-2.xml</loc>" in Path("map.xml").read_text("utf-8")
    assert [len(listed(f"map-{number}.xml", SITE)) for number in (1, 2)] == [3, 2]


def test_a_crawl_that_finds_nothing_writes_nothing_and_says_why(run, site):
    site.pages["/"] = linking(head='<meta name="robots" content="noindex">')
    code, _, notes = run("crawl", site.url, "-o", "out.xml")
    assert (code, Path("out.xml").exists()) == (2, False)
    assert "noindex" in notes


def test_audit_sorts_every_page_into_its_group(run, site, faulty):
    code, output, _ = run("audit", "sitemap.xml", "--json")
    result = json.loads(output.replace(site.url, ""))
    assert code == 1
    assert result["finished"]
    assert result["missing"] == ["/blog/second", "/blog/third", "/new"]
    assert result["orphans"] == ["/lonely"]
    groups = ("dead", "soft_404", "redirected", "non_canonical", "noindex", "blocked", "unchecked", "broken_links")
    assert {group: [(one["url"], one["linked_from"]) for one in result[group]] for group in groups} == {
        "dead": [("/gone", "/")],
        "soft_404": [("/empty", "/")],
        "redirected": [("/old", "/"), ("/sale", None)],
        "non_canonical": [("/copy", "/")],
        "noindex": [("/cart", "/")],
        "blocked": [("/private/a", "/")],
        "unchecked": [("/failing", None)],
        "broken_links": [("/broken", "/")],
    }
    assert result["dates"] == [{"url": "/blog/first", "listed": "2020-01-01", "found": "2025-03-14", "source": "page"}]
    assert Path("sitemap.xml").read_text("utf-8") == faulty


@pytest.mark.parametrize("limit", [("--limit", 2), ("--depth", 1)])
def test_an_unfinished_audit_claims_no_orphans(run, faulty, limit):
    _, output, notes = run("audit", "sitemap.xml", "--json", *limit)
    assert (json.loads(output)["finished"], json.loads(output)["orphans"]) == (False, [])
    assert "not finished" in notes


def test_a_sitemap_that_agrees_with_its_site_passes(run, site):
    site.pages = {"/": linking("/a"), "/a": linking(), "/lonely": linking()}
    write_text(Path("sitemap.xml"), site.own(sitemap("/", "/a", "/lonely")))
    assert run("audit", "sitemap.xml")[:2] == (0, f"orphan: {site.url}/lonely\n")


def test_a_site_that_lives_in_a_folder_is_audited_from_there(run, site):
    site.pages = {"/project/": linking("a", "b"), "/project/a": linking(), "/project/b": linking()}
    write_text(Path("sitemap.xml"), site.own(sitemap("/project/a", "/project/")))
    assert run("audit", "sitemap.xml")[:2] == (1, f"missing: {site.url}/project/b\n")


def test_updating_the_dates_changes_nothing_else_and_nothing_the_second_time(run, faulty):
    run("audit", "sitemap.xml", "--update-dates", "-o", "sitemap.xml")
    assert Path("sitemap.xml").read_text("utf-8") == faulty.replace("2020-01-01", "2025-03-14")
    assert "Updated 0 dates." in run("audit", "sitemap.xml", "--update-dates", "-o", "sitemap.xml")[2]


def test_missing_pages_take_their_folders_habits_and_file(run):
    names = ("index", "about", "team", "blog/a", "blog/b", "blog/2025/c")
    build({f"{name}.html": f"<head>{STATED if name == 'blog/b' else ''}</head><p>{name}" for name in names})
    write_text(Path("index.xml"), index_of("pages.xml", "posts.xml"))
    write_text(Path("pages.xml"), sitemap(entry("/", None, "daily", "1.0"), entry("/about.html", priority="0.3")))
    write_text(Path("posts.xml"), sitemap(entry("/blog/a.html", None, "monthly", "0.6")))
    run("audit", "index.xml", "--from", "public", "--add-missing", "-o", "index.xml")
    assert rows_by_lxml(Path("pages.xml").read_bytes())[2:] == [(f"{SITE}/team.html", None, None, "0.3")]
    assert rows_by_lxml(Path("posts.xml").read_bytes())[1:] == [
        (f"{SITE}/blog/2025/c.html", None, "monthly", "0.6"),
        (f"{SITE}/blog/b.html", "2025-03-14", "monthly", "0.6"),
    ]


def test_priority_by_click_depth_leaves_unlinked_pages(run, site, faulty):
    run("audit", "sitemap.xml", "--priority-by-click-depth", "0.9 0.7 0.2", "-o", "out.xml")
    priorities = {row[0].removeprefix(site.url): row[3] for row in rows_by_lxml(Path("out.xml").read_bytes())}
    assert [priorities[path] for path in ("/", "/blog/", "/blog/first", "/lonely")] == ["0.9", "0.7", "0.2", None]


@pytest.mark.parametrize("command", [("check", "sitemap.xml", "--live"), ("audit", "sitemap.xml")])
def test_a_login_and_headers_go_to_the_site_alone(run, site, other_site, home, monkeypatch, command):
    monkeypatch.setenv("SITEMAP_EDITOR_SITE_PASSWORD", "s3cret")
    site.pages = {"/": behind(SECRET, linking("/a")), "/a": behind(SECRET, page(301, Location=other_site.url))}
    other_site.pages["/"] = linking()
    write_text(Path("sitemap.xml"), site.own(sitemap("/", "/a")))
    code, *said = run(*command, "--user", "ann", "--header", "X-Token: t0ken", "--user-agent", "Mine/1")
    assert code == 0
    assert {(one.headers["X-Token"], one.headers["User-Agent"]) for one in site.requests} == {("t0ken", "Mine/1")}
    assert not any(one.headers["X-Token"] or one.headers["Authorization"] for one in other_site.requests)
    assert not any(secret in stored(home).decode() + "".join(said) for secret in ("s3cret", "t0ken", SECRET))


def test_a_site_that_wants_a_login_says_how_to_give_one(run, site):
    site.otherwise = behind(SECRET, linking())
    assert "--user" in run("crawl", site.url, "-o", "out.xml")[2]


def test_the_audits_report_has_each_problem_with_its_advice_and_urls(run, site, faulty):
    run("audit", "sitemap.xml", "--report", "report.html")
    report = lxml_html.parse("report.html").getroot()
    missing = report.get_element_by_id("missing")
    assert "Add them." in missing.text_content()
    assert missing.xpath(".//td[1]/a/@href") == [site.url + path for path in ("/blog/second", "/blog/third", "/new")]
    assert "Clicks from the start page" in report.xpath("//figcaption/text()")
    assert {target[1:] for target in report.xpath("//a/@href") if target[0] == "#"} == set(
        report.xpath("//section/@id")
    )


def test_a_report_and_an_html_sitemap_keep_text_as_text_and_fetch_nothing(run):
    markup = "&lt;img src=x onerror=alert(1)&gt;&quot;"
    text = sitemap(entry(f"/{markup}/a", markup, markup, markup), f"/{markup}/b", entry("javascript:alert(1)"))
    write_text(Path("&b'.xml"), text)
    assert run("check", "&b'.xml", "--report", "report.html")[0] == 1
    assert "Left out 1 row" in run("convert", "&b'.xml", "-o", "page.html")[2]
    for name in ("report.html", "page.html"):
        root = lxml_html.parse(name).getroot()
        assert "<img src=x" in root.text_content().replace("%20", " ")
        assert not root.xpath("//img | //script | //link | //@src | //@onerror")
        assert all(target.startswith(("#", SITE)) for target in root.xpath("//@href"))


def test_the_html_sitemap_is_grouped_by_folder(run):
    write_text(Path("sitemap.xml"), sitemap("/", "/shop/a", "/about", "/blog/", "/blog/%ED%95%9C"))
    run("convert", "sitemap.xml", "-o", "page.html")
    headings = lxml_html.parse("page.html").getroot().iter("h2")
    assert {heading.text: heading.getnext().xpath(".//a/text()") for heading in headings} == {
        "/": ["/", "/about"],
        "/blog/": ["/blog/", "/blog/한"],
        "/shop/": ["/shop/a"],
    }


def test_a_report_never_takes_the_place_of_its_sitemap(run, faulty):
    assert run("check", "sitemap.xml", "--report", "sitemap.xml")[0] == 2
    assert Path("sitemap.xml").read_text("utf-8") == faulty
