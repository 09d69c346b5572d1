"""The links between a page's language versions. They can't be checked one entry at a time."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from editor.checks.lookups.duplicates import Duplicates
from editor.model.entry import Entry, column
from editor.model.extensions.elements import links_of, markups_of, mentioning, targets_in
from editor.model.values.language_codes import X_DEFAULT
from editor.model.values.page_key import page_key, page_keys

Targets = frozenset[str]  # the keys of the pages that an entry links to. A page's versions all have the same.


class LinkGraph:
    """Knows which entries name which pages as their language alternates."""

    def __init__(self, duplicates: Duplicates) -> None:
        self.unreturned: set[int] = set()  # ids of entries with a link to a listed page that doesn't link back
        self.selfless: set[int] = set()  # ids of entries that have links, but none to their own page
        self.untranslated: set[int] = set()  # ids of entries whose links give their own page to every language
        self._duplicates = duplicates
        self._targets_of: dict[int, Targets] = {}
        self._sharing: dict[Targets, dict[int, str]] = {}  # for these Targets, each entry's id and page key
        self._naming: dict[str, set[Targets]] = defaultdict(set)  # for a page's key, the Targets that hold it
        self._unsettled: set[Targets] = set()  # the Targets whose entries `settle` must check again

    def __bool__(self) -> bool:
        return bool(self._targets_of)

    def linking_to(self, locs: Iterable[str | None]) -> set[int]:
        """The ids of the entries that link to any of these pages."""
        return {entry_id for targets in self._targets_naming(locs) for entry_id in self._sharing[targets]}

    def add(self, entries: Sequence[Entry]) -> None:
        self._unsettle_links_to(entries)
        linking = mentioning("hreflang", entries)
        own_keys = page_keys(list(column(linking, "loc")))
        for entry, own, targets in zip(linking, own_keys, _targets_in(markups_of(linking)), strict=True):
            if not targets:
                continue
            if targets not in self._sharing:
                self._sharing[targets] = {}
                for key in targets:
                    self._naming[key].add(targets)
            self._targets_of[entry.id] = targets
            self._sharing[targets][entry.id] = own
            self._unsettled.add(targets)
            if own not in targets:
                self.selfless.add(entry.id)
            elif len(targets) <= 2 and _is_every_language(entry, own, len(targets)):
                self.untranslated.add(entry.id)

    def remove(self, entries: Sequence[Entry]) -> None:
        self._unsettle_links_to(entries)
        for entry_id in column(entries, "id"):
            if entry_id not in self._targets_of:
                continue
            targets = self._targets_of.pop(entry_id)
            del self._sharing[targets][entry_id]
            for flagged in (self.unreturned, self.selfless, self.untranslated):
                flagged.discard(entry_id)

    def settle(self) -> None:
        """Updates `unreturned` for the changed entries and those that link to them. Unlisted targets are skipped."""
        named_by = cache(self._named_by)
        for targets in self._unsettled:
            own_keys = self._sharing[targets]
            self.unreturned.difference_update(own_keys)
            for named in set(map(named_by, targets)):
                if named is not None and not named.issuperset(own_keys.values()):
                    self.unreturned.update(entry_id for entry_id, own in own_keys.items() if own not in named)
        self._unsettled.clear()

    def _unsettle_links_to(self, entries: Sequence[Entry]) -> None:
        if self._naming:
            self._unsettled |= self._targets_naming(column(entries, "loc"))

    def _targets_naming(self, locs: Iterable[str | None]) -> set[Targets]:
        return {targets for key in page_keys(list(locs)) for targets in self._naming.get(key, ())}

    def _named_by(self, key: str) -> Targets | None:
        """The keys of the pages that this page's entries link to, or None if this page isn't listed."""
        found = [self._targets_of.get(entry_id, frozenset()) for entry_id in self._duplicates.with_key(key)]
        if len(found) > 1:
            return frozenset(target for targets in found for target in targets)
        return found[0] if found else None


def _is_every_language(entry: Entry, own: str, target_count: int) -> bool:
    """Whether the entry has links for several languages, and all of them point at its own page."""
    if "".join(entry.extensions).count("hreflang") <= target_count:  # a quick way to see that no links share a page
        return False
    links = [link for link in links_of(entry) if link.code.lower() != X_DEFAULT]
    languages = {re.split("[-_]", link.code.lower())[0] for link in links}
    return len(languages) > 1 and all(page_key(link.href) == own for link in links)


def _targets_in(markups: list[str]) -> Iterable[Targets]:
    """The link targets of each markup. Neighbouring entries have the same links, so each markup is read once."""
    found = {markup: targets_in(markup) for markup in set(markups)}
    all_hrefs: set[str] = set()
    for spelt in found.values():
        all_hrefs |= spelt
    hrefs = list(all_hrefs)
    if (keys := page_keys(hrefs)) != hrefs:  # seldom, since links are nearly always spelt as their keys
        key_of = dict(zip(hrefs, keys, strict=True))
        found = {markup: frozenset([key_of[href] for href in spelt]) for markup, spelt in found.items()}
    return [found[markup] for markup in markups]
