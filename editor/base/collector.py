"""Keeps Python's cycle collector out of the way of large work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pauses the collector. Entries hold no cycles, and rescanning them while they are built doubles the time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.freeze()  # with unfreeze, this ages the new objects without a scan
            gc.unfreeze()
            gc.enable()
