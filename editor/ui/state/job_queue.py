"""Background work that must be done in order, and that nobody waits for."""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.ui.state.jobs import Jobs

T = TypeVar("T")

_PAUSE = 50  # milliseconds, in which the window shows what the user was waiting for


class _Task(NamedTuple):
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    refused: Callable[[SitemapError], object]
    is_needed: bool


class JobQueue(QObject):
    """Runs jobs one after another, while editing goes on."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs, self._waiting = Jobs(self, patience=0), deque[_Task]()
        self._running: _Task | None = None
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self._start)
        self._jobs.busy_changed.connect(self._go_on)

    @property
    def is_busy(self) -> bool:
        return self._jobs.is_busy or bool(self._waiting)

    def add(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        refused: Callable[[SitemapError], object],
        *,
        is_needed: bool = True,
    ) -> None:
        """Work that only finds something out is not `needed`, and `drop_the_unneeded` stops it."""
        self._waiting.append(_Task(work, done, refused, is_needed))
        self._go_on()

    def drop_the_unneeded(self) -> None:
        self._waiting = deque(task for task in self._waiting if task.is_needed)
        if self._running and not self._running.is_needed:
            self._jobs.drop()

    def finish(self) -> None:
        """Does all that is needed before it returns."""
        self.drop_the_unneeded()
        while self.is_busy:
            self._start()
            self._jobs.wait()
            self.drop_the_unneeded()

    def _go_on(self) -> None:
        if self._waiting and not self._timer.isActive():
            self._timer.start()

    def _start(self) -> None:
        if self._waiting and not self._jobs.is_busy:
            task = self._running = self._waiting.popleft()
            self._jobs.run("", task.work, task.done, task.refused)
            self._go_on()
