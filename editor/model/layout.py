"""How an entry is spelt in its file: everything about its XML but the values.

Entries that are spelt alike share one Layout, so a file of any size usually has a handful.
"""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple, Self, cast

from editor.model.markup import byte_length, escape, last_line_break
from editor.model.protocol import FIELDS, Field, Kind


class Role(Enum):
    """What a child of an entry's element is for."""

    FIELD = auto()  # filled with one of the entry's values, or left out
    EXTENSIONS = auto()  # filled with the entry's next run of elements from other namespaces
    REMARK = auto()  # a comment or processing instruction
    REPEAT = auto()  # a field's second element
    UNKNOWN = auto()  # an element that the protocol doesn't have
    TEXT = auto()


class Spellings(dict[str, str]):
    """Maps values that we would write differently to their original elements. It never changes, so it is hashable."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class Child(NamedTuple):
    """One child of an entry's element. A child that takes no value has all its text in `opening`."""

    role: Role
    name: str
    lead: str  # the white space before it
    opening: str = ""
    closing: str = ""
    cdata: bool = False
    read_as: Spellings | None = None

    @classmethod
    def for_field(cls, field: str, lead: str, prefix: str) -> Self:
        return cls(Role.FIELD, field, lead, f"<{prefix}{field}>", f"</{prefix}{field}>")

    @property
    def rank(self) -> int | None:
        """Its place in schema order, if it has one."""
        if self.role is Role.FIELD:
            return _RANKS[self.name]
        return len(FIELDS) if self.role is Role.EXTENSIONS else None

    def holding(self, value: str | None) -> str:
        """The text of a field's element with this value."""
        if value is None:
            return ""
        if self.read_as and value in self.read_as:
            return self.lead + self.read_as[value]
        return f"{self.lead}{self.opening}{self.spelt(value)}{self.closing}"

    def spelt(self, value: str) -> str:
        """The value as we write it between `opening` and `closing`."""
        if self.cdata:
            return value.replace("]]>", "]]]]><![CDATA[>").replace("\r", "]]>&#13;<![CDATA[")
        return escape(value)

    def size_of(self, values: list[str | None]) -> int:
        """The bytes that `holding` would give for all these values together."""
        if self.read_as and not self.read_as.keys().isdisjoint(values):
            return byte_length("".join(map(self.holding, values)))
        present = [value for value in values if value is not None] if None in values else cast(list[str], values)
        tags = byte_length(self.lead + self.opening + self.closing) * len(present)
        return tags + byte_length(self.spelt("\0".join([*present, ""]))) - len(present)  # no value holds that character


_RANKS: dict[str, int] = {field: rank for rank, field in enumerate(FIELDS)}


@dataclass(frozen=True, eq=False)
class Layout:
    """An entry's element with holes for its values. Compared by identity, which keeps hashing cheap."""

    start_tag: str
    children: tuple[Child, ...]  # one for each of the kind's fields, whether or not the entry has it
    end_lead: str
    end_tag: str
    remark: str = ""  # a comment after the end tag, on its line
    outside_namespace: bool = False  # some of its elements aren't in the root's namespace
    bare: str = ""  # `<url/>`, written for as long as the entry stays empty
    _original: "Layout | None" = dataclasses.field(default=None, init=False)

    @classmethod
    def regular(cls, kind: Kind, prefix: str, lead: str, end_lead: str, extension_runs: int = 0) -> Self:
        fields = [Child.for_field(field, lead, prefix) for field in kind.fields]
        extensions = [Child(Role.EXTENSIONS, "", lead)] * extension_runs
        tag = prefix + kind.entry_tag
        return cls(f"<{tag}>", (*fields, *extensions), end_lead, f"</{tag}>")

    @cached_property
    def fields(self) -> dict[str, Child]:
        return {child.name: child for child in self.children if child.role is Role.FIELD}

    @cached_property
    def in_order(self) -> bool:
        return in_schema_order(self.children)

    @property
    def prefix(self) -> str:
        """The prefix of its tags, with the colon."""
        return self.end_tag[2 : self.end_tag.find(":") + 1]

    @property
    def child_lead(self) -> str:
        return usual_lead(self.children)

    def with_children(self, children: Iterable[Child]) -> Self:
        return replace(self, children=tuple(children))

    def with_own_texts(self, children: tuple[Child, ...], remark: str) -> "Layout":
        """A variant of this Layout that differs only in the text of its comments, stray elements and the like."""
        variant = Layout(self.start_tag, children, self.end_lead, self.end_tag, remark, self.outside_namespace)
        object.__setattr__(variant, "_original", self)
        return variant

    @property
    def structure(self) -> "Layout":
        """A Layout with the same tags, which many entries share even if each has a comment of its own."""
        return self._original or self

    def having(self, role: Role) -> list[Child]:
        return [child for child in self.children if child.role is role]


def in_schema_order(children: Iterable[Child]) -> bool:
    ranks = [rank for child in children if (rank := child.rank) is not None]
    return ranks == sorted(ranks)


def usual_lead(children: Iterable[Child]) -> str:
    """The white space that a new child gets: a line of its own if its neighbours have theirs."""
    leads = [child.lead for child in children if child.rank is not None]
    return last_line_break(next((lead for lead in leads if "\n" in lead), leads[-1] if leads else ""))


def with_all_fields(children: list[Child], fields: Iterable[Field], prefix: str) -> tuple[Child, ...]:
    """The children, with a place in schema order for each field that they lack."""
    present = {child.name for child in children if child.role is Role.FIELD}
    lead = usual_lead(children)
    for field in fields:
        if field not in present:
            children.insert(_place_for(_RANKS[field], children), Child.for_field(field, lead, prefix))
    return tuple(children)


def with_extensions(children: tuple[Child, ...]) -> tuple[Child, ...]:
    """The children, with a place for extensions if they have none."""
    has_a_place = any(child.role is Role.EXTENSIONS for child in children)
    return children if has_a_place else (*children, Child(Role.EXTENSIONS, "", usual_lead(children)))


def _place_for(rank: int, children: list[Child]) -> int:
    place = 0
    for index, child in enumerate(children):
        if child.rank is not None and child.rank < rank:
            place = index + 1
        elif place == index > 0 and child.rank is None and "\n" not in child.lead:
            place += 1  # a comment stays on the line of the element that it is about
    return place


@lru_cache(maxsize=256)  # entries that shared a Layout go on sharing one
def without_repeats(layout: Layout, field: Field) -> Layout:
    """The Layout without a cleared field's repeats, which would otherwise count though the table shows no value."""
    kept = [child for child in layout.children if (child.role, child.name) != (Role.REPEAT, field)]
    return layout if len(kept) == len(layout.children) else layout.with_children(kept)
