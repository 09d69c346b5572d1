"""Getting into a server: its keys and certificates, the user's keys, and the keyring."""

import base64
import shutil
import ssl
import subprocess
from contextlib import closing

import keyring
import paramiko
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from editor.base.errors import SitemapError
from editor.base.progress import no_progress
from editor.web import indexnow, vault
from editor.web.publish import ftps as ftps_module
from editor.web.publish.connector import connect, keep_secrets
from editor.web.publish.destination import Access, Destination, NeedsPassphrase, NeedsPassword, Untrusted
from tests.servers.sftp import PASSWORD, key
from tests.servers.site import Site
from tests.support import write_text


def log_in(server, **access):
    with connect(
        Destination.parse(server.url), Access(**{"fingerprint": server.fingerprint} | access), no_progress
    ) as store:
        return store.read("none.xml", no_progress) is None


@pytest.fixture
def ssh_folder(home):
    (home / ".ssh").mkdir()
    return home / ".ssh"


class BrokenKeyring(keyring.backend.KeyringBackend):
    priority = 0
    times_asked = 0

    def get_password(self, *_):
        self.times_asked += 1
        raise RuntimeError("The name org.freedesktop.secrets has no owner.")

    set_password = delete_password = get_password


@pytest.fixture
def broken_keyring(secrets):
    keyring.set_keyring(backend := BrokenKeyring())
    return backend


@pytest.mark.parametrize("is_accepted_by_hand", [False, True])
def test_a_revoked_host_key_is_never_trusted(sftp, ssh_folder, is_accepted_by_hand):
    spelt = f"{sftp.host_key.get_name()} {sftp.host_key.get_base64()}"
    write_text(ssh_folder / "known_hosts", f"[127.0.0.1]:{sftp.port} {spelt}\n@revoked * {spelt}\n")
    with pytest.raises(SitemapError, match="revoked"):
        log_in(sftp, password=PASSWORD, fingerprint=sftp.fingerprint if is_accepted_by_hand else "")
    assert not sftp.passwords


def test_any_of_a_servers_host_keys_identifies_it(sftp, ssh_folder):
    sftp.other_host_keys = [second := paramiko.RSAKey.generate(2048)]
    assert log_in(sftp, password=PASSWORD, fingerprint=second.fingerprint)
    with pytest.raises(Untrusted, match="not the one"):
        log_in(sftp, password=PASSWORD, fingerprint=key("stranger").fingerprint)
    name = paramiko.HostKeys.hash_host(f"[127.0.0.1]:{sftp.port}")
    write_text(
        ssh_folder / "known_hosts", f"|1|damaged ssh-rsa {second.get_base64()}\n{name} ssh-rsa {second.get_base64()}\n"
    )
    assert log_in(sftp, password=PASSWORD, fingerprint="")


def accept(sftp, public_line):
    kind, blob = public_line.split()[:2]
    sftp.user_key = paramiko.PKey.from_type_string(kind, base64.b64decode(blob))


@pytest.mark.parametrize("passphrase", [None, "phrase"])
@pytest.mark.parametrize(
    "generate",
    [
        ed25519.Ed25519PrivateKey.generate,
        lambda: ec.generate_private_key(ec.SECP384R1()),
        lambda: rsa.generate_private_key(65537, 2048),
    ],
)
def test_pkcs8_keys(sftp, tmp_path, generate, passphrase):
    private = generate()
    lock = serialization.BestAvailableEncryption(passphrase.encode()) if passphrase else serialization.NoEncryption()
    (tmp_path / "key").write_bytes(
        private.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, lock)
    )
    accept(
        sftp,
        private.public_key().public_bytes(serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH).decode(),
    )
    assert log_in(sftp, key_file=str(tmp_path / "key"), password=passphrase)


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="It takes OpenSSH to make such a key.")
def test_a_key_locked_with_aes_gcm(sftp, tmp_path):
    path = tmp_path / "key"
    subprocess.run(
        ["ssh-keygen", "-q", "-ted25519", "-a1", "-Zaes256-gcm@openssh.com", "-Nphrase", "-f", path], check=True
    )
    accept(sftp, path.with_suffix(".pub").read_text("utf-8"))
    with pytest.raises(NeedsPassphrase, match="not the passphrase"):
        log_in(sftp, key_file=str(path), password="wrong")
    assert log_in(sftp, key_file=str(path), password="phrase")


def test_a_server_may_want_a_key_and_a_password(sftp, tmp_path):
    sftp.needs_both = True
    key("user").write_private_key_file(path := str(tmp_path / "key"))
    with pytest.raises(NeedsPassword, match="needs the password"):
        log_in(sftp, key_file=path)
    assert log_in(sftp, key_file=path, password=PASSWORD)


def test_a_locked_usual_key_asks_for_its_passphrase_which_is_never_sent(sftp, ssh_folder):
    key("user").write_private_key_file(str(path := ssh_folder / "id_ecdsa"), password="phrase")
    for passphrases in ({}, {path: "wrong"}):
        with pytest.raises(NeedsPassphrase, match="id_ecdsa"):
            log_in(sftp, passphrases=passphrases)
    assert log_in(sftp, passphrases={path: "phrase"})
    assert log_in(sftp, password="phrase")
    sftp.user_key = key("stranger")
    for access in ({"password": "phrase"}, {"passphrases": {path: ""}}):
        with pytest.raises(NeedsPassword, match="needs the password"):
            log_in(sftp, **access)
    assert not sftp.passwords
    assert keep_secrets(Destination.parse(sftp.url), Access(PASSWORD))
    assert log_in(sftp)


def test_a_passphrase_is_kept_under_its_keys_name(sftp, tmp_path, secrets):
    key("user").write_private_key_file(path := str(tmp_path / "key"), password="phrase")
    assert keep_secrets(Destination.parse(sftp.url), Access("phrase", path))
    assert secrets == {f"Passphrase of {path}": "phrase"}
    assert log_in(sftp, key_file=path)


def test_the_keyring_is_not_asked_when_a_key_suffices(sftp, ssh_folder, broken_keyring):
    key("user").write_private_key_file(path := str(ssh_folder / "id_ecdsa"))
    assert log_in(sftp)
    assert log_in(sftp, key_file=path)
    assert not broken_keyring.times_asked


def test_a_keyring_that_fails_counts_as_none_and_the_indexnow_key_still_lasts(server, broken_keyring):
    with pytest.raises(NeedsPassword):
        log_in(server)
    vault.forget("anything")
    assert not vault.keep("anything", "secret")
    assert indexnow.keep_key("https://shop.test/sitemap.xml", "the-first-key")
    assert indexnow.recall_key("https://shop.test/other.xml") == "the-first-key"


@pytest.mark.parametrize("spelling", ["{}", "SHA256:{}", "sha256 Fingerprint={}"])
def test_a_certificates_fingerprint_may_be_in_hex(ftps, spelling):
    digest = base64.b64decode(ftps.fingerprint.removeprefix("SHA256:") + "=")
    for in_hex in (digest.hex(), digest.hex(":").upper()):
        assert log_in(ftps, password=PASSWORD, fingerprint=spelling.format(in_hex))
    with pytest.raises(Untrusted, match=digest.hex(":").upper()):
        log_in(ftps, password=PASSWORD, fingerprint=spelling.format(digest[::-1].hex()))


def test_implicit_tls_is_named(authority, monkeypatch):
    monkeypatch.setattr(ftps_module, "_SECONDS_TO_GREET", 0.3)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with closing(Site(tls=tls)) as server:
        server.url, server.fingerprint = f"ftps://web@127.0.0.1:{server.server_port}/", ""
        with pytest.raises(SitemapError, match="implicit TLS"):
            log_in(server, password=PASSWORD)


def test_the_secret_for_a_key_that_cannot_be_used_goes_nowhere(sftp, tmp_path):
    with pytest.raises(SitemapError, match="can't be read"):
        log_in(sftp, key_file=str(tmp_path / "mistyped"), password="phrase")
    assert not sftp.transports


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="It takes OpenSSH to make such a key.")
@pytest.mark.parametrize("name", ["id_ed25519", "work"])
@pytest.mark.parametrize(
    "cipher", ["chacha20-poly1305@openssh.com", "aes128-gcm@openssh.com", "aes192-ctr", "aes256-cbc", "3des-cbc"]
)
def test_no_passphrase_is_sent_whatever_locks_the_key(sftp, ssh_folder, name, cipher):
    subprocess.run(
        ["ssh-keygen", "-q", "-ted25519", "-a1", "-Z", cipher, "-Nphrase", "-f", ssh_folder / name], check=True
    )
    with pytest.raises(NeedsPassword):
        log_in(sftp, password="phrase")
    assert not sftp.passwords
    assert log_in(sftp, password=PASSWORD)


def test_a_passphrase_that_is_typed_again_as_the_password_is_not_sent(sftp, ssh_folder):
    key("stranger").write_private_key_file(str(path := ssh_folder / "id_ecdsa"), password="phrase")
    with pytest.raises(NeedsPassword, match="passphrase of “id_ecdsa”, so it was not sent"):
        log_in(sftp, passphrases={path: "phrase"}, password="phrase")
    assert not sftp.passwords


def test_an_ftp_server_may_speak_latin_1(ftps):
    ftps.greeting = "220-Grüß Gott\r\n".encode("latin-1")
    assert log_in(ftps, password=PASSWORD)
