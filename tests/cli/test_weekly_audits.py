"""What `audit` fails for, and what it remembers from one run to the next."""

import json
from pathlib import Path

import pytest

from tests.servers.faulty_site import serve_a_faulty_site
from tests.servers.site import behind, linking, page, redirect
from tests.support import rows_by_lxml, sitemap, write_text

NOINDEX = '<meta name="robots" content="noindex">'
WEEK = 7 * 86_400
MONDAY = 1_741_608_000  # 2025-03-10, at noon in UTC


@pytest.fixture
def audit(run, site, monkeypatch):
    """Audits a sitemap of these paths, a week after the last. Gives each finding's status and first day."""
    weeks = iter(range(10))

    def audit(*paths, flags=(), name="sitemap.xml"):
        began = MONDAY + next(weeks) * WEEK
        monkeypatch.setattr("editor.web.crawl.state.time", type("Clock", (), {"time": lambda: began}))
        write_text(Path(name), site.own(sitemap(*paths)))
        findings = json.loads(run("audit", name, "--json", *flags)[1])["findings"]
        return {
            f"{one['kind']} {one['url'].removeprefix(site.url)}": (one["status"], one["first_seen"][5:])
            for one in findings
        }

    return audit


@pytest.mark.parametrize(
    ("behaviour", "code"),
    [
        (linking(), 0),
        (redirect("/"), 0),
        (linking(head="<title></title>"), 0),
        (linking(head=NOINDEX), 1),
        (page(500), 1),
        (page(403), 1),
        (linking(head="<title>Page not found</title>"), 1),
    ],
)
def test_one_listed_page_that_cannot_be_indexed_fails_the_audit(run, site, behaviour, code):
    site.pages = {"/": linking(), "/a": behaviour}
    write_text(Path("sitemap.xml"), site.own(sitemap("/", "/a")))
    assert run("audit", "sitemap.xml")[0] == code


def test_fail_on_chooses_the_kinds(run, site):
    site.pages = {
        "/": linking("/a"),
        "/a": linking(),
        "/lonely": linking(),
        "/robots.txt": page(200, "User-agent: *\nDisallow: /b"),
    }
    write_text(Path("sitemap.xml"), site.own(sitemap("/", "/a", "/b", "/lonely")))
    choices = {"none": 0, "missing,dead,site": 0, "dead, Orphan": 1, "blocked": 1, "soft-404,unfinished": 0, "gone": 2}
    assert {kinds: run("audit", "sitemap.xml", "--fail-on", kinds)[0] for kinds in choices} == choices
    assert run("audit", "sitemap.xml", "--limit", "1", "--fail-on", "unfinished")[0] == 1


def test_a_finding_is_new_then_open_then_fixed_then_forgotten(audit, site):
    site.pages = {"/": linking("/a", "/b", "/typo"), "/a": linking(head=NOINDEX), "/b": linking()}
    assert audit("/", "/a") == dict.fromkeys(("noindex /a", "missing /b", "broken_links /typo"), ("new", "03-10"))
    site.pages["/"] = linking("/a", "/b")
    assert audit("/", "/a", "/b", "/gone") == {
        "noindex /a": ("open", "03-10"),
        "dead /gone": ("new", "03-17"),
        "missing /b": ("fixed", "03-10"),
        "broken_links /typo": ("fixed", "03-10"),
    }
    site.pages["/a"] = linking()
    assert audit("/", "/a", "/b") == {
        "noindex /a": ("fixed", "03-10"),
        "dead /gone": ("fixed", "03-17"),
    }
    assert audit("/", "/a", "/b") == {}


@pytest.mark.parametrize("bad_day", ["outage", "--limit=1", "--exclude=/shop/"])
def test_what_could_not_be_checked_again_is_not_fixed_and_keeps_its_date(audit, site, bad_day):
    pages = {"/": linking("/shop/"), "/shop/": linking("new", "typo", "cart"), "/shop/new": linking()}
    pages |= {"/shop/cart": linking(head=NOINDEX), "/shop/lonely": linking()}
    listed = ("/", "/shop/", "/shop/cart", "/shop/lonely")
    site.pages = pages
    first = audit(*listed)
    assert len(first) == 4
    site.pages = pages | (dict.fromkeys(listed[1:], page(500)) if bad_day == "outage" else {})
    second = audit(*listed, flags=() if bad_day == "outage" else [bad_day])
    assert first.keys().isdisjoint(second)
    site.pages = pages
    third = audit(*listed)
    assert {name: third[name] for name in first} == dict.fromkeys(first, ("open", "03-10"))


def test_another_sitemap_of_the_host_fixes_nothing(audit, site):
    site.pages = {"/a/": linking(), "/b/": linking("x"), "/b/x": linking()}
    assert list(audit("/a/", "/a/gone")) == ["dead /a/gone"]
    assert audit("/b/", "/b/x") == {}


def test_each_sitemap_has_its_own_history_and_keeps_it_under_another_name(audit, site):
    site.pages = {path: linking() for path in ("/", "/a", "/b", "/c", "/d")}
    assert audit("/", "/a", "/b", "/gone", name="posts.xml")["dead /gone"] == ("new", "03-10")
    assert "dead /gone" not in audit("/", "/c", "/d", name="pages.xml")
    assert audit("/", "/a", "/b", name="posts (1).xml")["dead /gone"] == ("fixed", "03-10")


@pytest.mark.parametrize(
    ("changed", "flags"),
    [
        ({}, ["--exclude", "/hub"]),
        ({}, ["--from", "{site}/twin"]),
        ({"/hub": page(403)}, []),
        ({"/robots.txt": page(200, "User-agent: *\nDisallow: /hub\nDisallow: /gone")}, []),
    ],
)
def test_a_finding_is_not_fixed_while_the_page_behind_it_is_not_read(audit, site, changed, flags):
    site.pages = {"/": linking("/hub", "/twin"), "/new": linking()}
    site.pages |= {"/hub": linking("/gone", "/new", text="Tea"), "/twin": linking(text="Tea")}
    assert len(audit("/", "/twin")) == 5
    site.pages |= changed
    findings = audit("/", "/twin", flags=[flag.format(site=site.url) for flag in flags])
    assert [name for name, (status, _) in findings.items() if status == "fixed" and name != "missing /hub"] == []


def test_a_missing_page_is_not_fixed_by_losing_its_link(audit, site):
    site.pages = {"/": linking("/jobs"), "/jobs": linking()}
    assert list(audit("/")) == ["missing /jobs"]
    site.pages["/"] = linking()
    assert "missing /jobs" not in audit("/")


def test_a_redirect_to_a_failing_page_fails_and_no_row_goes_for_a_faulty_canonical(run, site):
    site.pages = {"/": linking("/a"), "/old": redirect("/new"), "/new": page(500)}
    site.pages["/a"] = linking(head='<link rel="canonical" href="/typo">')
    write_text(Path("sitemap.xml"), text := site.own(sitemap("/", "/a", "/old")))
    assert run("audit", "sitemap.xml", "--fail-on", "unchecked")[0] == 1
    run("crawl", site.url, "-o", "sitemap.xml")
    assert Path("sitemap.xml").read_text("utf-8") == text


def test_the_start_addresss_secret_is_taken_out_of_every_page(run, site, home):
    site.pages = {"/?bypass=SEK1": linking("/a"), "/a": linking("/b?bypass=SEK1"), "/b": linking()}
    out = run("crawl", f"{site.url}/?bypass=SEK1", "-o", "-")[1]
    assert f"{site.url}/b<" in out
    site.pages |= {"/": linking(), "/s.xml?key=SEK1": page(200, out)}
    run("audit", f"{site.url}/s.xml?key=SEK1")
    assert list(home.rglob("audits-*"))
    assert not any("SEK1" in text for text in (out, *(path.read_text("utf-8") for path in home.rglob("*.json*"))))


def test_titles_that_are_missing_or_shared_are_findings(audit, site):
    site.pages = {"/": linking("/a", "/b", "/c", "/copy"), "/c": page(200, "<svg><title>An icon</title></svg>")}
    site.pages |= {path: linking(head="<title>Tea</title>") for path in ("/a", "/b")}
    site.pages["/copy"] = linking(head='<title>Tea</title><link rel="canonical" href="/a">')
    assert list(audit("/", "/a", "/b", "/c")) == ["missing_titles /c", "duplicate_titles /a", "duplicate_titles /b"]


def test_an_accepted_finding_stays_quiet_and_no_command_acts_on_it(run, site):
    def listed(name):
        return [row[0].removeprefix(site.url) for row in rows_by_lxml(Path(name).read_bytes())]

    site.pages = {"/": linking("/thanks", "/tag/a", "/cart"), "/thanks": linking(), "/tag/a": linking()}
    site.pages["/cart"] = linking(head=NOINDEX)
    write_text(Path("sitemap.xml"), site.own(sitemap("/", "/cart")))
    assert run("accept", "missing", f"{site.url}/thanks", f"{site.url}/tag/*")[0] == 0
    assert run("accept", "noindex", f"{site.url}/cart")[0] == 0
    assert run("audit", "sitemap.xml", "--add-missing", "-o", "added.xml")[:2] == (0, "")
    assert run("crawl", site.url, "-o", "sitemap.xml")[0] == run("crawl", site.url, "-o", "new.xml")[0] == 0
    assert (listed("added.xml"), listed("sitemap.xml"), listed("new.xml")) == (["/", "/cart"], ["/", "/cart"], ["/"])
    remembered = run("site", site.url)[1]
    assert f"accepted: noindex {site.url}/cart" in remembered and "2 listed, 3 found" in remembered
    run("accept", "missing", f"{site.url}/thanks", f"{site.url}/tag/*", "--undo")
    assert run("audit", "sitemap.xml", "--never-missing", "/thanks")[1] == f"missing: {site.url}/tag/a (new)\n"


def test_a_damaged_profile_stops_before_the_crawl_and_a_damaged_history_does_not(run, site, home):
    write_text(Path("sitemap.xml"), serve_a_faulty_site(site))
    run("accept", "missing", f"{site.url}/blog/second")
    run("audit", "sitemap.xml")
    (folder,) = home.glob("sites/*")
    (history,) = folder.glob("audits-*")
    write_text(history, '{"version": 99}')
    code, _, notes = run("audit", "sitemap.xml")
    assert (code, "needs a newer" in notes, history.read_text()) == (1, True, '{"version": 99}')
    write_text(folder / "profile.json", "{")
    site.requests.clear()
    code, _, notes = run("audit", "sitemap.xml", "--add-missing", "-o", "out.xml")
    assert (code, "profile.json” is damaged" in notes, site.requests) == (2, True, [])


@pytest.mark.parametrize("command", ["audit", "check", "check --live", "fix --live --unsafe -o out.xml"])
def test_a_login_reaches_the_sitemaps_own_address(run, site, command):
    secret = "Basic YW5uOnB3"
    site.pages = {"/": behind(secret, linking()), "/sitemap.xml": behind(secret, page(200, site.own(sitemap("/"))))}
    assert run(*command.split(), f"{site.url}/sitemap.xml", "--user", "ann:pw")[0] == 0


def test_a_staging_sites_login_does_not_go_to_the_live_sitemap(run, site, other_site):
    site.pages, other_site.pages = {"/sitemap.xml": page(200, site.own(sitemap("/")))}, {"/": linking()}
    assert run("audit", f"{site.url}/sitemap.xml", "--from", other_site.url, "--header", "X-Key: 1")[0] == 0
    assert [{request.headers["X-Key"] for request in one.requests} for one in (site, other_site)] == [{None}, {"1"}]


def test_a_live_check_of_a_staging_site(run, site, other_site):
    for one in (site, other_site):
        one.pages = {path: linking(X_Robots_Tag="noindex") for path in ("/", "/a")}
    site.pages["/robots.txt"] = page(200, "User-agent: *\nDisallow: /*")
    write_text(Path("sitemap.xml"), site.own(sitemap("/", "/a", f"{other_site.url}/a")))
    pages = json.loads(run("check", "sitemap.xml", "--live", "--staging", "--json")[1])["pages"]
    assert [one["state"] for one in pages] == ["ok", "ok", "noindex"]
