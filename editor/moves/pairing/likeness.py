"""Ranks the new pages that an old one may have become, by their rare words and by where its neighbours are."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from editor.moves.pairing.known_moves import KnownMoves
from editor.moves.pairing.page import Names, Page, words_of_a_folder
from editor.moves.pairing.pair import Evidence, Pair, evidence_in_the_pages
from editor.moves.pairing.words import Words

_PAGES_COUNTED = 60  # for each old page, so that the time grows in proportion
_COMMONEST_TERM = 1500
_PAGES_SCORED = 8
_SMALL_FOLDER = 15

# What each sign adds to a score. The pages' own words add up to 1.
_FOR_THE_FOLDERS = 0.5
_FOR_THE_NEIGHBOURS = 0.3
_FOR_THE_PAGES_BELOW = 0.6
_FOR_THE_NAME_OR_TITLE = 0.15
_IF_TAKEN = 0.6  # the share of its score that a page keeps which has stayed, or is another's sure target
_PLAUSIBLE = 0.3


class Candidate(NamedTuple):
    """A new page, and how well it fits."""

    is_plausible: bool  # the two pages are alike in themselves. Lying near each other is not enough.
    score: float
    page: Page


class Likeness:
    """An index of the new pages by their terms."""

    def __init__(self, new: Sequence[Page], known: KnownMoves) -> None:
        self._pages = [page for page in new if not page.is_home]  # Google takes a redirect there for a soft 404
        self._known = known
        self._terms = [page.terms for page in self._pages]
        self._holders: dict[str, set[int]] = defaultdict(set)
        self._free_pages: dict[Names, list[int]] = defaultdict(list)
        self._by_names = {page.names: number for number, page in enumerate(self._pages)}
        for number, (page, terms) in enumerate(zip(self._pages, self._terms, strict=True)):
            for term in terms:
                self._holders[term].add(number)
            if page not in known.taken:
                self._free_pages[page.folder].append(number)
        self._pages_under = Counter[str]()  # by each word of their folders
        for folder, count in Counter(page.folder for page in self._pages).items():
            self._pages_under.update(dict.fromkeys(words_of_a_folder(folder[1:]), count))
        size = len(self._pages) + 1
        self._weights = {term: math.log(1 + size / len(holders)) for term, holders in self._holders.items()}
        self._weight_of_an_unknown_term = math.log(1 + size)
        self._sizes = [sum(map(self._weights.__getitem__, terms)) for terms in self._terms]

    def ranked(self, old: Page) -> list[Candidate]:
        """The plausible ones first."""
        terms = old.terms
        size = sum(self._weights.get(term, self._weight_of_an_unknown_term) for term in terms)
        beside, below = self._known.beside(old), self._known.below(old)
        folder_weights = self._weights_of(old.folder)
        candidates = []
        for number in sorted(self._with_its_words(terms) | self._near(old)):
            new = self._pages[number]
            shared = sum(map(self._weights.__getitem__, terms & self._terms[number]))
            score = shared / math.sqrt(size * self._sizes[number]) if shared else 0
            if old.name_words == new.name_words:
                score += _FOR_THE_NAME_OR_TITLE
            if old.title_words and old.title_words == new.title_words:
                score += _FOR_THE_NAME_OR_TITLE
            if below:
                score += _FOR_THE_PAGES_BELOW * below.get(new.names, 0)
            is_plausible = score >= _PLAUSIBLE
            if folder_weights:
                score += _FOR_THE_FOLDERS * _share_of(folder_weights, new.path_words)
            if beside:
                score += _FOR_THE_NEIGHBOURS * (beside.get(new.folder) or beside.get(new.names, 0) / 2)
            candidates.append(Candidate(is_plausible, score * _IF_TAKEN if new in self._known.taken else score, new))
        return sorted(candidates, key=attrgetter("is_plausible", "score"), reverse=True)

    def pair(self, old: Page, new: Page) -> Pair:
        evidence = evidence_in_the_pages(old, new)
        if not evidence and not old.terms.isdisjoint(new.terms):
            evidence = Evidence.WORDS
        beside = self._known.beside(old)
        if new.names in beside or new.names in self._known.below(old) or new.names == old.folder:
            evidence |= Evidence.FOLDER
        elif new.folder in beside and (len(new.folder) > 1 or not evidence):
            evidence |= Evidence.NEIGHBOURS
        return Pair(old, new, evidence)

    def _weights_of(self, folder: Names) -> dict[str, float]:
        """The words of an old folder that new folders have too. The rarer weigh more, and all together weigh 1."""
        counts = {word: count for word in words_of_a_folder(folder[1:]) if (count := self._pages_under[word])}
        weights = {word: math.log((len(self._pages) + 1) / count) for word, count in counts.items()}
        total = sum(weights.values()) + 1
        return {word: weight / total for word, weight in weights.items()}

    def _with_its_words(self, terms: set[str]) -> set[int]:
        """Of the pages that have one of its rare terms, or several common ones, those that have most."""
        rarest_first = sorted((self._holders[term] for term in sorted(terms) if term in self._holders), key=len)
        pool: set[int] = set()
        for place, holders in enumerate(rarest_first):
            if len(pool) + len(holders) > _PAGES_COUNTED:
                pool |= _having_several(rarest_first[place:])
                break
            pool |= holders
        counts = Counter(chain.from_iterable(pool & holders for holders in rarest_first))
        return set(sorted(counts, key=counts.__getitem__, reverse=True)[:_PAGES_SCORED])

    def _near(self, old: Page) -> set[int]:
        """The folders that its neighbours are in, and the free pages of those that are small."""
        beside = self._known.beside(old)
        folders = (*beside, *self._known.below(old), old.folder)
        near = {self._by_names[folder] for folder in folders if folder in self._by_names}
        for folder in beside:
            if len(free := self._free_pages.get(folder, ())) <= _SMALL_FOLDER:
                near.update(free)
        return near


def _having_several(rarest_first: Sequence[set[int]]) -> set[int]:
    """The pages that have the first term and as many of the next as it takes to make them few."""
    found = rarest_first[0]
    if len(found) > _COMMONEST_TERM:
        return set()
    for holders in rarest_first[1:]:
        if len(found) > _PAGES_SCORED:
            found = found & holders or found
    return found if len(found) <= _PAGES_COUNTED else set()


def _share_of(weights: Mapping[str, float], words: Words) -> float:
    return sum(weight for word, weight in weights.items() if word in words)
