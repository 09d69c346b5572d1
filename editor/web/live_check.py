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
from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.site.page_record import PageRecord
from editor.site.request_limits import MOST_CONNECTIONS, USUAL_CONNECTIONS
from editor.site.verdict import verdict_of
from editor.web.home_page import known_home_of, start_of
from editor.web.pages.fetcher import DelayListener, Fetcher
from editor.web.pages.probed_pages import OwnSite, ProbedPages
from editor.web.pages.redirects import with_its_chain
from editor.web.pages.web_pages import WebPages
from editor.web.transport.client import Client
from editor.web.transport.hosts import GivenUp
from editor.web.transport.threads import in_a_thread
from editor.working.working_copy import WorkingCopy

_REPORT_SECONDS = 0.1

Listener = Callable[[PageRecord], object]  # any thread may call it


class LiveCheck:
    """One run over a list of pages, on several threads."""

    def __init__(
        self,
        client: Client,
        heard: Listener,
        connections: int = USUAL_CONNECTIONS,
        listed_by: str | None = None,
        on_delay: DelayListener = lambda _: None,
        site: OwnSite | None = None,
        staged: Callable[[str], str] | None = None,
    ) -> None:
        """`listed_by` is the sitemap's address if it came from the web. Then it may not lead to private hosts.

        `staged` gives the staging site's address for a public one, so that a redirect is followed there.
        """
        staging = site.folder if site and site.is_staging else None
        self._fetcher = Fetcher(client, connections, on_delay, staging)
        self._pages = ProbedPages(WebPages(self._fetcher), site)
        self._heard, self._connections, self._listed_by = heard, connections, listed_by
        self._staged = staged
        self._asked: set[str] = set()

    def run(self, pages: Sequence[str], progress: Progress) -> list[str]:
        """Requests the pages, and returns notes on whatever prevented a proper check."""
        self._asked.update(pages)
        by_host: dict[str, list[str]] = {}
        for page in pages:
            by_host.setdefault(urls.host_name(page), []).append(page)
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
        return [*notes, *self._fetcher.lifted_blocks(), *self._pages.notes()]

    def _work_through(self, queue: deque[str]) -> None:
        while page := _next_of(queue):
            with suppress(GivenUp):
                self._heard(self._follow(page))

    def _follow(self, url: str) -> PageRecord:
        page = with_its_chain(self._ask(url, self._listed_by), self._ask)
        verdict = verdict_of(page)
        if verdict.state == "redirect":
            self._heard(page.chain[-1])
        elif verdict.state == "canonical" and verdict.target:
            self._ask_canonical(verdict.target, url)
        return page

    def _ask_canonical(self, url: str, named_by: str) -> None:
        """Checks a page's canonical, which may replace the page in the sitemap only if it is sound itself."""
        if url not in self._asked:
            self._asked.add(url)
            with suppress(GivenUp):
                if not (page := self._ask(url, named_by)).redirect:
                    self._heard(page)

    def _ask(self, url: str, named_by: str | None) -> PageRecord:
        page = self._pages.read(url, named_by).record
        if self._staged:
            page.redirect = page.redirect and self._staged(page.redirect)
            canonical = page.canonical and self._staged(page.canonical)
            page.canonical = None if page_key(canonical) == page_key(url) else canonical
        return page


def own_site_of(working: WorkingCopy, *, is_staging: bool) -> OwnSite | None:
    if known_home_of(working) is None:
        return None
    start = start_of(working)
    return OwnSite(start.removesuffix("/") + "/", start, is_staging)


def _next_of(queue: deque[str]) -> str | None:
    try:
        return queue.popleft()
    except IndexError:
        return None
