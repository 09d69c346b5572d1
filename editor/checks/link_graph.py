"""The links between a page's language versions, which no entry can be checked for alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from editor.checks.duplicates import Duplicates
from editor.checks.rule import Context, Rule, Subject
from editor.model.entry import Entry, column
from editor.model.extensions import targets_of


class LinkGraph:
    subject: Subject = "links"

    def __init__(self, urls: Duplicates, no_self: Rule, no_return: Rule) -> None:
        self.unreturned: set[int] = set()  # ids of entries with a link to a listed page that doesn't link back
        self.selfless: set[int] = set()
        self.hits = {no_self: self.selfless, no_return: self.unreturned}
        self._urls = urls
        self._pages: dict[int, tuple[str | None, frozenset[str]]] = {}  # id -> its URL, and those it links to
        self._inbound: dict[str, set[int]] = defaultdict(set)
        self._unsettled: set[int] = set()
        self._touched: list[Sequence[Entry]] = []

    def __bool__(self) -> bool:
        return bool(self._pages)

    def linking_to(self, locs: Iterable[str | None]) -> set[int]:
        return set().union(*(self._inbound.get(loc, ()) for loc in locs if loc))

    def is_listed(self, loc: str) -> bool:
        return self._urls.holder_of(loc) is not None

    def listing(self, loc: str) -> set[int]:
        return self._urls.sharing(loc)

    def add(self, entries: Sequence[Entry], _: Context) -> None:
        for entry in compress(entries, column(entries, "extensions")):
            if targets := targets_of(entry):
                self._pages[entry.id] = entry.loc, targets
                self._unsettled.add(entry.id)
                for href in targets:
                    self._inbound[href].add(entry.id)
        self._touched.append(entries)

    def remove(self, entries: Sequence[Entry]) -> None:
        for key in filter(self._pages.__contains__, column(entries, "id")):
            for href in self._pages.pop(key)[1]:
                self._inbound[href].discard(key)
            self.unreturned.discard(key)
            self.selfless.discard(key)
        self._touched.append(entries)

    def settle(self) -> None:
        """Looks again at the entries that changed, and at those that link to them. An unlisted target is unknown."""
        if not self._pages.keys() <= self._unsettled:
            self._unsettled.update(*(self.linking_to(column(entries, "loc")) for entries in self._touched))
        for key in filter(self._pages.__contains__, self._unsettled):
            loc, targets = self._pages[key]
            (self.selfless.discard if loc in targets else self.selfless.add)(key)
            (self.unreturned.add if any(self._ignoring(loc, targets)) else self.unreturned.discard)(key)
        self._unsettled.clear()
        self._touched.clear()

    def _ignoring(self, loc: str | None, targets: frozenset[str]) -> Iterator[str]:
        answering = self._inbound.get(loc or "", ())
        for href in targets:
            holder = self._urls.holder_of(href)
            if (
                href != loc
                and holder is not None
                and holder not in answering
                and self.listing(href).isdisjoint(answering)
            ):
                yield href
