"""Which entries list the same page."""

from collections.abc import Sequence

from editor.model.document import Document
from editor.model.entry import Entry, column
from editor.model.values.page_key import page_key, page_keys
from editor.model.values.urls import has_an_index_file, without_index_file


class Duplicates:
    """Finds the entries of a page by any spelling of its URL."""

    def __init__(self) -> None:
        self.later: set[int] = set()  # ids of the entries whose page an earlier row has
        self._holder: dict[str, int] = {}  # for each page's key, the id of its first entry, once settled
        self._shared: dict[str, set[int]] = {}  # for the key of each page that has several entries, their ids
        self._unsettled: set[str] = set()  # keys whose first entry, or whose twin, may have changed
        self._later_twin: dict[frozenset[str], int] = {}  # for keys that differ by a final slash, the later page's id
        self._index_files: dict[str, set[str]] = {}  # for a folder's key, the keys of its index files

    @property
    def later_twins(self) -> set[int]:
        """The ids of the entries that differ from an earlier row only by a final slash."""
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
        """The id of the first entry of this page."""
        return self._holder.get(page_key(url))

    def twin_of(self, url: str) -> int | None:
        """The id of the first entry whose URL differs from `url` only by a final slash."""
        return self._holder.get(_twin_key(page_key(url)))

    def folder_of(self, url: str) -> int | None:
        """The id of the first entry of an index file's folder: of `/blog/`, for `/blog/index.html`."""
        return self._holder.get(without_index_file(page_key(url)))

    def with_key(self, key: str) -> set[int]:
        return self._shared.get(key) or ({self._holder[key]} if key in self._holder else set())

    def add(self, entries: Sequence[Entry]) -> None:
        keys = page_keys(list(column(entries, "loc")))
        for key, own in zip(keys, column(entries, "id"), strict=True):
            if key and (holder := self._holder.setdefault(key, own)) != own:  # a row without a URL lists no page
                self._shared.setdefault(key, {holder}).add(own)
                self._unsettled.add(key)
        self._unsettled |= self._holder.keys() & map(_twin_key, keys)
        if has_an_index_file(keys):
            for key in keys:
                if "?" not in key and (folder := without_index_file(key)) != key:
                    self._index_files.setdefault(folder, set()).add(key)

    def remove(self, entries: Sequence[Entry]) -> None:
        for key, own in zip(page_keys(list(column(entries, "loc"))), column(entries, "id"), strict=True):
            self._unsettled.add(key)
            self.later.discard(own)
            group = self._shared.get(key)
            if group is None:
                self._holder.pop(key, None)
                continue
            group.remove(own)
            self._holder[key] = next(iter(group))
            if len(group) == 1:
                del self._shared[key]
                self.later.discard(self._holder[key])

    def settle(self, document: Document) -> None:
        """Works out which entry of each group comes first. Call it after a whole Change is applied."""

        def row_of(entry_id: int) -> int:
            return document.rows_by_id[entry_id]

        for key in self._unsettled & self._shared.keys():
            group = self._shared[key]
            self._holder[key] = min(group, key=row_of)
            self.later |= group
            self.later.remove(self._holder[key])
        for key in self._unsettled:
            pair = frozenset((key, _twin_key(key)))
            self._later_twin.pop(pair, None)
            if pair <= self._holder.keys() and not any(one.partition("?")[0].endswith("//") for one in pair):
                self._later_twin[pair] = max((self._holder[one] for one in pair), key=row_of)
        self._unsettled.clear()


def _twin_key(key: str) -> str:
    """The key with the final slash of its path added or taken off."""
    if "?" in key:
        path, _, query = key.partition("?")
        return f"{_twin_key(path)}?{query}"
    return key[:-1] if key[-1:] == "/" else key + "/"
