"""The edit that makes a sitemap agree with its site, for the pages of an audit that were chosen."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from editor.base.progress import Progress, in_stages, no_progress, stage
from editor.checks.fixes import links_following
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import remove_rows
from editor.model.entry import Entry
from editor.model.extensions.edits import replace_extended
from editor.model.pages.facts import TEMPORARY
from editor.model.pages.merge import use_targets
from editor.operations.recipes.steps import Step, for_import, for_result
from editor.operations.site.audit import Group, Item, new_date, new_extras
from editor.operations.site.found_entries import add_pages, with_extras
from editor.working.working_copy import WorkingCopy

Effect = Literal["add", "delete", "replace", "date", "extend"]
Chosen = Mapping[Group, Sequence[Item]]
REPLACING: tuple[Group, ...] = ("redirected", "non_canonical")


class AuditEdit(NamedTuple):
    """The Change, and the Steps by which a recipe makes it again."""

    change: Change
    steps: list[Step]


def effect_of(group: Group, item: Item) -> Effect:
    """What choosing this page does to the sitemap."""
    effects: dict[Group, Effect] = {"missing": "add", "dates": "date", "extras": "extend"}
    return "replace" if group in REPLACING and item.target else effects.get(group, "delete")


def is_advised(group: Group, item: Item) -> bool:
    """Whether the item is ticked by default. A row that could be right as it is stays unticked."""
    if item.fails_with_its_site or not item.was_asked_in_full:
        return False
    if group in REPLACING:
        return item.target is not None and item.page.answer.code not in TEMPORARY
    return group in ("missing", "noindex", "extras") or (group == "dead" and item.page.answer.state == "dead")


def plan_audit(working: WorkingCopy, chosen: Chosen, progress: Progress = no_progress) -> AuditEdit:
    trial, total = working.trial(), Change()
    for plan, part in in_stages([_updating, _replacing, _deleting], stage(progress, 0, 0.7)):
        part(0)
        change = plan(trial, chosen)
        trial.apply(change)
        total += change
    steps = for_result(working, total)
    progress(0.8)
    if missing := chosen.get("missing"):
        addition = add_pages(trial, [item.page for item in missing])
        total, steps = total + addition, steps + for_import(trial, addition)
    return AuditEdit(total, steps)


def _rows_of(document: Document, items: Iterable[Item]) -> dict[int, Item]:
    """The items by row, without those whose row an earlier part of the edit has deleted."""
    rows = document.rows_by_id
    return {rows[item.entry.id]: item for item in items if item.entry and item.entry.id in rows}


def _updating(working: WorkingCopy, chosen: Chosen) -> Change:
    document = working.document
    updated: dict[int, Entry] = {}
    for row, item in _rows_of(document, chosen.get("dates", ())).items():
        entry = document.entries[row]
        updated[row] = entry._replace(lastmod=new_date(entry, item.page) or entry.lastmod)
    for row, item in _rows_of(document, chosen.get("extras", ())).items():
        entry = updated.get(row, document.entries[row])
        frame = document.frame_of(entry)
        updated[row] = with_extras(entry, frame, *new_extras(entry, frame, item.page))
    return replace_extended(document, updated)


def _replacing(working: WorkingCopy, chosen: Chosen) -> Change:
    items = _rows_of(working.document, (item for group in REPLACING for item in chosen.get(group, ())))
    targets = {row: item.target for row, item in items.items() if item.target}
    staying = {key for row, key in enumerate(working.urls.keys) if row not in items}
    change = use_targets(working.document, targets, lambda key: key in staying)
    return change + links_following(working.checker, change)


def _deleting(working: WorkingCopy, chosen: Chosen) -> Change:
    """Deletes the chosen rows, including those that lead to another page which can't be listed."""
    items = (item for group, its in chosen.items() for item in its if effect_of(group, item) == "delete")
    return remove_rows(working.document, sorted(_rows_of(working.document, items)))
