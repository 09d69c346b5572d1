"""The client for all HTTP requests. It sends the program's own name, sets a deadline, and keeps no cookies."""

import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote, urlsplit

import requests
import urllib3

from editor.base.log import near_secrets
from editor.base.progress import Cancelled, Progress, no_progress
from editor.base.translation import tr
from editor.base.version import VERSION
from editor.base.words import quoted
from editor.formats.common import limits
from editor.model.values import urls
from editor.site.request_limits import MOST_CONNECTIONS
from editor.site.verdict import MOST_REDIRECTS, about_a_status
from editor.web.transport import connections
from editor.web.transport.connections import Exchange
from editor.web.transport.failures import BadStatus, NeedsLogin, OffLimits, too_slow, unreachable
from editor.web.transport.header_values import BUSY, as_sent, seconds_to_wait
from editor.web.transport.references import resolved
from editor.web.transport.site_access import SiteAccess
from editor.web.transport.threads import interruptibly

T = TypeVar("T")

ROBOT_NAME = "SitemapEditor"
TIMEOUT = 20.0
_DOWNLOAD_DEADLINE = 30  # in multiples of the timeout
_HEADERS = {"User-Agent": f"{ROBOT_NAME}/{VERSION}", "Accept": "*/*", "Accept-Encoding": "gzip"}
_BLOCK = 2**16
_AS_IT_IS = "%/?:@!$&'()*+,;=[]"
_LONGEST_WAIT = 30

Logins = Mapping[str, SiteAccess]  # by origin


class Download(NamedTuple):
    """A file that was fetched whole."""

    address: str  # after any redirects
    data: bytes


class Client:
    """Sends HTTP requests, from any thread. Closing it cuts every request short."""

    def __init__(self, logins: Logins | None = None, timeout: float | None = None) -> None:
        self._logins, self._timeout = dict(logins or {}), timeout or TIMEOUT
        self._adapter = connections.TrackingAdapter(pool_connections=MOST_CONNECTIONS, pool_maxsize=MOST_CONNECTIONS)
        self._exchanges: set[Exchange] = set()
        self._addresses_of = cache(connections.addresses_of)
        self._proxies_for = cache(connections.proxies_for)
        self.closed = threading.Event()

    def close(self) -> None:
        self.closed.set()
        for exchange in self._exchanges.copy():
            exchange.cut()
        self._adapter.close()

    def access_to(self, url: str) -> SiteAccess:
        return self._logins.get(urls.origin_of(url) or "", SiteAccess())

    @contextmanager
    def open(
        self, method: str, url: str, *, named_by: str | None = None, patience: float = 1, **parts: Any
    ) -> Iterator[requests.Response]:
        """Sends one request, following no redirect. `named_by` is the address that led here, or None for the user.

        The whole response must arrive within `patience` times the timeout.
        """
        request = self._prepared(method, url, parts)
        host = _host_of(request.url)
        exchange = Exchange(_target_of(url), is_public_only=named_by is not None and not self._is_private(named_by))
        if exchange.is_public_only and any(map(connections.is_private, self._addresses_of(host))):
            raise connections.off_limits(host)
        try:
            with self._with_deadline(exchange, patience), self._send(request) as response:
                yield response
        except (OSError, urllib3.exceptions.HTTPError) as error:
            if not exchange.is_cut:
                raise unreachable(host, error) from error
        if exchange.is_cut:
            raise Cancelled if self.closed.is_set() else too_slow(host)

    def call(self, method: str, url: str, **parts: Any) -> tuple[int, bytes]:
        """Calls an API, and returns the status and body. `parts` are arguments of `requests.Request`."""
        with self.open(method, url, patience=3, **parts) as response:
            return response.status_code, _whole(response, no_progress)

    def download(
        self, url: str, progress: Progress = no_progress, *, named_by: str | None = None, start: int | None = None
    ) -> Download:
        """Downloads a file, following redirects. With `start`, only that many bytes are read."""
        headers, patience = {"Cache-Control": "no-cache"}, 1 if start else _DOWNLOAD_DEADLINE
        waits_left = 0 if start else 2
        for _ in range(MOST_REDIRECTS + 1 + waits_left):
            with self.open("GET", url, named_by=named_by, patience=patience, headers=headers) as response:
                target = redirect_of(url, response)
                wait = seconds_to_wait(response.headers.get("Retry-After")) if response.status_code in BUSY else None
                if waits_left and wait is not None and wait <= _LONGEST_WAIT:
                    waits_left -= 1
                    self.closed.wait(wait)
                    continue
                if target is None:
                    _require_success(url, response)
                    data = _whole(response, progress) if start is None else response.raw.read(start, True)
            if target is None:
                return Download(url, data)
            named_by, url = url, target
        raise BadStatus(tr("It redirects in a loop."), response.status_code)

    def _prepared(self, method: str, url: str, parts: dict[str, Any]) -> requests.PreparedRequest:
        if urls.origin_of(url) is None:
            raise OffLimits(tr("{url} is not an http or https address.", url=quoted(url)))
        # A login and headers go to their own origin alone, so no redirect takes them elsewhere.
        access = self.access_to(url)
        login = urllib3.make_headers(basic_auth=":".join(access.login or ()) or None, basic_auth_encoding="utf-8")
        headers = {**_HEADERS, **access.headers, **login, **parts.pop("headers", {})}
        try:
            return requests.Request(method, url, headers, **parts).prepare()
        except ValueError as error:
            raise OffLimits(tr("{url} is not a valid address.", url=quoted(url))) from error

    def _is_private(self, url: str) -> bool:
        addresses = self._addresses_of(_host_of(url))
        return bool(addresses) and all(map(connections.is_private, addresses))

    def _send(self, request: requests.PreparedRequest) -> requests.Response:
        """Sends without a Session, which would read a redirect's whole body, keep cookies and look in `.netrc`."""
        verify = os.environ.get("REQUESTS_CA_BUNDLE") or True
        proxies = self._proxies_for(urls.origin_of(request.url) or "")
        return self._adapter.send(request, stream=True, timeout=self._timeout, verify=verify, proxies=proxies)

    @contextmanager
    def _with_deadline(self, exchange: Exchange, patience: float) -> Iterator[None]:
        deadline = threading.Timer(self._timeout * patience, exchange.cut)
        deadline.daemon = True
        connections.current_exchange.set(exchange)
        self._exchanges.add(exchange)
        try:
            if self.closed.is_set():
                raise Cancelled
            deadline.start()
            yield
        finally:
            deadline.cancel()
            self._exchanges.discard(exchange)


@near_secrets()
def online(
    work: Callable[[Client, Progress], T],
    progress: Progress = no_progress,
    logins: Logins | None = None,
    timeout: float | None = None,
) -> T:
    """Does the work with a Client of its own. Cancelling ends it at once, whatever the server does."""
    client = Client(logins, timeout)
    try:
        return interruptibly(lambda reported: work(client, reported), progress)
    finally:
        client.close()


def redirect_of(url: str, response: requests.Response) -> str | None:
    return resolved(url, as_sent(response.headers["Location"])) if response.is_redirect else None


def _target_of(url: str) -> str:
    return quote(urls.address_on_site(url.partition("#")[0]), _AS_IT_IS, errors="replace")


def _host_of(url: str | None) -> str:
    try:
        return urlsplit(url or "").hostname or ""
    except ValueError:
        return ""


def _require_success(url: str, response: requests.Response) -> None:
    code = response.status_code
    if code == 401 and "basic" in response.headers.get("WWW-Authenticate", "").lower():
        raise NeedsLogin(urls.origin_of(url) or url)
    if code != 200:
        meaning = {
            404: tr("there is no such file"),
            410: tr("the file is gone"),
            403: tr("it may keep robots out"),
        }.get(code)
        raise BadStatus(about_a_status(code, meaning), code)


def _whole(response: requests.Response, progress: Progress) -> bytes:
    expected = response.raw.length_remaining or 0
    limits.check_size(expected)
    blocks, size = [], 0
    while block := response.raw.read1(_BLOCK, decode_content=True):
        blocks.append(block)
        limits.check_size(size := size + len(block))
        progress(response.raw.tell() / expected if expected else 0)
    return b"".join(blocks)
