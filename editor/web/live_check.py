"""The live check: asks each page what a search engine would find there."""

import gc
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from contextlib import suppress
from functools import partial
from itertools import chain, zip_longest

import requests

from editor.base.progress import Progress
from editor.base.words import shortened
from editor.model import urls
from editor.model.markup import as_value
from editor.model.page_facts import TEMPORARY, Answer
from editor.web import page_signals
from editor.web.client import MOST_REDIRECTS, ROBOT_NAME, Client, redirect_of
from editor.web.failures import GONE, OffLimits, Unreachable
from editor.web.header_values import BUSY
from editor.web.hosts import GivenUp, Host
from editor.web.robots import Robots, fetch_robots
from editor.web.threads import in_a_thread
from editor.web.visits import MOST_CONNECTIONS, USUAL_CONNECTIONS, host_name

KEPT_OUT = f"robots.txt lets Googlebot in, but not {ROBOT_NAME}."
_ATTEMPTS = 3
_SETS_A_COOKIE = "It sets a cookie."
_REPORT_SECONDS = 0.1

Listener = Callable[[str, Answer], object]  # any thread may call it


class LiveCheck:
    """One run over a list of pages, on several threads."""

    def __init__(
        self, client: Client, heard: Listener, connections: int = USUAL_CONNECTIONS, listed_by: str | None = None
    ) -> None:
        """`listed_by` is the sitemap's address if it came from the web, and so may not lead to private hosts."""
        self._client, self._heard, self._connections, self._listed_by = client, heard, connections, listed_by
        self._hosts: dict[str, Host] = {}
        self._robots: dict[str | None, Future[Robots]] = {}
        self._asked: set[str] = set()
        self._lock = threading.Lock()

    def run(self, pages: Sequence[str], progress: Progress) -> list[str]:
        """Asks the pages. Returns notes on whatever kept it from checking properly."""
        self._asked.update(pages)
        by_host: dict[str, list[str]] = {}
        for page in pages:
            by_host.setdefault(host_name(page), []).append(page)
        queue = deque(filter(None, chain.from_iterable(zip_longest(*by_host.values()))))
        workers = min(self._connections * len(by_host), MOST_CONNECTIONS)
        running = {in_a_thread(partial(self._work_through, queue)) for _ in range(workers)}
        while running:
            ended, running = wait(running, _REPORT_SECONDS, FIRST_EXCEPTION)
            for worker in ended:
                worker.result()
            progress(1 - len(queue) / len(pages))
            gc.collect(1)  # jobs run with the collector paused, and this one may take hours
        troubles = (robots.result() for robots in self._robots.values())
        return [
            *(f"{host.given_up} Its other pages were not checked." for host in self._hosts.values() if host.given_up),
            *(
                f"{one.address} could not be read, so blocks are not known. {one.trouble}"
                for one in troubles
                if one.trouble
            ),
        ]

    def _work_through(self, queue: deque[str]) -> None:
        while page := _next_of(queue):
            with suppress(GivenUp):
                self._heard(page, self._follow(page))

    def _follow(self, page: str) -> Answer:
        trail, answers = [page], [self._ask(page, self._listed_by)]
        while (last := answers[-1]).state == "redirect" and (target := last.target):
            if target in trail or len(trail) > MOST_REDIRECTS:
                if any(answer.detail == _SETS_A_COOKIE for answer in answers):
                    return Answer("unknown", last.code, "It redirects for as long as its cookie is not sent back.")
                return Answer("loop", answers[0].code, f"It goes round by way of {shortened(target, 200)}")
            answers.append(self._ask(target, trail[-1]))
            trail.append(target)
        if len(trail) == 1:
            if last.state == "canonical" and last.target:
                self._ask_canonical(last.target, page)
            return last
        end = shortened(trail[-1], 300)
        if last.state in ("dead", "unknown"):
            return last._replace(detail=f"It redirects to {end}. {last.detail}")
        self._heard(trail[-1], last)
        code = next((answer.code for answer in answers if answer.code in TEMPORARY), answers[0].code)
        kind = "for the time being" if code in TEMPORARY else "for good"
        return Answer("redirect", code, f"It redirects {kind} to {end}", trail[-1])

    def _ask_canonical(self, url: str, named_by: str) -> None:
        """It may be listed in place of the page only if it is in order itself."""
        if url not in self._asked:
            self._asked.add(url)
            with suppress(GivenUp):
                if (answer := self._ask(url, named_by)).state != "redirect":
                    self._heard(url, answer)

    def _ask(self, url: str, named_by: str | None) -> Answer:
        """One address, with no redirect followed."""
        if urls.origin_of(url) is None:
            return Answer("unknown", None, "Only http and https addresses are checked.")
        host = self._host_of(url)
        robots = self._robots_for(url, named_by)
        if not robots.allows(url, "Googlebot"):
            return Answer("blocked", None, f"{robots.address} keeps Googlebot out.")
        if not robots.allows(url, ROBOT_NAME):
            return Answer("unknown", None, KEPT_OUT)
        try:
            answer = self._request(host, url, named_by)
        except OffLimits as refusal:
            return Answer("unknown", None, str(refusal))
        except Unreachable as refusal:
            answer = Answer("unknown", None, str(refusal))
        if answer.code in (None, *BUSY):
            host.note_failure(answer.detail)
        else:
            host.note_answer()
        return answer

    def _request(self, host: Host, url: str, named_by: str | None) -> Answer:
        for attempt in range(_ATTEMPTS):
            with host.turn(), self._client.open("GET", url, named_by=named_by) as response:
                answer = _answer_to(url, response)
                if answer.code in BUSY:
                    host.back_off(response.headers.get("Retry-After"), attempt)
                page_signals.finish(response)
            if answer.code not in BUSY or host.given_up:
                break
        return answer

    def _host_of(self, url: str) -> Host:
        name = host_name(url)
        with self._lock:
            if name not in self._hosts:
                self._hosts[name] = Host(name, self._connections, self._client.closed)
            return self._hosts[name]

    def _robots_for(self, url: str, named_by: str | None) -> Robots:
        origin = urls.origin_of(url)
        with self._lock:
            if origin not in self._robots:
                self._robots[origin] = in_a_thread(partial(fetch_robots, self._client, url, named_by))
        return self._robots[origin].result()


def _next_of(queue: deque[str]) -> str | None:
    try:
        return queue.popleft()
    except IndexError:
        return None


def _answer_to(url: str, response: requests.Response) -> Answer:
    code = response.status_code
    if target := as_value(redirect_of(url, response) or ""):
        return Answer("redirect", code, _SETS_A_COOKIE if "Set-Cookie" in response.headers else "", target)
    if code in (200, 203):
        return page_signals.answer_of(url, response)
    if code in GONE:
        return Answer("dead", code, f"The server answered {code}.")
    if code == 500:
        return Answer("server-error", code, f"The server answered {code}.")
    meanings = {401: "it wants a password", 403: "it may keep robots out", 429: "too many requests", 503: "it is busy"}
    return Answer("unknown", code, f"The server answered {code}{f': {meanings[code]}' if code in meanings else ''}.")
