"""The forms of every row's URL that filters need. Each is worked out on first use, and patched after an edit."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal

from editor.base.progress import Progress, batches, no_progress
from editor.model import urls
from editor.model.entry import Entry, column

Form = Literal["texts", "lowered", "paths", "depths"]

_MOST_PATCHED = 10_000


def _texts(entries: Sequence[Entry]) -> list[str]:
    locs = list(column(entries, "loc"))
    return locs if all(locs) else [loc or "" for loc in locs]


def _lowered(texts: Sequence[str]) -> Sequence[str]:
    lowered = urls.readable(joined := "\0".join(texts)).lower()
    return texts if lowered == joined else lowered.split("\0")


# What each is made from, if not from the entries, and how.
_FORMS: dict[Form, tuple[Form | None, Callable[[Sequence[Any]], Sequence[Any]]]] = {
    "texts": (None, _texts),
    "lowered": ("texts", _lowered),
    "paths": ("texts", urls.readable_paths),
    "depths": ("paths", urls.depths_of),
}


class UrlColumns:
    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries
        self._known: dict[Form, tuple[list[Any], Collection[int]]] = {}  # each with the rows that are out of date

    @property
    def texts(self) -> list[str]:
        return self._column("texts")

    @property
    def lowered(self) -> list[str]:
        return self._column("lowered")

    def depths(self, progress: Progress = no_progress) -> list[int]:
        return self._column("depths", progress)

    def paths(self, progress: Progress = no_progress) -> list[str]:
        return self._column("paths", progress)

    def after(self, entries: list[Entry], rows: Sequence[int] | None) -> "UrlColumns":
        """For entries whose URLs differ in these rows; or in any, for None. Another thread may be reading this one."""
        later = UrlColumns(entries)
        for form, (values, stale) in self._known.copy().items():
            if rows is not None and len(stale) + len(rows) <= _MOST_PATCHED:
                later._known[form] = values, {*stale, *rows}
        return later

    def _column(self, form: Form, progress: Progress = no_progress) -> list[Any]:
        values, stale = self._known.get(form, (None, ()))
        if values is not None and not stale:
            return values
        made_from, make = _FORMS[form]
        source = self._column(made_from, progress) if made_from else self._entries
        if values is None:
            values = []
            for batch in batches(source, progress):
                values += make(batch)
        else:
            values = values.copy()
            for row, value in zip(stale, make([source[row] for row in stale]), strict=True):
                values[row] = value
        self._known[form] = values, ()
        return values
