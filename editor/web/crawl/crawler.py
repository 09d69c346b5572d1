"""A crawl from its start to its result."""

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
from editor.files.stored_json import write_stored
from editor.site.crawl import Crawl
from editor.site.crawl_settings import CrawlLimits
from editor.web.crawl.crawled_pages import CrawledPages
from editor.web.crawl.frontier import CrawlCounts, Frontier
from editor.web.crawl.link_guard import LinkGuard, NoGuard
from editor.web.crawl.result import CrawlResult
from editor.web.crawl.scope import CrawlScope
from editor.web.crawl.start_address import found_start, require_a_page
from editor.web.crawl.state import CrawlState
from editor.web.crawl.workers import Workers
from editor.web.folder.built_pages import BuiltPages
from editor.web.pages.fetcher import DelayListener, Fetcher
from editor.web.pages.page_source import PageSource, Reading
from editor.web.pages.probed_pages import OwnSite, ProbedPages
from editor.web.transport.client import Client, Logins
from editor.web.transport.hosts import GivenUp
from editor.web.transport.threads import interruptibly

_HEARTBEAT = 0.05
_SECONDS_BETWEEN_SAVES = 30
_SECONDS_BETWEEN_COLLECTIONS = 0.5
_SHORTEST_ONE_PAGE_SITE = 300  # characters
_ABOUT_THE_TOKEN = tr("The start address has a query that may be secret, so that is left out of all other addresses.")

T = TypeVar("T")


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
        self._pages: ProbedPages | None = None
        self.counts = CrawlCounts()

    def run(self, progress: Progress, on_delay: DelayListener = lambda _: None) -> Crawl:
        """Runs the crawl. Cancel and Ctrl+C end it at once, and it returns what was found so far."""
        self._save()  # fails before the work if the resume file can't be written
        is_stopped, state = False, self._state
        staging = state.target.source if state.options.is_staging else None
        fetcher = Fetcher(self._client, self._limits.connections, on_delay, staging)
        try:
            with near_secrets():
                interruption = self._crawl(fetcher, progress)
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
        result = CrawlResult(state, self._frontier, self._scope, self._limits.depth, self._listed)
        crawl = result.crawl(has_a_cookie=self._access.has_a_cookie, interruption=interruption)
        about_the_site = [*fetcher.lifted_blocks(), *(self._pages.notes() if self._pages else ())]
        return replace(crawl, notes=[*self._notes, *about_the_site, *crawl.notes], is_stopped=is_stopped)

    def _crawl(self, fetcher: Fetcher, progress: Progress) -> str:
        """Crawls, and returns why the crawl ended early, or '' if it finished."""
        try:
            if self._state.target.folder:
                pages = self._open_the_folder(progress)
            else:
                pages = self._open_the_site(fetcher, progress)
            for batch in batches(self._listed, lambda _: progress(0)):
                for url in batch:
                    self._frontier.want(url)
            return self._work_through(pages, progress)
        except GivenUp:
            return " ".join(fetcher.hosts_given_up())

    def _open_the_folder(self, progress: Progress) -> PageSource:
        target, options = self._state.target, self._state.options
        files = BuiltPages(Path(target.folder), target.site, options, progress)
        if options.follows_links:
            self._frontier.begin_at(target.start)
            for url in files.addresses():
                self._frontier.want(url)
        self._notes += files.notes()
        return self._probed(files, target.start)

    def _open_the_site(self, fetcher: Fetcher, progress: Progress) -> PageSource:
        def waiting_for(work: Callable[[], T]) -> T:
            return interruptibly(lambda _: work(), progress)

        state = self._state
        site = CrawledPages(fetcher, state.target, state.options, self._access.token)
        if self._access.token:
            self._notes.append(_ABOUT_THE_TOKEN)
        waiting_for(lambda: site.check_robots(state.site))
        if not state.options.follows_links:
            return self._probed(site, state.target.start)
        if state.start is not None:
            url = state.nodes[state.start].url
            require_a_page(waiting_for(lambda: site.read(url, None)).record, state.target)
            return self._probed(site, url)
        start, self._scope = waiting_for(lambda: found_start(site, state.target, self._scope))
        state.site, state.earlier_origins = self._scope.site, sorted(self._scope.origins - {self._scope.origin})
        pages = self._probed(site, start.record.url)
        waiting_for(lambda: pages.corrected(start, None))
        self._frontier = Frontier(state, self._scope, self._guard, self._limits.depth)
        self._absorb(self._frontier.begin_at(start.record.url), start)
        return pages

    def _probed(self, source: PageSource, start: str) -> ProbedPages:
        self._pages = ProbedPages(source, OwnSite(self._state.site, start, self._state.options.is_staging))
        return self._pages

    def _work_through(self, pages: PageSource, progress: Progress) -> str:
        """Reads the queued pages, and returns a message if the page limit stopped it.

        There are more workers than connections, so that no connection is idle while a page is parsed.
        """

        def read(url: str) -> Reading:
            return pages.read(url, None)

        def links_at(url: str) -> Sequence[str]:
            if self._guard.holds_back(url):
                return ()
            return self._scope.pages_to_follow(interruptibly(lambda _: read(url), lambda _: self._report(progress)))

        frontier, most = self._frontier, self._limits.pages
        last_save = last_collection = time.monotonic()
        with Workers(read, 2 if self._state.target.folder else 2 * self._limits.connections) as workers:
            while True:
                self._report(progress)
                room = workers.count if most is None else min(workers.count, most - self.counts.found)
                while workers.busy < room and (number := frontier.take()) is not None:
                    workers.give(number, frontier.graph.nodes[number].url)
                if not workers.busy:
                    break
                if done := workers.take(_HEARTBEAT):
                    number, reading = done
                    self._absorb(number, reading)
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

    def _absorb(self, number: int, reading: Reading) -> None:
        self._frontier.absorb(number, reading)
        if number == self._state.start:
            page = reading.record
            has_no_links = not self._state.nodes[number].links and not page.is_nofollow
            self._state.needs_scripts = (
                has_no_links and reading.has_scripts and len(reading.text) < _SHORTEST_ONE_PAGE_SITE
            )

    def _report(self, progress: Progress) -> None:
        counts = self.counts = self._frontier.counts
        progress(1 - counts.queued / max(sum(counts), 1))

    def _save(self) -> None:
        if self._resume_file:
            write_stored(self._resume_file, self._state)

    def _delete_resume_file(self) -> None:
        """A resume file that is left behind would make next week's crawl repeat today's answers."""
        if self._resume_file:
            self._resume_file.unlink(missing_ok=True)
