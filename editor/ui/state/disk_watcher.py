"""Notices when another program changes or deletes an open file."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from editor.files.disk import Stamp, stamp_of
from editor.ui.state.document_state import DocumentState

_SETTLE_MILLISECONDS = 300


class DiskWatcher(QObject):
    """Signals once for each change that another program makes to an open file."""

    changed_on_disk = Signal(str)  # the file's name
    deleted = Signal(str)

    def __init__(self, state: DocumentState) -> None:
        super().__init__(state)
        self._state = state
        self._announced: set[tuple[Path, Stamp | None]] = set()
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._timer.timeout.connect(self._look)
        for signal in (self._watcher.fileChanged, self._watcher.directoryChanged):
            signal.connect(self._look_soon)
        for signal in (state.opened, state.saved):
            signal.connect(self._watch)
            signal.connect(self._look_soon)

    def _watch(self) -> None:
        """Watches the open files and their folders, since a file replaced by renaming drops out of the watch."""
        if watched := [*self._watcher.files(), *self._watcher.directories()]:
            self._watcher.removePaths(watched)
        places = {place for path in self._state.working.paths for place in (path, path.parent)}
        if existing := [str(place) for place in places if stamp_of(place)]:
            self._watcher.addPaths(existing)

    def _look_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _look(self) -> None:
        if self._state.jobs.is_busy:  # it may be our own save
            self._look_soon()
            return
        found = {
            (source.path, stamp)
            for source in self._state.working.present_sources
            if source.path and (stamp := stamp_of(source.path)) != source.stamp
        }
        for path, stamp in found - self._announced:
            (self.changed_on_disk if stamp else self.deleted).emit(path.name)
        if found != self._announced:
            self._announced = found
            self._watch()
