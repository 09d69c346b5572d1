"""The links between a page's language versions, which no entry can be checked for alone."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress

from editor.checks.lookups.duplicates import Duplicates
from editor.model.entry import Entry, column
from editor.model.extensions import links_of, targets_of
from editor.model.language_codes import X_DEFAULT
from editor.model.page_key import page_key, page_keys


class LinkGraph:
    """Knows which entries name which pages as their language alternates."""

    def __init__(self, duplicates: Duplicates) -> None:
        self.unreturned: set[int] = set()  # ids of entries with a link to a listed page that doesn't link back
        self.selfless: set[int] = set()  # ids of entries that have links, but none to their own page
        self.untranslated: set[int] = set()  # ids of entries whose links give their own page to every language
        self._duplicates = duplicates
        self._pages: dict[int, tuple[str, frozenset[str]]] = {}  # id -> the keys of its page and of those it links to
        self._inbound: dict[str, set[int]] = defaultdict(set)  # key -> ids
        self._unsettled: set[int] = set()
        self._touched: list[Sequence[Entry]] = []

    def __bool__(self) -> bool:
        return bool(self._pages)

    def linking_to(self, locs: Iterable[str | None]) -> set[int]:
        """The ids of the entries that link to any of these pages."""
        return set().union(*(self._inbound.get(page_key(loc), ()) for loc in locs if loc))

    def add(self, entries: Sequence[Entry]) -> None:
        extended = list(compress(entries, column(entries, "extensions")))
        own_keys = page_keys(list(column(extended, "loc")))
        for entry, own, targets in zip(extended, own_keys, _keys_of(list(map(targets_of, extended))), strict=True):
            if targets:
                self._pages[entry.id] = own, targets
                self._unsettled.add(entry.id)
                if len(targets) <= 2 and own in targets and _is_every_language(entry, own, len(targets)):
                    self.untranslated.add(entry.id)
                for key in targets:
                    self._inbound[key].add(entry.id)
        self._touched.append(entries)

    def remove(self, entries: Sequence[Entry]) -> None:
        for entry_id in filter(self._pages.__contains__, column(entries, "id")):
            for key in self._pages.pop(entry_id)[1]:
                self._inbound[key].discard(entry_id)
            self.unreturned.discard(entry_id)
            self.selfless.discard(entry_id)
            self.untranslated.discard(entry_id)
        self._touched.append(entries)

    def settle(self) -> None:
        """Looks again at the entries that changed, and at those that link to them. An unlisted target is unknown."""
        if not self._pages.keys() <= self._unsettled:
            self._unsettled.update(*(self.linking_to(column(entries, "loc")) for entries in self._touched))
        self.selfless -= self._unsettled
        self.unreturned -= self._unsettled
        for entry_id in filter(self._pages.__contains__, self._unsettled):
            own, targets = self._pages[entry_id]
            if own not in targets:
                self.selfless.add(entry_id)
            if self._is_ignored_by_any(own, targets):
                self.unreturned.add(entry_id)
        self._unsettled.clear()
        self._touched.clear()

    def _is_ignored_by_any(self, own: str, targets: frozenset[str]) -> bool:
        linking_back = self._inbound.get(own, ())
        for key in targets:
            if key != own and (listing := self._duplicates.with_key(key)) and listing.isdisjoint(linking_back):
                return True
        return False


def _is_every_language(entry: Entry, own: str, targets: int) -> bool:
    if "".join(entry.extensions).count("hreflang") <= targets:  # no two links share a page, which is quicker to see
        return False
    links = [link for link in links_of(entry) if link.code.lower() != X_DEFAULT]
    languages = {re.split("[-_]", link.code.lower())[0] for link in links}
    return len(languages) > 1 and all(page_key(link.href) == own for link in links)


def _keys_of(targets: list[frozenset[str]]) -> list[frozenset[str]]:
    """Neighbouring entries link to the same few pages, and nearly always spell them as their keys."""
    hrefs = list(frozenset().union(*targets))
    keys = page_keys(hrefs)
    if keys == hrefs:
        return targets
    key_of = dict(zip(hrefs, keys, strict=True))
    return [frozenset(map(key_of.__getitem__, own)) for own in targets]
