"""What the user has decided about a move. It is kept with the old site, whose addresses don't change any more."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import msgspec

from editor.files.stored_json import StoredFormat, read_stored, write_stored
from editor.site.site_folder import SiteFolder

Action = Literal["redirect", "gone", "leave"]


class Decision(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """What becomes of one old page."""

    url: str
    action: Action
    target: str = ""
    was_listed: bool = False  # the target was a page of the new sitemap, so it is missed if a newer one lacks it
    edited_to: str = ""  # the URL that the page had been given in the editor when this was decided
    is_imported: bool = False  # it counts even if the old sitemap doesn't list the page


class DecisionChange(NamedTuple):
    """New decisions by page key, and patterns that are switched on or off, by name. None takes a decision back."""

    pages: Mapping[str, Decision | None]
    patterns: Mapping[str, bool | None]

    def then(self, later: "DecisionChange") -> "DecisionChange":
        return DecisionChange({**self.pages, **later.pages}, {**self.patterns, **later.patterns})


NO_CHANGE = DecisionChange({}, {})


class Decisions(StoredFormat):
    """All the decisions about one site."""

    pages: dict[str, Decision] = msgspec.field(default_factory=dict)
    patterns: dict[str, bool] = msgspec.field(default_factory=dict)

    def inverse_of(self, change: DecisionChange) -> DecisionChange:
        pages = {key: self.pages.get(key) for key in change.pages}
        return DecisionChange(pages, {name: self.patterns.get(name) for name in change.patterns})

    def apply(self, change: DecisionChange) -> None:
        self.pages = {key: one for key, one in {**self.pages, **change.pages}.items() if one is not None}
        self.patterns = {name: on for name, on in {**self.patterns, **change.patterns}.items() if on is not None}


def kept_decisions(site: str) -> Decisions:
    return read_stored(SiteFolder(site).path / "moves.json", Decisions) or Decisions()


def keep(site: str, change: DecisionChange) -> None:
    """Reads the decisions afresh, so that another window's stay."""
    decisions = kept_decisions(site)
    decisions.apply(change)
    write_stored(SiteFolder(site).path / "moves.json", decisions)
