"""The order of rows by a column, for the table and for the file."""

from collections.abc import Sequence
from functools import cache

from editor.base.progress import Progress, no_progress
from editor.model.entry import column
from editor.model.protocol import FREQUENCIES, Field
from editor.model.values import priorities
from editor.working.working_copy import WorkingCopy

_FREQUENCY_KEYS: dict[str | None, float] = {name: place for place, name in enumerate(FREQUENCIES)}


def sorted_rows(
    working: WorkingCopy, rows: Sequence[int], field: Field, *, descending: bool, progress: Progress = no_progress
) -> list[int]:
    """Sorts stably by a field. Bad and unset values come last either way; an unset priority counts as 0.5."""
    if field == "loc":
        return sorted(rows, key=working.urls.texts.__getitem__, reverse=descending)
    keys, entries = _keys_of(field, working, progress), working.document.entries
    key_of = {row: key for row in rows if (key := keys[row]) is not None}
    others = [row for row in rows if row not in key_of]
    others.sort(key=lambda row: not entries[row].value(field))  # bad before unset
    return sorted(key_of, key=key_of.__getitem__, reverse=descending) + others


def _keys_of(field: Field, working: WorkingCopy, progress: Progress) -> Sequence[float | None]:
    """A sort key for each row. None for a value that has no place in the order."""
    if field == "lastmod":
        return working.dates.instants(progress)
    key_of = cache(_priority_key) if field == "priority" else _FREQUENCY_KEYS.get
    return [key_of(text) for text in column(working.document.entries, field)]


def _priority_key(text: str | None) -> float | None:
    priority = priorities.effective(text)
    return None if priority is None else float(priority)
