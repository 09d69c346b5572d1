"""The polite way to ask for a page, which the live check and the crawler share."""

import threading
from collections.abc import Callable
from functools import partial

from editor.base.translation import tr
from editor.model.values import urls
from editor.site.page_record import PageRecord, Trouble
from editor.site.verdict import verdict_of
from editor.web.pages.action_links import acts
from editor.web.pages.response import Response, received
from editor.web.pages.robots import Robots, fetch_robots
from editor.web.transport.client import ROBOT_NAME, Client
from editor.web.transport.failures import BadStatus, OffLimits, Unreachable
from editor.web.transport.header_values import BUSY
from editor.web.transport.hosts import Host
from editor.web.transport.threads import OncePerKey

DelayListener = Callable[[Robots], object]  # called from any thread, before a Crawl-delay slows the requests

_ATTEMPTS = 3
_NOTICEABLE_DELAY = 0.1


class NoResponse(Exception):
    """A page was not asked, or didn't answer. The message says why."""

    def __init__(self, trouble: Trouble, cause: str, code: int | None = None) -> None:
        super().__init__(cause)
        self.trouble, self.code = trouble, code


class Fetcher:
    """Requests pages from any thread. It obeys robots.txt and Retry-After, and limits each host's connections."""

    def __init__(self, client: Client, connections: int, on_delay: DelayListener, staging: str | None = None) -> None:
        """On the site of the `staging` address, a rule of robots.txt that closes the whole site is set aside."""
        self._client, self._connections, self._on_delay = client, connections, on_delay
        self._staging = urls.twins_of(urls.origin_of(staging) or "") if staging else set()
        self._hosts: dict[str, Host] = {}
        self._robots: OncePerKey[Robots] = OncePerKey()
        self._lock = threading.Lock()

    def ask(self, url: str, named_by: str | None, *, in_a_hurry: bool, token: str = "") -> Response:
        """Requests one URL, following no redirect, or raises NoResponse. The `token` is added to the URL's query."""
        if urls.origin_of(url) is None:
            raise NoResponse("no-answer", tr("Only http and https addresses are checked."))
        if acts(url, signed_in=self._client.access_to(url).is_signed_in):
            cause = tr("It was not asked, since that could do something on the site, such as sign out or delete.")
            raise NoResponse("left-alone", cause)
        host, robots = self._host_of(url), self.robots_for(url, named_by)
        _require_permission(url, robots)
        with_its_token = f"{url}{'&' if '?' in url else '?'}{token}" if token else url
        try:
            response = self._request(host, with_its_token, named_by, robots.delay, in_a_hurry)
        except OffLimits as refusal:
            raise NoResponse("no-answer", str(refusal)) from refusal
        except Unreachable as refusal:
            host.note_failure(str(refusal))
            raise NoResponse("no-answer", str(refusal)) from refusal
        if response.code in BUSY:
            host.note_failure(verdict_of(PageRecord(url, response.code)).detail)
        else:
            host.note_answer()
        return response

    def robots_for(self, url: str, named_by: str | None) -> Robots:
        return self._robots.get(urls.origin_of(url) or "", partial(self._read_robots, url, named_by))

    def hosts_given_up(self) -> list[str]:
        """The reason for each host that was given up."""
        return [host.given_up for host in self._hosts.values() if host.given_up]

    def unreadable_robots(self) -> list[Robots]:
        return [robots for robots in self._robots.ready() if robots.trouble]

    def lifted_blocks(self) -> list[str]:
        """A note for each robots.txt whose block on the whole site was set aside."""
        return [about_a_lifted_block(robots.address) for robots in self._robots.ready() if robots.rules.was_closed]

    def _read_robots(self, url: str, named_by: str | None) -> Robots:
        robots = fetch_robots(self._client, url, named_by)
        if urls.origin_of(url) in self._staging:
            robots.rules.lift_the_block()
        if robots.delay >= _NOTICEABLE_DELAY:
            self._on_delay(robots)
        return robots

    def _request(self, host: Host, url: str, named_by: str | None, delay: float, in_a_hurry: bool) -> Response:
        for attempt in range(_ATTEMPTS):
            with host.turn(delay), self._client.open("GET", url, named_by=named_by) as stream:
                response = received(url, stream, in_a_hurry=in_a_hurry)
                if response.code in BUSY:
                    host.back_off(stream.headers.get("Retry-After"), attempt)
            if response.code not in BUSY or host.given_up:
                break
        return response

    def _host_of(self, url: str) -> Host:
        name = urls.host_name(url)
        with self._lock:
            if name not in self._hosts:
                self._hosts[name] = Host(name, self._connections, self._client.closed)
            return self._hosts[name]


def about_a_block(robots_address: str) -> str:
    return tr("{robots_address} keeps Googlebot out.", robots_address=robots_address)


def about_a_lifted_block(robots_address: str) -> str:
    return tr("{address} closes the whole site. That was set aside, as this is a staging site.", address=robots_address)


def _require_permission(url: str, robots: Robots) -> None:
    """Search engines too keep out of a site whose robots.txt fails. The page then gets that file's status code."""
    if robots.trouble:
        code = robots.trouble.code if isinstance(robots.trouble, BadStatus) else None
        cause = tr("It was not asked, since robots.txt can't be read.")
        raise NoResponse("robots-fail", f"{cause} {robots.trouble}", code)
    if not robots.allows(url, "Googlebot"):
        raise NoResponse("blocked", about_a_block(robots.address))
    if not robots.allows(url, ROBOT_NAME):
        cause = tr("robots.txt lets Googlebot in, but not {robot_name}.", robot_name=ROBOT_NAME)
        raise NoResponse("left-alone", cause)
