"""An audit: a sitemap compared with its site, and with what the last audit found."""

from typing import NamedTuple, Self, get_args

from editor.base.errors import SitemapError
from editor.base.progress import Progress, no_progress
from editor.base.translation import tr
from editor.model.document import Document
from editor.model.values.page_key import page_key
from editor.site.audit_history import AuditHistory, FirstSeen, PastAudit
from editor.site.crawl import Crawl
from editor.site.finding_kinds import Kind
from editor.site.findings import Finding, findings_of, listed_urls
from editor.site.fix_evidence import FixEvidence
from editor.site.profile import SiteProfile
from editor.site.site_failures import SiteFailure, site_failures
from editor.site.site_folder import SiteFolder
from editor.site.verdict import verdict_of

KINDS: tuple[Kind, ...] = get_args(Kind)


class Fixed(NamedTuple):
    """A finding of an earlier audit that this one shows to be fixed."""

    kind: Kind
    url: str
    first_seen: float


class Audit:
    """The findings of one crawl, by kind. Those that the user has accepted are kept apart, and stay quiet."""

    def __init__(
        self,
        document: Document,
        crawl: Crawl,
        profile: SiteProfile,
        history: AuditHistory | None = None,
        progress: Progress = no_progress,
    ) -> None:
        self.crawl, self.listed = crawl, len(document.main_rows)
        self._history = history or AuditHistory()
        self.last_audit = self._history.audit_before(crawl.began)
        pages = (page for url in listed_urls(document) if (page := crawl.page_at(url)))
        self.site_failures: list[SiteFailure] = site_failures((page.url, verdict_of(page)) for page in pages)
        self.findings: dict[Kind, list[Finding]] = {kind: [] for kind in KINDS}
        self.accepted: list[Finding] = []
        self.fixed: list[Fixed] = []
        self.notes: list[str] = []  # on the stored history
        self._is_history_readable = True
        self._still_open: FirstSeen = {kind: {} for kind in KINDS}
        self._compare(document, profile, progress)

    @classmethod
    def of(
        cls, document: Document, crawl: Crawl, profile: SiteProfile | None = None, progress: Progress = no_progress
    ) -> Self:
        """The audit by what is stored of the site. It does without the past audits if they can't be read."""
        folder = SiteFolder(crawl.site)
        profile = profile or folder.profile()
        try:
            history = folder.audits(crawl.copy)
        except SitemapError as refusal:
            audit = cls(document, crawl, profile, None, progress)
            audit._is_history_readable = False
            audit.notes.append(tr("The last audit was not compared with. {cause}", cause=refusal))
            return audit
        return cls(document, crawl, profile, history, progress)

    @property
    def remarks(self) -> list[str]:
        """Everything that the user should be told besides the findings."""
        return [*(failure.in_words for failure in self.site_failures), *self.crawl.remarks, *self.notes]

    @property
    def new(self) -> list[Finding]:
        return [finding for findings in self.findings.values() for finding in findings if self.is_new(finding)]

    def is_new(self, finding: Finding) -> bool:
        return finding.first_seen == self.crawl.began

    def remember(self) -> None:
        """Makes this the audit that the next is compared with, unless the user stopped it or it only read dates."""
        crawl = self.crawl
        if crawl.is_stopped or not crawl.follows_links or not self._is_history_readable:
            return
        counts = {kind: len(findings) for kind, findings in self.findings.items() if findings}
        figures = PastAudit(
            crawl.began, crawl.copy.source, self.listed, len(crawl.listable), not crawl.unfinished, counts
        )
        fixed: FirstSeen = {}
        for one in self.fixed:
            fixed.setdefault(one.kind, {})[one.url] = one.first_seen
        try:
            SiteFolder(crawl.site).keep_audits(crawl.copy, self._history.followed_by(figures, self._still_open, fixed))
        except SitemapError as refusal:
            self.notes.append(tr("This audit can't be remembered for the next. {cause}", cause=refusal))

    def _compare(self, document: Document, profile: SiteProfile, progress: Progress) -> None:
        crawl = self.crawl
        earlier = {kind: self._history.known_to(crawl.began, kind) for kind in KINDS}
        first_seen = {kind: {page_key(url): time for url, time in earlier[kind].items()} for kind in KINDS}
        found_again: set[tuple[Kind, str]] = set()
        for finding in findings_of(document, crawl, profile, self.site_failures, progress):
            kind, url, key = finding.kind, finding.url, page_key(finding.url)
            if key in first_seen[kind]:
                found_again.add((kind, key))
            time = self._still_open[kind][url] = first_seen[kind].get(key, crawl.began)
            its_list = self.accepted if profile.accepts(kind, url) else self.findings[kind]
            its_list.append(finding._replace(first_seen=time))
        evidence = FixEvidence(document, crawl, knows_every_link=crawl.has_every_link and not self.site_failures)
        for kind in KINDS:
            for url, time in earlier[kind].items():
                if (kind, page_key(url)) in found_again:
                    continue
                if not evidence.shows_fixed(kind, url):
                    self._still_open[kind][url] = time
                elif not profile.accepts(kind, url):
                    self.fixed.append(Fixed(kind, url, time))
