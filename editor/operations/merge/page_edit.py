"""One edit of one page, with the value that it replaced. Recipes and the kept edits store it."""

from collections.abc import Container, Iterable, Sequence
from typing import Literal, NamedTuple

import msgspec

from editor.model.document import Document
from editor.model.entry import Entry, column
from editor.model.protocol import Field
from editor.model.values.page_key import page_key, page_keys

# `markup` is the entry's XML without its values, and `gap` is the text above it. `head` and `foot` are a file's.
Aspect = Field | Literal["extensions", "markup", "gap", "file", "head", "foot"]
Values = dict[Aspect, str]  # one that is not set is left out
Action = Literal["change", "add", "delete", "frame"]
EditName = tuple[str, str, int, int]


class Copy(NamedTuple):
    """Which row of a page that is listed several times, before and after the edit. Rows count from 1, and 0 is none."""

    nth_before: int
    count_before: int
    nth_after: int
    count_after: int

    def inverse(self) -> "Copy":
        return Copy(self.nth_after, self.count_after, self.nth_before, self.count_before)


class PageEdit(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, rename="kebab", gc=False):
    """A page that was added or deleted, or a change to one aspect of a page or of a file's frame."""

    url: str  # before the edit. For a frame, it is the file's name.
    action: Action = "change"
    was: Values = {}
    now: Values = {}
    after: str = ""  # the URL above a page that comes or goes, or '' at the top of its file
    copy: Copy | None = None
    moved_to: str = ""  # for an added URL that the generator lists too: the URL that the other edits give that row
    time: float = 0
    is_on: bool = True

    @property
    def aspects(self) -> list[Aspect]:
        return list(self.now | self.was)

    @property
    def subject(self) -> str:
        """The aspect that it changes, or else its action."""
        return self.action if self.action in ("add", "delete") else next(iter(self.now or self.was))

    @property
    def name(self) -> EditName:
        """What a later edit shares with the one that it replaces."""
        nth_before, _, nth_after, _ = self.copy or (0, 0, 0, 0)
        return page_key(self.url), self.subject, nth_before, nth_after

    @property
    def new_url(self) -> str | None:
        """The URL that it gives its page, if that makes it another page."""
        url = self.now.get("loc") if self.action == "change" else None
        return url if url and page_key(url) != page_key(self.url) else None


def inverses_of(edits: Sequence[PageEdit]) -> list[PageEdit]:
    """The edits that take these back."""
    new_urls = {edit.url: url for edit in edits if (url := edit.new_url)}
    opposites: dict[Action, Action] = {"add": "delete", "delete": "add"}
    return [
        PageEdit(
            new_urls.get(edit.url, edit.url),
            opposites.get(edit.action, edit.action),
            was=edit.now,
            now=edit.was,
            after=edit.after,
            copy=edit.copy and edit.copy.inverse(),
        )
        for edit in edits
    ]


def keys_of(entries: Iterable[Entry]) -> Sequence[str]:
    return page_keys(list(column(entries, "loc")))


def entries_by_key(document: Document, wanted: Container[str]) -> dict[str, list[Entry]]:
    """The entries of each wanted page that the document lists, in their order."""
    found: dict[str, list[Entry]] = {}
    for key, entry in zip(keys_of(document.entries), document.entries, strict=True):
        if key in wanted:
            found.setdefault(key, []).append(entry)
    return found
