"""What the sure pairs, and the pages that have stayed, say about the pages that are left."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from editor.moves.pairing.page import Names, Page
from editor.moves.pairing.pair import Pair

_FOLDERS_KEPT = 3
_NAMES_OF_PARALLEL_FOLDERS = 3


class KnownMoves:
    """Which new pages are accounted for, and in which new folders each old folder's pages are."""

    def __init__(self, sure: Collection[Pair], new: Sequence[Page]) -> None:
        moves = [(page, page) for page in new if page.has_stayed] + [(pair.old, pair.new) for pair in sure]
        self.taken = {now for _, now in moves}
        counts: dict[Names, Counter[Names]] = defaultdict(Counter)
        for (was, now), count in Counter((was.folder, now.folder) for was, now in moves).items():
            counts[was][now] = count
        self._shares = {was: _shares_of(folders) for was, folders in counts.items()}
        self._names: dict[Names, set[str]] = defaultdict(set)
        for page in new:
            self._names[page.folder].add(page.names[-1])
        self._parallel: dict[tuple[Names, Names], bool] = {}
        self._folders = {folder[:depth] for folder in self._names for depth in range(1, len(folder) + 1)}

    def beside(self, page: Page) -> Mapping[Names, float]:
        """The folders that the pages beside it are in, each with its share of them."""
        return self._shares.get(page.folder, {})

    def below(self, page: Page) -> Mapping[Names, float]:
        """The same for the pages in the folder of which it is the own page."""
        return self._shares.get(page.names, {})

    def is_in_a_sibling(self, old: Page, new: Page) -> bool:
        """`/code/python/setup` is not the new `/guides/java/setup`, if there is a `/code/java/`.

        Nor is `/women/shoes` the new `/men/shoes`, if those two folders share other names.
        """
        if old.folder != new.folder and self._are_parallel(old.folder, new.folder):
            return True
        lost = [name for name in old.folder[1:] if name not in new.names]
        siblings = ((*new.names[:depth], name) for depth in range(1, len(new.folder)) for name in lost)
        return any(sibling in self._folders and sibling != old.names[: len(sibling)] for sibling in siblings)

    def _are_parallel(self, one: Names, other: Names) -> bool:
        if (one, other) not in self._parallel:
            self._parallel[one, other] = len(self._names[one] & self._names[other]) >= _NAMES_OF_PARALLEL_FOLDERS
        return self._parallel[one, other]


def _shares_of(folders: Counter[Names]) -> dict[Names, float]:
    total = folders.total() + 1  # so that one neighbour counts for less than ten
    return {folder: count / total for folder, count in folders.most_common(_FOLDERS_KEPT)}
