"""How long work reports its progress, and how it is cancelled."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

_BATCH = 4096

# Called with the fraction done. It raises Cancelled to stop the work.
Progress = Callable[[float], None]


class Cancelled(Exception):
    """The user stopped the work."""


def no_progress(_fraction: float) -> None:
    """The Progress of work that nobody is watching."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The Progress of a part of the work that runs from `start` to `end` of the whole."""
    return lambda fraction: progress(start + fraction * (end - start))


def in_stages(items: Collection[T], progress: Progress) -> Iterator[tuple[T, Progress]]:
    """Each item, with the Progress of its equal share of the work."""
    for number, item in enumerate(items):
        yield item, stage(progress, number / len(items), (number + 1) / len(items))


def batches(items: Sequence[T], progress: Progress, size: int = _BATCH) -> Iterator[Sequence[T]]:
    """Yields slices of the items. A loop in C holds the GIL, so the window and Cancel can only run between slices."""
    for start in range(0, len(items), size):
        progress(start / len(items))
        yield items[start : start + size]
