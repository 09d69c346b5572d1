"""An old page with the new one that it may have become, and the evidence for that."""

from collections.abc import Iterator
from enum import Flag, auto
from typing import NamedTuple

from editor.base.translation import tr
from editor.base.words import quoted
from editor.moves.pairing.page import Page
from editor.moves.pairing.pattern import name_of_the_pattern
from editor.moves.pairing.words import is_a_phrase, terms_of

_WORDS_NAMED = 3


class Evidence(Flag):
    """What speaks for a pair."""

    NONE = 0
    EDITED = auto()  # the user changed the URL in the editor
    SPELLING = auto()  # only the host, the case, the ending or the like differs
    PATTERN = auto()
    PATH = auto()  # it has the same words, as `/shop-roses` and `/shop/roses` do
    NAME = auto()
    TITLE = auto()
    NAME_IS_TITLE = auto()
    ID = auto()
    WORDS = auto()
    NEIGHBOURS = auto()  # they went to the new page's folder
    FOLDER = auto()  # the new page is the folder that its neighbours, or the pages below it, went to


class Pair(NamedTuple):
    """An old page and a new one. Only a sure pair is used without a person's word."""

    old: Page
    new: Page
    evidence: Evidence
    is_sure: bool = False

    @property
    def why(self) -> str:
        return " ".join(self._reasons())

    def _reasons(self) -> Iterator[str]:
        if Evidence.PATTERN in self.evidence:
            yield tr("Follows the pattern {pattern}.", pattern=name_of_the_pattern(self.old, self.new))
        if Evidence.WORDS in self.evidence:
            yield tr("Shares {words}.", words=", ".join(map(quoted, self._shared_words()[:_WORDS_NAMED])))
        yield from (sentence for evidence, sentence in _SENTENCES.items() if evidence in self.evidence)

    def _shared_words(self) -> list[str]:
        """The longest first, since those say most."""
        theirs = self.new.terms
        own = dict.fromkeys(self.old.name_words + self.old.title_words)
        return sorted((word for word in own if not theirs.isdisjoint(terms_of([word]))), key=len, reverse=True)


_SENTENCES = {
    Evidence.EDITED: tr("You changed its URL."),
    Evidence.SPELLING: tr("The same path, but for its host, case, ending or hyphens."),
    Evidence.PATH: tr("Same words in the path."),
    Evidence.NAME: tr("Same name."),
    Evidence.TITLE: tr("Same title."),
    Evidence.NAME_IS_TITLE: tr("The name of one is the title of the other."),
    Evidence.ID: tr("Same number."),
    Evidence.NEIGHBOURS: tr("In the folder of its neighbours."),
    Evidence.FOLDER: tr("The folder that its neighbours are in."),
}


def evidence_in_the_pages(old: Page, new: Page) -> Evidence:
    """What the two have in common, whatever other pages did."""
    found = Evidence.NONE
    if old.path_words == new.path_words and is_a_phrase(old.path_words):
        found |= Evidence.PATH
    if old.slug and old.slug == new.slug and (old.name_words == new.name_words or is_a_phrase(old.slug)):
        found |= Evidence.NAME
    if old.title_words and old.title_words == new.title_words:
        found |= Evidence.TITLE
    if not found and ((old.slug and old.slug == new.title_words) or (new.slug and new.slug == old.title_words)):
        found |= Evidence.NAME_IS_TITLE
    if not set(old.ids).isdisjoint(new.ids):
        found |= Evidence.ID
    return found


def have_other_titles(old: Page, new: Page) -> bool:
    """Whether both titles are known, and have no word in common."""
    return bool(old.title and new.title) and terms_of(old.title_words).isdisjoint(terms_of(new.title_words))


def is_a_reused_number(old: Page, new: Page) -> bool:
    """A new system may have given a page's number to another."""
    return old.names[-1].isdigit() and have_other_titles(old, new)


def have_other_dates(old: Page, new: Page) -> bool:
    """`/2024/report` is not the new address of `/2023/report`, nor `/2024/11/news` that of `/2024/01/news`."""
    was = old.dates
    now = new.dates if was else []
    return bool(now) and not any(one[: len(other)] == other[: len(one)] for one in was for other in now)
