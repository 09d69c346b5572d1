"""The order of rows by a column, for the table and for the file."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache

from editor.model import dates, priorities
from editor.model.entry import column
from editor.model.protocol import FREQUENCIES, Field
from editor.working.working_copy import WorkingCopy

# Each gives None for a bad value.
_KEYS: dict[Field, Callable[[str], float | Decimal | None]] = {
    "lastmod": dates.timestamp,
    "changefreq": lambda text: FREQUENCIES.index(text) if text in FREQUENCIES else None,
    "priority": priorities.valid,
}
_BAD, _UNSET = 1e300, 2e300


def sorted_rows(working: WorkingCopy, rows: Sequence[int], field: Field, *, descending: bool) -> list[int]:
    """Equal rows keep their order. Bad and unset values come last either way; an unset priority counts as 0.5."""
    if field == "loc":
        return sorted(rows, key=working.urls.texts.__getitem__, reverse=descending)

    @cache
    def rank_of(text: str | None) -> float:
        key = _KEYS[field](text) if text else priorities.DEFAULT if field == "priority" else None
        return (_BAD if text else _UNSET) if key is None else float(-key if descending else key)

    return sorted(rows, key=list(map(rank_of, column(working.document.entries, field))).__getitem__)
