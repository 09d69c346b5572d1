"""Which entries list the same page."""

from collections.abc import Iterable, Sequence
from itertools import compress, repeat

from editor.base.progress import batches, no_progress
from editor.model.document import Document
from editor.model.entry import Entry, column
from editor.model.page_key import page_key, page_keys
from editor.model.urls import has_an_index_file, without_index_file


class Duplicates:
    """Knows the entries of each page, in whatever spelling it is asked for."""

    def __init__(self) -> None:
        self.later: set[int] = set()  # ids of the entries whose page an earlier row has
        self._holder: dict[str, int] = {}  # for each page's key, the id of its first entry, once settled
        self._shared: dict[str, set[int]] = {}
        self._unsettled: set[str] = set()
        self._later_twin: dict[frozenset[str], int] = {}  # for keys that differ by a final slash, the later page's id
        self._unsettled_twins: list[str] = []
        self._index_files: dict[str, set[str]] = {}  # keys such as that of /index.html, by that of their folder
        self._was_settled = False  # until then, one key of each pair is enough to find it

    @property
    def later_twins(self) -> set[int]:
        """The ids of the entries whose page an earlier row has but for a final slash."""
        return set(self._later_twin.values())

    @property
    def index_twins(self) -> set[int]:
        """The ids of the entries such as /index.html whose folder is listed too."""
        folders = self._index_files.keys() & self._holder.keys()
        return {self._holder[key] for folder in folders for key in self._index_files[folder] if key in self._holder}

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

    def folder_of(self, url: str) -> int | None:
        """The first entry of `/blog/`, for `/blog/index.html`."""
        return self._holder.get(without_index_file(page_key(url)))

    def with_key(self, key: str) -> set[int]:
        return self._shared.get(key) or ({self._holder[key]} if key in self._holder else set())

    def add(self, entries: Sequence[Entry]) -> None:
        keys, ids = page_keys(list(column(entries, "loc"))), list(column(entries, "id"))
        holders = list(map(self._holder.setdefault, keys, ids))
        self._holder.pop("", None)  # rows without a URL list no page
        self._unsettled_twins += keys if self._was_settled else _with_a_final_slash(keys)
        if has_an_index_file(keys):
            for key in keys:
                if "?" not in key and (folder := without_index_file(key)) != key:
                    self._index_files.setdefault(folder, set()).add(key)
        if holders == ids:
            return
        for key, own, holder in zip(keys, ids, holders, strict=True):
            if holder != own and key:
                self._shared.setdefault(key, {holder}).add(own)
                self._unsettled.add(key)

    def remove(self, entries: Sequence[Entry]) -> None:
        for key, own in zip(page_keys(list(column(entries, "loc"))), column(entries, "id"), strict=True):
            if self._later_twin:
                self._unsettled_twins.append(key)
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
        for keys in batches(self._unsettled_twins, no_progress):
            self._settle_twins(keys, document)
        self._unsettled_twins, self._was_settled = [], True

    def _settle_twins(self, keys: Sequence[str], document: Document) -> None:
        twins = _twin_keys(keys)
        pairs: Iterable[tuple[str, str]] = zip(keys, twins, strict=True)
        if not (self._was_settled and self._later_twin):  # no pair can have ended
            pairs = compress(pairs, map(self._holder.__contains__, twins))
        for pair in map(frozenset, pairs):
            self._later_twin.pop(pair, None)
            if pair <= self._holder.keys() and not any(key.partition("?")[0].endswith("//") for key in pair):
                self._later_twin[pair] = max(map(self._holder.__getitem__, pair), key=document.rows_by_id.__getitem__)


def _twin_keys(keys: Sequence[str]) -> list[str]:
    """Each key with the final slash of its path added or taken off."""
    if "?" in "".join(keys):
        paths, marks, queries = zip(*map(str.partition, keys, repeat("?")), strict=True)
        return list(map("".join, zip(_twin_keys(paths), marks, queries, strict=True)))
    return [key[:-1] if key[-1:] == "/" else key + "/" for key in keys]


def _with_a_final_slash(keys: Sequence[str]) -> Sequence[str]:
    """And perhaps some others."""
    joined = "\0".join([*keys, ""])
    return keys if "/\0" in joined or ("?" in joined and "/?" in joined) else ()
