"""A running copy of each window's unsaved work, for the next start after a crash."""

import os
import shutil
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, QTimer, Signal

from editor.base.data_folder import data_folder
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.files.guarded_write import Purpose, write_files
from editor.formats.writer import file_chunks
from editor.model.document import Document
from editor.ui.state.document_state import DocumentState
from editor.ui.state.jobs import Jobs
from editor.ui.state.recovery_copy import MANIFEST, Manifest, RecoveryCopy

DELAY_MILLISECONDS = 1000


class Recovery(QObject):
    """Keeps a window's recovery copy current for as long as it has unsaved work."""

    failed = Signal(str)

    def __init__(self, state: DocumentState) -> None:
        super().__init__(state)
        self._state = state
        self._copy: RecoveryCopy | None = None
        self._last_copied: Document | None = None
        self._jobs = Jobs(self, patience=0)
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MILLISECONDS)
        self._timer.timeout.connect(self.write)
        state.changed.connect(self._schedule)
        state.unsaved.connect(self._schedule)
        state.opened.connect(self.discard)
        state.saved.connect(self.discard)

    def adopt(self, copy: RecoveryCopy) -> None:
        self._copy = copy

    def discard(self) -> None:
        self._timer.stop()
        self._jobs.drop()
        self._last_copied = None
        if self._copy:
            self._copy.discard()
            self._copy = None

    def _schedule(self) -> None:
        # A running timer isn't restarted, or steady typing would put the copy off for ever.
        if not self._timer.isActive():
            self._timer.start()

    def write(self) -> None:
        state = self._state
        if not state.is_modified:
            self.discard()
        elif self._jobs.is_busy:
            self._schedule()
        elif folder := self._folder():
            document = state.working.document.without_removed_files()
            manifest = Manifest.of(state.working)
            last = self._last_copied

            def work(progress: Progress) -> Document:
                due = document.files_unlike(last) if last else range(len(document.files))
                files = {folder / f"{file}.xml": file_chunks(document.only(file), "xml", progress) for file in due}
                write_files({**files, folder / MANIFEST: [msgspec.json.encode(manifest)]}, purpose=Purpose.COPY)
                return document

            self._jobs.run("", work, self._note_copied, lambda refusal: self.failed.emit(str(refusal)))

    def _note_copied(self, document: Document) -> None:
        self._last_copied = document

    def _folder(self) -> Path | None:
        if self._copy is None:
            folder = data_folder() / "recovery" / os.urandom(16).hex()
            try:
                folder.mkdir(mode=0o700, parents=True)
            except OSError as error:
                self.failed.emit(f"{error.strerror}.")
                return None
            self._copy = RecoveryCopy.claim(folder)
            if self._copy is None:
                shutil.rmtree(folder, ignore_errors=True)
                self.failed.emit(tr("No lock can be made in {parent}.", parent=folder.parent))
        return self._copy.folder if self._copy else None
