"""Find Pages, New from Site and Update Dates from Pages. The user can keep editing during a crawl."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QObject

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.model.severity import Severity
from editor.model.values import urls
from editor.site.crawl import Crawl
from editor.site.crawl_settings import CrawlLimits, CrawlOptions, CrawlRequest
from editor.site.findings import listed_urls
from editor.site.profile import SiteProfile
from editor.ui.commands.files.opener import OpenCommands
from editor.ui.commands.site.audit import CRAWL_NOTICE, AuditCommands
from editor.ui.commands.site.found_pages import FoundPages
from editor.ui.commands.site.web_access import DELAY_NOTICE, WebAccess
from editor.ui.dialogs.site.crawl import CrawlDialog
from editor.ui.panels.progress_strip import ProgressStrip
from editor.ui.state.site_profiles import request_in
from editor.ui.widgets import messages
from editor.ui.widgets.notices import Offer
from editor.web.check_plan import wanting_a_login
from editor.web.crawl import stopped_crawls
from editor.web.crawl.crawler import Crawler
from editor.web.crawl.resume_file import read_state
from editor.web.crawl.start_address import StartIsBlocked
from editor.web.crawl.state import CrawlState
from editor.web.crawl.target import CrawlTarget
from editor.web.home_page import known_home_of, start_of
from editor.web.transport.failures import NeedsLogin
from editor.web.transport.site_access import granted_to
from editor.web.typed_addresses import apart_from_its_token
from editor.working.working_copy import WorkingCopy


class _Choices(NamedTuple):
    """What the user has chosen in the dialog."""

    target: CrawlTarget
    request: CrawlRequest  # without the address's token
    never_missing: tuple[str, ...]
    resumes: bool


class CrawlCommands(QObject):
    """Asks what to crawl, runs the crawl, and passes its result to FoundPages."""

    def __init__(self, web: WebAccess, opener: OpenCommands, strip: ProgressStrip, audits: AuditCommands) -> None:
        super().__init__(strip)
        self._web, self._context, self._opener, self._strip = web, web.context, opener, strip
        self._found = FoundPages(web.context, audits)
        self._jobs, self._state = strip.jobs, web.context.state
        self._state.opened.connect(self._jobs.drop)

    def find_pages(self) -> None:
        def note(choices: _Choices, home: str, profile: SiteProfile) -> None:
            profile.crawls[urls.path_of(home)], profile.never_missing = choices.request, choices.never_missing

        if (home := known_home_of(self._context.working)) is None:
            self._ask_for_a_new_site(tr("Find Pages"), self._start)
            return
        profile = self._web.profile_of(home)
        if choices := self._ask(tr("Find Pages"), self._last_request(home, profile), profile):
            self._web.remember(home, partial(note, choices, home))
            self._start(choices)

    def update_dates(self) -> None:
        if (home := known_home_of(self._context.working)) is None:
            self._context.tell(tr("The sitemap has no full URL, so its site is not known."), None, Severity.WARNING)
            return
        profile = self._web.profile_of(home)
        last = self._last_request(home, profile)
        options = CrawlOptions(
            clean_urls=last.options.clean_urls, follows_links=False, is_staging=last.options.is_staging
        )
        request = msgspec.structs.replace(
            last, options=options, limits=CrawlLimits(connections=last.limits.connections)
        )
        if choices := self._ask(tr("Update Dates from Pages"), request, profile):
            self._start(choices)

    def new_from_site(self) -> None:
        def begin(choices: _Choices) -> None:
            self._state.open(WorkingCopy.blank(ignored=self._context.settings.ignored_rules(None)))
            self._start(choices)

        self._ask_for_a_new_site(tr("New from Site"), lambda choices: self._opener.after_asking(lambda: begin(choices)))

    def _ask_for_a_new_site(self, title: str, then: Callable[[_Choices], object]) -> None:
        def note(choices: _Choices, profile: SiteProfile) -> None:
            """Next week's Find Pages starts with the same scope, unless the site has one already."""
            profile.crawls.setdefault("/", choices.request)
            profile.never_missing = tuple(dict.fromkeys([*profile.never_missing, *choices.never_missing]))

        settings = self._context.settings
        if choices := self._ask(title, request_in(settings.last_new_crawl), None):
            settings.last_new_crawl = msgspec.json.encode(choices.request).decode()
            self._web.remember(choices.target.site, partial(note, choices))
            then(choices)

    def _last_request(self, home: str, profile: SiteProfile) -> CrawlRequest:
        last = profile.crawls.get(urls.path_of(home), CrawlRequest())
        return msgspec.structs.replace(last, address=last.address or start_of(self._context.working), base_url="")

    def _ask(self, title: str, last: CrawlRequest, profile: SiteProfile | None) -> _Choices | None:
        """Without a `profile`, the site is not known yet."""
        stopped_crawls.tidy_up()
        working, never_missing = (self._context.working, profile.never_missing) if profile else (None, ())
        dialog = CrawlDialog(self._context.window, title, working, last, self._web.logins, never_missing)
        if not messages.run(dialog):
            return None
        target, request = dialog.target(), dialog.request()
        if not target.folder:
            self._web.logins.update(granted_to(target.source, dialog.access()))
        request = msgspec.structs.replace(request, address=apart_from_its_token(request.address)[0])
        return _Choices(target, request, dialog.never_missing(), dialog.resumes)

    def _start(self, choices: _Choices) -> None:
        target, options, limits = choices.target, choices.request.options, choices.request.limits
        path, logins = stopped_crawls.resume_file(target, options), dict(self._web.logins)
        document = self._context.working.document.copy()

        def work(progress: Progress) -> Crawl:
            state = (read_state(path) if choices.resumes else None) or CrawlState.of(target, options)
            further = limits._replace(pages=limits.pages and limits.pages + state.pages_found)  # on top of those found
            crawler = Crawler(state, further, logins, listed_urls(document), path)
            self._strip.detail = lambda: crawler.counts.in_words
            return crawler.run(progress, self._web.delay_met.emit)

        self._jobs.drop()
        self._found.expect()
        self._strip.detail = lambda: ""
        name = Path(target.folder).name if target.folder else urls.host_name(target.source)
        if target.folder or not options.follows_links:
            title = tr("Reading {site}", site=name)
        else:
            title = tr("Crawling {site}", site=name)
        self._jobs.run(title, work, partial(self._end, choices), partial(self._fail, choices))

    def _end(self, choices: _Choices, crawl: Crawl) -> None:
        self._context.notices.withdraw(DELAY_NOTICE)
        offers: list[Offer] = []
        if not crawl.follows_links and wanting_a_login(crawl.pages):
            self._fail(choices, NeedsLogin(urls.origin_of(choices.target.source) or ""))
            return
        if crawl.can_go_on:
            offers.append((tr("Continue"), lambda: self._start(choices._replace(resumes=True))))
        if crawl.has_unknown_queries:
            is_new = not self._context.working.document.entries
            offers.append((tr("Follow Queries…"), self.new_from_site if is_new else self.find_pages))
        self._found.take(crawl, offers)

    def _fail(self, choices: _Choices, refusal: SitemapError) -> None:
        """Reports the failure in a notice rather than a dialog, since the user may be typing."""

        def log_in(origin: str) -> None:
            if self._web.online.ask(origin):
                self._start(choices)

        text = str(refusal)
        if isinstance(refusal, NeedsLogin):
            offer: Offer = (tr("Enter the Password…"), partial(log_in, refusal.origin))
        else:
            offer = (tr("Try Again…"), self.find_pages if choices.request.options.follows_links else self.update_dates)
        if isinstance(refusal, StartIsBlocked):
            text = " ".join([text, tr("If this is your own staging site, try again and tick the box for that.")])
        self._context.notices.withdraw(DELAY_NOTICE)
        self._context.notices.post(CRAWL_NOTICE, text, [offer], Severity.WARNING)
