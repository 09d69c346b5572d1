"""The order of rows by a column, for the table and for the file."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import Any

from editor.base.progress import Progress, batches, no_progress, stage
from editor.model import priorities
from editor.model.entry import column
from editor.model.protocol import FREQUENCIES, Field
from editor.working.working_copy import WorkingCopy

_BAD, _UNSET = 1e300, 2e300
_FREQUENCY_KEYS: dict[str | None, float] = {name: float(place) for place, name in enumerate(FREQUENCIES)}
_BUCKET, _SAMPLES = 16384, 8  # rows in a bucket, and how many of them help to find its borders


def sorted_rows(
    working: WorkingCopy, rows: Sequence[int], field: Field, *, descending: bool, progress: Progress = no_progress
) -> list[int]:
    """Equal rows keep their order. Bad and unset values come last either way; an unset priority counts as 0.5."""
    if field == "loc":
        urls = _quick_to_compare(working.urls.texts, stage(progress, 0, 0.2))
        return sorted_in_steps(rows, urls.__getitem__, stage(progress, 0.2, 1), descending=descending)

    bad, unset = (-_BAD, -_UNSET) if descending else (_BAD, _UNSET)
    ranks: list[Any] = []
    all_keys = _keys_of(field, working, progress)
    for entries, keys in zip(batches(working.document.entries, progress), all_keys, strict=True):
        if None not in keys:
            ranks += keys
        else:
            texts = column(entries, field)
            ranks += [(bad if text else unset) if key is None else key for text, key in zip(texts, keys, strict=True)]
    return sorted(rows, key=ranks.__getitem__, reverse=descending)  # numbers are sorted quickly enough in one step


def sorted_in_steps(
    rows: Sequence[int], key: Callable[[int], Any], progress: Progress, *, descending: bool = False
) -> list[int]:
    """One large sort would hold the interpreter until it ends.

    So batches are sorted and then cut at the same keys, and the parts between two such borders are merged at a time.
    """
    borders = sorted(map(key, rows[:: _BUCKET // _SAMPLES]))[_SAMPLES::_SAMPLES]
    buckets: list[list[int]] = [[] for _ in range(len(borders) + 1)]
    for batch in batches(rows, stage(progress, 0, 0.5), _BUCKET):
        run = sorted(batch, key=key)
        cuts = [0, *(bisect_left(run, border, key=key) for border in borders), len(run)]
        for bucket, (start, end) in zip(buckets, pairwise(cuts), strict=True):
            bucket.extend(run[start:end])
    ordered: list[int] = []
    for bucket in reversed(buckets) if descending else buckets:
        progress(0.5 + len(ordered) / (2 * len(rows) or 1))
        ordered += sorted(bucket, key=key, reverse=descending)
    return ordered


def _quick_to_compare(texts: list[str], progress: Progress) -> Sequence[str] | Sequence[bytes]:
    """Python compares texts outside ASCII letter by letter. In UTF-8 they have the same order."""
    if all(map(str.isascii, texts)):
        return texts
    return list(chain.from_iterable(map(str.encode, batch) for batch in batches(texts, progress)))


def _keys_of(field: Field, working: WorkingCopy, progress: Progress) -> Iterable[Sequence[float | None]]:
    """In batches. None for a value that has no place in the order."""
    if field == "lastmod":
        return batches(working.dates.instants(progress), no_progress)
    key_of = cache(_priority_key) if field == "priority" else _FREQUENCY_KEYS.get
    return (list(map(key_of, column(batch, field))) for batch in batches(working.document.entries, no_progress))


def _priority_key(text: str | None) -> float | None:
    priority = priorities.valid(text) if text else priorities.DEFAULT
    return None if priority is None else float(priority)
