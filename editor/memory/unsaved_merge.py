"""Carries unsaved edits over to the files that another program has written meanwhile."""

from collections.abc import Sequence
from typing import NamedTuple

from editor.memory.rule_choice import as_a_rule
from editor.model.change import Change
from editor.model.document import Document
from editor.model.entry import Entry
from editor.model.net_change import change_between
from editor.operations.merge import aspects
from editor.operations.merge.differences import edits_between
from editor.operations.merge.omissions import what_is_lost
from editor.operations.merge.page_edit import PageEdit, keys_of
from editor.operations.merge.three_way import Choices, Conflict, Merge
from editor.operations.operation import Run
from editor.operations.recipes.kept_edits import KeptEdits
from editor.operations.recipes.put_back import PutBack
from editor.operations.recipes.steps import Step
from editor.operations.rows.placement import Reorder
from editor.operations.scope import Scope
from editor.working.draft import Draft


class Sides(NamedTuple):
    """The document as it was saved and as it is, and what is on the disk now."""

    base: Document
    ours: Document
    theirs: Document
    steps: Sequence[Step]  # those that led from the base to ours
    kept: KeptEdits  # those that are to be put back


class UnsavedMerge:
    """The kept edits come first, since the unsaved ones may build on them. Bulk edits are made in new pages too."""

    def __init__(self, sides: Sides, site: str | None = None, choices: Choices | None = None) -> None:
        self.put_back = PutBack(sides.theirs, sides.kept, site, choices)
        edits = edits_between(sides.base, sides.ours)
        merge = Merge(self.put_back.result, edits, aspects.namespaces_of(sides.ours), choices)
        overruled = {edit.name for edit in edits}
        self.conflicts: list[Conflict] = [
            one for one in self.put_back.merge.conflicts if one.edit.name not in overruled
        ]
        self.conflicts += merge.conflicts
        self.without_a_page: list[PageEdit] = [edits[number] for number in sorted(merge.waiting)]

        draft = Draft(merge.document, site)
        known = {*keys_of(sides.base.entries), *keys_of(sides.ours.entries)}
        new = [entry for entry, key in zip(draft.document.entries, draft.urls.keys, strict=True) if key not in known]
        rules = _rules_among(sides.steps, Draft(sides.base, site))
        for rule in rules:
            _run_on(draft, rule, {entry.id for entry in new})
        self.change: Change = change_between(self.put_back.result, draft.document)
        self.new_pages_deleted: list[Entry] = self.put_back.new_pages_deleted()
        self.new_pages_deleted += [entry for entry in new if entry.id not in draft.document.rows_by_id]
        has_an_order = any(isinstance(rule.operation, Reorder) for rule in rules)
        self.lost = what_is_lost(sides.base, sides.base, sides.ours, has_an_order)


def is_regenerated(document: Document, kept: KeptEdits) -> bool:
    """Whether it lacks most of the kept edits. If it has them, somebody has changed the saved file on purpose."""
    kept = kept.switched_on()
    pages = max([len({edit.url for edit in kept.pages}), *(rule.pages for rule in kept.rules)])
    return len(PutBack(document, kept).change.touched_ids()) * 2 > pages


def _rules_among(steps: Sequence[Step], base: Draft) -> list[Step]:
    rules = []
    for step in steps:
        if rule := as_a_rule(step, base, ()):
            base.apply(rule.plan(base).change)
            rules.append(rule)
    return rules


def _run_on(draft: Draft, rule: Step, ids: set[int]) -> None:
    scope = rule.scope(draft)
    if not isinstance(rule.operation, Reorder):
        scope = Scope.these_rows([row for row in scope.rows if draft.document.entries[row].id in ids])
    if scope.rows:
        draft.apply(rule.operation.plan(Run(draft, scope, replaying=True)).change)
