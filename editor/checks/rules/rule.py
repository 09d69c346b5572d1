"""What a rule and a fix are."""

import re
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from editor.base.translation import tr
from editor.checks.lookups.duplicates import Duplicates
from editor.checks.lookups.link_graph import LinkGraph
from editor.checks.lookups.page_states import PageStates
from editor.model.change import Change
from editor.model.document import Document, SitemapFile
from editor.model.entry import Entry
from editor.model.extensions.elements import Element, Extensions
from editor.model.frame import Frame
from editor.model.pages.sites import has_a_rival
from editor.model.protocol import Field
from editor.model.severity import Severity
from editor.model.values.dates import DateOrder
from editor.site.page_store import PageStore
from editor.site.site_failures import Symptom

# What a rule reads, which decides the edits after which it runs again. For each subject, its finder is given:
Subject = (
    Field  # the distinct values of that field
    | Literal[
        "gap",  # the distinct texts that stand between entries
        "entry",  # entries, for their markup and values
        "extensions",  # the parsed Extensions of the entries that have any
        "listing",  # entries, for what an index knows of the file at their URL
        "links",  # entries, for their URL and their extensions as they are spelt
        "address",  # entries, for their URL and the kind of their file
        "scope",  # entries, for their URL and their file's public address
        "page",  # entries, for their URL, their date and what their live page answered
    ]
)


@dataclass(frozen=True)
class Context:
    """What rules and fixes know besides the entry itself. The Checker makes it."""

    document: Document
    site: str | None
    is_site_chosen: bool  # by the user, or else it is guessed
    pages: PageStore
    duplicates: Duplicates
    links: LinkGraph
    page_states: PageStates
    ids_with_errors: Callable[[], set[int]]  # for fixes only, since it is not known until the rules have run

    @property
    def files(self) -> Sequence[SitemapFile]:
        return self.document.files

    def frame_of(self, entry: Entry) -> Frame:
        return self.document.frame_of(entry)

    @cached_property
    def is_site_in_doubt(self) -> bool:
        """Whether the site is guessed and has a rival, so that only a person can say which host the URLs should get."""
        return not self.is_site_chosen and has_a_rival(self.site, self.document.entries)


class FileFacts(NamedTuple):
    """What a rule about a whole file is given."""

    file: SitemapFile
    site: str | None
    uniform: Container[Field]  # the fields that hold the same value in every entry
    news: int  # how many of its entries are news articles
    site_failures: Collection[Symptom | None] = ()  # how most of the live pages fail


# Picks the faulty ones out of many values or entries. Working on all at once lets most rules loop in C.
Finder = Callable[[Collection[Any], Context], Iterable[Any]]
# Returns the mended entry, the same entry if it can't help, or None to remove it.
Mend = Callable[[Entry, Context], Entry | None]


class Prefilter(NamedTuple):
    """A quick test that keeps most rows from a rule's finder. It is only for speed, and must never change the result.

    It runs once for all the rules that share it. For "extensions", it is given entries that are not yet parsed.
    """

    subject: Subject
    # Returns the items that the quick test can't clear.
    suspects: Callable[[Collection[Any], Context], Collection[Any]] = lambda items, _: items
    # Returns a key for each suspect. Suspects with equal keys look the same to the rules, so only one is checked.
    kinds: Callable[[Collection[Any], Context], Iterable[Hashable]] | None = None


class AcrossRows(NamedTuple):
    """How a rule finds a problem that involves several entries. It runs after every edit, so it reads a lookup."""

    subject: Subject
    ids: Callable[[Context], set[int]]
    if_typed: Callable[[Entry, str, Context], bool] | None = None  # whether a typed value would have the problem


@dataclass(frozen=True)
class Fix:
    """One way to mend a rule's problem: entry by entry, in the frame of a file, or for several rows together."""

    name: str  # recipes hold it, so it never changes
    label: str
    mend: Mend | None = None
    reframe: Callable[[Frame], Frame] | None = None
    safe: bool = False  # it keeps the meaning and drops no information
    by_hand: bool = False  # never applied unseen, not even by `fix --unsafe`
    needs_a_person: Callable[[Entry, Context], object] | None = None  # true for entries where the fix is `by_hand`
    frame_needs_a_person: Callable[[Frame], object] | None = None
    assumes: DateOrder | None = None
    together: Callable[[Sequence[int], Context], Change] | None = None  # for rows that depend on others
    why_it_deletes: str = ""  # for the preview, if its label doesn't say that rows may go


@dataclass(frozen=True, eq=False)
class Rule:
    """One kind of problem, with all that finds, explains and fixes it."""

    name: str  # users and recipes hold it, so it never changes
    severity: Severity
    title: str
    advice: str
    finders: Mapping[Subject, Finder] = field(default_factory=dict)
    fixes: tuple[Fix, ...] = ()
    prefilters: tuple[Prefilter, ...] = ()  # at most one for each subject
    across_rows: AcrossRows | None = None
    in_file: Callable[[FileFacts], object] | None = None
    of_blanks: bool = False  # its finders are given the empty and absent values, and no others
    splitting_helps: bool = False
    needs_pages: bool = False  # it rests on what live pages answered, which a recipe can't know
    reads_garbled_urls: bool = False  # other rules' fixes skip garbled URLs, or they would make the damage permanent
    evidence: Callable[[Entry, Context], str] | None = None  # what a report shows, in place of the subject's value
    pick: Callable[[Extensions], list[Element]] | None = None  # the elements that it objects to, for marking cells

    @property
    def message(self) -> str:
        return f"{self.title}. {self.advice}"

    @property
    def is_about_the_url(self) -> bool:
        subjects = {*self.finders, self.across_rows and self.across_rows.subject}
        return not subjects.isdisjoint(("loc", "address", "scope", "page"))


def where(test: Callable[[Any], object]) -> Finder:
    """A Finder that tests one value or entry at a time."""
    return lambda values, _: filter(test, values)


def containing(pattern: re.Pattern[str]) -> Finder:
    return lambda values, _: filter(pattern.search, values)


def rewriting(name: Field, rewrite: Callable[[str], str | None]) -> Mend:
    """A Mend that rewrites one field. `rewrite` returns None where it can't help."""

    def mend(entry: Entry, _: Context) -> Entry:
        new = rewrite(entry.value(name) or "")
        return entry.with_value(name, new) if new else entry

    return mend


def clearing(name: Field) -> Mend:
    return lambda entry, _: entry.with_value(name, None)


REMOVE_ROW = Fix("delete-row", tr("Delete the row"), lambda _entry, _context: None)
REMOVE_ROW_BY_HAND = replace(REMOVE_ROW, by_hand=True)  # for a row that may be a real page's only trace
