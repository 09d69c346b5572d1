"""Runs long work on a background thread. All long work in the window goes through here."""

import math
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from editor.base.collector import collector_paused
from editor.base.errors import SitemapError
from editor.base.progress import Cancelled, Progress
from editor.base.translation import tr

T = TypeVar("T")

_POLL_MILLISECONDS = 10
_LATE, _LONGEST_REST = 0.02, 0.25  # seconds
_SWITCH = 0.001  # seconds that the UI thread waits for the GIL while a job holds it: a fifth of the default


@dataclass
class _Job:
    title: str
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    refused: Callable[[SitemapError], object]
    stopped: Callable[[], object]
    fraction: float = 0
    cancelled: bool = False
    polled: float = math.inf  # when the window last looked, unless it is waiting for the job
    result: Any = None
    error: BaseException | None = None
    thread: threading.Thread = field(init=False)

    def __post_init__(self) -> None:
        self.thread = threading.Thread(target=self._run, daemon=True)

    def _run(self) -> None:
        try:
            with collector_paused():
                self.result = self.work(self._report)
        except BaseException as error:  # raised again on the window's thread
            self.error = error

    def wait(self, seconds: float | None = None) -> None:
        self.polled = math.inf
        self.thread.join(seconds)
        self.polled = time.monotonic()

    def take_error(self) -> BaseException | None:
        """Returns the error and forgets it. If kept, its traceback would hold all the job's data in a cycle."""
        error, self.error = self.error, None
        return error

    def _report(self, fraction: float) -> None:
        self._give_way()
        if self.cancelled:
            raise Cancelled
        self.fraction = fraction

    def _give_way(self) -> None:
        """Sleeps while the UI thread is late with its poll.

        It is then busy, and each of its Qt calls would have to wait for this thread to release the GIL.
        """
        start = time.monotonic()
        while (now := time.monotonic()) - self.polled > _LATE and now - start < _LONGEST_REST and not self.cancelled:
            time.sleep(_LATE / 10)


class Jobs(QObject):
    """Runs one job at a time. Starting another drops the one before, result and all.

    The window's thread polls the job for its progress and its result, so no flood of signals can arise.
    """

    busy_changed = Signal(bool)
    progressed = Signal(str, float)

    def __init__(self, parent: QObject, patience: float = 0.1) -> None:
        """A job that ends within `patience` seconds is waited for, which spares a flicker of disabled controls."""
        super().__init__(parent)
        sys.setswitchinterval(_SWITCH)
        self._patience = patience
        self._job: _Job | None = None
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def is_doing(self, work: object) -> bool:
        return self._job is not None and self._job.work is work

    def run(
        self,
        title: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        refused: Callable[[SitemapError], object],
        stopped: Callable[[], object] = lambda: None,
    ) -> None:
        self.drop()
        job = _Job(title, work, done, refused, stopped)
        job.thread.start()
        job.wait(self._patience)
        if job.thread.is_alive():
            self._set(job)
        else:
            _deliver(job)

    def wait(self, seconds: float | None = None) -> None:
        """Waits up to `seconds` for the job, and delivers its result if it has ended."""
        if self._job:
            self._job.wait(seconds)
            self._poll()

    def run_and_wait(self, act: Callable[[], T]) -> T:
        """Calls `act`, and waits for any job that it starts, which the next job would otherwise drop."""
        was_busy = self.is_busy
        result = act()
        while not was_busy and self._job:
            self.wait()
        return result

    def cancel(self) -> None:
        """Asks the job to stop. A job that is past stopping, such as a save after its rename, ends normally."""
        if self._job:
            self._job.cancelled = True

    def drop(self) -> None:
        """Cancels the job, discards its result, and waits for it, so that the data it reads may be changed."""
        if self._job:
            self.cancel()
            self._job.wait()
            self._job.take_error()
            self._set(None)

    def finish(self) -> None:
        """Stops the job if it can still be stopped, and otherwise takes its result."""
        while self._job:
            self.cancel()
            self.wait()

    def _set(self, job: _Job | None) -> None:
        self._job = job
        if job:
            self._timer.start()
        else:
            self._timer.stop()
        self.busy_changed.emit(job is not None)

    def _poll(self) -> None:
        job = self._job
        if job and job.thread.is_alive():
            job.polled = time.monotonic()
            self.progressed.emit(job.title, job.fraction)
        elif job:
            self._set(None)
            _deliver(job)


def _deliver(job: _Job) -> None:
    match job.take_error():
        case None:
            job.done(job.result)
        case SitemapError() as refusal:
            job.refused(refusal)
        case MemoryError():
            job.refused(SitemapError(tr("There is not enough memory for this.")))
        case Cancelled():
            job.stopped()
        case error:
            raise error
