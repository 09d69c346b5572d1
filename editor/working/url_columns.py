"""The forms of every row's URL that filters need. Each is worked out on first use, and patched after an edit."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, Literal

from editor.base.progress import Progress, batches, no_progress
from editor.model import urls
from editor.model.entry import Entry, column
from editor.model.page_key import page_keys

Form = Literal["texts", "keys", "searched", "paths", "depths"]

_MOST_PATCHED = 10_000


def _texts(entries: Sequence[Entry]) -> list[str]:
    locs = list(column(entries, "loc"))
    return locs if all(locs) else [loc or "" for loc in locs]


def _searched(texts: Sequence[str]) -> Sequence[str]:
    keys = page_keys(texts)
    if keys != texts:
        texts = [text if text == key else f"{text}\n{key}" for text, key in zip(texts, keys, strict=True)]
    joined = "\0".join(texts)  # no URL holds that character
    lowered = joined.lower()
    return texts if lowered == joined else lowered.split("\0")


# What each is made from, if not from the entries, and how.
_FORMS: dict[Form, tuple[Form | None, Callable[[Sequence[Any]], Sequence[Any]]]] = {
    "texts": (None, _texts),
    "keys": ("texts", page_keys),
    "searched": ("texts", _searched),
    "paths": ("keys", urls.paths_of),
    "depths": ("paths", urls.depths_of),
}


class UrlColumns:
    """Every row's URL in the forms that filters and operations compare."""

    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries
        self._known: dict[Form, tuple[list[Any], Collection[int]]] = {}  # each with the rows that are out of date

    @property
    def texts(self) -> list[str]:
        return self._column("texts")

    @property
    def keys(self) -> list[str]:
        return self._column("keys")

    @property
    def searched(self) -> list[str]:
        """In lower case, and followed by its key where that differs, so that words find it by either spelling."""
        return self._column("searched")

    def rows_of(self, locs: Iterable[str]) -> dict[str, list[int]]:
        """For each URL, the rows that spell it so; or, if there are none, those that list its page another way."""
        wanted = list(locs)
        wanted_keys = page_keys(wanted)
        by_key: dict[str, list[int]] = {key: [] for key in wanted_keys}
        for row, key in enumerate(self.keys):
            if key in by_key:
                by_key[key].append(row)
        texts = self.texts
        return {
            loc: [row for row in by_key[key] if texts[row] == loc] or by_key[key]
            for loc, key in zip(wanted, wanted_keys, strict=True)
        }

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
