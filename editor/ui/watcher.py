"""Notices when another program changes the open file."""

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from editor.ui.jobs import Jobs
from editor.ui.origin import Stamp, stamp_of
from editor.ui.session import Session

_SETTLE_MILLISECONDS = 300


class Watcher(QObject):
    changed_on_disk = Signal()

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(session)
        self._session, self._jobs = session, jobs
        self._announced: Stamp | None = None
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._timer.timeout.connect(self._look)
        for signal in (self._watcher.fileChanged, self._watcher.directoryChanged):
            signal.connect(self._look_soon)
        for signal in (session.opened, session.saved):
            signal.connect(self._watch)
            signal.connect(self._look_soon)

    def _watch(self) -> None:
        """The folder too, since a file that is replaced by renaming drops out of the watch."""
        if watched := [*self._watcher.files(), *self._watcher.directories()]:
            self._watcher.removePaths(watched)
        path = self._session.origin.path
        if path and (existing := [str(place) for place in (path, path.parent) if stamp_of(place)]):
            self._watcher.addPaths(existing)

    def _look_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _look(self) -> None:
        origin = self._session.origin
        if self._jobs.is_busy:  # it may be our own save
            self._look_soon()
        elif origin.path and origin.changed_on_disk and (stamp := stamp_of(origin.path)) != self._announced:
            self._announced = stamp
            self._watch()
            self.changed_on_disk.emit()
