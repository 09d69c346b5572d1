"""The polite way to ask for a page, which the live check and the crawler share."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

import requests

from editor.base.translation import tr
from editor.model import urls
from editor.model.markup import as_value
from editor.model.page_facts import Answer
from editor.web import page_signals
from editor.web.client import ROBOT_NAME, Client, redirect_of
from editor.web.failures import GONE, OffLimits, Unreachable, about_a_status
from editor.web.header_values import BUSY
from editor.web.hosts import Host
from editor.web.redirects import SETS_A_COOKIE
from editor.web.robots import Robots, fetch_robots
from editor.web.threads import in_a_thread
from editor.web.visits import host_name

T = TypeVar("T")

KEPT_OUT = tr("robots.txt lets Googlebot in, but not {robot_name}.", robot_name=ROBOT_NAME)
_ATTEMPTS = 3


class Fetcher:
    """Asks for pages from any thread. It obeys robots.txt, shares out each host's connections and waits when told."""

    def __init__(self, client: Client, connections: int) -> None:
        self._client, self._connections = client, connections
        self._hosts: dict[str, Host] = {}
        self._robots: dict[str | None, Future[Robots]] = {}
        self._lock = threading.Lock()

    def ask(self, url: str, named_by: str | None, read: Callable[[requests.Response], T]) -> T | Answer:
        """One address, with no redirect followed. A page that is there is `read`; all else gives an Answer."""
        if urls.origin_of(url) is None:
            return Answer("unknown", None, tr("Only http and https addresses are checked."))
        host, robots = self._host_of(url), self.robots_for(url, named_by)
        if not robots.allows(url, "Googlebot"):
            return blocked_by(robots.address)
        if not robots.allows(url, ROBOT_NAME):
            return Answer("unknown", None, KEPT_OUT)
        try:
            result = self._request(host, url, named_by, read)
        except OffLimits as refusal:
            return Answer("unknown", None, str(refusal))
        except Unreachable as refusal:
            result = Answer("unknown", None, str(refusal))
        if isinstance(result, Answer) and result.code in (None, *BUSY):
            host.note_failure(result.detail)
        else:
            host.note_answer()
        return result

    def robots_for(self, url: str, named_by: str | None) -> Robots:
        origin = urls.origin_of(url)
        with self._lock:
            if origin not in self._robots:
                self._robots[origin] = in_a_thread(partial(fetch_robots, self._client, url, named_by))
        return self._robots[origin].result()

    def hosts_given_up(self) -> list[str]:
        """Why each was."""
        return [host.given_up for host in self._hosts.values() if host.given_up]

    def unreadable_robots(self) -> list[Robots]:
        return [robots for future in self._robots.values() if (robots := future.result()).trouble]

    def _request(
        self, host: Host, url: str, named_by: str | None, read: Callable[[requests.Response], T]
    ) -> T | Answer:
        for attempt in range(_ATTEMPTS):
            with host.turn(), self._client.open("GET", url, named_by=named_by) as response:
                code = response.status_code
                result = read(response) if code in (200, 203) else _answer_without_a_page(url, response)
                if code in BUSY:
                    host.back_off(response.headers.get("Retry-After"), attempt)
                page_signals.finish(response)
            if code not in BUSY or host.given_up:
                break
        return result

    def _host_of(self, url: str) -> Host:
        name = host_name(url)
        with self._lock:
            if name not in self._hosts:
                self._hosts[name] = Host(name, self._connections, self._client.closed)
            return self._hosts[name]


def blocked_by(robots_address: str) -> Answer:
    return Answer("blocked", None, tr("{robots_address} keeps Googlebot out.", robots_address=robots_address))


def _answer_without_a_page(url: str, response: requests.Response) -> Answer:
    code = response.status_code
    if target := as_value(redirect_of(url, response) or ""):
        return Answer("redirect", code, SETS_A_COOKIE if "Set-Cookie" in response.headers else "", target)
    if code in GONE:
        return Answer("dead", code, about_a_status(code))
    if code == 500:
        return Answer("server-error", code, about_a_status(code))
    meanings = {
        401: tr("it wants a password"),
        403: tr("it may keep robots out"),
        429: tr("too many requests"),
        503: tr("it is busy"),
    }
    return Answer("unknown", code, about_a_status(code, meanings.get(code)))
