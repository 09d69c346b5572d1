"""Which entries list the same page."""

from collections.abc import Sequence
from itertools import repeat

from editor.model.document import Document
from editor.model.entry import Entry, column
from editor.model.page_key import page_key, page_keys


class Duplicates:
    """Knows the entries of each page, in whatever spelling it is asked for."""

    def __init__(self) -> None:
        self.later: set[int] = set()  # ids of the entries whose page an earlier row has
        self._holder: dict[str, int] = {}  # for each page's key, the id of its first entry, once settled
        self._shared: dict[str, set[int]] = {}
        self._unsettled: set[str] = set()
        self._later_twin: dict[frozenset[str], int] = {}  # for keys that differ by a final slash, the later page's id
        self._unsettled_twins: set[str] = set()

    @property
    def later_twins(self) -> set[int]:
        """The ids of the entries whose page an earlier row has but for a final slash."""
        return set(self._later_twin.values())

    @property
    def groups(self) -> list[set[int]]:
        """The ids of the entries of each page that has several."""
        return list(self._shared.values())

    def is_listed(self, url: str) -> bool:
        return page_key(url) in self._holder

    def is_shared(self, url: str) -> bool:
        return bool(self._shared) and page_key(url) in self._shared

    def listing(self, url: str) -> set[int]:
        """The ids of all entries of this page."""
        return self.with_key(page_key(url))

    def first_of(self, url: str) -> int | None:
        return self._holder.get(page_key(url))

    def twin_of(self, url: str) -> int | None:
        """The first entry of the page with a final slash if this one has none, and the reverse."""
        return self._holder.get(_twin_keys([page_key(url)])[0])

    def with_key(self, key: str) -> set[int]:
        return self._shared.get(key) or ({self._holder[key]} if key in self._holder else set())

    def add(self, entries: Sequence[Entry]) -> None:
        keys, ids = page_keys(list(column(entries, "loc"))), list(column(entries, "id"))
        holders = list(map(self._holder.setdefault, keys, ids))
        self._holder.pop("", None)  # rows without a URL list no page
        self._unsettled_twins.update(filter(self._holder.__contains__, _twin_keys(keys)))
        if holders == ids:
            return
        for key, own, holder in zip(keys, ids, holders, strict=True):
            if holder != own and key:
                self._shared.setdefault(key, {holder}).add(own)
                self._unsettled.add(key)

    def remove(self, entries: Sequence[Entry]) -> None:
        for key, own in zip(page_keys(list(column(entries, "loc"))), column(entries, "id"), strict=True):
            if self._later_twin:
                self._unsettled_twins.add(key)
            group = self._shared.get(key)
            if group is None:
                self._holder.pop(key, None)
                continue
            group.remove(own)
            self.later.discard(own)
            self._holder[key] = group.pop()
            self._unsettled.add(key)
            if group:
                group.add(self._holder[key])
            else:
                del self._shared[key]
                self.later.discard(self._holder[key])

    def settle(self, document: Document) -> None:
        """Works out which of each group comes first, once a whole Change is applied."""
        for key in filter(self._shared.__contains__, self._unsettled):
            group = self._shared[key]
            self.later |= group
            self._holder[key] = min(group, key=document.rows_by_id.__getitem__)
            self.later.remove(self._holder[key])
        self._unsettled.clear()
        keys = list(self._unsettled_twins)
        for pair in map(frozenset, zip(keys, _twin_keys(keys), strict=True)):
            self._later_twin.pop(pair, None)
            if pair <= self._holder.keys() and not any(key.partition("?")[0].endswith("//") for key in pair):
                self._later_twin[pair] = max(map(self._holder.__getitem__, pair), key=document.rows_by_id.__getitem__)
        self._unsettled_twins.clear()


def _twin_keys(keys: Sequence[str]) -> list[str]:
    """Each key with the final slash of its path added or taken off."""
    if "?" in "".join(keys):
        paths, marks, queries = zip(*map(str.partition, keys, repeat("?")), strict=True)
        return list(map("".join, zip(_twin_keys(paths), marks, queries, strict=True)))
    return [key[:-1] if key[-1:] == "/" else key + "/" for key in keys]
