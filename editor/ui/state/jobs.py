"""The one way that long work leaves the window's thread."""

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
_SWITCH = 0.001  # how long the window waits for the interpreter while a job has it: a fifth of the usual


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
        """Hands over the error. Left here, its traceback would hold all that the job had built in a cycle."""
        error, self.error = self.error, None
        return error

    def _report(self, fraction: float) -> None:
        self._give_way()
        if self.cancelled:
            raise Cancelled
        self.fraction = fraction

    def _give_way(self) -> None:
        """A window that is late with its poll is busy. Each of its calls to Qt would queue behind this thread."""
        start = time.monotonic()
        while (now := time.monotonic()) - self.polled > _LATE and now - start < _LONGEST_REST and not self.cancelled:
            time.sleep(_LATE / 10)


class Jobs(QObject):
    """Runs one job at a time. Starting another drops the one before, result and all.

    The worker touches nothing of Qt's: the window's thread polls it, so no flood of signals can arise.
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
        """Takes the job's result now, unless it takes longer than this."""
        if self._job:
            self._job.wait(seconds)
            self._poll()

    def see_through(self, act: Callable[[], T]) -> T:
        """Waits for any job that `act` starts, which the next one would otherwise drop."""
        was_busy, result = self.is_busy, act()
        while not was_busy and self._job:
            self.wait()
        return result

    def cancel(self) -> None:
        """Asks the job to stop. One that is past stopping, such as a save that has been renamed, still ends well."""
        if self._job:
            self._job.cancelled = True

    def drop(self) -> None:
        """Waits for the job to stop, so that what it reads is free to change."""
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
