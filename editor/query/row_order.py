"""The order of rows by a column, for the table and for the file."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache
from itertools import repeat
from operator import neg
from typing import Any

from editor.base.progress import Progress, batches, no_progress, stage
from editor.model import dates, priorities
from editor.model.entry import column
from editor.model.protocol import FREQUENCIES, Field
from editor.working.working_copy import WorkingCopy

_BAD, _UNSET = 1e300, 2e300
_BUCKET, _SAMPLES = 8192, 8  # rows in a bucket, and how many of them help to find its borders


def sorted_rows(
    working: WorkingCopy, rows: Sequence[int], field: Field, *, descending: bool, progress: Progress = no_progress
) -> list[int]:
    """Equal rows keep their order. Bad and unset values come last either way; an unset priority counts as 0.5."""
    if field == "loc":
        return sorted_in_steps(rows, working.urls.texts.__getitem__, progress, descending=descending)

    @cache
    def rank_of(text: str | None) -> float:
        key = _key_of(field, text)
        return (_BAD if text else _UNSET) if key is None else float(-key if descending else key)

    ranks: list[float] = []
    for entries in batches(working.document.entries, progress):
        texts = list(column(entries, field))
        if field == "lastmod" and (instants := dates.timestamps_of_plain_times(texts)):
            ranks += map(neg, instants) if descending else instants
        else:
            ranks += map(rank_of, texts)
    return sorted(rows, key=ranks.__getitem__)  # numbers are sorted quickly enough in one step


def sorted_in_steps(
    rows: Sequence[int], key: Callable[[int], Any], progress: Progress, *, descending: bool = False
) -> list[int]:
    """One large sort would hold the interpreter until it ends. So the rows are first dealt into buckets, in order."""
    borders = sorted(map(key, rows[:: _BUCKET // _SAMPLES]))[_SAMPLES::_SAMPLES]
    buckets: list[list[int]] = [[] for _ in range(len(borders) + 1)]
    for batch in batches(rows, stage(progress, 0, 0.5)):
        places = map(bisect_left, repeat(borders), map(key, batch))
        deque(map(list.append, map(buckets.__getitem__, places), batch), maxlen=0)
    ordered: list[int] = []
    for bucket in reversed(buckets) if descending else buckets:
        progress(0.5 + len(ordered) / (2 * len(rows) or 1))
        ordered += sorted(bucket, key=key, reverse=descending)
    return ordered


def _key_of(field: Field, text: str | None) -> float | Decimal | None:
    if field == "priority":
        return priorities.valid(text) if text else priorities.DEFAULT
    if field == "lastmod":
        return dates.timestamp(text or "")
    return FREQUENCIES.index(text) if text in FREQUENCIES else None
