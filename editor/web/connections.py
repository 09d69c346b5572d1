"""Connections that can be cut from another thread, and kept away from private addresses.

A socket's time-out starts again with every byte, so it alone never ends a server that drips its answer.
"""

import ipaddress
import socket
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection, HTTPSConnection

from editor.web.failures import OffLimits


def is_private(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    return not (getattr(parsed, "ipv4_mapped", None) or parsed).is_global


def addresses_of(host: str) -> list[str]:
    """The IP addresses of a host. There are none for a name that only a proxy knows, or nobody."""
    try:
        return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError):
        return []


def off_limits(host: str) -> OffLimits:
    return OffLimits(f"{host} is a private address, and a public site may not lead there.")


@dataclass(eq=False)
class Exchange:
    """One request and its answer."""

    target: str  # path and query, as the sitemap spells them
    is_public_only: bool
    sock: socket.socket | None = None
    is_cut: bool = False

    def cut(self) -> None:
        self.is_cut = True
        if sock := self.sock:
            with suppress(OSError):
                socket.socket.shutdown(sock, socket.SHUT_RDWR)  # past TLS, whose state is the reading thread's


current_exchange: ContextVar[Exchange] = ContextVar("exchange")


class _Watched(HTTPConnection):
    def request(self, method: str, url: str, *arguments: Any, **options: Any) -> None:
        exchange = current_exchange.get()
        if self.sock is None:
            self.connect()
        assert self.sock is not None
        exchange.sock = self.sock
        # The name was looked up before, but its owner may give another address the second time.
        if exchange.is_public_only and not self.proxy and is_private(self.sock.getpeername()[0]):
            raise off_limits(self.host)
        if exchange.is_cut:
            raise TimeoutError
        # The libraries respell %7e and %d0, and some servers redirect back to their own spelling.
        super().request(method, exchange.target if url.startswith("/") else url, *arguments, **options)


class _WatchedWithTls(_Watched, HTTPSConnection):
    pass


class WatchingAdapter(HTTPAdapter):
    """Makes requests use connections that report to the current Exchange."""

    def get_connection_with_tls_context(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **options)
        pool.ConnectionCls = _WatchedWithTls if pool.scheme == "https" else _Watched
        return pool
