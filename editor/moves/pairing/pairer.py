"""The one pairing of a site's old pages with its new ones."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from editor.base.progress import Progress, batches, no_progress, stage
from editor.moves.pairing.known_moves import KnownMoves
from editor.moves.pairing.likeness import Likeness
from editor.moves.pairing.namesakes import pairs_by_pattern
from editor.moves.pairing.page import Page, pages_by, pages_of
from editor.moves.pairing.pair import Evidence, Pair, is_a_reused_number
from editor.moves.pairing.twins import pairs_of_twins

_MOST_SPELLINGS = 20


class Pairing:
    """The sure pairs, and on request the candidates for any page. Each step takes the pages that the last has left."""

    def __init__(
        self,
        old_urls: Sequence[str],
        new_urls: Sequence[str],
        titles: Sequence[Mapping[str, str]] = ({}, {}),
        progress: Progress = no_progress,
    ) -> None:
        """`titles` has those of the old and the new site, by page key."""
        self.old, self.new = pages_of(old_urls, new_urls, titles, stage(progress, 0, 0.3))
        self.gone = [page for page in self.old if not page.has_stayed]
        self.sure: dict[Page, Pair] = {}
        self._add(_respelt(self.old, self.new))
        if left := self._left():
            self._add(pairs_by_pattern(left, self.old, self.new, stage(progress, 0.3, 0.6)))
        if left := self._left():
            self._add(pairs_of_twins(left, self.old, self.new, self._known(), stage(progress, 0.6, 1)))

    def likeliest(self, progress: Progress = no_progress) -> dict[Page, Pair]:
        """A doubtful pair for each page that has no sure one, unless nothing fits it."""
        pairs = {}
        for batch in batches(self._left(), progress, 500):
            for page in batch:
                best = next(iter(self._likeness.ranked(page)), None)
                if best and best.is_plausible:
                    pairs[page] = self._likeness.pair(page, best.page)
        return pairs

    def candidates_for(self, page: Page) -> list[Pair]:
        """The likeliest first, however unlikely that is."""
        return [self._likeness.pair(page, candidate.page) for candidate in self._likeness.ranked(page)]

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self.new, self._known())

    def _add(self, pairs: Iterable[Pair]) -> None:
        self.sure.update((pair.old, pair) for pair in pairs)

    def _left(self) -> list[Page]:
        return [page for page in self.gone if page not in self.sure]

    def _known(self) -> KnownMoves:
        return KnownMoves(self.sure.values(), self.new)


def _respelt(old: Sequence[Page], new: Sequence[Page]) -> Iterator[Pair]:
    """The pages whose addresses differ only in host, scheme, case, ending, or what is between their words."""
    by_names = pages_by(lambda page: [page.names], new)
    spellings = Counter(names for names, _ in {(page.names, page.path) for page in old})
    for page in (page for page in old if not page.has_stayed):
        found = by_names.get(page.names, [])[:_MOST_SPELLINGS]
        if len(found) > 1 or spellings[page.names] > 1:  # a short link may differ from another by its case alone
            found = [other for other in found if other.path == page.path]
        if len(found) > 1:
            found = [other for other in found if other.ending == page.ending]
        if len(found) == 1 and not is_a_reused_number(page, found[0]):
            yield Pair(page, found[0], Evidence.SPELLING, is_sure=True)
