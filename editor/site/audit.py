"""An audit: a sitemap compared with its site, and with what the last audit found."""

from collections.abc import Iterable
from typing import NamedTuple, Self, get_args

from editor.base.errors import SitemapError
from editor.base.progress import Progress, no_progress
from editor.base.translation import tr
from editor.model.document import Document
from editor.model.values.page_key import page_key
from editor.site.audit_history import AuditHistory, KnownFinding, KnownFindings, PastAudit
from editor.site.crawl import Crawl
from editor.site.finding_kinds import Kind
from editor.site.findings import Finding, findings_of, listed_urls
from editor.site.fix_evidence import FixEvidence
from editor.site.profile import SiteProfile
from editor.site.site_failures import SiteFailure, site_failures
from editor.site.site_folder import SiteFolder
from editor.site.sitemap_identity import SitemapIdentity
from editor.site.verdict import verdict_of

KINDS: tuple[Kind, ...] = get_args(Kind)


class AuditedSitemap(NamedTuple):
    """A sitemap as it is at the time of an audit."""

    document: Document
    location: str = ""  # its path or its address
    is_saved: bool = True  # an edit fixes nothing until it is saved


class EarlierFinding(NamedTuple):
    """A finding of an earlier audit."""

    kind: Kind
    url: str
    known: KnownFinding

    @property
    def first_seen(self) -> float:
        return self.known.first_seen


_Earlier = dict[tuple[Kind, str], EarlierFinding]  # by kind and page key


class Audit:
    """The findings of one crawl, by kind. Those that the user has accepted are kept apart, and stay quiet."""

    def __init__(
        self,
        sitemap: AuditedSitemap,
        crawl: Crawl,
        profile: SiteProfile,
        history: AuditHistory | None = None,
        progress: Progress = no_progress,
    ) -> None:
        """Without a `history`, every finding is new, and the audit can't be remembered."""
        document = sitemap.document
        self.crawl, self.listed, self._history = crawl, len(document.main_rows), history
        self.last_audit = history.audit_before(crawl.began) if history else None
        pages = (page for url in listed_urls(document) if (page := crawl.page_at(url)))
        self.site_failures: list[SiteFailure] = site_failures((page.url, verdict_of(page)) for page in pages)
        self.findings: dict[Kind, list[Finding]] = {kind: [] for kind in KINDS}
        self.accepted: list[Finding] = []
        self.fixed: list[EarlierFinding] = []
        self.unconfirmed = 0  # how many of the last audit's findings are neither found again nor shown to be fixed
        self.notes: list[str] = []  # on the stored history
        self._still_open: KnownFindings = {kind: {} for kind in KINDS}
        earlier = _earlier_findings(history, crawl.began) if history else {}
        if not_found_again := self._sort_the_findings(document, profile, earlier, progress):
            self._look_for_fixes(sitemap, profile, not_found_again)

    @classmethod
    def of(
        cls,
        sitemap: AuditedSitemap,
        crawl: Crawl,
        profile: SiteProfile | None = None,
        progress: Progress = no_progress,
    ) -> Self:
        """The audit by what is stored of the site. It does without a history that can't be read."""
        folder = SiteFolder(crawl.site)
        profile = profile or folder.profile()
        try:
            history = folder.audits(crawl.copy, SitemapIdentity.of(sitemap.location, listed_urls(sitemap.document)))
        except SitemapError as refusal:
            audit = cls(sitemap, crawl, profile, None, progress)
            audit.notes.append(tr("The last audit was not compared with. {cause}", cause=refusal))
            return audit
        return cls(sitemap, crawl, profile, history, progress)

    @property
    def remarks(self) -> list[str]:
        """Everything that the user should be told besides the findings."""
        return [*(failure.in_words for failure in self.site_failures), *self.crawl.remarks, *self.notes]

    @property
    def new(self) -> list[Finding]:
        return [finding for findings in self.findings.values() for finding in findings if self.is_new(finding)]

    def is_new(self, finding: Finding) -> bool:
        return finding.first_seen == self.crawl.began

    def newest_first(self, findings: Iterable[Finding]) -> list[Finding]:
        return sorted(findings, key=lambda finding: not self.is_new(finding))

    def remember(self) -> None:
        """Makes this the audit that the next is compared with, unless the user stopped it or it only read dates."""
        crawl = self.crawl
        if self._history is None or crawl.is_stopped or not crawl.follows_links:
            return
        counts = {kind: len(findings) for kind, findings in self.findings.items() if findings}
        past = PastAudit(crawl.began, crawl.copy.source, self.listed, len(crawl.listable), not crawl.unfinished, counts)
        fixed: KnownFindings = {kind: {} for kind in KINDS}
        for kind, url, known in self.fixed:
            fixed[kind][url] = known
        try:
            SiteFolder(crawl.site).keep_audits(self._history.followed_by(past, self._still_open, fixed))
        except SitemapError as refusal:
            self.notes.append(tr("This audit can't be remembered for the next. {cause}", cause=refusal))

    def _sort_the_findings(
        self, document: Document, profile: SiteProfile, earlier: _Earlier, progress: Progress
    ) -> _Earlier:
        """Dates each finding and sets the accepted ones apart. Returns the earlier ones that were not found again."""
        not_found_again = dict(earlier)
        for finding in findings_of(document, self.crawl, profile, self.site_failures, progress):
            kind, url = finding.kind, finding.url
            name = kind, page_key(url)
            first_seen = earlier[name].first_seen if name in earlier else self.crawl.began
            not_found_again.pop(name, None)
            self._still_open[kind][url] = KnownFinding(first_seen, finding.rests_on)
            its_list = self.accepted if profile.accepts(kind, url) else self.findings[kind]
            its_list.append(finding._replace(first_seen=first_seen))
        return not_found_again

    def _look_for_fixes(self, sitemap: AuditedSitemap, profile: SiteProfile, not_found_again: _Earlier) -> None:
        """While most of the site fails, nothing counts as fixed."""
        evidence, now = FixEvidence(sitemap.document, self.crawl, is_saved=sitemap.is_saved), self.crawl.began
        for kind, url, known in not_found_again.values():
            is_quiet = profile.accepts(kind, url)
            if self.site_failures or not evidence.shows_fixed(kind, url, known.rests_on):
                missed_by = known.missed_by or now
                self._still_open[kind][url] = KnownFinding(known.first_seen, known.rests_on, missed_by)
                if missed_by == now and not is_quiet:
                    self.unconfirmed += 1
            elif not is_quiet:
                self.fixed.append(EarlierFinding(kind, url, known))


def _earlier_findings(history: AuditHistory, time: float) -> _Earlier:
    return {
        (kind, page_key(url)): EarlierFinding(kind, url, known)
        for kind in KINDS
        for url, known in history.known_to(time, kind).items()
    }
