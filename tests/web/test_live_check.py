import socket
import ssl
import sys
import threading
import time
from contextlib import closing
from email.utils import formatdate

import pytest

from editor import __version__
from editor.base.progress import Cancelled, no_progress
from editor.site.page_store import PageStore
from editor.site.verdict import verdict_of
from editor.web.check_plan import to_check
from editor.web.live_check import LiveCheck
from editor.web.pages import response
from editor.web.pages.probed_pages import NO_SUCH_PAGE
from editor.web.transport import hosts
from editor.web.transport.client import online
from editor.web.transport.site_access import SiteAccess
from tests.servers.site import Site, behind, endless, html, in_turn, page, redirect, slow
from tests.servers.socks import SocksProxy
from tests.site.records import answer, records

LOGIN = "Basic YW5uOnPDqWNyZXQ="  # ann:sécret


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(hosts, "FIRST_PAUSE", 0.01)


def records_of(site, *paths, connections=4, progress=no_progress, listed_by=None, timeout=5, logins=None):
    heard, pages = [], [path if "//" in path else site.url + path for path in paths]
    notes = online(
        lambda client, reported: LiveCheck(client, heard.append, connections, listed_by).run(pages, reported),
        progress,
        logins,
        timeout,
    )
    return {record.url.removeprefix(site.url): record for record in heard}, " ".join(notes)


def check(site, *paths, **settings):
    pages, notes = records_of(site, *paths, **settings)
    return {path: verdict_of(record) for path, record in pages.items()}, notes


def canonical(href):
    return html(f'<link rel="canonical" href="{href}">')


@pytest.mark.parametrize(
    ("behaviour", "state", "target"),
    [
        (html(), "ok", None),
        (page(200), "ok", None),
        (page(404), "dead", None),
        (page(410), "dead", None),
        (page(500), "server-error", None),
        *((page(code), "unknown", None) for code in (202, 301, 400, 401, 403, 429, 502, 503, 504, 999)),
        (redirect("/end"), "redirect", "/end"),
        (redirect("end#part", 307), "redirect", "/end"),
        (redirect("/hop"), "redirect", "/end"),
        (redirect("/café".encode().decode("latin-1")), "redirect", "/caf%C3%A9"),
        (redirect("/caf\xe9"), "redirect", "/caf%E9"),
        (redirect("/%7e%d0%b0"), "redirect", "/%7e%d0%b0"),
        (html('<meta http-equiv="Refresh" content="0; URL=\'/end\'">'), "redirect", "/end"),
        (html('<noscript><meta http-equiv="refresh" content="0;url=/end"></noscript>'), "ok", None),
        (page(302, Location="/a", Set_Cookie="human=1"), "unknown", None),
        (html('<meta name=robots content=noindex><script src="/_Incapsula_Resource"></script>'), "unknown", None),
        (html('<!-- <body> --><script>"<body>"</script><meta name=robots content=noindex>'), "noindex", None),
        (redirect("/gone"), "dead", None),
        (redirect("/a"), "loop", None),
        (redirect("/back"), "loop", None),
        (redirect("file:///etc/hostname"), "unknown", None),
        (redirect("http://[broken"), "unknown", None),
        (html('<META NAME="Robots" CONTENT="follow, NOINDEX">'), "noindex", None),
        (html("<meta content=none name=googlebot>"), "noindex", None),
        (html('<meta name="robots" content="max-image-preview:none, index">'), "ok", None),
        (html('<meta name="otherbot" content="noindex"><!-- <meta name="robots" content="noindex"> -->'), "ok", None),
        (html(X_Robots_Tag=["otherbot: nofollow", "noindex"]), "noindex", None),
        (html(X_Robots_Tag="googlebot: nofollow, noindex"), "noindex", None),
        (html(X_Robots_Tag="otherbot: nofollow, noindex"), "ok", None),
        (html(X_Robots_Tag="unavailable_after: Friday, 25 Jun 2094 15:00:00 GMT, noindex"), "noindex", None),
        (page(200, b"%PDF", Content_Type="application/pdf", X_Robots_Tag="noindex"), "noindex", None),
        (page(200, '<meta name="robots" content="noindex">', Content_Type="text/plain"), "ok", None),
        (canonical("/end?x=1&amp;y=2"), "canonical", "/end?x=1&y=2"),
        (canonical("/%61#top"), "ok", None),
        (canonical(""), "ok", None),
        (html('<base href="/de/"><link href="end" rel="Canonical">'), "canonical", "/de/end"),
        (html(Link='</end>; rel="canonical"'), "canonical", "/end"),
        (endless(b"<head><meta name=robots content=noindex></head>", pause=60), "noindex", None),
        (html('<link rel="canonical" hreflang="de" href="/end">'), "ok", None),
        (html('<link rel="canonical" href="/end"><link rel="canonical" href="/hop">'), "ok", None),
        (html('<link rel="canonical" href="/a">', Link="</end>; rel=canonical"), "ok", None),
        (
            html('<link rel="canonical" href="/end">', Link="</x.css>; rel=preload, </end>; rel=Canonical"),
            "canonical",
            "/end",
        ),
        (html(Link='</café>; rel="canonical"'.encode().decode("latin-1")), "canonical", "/caf%C3%A9"),
        (page(200, '<head></head><body><link rel="canonical" href="/end">'), "ok", None),
        (page(200, f"<head></head><body>{'x' * 100_000}<meta name=robots content=noindex>"), "noindex", None),
        (
            page(
                200,
                "<body><template><meta name=robots content=none></template><script>'<meta name=robots content=none>'",
            ),
            "ok",
            None,
        ),
        (html(Refresh="0; url=/end"), "redirect", "/end"),
        (html(Refresh="30"), "ok", None),
        (html('<meta name="robots" content="index max-image-preview: none">'), "ok", None),
        (html(X_Robots_Tag="googlebot: max-image-preview: none"), "ok", None),
        (html(X_Robots_Tag="max-image-preview: none; noindex"), "noindex", None),
        (endless(b"<head></head><body>"), "ok", None),
        (endless(b"<head><style>"), "ok", None),
        (endless(code=301, Location="/end"), "redirect", "/end"),
        (page(200, "not gzip", Content_Encoding="gzip"), "unknown", None),
    ],
)
def test_what_a_page_answers(site, behaviour, state, target):
    site.pages |= {
        "/a": behaviour,
        "/end": html(),
        "/caf%C3%A9": html(),
        "/hop": redirect("/end"),
        "/back": redirect("/a"),
    }
    site.pages |= {"/caf%E9": html(), "/%7e%d0%b0": html()}
    answer = check(site, "/a")[0]["/a"]
    assert (answer.state, answer.target) == (state, target and site.url + target)


@pytest.mark.parametrize(
    "behaviour",
    [slow(60), endless(b"<head>", b" ", 0.02), endless(b"HTTP/1.1 200 OK\r\nX: ", b"x", 0.02, code=None)],
    ids=["silent", "dripping body", "dripping headers"],
)
def test_a_page_that_takes_too_long_is_not_dead(site, behaviour):
    site.pages["/a"] = behaviour
    answer = check(site, "/a", timeout=0.3)[0]["/a"]
    assert answer.state == "unknown"
    assert "did not answer in time" in answer.detail


def test_last_modified_counts_unless_the_page_is_made_for_the_request(site):
    site.pages["/a"] = html(Last_Modified="Wed, 01 May 2024 10:00:00 GMT")
    site.pages["/b"] = lambda request: html(Last_Modified=formatdate(usegmt=True))(request)
    site.pages["/c"] = html(Last_Modified="whenever")
    site.pages["/cached"] = html(Last_Modified=formatdate(time.time() - 5000, usegmt=True), Age=5000)
    answers, _ = records_of(site, *site.pages)
    assert [answers[path].modified for path in site.pages] == ["2024-05-01T10:00:00+00:00", None, None, None]


def test_robots_txt_is_read_once_and_obeyed(site):
    site.pages = dict.fromkeys(("/secret/a", "/google-only", "/a"), html())
    site.put("robots.txt", "\ufeffUser-agent: Googlebot\nDisallow: /secret\n\nUser-agent: *\nDisallow: /google-only\n")
    answers, _ = check(site, "/secret/a", "/google-only", "/a")
    assert [answers[path].state for path in ("/secret/a", "/google-only", "/a")] == ["blocked", "unknown", "ok"]
    assert site.paths == ["/robots.txt", "/a", f"/{NO_SUCH_PAGE}"]
    assert {request.headers["User-Agent"] for request in site.requests} == {f"SitemapEditor/{__version__}"}


def test_a_broken_robots_txt_keeps_the_check_out(site):
    site.pages |= {"/robots.txt": page(500), "/a": html()}
    answers, notes = check(site, "/a")
    assert (answers["/a"].state, site.paths) == ("unknown", ["/robots.txt"])
    assert "robots.txt can't be read" in notes


def test_a_host_gets_no_more_connections_than_allowed(site):
    together, lock, busy, most = threading.Barrier(3), threading.Lock(), [], []

    def counting(request):
        with lock:
            busy.append(request)
            most.append(len(busy))
        together.wait(5)
        busy.remove(request)
        html()(request)

    site.pages |= {f"/{number}": counting for number in range(12)}
    answers, _ = check(site, *site.pages, connections=3)
    assert {answer.state for answer in answers.values()} == {"ok"}
    assert max(most) == 3


@pytest.mark.parametrize("code", [429, 503])
def test_it_waits_as_long_as_retry_after_says(site, code):
    site.pages["/a"] = in_turn(page(code, Retry_After="1"), html())
    assert check(site, "/a")[0]["/a"].state == "ok"
    first, second = (request.time for request in site.requests if request.path == "/a")
    assert second - first >= 1


@pytest.mark.parametrize("wait", ["3600", "Fri, 25 Jun 2094 15:00:00 GMT"])
def test_a_long_retry_after_leaves_the_rest_for_later(site, wait):
    site.pages |= {"/a": page(429, Retry_After=wait), "/b": html()}
    answers, notes = check(site, "/a", "/b", connections=1)
    assert site.paths == ["/robots.txt", "/a"]
    assert "left alone" in notes
    assert to_check(
        ["https://a.test/a", "https://a.test/b", "/c"],
        PageStore(records({"https://a.test/a": answer("unknown", answers["/a"].code)})),
    ) == [
        "https://a.test/b",
        "https://a.test/a",
    ]


def test_a_host_that_is_down_is_given_up(site, other_site):
    other_site.pages["/robots.txt"] = page(404)
    other_site.otherwise = lambda request: request.connection.shutdown(socket.SHUT_RDWR)
    site.pages["/a"] = html()
    answers, notes = check(site, *(f"{other_site.url}/{number}" for number in range(100)), "/a", connections=1)
    assert answers.pop("/a").state == "ok"
    assert {answer.state for answer in answers.values()} == {"unknown"}
    assert len(answers) < 30
    assert "20 pages in a row failed" in notes


def test_cancel_does_not_wait_for_the_server(site):
    def progress(_):
        if "/a" in site.paths:
            raise Cancelled

    site.pages["/a"] = slow(600)
    with pytest.raises(Cancelled):
        check(site, "/a", "/b", connections=1, progress=progress, timeout=600)
    assert "/b" not in site.paths


def test_a_public_site_cannot_lead_to_a_private_address(site, intranet):
    intranet.pages |= {"/a": html(), "/b": redirect("/a")}
    site.pages["/a"] = redirect(f"{intranet.url}/a")
    for answers, _ in (check(site, "/a"), check(site, f"{intranet.url}/a", listed_by=site.url)):
        assert [(answer.state, "private address" in answer.detail) for answer in answers.values()] == [
            ("unknown", True)
        ]
    assert not intranet.requests
    assert check(intranet, "/b")[0]["/b"].state == "redirect"


def test_a_name_that_turns_private_after_the_lookup_is_refused(site, intranet, monkeypatch):
    monkeypatch.setattr("editor.web.transport.connections.addresses_of", lambda _: ["127.0.0.1"])
    site.pages["/a"] = redirect(f"{intranet.url}/a")
    assert "private address" in check(site, "/a")[0]["/a"].detail
    assert not intranet.requests


def test_a_login_stays_with_its_own_site(site, other_site):
    site.pages["/a"], other_site.pages["/b"] = behind(LOGIN, redirect(f"{other_site.url}/b")), html()
    assert check(site, "/a", logins={site.url: SiteAccess(("ann", "sécret"))})[0]["/a"].state == "redirect"
    assert {request.headers["Authorization"] for request in other_site.requests} == {None}


def test_certificates_are_verified(authority, monkeypatch, tmp_path):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with closing(Site(tls=tls)) as site:
        site.pages |= {"/a": html(), "/b": endless(b"<head>", b" ", 0.02)}
        assert "certificate" in check(site, "/a")[0]["/a"].detail
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "authority.pem"))
        assert check(site, "/a")[0]["/a"].state == "ok"
        assert "in time" in check(site, "/b", timeout=0.3)[0]["/b"].detail


@pytest.mark.skipif(sys.platform != "linux", reason="Only OpenSSL lets a test add to the system's authorities.")
@pytest.mark.parametrize("scheme", [None, "socks5", "socks5h", "socks"])
def test_the_systems_authorities_and_socks_proxies(authority, site, monkeypatch, tmp_path, scheme):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "system.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
    monkeypatch.delenv("REQUESTS_CA_BUNDLE", raising=False)
    with closing(Site(tls=tls)) as secure, closing(SocksProxy()) as proxy:
        if scheme:
            monkeypatch.setenv("all_proxy", f"{scheme}://{proxy.address}")
        for one in (site, secure):
            one.pages["/%7ea"] = html()
            assert check(one, "/%7ea")[0]["/%7ea"].state == "ok"
            assert (("127.0.0.1", one.server_port) in proxy.asked) == bool(scheme)
    if scheme:
        assert "proxy" in check(site, "/%7ea")[0]["/%7ea"].detail


def test_a_body_that_stalls_or_breaks_off_is_judged_by_what_has_come(site, monkeypatch):
    def cut(request):
        request.answer(200, None, Content_Length=9999)
        request.wfile.write(b"<head></head><body>")

    monkeypatch.setattr(response, "SECONDS_FOR_THE_BODY", 0.1)
    site.pages |= {"/stall": endless(b"<head></head><body>", pause=60), "/cut": cut}
    assert {answer.state for answer in check(site, *site.pages)[0].values()} == {"ok"}


def test_a_page_has_its_title_and_one_that_the_site_shows_for_any_address_is_not_ok(site):
    site.otherwise = page(200, "<title>Hoppla</title><p>Hier ist nichts.")
    site.pages = {"/": html("<title> Tea\n&amp; more</title>"), "/old": redirect("/oops")}
    pages, notes = records_of(site, "/", "/gone", "/old")
    assert pages["/"].title == "Tea & more"
    assert [verdict_of(pages[path]).state for path in ("/", "/gone", "/old")] == ["ok", "soft-404", "soft-404"]
    assert "answers 200 for any made-up address" in notes
    assert site.paths.count(f"/{NO_SUCH_PAGE}") == 2
