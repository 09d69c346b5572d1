"""Which pages have changed in their own content since the last crawl. Text that many pages share is no page's own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from editor.site.page_record import PageRecord

Part = Literal["wording", "figures"]

_MANY_PAGES, _FEWEST_OF_A_SMALL_SITE = 5, 3
_FEWEST_FOR_A_REDESIGN = 10
# Passages are counted among so many pages at a time. Among far more, their short checksums would be shared by chance.
_CHANGED_AT_ONCE, _SAMPLE_SIZE = 2000, 500


class Revision(NamedTuple):
    """A page whose fingerprint differs from the stored one."""

    before: PageRecord
    now: PageRecord

    def differs_in(self, part: Part) -> bool:
        return bool(getattr(self.before.fingerprint, part) != getattr(self.now.fingerprint, part))

    def changed_passages(self, part: Part) -> set[int]:
        return _passages_of(self.before, part) ^ _passages_of(self.now, part)


class ContentChanges:
    """Tells a page's own changes from those of the whole site."""

    def __init__(self, pages: Sequence[PageRecord], compared: int, last_crawl: float | None) -> None:
        """`compared` of this crawl's `pages` were stored too. Those of the last crawl were `seen` at `last_crawl`."""
        self._pages, self._compared, self._last_crawl = pages, compared, last_crawl
        self._many = min(_MANY_PAGES, max(_FEWEST_OF_A_SMALL_SITE, compared // 2))

    def changed_urls(self, revisions: Sequence[Revision]) -> set[str]:
        """A change to nearly all pages is a redesign, and numbers that change on most pages are counters."""
        reworded = self._with_own_changes(revisions, "wording")
        recounted = self._with_own_changes(revisions, "figures") - reworded
        is_redesigned = len(reworded) >= max(_FEWEST_FOR_A_REDESIGN, 0.9 * self._compared)
        has_counters = len(recounted) * 2 > self._compared - len(reworded)
        return (set() if is_redesigned else reworded) | (set() if has_counters else recounted)

    def _with_own_changes(self, revisions: Sequence[Revision], part: Part) -> set[str]:
        differing = sorted((one for one in revisions if one.differs_in(part)), key=lambda one: one.now.url)
        with_passages = [one for one in differing if one.before.passages and one.now.passages]
        changed = set(self._unlike_their_neighbours(with_passages, part))
        # A page that the last crawl missed has changes now that the others had then.
        if missed := [one for one in with_passages if one.before.seen != self._last_crawl and one.now.url in changed]:
            changed.difference_update(self._with_nothing_new(missed, part))
        # Version 1 kept no passages. Then a change counts only if too few pages have one for it to be a shared box.
        without_passages = [one.now.url for one in differing if not (one.before.passages and one.now.passages)]
        if len(without_passages) < max(self._many, self._compared // 10):
            changed.update(without_passages)
        return changed

    def _unlike_their_neighbours(self, revisions: Sequence[Revision], part: Part) -> Iterator[str]:
        """The pages with a change that few others have, unlike that of a box of the latest posts."""
        for start in range(0, len(revisions), _CHANGED_AT_ONCE):
            end = start + _CHANGED_AT_ONCE
            neighbours = revisions[:end][-_CHANGED_AT_ONCE:]  # a short last group is filled up from the one before
            pages_with = Counter(passage for one in neighbours for passage in one.changed_passages(part))
            for one in revisions[start:end]:
                if any(pages_with[passage] < self._many for passage in one.changed_passages(part)):
                    yield one.now.url

    def _with_nothing_new(self, revisions: Sequence[Revision], part: Part) -> Iterator[str]:
        """The pages that have gained only such passages as many pages have."""
        sample = self._pages[:: len(self._pages) // _SAMPLE_SIZE + 1]
        pages_with = Counter(passage for page in sample for passage in _passages_of(page, part))
        for one in revisions:
            gained = _passages_of(one.now, part) - _passages_of(one.before, part)
            if all(pages_with[passage] >= self._many for passage in gained):
                yield one.now.url


def _passages_of(page: PageRecord, part: Part) -> set[int]:
    return set(memoryview(getattr(page.passages, part)).cast("H")) if page.passages else set()
