"""A result that is computed from the document in the background, while editing goes on."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.ui.state.document_state import DocumentState
from editor.ui.state.jobs import Jobs

T = TypeVar("T")
_PAUSE = 250  # milliseconds after an edit, since another may follow
_WORTH_WAITING_FOR = 0.3  # seconds
_MOST_SCANNED_AT_ONCE = 5000  # entries


class BackgroundScan(QObject, Generic[T]):
    """Keeps one result. Its work is stopped before any Change, so it reads the working copy without a copy."""

    ready = Signal()

    def __init__(self, state: DocumentState, work: Callable[[Progress], T]) -> None:
        super().__init__(state)
        self.result: T | None = None
        self.refusal = ""  # why there is no result
        self._outdated: list[T] = []  # freeing a large one takes a moment, so the edit is painted first
        self._state, self._work = state, work
        self._jobs = Jobs(self, patience=0.01)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self.start)
        state.about_to_change.connect(self.stop)

    def stop(self) -> None:
        self._timer.stop()
        self._jobs.drop()

    def forget(self) -> None:
        self.stop()
        if self.result is not None:
            self._outdated.append(self.result)
            QTimer.singleShot(_PAUSE, self, self._outdated.clear)
        self.result, self.refusal = None, ""

    def start(self) -> None:
        self._timer.stop()
        if self.result is None and not self.refusal and not self._jobs.is_busy:
            self._jobs.run("", self._work, self._take, self._give_up)

    def start_soon(self) -> None:
        self._timer.start()

    def start_unobtrusively(self) -> None:
        """Starts at once for a small document. For a large one it waits, so that the table responds first."""
        if len(self._state.working.document.entries) <= _MOST_SCANNED_AT_ONCE:
            self.start()
        else:
            self.start_soon()

    def hurry(self) -> None:
        """Starts at once and waits briefly, which avoids a flicker when the user is waiting for the result."""
        self.start()
        self._jobs.wait(_WORTH_WAITING_FOR)

    def _give_up(self, refusal: SitemapError) -> None:
        self.refusal = str(refusal)
        self.ready.emit()

    def _take(self, result: T) -> None:
        self.result = result
        self.ready.emit()
