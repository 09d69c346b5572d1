"""A sitemap brought up to date with a new crawl, with nobody there to review it."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from editor.model.change import Change
from editor.model.pages.facts import TEMPORARY
from editor.model.pages.findings import Findings
from editor.model.values.urls import origin_of
from editor.operations.site.audit import Audit, Group, Item, listed_urls
from editor.operations.site.audit_edits import plan_audit
from editor.working.working_copy import WorkingCopy

_NOT_TO_BE_LISTED: tuple[Group, ...] = ("dead", "noindex", "blocked", "redirected", "non_canonical")


class Recrawl(NamedTuple):
    """The Change, and how many rows it adds, removes, and moves to the address that they lead to."""

    change: Change
    added: int
    removed: int
    moved: int


def plan_recrawl(working: WorkingCopy, audit: Audit) -> Recrawl:
    """Plans the update. The entries of pages that still exist stay untouched, and an unfinished crawl only adds."""
    chosen: dict[Group, list[Item]] = {"missing": audit.groups["missing"]}
    if not audit.findings.unfinished:
        chosen |= {
            group: [item for item in audit.groups[group] if _is_for_good(item, audit.findings)]
            for group in _NOT_TO_BE_LISTED
        }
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


def _is_for_good(item: Item, findings: Findings) -> bool:
    answer, target = item.page.answer, findings.of(item.page.answer.target)
    if not item.was_asked_in_full:
        return False
    if target and target.answer.state in ("server-error", "unknown"):
        return False
    return answer.state != "loop" and answer.code not in TEMPORARY
