"""What a bulk operation is: plain data that can plan its Change. A recipe stores it as it is."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import msgspec

from editor.base.progress import Progress, batches, no_progress
from editor.base.translation import trn
from editor.base.words import shortened
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import set_values
from editor.model.entry import Entry, column
from editor.model.protocol import Field
from editor.model.values import dates
from editor.operations.scope import Scope
from editor.working.working_copy import WorkingCopy


class ChangedCell(NamedTuple):
    """A line of a preview."""

    url: str
    what: str
    before: str
    after: str


class Outcome(NamedTuple):
    """The Change that an operation has planned, and what a preview says about it."""

    change: Change
    notes: Sequence[str] = ()  # for the user to read before applying it
    shares: Sequence[int] = ()  # how many rows each of an operation's rules took
    doubtful: Collection[int] = ()  # the ids of the changed entries that a person should look at closely
    heirs: Mapping[int, int] | None = None  # for the id of each deleted duplicate, the row that stays
    cells: Sequence[ChangedCell] = ()  # of images, videos, news or languages, which say more than their pages' XML


@dataclass(frozen=True)
class Run:
    """One use of an operation: the working copy and the rows that it is for."""

    working: WorkingCopy
    scope: Scope
    progress: Progress = no_progress
    replaying: bool = False

    @property
    def document(self) -> Document:
        return self.working.document

    @property
    def rows(self) -> Sequence[int]:
        return self.scope.rows

    def values(self, field: Field) -> list[Any]:
        values: list[Any] = []
        for batch in batches(self.rows, no_progress):
            values += column(self.document.at(batch), field)
        return values

    def setting(self, field: Field, values: Iterable[str | None]) -> Change:
        return set_values(self.document, self.rows, field, values, self.progress)

    def rewriting(self, field: Field, rewrite: Callable[[str | None], str | None]) -> Change:
        """The Change that rewrites one field of the rows. `rewrite` is called once for each distinct value."""
        old = self.values(field)
        new = {value: rewrite(value) for value in set(old)}
        return self.setting(field, [new[value] for value in old])

    def sparing_newer_dates(
        self, entries: Iterable[Entry], wanted: Iterable[str | None]
    ) -> tuple[list[str | None], list[str]]:
        """The dates to write, and a note if any old ones are kept. A replay never replaces a date with an older one."""
        pairs = [(entry.lastmod, date) for entry, date in zip(entries, wanted, strict=False)]
        newer = {pair for pair in set(pairs) if self.replaying and dates.is_newer(*pair)}
        kept = sum(pair in newer for pair in pairs)
        notes = [trn("Kept {count} newer date.", "Kept {count} newer dates.", kept)] if kept else []
        return [old if (old, new) in newer else new for old, new in pairs], notes


def not_listed(urls: Collection[str]) -> str:
    return trn(
        "Not in the sitemap: {count} URL, such as {urls}.",
        "Not in the sitemap: {count} URLs, such as {urls}.",
        len(urls),
        urls=shortened(min(urls)),
    )


class Operation(msgspec.Struct, forbid_unknown_fields=True, tag_field="operation", rename="kebab"):
    """The base of all operations. A subclass's tag and fields are part of the recipe format.

    Creating one with bad settings raises a SitemapError.
    """

    edits_items: ClassVar[bool] = False  # images, videos, news or languages, so it heeds the `items` of its Scope

    @property
    def title(self) -> str:
        raise NotImplementedError

    def plan(self, run: Run) -> Outcome:
        raise NotImplementedError
