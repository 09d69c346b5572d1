"""A sitemap brought up to date with a new crawl, with nobody there to review it."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from editor.model.change import Change
from editor.model.values.urls import origin_of
from editor.operations.site.audit_edits import REPLACING, plan_audit
from editor.site.audit import Audit
from editor.site.finding_kinds import Kind
from editor.site.findings import Finding, listed_urls
from editor.site.verdict import TEMPORARY
from editor.working.working_copy import WorkingCopy

_NOT_TO_BE_LISTED: tuple[Kind, ...] = ("dead", "noindex", "blocked", "redirected", "non_canonical")


class Recrawl(NamedTuple):
    """The Change, and how many rows it adds, removes, and moves to the address that they lead to."""

    change: Change
    added: int
    removed: int
    moved: int


def plan_recrawl(working: WorkingCopy, audit: Audit) -> Recrawl:
    """Plans the update. The entries of pages that still exist stay untouched, and an unfinished crawl only adds."""
    chosen = list(audit.findings["missing"])
    if not audit.crawl.unfinished:
        for kind in _NOT_TO_BE_LISTED:
            chosen += (finding for finding in audit.findings[kind] if _is_for_good(finding))
    change = plan_audit(working, chosen).change
    differences = change.differences()
    return Recrawl(
        change,
        added=sum(old is None for old, _ in differences),
        removed=sum(new is None for _, new in differences),
        moved=sum(bool(old and new and old.loc != new.loc) for old, new in differences),
    )


def other_site_of(working: WorkingCopy, origins: Container[str | None]) -> str | None:
    """The origin that has the most listed pages, or None if it is one of `origins`."""
    counts = Counter(filter(None, map(origin_of, listed_urls(working.document))))
    return next((origin for origin, _ in counts.most_common(1) if origin not in origins), None)


def _is_for_good(finding: Finding) -> bool:
    """A row that leads to a page which can't be listed is left to a person: the fault may be that page's."""
    if finding.kind in REPLACING and finding.target is None:
        return False
    return finding.verdict.state != "loop" and finding.verdict.code not in TEMPORARY
