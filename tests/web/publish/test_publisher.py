import gzip
import os
import stat

import pytest

from editor.base.errors import SitemapError
from editor.base.progress import Cancelled, no_progress
from editor.files.file_opener import open_together
from editor.formats.common.read_result import ReadOptions
from editor.web.publish import publisher
from editor.web.publish.connector import connect, keep_secrets
from editor.web.publish.destination import Access, Destination, HidesGenerated, NeedsPassword, Unexpected, Untrusted
from editor.web.publish.publish_history import History
from editor.web.publish.release import prepare
from editor.web.transport.client import online
from tests.servers import sftp as sftp_server
from tests.servers.sftp import PASSWORD
from tests.servers.site import page, redirect
from tests.support import entry, index_of, sitemap, write_text

OLD, NEW = sitemap("/a", "/gone"), sitemap(entry("/a", "2026-01-01"), "/new")
LARGE = sitemap(*(f"/page-{number}" for number in range(8000)))


@pytest.fixture
def release_of(site, tmp_path):
    def release_of(files, name="sitemap.xml"):
        for file, text in files.items():
            (tmp_path / file).parent.mkdir(exist_ok=True)
            write_text(tmp_path / file, site.own(text))
        document, members, _ = open_together([tmp_path / next(iter(files))], ReadOptions())
        kinds = [member.reading.kind for member in members]
        return online(lambda client, progress: prepare(client, document, kinds, f"{site.url}/{name}", progress))

    return release_of


def entering(server, **access):
    access = {"password": PASSWORD, "fingerprint": server.fingerprint} | access
    return connect(Destination.parse(server.url), Access(**access), no_progress)


def publish(release, server, progress=no_progress, **how):
    with entering(server) as store:
        return publisher.publish(release, store, Destination.parse(server.url), progress, **how)


def confirm(release):
    return online(lambda client, progress: publisher.confirm(client, release, progress))


def contents(site):
    files = (path for path in site.folder.rglob("*") if path.is_file())
    return {
        path.relative_to(site.folder).as_posix(): path.read_text("utf-8").replace(site.url, "https://shop.test")
        for path in files
    }


@pytest.mark.parametrize("overwrites", [True, False])
def test_publish_and_roll_back(site, server, release_of, overwrites):
    server.overwrites = overwrites
    site.put("sitemap.xml", OLD)
    files = {"sitemap.xml": index_of("a.xml", "de/b.xml"), "a.xml": NEW, "de/b.xml": sitemap("/b")}
    release = release_of(files)
    assert release.summary == "Against the live sitemap: 2 added, 1 removed, 1 changed, 0 moved."
    assert publish(release, server).startswith("Published 3 files")
    assert contents(site) == files
    assert [name for name in server.renamed if not name.endswith(".tmp")] == ["a.xml", "b.xml", "sitemap.xml"]
    assert confirm(release).is_served
    assert "nothing was uploaded" in publish(release, server)
    history = History(release.address)
    assert sorted(history.unannounced()) == [site.url + path for path in ("/a", "/b", "/gone", "/new")]
    with entering(server) as store:
        publisher.roll_back(history.latest(), store, no_progress)
    assert contents(site) == {"sitemap.xml": OLD}
    assert history.latest() is None


def test_a_dropped_connection_leaves_the_published_sitemap_whole(site, server, release_of):
    site.put("sitemap.xml", OLD)
    server.drops_after = 100_000
    release = release_of({"sitemap.xml": LARGE})
    with pytest.raises(SitemapError, match=r"broke off\. Nothing on the site was changed"):
        publish(release, server)
    assert contents(site)["sitemap.xml"] == OLD
    assert History(release.address).latest() is None
    server.drops_after = None
    publish(release, server)
    assert contents(site)["sitemap.xml"] == LARGE


def test_a_server_may_close_a_transfer_without_ending_tls(site, ftps, release_of):
    ftps.ends_tls = False
    for text in (OLD, LARGE):
        publish(release_of({"sitemap.xml": text}), ftps)
        assert contents(site) == {"sitemap.xml": text}


def test_a_part_of_a_file_is_not_taken_for_the_whole(site, ftps):
    site.put("sitemap.xml", OLD)
    ftps.ends_tls, ftps.sends_at_most = False, 50
    with entering(ftps) as store, pytest.raises(SitemapError, match="only a part"):
        store.read("sitemap.xml", no_progress)


def test_cancel_leaves_the_site_as_it_was(site, server, release_of):
    def progress(done):
        if done > 0.6:
            raise Cancelled

    site.put("sitemap.xml", OLD)
    with pytest.raises(Cancelled):
        publish(release_of({"sitemap.xml": LARGE}), server, progress)
    assert contents(site) == {"sitemap.xml": OLD}


@pytest.mark.parametrize("accepted", ["", "SHA256:another"])
def test_an_unknown_server_gets_no_password(server, accepted):
    with pytest.raises(Untrusted) as refusal, entering(server, fingerprint=accepted):
        pass
    assert (refusal.value.fingerprint, refusal.value.has_changed) == (server.fingerprint, bool(accepted))
    assert not server.passwords


def test_known_hosts_vouches_for_a_host_key(sftp, home):
    (home / ".ssh").mkdir()
    line = f"@cert-authority *.test ssh-rsa AAAA\nnonsense\n[127.0.0.1]:{sftp.port} ecdsa-sha2-nistp256 {{}}\n"
    write_text(home / ".ssh/known_hosts", line.format(sftp.host_key.get_base64()))
    with entering(sftp, fingerprint="") as store:
        assert store.read("none.xml", no_progress) is None
    sftp.host_key = sftp_server.key("impostor")
    with pytest.raises(Untrusted, match="not the one"), entering(sftp, fingerprint=""):
        pass


def test_an_authority_vouches_for_a_certificate(ftps, authority, monkeypatch, tmp_path):
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    with entering(ftps, fingerprint="") as store:
        assert store.read("none.xml", no_progress) is None
    ftps.url = ftps.url.replace("127.0.0.1", "localhost")
    with pytest.raises(Untrusted, match="mismatch"), entering(ftps, fingerprint=""):
        pass


def test_the_password_is_asked_for_or_comes_from_the_keyring(server):
    for password, cause in ((None, "needs the password"), ("wrong", "did not accept")):
        with pytest.raises(NeedsPassword, match=cause), entering(server, password=password):
            pass
    assert keep_secrets(Destination.parse(server.url), Access(PASSWORD))
    with entering(server, password=None) as store:
        assert store.read("none.xml", no_progress) is None


def test_a_key_file_with_a_passphrase(sftp, site, release_of, tmp_path):
    sftp_server.key("user").write_private_key_file(path := str(tmp_path / "id"), password="phrase")
    for password in (None, "wrong"):
        with pytest.raises(NeedsPassword, match="passphrase"), entering(sftp, key_file=path, password=password):
            pass
    site.put("sitemap.xml", OLD)
    (site.folder / "sitemap.xml").chmod(0o664)
    mode = (site.folder / "sitemap.xml").stat().st_mode
    with entering(sftp, key_file=path, password="phrase") as store:
        store.put({"sitemap.xml": b"new"}, no_progress)
    assert (site.folder / "sitemap.xml").stat().st_mode == mode
    sftp_server.key("stranger").write_private_key_file(path, password="phrase")
    with pytest.raises(SitemapError, match="did not accept that key"), entering(sftp, key_file=path, password="phrase"):
        pass
    assert not sftp.passwords


def test_a_wrong_folder_or_a_server_that_is_down_is_named(server):
    server.url += "nowhere"
    with pytest.raises(SitemapError, match="no folder /nowhere"), entering(server):
        pass
    server.close()
    with pytest.raises(SitemapError, match="refused the connection"), entering(server):
        pass


def test_the_public_address_picks_the_name_and_the_format(site, release_of):
    release = release_of({"draft.xml": NEW}, "map.xml.gz")
    assert "no sitemap at" in release.notes[0]
    with connect(destination := Destination.local(str(site.folder)), Access(), no_progress) as store:
        publisher.publish(release, store, destination, no_progress)
    assert gzip.decompress((site.folder / "map.xml.gz").read_bytes()).decode() == site.own(NEW)


def test_confirming_notices_a_cache_and_a_silent_robots_txt(site, sftp, release_of):
    publish(release := release_of({"sitemap.xml": NEW}), sftp)
    assert confirm(release).about_robots.endswith(f"Sitemap: {site.url}/sitemap.xml")
    site.put("robots.txt", "sitemap: https://shop.test/sitemap.xml")
    site.pages["/sitemap.xml"] = page(200, OLD)
    is_served, message, about_robots = confirm(release)
    assert (is_served, "serves something else" in message, about_robots) == (False, True, "")


def test_a_live_sitemap_that_cannot_be_read_is_not_taken_for_empty(site, sftp, release_of):
    site.pages["/sitemap.xml"] = page(503)
    release = release_of({"sitemap.xml": NEW})
    assert release.differences is None
    publish(release, sftp)
    assert History(release.address).unannounced() == [f"{site.url}/a", f"{site.url}/new"]


@pytest.mark.parametrize("files", [{}, {"a.xml": sitemap("/a")}], ids=["alone", "with one child"])
def test_children_that_stay_listed_keep_their_pages(site, release_of, files):
    for name in "abc":
        site.put(f"{name}.xml", sitemap(f"/{name}"))
    site.put("sitemap.xml", index_of("a.xml", "b.xml", "c.xml"))
    release = release_of({"sitemap.xml": index_of("a.xml", "b.xml", "nowhere.xml"), **files})
    assert [(one.kind, one.loc) for one in release.differences] == [("removed", f"{site.url}/c")]
    assert "nowhere.xml, which is neither open nor on the site" in release.notes[0]


def test_a_file_that_was_not_reviewed_is_replaced_only_on_request(site, sftp, release_of):
    site.put("sitemap.xml", OLD)
    release = release_of({"sitemap.xml": NEW}, "blog/sitemap.xml")
    assert "Not under" in release.notes[1]
    with pytest.raises(Unexpected, match="wrong one"):
        publish(release, sftp)
    assert contents(site) == {"sitemap.xml": OLD}
    publish(release, sftp, regardless=True)
    assert f"{site.url}/gone" in History(release.address).unannounced()


def test_a_rollback_loses_no_later_change(site, sftp, release_of, home):
    site.put("sitemap.xml", OLD)
    publish(release := release_of({"sitemap.xml": NEW}), sftp)
    site.put("sitemap.xml", sitemap("/colleague"))
    with entering(sftp) as store:
        with pytest.raises(Unexpected, match="changed on the site"):
            publisher.roll_back(History(release.address).latest(), store, no_progress)
        publisher.roll_back(History(release.address).latest(), store, no_progress, regardless=True)
    assert contents(site) == {"sitemap.xml": OLD}
    assert "/colleague" in next(home.rglob("set-aside-*/sitemap.xml")).read_text("utf-8")


def test_what_must_not_be_published(site, sftp, release_of):
    site.put("sitemap.xml", "<?php echo sitemap(); ?>")
    with pytest.raises(SitemapError, match="server code"):
        publish(release_of({"sitemap.xml": NEW}), sftp)
    with pytest.raises(SitemapError, match="made by a program"):
        release_of({"sitemap.xml": NEW}, "sitemap.php")
    for name in ("robots.txt", "index.html"):
        with pytest.raises(SitemapError, match="no address for a sitemap"):
            release_of({"sitemap.xml": NEW}, name)
    with pytest.raises(SitemapError, match="not under"):
        release_of({"sitemap.xml": index_of("a.xml"), "a.xml": NEW}, "shop/sitemap.xml")
    with pytest.raises(SitemapError, match="file's name"):
        release_of({"sitemap.xml": index_of("%2e%2e/a.xml"), "a.xml": NEW})


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("sftp://ann@host/var/www", ("sftp", "/var/www", "host", 22, "ann")),
        ("sftp://ann@host:2222/~/public%20html", ("sftp", "public html", "host", 2222, "ann")),
        ("ftps://ann@shop.test@[::1]", ("ftps", "", "::1", 21, "ann@shop.test")),
    ],
)
def test_destinations_are_stored_as_they_are_typed(text, fields):
    assert Destination.parse(text) == Destination(*fields) == Destination.parse(str(Destination(*fields)))


@pytest.mark.parametrize(
    "text", ["ftp://ann@host/", "sftp://ann:secret@host/", "sftp://host/", "sftp://a@h:x/", "ftps://a@h/%0d%0aDELE"]
)
def test_bad_destinations(text):
    with pytest.raises(SitemapError) as refusal:
        Destination.parse(text)
    assert "secret" not in str(refusal.value)


@pytest.mark.skipif(os.name != "posix", reason="It is about POSIX permissions.")
def test_a_servers_umask_takes_no_file_offline(site, server, release_of):
    def modes():
        return {path.name: stat.S_IMODE(path.stat().st_mode) for path in site.folder.rglob("*")}

    site.put("sitemap.xml", OLD)
    (site.folder / "sitemap.xml").chmod(0o664)
    release = release_of({"sitemap.xml": index_of("de/a.xml"), "de/a.xml": NEW})
    umask = os.umask(0o077)
    try:
        publish(release, server)
        assert modes() == {"sitemap.xml": 0o664, "de": 0o755, "a.xml": 0o644}
        with entering(server) as store:
            publisher.roll_back(History(release.address).latest(), store, no_progress)
    finally:
        os.umask(umask)
    assert modes()["sitemap.xml"] == 0o664


def test_a_generated_sitemap_is_not_hidden_without_a_warning(site, sftp, release_of):
    site.pages |= {"/sitemap.xml": redirect("/wp-sitemap.xml"), "/wp-sitemap.xml": page(200, site.own(NEW))}
    assert ["would hide it" in warning for warning in release_of({"sitemap.xml": NEW}).warnings] == [True]
    site.pages["/sitemap.xml"] = page(200, site.own(NEW))
    release = release_of({"sitemap.xml": NEW})
    assert not release.warnings
    with pytest.raises(HidesGenerated):
        publish(release, sftp)
    assert not contents(site)


def test_a_stale_twin_and_a_great_loss_are_warned_of(site, release_of):
    site.put("sitemap.xml", sitemap("/a", "/b", "/c"))
    site.otherwise = page(200, "<html>Not found</html>")
    assert not release_of({"sitemap.xml": sitemap("/a", "/b")}).warnings
    site.put("sitemap.xml.gz", gzip.compress((site.folder / "sitemap.xml").read_bytes()))
    assert not release_of({"sitemap.xml": sitemap("/a", "/b", "/c")}).warnings
    loss, twin = release_of({"sitemap.xml": sitemap("/a")}).warnings
    assert loss == "2 of the 3 live URLs would go, which is 67%."
    assert twin.startswith(f"{site.url}/sitemap.xml.gz stays")


@pytest.mark.skipif(os.name != "posix", reason="It is about POSIX permissions.")
def test_an_upload_that_could_not_be_made_readable_replaces_nothing(site, ftps, release_of):
    site.put("sitemap.xml", OLD)
    (site.folder / "sitemap.xml").chmod(0o644)
    release, ftps.sets_modes = release_of({"sitemap.xml": NEW}), False
    umask = os.umask(0o077)
    try:
        with pytest.raises(SitemapError, match="would go offline"):
            publish(release, ftps)
    finally:
        os.umask(umask)
    assert contents(site) == {"sitemap.xml": OLD}


def test_a_live_child_that_cannot_be_read_is_warned_of(site, release_of):
    site.put("sitemap.xml", index_of("a.xml"))
    site.pages["/a.xml"] = page(500)
    release = release_of({"sitemap.xml": index_of("a.xml"), "a.xml": NEW})
    assert release.unread == [f"{site.url}/a.xml"]
    assert "more URLs may go" in release.warnings[0]
