"""The forms of every row's URL that filters need."""

from collections.abc import Iterable, Sequence

from editor.base.progress import Progress, no_progress
from editor.model.entry import Entry, column
from editor.model.values import urls
from editor.model.values.page_key import page_keys
from editor.working.derived_columns import DerivedColumns, Form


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


_TEXTS = Form(_texts)
_KEYS = Form(page_keys, _TEXTS)
_SEARCHED = Form(_searched, _TEXTS)
_PATHS = Form(urls.paths_of, _KEYS)
_DEPTHS = Form(urls.depths_of, _PATHS)


class UrlColumns(DerivedColumns):
    """Every row's URL in the forms that filters and operations compare."""

    @property
    def texts(self) -> list[str]:
        return self._column(_TEXTS)

    @property
    def keys(self) -> list[str]:
        return self._column(_KEYS)

    def searched(self, progress: Progress = no_progress) -> list[str]:
        """Each URL in lower case, followed by its page key if that differs, so that a search finds either spelling."""
        return self._column(_SEARCHED, progress)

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
        return self._column(_DEPTHS, progress)

    def paths(self, progress: Progress = no_progress) -> list[str]:
        return self._column(_PATHS, progress)
