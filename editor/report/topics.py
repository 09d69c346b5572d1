"""The problems that a report lists: those of the file, and those that an audit has found."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from editor.base.translation import tr
from editor.checks.problem_report import Problem, problems
from editor.checks.rules.rule import Rule
from editor.model.severity import Severity
from editor.site.audit import Audit
from editor.site.audit_history import day_of
from editor.site.audit_texts import evidence_for
from editor.site.finding_kinds import FIXED, WORDING, Kind
from editor.site.findings import Finding
from editor.working.working_copy import WorkingCopy

_WITHOUT_LINKS: tuple[Kind, ...] = ("orphans", "missing_titles", "duplicate_titles", "dates", "extras")


class Row(NamedTuple):
    """One page of a topic, or one place in the file."""

    place: str  # a URL, or else a row or a file
    found: str
    title: str = ""
    linked_from: Sequence[str] = ()
    status: str = ""  # new, still open or fixed
    first_seen: str = ""


class Topic(NamedTuple):
    """One kind of problem, with the pages that have it. Its rows can be read once."""

    anchor: str
    title: str
    advice: str
    severity: Severity | None  # None for what is fixed
    size: int
    rows: Iterable[Row]
    new: int | None = None  # how many are new. None if there is no earlier audit to compare with.
    has_links: bool = False

    @property
    def severity_in_words(self) -> str:
        names = {Severity.ERROR: tr("Error"), Severity.WARNING: tr("Warning"), Severity.NOTE: tr("Note")}
        return "" if self.severity is None else names[self.severity]

    @property
    def badge(self) -> str:
        return self.severity_in_words or "✓"


def file_topics(working: WorkingCopy, *, with_pages: bool) -> list[Topic]:
    """The topics for the file's repairs and problems. Unless `with_pages`, live pages are left to the audit."""
    checker, document = working.checker, working.document
    context = checker.context
    by_rule: dict[Rule, list[Problem]] = defaultdict(list)
    for problem in problems(checker):
        if with_pages or not (problem.rule.needs_pages and problem.rule.is_about_the_url):
            by_rule[problem.rule].append(problem)

    def row_of(problem: Problem) -> Row:
        if problem.row is None:
            return Row(working.sources[problem.file].name, tr("The file as a whole"))
        entry = document.entries[problem.row]
        found = problem.value_in(entry, context).removeprefix(f"{entry.loc}: ")
        row_name = tr("Row {number}", number=document.number_of(problem.row))
        return Row(entry.loc or row_name, row_name if found == entry.loc else found, working.title_of(entry) or "")

    topics = [
        Topic(f"rule-{rule.name}", rule.title, rule.advice, rule.severity, len(its), map(row_of, its))
        for rule, its in by_rule.items()
    ]
    return [*_repairs(working), *topics]


def site_topics(audit: Audit) -> list[Topic]:
    return [_of_a_kind(audit, kind, findings) for kind, findings in audit.findings.items() if findings]


def fixed_topics(audit: Audit) -> list[Topic]:
    rows = (Row(one.url, WORDING[one.kind].title, "", (), tr("Fixed"), day_of(one.first_seen)) for one in audit.fixed)
    return [Topic("fixed", FIXED.title, FIXED.advice, None, len(audit.fixed), rows, new=0)] if audit.fixed else []


def _of_a_kind(audit: Audit, kind: Kind, findings: Sequence[Finding]) -> Topic:
    has_links = kind not in _WITHOUT_LINKS

    def row_of(finding: Finding) -> Row:
        page, found = finding.page, evidence_for(finding)
        if kind == "dates" and finding.entry and page.date:
            listed = finding.entry.lastmod or tr("Not set")
            found = f"{listed} → {page.date.value} ({found})"
        status = tr("New") if audit.is_new(finding) else tr("Still open")
        links = page.linked_from if has_links else ()
        return Row(finding.url, found, page.title or "", links, status, day_of(finding.first_seen))

    new = sum(map(audit.is_new, findings)) if audit.last_audit else None
    return Topic(kind, *WORDING[kind], len(findings), map(row_of, audit.newest_first(findings)), new, has_links)


def _repairs(working: WorkingCopy) -> list[Topic]:
    rows = (
        Row(tr("{file}, line {line}", file=source.name, line=repair.line), repair.message)
        for source in working.sources
        for repair in source.repairs
    )
    advice = tr("Search engines may refuse the file as it is. Saving it with Sitemap Editor mends these.")
    topic = Topic("repairs", tr("Damage in the file"), advice, Severity.ERROR, working.repair_count, rows)
    return [topic] if working.repair_count else []
