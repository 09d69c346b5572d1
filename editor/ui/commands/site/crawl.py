"""Find Pages, New from Site and Update Dates from Pages. The user can keep editing during a crawl."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QObject

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.model.pages.findings import Findings
from editor.model.severity import Severity
from editor.model.values import urls
from editor.operations.site.audit import listed_urls
from editor.ui.commands.files.opener import OpenCommands
from editor.ui.commands.site.audit import CRAWL_NOTICE, AuditCommands
from editor.ui.commands.site.found_pages import FoundPages
from editor.ui.commands.site.web_access import DELAY_NOTICE, WebAccess
from editor.ui.dialogs.site.crawl import CrawlDialog
from editor.ui.panels.progress_strip import ProgressStrip
from editor.ui.widgets import messages
from editor.ui.widgets.notices import Offer
from editor.web.crawl import history
from editor.web.crawl.crawler import Crawler
from editor.web.crawl.options import CrawlLimits, CrawlOptions, CrawlTarget
from editor.web.crawl.request import CrawlRequest
from editor.web.crawl.state import CrawlState
from editor.web.home_page import known_home_of, start_of
from editor.web.records import read_record
from editor.web.transport.failures import NeedsLogin
from editor.web.transport.site_access import granted_to
from editor.web.visits import host_name, wanting_a_login
from editor.working.working_copy import WorkingCopy


class _Crawl(NamedTuple):
    target: CrawlTarget
    request: CrawlRequest
    resumes: bool


class CrawlCommands(QObject):
    """Asks what to crawl, runs the crawl, and passes its findings to FoundPages."""

    def __init__(self, web: WebAccess, opener: OpenCommands, strip: ProgressStrip, audits: AuditCommands) -> None:
        super().__init__(strip)
        self._web, self._context, self._opener, self._strip = web, web.context, opener, strip
        self._found = FoundPages(web.context, audits)
        self._jobs, self._state = strip.jobs, web.context.state
        self._state.opened.connect(self._jobs.drop)

    def find_pages(self) -> None:
        home = known_home_of(self._context.working)
        if crawl := self._ask(tr("Find Pages"), home, self._last_request(home)):
            self._context.settings.set_crawl_of(home, crawl.request.text)
            self._start(crawl)

    def update_dates(self) -> None:
        if (home := known_home_of(self._context.working)) is None:
            self._context.tell(tr("The sitemap has no full URL, so its site is not known."), None, Severity.WARNING)
            return
        last = self._last_request(home)
        options = CrawlOptions(clean_urls=last.options.clean_urls, follows_links=False)
        request = msgspec.structs.replace(
            last, options=options, limits=CrawlLimits(connections=last.limits.connections)
        )
        if crawl := self._ask(tr("Update Dates from Pages"), home, request):
            self._start(crawl)

    def new_from_site(self) -> None:
        def begin(crawl: _Crawl) -> None:
            self._state.open(WorkingCopy.blank(ignored=self._context.settings.ignored_rules(None)))
            self._start(crawl)

        if crawl := self._ask(tr("New from Site"), None, self._last_request(None)):
            self._context.settings.set_crawl_of(None, crawl.request.text)
            self._opener.after_asking(lambda: begin(crawl))

    def _last_request(self, home: str | None) -> CrawlRequest:
        last = CrawlRequest.from_text(self._context.settings.crawl_of(home))
        usual_start = start_of(self._context.working) if home else ""
        return msgspec.structs.replace(last, address=last.address or usual_start)

    def _ask(self, title: str, home: str | None, last: CrawlRequest) -> _Crawl | None:
        history.forget_stale_crawls()
        working = self._context.working if home else None
        dialog = CrawlDialog(self._context.window, title, working, last, self._web.logins)
        if not messages.run(dialog):
            return None
        crawl = _Crawl(dialog.target(), dialog.request(), dialog.resumes)
        if not crawl.target.folder:
            self._web.logins.update(granted_to(crawl.target.source, dialog.access()))
        return crawl

    def _start(self, crawl: _Crawl) -> None:
        target, options, limits = crawl.target, crawl.request.options, crawl.request.limits
        path, logins = history.resume_file(target, options), dict(self._web.logins)
        document = self._context.working.document.copy()

        def work(progress: Progress) -> Findings:
            state = (read_record(path, CrawlState) if crawl.resumes else None) or CrawlState.of(target, options)
            further = limits._replace(pages=limits.pages and limits.pages + state.pages_found)  # on top of those found
            crawler = Crawler(state, further, logins, listed_urls(document), path)
            self._strip.detail = lambda: crawler.counts.in_words
            return crawler.run(progress, self._web.delay_met.emit)

        self._jobs.drop()
        self._found.expect()
        self._strip.detail = lambda: ""
        name = Path(target.folder).name if target.folder else host_name(target.source)
        if target.folder or not options.follows_links:
            title = tr("Reading {site}", site=name)
        else:
            title = tr("Crawling {site}", site=name)
        self._jobs.run(title, work, partial(self._end, crawl), partial(self._fail, crawl))

    def _end(self, crawl: _Crawl, findings: Findings) -> None:
        self._context.notices.withdraw(DELAY_NOTICE)
        offers: list[Offer] = []
        if not findings.follows_links and wanting_a_login(findings.answers()):
            self._fail(crawl, NeedsLogin(urls.origin_of(crawl.target.source) or ""))
            return
        if findings.can_go_on:
            offers.append((tr("Continue"), lambda: self._start(crawl._replace(resumes=True))))
        if findings.has_unknown_queries:
            is_new = not self._context.working.document.entries
            offers.append((tr("Follow Queries…"), self.new_from_site if is_new else self.find_pages))
        self._found.take(findings, offers, is_live=crawl.target.source == crawl.target.site)

    def _fail(self, crawl: _Crawl, refusal: SitemapError) -> None:
        """Reports the failure in a notice rather than a dialog, since the user may be typing."""

        def log_in(origin: str) -> None:
            if self._web.ask_login(origin):
                self._start(crawl)

        if isinstance(refusal, NeedsLogin):
            offer: Offer = (tr("Enter the Password…"), partial(log_in, refusal.origin))
        else:
            offer = (tr("Try Again…"), self.find_pages if crawl.request.options.follows_links else self.update_dates)
        self._context.notices.withdraw(DELAY_NOTICE)
        self._context.notices.post(CRAWL_NOTICE, str(refusal), [offer], Severity.WARNING)
