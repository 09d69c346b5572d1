"""What every built program must be able to do."""

import time

from tests.servers.sftp import PASSWORD
from tests.servers.site import html
from tests.support import SITE, entry, link, site_of, sitemap, write_text


def eventually(holds):
    deadline = time.monotonic() + 60
    while not (result := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def try_the_libraries_for_files(cli, tmp_path):
    (tmp_path / "in.xml").write_bytes(
        site_of(entry("/café", "1 March 2024", extra=link("en-UK", "/"))).encode("cp1252")
    )
    said = cli("check", "in.xml")
    assert "hreflang" in said
    assert "probably in Windows-1252" in said
    cli(
        "edit",
        "in.xml",
        "--encoding",
        "windows-1252",
        "--where",
        "regex:caf",
        "--set",
        "priority=0.3",
        "-o",
        "out.xlsx",
    )
    assert f"{SITE}/café,2024-03-01,,0.3" in cli("convert", "out.xlsx", "--to", "csv", "-o", "-")
    cli("check", "in.xml", "--report", "report.html")
    assert "hreflang" in (tmp_path / "report.html").read_text("utf-8")


def try_the_libraries_for_the_web(cli, tmp_path, google, site, server):
    site.pages["/a"] = html()
    write_text(tmp_path / "in.xml", site.own(sitemap("/a")))
    assert "OK: 1" in cli("check", "in.xml", "--live")
    assert f"{site.url}/a" in cli("crawl", f"{site.url}/a", "--to", "txt", "-o", "-")
    cli("audit", "in.xml", "--from", f"{site.url}/a", "--report", "audit.pdf")
    assert b"/FontFile" in (tmp_path / "audit.pdf").read_bytes()
    entering = "--fingerprint", server.fingerprint, "--password-stdin", "--yes"
    said = cli("publish", "in.xml", server.url, "--public-url", f"{site.url}/sitemap.xml", *entering, typed=PASSWORD)
    assert "serves what was published" in said
    assert "query,clicks" in cli("google", "queries", SITE, "--credentials", google.key_file(tmp_path))
    assert "Signed out" in cli("google", "sign-out")
