"""What a report says, whatever its format."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from editor.base.translation import tr, trn
from editor.base.version import VERSION
from editor.model.severity import Severity
from editor.model.values.page_key import without_punycode
from editor.report.charts import charts_of
from editor.report.topics import Topic, file_topics, fixed_topics, site_topics
from editor.site.audit import Audit
from editor.site.audit_texts import about_the_copy, changes_in_words
from editor.site.finding_kinds import WORDING
from editor.working.working_copy import WorkingCopy

_FIRST_STEPS = 3


class Figure(NamedTuple):
    """One of the large numbers at the top of a report."""

    number: int
    meaning: str
    severity: Severity | None = None


class Step(NamedTuple):
    """One thing to do first."""

    title: str
    advice: str


class Report:
    """The report on a sitemap. With an `audit`, it covers the site too."""

    def __init__(self, working: WorkingCopy, audit: Audit | None = None) -> None:
        self._audit = audit
        entries = working.document.at(working.document.main_rows)
        site = audit.crawl.site if audit else working.site
        self.kind = tr("Sitemap audit") if audit else tr("Sitemap report")
        self.subject = without_punycode(site.partition("://")[2].removesuffix("/")) if site else working.source.name
        self.subtitle = f"{working.source.name} · {datetime.now().astimezone():%Y-%m-%d}"
        self.credit = tr("Made with Sitemap Editor {version}.", version=VERSION)
        self.caveats = _caveats(working, audit)
        self.remarks = [remark for remark in audit.remarks if remark not in self.caveats] if audit else []
        self.charts = charts_of(entries, audit)
        of_the_site = _gravest_first(site_topics(audit) if audit else [])
        of_the_file = _gravest_first(file_topics(working, with_pages=audit is None))
        self.problems = _gravest_first([*of_the_site, *of_the_file])
        parts = {tr("On the site"): of_the_site, tr("In the file"): of_the_file}
        self._fixed = parts[tr("Put right")] = fixed_topics(audit) if audit else []
        self.parts = {title: topics for title, topics in parts.items() if topics}
        self._listed = len(entries)

    @property
    def topics(self) -> list[Topic]:
        """The problems, the gravest first, and then what is fixed."""
        return [*self.problems, *self._fixed]

    @property
    def verdict(self) -> str:
        audit = self._audit
        if audit and audit.site_failures:
            return tr("Most of the site's pages failed in the same way, so the site itself needs attention first.")
        if self._total(Severity.ERROR):
            return tr("The sitemap has errors, which can keep pages out of search results. Mend those first.")
        if audit and audit.crawl.unfinished:
            return tr("No errors were found, but not all of the site could be read.")
        if self._total(Severity.WARNING):
            return tr("The sitemap has no errors, but some things in it deserve a look.")
        if audit and audit.crawl.has_every_link and not audit.accepted:
            return tr("The sitemap is sound, and lists every page that was found.")
        return tr("No errors and no warnings were found.")

    @property
    def figures(self) -> list[Figure]:
        found = [Figure(len(self._audit.crawl.listable), tr("Pages found"))] if self._audit else []
        meanings = {Severity.ERROR: tr("Errors"), Severity.WARNING: tr("Warnings"), Severity.NOTE: tr("Notes")}
        totals = [Figure(self._total(severity), meaning, severity) for severity, meaning in meanings.items()]
        return [Figure(self._listed, tr("URLs listed")), *found, *totals]

    @property
    def changes(self) -> list[str]:
        """What has changed since the last audit, in sentences. A report on the file alone has none."""
        audit = self._audit
        if audit is None:
            return []
        first = tr("This is the first audit. The next will say what is new, still open and fixed.")
        sentences = [changes_in_words(audit) or first]
        if fixed := Counter(WORDING[one.kind].title for one in audit.fixed):
            kinds = ", ".join(f"{title} ({count:,})" for title, count in fixed.items())
            sentences.append(tr("Fixed: {kinds}.", kinds=kinds))
        last = audit.last_audit
        if last and last.is_finished and not audit.crawl.unfinished and last.found != len(audit.crawl.listable):
            sentences.append(
                tr("Pages found: {then} then, and {now} now.", then=last.found, now=len(audit.crawl.listable))
            )
        if count := len(audit.accepted):
            sentences.append(
                trn("{count} accepted finding is left out.", "{count} accepted findings are left out.", count)
            )
        return sentences

    @property
    def first_steps(self) -> list[Step]:
        """While the whole site fails, its pages' findings say little, and taking them out would do harm."""
        if self._audit and self._audit.site_failures:
            return [Step(tr("Mend the site, and audit it again"), self._audit.site_failures[0].in_words)]
        steps = [Step(f"{topic.title} ({topic.size:,})", topic.advice) for topic in self.problems]
        if self._audit and (reason := self._audit.crawl.unfinished):
            steps.insert(0, Step(tr("Let the crawl finish, since more may be hidden"), reason))
        return steps[:_FIRST_STEPS]

    def _total(self, severity: Severity) -> int:
        return sum(topic.size for topic in self.problems if topic.severity is severity)


def _caveats(working: WorkingCopy, audit: Audit | None) -> list[str]:
    """What the reader must know before trusting the verdict."""
    if audit is None and working.checker.pages:
        return [tr("The listed pages were checked, but the site was not crawled for others.")]
    if audit is None:
        return [tr("This covers only the sitemap file. The site's pages were not checked.")]
    unfinished = audit.crawl.remarks[:1] if audit.crawl.unfinished else []
    return [caveat for caveat in (about_the_copy(audit.crawl), *unfinished) if caveat]


def _gravest_first(topics: Iterable[Topic]) -> list[Topic]:
    return sorted(topics, key=lambda topic: -(topic.severity or 0))
