"""A crawl from its start to its findings."""

import gc
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from editor.base.errors import SitemapError
from editor.base.log import near_secrets
from editor.base.progress import Cancelled, Progress, batches
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.model.pages.findings import Findings
from editor.web.crawl.built_pages import BuiltPages
from editor.web.crawl.frontier import CrawlCounts, Frontier
from editor.web.crawl.link_guard import LinkGuard, NoGuard
from editor.web.crawl.options import CrawlLimits
from editor.web.crawl.page_visit import Sighting
from editor.web.crawl.result import CrawlResult
from editor.web.crawl.scope import CrawlScope
from editor.web.crawl.start_address import found_start, require_a_page
from editor.web.crawl.state import CrawlState
from editor.web.crawl.web_pages import WebPages
from editor.web.crawl.workers import Workers
from editor.web.fetcher import DelayListener, Fetcher
from editor.web.records import write_record
from editor.web.transport.client import Client, Logins
from editor.web.transport.hosts import GivenUp
from editor.web.transport.threads import interruptibly

_HEARTBEAT = 0.05
_SECONDS_BETWEEN_SAVES = 30
_SECONDS_BETWEEN_COLLECTIONS = 0.5
_ABOUT_THE_TOKEN = tr("The start address has a query that may be secret, so that is left out of all other addresses.")
_NO_SUCH_PAGE = "sitemap-editor-test-for-404"

T = TypeVar("T")
Visitor = Callable[[str], Sighting]


class Crawler:
    """Runs one crawl. Any thread may read its `counts` while it runs."""

    def __init__(
        self,
        state: CrawlState,
        limits: CrawlLimits,
        logins: Logins,
        listed: Sequence[str] = (),
        resume_file: Path | None = None,
    ) -> None:
        """The `listed` addresses are requested too. An unfinished crawl is kept in the `resume_file`."""
        self._state, self._limits, self._listed, self._resume_file = state, limits, listed, resume_file
        self._scope = CrawlScope(state.site, state.options, listed, state.earlier_origins)
        self._client = Client(logins, limits.timeout)
        self._access = self._client.access_to(state.target.source)
        if state.target.folder:
            self._guard: LinkGuard = NoGuard()
        else:
            self._guard = LinkGuard([state.target.start, *listed], limits.follow, signed_in=self._access.is_signed_in)
        self._frontier = Frontier(state, self._scope, self._guard, limits.depth)
        self._notes: list[str] = []
        self.counts = CrawlCounts()

    def run(self, progress: Progress, on_delay: DelayListener = lambda _: None) -> Findings:
        """Runs the crawl. Cancel and Ctrl+C end it at once, and it returns what was found so far."""
        self._save()  # fails before the work if the resume file can't be written
        is_stopped = False
        try:
            with near_secrets():
                interruption = self._crawl(Fetcher(self._client, self._limits.connections, on_delay), progress)
        except (Cancelled, KeyboardInterrupt):
            interruption, is_stopped = tr("It was stopped."), True
        except SitemapError:
            if not self._state.pages_asked:
                self._delete_resume_file()
            raise
        finally:
            self._client.close()
        if interruption:
            self._save()
        else:
            self._delete_resume_file()
        result = CrawlResult(self._state, self._frontier, self._scope, self._limits)
        findings = result.findings(self._listed, has_a_cookie=self._access.has_a_cookie)
        return replace(
            findings,
            unfinished=interruption or findings.unfinished,
            notes=[*self._notes, *findings.notes],
            is_stopped=is_stopped,
            can_go_on=bool(interruption),
        )

    def _crawl(self, fetcher: Fetcher, progress: Progress) -> str:
        """Crawls, and returns why the crawl ended early, or '' if it finished."""
        target, options = self._state.target, self._state.options
        try:
            if target.folder:
                pages: BuiltPages | WebPages = self._open_the_folder(progress)
            else:
                pages = WebPages(fetcher, target, options, self._access.token)
                self._open_the_site(pages, progress)
                if self._access.token:
                    self._notes.append(_ABOUT_THE_TOKEN)
            for batch in batches(self._listed, lambda _: progress(0)):
                for url in batch:
                    self._frontier.want(url)
            return self._work_through(lambda url: pages.visit(url, self._scope), progress)
        except GivenUp:
            return " ".join(fetcher.hosts_given_up())

    def _open_the_folder(self, progress: Progress) -> BuiltPages:
        pages = BuiltPages(self._state.target, self._state.options, progress)
        if self._state.options.follows_links:
            self._frontier.begin_at(self._state.target.start)
            for url in pages.addresses():
                self._frontier.want(url)
        if pages.unread_folders:
            names = shortened(", ".join(name or "/" for name in pages.unread_folders), 200)
            self._notes.append(
                tr("These folders are links, or can't be listed, and were not read: {names}", names=names)
            )
        return pages

    def _open_the_site(self, pages: WebPages, progress: Progress) -> None:
        def waiting_for(work: Callable[[], T]) -> T:
            return interruptibly(lambda _: work(), progress)

        state = self._state
        waiting_for(lambda: pages.check_robots(state.site))
        if not state.options.follows_links:
            return
        if state.start is not None:
            start = state.nodes[state.start].url
            require_a_page(start, waiting_for(lambda: pages.visit(start, self._scope)), state.target)
            return
        start, sighting, self._scope = waiting_for(lambda: found_start(pages, state.target, self._scope))
        state.site, state.earlier_origins = self._scope.site, sorted(self._scope.origins - {self._scope.origin})
        no_page = waiting_for(lambda: pages.visit(state.site + _NO_SUCH_PAGE, self._scope)).visit
        state.not_found = no_page.fingerprint if no_page.answer.state == "ok" else None
        self._frontier = Frontier(state, self._scope, self._guard, self._limits.depth)
        self._absorb(self._frontier.begin_at(start), sighting)

    def _work_through(self, visit: Visitor, progress: Progress) -> str:
        """Visits the queued pages, and returns a message if the page limit stopped it.

        There are more workers than connections, so that no connection is idle while a page is parsed.
        """

        def links_at(url: str) -> Sequence[str]:
            if self._guard.holds_back(url):
                return ()
            return interruptibly(lambda _: visit(url).links, lambda _: self._report(progress))

        frontier, most = self._frontier, self._limits.pages
        last_save = last_collection = time.monotonic()
        with Workers(visit, 2 if self._state.target.folder else 2 * self._limits.connections) as workers:
            while True:
                self._report(progress)
                room = workers.count if most is None else min(workers.count, most - self.counts.found)
                while workers.busy < room and (number := frontier.take()) is not None:
                    workers.give(number, frontier.graph.nodes[number].url)
                if not workers.busy:
                    break
                if done := workers.take(_HEARTBEAT):
                    number, sighting = done
                    self._absorb(number, sighting)
                    if space := frontier.graph.nodes[number].space:
                        frontier.spaces.judge(space, links_at)
                if (now := time.monotonic()) - last_collection > _SECONDS_BETWEEN_COLLECTIONS:
                    gc.collect(1)  # jobs run with the collector paused, and this one may take hours
                    last_collection = now
                if now - last_save > _SECONDS_BETWEEN_SAVES:
                    self._save()
                    last_save = now
        if most is None or frontier.take() is None:
            return ""
        return trn("It reached its limit of {count} page.", "It reached its limit of {count} pages.", most)

    def _absorb(self, number: int, sighting: Sighting) -> None:
        self._frontier.absorb(number, sighting)
        if number == self._state.start:
            self._state.needs_scripts = sighting.has_scripts and not self._state.nodes[number].links

    def _report(self, progress: Progress) -> None:
        counts = self.counts = self._frontier.counts
        progress(1 - counts.queued / max(sum(counts), 1))

    def _save(self) -> None:
        if self._resume_file:
            write_record(self._resume_file, self._state)

    def _delete_resume_file(self) -> None:
        """A resume file that is left behind would make next week's crawl repeat today's answers."""
        if self._resume_file:
            self._resume_file.unlink(missing_ok=True)
