"""Where a sitemap is published to, and the errors on the way there that the user can answer."""

import base64
import hashlib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Self
from urllib.parse import quote, unquote, urlsplit

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import quoted

Protocol = Literal["folder", "sftp", "ftps"]
PORTS: dict[Protocol, int] = {"sftp": 22, "ftps": 21}
_EXAMPLE = tr("a folder, sftp://user@host/folder or ftps://user@host/folder")


@dataclass(frozen=True)
class Destination:
    """The folder that a site is served from, here or on a server. It holds no secret, so it may be stored."""

    protocol: Protocol
    folder: str  # on a server, from the user's home unless it begins with a slash
    host: str = ""
    port: int = 0
    user: str = ""

    def __post_init__(self) -> None:
        if not (self.host + self.user + self.folder).isprintable():
            raise SitemapError(tr("The destination holds a line break or another invisible character."))
        if self.protocol == "folder" and not self.folder:
            raise SitemapError(tr("Choose the folder that the site is served from."))
        if self.protocol != "folder" and not (self.host and self.user):
            raise SitemapError(tr("Give the server's name and the user name."))

    @classmethod
    def local(cls, folder: str) -> Self:
        return cls("folder", folder and str(Path(os.path.expanduser(folder)).absolute()))  # noqa: PTH111 (it never raises)

    @classmethod
    def remote(cls, protocol: Protocol, server: str, user: str, folder: str) -> Self:
        """A destination on a server. `server` may include a port, and a scheme that was pasted with it."""
        server = server.strip().rpartition("://")[2].rstrip("/")
        if re.search(r"[@/?#\s]", server):
            raise SitemapError(tr("Give the server's name alone, such as example.com."))
        return replace(cls.parse(f"{protocol}://{quote(user, safe='')}@{server}"), folder=folder.removeprefix("~/"))

    @classmethod
    def parse(cls, text: str) -> Self:
        if "://" not in text:
            return cls.local(text)
        try:
            url = urlsplit(text)
            port = url.port
        except ValueError as error:
            raise SitemapError(tr("The destination is malformed. Give {example}.", example=_EXAMPLE)) from error
        if url.password is not None:
            raise SitemapError(
                tr("Leave the password out of the destination. It is asked for, or comes from the keyring.")
            )
        protocol = next((protocol for protocol in PORTS if protocol == url.scheme), None)
        if protocol is None:
            if url.scheme == "ftp":
                raise SitemapError(
                    tr(
                        "Publishing by “ftp”, which sends the password unprotected, is not offered. Give {example}.",
                        example=_EXAMPLE,
                    )
                )
            raise SitemapError(
                tr(
                    "Publishing by {scheme} is not offered. Give {example}.",
                    scheme=quoted(url.scheme),
                    example=_EXAMPLE,
                )
            )
        path = unquote(url.path)
        folder = path[3:] if f"{path}/".startswith("/~/") else path
        return cls(protocol, folder, url.hostname or "", port or PORTS[protocol], unquote(url.username or ""))

    def __str__(self) -> str:
        if self.protocol == "folder":
            return self.folder
        return self.account + quote(self.folder if self.folder.startswith("/") else f"/~/{self.folder}")

    @property
    def label(self) -> str:
        if self.protocol == "folder":
            return self.folder
        return tr("{folder} on {server}", folder=self.folder or tr("the home folder"), server=self.server)

    @property
    def server(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == PORTS.get(self.protocol) else f"{host}:{self.port}"

    @property
    def account(self) -> str:
        return f"{self.protocol}://{quote(self.user, safe='')}@{self.server}"


@dataclass(frozen=True)
class Access:
    """What it takes to log in at a Destination."""

    password: str | None = field(default=None, repr=False)
    key_file: str = ""
    fingerprint: str = ""  # of a host key or certificate that the user has accepted
    passphrases: Mapping[Path, str] = field(default_factory=dict, repr=False)  # '' for a key that is to be left locked


class NeedsPassword(SitemapError):
    """A password is missing, or was not accepted."""

    noun = tr("Password")

    def answered(self, access: Access, secret: str) -> Access:
        return replace(access, password=secret)


class NeedsPassphrase(NeedsPassword):
    """A private key is locked. What unlocks it never leaves this computer."""

    noun = tr("Passphrase")

    def __init__(self, message: str, key_file: Path) -> None:
        super().__init__(message)
        self.key_file = key_file

    def answered(self, access: Access, secret: str) -> Access:
        return replace(access, passphrases={**access.passphrases, self.key_file: secret})


class Unexpected(SitemapError):
    """The site holds something other than what the user has reviewed. The user may go ahead regardless."""


class HidesGenerated(Unexpected):
    """The site serves a sitemap that is not a file in its folder, so a program makes it."""


class Untrusted(SitemapError):
    """The server's key or certificate is unknown, so the user must vouch for it. Nothing has been sent to it."""

    def __init__(self, reason: str, fingerprint: str, in_hex: str = "", *, has_changed: bool) -> None:
        spelt = tr("{fingerprint}, or in hex {hex}", fingerprint=fingerprint, hex=in_hex) if in_hex else fingerprint
        super().__init__(tr("{reason} Its fingerprint is {fingerprint}.", reason=reason, fingerprint=spelt))
        self.fingerprint, self.has_changed = fingerprint, has_changed


def fingerprint_of(key: bytes) -> str:
    """A key's fingerprint, as `ssh-keygen -l` shows it."""
    return "SHA256:" + base64.b64encode(hashlib.sha256(key).digest()).decode().rstrip("=")


def is_fingerprint_of(key: bytes, fingerprint: str) -> bool:
    """Accepts OpenSSH's form, and SHA-256 or SHA-1 in hex, as OpenSSL, browsers and FTP programs show them."""
    bare = re.sub(r"(?i)^sha-?(?:256|1)(?: fingerprint)? ?[:=]\s*", "", fingerprint.strip())
    in_hex = re.sub(r"[\s:-]", "", bare).lower()
    is_in_hex = in_hex in (hashlib.sha256(key).hexdigest(), hashlib.sha1(key).hexdigest())
    return is_in_hex or f"SHA256:{bare.rstrip('=')}" == fingerprint_of(key)


def password_refusal(destination: Destination, access: Access) -> NeedsPassword:
    if access.password is None:
        return NeedsPassword(
            tr("{server} needs the password of {user}.", server=destination.server, user=destination.user)
        )
    return NeedsPassword(
        tr("{server} did not accept that password for {user}.", server=destination.server, user=destination.user)
    )
