"""Makes kept edits again in a document that may lack them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress
from operator import ne
from typing import NamedTuple

import msgspec

from editor.base.progress import Progress, in_stages, no_progress, stage
from editor.model.change import Change, Reframe, Remove, Replace
from editor.model.document import Document
from editor.model.entry import Entry, Part, column
from editor.model.net_change import change_between
from editor.model.protocol import Kind
from editor.model.values.page_key import page_key
from editor.operations.merge import aspects
from editor.operations.merge.page_edit import PageEdit, entries_by_key
from editor.operations.merge.placement import TOP, Newcomer, placed
from editor.operations.merge.three_way import Choices, Merge
from editor.operations.operation import Run
from editor.operations.recipes.kept_edits import KeptEdits, KeptRule, checksums_of
from editor.operations.recipes.steps import Step
from editor.operations.rows.placement import Reorder
from editor.operations.urls.rewrites import FindAndReplace
from editor.working.draft import Draft

_MOST_ROUNDS = 4


class RuleRun(NamedTuple):
    """What one rule did."""

    change: Change
    met: Sequence[Entry]  # the entries that it was for, as they were before it

    @classmethod
    def on(cls, draft: Draft, step: Step, progress: Progress = no_progress) -> "RuleRun":
        scope = step.scope(draft)
        run = cls(
            step.operation.plan(Run(draft, scope, progress, replaying=True)).change, draft.document.at(scope.rows)
        )
        draft.apply(run.change)
        return run

    @property
    def moves_pages(self) -> bool:
        """Whether it gave a page another URL or file, and so may have brought it under other rules."""
        if not self.change.moves_rows:
            return bool(self.change.rows_replaced_in("loc"))
        return any(old and new and (old.loc, old.file) != (new.loc, new.file) for old, new in self.change.differences())


class PutBack:
    """The Change that kept edits make, and what became of each. Only those that are switched on are made."""

    def __init__(
        self,
        document: Document,
        kept: KeptEdits,
        site: str | None = None,
        choices: Choices | None = None,
        progress: Progress = no_progress,
    ) -> None:
        self.document, self._kept, self.edits = document, kept, kept.switched_on()
        self._runs: dict[bytes, RuleRun] = {}
        rules = self.edits.rules if document.kind is Kind.URLSET else []  # they are for pages, not an index's rows
        orderings = [rule for rule in rules if isinstance(rule.step.operation, Reorder)]
        ruled = self._after_rules([rule for rule in rules if rule not in orderings], site, stage(progress, 0, 0.5))
        self.merge = Merge(ruled, self.edits.pages, kept.namespaces, choices, document, stage(progress, 0.5, 0.9))
        result = Draft(self.merge.document, site)
        for rule in orderings:  # last, since the order depends on all else
            self._runs[rule.name] = RuleRun.on(result, rule.step)
        self.result = result.document
        self.change = change_between(document, self.result)

    def pages_changed_by(self, rule: KeptRule) -> list[Entry]:
        """The document's entries that lack the rule's effect. One that a later edit takes back doesn't count."""
        ids: set[int] = set()
        for edit in self._runs[rule.name].change.edits if rule.name in self._runs else ():
            if isinstance(edit, Replace):
                for part in edit.parts:
                    ids |= self._ids_changed_in.get(part, set()).intersection(column(edit.old, "id"))
            elif isinstance(edit, Remove):
                ids |= self._ids_changed_in["id"].intersection(column(edit.entries, "id"))
        return [entry for entry in self.document.entries if entry.id in ids] if ids else []

    def pages_met_by(self, rule: KeptRule) -> Sequence[Entry]:
        return self._runs[rule.name].met if rule.name in self._runs else ()

    def lacks(self, rule: KeptRule) -> bool:
        run, is_reframed = self._runs.get(rule.name), any(isinstance(edit, Reframe) for edit in self.change.edits)
        reframes = run is not None and any(isinstance(edit, Reframe) for edit in run.change.edits)
        return (reframes and is_reframed) or bool(self.pages_changed_by(rule))

    def new_pages_of(self, rule: KeptRule) -> set[int]:
        """The ids of the entries that the rule meets for the first time."""
        met = self.pages_met_by(rule)
        if not rule.seen:  # an exported rule knows none
            return set()
        return {entry.id for entry, checksum in zip(met, checksums_of(met), strict=True) if checksum not in rule.seen}

    def new_pages_deleted(self) -> list[Entry]:
        ids: set[int] = set()
        for rule in self.edits.rules:
            if rule.name in self._runs and self._runs[rule.name].change.moves_rows:
                ids |= self.new_pages_of(rule).intersection(column(self.pages_changed_by(rule), "id"))
        return [entry for entry in self.document.entries if entry.id in ids and entry.id not in self.result.rows_by_id]

    def settlement(self) -> tuple[KeptEdits, KeptEdits]:
        """The kept edits as they were, and as they are once this Change is saved: with its conflicts decided."""
        settled = {self.edits.pages[number].name: edit for number, edit in self.merge.settled.items()}
        pages = [settled.get(edit.name, edit) for edit in self._kept.pages] if settled else self._kept.pages
        pages = [edit for edit in pages if edit.was != edit.now or edit.action == "add"]
        return self._kept, KeptEdits(list(map(self._having_met, self._kept.rules)), pages, self._kept.namespaces)

    def _having_met(self, rule: KeptRule) -> KeptRule:
        if not (changed := self.pages_changed_by(rule)):
            return rule
        seen = rule.seen.union(checksums_of(self._runs[rule.name].met))
        return msgspec.structs.replace(rule, pages=max(len(changed), rule.pages), seen=seen)

    def _after_rules(self, rules: Sequence[KeptRule], site: str | None, progress: Progress) -> Document:
        """The rules don't see the pages that the user has added or given a new URL, whose edits say all about them."""
        if not rules:
            return self.document
        draft, spared = Draft(self.document, site), _rows_made_by(self.edits.pages, self.document)
        if spared:
            draft.apply(Change((Remove(spared, self.document.at(spared)),)))
        for rule, part in in_stages(rules, progress):
            self._runs[rule.name] = RuleRun.on(draft, rule.step, part)
        # A page that has moved may have come under an earlier rule, and a replacement may have made a new match.
        may_do_more = len(rules) > 1 or isinstance(rules[0].step.operation, FindAndReplace)
        runs = list(self._runs.values())
        for _ in range(_MOST_ROUNDS if may_do_more else 0):
            if any(run.moves_pages for run in runs):
                runs = [RuleRun.on(draft, rule.step) for rule in rules]
        draft.apply(placed(draft.document, _in_their_places(self.document, spared, draft.document)))
        return draft.document

    @cached_property
    def _ids_changed_in(self) -> Mapping[Part, set[int]]:
        """For each part, the entries that differ in it afterwards. Those that go or move are listed under `id`."""
        changed: dict[Part, set[int]] = {"id": set()}
        for edit in self.change.edits:
            if isinstance(edit, Remove):
                changed["id"].update(column(edit.entries, "id"))
            elif isinstance(edit, Replace):
                for part in edit.parts:
                    differs = map(ne, column(edit.old, part), column(edit.new, part))
                    changed[part] = set(compress(column(edit.old, "id"), differs))
        return changed


def _rows_made_by(edits: Sequence[PageEdit], document: Document) -> list[int]:
    made = {page_key(url): edit for edit in edits if (url := edit.url if edit.action == "add" else edit.new_url)}
    listed = entries_by_key(document, {*made, *(page_key(edit.moved_to) for edit in made.values())}) if made else {}

    def is_the_generators(entry: Entry, edit: PageEdit) -> bool:
        """An added URL may be one that the generator lists too, and whose row the rules are yet to move."""
        values = aspects.texts_of(document, entry, aspects.CONTENT)
        is_as_added = values != edit.was and all(values.get(one) == edit.now.get(one) for one in aspects.CONTENT)
        return bool(edit.moved_to) and page_key(edit.moved_to) not in listed and not is_as_added

    found = ((listed[key][0], edit) for key, edit in made.items() if key in listed)
    return sorted(document.rows_by_id[entry.id] for entry, edit in found if not is_the_generators(entry, edit))


def _in_their_places(original: Document, rows: Sequence[int], document: Document) -> list[Newcomer]:
    """The entries in these rows, each below the nearest entry above it that its file still has."""
    if not rows:
        return []
    present = set(zip(column(document.entries, "id"), column(document.entries, "file"), strict=True))
    wanted, newcomers, last_of_file = set(rows), [], dict[int, int]()
    for row, entry in enumerate(original.entries[: rows[-1] + 1]):
        if row in wanted:
            newcomers.append(Newcomer(entry, last_of_file.get(entry.file, TOP)))
        if row in wanted or (entry.id, entry.file) in present:
            last_of_file[entry.file] = entry.id
    return newcomers
