"""The polite way to ask for a page, which the live check and the crawler share."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

import requests

from editor.base.translation import tr
from editor.model.markup import as_value
from editor.model.pages.facts import Answer
from editor.model.values import urls
from editor.web import page_signals
from editor.web.action_links import acts
from editor.web.redirects import SETS_A_COOKIE
from editor.web.robots import Robots, fetch_robots
from editor.web.transport.client import ROBOT_NAME, Client, redirect_of
from editor.web.transport.failures import GONE, BadStatus, OffLimits, Unreachable, about_a_status
from editor.web.transport.header_values import BUSY
from editor.web.transport.hosts import Host
from editor.web.transport.threads import in_a_thread
from editor.web.visits import host_name

T = TypeVar("T")
DelayListener = Callable[[Robots], object]  # called from any thread, before a Crawl-delay slows the requests

KEPT_OUT = tr("robots.txt lets Googlebot in, but not {robot_name}.", robot_name=ROBOT_NAME)
MAY_ACT = tr("It was not asked, since that could do something on the site, such as sign out or delete.")
ROBOTS_FAIL = tr("It was not asked, since robots.txt can't be read.")
_ATTEMPTS = 3
_NOTICEABLE_DELAY = 0.1


class Fetcher:
    """Requests pages from any thread. It obeys robots.txt and Retry-After, and limits each host's connections."""

    def __init__(self, client: Client, connections: int, on_delay: DelayListener) -> None:
        self._client, self._connections, self._on_delay = client, connections, on_delay
        self._hosts: dict[str, Host] = {}
        self._robots: dict[str | None, Future[Robots]] = {}
        self._lock = threading.Lock()

    def ask(
        self, url: str, named_by: str | None, read: Callable[[requests.Response], T], token: str = ""
    ) -> T | Answer:
        """Requests one URL, following no redirect. Returns `read(response)` for a page, and otherwise an Answer.

        The `token` is added to the URL's query.
        """
        if urls.origin_of(url) is None:
            return Answer("unknown", None, tr("Only http and https addresses are checked."))
        if acts(url, signed_in=self._client.access_to(url).is_signed_in):
            return Answer("unknown", None, MAY_ACT)
        host, robots = self._host_of(url), self.robots_for(url, named_by)
        if robots.trouble:
            return _answer_for_failed_robots(robots)
        if not robots.allows(url, "Googlebot"):
            return blocked_by(robots.address)
        if not robots.allows(url, ROBOT_NAME):
            return Answer("unknown", None, KEPT_OUT)
        with_its_token = f"{url}{'&' if '?' in url else '?'}{token}" if token else url
        try:
            result = self._request(host, with_its_token, named_by, read, robots.delay)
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
                self._robots[origin] = in_a_thread(partial(self._read_robots, url, named_by))
        return self._robots[origin].result()

    def hosts_given_up(self) -> list[str]:
        """The reason for each host that was given up."""
        return [host.given_up for host in self._hosts.values() if host.given_up]

    def unreadable_robots(self) -> list[Robots]:
        return [robots for future in self._robots.values() if (robots := future.result()).trouble]

    def _read_robots(self, url: str, named_by: str | None) -> Robots:
        robots = fetch_robots(self._client, url, named_by)
        if robots.delay >= _NOTICEABLE_DELAY:
            self._on_delay(robots)
        return robots

    def _request(
        self, host: Host, url: str, named_by: str | None, read: Callable[[requests.Response], T], delay: float
    ) -> T | Answer:
        for attempt in range(_ATTEMPTS):
            with host.turn(delay), self._client.open("GET", url, named_by=named_by) as response:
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


def _answer_for_failed_robots(robots: Robots) -> Answer:
    """The answer for a page whose robots.txt fails, with that file's status code. Search engines keep out then too."""
    code = robots.trouble.code if isinstance(robots.trouble, BadStatus) else None
    return Answer("unknown", code, f"{ROBOTS_FAIL} {robots.trouble}")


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
