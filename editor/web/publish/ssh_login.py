"""Proving who the user is to an SSH server: by a key, by a password, or by both."""

from collections.abc import Iterator
from contextlib import closing, suppress

import paramiko

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.web.publish.destination import Access, Destination, NeedsPassphrase, NeedsPassword, password_refusal
from editor.web.publish.private_keys import key_files, key_unlocked_by, load_key

_BY_PASSWORD = {"password", "keyboard-interactive"}


class Login:
    """Logs in by the methods that the server asks for, step by step."""

    def __init__(self, transport: paramiko.Transport, destination: Destination, access: Access) -> None:
        self._transport, self._destination, self._access = transport, destination, access
        self._user = destination.user

    def complete(self) -> None:
        try:
            wanted = set(self._transport.auth_none(self._user))
        except paramiko.BadAuthenticationType as refusal:
            wanted = set(refusal.allowed_types)
        done: set[str] = set()
        while not self._transport.is_authenticated():
            wanted -= done
            takes_a_password = bool(wanted & _BY_PASSWORD)
            prefers_a_key = self._access.key_file or self._access.password is None or not takes_a_password
            if "publickey" in wanted and prefers_a_key and (next_wanted := self._by_key(takes_a_password)) is not None:
                wanted, done = next_wanted, done | {"publickey"}
            elif takes_a_password:
                wanted, done = self._by_password(), done | _BY_PASSWORD
            elif "publickey" in wanted:
                raise SitemapError(
                    tr(
                        "{server} takes no passwords. Name the key file of {user}.",
                        server=self._destination.server,
                        user=self._user,
                    )
                )
            else:
                raise SitemapError(
                    tr(
                        "{server} asks for a kind of login that is not a password or a key.",
                        server=self._destination.server,
                    )
                )

    def _by_key(self, takes_a_password: bool) -> set[str] | None:
        """Tries the keys, and returns the methods that the server still wants. None if it accepts no default key."""
        for key in self._keys(takes_a_password):
            with suppress(paramiko.SSHException):
                return set(self._transport.auth_publickey(self._user, key))
            if not self._transport.is_active():  # servers hang up after a few wrong keys
                break
        if self._access.key_file:
            raise SitemapError(
                tr("{server} did not accept that key for {user}.", server=self._destination.server, user=self._user)
            )
        return None

    def _keys(self, takes_a_password: bool) -> Iterator[paramiko.PKey]:
        """Yields the keys to try. A passphrase is asked for only when every key that needs none has failed."""
        passphrases = self._access.passphrases
        if self._access.key_file:
            yield from (load_key(path, passphrases.get(path)) for path in key_files(self._access))
            return
        with suppress(paramiko.SSHException, OSError), closing(paramiko.Agent()) as agent:
            yield from agent.get_keys()
        locked: list[NeedsPassphrase] = []
        for path in key_files(self._access):
            try:
                yield load_key(path, passphrases.get(path))
            except NeedsPassphrase as refusal:
                if passphrases.get(path) != "":  # '' means that the user chose to leave the key locked
                    locked.append(refusal)
            except SitemapError:
                continue  # the user didn't name this key, so its errors are not reported
        if locked:
            way_out = tr(" Leave it empty to give a password instead.") if takes_a_password else ""
            raise NeedsPassphrase(f"{locked[0]}{way_out}", locked[0].key_file)

    def _by_password(self) -> set[str]:
        if self._access.password and (key := key_unlocked_by(self._access.password, self._access)):
            raise NeedsPassword(
                tr(
                    "That is the passphrase of “{name}”, so it was not sent. {server} needs the password of {user}.",
                    name=key.name,
                    server=self._destination.server,
                    user=self._user,
                )
            )
        if self._access.password is not None:
            with suppress(paramiko.AuthenticationException):
                return set(self._transport.auth_password(self._user, self._access.password))
        raise password_refusal(self._destination, self._access)
