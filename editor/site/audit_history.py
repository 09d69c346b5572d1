"""The past audits of a site, and since when each finding has been known."""

import msgspec

from editor.base.words import local_time
from editor.files.stored_json import StoredFormat
from editor.site.finding_kinds import Kind
from editor.site.sitemap_identity import SitemapIdentity

_MOST_AUDITS = 520  # ten years of weeks


class KnownFinding(msgspec.Struct, array_like=True, gc=False):
    """What is kept of a finding."""

    first_seen: float  # the time of the audit that first found it
    rests_on: tuple[str, ...] = ()  # other pages that make it true: those that link to it, or have its title
    missed_by: float | None = None  # the time of the first audit that could not check it again


KnownFindings = dict[Kind, dict[str, KnownFinding]]  # by URL


class PastAudit(msgspec.Struct):
    """One audit in figures."""

    time: float  # when its crawl began, in seconds since 1970. A crawl that is resumed keeps it.
    source: str  # the site, a staging site or a built folder
    listed: int
    found: int
    is_finished: bool
    counts: dict[Kind, int]  # of the findings that were not accepted


class AuditHistory(StoredFormat):
    """The audits of one sitemap, the oldest first. `open` also keeps findings that could not be checked again."""

    name: str  # of its file
    sitemap: SitemapIdentity
    audits: list[PastAudit] = msgspec.field(default_factory=list)
    open: KnownFindings = msgspec.field(default_factory=dict)
    fixed: KnownFindings = msgspec.field(default_factory=dict)  # by the last audit

    def audit_before(self, time: float) -> PastAudit | None:
        """The last audit other than the one of this time."""
        return next((audit for audit in reversed(self.audits) if audit.time != time), None)

    def known_to(self, time: float, kind: Kind) -> dict[str, KnownFinding]:
        """The findings that the audit of this time is compared with, even if it has been recorded once already."""
        is_recorded = bool(self.audits) and self.audits[-1].time == time
        return self.open.get(kind, {}) | (self.fixed.get(kind, {}) if is_recorded else {})

    def followed_by(self, audit: PastAudit, still_open: KnownFindings, fixed: KnownFindings) -> "AuditHistory":
        earlier = [past for past in self.audits if past.time != audit.time]
        return msgspec.structs.replace(self, audits=[*earlier, audit][-_MOST_AUDITS:], open=still_open, fixed=fixed)


def day_of(time: float) -> str:
    return local_time(time)[: len("2025-03-14")]
