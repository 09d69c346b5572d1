"""Finds the rows that an address from someone's list means."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from editor.model.pages.sites import made_absolute
from editor.model.values import urls
from editor.model.values.page_key import Detail, page_key, similar_page_key
from editor.working.working_copy import WorkingCopy

_SMALL_DIFFERENCES = Detail.USUAL | Detail.LETTER_CASE


class Match(NamedTuple):
    """What the sitemap has for an address."""

    url: str  # in full
    rows: Sequence[int]
    state: Literal["found", "similar", "missing", "foreign"]


class PageFinder:
    """A similar address is no match: a list of redirects to remove is made of those, and their targets must stay."""

    def __init__(self, working: WorkingCopy) -> None:
        self._keys, self._pages = working.urls.keys, working.document.main_rows
        self._rows = self._grouped(self._keys[row] for row in self._pages)
        self._origins = [origin for origin in dict.fromkeys(map(urls.origin_of, self._rows)) if origin]
        self._hosts = set(map(urls.host_of, self._origins))
        self._site = working.site or next(iter(self._origins), None)

    def is_listed(self, address: str) -> bool:
        return any(page_key(url) in self._rows for url in self._readings_of(address))

    def find(self, address: str) -> Match:
        readings = self._readings_of(address)
        for url in readings:
            if rows := self._rows.get(page_key(url)):
                return Match(url, rows, "found")
        url = readings[0]
        if rows := self._similar_rows.get(similar_page_key(url, _SMALL_DIFFERENCES)):
            return Match(url, rows, "similar")
        is_foreign = not urls.is_absolute(url) or (self._hosts and urls.host_of(url) not in self._hosts)
        return Match(url, (), "foreign" if is_foreign else "missing")

    def _readings_of(self, address: str) -> list[str]:
        """A path is on the site. It is on another host only if the sitemap has no third that it could be on."""
        if urls.is_absolute(address):
            return [address]
        sites = [self._site, *(self._origins if len(self._origins) <= 2 else ())]
        return [*filter(None, (made_absolute(address, site) for site in sites)), address]

    @cached_property
    def _similar_rows(self) -> dict[str, list[int]]:
        return self._grouped(similar_page_key(self._keys[row], _SMALL_DIFFERENCES) for row in self._pages)

    def _grouped(self, keys: Iterable[str]) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, key in zip(self._pages, keys, strict=True):
            rows[key].append(row)
        return rows
