"""Waiting for the network in a way that Cancel ends at once, even during a name lookup."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from editor.base.progress import Cancelled, Progress

T = TypeVar("T")

_HEARTBEAT = 0.03


def in_a_thread(work: Callable[[], T]) -> "Future[T]":
    """Runs `work` on a daemon thread, which unlike an executor's doesn't keep the program from ending."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def interruptibly(work: Callable[[Progress], T], progress: Progress) -> T:
    """Runs `work` on a thread and waits. Cancel ends the wait at once, and the work stops at its next report."""
    done = 0.0
    is_abandoned = False

    def report(fraction: float) -> None:
        nonlocal done
        if is_abandoned:
            raise Cancelled
        done = fraction

    future = in_a_thread(lambda: work(report))
    try:
        while wait([future], _HEARTBEAT).not_done:
            progress(done)
    finally:
        is_abandoned = True
    return future.result()


class OncePerKey(Generic[T]):
    """Works out one value for each key. Threads that want it meanwhile wait for the same result."""

    def __init__(self) -> None:
        self._futures: dict[str, Future[T]] = {}
        self._lock = threading.Lock()

    def get(self, key: str, work: Callable[[], T]) -> T:
        with self._lock:
            if key not in self._futures:
                self._futures[key] = in_a_thread(work)
        return self._futures[key].result()

    def ready(self) -> list[T]:
        """The values that have been worked out so far."""
        with self._lock:
            return [future.result() for future in self._futures.values() if future.done() and not future.exception()]
