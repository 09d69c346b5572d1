"""Which pages have changed in their own content since the last crawl."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from editor.site.page_record import PageRecord

Part = Literal["wording", "figures"]

_MANY_PAGES, _FEWEST_OF_A_SMALL_SITE = 5, 3
_FEWEST_FOR_A_REDESIGN = 10
_COMPARED_AT_ONCE = 2000  # which bounds the memory. They are neighbours by URL, and so share their boxes.


class Revision(NamedTuple):
    """A page whose fingerprint differs from that of the last crawl."""

    before: PageRecord
    now: PageRecord

    def differs_in(self, part: Part) -> bool:
        return bool(getattr(self.before.fingerprint, part) != getattr(self.now.fingerprint, part))

    def changed_passages(self, part: Part) -> set[int]:
        """The checksums of the passages that have come or gone."""
        before, now = (set(memoryview(getattr(page.passages, part)).cast("H")) for page in self)
        return before ^ now


def changed_pages(revisions: Sequence[Revision], compared: int) -> set[str]:
    """The URLs of the pages that have really changed, of the `compared` pages that both crawls have read.

    A change to nearly all pages is a redesign, and numbers that change on most pages are counters.
    """
    reworded = set(_with_changes_of_their_own(revisions, "wording", compared))
    recounted = set(_with_changes_of_their_own(revisions, "figures", compared)) - reworded
    is_redesigned = len(reworded) >= max(_FEWEST_FOR_A_REDESIGN, 0.9 * compared)
    has_counters = len(recounted) * 2 > compared - len(reworded)
    return (set() if is_redesigned else reworded) | (set() if has_counters else recounted)


def _with_changes_of_their_own(revisions: Sequence[Revision], part: Part, compared: int) -> Iterator[str]:
    """Text that comes to or leaves many pages at once, as in a box of the latest posts, is no page's own."""
    many = min(_MANY_PAGES, max(_FEWEST_OF_A_SMALL_SITE, compared // 2))
    differing = sorted((one for one in revisions if one.differs_in(part)), key=lambda one: one.now.url)
    with_passages = [one for one in differing if one.before.passages and one.now.passages]
    for start in range(0, len(with_passages), _COMPARED_AT_ONCE):
        group = with_passages[start : start + _COMPARED_AT_ONCE]
        # The last group may be too small to show what is shared, so the pages before it fill it up.
        neighbours = with_passages[: start + _COMPARED_AT_ONCE][-_COMPARED_AT_ONCE:]
        pages_with = Counter(passage for one in neighbours for passage in one.changed_passages(part))
        for one in group:
            if any(pages_with[passage] < many for passage in one.changed_passages(part)):
                yield one.now.url
    # Version 1 kept no passages. Then a change counts only if too few pages have one for it to be a shared box.
    without_passages = [one.now.url for one in differing if not (one.before.passages and one.now.passages)]
    if len(without_passages) < max(many, compared // 10):
        yield from without_passages
