"""A crawl or a live check harms neither the site nor the sitemap, and tells no secret."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from tests.servers.site import html, linking, page, redirect
from tests.support import entry, index_of, rows_by_lxml, sitemap, stored, write_text

COOKIE = ("--header", "Cookie: user=1")
NOINDEX = '<meta name="robots" content="noindex">'
NUMBERED = [f"/{number}" for number in range(1, 9)]
FAILURES = {
    "noindex": html(NOINDEX),
    "dead": page(404),
    "challenge": page(403),
    "outage": page(500),
    "one target": lambda request: redirect(f"/?from={request.path}")(request),
    "one canonical": html('<link rel="canonical" href="/">'),
}


@pytest.fixture
def listing(site, run):
    def listing(*entries, name="sitemap.xml"):
        write_text(Path(name), text := site.own(sitemap(*entries)))
        return text

    return listing


def text(name="sitemap.xml"):
    return Path(name).read_text("utf-8")


def listed(site, name="sitemap.xml"):
    return [row[0].removeprefix(site.url) for row in rows_by_lxml(Path(name).read_bytes())]


def pages_asked(site):
    return sorted({path for path in site.paths if "robots" not in path and "test-for-404" not in path})


@pytest.mark.parametrize("access", [(), COOKIE])
def test_no_link_that_acts_is_asked_by_any_way_that_leads_to_it(run, site, access):
    buttons = '<a data-method="delete" href="/posts/1">x</a><a data-turbo-method="post" href="/star">x</a>'
    site.pages = {
        "/": linking("/logout", "/?action=trash&amp;_wpnonce=s3cret", "/go", "/copy", "/how-to-logout", text=buttons),
        "/go": redirect("/wp-admin/"),
        "/copy": html('<link rel="canonical" href="/posts/2/destroy">'),
        "/how-to-logout": linking(),
    }
    code, _, notes = run("crawl", site.url, "-o", "sitemap.xml", "--follow", "*", *access)
    assert pages_asked(site) == ["/", "/copy", "/go", "/how-to-logout"]
    assert (code, listed(site)) == (0, ["/", "/how-to-logout"])
    assert "Left 6 links alone" in notes
    assert "s3cret" not in notes
    assert "not finished" not in notes


@pytest.mark.parametrize("access", [COOKIE, ("--user", "ann:x"), ("--header", "Authorization: Bearer x")])
def test_signed_in_only_listed_and_followed_queries_are_asked(run, site, listing, access):
    site.pages = {"/": linking("/?p=1", "/?p=2", "/?wipe=1")} | {f"/?p={n}": linking(text=n) for n in "12"}
    listing("/", "/?p=1", "/gone")
    report = json.loads(run("audit", "sitemap.xml", "--json", *access)[1])
    assert pages_asked(site) == ["/", "/?p=1", "/gone"]
    assert not report["finished"]
    assert "2 addresses with a query were left alone" in report["notes"][0]
    assert "--follow" in run("crawl", site.url, "-o", "sitemap.xml", "--follow", "/?p=", *access)[2]
    assert listed(site) == ["/", "/?p=1", "/gone", "/?p=2"]
    assert "/?wipe=1" not in site.paths


def test_a_listed_action_is_asked_by_a_stranger_but_not_by_a_user(run, site, listing):
    site.pages = {"/": linking(), "/?action=show": linking(text="A board")}
    before = listing("/", "/?action=show")
    assert "could do something on the site" in run("check", "sitemap.xml", "--live", *COOKIE)[1]
    assert run("crawl", site.url, "-o", "sitemap.xml", *COOKIE)[0] == 0
    assert (pages_asked(site), text()) == (["/"], before)
    assert run("audit", "sitemap.xml")[0] == 0
    assert "/?action=show" in site.paths


@pytest.mark.parametrize("command", [("check", "sitemap.xml", "--live"), ("audit", "sitemap.xml")])
def test_being_listed_excuses_no_plain_action(run, site, listing, command):
    site.pages = {"/": linking("/posts/5/delete", "/components/toggle/"), "/components/toggle/": linking()}
    listing("/", "/posts/5/delete", "/?add-to-cart=3", "/components/toggle/")
    run(*command)
    run(*command, *COOKIE)
    assert pages_asked(site) == ["/", "/components/toggle/"]
    assert site.paths.count("/components/toggle/") == 2
    assert run("crawl", site.url, "-o", "sitemap.xml")[0] == 0
    assert len(listed(site)) == 4


def test_a_page_is_asked_though_a_button_has_its_address(run, site):
    site.pages = {"/": linking("/posts/5", text='<a data-method="delete" href="/posts/5">x</a>'), "/posts/5": linking()}
    assert "alone" not in run("crawl", site.url, "-o", "sitemap.xml")[2]
    assert listed(site) == ["/", "/posts/5"]


def test_a_redirect_to_a_sign_in_is_no_new_address(run, site, listing):
    site.pages = {"/": linking(), "/a": linking(), "/b": redirect("/login?next=%2Fb"), "/login?next=%2Fb": linking()}
    before = listing("/", "/a", "/b")
    run("fix", "sitemap.xml", "--live", "--unsafe", "-o", "sitemap.xml")
    assert run("crawl", site.url, "-o", "sitemap.xml")[0] == 0
    assert text() == before


def test_fixes_for_live_pages_stop_at_a_collapse_too(run, site, listing):
    site.pages = dict.fromkeys(NUMBERED[:4], html(NOINDEX)) | {"/": linking()}
    before, command = listing("/", *NUMBERED), ("fix", "sitemap.xml", "--live", "--unsafe", "-o", "sitemap.xml")
    code, _, notes = run(*command)
    assert (code, text(), "8 of its 9 pages would go" in notes) == (2, before, True)
    assert (run(*command, "--force")[0], listed(site)) == (0, ["/"])


def test_a_token_is_not_cut_out_of_a_longer_value(run, site):
    site.pages = {"/?at=node": linking("/?at=node/2"), "/?at=node/2": linking(text="Two")}
    assert "may be secret" in run("crawl", f"{site.url}/?at=node", "-o", "sitemap.xml")[2]
    assert listed(site) == ["/", "/?at=node/2"]


def test_a_crawl_over_a_sitemap_keeps_its_edits_and_removes_only_what_is_gone_for_good(run, site, listing):
    site.pages = {path: linking() for path in ("/a", "/new", "/unlinked", "/moved")} | {
        "/": linking("/a", "/new"),
        "/old": redirect("/moved"),
        "/sale": redirect("/a", 302),
        "/hidden": html(NOINDEX),
        "/failing": page(500),
        "/forbidden": page(403),
        "/to-failing": redirect("/failing"),
    }
    kept = ["/", "  <!-- mine -->\n", entry("/a", "2020-01-01", priority="0.90"), "/unlinked"]
    doubtful = ["/sale", "/failing", "/forbidden", "/to-failing"]
    listing(*kept, "/gone", "/hidden", entry("/old", priority="0.2"), *doubtful)
    assert run("crawl", site.url, "-o", "sitemap.xml")[0] == 0
    assert text() == site.own(sitemap(*kept, entry("/moved", priority="0.2"), *doubtful, "/new"))


def test_an_unfinished_crawl_only_adds(run, site, listing):
    site.pages = {"/": linking("/new", "/gone", "/busy"), "/new": linking(), "/busy": page(502)}
    listing("/", "/gone")
    assert run("crawl", site.url, "-o", "sitemap.xml")[0] == 0
    assert listed(site) == ["/", "/gone", "/new"]


@pytest.mark.parametrize(("gone", "alive", "is_refused"), [(5, 6, False), (6, 11, True), (6, 12, False)])
def test_a_collapse_takes_force(run, site, listing, gone, alive, is_refused):
    living = ["/", *(f"/alive{number}" for number in range(1, alive))]
    site.pages = {path: linking() for path in living}
    before = listing(*living, *NUMBERED[:gone])
    code, _, notes = run("crawl", site.url, "-o", "sitemap.xml")
    assert (code == 2, text() == before, "--force" in notes) == (is_refused,) * 3
    assert run("crawl", site.url, "-o", "sitemap.xml", "--force")[0] == 0
    assert listed(site) == living


@pytest.mark.parametrize("failure", FAILURES)
def test_pages_that_fail_alike_are_one_finding_and_none_is_deleted(run, site, listing, failure):
    site.pages = dict.fromkeys(NUMBERED[:4], FAILURES[failure]) | {"/": linking()}
    site.pages |= {f"/?from={path}": linking() for path in NUMBERED}
    before = listing("/", *NUMBERED[:4])
    code, out, notes = run("check", "sitemap.xml", "--live", "--json")
    problems = [
        (problem["rule"], problem["row"])
        for problem in json.loads(out)["problems"]
        if problem["severity"] != "warning" or problem["rule"].startswith("page")
    ]
    assert (code, problems) == (1, [("site-down" if failure == "outage" else "site-wide-failure", None)])
    assert "4 of 5 pages" in notes
    assert run("fix", "sitemap.xml", "--live", "--unsafe", "-o", "sitemap.xml")[0] == 1
    assert run("crawl", site.url, "-o", "sitemap.xml")[0] == 2
    code, out, _ = run("audit", "sitemap.xml")
    assert (code, out.count("site: 4 of 5 pages"), "/1 " in out) == (1, 1, False)
    assert text() == before


def test_a_file_that_is_not_this_sites_sitemap_is_replaced_only_by_force(run, site):
    site.pages["/"] = linking()
    for content in (sitemap("/a"), "<html><body>My page</body></html>", site.own(index_of("absent.xml"))):
        write_text(Path("sitemap.xml"), content)
        code, _, notes = run("crawl", site.url, "-o", "sitemap.xml")
        assert (code, text(), "--force" in notes) == (2, content, True)
        assert run("crawl", site.url, "-o", "sitemap.xml", "--force")[0] == 0
        assert listed(site) == ["/"]


def test_a_crawl_over_an_index_writes_only_the_sitemap_that_changes(run, site, listing):
    site.pages = {"/": linking("/blog/b"), "/blog/a": linking(), "/blog/b": linking()}
    write_text(Path("sitemap.xml"), site.own(index_of("pages.xml", "blog.xml")))
    pages = listing(entry("/", priority="1.0"), name="pages.xml")
    listing("/blog/a", name="blog.xml")
    assert run("crawl", site.url, "-o", "sitemap.xml")[0] == 0
    assert (text("pages.xml"), listed(site, "blog.xml")) == (pages, ["/blog/a", "/blog/b"])


def test_nothing_is_added_while_a_sitemap_of_the_index_is_absent(run, site, listing):
    write_text(Path("index.xml"), site.own(index_of("pages.xml", "absent.xml")))
    before = listing("/", name="pages.xml")
    code, _, notes = run("audit", "index.xml", "--add-missing", "-o", "index.xml")
    assert (code, text("pages.xml"), site.paths) == (2, before, [])
    assert "absent.xml" in notes


def test_a_token_opens_the_start_page_and_goes_nowhere_else(run, site, listing, home):
    echo = ("/a?pass=s3cret", "/b?x=1&amp;pass=s3cret", "/c?pass=s3cret&amp;x=1", "/d?to=%2F%3Fpass%3Ds3cret", "#top")
    site.pages = {"/": page(403), "/?pass=s3cret": linking(*echo, head='<link rel="canonical" href="?pass=s3cret">')}
    site.pages |= {path: linking() for path in ("/a", "/b?x=1", "/c?x=1")}
    start = f"{site.url}/?pass=s3cret"
    said = run("crawl", start, "-o", "sitemap.xml", "--limit", 1, "--resume", "resume.json")[1:]
    said += (text("resume.json"),)
    said += run("crawl", start, "-o", "sitemap.xml")[1:]
    assert listed(site) == ["/", "/a", "/b?x=1", "/c?x=1"]
    said += run("audit", "sitemap.xml", "--from", start, "--json", "--report", "report.html")[1:]
    site.pages["/?pass=s3cret"] = page(404)
    said += run("crawl", start, "-o", "sitemap.xml")[1:]
    assert "s3cret" not in "".join([*said, text("report.html"), stored(home).decode()])
    assert {path for path in site.paths if "s3cret" in path} == {"/?pass=s3cret"}


def test_a_query_that_names_the_start_page_is_no_token(run, site):
    site.pages["/index.php?page=home"] = linking()
    assert run("crawl", f"{site.url}/index.php?page=home", "-o", "sitemap.xml")[0] == 0
    assert listed(site) == ["/index.php?page=home"]


@pytest.mark.parametrize("command", [("check", "--live"), ("audit",)])
@pytest.mark.parametrize("code", [500, 503, 429])
def test_no_page_is_asked_while_robots_txt_fails(run, site, listing, command, code):
    site.pages = {"/robots.txt": page(code), "/": linking(), "/a": linking()}
    listing("/", "/a")
    result, _, notes = run(command[0], "sitemap.xml", *command[1:])
    assert result != 0
    assert "robots.txt can't be read" in notes
    assert pages_asked(site) == []


@pytest.mark.parametrize("command", [("check", "--live"), ("audit",)])
def test_a_crawl_delay_is_obeyed_and_named(run, site, listing, command):
    site.pages = {"/robots.txt": page(200, "User-agent: *\nCrawl-delay: 0.2"), "/": linking(), "/a": linking()}
    listing("/", "/a", "/b")
    assert "Crawl-delay: 0.2" in run(command[0], "sitemap.xml", *command[1:])[2]
    times = [request.time for request in site.requests[1:]]
    assert min(later - earlier for earlier, later in pairwise(times)) > 0.1


def test_a_crawl_delay_of_a_day_ends_the_crawl_at_once(run, site):
    site.pages = {"/robots.txt": page(200, "User-agent: *\nCrawl-delay: 86400"), "/": linking()}
    code, _, notes = run("crawl", site.url, "-o", "sitemap.xml")
    assert code == 2
    assert "left alone for 1,440 minutes" in notes


def test_what_only_a_signed_in_user_sees_dates_no_page(run, site):
    site.pages["/"] = lambda request: linking(text=f"Welcome. {request.headers['Cookie'] and 'Edit this page'}")(
        request
    )
    for access in ((), COOKIE, ()):
        assert "<lastmod>" not in run("crawl", site.url, "-o", "-", *access)[1]
