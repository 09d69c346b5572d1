"""A running copy of each window's unsaved work, for the next start after a crash."""

import shutil
import threading
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from editor.base.data_folder import data_folder
from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.files.disk import Stamp
from editor.files.file_set import joined
from editor.files.file_source import FileSource
from editor.files.guarded_write import Purpose, write_files
from editor.formats.common.read_result import SourceKind
from editor.formats.writer import file_chunks
from editor.formats.xml.repair.pipeline import SITEMAP_PASSES, read_repairing
from editor.formats.xml.scanner import scan
from editor.model.document import ChildState, Document
from editor.ui.state.document_state import DocumentState
from editor.ui.state.jobs import Jobs
from editor.working.working_copy import WorkingCopy

VERSION = 1
DELAY_MILLISECONDS = 1000
_MANIFEST, _LOCK = "manifest.json", "lock"


class FileRecord(msgspec.Struct, kw_only=True):
    """One file of a recovery copy. Its XML is stored beside the manifest, under its number."""

    name: str = ""
    path: str | None = None
    stamp: Stamp | None = None
    kind: SourceKind = "urlset"
    compressed: bool = False
    holds_code: bool = False
    front_matter: str = ""
    is_damaged_on_disk: bool = False
    needs_saving: bool = True
    children: dict[str, ChildState] = msgspec.field(default_factory=dict)
    address: str | None = None
    web_name: str = ""

    @property
    def source(self) -> FileSource:
        stored = {name: getattr(self, name) for name in _OF_SOURCE}
        return FileSource(Path(self.path) if self.path else None, needs_saving=self.needs_saving, **stored)


_OF_SOURCE = ("stamp", "kind", "compressed", "holds_code", "front_matter", "is_damaged_on_disk", "web_name")


class Manifest(msgspec.Struct, kw_only=True):
    """What a recovery copy holds besides its XML. Its fields are a stored format."""

    version: int
    time: float
    entries: int
    files: Annotated[list[FileRecord], msgspec.Meta(min_length=1)]
    site: str | None = None

    @classmethod
    def of(cls, working: WorkingCopy) -> "Manifest":
        edited = working.edited_files()
        files = [
            FileRecord(
                name=_storable(file.name),
                path=_storable(str(source.path)) if source.path else None,
                needs_saving=number in edited,
                children=dict(file.children),
                address=file.address,
                **{name: getattr(source, name) for name in _OF_SOURCE},
            )
            for number, (file, source) in enumerate(zip(working.document.files, working.sources, strict=True))
        ]
        return cls(
            version=VERSION,
            time=time.time(),
            entries=len(working.document.entries),
            files=files,
            site=working.checker.chosen_site,
        )


def _storable(name: str) -> str:
    return name.encode(errors="replace").decode()


@dataclass
class RecoveryCopy:
    """A recovery folder, held by its lock. The lock of a process that has died is free to take."""

    folder: Path
    lock: QLockFile

    @classmethod
    def claim(cls, folder: Path) -> "RecoveryCopy | None":
        lock = QLockFile(str(folder / _LOCK))
        lock.setStaleLockTime(0)
        return cls(folder, lock) if lock.tryLock(0) else None

    def document(self, manifest: Manifest, progress: Progress) -> Document:
        parts = []
        for number, record in enumerate(manifest.files):
            try:
                text = (self.folder / f"{number}.xml").read_bytes().decode()
            except (OSError, ValueError) as error:
                raise SitemapError(f"A recovery file in {self.folder} can't be read.") from error
            parts.append(read_repairing(text, lambda text: scan(text, progress), SITEMAP_PASSES, progress)[0])
            file = parts[-1].files[0]
            file.name, file.children, file.address = record.name, record.children, record.address
        return joined(parts)

    def discard(self) -> None:
        (self.folder / _MANIFEST).unlink(missing_ok=True)
        self.lock.unlock()
        threading.Thread(target=shutil.rmtree, args=(self.folder, True)).start()  # a large file takes a moment


def orphans() -> Iterator[tuple[RecoveryCopy, Manifest]]:
    """The work of windows that are gone. What a newer release wrote is left for that release."""
    for path in sorted((data_folder() / "recovery").glob(f"*/{_MANIFEST}")):
        try:
            manifest = msgspec.json.decode(path.read_bytes(), type=Manifest)
        except (OSError, msgspec.DecodeError):
            continue
        if manifest.version <= VERSION and (copy := RecoveryCopy.claim(path.parent)):
            yield copy, manifest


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
            document, manifest, last = state.working.document.copy(), Manifest.of(state.working), self._last_copied

            def work(progress: Progress) -> Document:
                due = document.files_unlike(last) if last else range(len(document.files))
                files = {folder / f"{file}.xml": file_chunks(document.only(file), "xml", progress) for file in due}
                write_files({**files, folder / _MANIFEST: [msgspec.json.encode(manifest)]}, purpose=Purpose.COPY)
                return document

            self._jobs.run("", work, self._note_copied, lambda refusal: self.failed.emit(str(refusal)))

    def _note_copied(self, document: Document) -> None:
        self._last_copied = document

    def _folder(self) -> Path | None:
        if self._copy is None:
            folder = data_folder() / "recovery" / uuid.uuid4().hex
            try:
                folder.mkdir(mode=0o700, parents=True)
            except OSError as error:
                self.failed.emit(f"{error.strerror}.")
                return None
            self._copy = RecoveryCopy.claim(folder)
            if self._copy is None:
                shutil.rmtree(folder, ignore_errors=True)
                self.failed.emit(f"No lock can be made in {folder.parent}.")
        return self._copy.folder if self._copy else None
