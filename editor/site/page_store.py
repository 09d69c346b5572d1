"""The records of pages, found by any spelling of their URL."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from editor.model.values.page_key import page_key, page_keys
from editor.site.verdict import Verdict, verdict_of

if TYPE_CHECKING:
    from editor.site.page_record import PageRecord  # its library is slow to import, and most runs ask no page

_FEWEST_TO_BE_USUAL = 3


class PageStore:
    """Keeps the latest record for each page key.

    A spelling that was requested keeps its own record too, since some servers redirect from one spelling to another.
    """

    def __init__(self, pages: Iterable["PageRecord"] = ()) -> None:
        self._by_url: dict[str, PageRecord] = {}
        self._by_key: dict[str, PageRecord] = {}
        self._days: Counter[str] = Counter()  # of the Last-Modified headers
        self.usual_day: str | None = None  # the day that most headers give: an upload's date, not a change's
        self.add(list(pages))

    def __iter__(self) -> Iterator["PageRecord"]:
        return iter(self._by_url.values())

    def __len__(self) -> int:
        return len(self._by_url)

    def record_of(self, url: str | None) -> "PageRecord | None":
        if not url or not self._by_url:
            return None
        return self._by_url.get(url) or self._by_key.get(page_key(url))

    def verdict_of(self, url: str | None) -> Verdict | None:
        page = self.record_of(url)
        return verdict_of(page) if page else None

    def add(self, pages: Collection["PageRecord"]) -> None:
        by_url = {page.url: page for page in pages}
        self._days.subtract(_days_of(self._by_url[url] for url in by_url if url in self._by_url))
        self._days.update(_days_of(by_url.values()))
        day, count = next(iter(self._days.most_common(1)), (None, 0))
        self.usual_day = day if count >= _FEWEST_TO_BE_USUAL and count * 2 > self._days.total() else None
        self._by_url.update(by_url)
        self._by_key.update(zip(page_keys(list(by_url)), by_url.values(), strict=True))

    def add_spelling(self, url: str, page: "PageRecord") -> None:
        """Lets an address find a page that it has proved to be, as `/index.html` may be the home page."""
        self._by_key[page_key(url)] = page


def _days_of(pages: Iterable["PageRecord"]) -> list[str]:
    return [page.modified[:10] for page in pages if page.modified]
