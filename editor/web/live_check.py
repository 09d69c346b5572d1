"""The live check: asks each page what a search engine would find there."""

import gc
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, wait
from contextlib import suppress
from functools import partial
from itertools import zip_longest

from editor.base.progress import Progress
from editor.base.translation import tr
from editor.model.pages.facts import Answer
from editor.web import page_signals
from editor.web.fetcher import DelayListener, Fetcher
from editor.web.redirects import route_of
from editor.web.transport.client import Client
from editor.web.transport.hosts import GivenUp
from editor.web.transport.limits import MOST_CONNECTIONS, USUAL_CONNECTIONS
from editor.web.transport.threads import in_a_thread
from editor.web.visits import host_name

_REPORT_SECONDS = 0.1

Listener = Callable[[str, Answer], object]  # any thread may call it


class LiveCheck:
    """One run over a list of pages, on several threads."""

    def __init__(
        self,
        client: Client,
        heard: Listener,
        connections: int = USUAL_CONNECTIONS,
        listed_by: str | None = None,
        on_delay: DelayListener = lambda _: None,
    ) -> None:
        """`listed_by` is the sitemap's address if it came from the web. Then it may not lead to private hosts."""
        self._fetcher = Fetcher(client, connections, on_delay)
        self._heard, self._connections, self._listed_by = heard, connections, listed_by
        self._asked: set[str] = set()

    def run(self, pages: Sequence[str], progress: Progress) -> list[str]:
        """Requests the pages, and returns notes on whatever prevented a proper check."""
        self._asked.update(pages)
        by_host: dict[str, list[str]] = {}
        for page in pages:
            by_host.setdefault(host_name(page), []).append(page)
        queue: deque[str] = deque()
        for one_per_host in zip_longest(*by_host.values()):  # the hosts take turns
            queue.extend(page for page in one_per_host if page)
        workers = min(self._connections * len(by_host), MOST_CONNECTIONS)
        running = {in_a_thread(partial(self._work_through, queue)) for _ in range(workers)}
        while running:
            ended, running = wait(running, _REPORT_SECONDS, FIRST_EXCEPTION)
            for worker in ended:
                worker.result()
            progress(1 - len(queue) / len(pages))
            gc.collect(1)  # jobs run with the collector paused, and this one may take hours
        notes = [
            tr("{reason} Its other pages were not checked.", reason=reason) for reason in self._fetcher.hosts_given_up()
        ]
        for robots in self._fetcher.unreadable_robots():
            note = tr(
                "{address} can't be read, so no page of that site was asked. {cause}",
                address=robots.address,
                cause=robots.trouble,
            )
            notes.append(note)
        return notes

    def _work_through(self, queue: deque[str]) -> None:
        while page := _next_of(queue):
            with suppress(GivenUp):
                self._heard(page, self._follow(page))

    def _follow(self, page: str) -> Answer:
        answer, end = route_of(page, self._ask(page, self._listed_by), self._ask)
        if end:
            self._heard(*end)
        elif answer.state == "canonical" and answer.target:
            self._ask_canonical(answer.target, page)
        return answer

    def _ask_canonical(self, url: str, named_by: str) -> None:
        """Checks a page's canonical, which may replace the page in the sitemap only if it is sound itself."""
        if url not in self._asked:
            self._asked.add(url)
            with suppress(GivenUp):
                if (answer := self._ask(url, named_by)).state != "redirect":
                    self._heard(url, answer)

    def _ask(self, url: str, named_by: str | None) -> Answer:
        return self._fetcher.ask(url, named_by, partial(page_signals.answer_of, url))


def _next_of(queue: deque[str]) -> str | None:
    try:
        return queue.popleft()
    except IndexError:
        return None
