"""The forms of every row's URL that filters need. Each is worked out on first use, and patched after an edit."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from editor.model import urls
from editor.model.entry import Entry, column
from editor.model.work import Progress, batches, unobserved

Form = Callable[[Sequence[Entry]], list[Any]]

_MOST_PATCHED = 10_000


def _texts(entries: Sequence[Entry]) -> list[str]:
    locs = list(column(entries, "loc"))
    return locs if all(locs) else [loc or "" for loc in locs]


def _lowered(entries: Sequence[Entry]) -> list[str]:
    joined = "\0".join(texts := _texts(entries))
    lowered = urls.readable(joined).lower()
    return texts if lowered == joined else lowered.split("\0")


def _paths(entries: Sequence[Entry]) -> list[str]:
    return urls.readable_paths(_texts(entries))


def _depths(entries: Sequence[Entry]) -> list[int]:
    return urls.depths_of(_paths(entries))


class UrlColumns:
    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries
        self._known: dict[Form, tuple[list[Any], Collection[int]]] = {}  # each with the rows that are out of date

    @property
    def texts(self) -> list[str]:
        return self._column(_texts)

    @property
    def lowered(self) -> list[str]:
        return self._column(_lowered)

    @property
    def depths(self) -> list[int]:
        return self._column(_depths)

    def paths(self, progress: Progress = unobserved) -> list[str]:
        return self._column(_paths, progress)

    def after(self, entries: list[Entry], rows: Sequence[int] | None) -> "UrlColumns":
        """For entries whose URLs differ in these rows; or in any, for None. Another thread may be reading this one."""
        later = UrlColumns(entries)
        for form, (values, stale) in self._known.copy().items():
            if rows is not None and len(stale) + len(rows) <= _MOST_PATCHED:
                later._known[form] = values, {*stale, *rows}
        return later

    def _column(self, form: Form, progress: Progress = unobserved) -> list[Any]:
        values, stale = self._known.get(form, (None, ()))
        if values is None:
            values = []
            for batch in batches(self._entries, progress):
                values += form(batch)
        elif stale:
            values = values.copy()
            for row, value in zip(stale, form([self._entries[row] for row in stale]), strict=True):
                values[row] = value
        self._known[form] = values, ()
        return values
