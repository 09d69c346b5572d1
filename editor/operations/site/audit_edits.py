"""The edit that makes a sitemap agree with its site, for the findings of an audit that were chosen."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from editor.base.progress import Progress, in_stages, no_progress, stage
from editor.checks.fixes import links_following
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import remove_rows
from editor.model.entry import Entry
from editor.model.extensions.edits import replace_extended
from editor.model.pages.merge import use_targets
from editor.operations.recipes.steps import Step, for_import, for_result
from editor.operations.site.found_entries import add_pages, with_extras
from editor.site.finding_kinds import Kind
from editor.site.findings import Finding, new_date, new_extras
from editor.site.verdict import TEMPORARY
from editor.working.working_copy import WorkingCopy

Effect = Literal["add", "delete", "replace", "date", "extend"]
REPLACING: tuple[Kind, ...] = ("redirected", "non_canonical")


class AuditEdit(NamedTuple):
    """The Change, and the Steps by which a recipe makes it again."""

    change: Change
    steps: list[Step]


def effect_of(finding: Finding) -> Effect:
    """What choosing this finding does to the sitemap."""
    effects: dict[Kind, Effect] = {"missing": "add", "dates": "date", "extras": "extend"}
    return "replace" if finding.kind in REPLACING and finding.target else effects.get(finding.kind, "delete")


def is_advised(finding: Finding) -> bool:
    """Whether the finding is ticked by default. A row that could be right as it is stays unticked."""
    if finding.fails_with_its_site:
        return False
    if finding.kind in REPLACING:
        return finding.target is not None and finding.verdict.code not in TEMPORARY
    return finding.kind in ("missing", "noindex", "extras") or finding.verdict.state == "dead"


def plan_audit(working: WorkingCopy, chosen: Sequence[Finding], progress: Progress = no_progress) -> AuditEdit:
    trial, total = working.trial(), Change()
    for plan, part in in_stages([_updating, _replacing, _deleting], stage(progress, 0, 0.7)):
        part(0)
        change = plan(trial, chosen)
        trial.apply(change)
        total += change
    steps = for_result(working, total)
    progress(0.8)
    if missing := [finding.page for finding in chosen if finding.kind == "missing"]:
        addition = add_pages(trial, missing)
        total, steps = total + addition, steps + for_import(trial, addition)
    return AuditEdit(total, steps)


def _rows_to(effect: Effect, document: Document, chosen: Sequence[Finding]) -> dict[int, Finding]:
    """The findings with this effect by row, without those whose row an earlier part of the edit has deleted."""
    rows = document.rows_by_id
    return {
        rows[one.entry.id]: one for one in chosen if one.entry and one.entry.id in rows and effect_of(one) == effect
    }


def _updating(working: WorkingCopy, chosen: Sequence[Finding]) -> Change:
    document = working.document
    updated: dict[int, Entry] = {}
    for row, finding in _rows_to("date", document, chosen).items():
        entry = document.entries[row]
        updated[row] = entry._replace(lastmod=new_date(entry, finding.page) or entry.lastmod)
    for row, finding in _rows_to("extend", document, chosen).items():
        entry = updated.get(row, document.entries[row])
        frame = document.frame_of(entry)
        updated[row] = with_extras(entry, frame, *new_extras(entry, frame, finding.page))
    return replace_extended(document, updated)


def _replacing(working: WorkingCopy, chosen: Sequence[Finding]) -> Change:
    targets = {row: one.target for row, one in _rows_to("replace", working.document, chosen).items() if one.target}
    staying = {key for row, key in enumerate(working.urls.keys) if row not in targets}
    change = use_targets(working.document, targets, lambda key: key in staying)
    return change + links_following(working.checker, change)


def _deleting(working: WorkingCopy, chosen: Sequence[Finding]) -> Change:
    """Deletes the chosen rows, including those that lead to another page which can't be listed."""
    return remove_rows(working.document, sorted(_rows_to("delete", working.document, chosen)))
