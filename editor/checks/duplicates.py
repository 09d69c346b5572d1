"""Which entries share a URL."""

from collections.abc import Sequence

from editor.checks.rule import Context, Subject
from editor.checks.rules.url_rules import DUPLICATE
from editor.model.document import Document
from editor.model.entry import Entry, column


class Duplicates:
    subject: Subject = "loc"

    def __init__(self) -> None:
        self.later: set[int] = set()  # ids of the entries whose URL an earlier row has
        self.hits = {DUPLICATE: self.later}
        self._holder: dict[str | None, int] = {}
        self._shared: dict[str, set[int]] = {}
        self._unsettled: set[str] = set()

    @property
    def groups(self) -> list[set[int]]:
        return list(self._shared.values())

    def holder_of(self, loc: str) -> int | None:
        """The id of an entry with this URL."""
        return self._holder.get(loc)

    def is_shared(self, loc: str) -> bool:
        return loc in self._shared

    def sharing(self, loc: str) -> set[int]:
        """The ids of all entries with this URL."""
        return self._shared.get(loc) or ({self._holder[loc]} if loc in self._holder else set())

    def add(self, entries: Sequence[Entry], _: Context) -> None:
        locs, keys = list(column(entries, "loc")), list(column(entries, "id"))
        holders = list(map(self._holder.setdefault, locs, keys))
        for loc, key, holder in zip(locs, keys, holders, strict=True) if holders != keys else ():
            if holder != key and loc:
                self._shared.setdefault(loc, {holder}).add(key)
                self._unsettled.add(loc)

    def remove(self, entries: Sequence[Entry]) -> None:
        for key, loc in zip(column(entries, "id"), column(entries, "loc"), strict=True):
            group = self._shared.get(loc)
            if group is None:
                self._holder.pop(loc, None)
                continue
            group.remove(key)
            self.later.discard(key)
            self._holder[loc] = group.pop()
            self._unsettled.add(loc)
            if group:
                group.add(self._holder[loc])
            else:
                del self._shared[loc]
                self.later.discard(self._holder[loc])

    def settle(self, document: Document) -> None:
        """Works out which of each group comes first, once a whole Change is applied."""
        for loc in filter(self._shared.__contains__, self._unsettled):
            group = self._shared[loc]
            self.later |= group
            self.later.remove(min(group, key=document.rows_by_id.__getitem__))
        self._unsettled.clear()
