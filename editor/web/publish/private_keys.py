"""The user's private SSH keys."""

import io
import os
from dataclasses import replace
from pathlib import Path

import paramiko
from cryptography.exceptions import InvalidTag, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.files.disk import matching
from editor.web.publish.destination import Access, NeedsPassphrase
from editor.web.publish.passphrases import unlocks

_USUAL_NAMES = ("id_ed25519", "id_ecdsa", "id_rsa")


def key_files(access: Access) -> list[Path]:
    """The key file that the user named, or else the default ones in `~/.ssh`."""
    if access.key_file:
        return [Path(os.path.expanduser(access.key_file)).absolute()]  # noqa: PTH111 (it never raises)
    return [path for name in _USUAL_NAMES if (path := Path.home() / ".ssh" / name).is_file()]


def with_passphrase_set_apart(access: Access) -> Access:
    """Moves a password that is really a key's passphrase to `passphrases`, which are never sent to the server.

    For a locked key that the user named, the first secret is its passphrase, right or wrong.
    """
    if not access.password:
        return access
    for path in key_files(access):
        is_still_locked = not access.passphrases.get(path) and _is_locked(path)
        if is_still_locked and (access.key_file or unlocks(access.password, path)):
            return replace(access, password=None, passphrases={**access.passphrases, path: access.password})
    return access


def key_unlocked_by(secret: str, access: Access) -> Path | None:
    """The key that `secret` unlocks, among all the user's keys, whether or not this login uses them."""
    files = dict.fromkeys([*key_files(access), *matching(Path.home() / ".ssh", "*")])
    return next((path for path in files if path.is_file() and unlocks(secret, path)), None)


def load_key(path: Path, passphrase: str | None) -> paramiko.PKey:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SitemapError(tr("The key file can't be read: {reason}.", reason=error.strerror)) from error
    if b"PRIVATE KEY-----" not in data:
        raise SitemapError(
            tr("“{name}” is not a private key in OpenSSH's format. PuTTYgen can export one.", name=path.name)
        )
    try:
        key = _for_paramiko(_unlocked(data, path, passphrase))
        if (certificate := Path(f"{path}-cert.pub")).is_file():
            key.load_certificate(str(certificate))
    except UnsupportedAlgorithm as error:
        advice = tr("`ssh-keygen -p -f FILE` locks it anew in the usual way, or ssh-agent can hold it.")
        raise SitemapError(
            tr("“{name}” is of a kind, or locked in a way, that can't be read. {advice}", name=path.name, advice=advice)
        ) from error
    except (ValueError, OSError, paramiko.SSHException) as error:
        raise SitemapError(
            tr("“{name}” is damaged, or is not an RSA, ECDSA or Ed25519 key.", name=path.name)
        ) from error
    return key


def _is_locked(path: Path) -> bool:
    try:
        load_key(path, None)
    except SitemapError as refusal:
        return isinstance(refusal, NeedsPassphrase)
    return False


def _unlocked(data: bytes, path: Path, passphrase: str | None) -> object:
    load = serialization.load_ssh_private_key if b"OPENSSH PRIVATE" in data else serialization.load_pem_private_key
    try:
        return load(data, None)
    except TypeError as error:  # how `cryptography` reports a locked key
        if not passphrase:
            raise NeedsPassphrase(tr("“{name}” needs its passphrase.", name=path.name), path) from error
    try:
        return load(data, passphrase.encode())
    except (ValueError, InvalidTag) as error:
        raise NeedsPassphrase(tr("That is not the passphrase of “{name}”.", name=path.name), path) from error


def _for_paramiko(key: object) -> paramiko.PKey:
    """Paramiko reads fewer formats and ciphers, so it gets the key unlocked in one that it knows."""
    match key:
        case rsa.RSAPrivateKey():
            return paramiko.RSAKey(key=key)
        case ec.EllipticCurvePrivateKey():
            return paramiko.ECDSAKey(vals=(key, key.public_key()))
        case ed25519.Ed25519PrivateKey():
            encoding, form = serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH
            plain = key.private_bytes(encoding, form, serialization.NoEncryption())
            return paramiko.Ed25519Key(file_obj=io.StringIO(plain.decode()))
    raise ValueError(type(key).__name__)
