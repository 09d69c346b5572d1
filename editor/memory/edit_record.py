"""Adds what the user has changed to the kept edits.

The page edits that the document already had are first taken back, which gives the generator's output as the rules
leave it. The new rules are run on that, and whatever still differs from the user's result is kept page by page.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import msgspec

from editor.base.progress import Progress, no_progress
from editor.memory.rule_choice import MOVING_PAGES, as_a_rule, with_rule
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import after
from editor.model.entry import Entry, column
from editor.model.protocol import Kind
from editor.model.values.page_key import page_key
from editor.operations.items.bulk_edits import ReplaceInDetails
from editor.operations.merge import aspects
from editor.operations.merge.differences import edits_between
from editor.operations.merge.extension_merge import ExtensionMerge
from editor.operations.merge.omissions import what_is_lost
from editor.operations.merge.page_edit import PageEdit, Values, entries_by_key, inverses_of, keys_of
from editor.operations.merge.three_way import Merge
from editor.operations.recipes.kept_edits import KeptEdits, KeptRule, checksums_of
from editor.operations.recipes.put_back import RuleRun
from editor.operations.recipes.steps import Step
from editor.operations.rows.placement import Reorder
from editor.operations.values.fields import Set
from editor.working.draft import Draft

Settlement = Callable[[], tuple[KeptEdits, KeptEdits]]


class DoneEdit(NamedTuple):
    """One step of the undo history."""

    change: Change
    steps: Sequence[Step] = ()
    is_the_users: bool = True  # putting back, restoring a version and dating an index are not
    settlement: Settlement | None = None  # of a putting back


class Recorded(NamedTuple):
    """The kept edits afterwards, and what the user did that they can't hold."""

    kept: KeptEdits
    lost: list[str]


class _Ruled(NamedTuple):
    """The generator's output after the rules so far."""

    draft: Draft
    rules: list[KeptRule]
    cells_set: set[tuple[int, str]]  # the id and the field of each cell that a new rule has set, changed or not


@dataclass(frozen=True)
class EditRecorder:
    """Works out the kept edits after some steps of the undo history. It stores nothing."""

    time: float
    site: str | None = None
    ignored: Collection[str] = ()  # the checks that are switched off
    generated: Callable[[], Document | None] = lambda: None  # the generator's last output, which is rarely needed
    progress: Progress = no_progress

    def record(self, kept: KeptEdits, document: Document, history: Sequence[DoneEdit]) -> Recorded:
        """`document` is as it was before the history."""
        lost: list[str] = []
        for is_the_users, run in groupby(history, lambda edit: edit.is_the_users):
            edits = list(run)
            later = after(document, sum((edit.change for edit in edits), Change()))
            if is_the_users:
                kept, more = self._record(kept, document, [step for edit in edits for step in edit.steps], later)
                lost += more
            for settlement in (edit.settlement for edit in edits if edit.settlement):
                kept = kept.updated(*settlement())
            document = later
        return Recorded(kept, list(dict.fromkeys(lost)))

    def _record(self, kept: KeptEdits, before: Document, steps: Sequence[Step], now: Document) -> Recorded:
        """An edit that the user takes back leaves the list, unless the generator has adopted it meanwhile."""
        in_force, others = _by_whether_in_force(kept, before)
        recorded = self._record_over(kept, in_force, others, before, steps, now)
        names = recorded.kept.names
        if (taken_back := [edit for edit in in_force if edit.name not in names]) and (generated := self.generated()):
            adopted, _ = _by_whether_in_force(
                KeptEdits([], taken_back, kept.namespaces), self._after(kept.rules, generated)
            )
            if names := {edit.name for edit in adopted}:
                in_force = [edit for edit in in_force if edit.name not in names]
                return self._record_over(kept, in_force, others, before, steps, now)
        return recorded

    def _record_over(
        self,
        kept: KeptEdits,
        in_force: Sequence[PageEdit],
        others: Sequence[PageEdit],
        before: Document,
        steps: Sequence[Step],
        now: Document,
    ) -> Recorded:
        base = Merge(before, inverses_of(in_force), kept.namespaces, progress=self.progress).document
        ruled = _Ruled(Draft(base, self.site), kept.rules, set())
        for step in steps if now.kind is Kind.URLSET else ():
            self.progress(0)
            ruled = self._with_step(ruled, step)
        rules, document = (
            [rule for rule in ruled.rules if not _is_an_order_given_up(rule, kept, before, now)],
            ruled.draft.document,
        )

        displaced, moved_to = self._displaced(document, rules, base, now)
        earlier = {edit.name: edit for edit in in_force}
        pages = {edit.name: edit for edit in _not_overtaken(others, kept, before, now, ruled.cells_set)}
        for edit in edits_between(document, now, displaced):
            if edit.action == "add" and (url := moved_to.get(page_key(edit.url))):
                edit = msgspec.structs.replace(edit, moved_to=url)
            pages[edit.name] = self._following(edit, earlier.get(edit.name), pages.get(edit.name), now)
        namespaces = kept.namespaces | aspects.namespaces_of(now)
        has_an_order = any(rule.is_on and isinstance(rule.step.operation, Reorder) for rule in rules)
        return Recorded(
            KeptEdits(rules, list(pages.values()), namespaces), what_is_lost(before, document, now, has_an_order)
        )

    def _with_step(self, ruled: _Ruled, step: Step) -> _Ruled:
        """Runs the step if it can be a rule. One that would move pages or change values when run again can't."""
        draft, rules, cells_set = ruled
        rule = as_a_rule(step, draft, self.ignored)
        if rule is None:
            return ruled
        trial, operation = Draft(draft.document, self.site), rule.operation
        run = RuleRun.on(trial, rule)
        count = len(run.met) if isinstance(operation, Set) else len(run.change.touched_ids())
        new = KeptRule.of(rule, count, frozenset(checksums_of(run.met)), self.time)
        more = with_rule(rules, new)
        if rule.where and not self._would_find(rule, run.met, rules, draft.document):
            return ruled
        if isinstance(operation, (*MOVING_PAGES, ReplaceInDetails)):
            once = self._after(more, draft.document)
            if not run.change or self._after(more, once).entries != once.entries:
                return ruled
        if isinstance(operation, Set):
            cells_set = cells_set | {(entry.id, operation.field) for entry in run.met}
        return _Ruled(draft if isinstance(operation, Reorder) else trial, more, cells_set)

    def _would_find(self, rule: Step, pages: Sequence[Entry], earlier: Sequence[KeptRule], document: Document) -> bool:
        """Whether its filter finds the same pages after the earlier rules, which the document may lack."""
        if not any(isinstance(other.step.operation, MOVING_PAGES) for other in earlier):
            return True
        later = Draft(self._after(earlier, document), self.site)
        found = set(column(later.document.at(rule.scope(later).rows), "id"))
        return all(entry.id in found or entry.id not in later.document.rows_by_id for entry in pages)

    def _after(self, rules: Sequence[KeptRule], document: Document) -> Document:
        draft = Draft(document, self.site)
        for rule in rules:
            if rule.is_on and not isinstance(rule.step.operation, Reorder):
                RuleRun.on(draft, rule.step, self.progress)
        return draft.document

    def _displaced(
        self, ruled: Document, rules: Sequence[KeptRule], base: Document, now: Document
    ) -> tuple[dict[str, Values], dict[str, str]]:
        """Finds the added pages that the generator lists too, but that a rule deletes or moves.

        Gives the generator's values for each, and the URL in `now` of each row that is moved, by the added pages' keys.
        """
        added = set(keys_of(now.entries)).difference(keys_of(ruled.entries)) if rules else set()
        values: dict[str, Values] = {}
        moved_to: dict[str, str] = {}
        for source in (base, self.generated()) if added else ():
            if source and (found := entries_by_key(source, added - values.keys())):
                values |= {key: aspects.texts_of(source, rows[0], aspects.CONTENT) for key, rows in found.items()}
                keys = {rows[0].id: key for key, rows in found.items()}
                moved = {
                    page_key(one.loc): keys[one.id] for one in self._after(rules, source).entries if one.id in keys
                }
                listed = entries_by_key(now, moved)
                for key, (entry, *_) in entries_by_key(ruled, moved).items():
                    row = now.rows_by_id.get(listed[key][0].id if key in listed else entry.id)
                    moved_to[moved[key]] = "" if row is None else now.entries[row].loc or ""
        return values, moved_to

    def _following(
        self, edit: PageEdit, in_force: PageEdit | None, lacking: PageEdit | None, now: Document
    ) -> PageEdit:
        """The edit as it is kept, given the earlier one of its name, which the document had or lacked."""
        if in_force and edit.action == "add":
            edit = msgspec.structs.replace(edit, was=edit.was or in_force.was)
        if in_force and in_force.now == edit.now:
            return msgspec.structs.replace(edit, time=in_force.time, is_on=in_force.is_on)
        if lacking and lacking.is_on and edit.subject == "extensions":  # it may be about another image or video
            texts = (values.get("extensions", "") for values in (lacking.was, lacking.now, edit.now))
            both = ExtensionMerge(now.entries[-1], now.frame, *texts).text(takes_mine=False)
            edit = msgspec.structs.replace(edit, now={"extensions": both} if both else {})
        return msgspec.structs.replace(edit, time=self.time)


def _by_whether_in_force(kept: KeptEdits, document: Document) -> tuple[list[PageEdit], list[PageEdit]]:
    """The page edits that the document has, and the others. An added page counts if it has no value but the user's."""
    merge = Merge(document, kept.pages, kept.namespaces)
    lacking = merge.made | merge.waiting | merge.settled.keys()
    for number, entry_id in merge.entry_ids.items():
        if (edit := kept.pages[number]).action == "add":
            values = aspects.texts_of(document, document.entries[document.rows_by_id[entry_id]], aspects.CONTENT)
            if any(edit.now.get(aspect) != text for aspect, text in values.items()):
                lacking.add(number)
    return (
        [edit for number, edit in enumerate(kept.pages) if number not in lacking],
        [kept.pages[number] for number in sorted(lacking)],
    )


def _not_overtaken(
    edits: Sequence[PageEdit], kept: KeptEdits, before: Document, now: Document, cells_set: set[tuple[int, str]]
) -> Iterator[PageEdit]:
    """Of the edits that the document lacked, those whose value or page the user has not changed or deleted since."""
    entry_ids = Merge(before, edits, kept.namespaces).entry_ids
    for number, edit in enumerate(edits):
        if number not in entry_ids or edit.action == "delete":
            yield edit
        elif (row := now.rows_by_id.get(entry_ids[number])) is not None:
            old, new = before.entries[before.rows_by_id[entry_ids[number]]], now.entries[row]
            changed = [
                one for one in edit.aspects if aspects.text_of(before, old, one) != aspects.text_of(now, new, one)
            ]
            if edit.action == "add":
                values = {aspect: text for aspect, text in edit.now.items() if aspect not in changed}
                yield msgspec.structs.replace(edit, now=values | aspects.texts_of(now, new, tuple(changed)))
            elif edit.subject == "extensions" or not (changed or (old.id, edit.subject) in cells_set):
                yield edit


def _is_an_order_given_up(rule: KeptRule, kept: KeptEdits, before: Document, now: Document) -> bool:
    """Whether the user has sorted the file, and has since made edits that leave it unsorted."""
    step = rule.step
    if not isinstance(step.operation, Reorder) or not step.plan(Draft(now)).change:
        return False
    return rule not in kept.rules or not step.plan(Draft(before)).change
