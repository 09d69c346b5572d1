"""Connections that can be cut from another thread, and kept away from private addresses.

A socket's timeout starts again with every byte, so it alone never ends a response that arrives very slowly.
"""

import ipaddress
import re
import socket
import ssl
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import truststore
from requests.adapters import HTTPAdapter
from requests.utils import get_environ_proxies
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.contrib.socks import SOCKSConnection, SOCKSHTTPSConnection

from editor.base.translation import tr
from editor.web.transport.failures import OffLimits


def is_private(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    return not (getattr(parsed, "ipv4_mapped", None) or parsed).is_global


def addresses_of(host: str) -> list[str]:
    """The IP addresses of a host. Empty if the name doesn't resolve here, though a proxy may know it."""
    try:
        return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError):
        return []


def proxies_for(origin: str) -> dict[str, str]:
    """The proxies from the environment or the system. Desktops write `socks://`, which is respelt for urllib3."""
    return {scheme: re.sub("^socks:", "socks5h:", proxy) for scheme, proxy in get_environ_proxies(origin).items()}


def off_limits(host: str) -> OffLimits:
    return OffLimits(tr("{host} is a private address, and a public site may not lead there.", host=host))


@dataclass(eq=False)
class Exchange:
    """One request and its response."""

    target: str  # path and query, as the sitemap spells them
    is_public_only: bool
    sock: socket.socket | None = None
    is_cut: bool = False

    def wait_at_most(self, seconds: float) -> None:
        """Sets the timeout for each further read of this response."""
        if self.sock:
            with suppress(OSError):
                self.sock.settimeout(seconds)

    def cut(self) -> None:
        self.is_cut = True
        if sock := self.sock:
            with suppress(OSError):
                socket.socket.shutdown(sock, socket.SHUT_RDWR)  # bypasses TLS, whose state belongs to the reader


current_exchange: ContextVar[Exchange] = ContextVar("exchange")


class _Tracked(HTTPConnection):
    def request(self, method: str, url: str, *arguments: Any, **options: Any) -> None:
        exchange = current_exchange.get()
        if self.sock is None:
            self.connect()
        assert self.sock is not None
        exchange.sock = self.sock
        # The name was checked before, but a second DNS lookup may give another address.
        is_direct = not self.proxy and not isinstance(self, SOCKSConnection)
        if exchange.is_public_only and is_direct and is_private(self.sock.getpeername()[0]):
            raise off_limits(self.host)
        if exchange.is_cut:
            raise TimeoutError
        # The libraries respell %7e and %d0, and some servers redirect back to their own spelling.
        super().request(method, exchange.target if url.startswith("/") else url, *arguments, **options)


class _TrackedWithTls(_Tracked, HTTPSConnection):
    pass


class _TrackedBySocks(_Tracked, SOCKSConnection):
    pass


class _TrackedBySocksWithTls(_Tracked, SOCKSHTTPSConnection):
    pass


_TRACKED: dict[type, type] = {
    HTTPConnection: _Tracked,
    HTTPSConnection: _TrackedWithTls,
    SOCKSConnection: _TrackedBySocks,
    SOCKSHTTPSConnection: _TrackedBySocksWithTls,
}


class TrackingAdapter(HTTPAdapter):
    """An adapter whose connections register with the current Exchange and trust the system's certificates."""

    @cached_property
    def _system_trust(self) -> ssl.SSLContext:
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        host, options = super().build_connection_pool_key_attributes(request, verify, cert)
        return host, {**options, "ssl_context": self._system_trust} if verify is True else options

    def get_connection_with_tls_context(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **options)
        pool.ConnectionCls = _TRACKED.get(pool.ConnectionCls, pool.ConnectionCls)
        return pool
