"""An audit as lists of findings to tick or to accept."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from editor.base.translation import tr, trn
from editor.model.change import Change
from editor.model.entry import Entry
from editor.model.severity import Severity
from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.operations.site.audit_edits import Effect, effect_of, is_advised
from editor.operations.site.found_entries import add_pages
from editor.site.audit import Audit
from editor.site.audit_history import day_of
from editor.site.audit_texts import about_the_copy, age_in_words, evidence_for, source_in_words
from editor.site.finding_kinds import FIXED, FOR_THE_SITE, WORDING, Kind, Wording
from editor.site.findings import Finding
from editor.site.page_record import PageRecord
from editor.site.profile import SiteProfile
from editor.site.verdict import TEMPORARY
from editor.working.working_copy import WorkingCopy

DECLINED = Wording(
    tr("Declined earlier"), tr("You chose not to list these pages. Tick any that you want after all."), Severity.NOTE
)
ACCEPTED = Wording(
    tr("Accepted"), tr("You accepted these findings, so audits and reports leave them out."), Severity.NOTE
)


@dataclass
class PageList:
    """The findings of one kind, and what the user has done with each. They are known by their places in the list."""

    wording: Wording
    findings: Sequence[Finding]
    headings: Sequence[str]
    cells_of: Callable[[Finding], Sequence[str]]  # all but the URL and the status
    can_be_ticked: bool = False
    ticked: set[int] = field(default_factory=set)
    accepted: set[int] = field(default_factory=set)

    @property
    def can_be_accepted(self) -> bool:
        return self.wording is not FIXED

    def tick(self, places: Iterable[int], *, is_ticked: bool) -> None:
        """An accepted finding can't be ticked, except to add a declined page after all."""
        if not is_ticked:
            self.ticked.difference_update(places)
        elif self.wording is DECLINED:
            self.ticked.update(places)
        else:
            self.ticked.update(set(places) - self.accepted)

    def accept(self, places: Collection[int], profile: SiteProfile) -> None:
        self.accepted.update(places)
        self.ticked.difference_update(places)
        for place in places:
            profile.accept(self.findings[place].kind, [self.findings[place].url])

    def reopen(self, places: Collection[int], profile: SiteProfile) -> None:
        self.accepted.difference_update(places)
        for place in places:
            profile.reopen(self.findings[place].kind, [self.findings[place].url])


class AuditReview:
    """What the user is asked about after a crawl, and what they have answered so far."""

    def __init__(self, working: WorkingCopy, audit: Audit) -> None:
        self.audit, self._document = audit, working.document
        self._listed = set(working.urls.keys)
        to_review = _to_review(audit)
        earlier = audit.accepted if audit.crawl.follows_links else []
        declined = [finding for finding in earlier if finding.kind == "missing"]
        accepted = [finding for finding in earlier if finding.kind != "missing"]
        self._new_entries = _new_entries(working, [*to_review.get("missing", ()), *declined])
        self.lists = [self._list_of(kind, findings) for kind, findings in to_review.items()]
        self.lists.sort(key=lambda one: not one.can_be_ticked)
        if audit.fixed and audit.crawl.follows_links:
            fixed = [Finding(one.kind, PageRecord(one.url), first_seen=one.first_seen) for one in audit.fixed]
            self.lists.append(PageList(FIXED, fixed, [tr("Was"), tr("First seen")], _fixed_row))
        if declined:
            self.lists.append(PageList(DECLINED, declined, _of_new_rows(), self._new_row, can_be_ticked=True))
        if accepted:
            self.lists.append(PageList(ACCEPTED, accepted, [tr("Finding"), tr("Found")], _accepted_row))
        for one in self.lists:
            if one.wording in (DECLINED, ACCEPTED):
                one.accepted = set(range(len(one.findings)))

    @property
    def chosen(self) -> list[Finding]:
        return [one.findings[place] for one in self.lists for place in sorted(one.ticked)]

    def effects(self) -> Counter[Effect]:
        """Counts ticked findings by effect. A row whose target is or will be listed counts as deleted."""
        chosen = self.chosen
        effects = Counter(map(effect_of, chosen))
        new_targets = {page_key(one.target) for one in chosen if effect_of(one) == "replace"} - self._listed
        effects["delete"] += effects["replace"] - len(new_targets)
        effects["replace"] = len(new_targets)
        effects["add"] -= sum(one.kind == "missing" and page_key(one.url) in new_targets for one in chosen)
        return +effects  # unary plus drops the counts of zero

    def declined(self) -> list[str]:
        """The URLs of the missing pages that are left unticked, and so are not offered again."""
        if self._document.absent_sitemaps:
            return []
        targets = {finding.target for finding in self.chosen}
        return [
            finding.url
            for one in self.lists
            if one.wording is WORDING["missing"]
            for place, finding in enumerate(one.findings)
            if place not in one.ticked and place not in one.accepted and finding.url not in targets
        ]

    def declined_in_words(self) -> str:
        """Says how many missing pages are left unticked, or '' if none is."""
        count = len(self.declined())
        if not count:
            return ""
        return trn(
            "{count} unticked page is not offered again.", "{count} unticked pages are not offered again.", count
        )

    def note_in(self, profile: SiteProfile) -> None:
        """Notes what applying the review means for later audits."""
        profile.accept("missing", self.declined())
        profile.reopen("missing", (finding.url for finding in self.chosen if finding.kind == "missing"))

    @property
    def warnings(self) -> list[str]:
        """What the user must know before applying, such as why pages that would normally be ticked are not."""
        absent = tr("Some of the index's sitemaps are not open. They may list the missing pages, so none is ticked.")
        warnings = [absent] if self._document.absent_sitemaps and self.audit.findings["missing"] else []
        warnings += (failure.in_words for failure in self.audit.site_failures)
        return [warning for warning in (about_the_copy(self.audit.crawl), *warnings) if warning]

    def count_in_words(self, pages: PageList) -> str:
        """How many findings a list has, and how many of them are new."""
        has_history = self.audit.last_audit and self.audit.crawl.follows_links and pages.wording in WORDING.values()
        new = sum(map(self.audit.is_new, pages.findings)) if has_history else 0
        return tr("{new} new of {count}", new=new, count=len(pages.findings)) if new else f"{len(pages.findings):,}"

    def advice_for(self, pages: PageList) -> str:
        sentences = [pages.wording.advice]
        if not pages.can_be_ticked:
            sentences.append(tr("Nothing here changes the sitemap."))
        elif all(effect_of(finding) == "delete" for finding in pages.findings):
            sentences.append(tr("Ticked rows are deleted."))
        return " ".join(sentences)

    def status_of(self, pages: PageList, place: int) -> str:
        if place in pages.accepted:
            return tr("Declined") if pages.findings[place].kind == "missing" else tr("Accepted")
        return tr("Fixed") if pages.wording is FIXED else age_in_words(self.audit, pages.findings[place])

    def briefly(self, url: str | None) -> str:
        """The URL in readable form, without its origin if it is on the crawled site."""
        return urls.readable(urls.as_seen_from(url, self.audit.crawl.site)) if url else ""

    def _list_of(self, kind: Kind, findings: Sequence[Finding]) -> PageList:
        """Dates are ticked only if they were asked for."""
        headings, cells_of = self._columns_of(kind)
        findings = self.audit.newest_first(findings)
        made = PageList(WORDING[kind], findings, headings, cells_of, can_be_ticked=kind not in FOR_THE_SITE)
        is_doubtful = kind == "missing" and self._document.absent_sitemaps  # those sitemaps may list the pages
        if made.can_be_ticked and not is_doubtful:
            ticks_all = not self.audit.crawl.follows_links
            made.ticked = {place for place, finding in enumerate(findings) if ticks_all or is_advised(finding)}
        return made

    def _columns_of(self, kind: Kind) -> tuple[list[str], Callable[[Finding], Sequence[str]]]:
        match kind:
            case "missing":
                return _of_new_rows(), self._new_row
            case "dates":
                return [tr("Now"), tr("New date"), tr("Source")], _date_row
            case "redirected" | "non_canonical":
                return [tr("Found"), tr("Becomes")], self._replacement_row
            case "orphans" | "duplicate_titles":
                return [tr("Title")], lambda finding: [finding.page.title or ""]
            case "extras" | "missing_titles":
                return [tr("Found")], lambda finding: [evidence_for(finding)]
        return [tr("Found"), tr("Linked from")], lambda finding: [evidence_for(finding), self._sources_of(finding)]

    def _sources_of(self, finding: Finding) -> str:
        sources = finding.page.linked_from
        nearest = self.briefly(next(iter(sources), None))
        if len(sources) <= 1:
            return nearest
        return trn("{url} and {count} more", "{url} and {count} more", len(sources) - 1, url=nearest)

    def _new_row(self, finding: Finding) -> list[str]:
        entry, files = self._new_entries[page_key(finding.url)], self._document.files
        day = entry.lastmod and entry.lastmod[: len("2025-03-14")]
        values = [day, entry.changefreq, entry.priority, files[entry.file].name if len(files) > 1 else None]
        return [finding.page.title or "", " · ".join(filter(None, values)) or "–", self._sources_of(finding)]

    def _replacement_row(self, finding: Finding) -> list[str]:
        verdict, target = finding.verdict, self.briefly(finding.target)
        found = tr("Temporary redirect ({code})", code=verdict.code) if verdict.code in TEMPORARY else verdict.title
        if len(finding.page.chain) > 1:
            found = tr("{found}, in {count} steps", found=found, count=len(finding.page.chain))
        if finding.target is None:
            return [found, tr("Deleted: {url} can't be listed here", url=self.briefly(verdict.target))]
        is_listed = page_key(finding.target) in self._listed
        return [found, tr("Deleted: {url} is listed already", url=target) if is_listed else target]


def counts_to_review(audit: Audit) -> Counter[Kind]:
    """For each kind that the review shows, the number of its findings."""
    return Counter({kind: len(findings) for kind, findings in _to_review(audit).items()})


def _to_review(audit: Audit) -> dict[Kind, list[Finding]]:
    is_whole = audit.crawl.follows_links
    return {kind: findings for kind, findings in audit.findings.items() if findings and (is_whole or kind == "dates")}


def _of_new_rows() -> list[str]:
    return [tr("Title"), tr("The new row gets"), tr("Linked from")]


def _new_entries(working: WorkingCopy, missing: Sequence[Finding]) -> dict[str, Entry]:
    addition = add_pages(working, [finding.page for finding in missing]) if missing else Change()
    return {page_key(new.loc): new for old, new in addition.differences() if new and not old}


def _date_row(finding: Finding) -> list[str]:
    assert finding.entry and finding.page.date
    return [finding.entry.lastmod or tr("Not set"), finding.page.date.value, source_in_words(finding.page.date)]


def _fixed_row(finding: Finding) -> list[str]:
    return [WORDING[finding.kind].title, day_of(finding.first_seen)]


def _accepted_row(finding: Finding) -> list[str]:
    return [WORDING[finding.kind].title, evidence_for(finding)]
