"""The kept edits of one sitemap: rules in their order, and then the edits of single pages."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Self, TypeVar
from zlib import crc32

import msgspec

from editor.files.stored_json import StoredFormat
from editor.model.entry import Entry
from editor.operations.merge.page_edit import PageEdit, keys_of
from editor.operations.recipes.step_tables import step_of, table_of
from editor.operations.recipes.steps import Step


class KeptRule(msgspec.Struct, frozen=True, omit_defaults=True, rename="kebab"):
    """A bulk edit that new pages get too."""

    table: dict[str, Any]  # its Step
    pages: int = 0  # how many it was for when it was last made
    seen: frozenset[int] = frozenset()  # checksums of the pages that it has met, which tell the new ones
    time: float = 0
    is_on: bool = True

    @classmethod
    def of(cls, step: Step, pages: int = 0, seen: frozenset[int] = frozenset(), time: float = 0) -> Self:
        return cls(table_of(step), pages, seen, time)

    @property
    def step(self) -> Step:
        return step_of(self.table)

    @property
    def name(self) -> bytes:
        return msgspec.json.encode(self.table, order="sorted")


Edit = TypeVar("Edit", KeptRule, PageEdit)
Replacements = Mapping[Hashable, KeptRule | PageEdit | None]  # by the names of the edits. None forgets one.


class KeptEdits(StoredFormat):
    """A recipe that writes itself."""

    rules: list[KeptRule] = msgspec.field(default_factory=list)
    pages: list[PageEdit] = msgspec.field(default_factory=list)
    namespaces: dict[str, str] = msgspec.field(default_factory=dict)  # what the prefixes in the pages' XML stand for

    def __bool__(self) -> bool:
        return bool(self.rules or self.pages)

    @property
    def names(self) -> set[Hashable]:
        return {*(rule.name for rule in self.rules), *(edit.name for edit in self.pages)}

    def switched_on(self) -> "KeptEdits":
        rules, pages = [rule for rule in self.rules if rule.is_on], [edit for edit in self.pages if edit.is_on]
        return KeptEdits(rules, pages, self.namespaces)

    def with_replacements(self, replacements: Replacements) -> "KeptEdits":
        rules = (replacements.get(rule.name, rule) for rule in self.rules)
        pages = (replacements.get(edit.name, edit) for edit in self.pages)
        return KeptEdits(
            [rule for rule in rules if isinstance(rule, KeptRule)],
            [edit for edit in pages if isinstance(edit, PageEdit)],
            self.namespaces,
        )

    def updated(self, old: "KeptEdits", new: "KeptEdits") -> "KeptEdits":
        """These edits, changed as `old` was changed into `new`. What another window has done meanwhile stays."""
        if self == old:
            return new
        rules, pages = _updated(self.rules, old.rules, new.rules), _updated(self.pages, old.pages, new.pages)
        return KeptEdits(rules, pages, self.namespaces | new.namespaces)


def checksums_of(entries: Iterable[Entry]) -> list[int]:
    return list(map(crc32, map(str.encode, keys_of(entries))))


def _updated(present: Sequence[Edit], old: Sequence[Edit], new: Sequence[Edit]) -> list[Edit]:
    now: dict[Hashable, Edit] = {edit.name: edit for edit in present}
    before: dict[Hashable, Edit] = {edit.name: edit for edit in old}
    # An edit that has been changed or forgotten since `old` stays so.
    updated = [
        edit if now.get(edit.name) == before.get(edit.name) or edit.name not in before else now.get(edit.name)
        for edit in new
    ]
    known = {*before, *(edit.name for edit in new)}
    return [edit for name, edit in now.items() if name not in known] + [edit for edit in updated if edit]
