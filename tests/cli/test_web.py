import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers.sftp import PASSWORD
from tests.servers.sftp import key as sftp_key
from tests.servers.site import html, page, redirect, slow
from tests.support import SITE, entry, index_of, link, site_of, sitemap, write_text

ON_LOOPBACK = ("--ignore", "url-local-host")


@pytest.fixture
def shop(site):
    site.pages |= {"/a": html(), "/new": html(), "/old": redirect("/new"), "/busy": page(403)}
    write_text(Path("in.xml"), site.own(sitemap("/a", "/old", "/gone", "/busy")))
    return site


def test_an_address_is_read_like_a_file(run, site):
    site.put("sitemap.xml", index_of("maps/a.xml"))
    site.put("maps/a.xml", sitemap("/maps/a?x&y", "/b"))
    code, out, _ = run("check", site.url, *ON_LOOPBACK)
    assert code == 1
    assert [line.split(": ")[:2] for line in out.splitlines()] == [
        [f"{site.url}/maps/a.xml:4", "repair bare-ampersand"],
    ]
    assert run("convert", site.url, "--to", "txt", "-o", "-")[1] == f"{site.url}/maps/a?x&y\n{site.url}/b\n"
    assert run("convert", f"{site.url}/sitemap.xml", "-o", "-")[1] == site.own(index_of("maps/a.xml"))
    assert run("check", f"{site.url}/none.xml")[::2] == (
        2,
        f"sitemap-cli: {site.url}/none.xml: The server answered 404: there is no such file.\n",
    )


@pytest.mark.parametrize(
    ("start", "is_flagged"), [("", False), ("/index.xml", False), ("/en/index.xml", True), ("/en/pages.xml", True)]
)
def test_a_sitemap_that_robots_txt_or_an_index_above_it_leads_to_is_in_scope(run, site, start, is_flagged):
    site.put("robots.txt", "Sitemap: https://shop.test/en/index.xml")
    for name in ("index.xml", "en/index.xml"):
        site.put(name, index_of("en/pages.xml"))
    site.put("en/pages.xml", sitemap("/", "/about/"))
    assert ("url-out-of-scope" in run("check", site.url + start, *ON_LOOPBACK)[1]) == is_flagged


def test_no_row_is_deleted_for_its_scope(run, site):
    address = site.put("en/pages.xml", sitemap("/", "/about/"))
    assert run("fix", address, "--unsafe", "-o", "-", *ON_LOOPBACK)[1] == site.own(sitemap("/", "/about/"))


def test_a_file_causes_no_request_without_the_flag(run, shop):
    assert "url-out-of-scope" in run("check", "in.xml", "--public-url", f"{shop.url}/maps/sitemap.xml")[1]
    assert run("check", "in.xml", "--connections", "2")[0] == 2
    assert not shop.requests


def test_check_live(run, shop):
    code, out, said = run("check", "in.xml", "--live", "--json", *ON_LOOPBACK)
    report = json.loads(out)
    assert code == 1
    assert said.startswith(f"This will contact {shop.url[7:]} (4 pages)")
    assert [(one["row"], one["rule"]) for one in report["problems"]] == [
        (2, "page-redirects"),
        (3, "page-dead"),
        (4, "page-not-checked"),
    ]
    assert [(one["state"], one["code"]) for one in report["pages"]] == [
        ("ok", 200),
        ("redirect", 301),
        ("dead", 404),
        ("unknown", 403),
    ]
    assert run("check", "in.xml", "--live", "--where", "path:/a")[0] == 0


def test_a_check_that_could_not_ask_every_page_does_not_pass(run, shop):
    assert run("check", "in.xml", "--live", "--where", "busy", *ON_LOOPBACK)[0] == 0
    assert run("check", "in.xml", "--live", "--where", "busy", "--strict", *ON_LOOPBACK)[0] == 1
    shop.pages["/a"] = page(429, Retry_After="3600")
    assert run("check", "in.xml", "--live", "--connections", "1", *ON_LOOPBACK)[0] == 1


def test_fix_live_spares_what_could_not_be_checked(run, shop):
    out = run("fix", "in.xml", "--live", "--unsafe", "-o", "-", *ON_LOOPBACK)[1]
    assert out == shop.own(sitemap("/a", "/new", "/busy"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send to another process.")
def test_a_check_is_stopped_and_continued(run, shop):
    def interrupt(request):
        process.send_signal(signal.SIGINT)
        slow(60)(request)

    flags = ["check", "in.xml", "--live", "--connections", "1", "--resume", "answers.json"]
    shop.pages["/gone"] = interrupt
    start = "import signal, sys, editor.cli.main as m; signal.signal(2, signal.default_int_handler); sys.exit(m.main())"
    with subprocess.Popen([sys.executable, "-c", start, *flags], stdout=subprocess.PIPE, text=True) as process:
        assert "page-redirects" in process.communicate()[0]
    assert process.returncode == 130
    del shop.pages["/gone"], shop.requests[:]
    assert "Checked 4 pages" in run(*flags)[2]
    assert shop.paths == ["/robots.txt", "/gone", "/busy"]
    assert not Path("answers.json").exists()
    assert run(*flags[:-1], "in.xml")[0] == 2
    assert Path("in.xml").read_text("utf-8").startswith("<?xml")


def test_publish_announce_and_roll_back(run, shop, server, engines, secrets, home):
    address = shop.put("sitemap.xml", sitemap("/a", "/left"))
    publish = ("publish", "in.xml", server.url, "--public-url", address)
    code, out, said = run(*publish, "--dry-run")
    assert (code, out.splitlines()[-1], "3 added, 1 removed" in said) == (0, f"removed {shop.url}/left", True)
    assert "--yes" in run(*publish)[2]
    assert server.fingerprint in run(*publish, "--yes")[2]
    entering = ("--fingerprint", server.fingerprint)
    assert "--password-stdin" in run(*publish, "--yes", *entering)[2]
    code, _, said = run(*publish, "--yes", *entering, "--password-stdin", "--remember", typed=f"{PASSWORD}\n")
    assert (code, "serves what was published" in said, f"Sitemap: {address}" in said) == (0, True, True)
    assert (shop.folder / "sitemap.xml").read_text("utf-8") == Path("in.xml").read_text("utf-8")

    assert "no IndexNow key yet" in run("announce", address)[2]
    assert "received 4 URLs" in run("announce", address, "--publish-key", server.url, *entering)[2]
    assert "No page has changed" in run("announce", address)[2]
    (heard,) = engines.heard()
    assert heard["urlList"] == [shop.url + path for path in ("/old", "/gone", "/busy", "/left")]
    assert sorted(secrets.values()) == sorted([PASSWORD, heard["key"]])
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert not any(secret.encode() in stored for secret in secrets.values())

    assert run("rollback", address, "--yes", *entering)[0] == 0
    assert (shop.folder / "sitemap.xml").read_text("utf-8") == shop.own(sitemap("/a", "/left"))
    assert run("announce", address, "--dry-run")[1].split() == heard["urlList"]
    assert "nothing to roll back" in run("rollback", address, "--yes")[2]


def test_publish_says_when_the_site_serves_something_else(run, shop, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    publish = ("publish", "in.xml", "elsewhere", "--public-url", f"{shop.url}/sitemap.xml", "--yes")
    code, _, said = run(*publish)
    assert (code, "Check that the folder" in said) == (1, True)
    write_text(Path("in.xml"), sitemap("/a b"))
    assert "--force" in run(*publish)[2]


def test_announce_since_an_older_file(run, shop, engines):
    address, key = shop.put("sitemap.xml", sitemap("/a", "/old", "/busy")), "my-own-key"
    shop.put(f"{key}.txt", key)
    assert run("announce", address, "--since", "in.xml", "--key-stdin", typed=key)[0] == 0
    assert engines.heard()[0]["urlList"] == [f"{shop.url}/gone"]


def test_google(run, google, tmp_path):
    address = f"{SITE}/sitemap.xml"
    write_text(Path("in.xml"), sitemap("/a", "/b"))
    google.figures = {
        f"{SITE}/a": (5, 50, 1.25),
        f"{SITE}/c": (2, 9, 3),
        f"{SITE}/d": (0, 9, 3),
        "https://m.shop.test/": (9, 9, 1),
    }
    google.queries = {None: {"=shoes()": (5, 50, 2)}}
    assert (
        f"{google.url}/console/sitemaps?resource_id=https%3A%2F%2Fshop.test%2F" in run("google", "submit", address)[2]
    )
    assert run("google", "sign-in", google.key_file(tmp_path))[0] == 0
    for arguments, lines in {
        ("properties",): ["sc-domain:shop.test,owner"],
        ("submit", address): [],
        ("sitemaps", "shop.test"): [f"{address},Pending,0,0,,2026-03-02T10:00:00.000Z,"],
        ("remove", address): [],
        ("inspect", "in.xml", "--where", "path:/a"): [f"{SITE}/a,Yes,Submitted and indexed,2026-03-01,"],
        ("pages", "in.xml", "--missing"): [f"{SITE}/c,2,9,3.0"],
        ("queries", SITE, "--days", "7"): ["'=shoes(),5,50,2.0"],
    }.items():
        code, out, _ = run("google", *arguments)
        assert (code, out.splitlines()[1:]) == (0, lines)
    assert not google.sitemaps
    assert run("google", "priorities", "in.xml", "-o", "-")[1] == sitemap(entry("/a", priority="1.0"), "/b")
    google.figures = {f"{SITE}/a": (0, 9, 3), f"{SITE}/b": (0, 2, 1)}
    assert run("google", "priorities", "in.xml", "-o", "-")[1] == sitemap("/a", "/b")
    assert f"{google.url}/console/welcome" in run("google", "submit", "https://other.test/sitemap.xml")[2]
    assert run("google", "sign-out")[0] == 0
    assert "Not signed in" in run("google", "properties")[2]


def test_google_without_a_keyring(run, google, tmp_path, no_keyring):
    assert "--credentials" in run("google", "sign-in", google.key_file(tmp_path))[2]
    assert run("google", "properties", "--credentials", "key.json")[0] == 0


def test_a_site_that_is_down_or_silent_fails_the_check(run, site):
    write_text(Path("in.xml"), site.own(sitemap("/a", "/b")))
    site.otherwise = page(502)
    code, out, _ = run("check", "in.xml", "--live", *ON_LOOPBACK)
    assert (code, out.count("error site-down")) == (1, 1)
    site.pages |= {"/b": html(), "/robots.txt": page(404)}
    assert run("check", "in.xml", "--live", *ON_LOOPBACK)[0] == 0
    site.close()
    code, _, notes = run("check", "in.xml", "--live", *ON_LOOPBACK)
    assert (code, "No page answered" in notes) == (1, True)


def test_language_alternates_are_checked_too(run, site):
    links = link("en", "/a") + link("de", "/de") + link("fr", "/fr") + link("x-default", "/")
    write_text(Path("in.xml"), site.own(site_of(entry("/a", extra=links))))
    site.pages |= {"/a": html(), "/fr": html(), "/": redirect("/a", 302)}
    (line,) = run("check", "in.xml", "--live", *ON_LOOPBACK)[1].splitlines()
    assert "hreflang-bad-target" in line
    assert line.endswith(f"“de, {site.url}/de: The server answered 404.”.")


def test_max_removed_refuses_a_release_that_drops_too_much(run, site):
    address = site.put("sitemap.xml", sitemap("/a", "/b", "/c", "/d"))
    write_text(Path("in.xml"), site.own(sitemap("/a", "/b")))
    publishing = "publish", "in.xml", site.folder, "--public-url", address, "--yes", "--force"
    code, _, notes = run(*publishing, "--max-removed", "49")
    assert (code, "2 of the 4 live URLs" in notes, "/d" in (site.folder / "sitemap.xml").read_text("utf-8")) == (
        2,
        True,
        True,
    )
    code, _, notes = run(*publishing, "--max-removed", "50")
    assert (code, "Warning: 2 of the 4 live URLs would go, which is 50%." in notes) == (0, True)


def test_a_passphrase_and_a_password_come_from_standard_input_in_turn(run, site, sftp, tmp_path):
    sftp.needs_both = True
    sftp_key("user").write_private_key_file("id", password="phrase")
    write_text(Path("in.xml"), site.own(sitemap("/a")))
    login = "--key-file", "id", "--fingerprint", sftp.fingerprint, "--password-stdin"
    publishing = "publish", "in.xml", sftp.url, "--public-url", f"{site.url}/sitemap.xml", "--yes", *login
    assert "needs the password" in run(*publishing, typed="phrase\n")[2]
    assert run(*publishing, typed=f"phrase\n{PASSWORD}\n")[0] == 0
    assert sftp.passwords == [PASSWORD]


def test_the_property_of_a_folder_is_found_by_the_pages_and_linked_to(run, google, tmp_path):
    google.properties = {"https://shop.test/de/": "siteOwner", "https://shop.test/blog/": "siteFullUser"}
    credentials = "--credentials", google.key_file(tmp_path)
    write_text(Path("in.xml"), sitemap("/blog/a", "/blog/b"))
    assert run("google", "inspect", "in.xml", *credentials)[0] == run("google", "pages", "in.xml", *credentials)[0] == 0
    assert run("google", "sitemaps", "https://shop.test/blog", *credentials)[0] == 0
    address, link_to_it = "https://shop.test/blog/sitemap.xml", "resource_id=https%3A%2F%2Fshop.test%2Fblog%2F"
    assert link_to_it in run("google", "submit", address, *credentials)[2]
    signed_out = run("google", "submit", address)[2]
    assert link_to_it in signed_out
    assert "resource_id=sc-domain%3Ashop.test" in signed_out


def test_a_site_that_admits_only_googlebot_is_not_silent(run, site):
    site.put("robots.txt", "User-agent: *\nDisallow: /\nUser-agent: Googlebot\nAllow: /")
    write_text(Path("in.xml"), site.own(sitemap("/a")))
    assert run("check", "in.xml", "--live", *ON_LOOPBACK)[0] == 0
