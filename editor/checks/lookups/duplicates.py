"""Which entries list the same page."""

from collections.abc import Sequence

from editor.model.document import Document
from editor.model.entry import Entry, column
from editor.model.page_key import page_key, page_keys


class Duplicates:
    """Knows the entries of each page, in whatever spelling it is asked for."""

    def __init__(self) -> None:
        self.later: set[int] = set()  # ids of the entries whose page an earlier row has
        self._holder: dict[str, int] = {}  # for each page's key, the id of one of its entries
        self._shared: dict[str, set[int]] = {}
        self._unsettled: set[str] = set()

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

    def with_key(self, key: str) -> set[int]:
        return self._shared.get(key) or ({self._holder[key]} if key in self._holder else set())

    def add(self, entries: Sequence[Entry]) -> None:
        keys, ids = page_keys(list(column(entries, "loc"))), list(column(entries, "id"))
        holders = list(map(self._holder.setdefault, keys, ids))
        self._holder.pop("", None)  # rows without a URL list no page
        if holders == ids:
            return
        for key, own, holder in zip(keys, ids, holders, strict=True):
            if holder != own and key:
                self._shared.setdefault(key, {holder}).add(own)
                self._unsettled.add(key)

    def remove(self, entries: Sequence[Entry]) -> None:
        for key, own in zip(page_keys(list(column(entries, "loc"))), column(entries, "id"), strict=True):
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
            self.later.remove(min(group, key=document.rows_by_id.__getitem__))
        self._unsettled.clear()
