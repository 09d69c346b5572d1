"""A connection to an SSH server whose host key is one that the user trusts."""

import socket
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

import paramiko
from paramiko.common import cMSG_SERVICE_REQUEST
from paramiko.hostkeys import HostKeyEntry, InvalidHostKey

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.web.publish.destination import PORTS, Destination, Untrusted, fingerprint_of, is_fingerprint_of
from editor.web.publish.stores import TIMEOUT

_ALGORITHMS = {"ssh-rsa": ("rsa-sha2-512", "rsa-sha2-256")}  # any other key type is its own algorithm's name


class _Transport(paramiko.Transport):
    """Requests the login service only once. Paramiko repeats it for each attempt, and Go's servers then hang up.

    Paramiko's ServiceRequestingTransport can miss a quick response, and then waits until the timeout.
    """

    _has_asked = False

    def _send_message(self, message: paramiko.Message) -> None:
        data = message.asbytes()
        is_asking = data.startswith(cMSG_SERVICE_REQUEST)
        if is_asking and self._has_asked:
            self.auth_handler._parse_service_accept(paramiko.Message(data[1:]))  # type: ignore[union-attr]
        else:
            self._has_asked = self._has_asked or is_asking
            super()._send_message(message)  # type: ignore[misc]


def trusted_transport(destination: Destination, fingerprint: str) -> paramiko.Transport:
    """Connects with a trusted host key. A handshake shows only one of a server's keys, so each is tried in turn."""
    known = [] if fingerprint else _known_keys(destination)
    shown: list[paramiko.PKey] = []
    while transport := _handshake(destination, shown):
        key = transport.get_remote_server_key()
        is_revoked = any(entry.key == key for entry in _entries("@revoked"))
        if not is_revoked and (key in known or is_fingerprint_of(key.asbytes(), fingerprint)):
            return transport
        transport.close()
        if is_revoked:
            raise SitemapError(
                tr("The host key of {server} is marked as revoked in your known_hosts file.", server=destination.server)
            )
        shown.append(key)
        if not fingerprint and {one.get_name() for one in known} <= {one.get_name() for one in shown}:
            break
    has_changed = bool(known or fingerprint)
    if has_changed:
        reason = tr("The host key of {server} is not the one that it had before.", server=destination.server)
    else:
        reason = tr("The host key of {server} is not known yet.", server=destination.server)
    raise Untrusted(reason, fingerprint_of(shown[0].asbytes()), has_changed=has_changed)


def _handshake(destination: Destination, shown: Collection[paramiko.PKey]) -> paramiko.Transport | None:
    """Connects with a key type that is not in `shown`. Returns None if the server has no other type."""
    spent = [name for key in shown for name in _ALGORITHMS.get(key.get_name(), [key.get_name()])]
    connection = socket.create_connection((destination.host, destination.port), TIMEOUT)
    transport = _Transport(connection, disabled_algorithms={"keys": spent})
    try:
        transport.start_client(timeout=TIMEOUT)
        transport.get_remote_server_key()  # raises if the handshake timed out
    except BaseException as error:
        transport.close()
        if not (shown and isinstance(error, paramiko.SSHException | EOFError | OSError)):
            raise
        return None
    return transport


def _known_keys(destination: Destination) -> list[paramiko.PKey]:
    name = destination.host if destination.port == PORTS["sftp"] else f"[{destination.host}]:{destination.port}"
    return [entry.key for entry in _entries("") if any(_matches_host(spelt, name) for spelt in entry.hostnames)]


def _matches_host(spelt: str, host: str) -> bool:
    with suppress(ValueError, AssertionError):  # a hashed name that is damaged
        return spelt == (paramiko.HostKeys.hash_host(host, spelt) if spelt.startswith("|1|") else host)
    return False


def _entries(marker: str) -> Iterator[HostKeyEntry]:
    """Yields the known_hosts entries with this marker. Paramiko's own reader rejects a file that has markers."""
    try:
        lines = (Path.home() / ".ssh" / "known_hosts").read_text("utf-8", "replace").splitlines()
    except OSError:
        return
    for line in lines:
        words = line.split()
        if not words:
            continue
        its_marker = words.pop(0) if words[0].startswith(("@", "#")) else ""
        with suppress(InvalidHostKey, paramiko.SSHException, ValueError):
            if its_marker == marker and (entry := HostKeyEntry.from_line(" ".join(words))):
                yield entry
