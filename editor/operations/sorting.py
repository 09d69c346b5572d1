"""The order of rows by a column, for the table and for the file."""

from collections.abc import Callable, Sequence
from typing import Any

from editor.model import dates, priorities
from editor.model.document import Document
from editor.model.entry import column
from editor.model.protocol import FREQUENCIES, Field

# Each gives None for a bad value.
_KEYS: dict[Field, Callable[[str], Any]] = {
    "lastmod": dates.moment,
    "changefreq": lambda text: FREQUENCIES.index(text) if text in FREQUENCIES else None,
    "priority": priorities.valid,
}


def sorted_rows(document: Document, rows: Sequence[int], field: Field, *, descending: bool) -> list[int]:
    """Equal rows keep their order. Bad and unset values come last either way; an unset priority counts as 0.5."""
    values = list(column(document.entries, field))
    if field == "loc":
        return sorted(rows, key=[value or "" for value in values].__getitem__, reverse=descending)
    unset = priorities.DEFAULT if field == "priority" else None
    keys: dict[str | None, Any] = {text: _KEYS[field](text) if text else unset for text in set(values)}
    rank_of = {key: rank for rank, key in enumerate(sorted(set(keys.values()) - {None}, reverse=descending))}
    ranks = {text: rank_of.get(key, len(rank_of) + (not text)) for text, key in keys.items()}
    return sorted(rows, key=list(map(ranks.__getitem__, values)).__getitem__)
