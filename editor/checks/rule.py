"""What a rule and a fix are."""

import re
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from editor.model.change import Change
from editor.model.dates import DateOrder
from editor.model.document import Document, SitemapFile
from editor.model.entry import Entry
from editor.model.frame import Frame
from editor.model.page_facts import Answer
from editor.model.protocol import Field
from editor.model.severity import Severity

if TYPE_CHECKING:
    from editor.checks.link_graph import LinkGraph

# What a rule reads. "entry" is an entry's markup: its Layout, seen together with its values.
# "listing" is an entry of an index, and "links" are the language alternates between entries.
# "scope" is an entry seen with its file's public address, and "page" is what its live page answered.
Subject = Field | Literal["gap", "entry", "extensions", "listing", "links", "scope", "page"]


@dataclass(frozen=True)
class Context:
    """What rules and fixes know besides the entry itself."""

    files: Sequence[SitemapFile]
    site: str | None
    answers: Mapping[str, Answer]
    spare_copies: Container[int] = frozenset()  # ids of entries that a fix may delete, as another stands for their page

    def frame_of(self, entry: Entry) -> Frame:
        return self.files[entry.file].frame


class FileFacts(NamedTuple):
    file: SitemapFile
    site: str | None
    uniform: Container[Field]  # the fields that hold the same value in every entry
    news: int  # how many of its entries are news articles


# Picks the faulty ones out of many values. Working on all at once lets most rules loop in C.
Finder = Callable[[Collection[Any], Context], Iterable[Any]]
# Gives the entry mended, the same entry if it can't help, or None to remove it.
Mend = Callable[[Entry, Context], Entry | None]


@dataclass(frozen=True)
class Fix:
    name: str  # recipes hold it, so it never changes
    label: str
    mend: Mend | None = None
    reframe: Callable[[Frame], Frame] | None = None
    safe: bool = False  # it keeps the meaning and drops no information
    by_hand: bool = False  # never applied unseen, not even by `fix --unsafe`
    assumes: DateOrder | None = None
    together: Callable[[Document, "LinkGraph", Sequence[int]], Change] | None = None  # for rows that depend on others


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    severity: Severity
    title: str
    advice: str
    finders: Mapping[Subject, Finder] = field(default_factory=dict)
    fixes: tuple[Fix, ...] = ()
    in_file: Callable[[FileFacts], object] | None = None
    of_blanks: bool = False  # its finders are given the empty and absent values, and no others
    splitting_helps: bool = False

    @property
    def message(self) -> str:
        return f"{self.title}. {self.advice}"


def where(test: Callable[[Any], object]) -> Finder:
    return lambda values, _: filter(test, values)


def containing(pattern: re.Pattern[str]) -> Finder:
    return where(pattern.search)


def rewriting(name: Field, rewrite: Callable[[str], str | None]) -> Mend:
    """A Mend that respells one field. `rewrite` gives None where it can't help."""

    def mend(entry: Entry, _: Context) -> Entry:
        new = rewrite(entry.value(name) or "")
        return entry.with_value(name, new) if new else entry

    return mend


def clearing(name: Field) -> Mend:
    return lambda entry, _: entry.with_value(name, None)


REMOVE_ROW = Fix("delete-row", "Delete the row", lambda _entry, _context: None)
