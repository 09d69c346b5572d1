"""A running copy of each window's unsaved work, for the next start after a crash."""

import shutil
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from editor.formats.saving import write_atomically
from editor.formats.writing import file_chunks
from editor.formats.xml.repair.pipeline import SITEMAP_PASSES, read_repairing
from editor.formats.xml.scanner import scan
from editor.model.document import Document
from editor.model.work import Progress, Refusal
from editor.ui.jobs import Jobs
from editor.ui.origin import Origin, Stamp
from editor.ui.session import Session
from editor.ui.settings import data_folder

VERSION = 1
DELAY_MILLISECONDS = 1000
_MANIFEST, _SITEMAP, _LOCK = "manifest.json", "sitemap.xml", "lock"


class Manifest(msgspec.Struct, kw_only=True):
    version: int
    time: float
    entries: int
    path: str | None = None
    stamp: Stamp | None = None
    is_xml: bool = True
    compressed: bool = False
    holds_code: bool = False
    front_matter: str = ""
    is_damaged_on_disk: bool = False
    site: str | None = None

    @property
    def origin(self) -> Origin:
        return Origin(Path(self.path) if self.path else None, **{name: getattr(self, name) for name in _OF_ORIGIN})


_OF_ORIGIN = ("stamp", "is_xml", "compressed", "holds_code", "front_matter", "is_damaged_on_disk")


@dataclass
class Copy:
    """A recovery folder, held by its lock. The lock of a process that has died is free to take."""

    folder: Path
    lock: QLockFile

    @classmethod
    def claim(cls, folder: Path) -> "Copy | None":
        lock = QLockFile(str(folder / _LOCK))
        lock.setStaleLockTime(0)
        return cls(folder, lock) if lock.tryLock(0) else None

    def document(self, progress: Progress) -> Document:
        try:
            text = (self.folder / _SITEMAP).read_bytes().decode()
        except (OSError, ValueError) as error:
            raise Refusal(f"The recovery file in {self.folder} can't be read.") from error
        return read_repairing(text, lambda text: scan(text, progress), SITEMAP_PASSES, progress)[0]

    def discard(self) -> None:
        (self.folder / _MANIFEST).unlink(missing_ok=True)
        self.lock.unlock()
        shutil.rmtree(self.folder, ignore_errors=True)


def orphans() -> Iterator[tuple[Copy, Manifest]]:
    """The work of windows that are gone. What a newer release wrote is left for that release."""
    for path in sorted((data_folder() / "recovery").glob(f"*/{_MANIFEST}")):
        try:
            manifest = msgspec.json.decode(path.read_bytes(), type=Manifest)
        except (OSError, msgspec.DecodeError):
            continue
        if manifest.version <= VERSION and (copy := Copy.claim(path.parent)):
            yield copy, manifest


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._copy: Copy | None = None
        self._jobs = Jobs(self, patience=0)
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MILLISECONDS)
        self._timer.timeout.connect(self.write)
        session.changed.connect(self._schedule)
        session.opened.connect(self.discard)
        session.saved.connect(self.discard)

    def adopt(self, copy: Copy) -> None:
        self._copy = copy

    def discard(self) -> None:
        self._timer.stop()
        self._jobs.drop()
        if self._copy:
            self._copy.discard()
            self._copy = None

    def _schedule(self) -> None:
        # A running timer isn't restarted, or steady typing would put the copy off for ever.
        if not self._timer.isActive():
            self._timer.start()

    def write(self) -> None:
        session = self._session
        if not session.is_modified:
            self.discard()
        elif self._jobs.is_busy:
            self._schedule()
        elif folder := self._folder():
            document, origin = session.document.copy(), session.origin
            manifest = Manifest(
                version=VERSION,
                time=time.time(),
                entries=len(document.entries),
                path=str(origin.path).encode(errors="replace").decode() if origin.path else None,
                site=session.checker.chosen_site,
                **{name: getattr(origin, name) for name in _OF_ORIGIN},
            )

            def work(progress: Progress) -> None:
                write_atomically(folder / _SITEMAP, file_chunks(document, "xml", progress))
                write_atomically(folder / _MANIFEST, [msgspec.json.encode(manifest)])

            self._jobs.run("", work, lambda _: None, lambda refusal: self.failed.emit(str(refusal)))

    def _folder(self) -> Path | None:
        if self._copy is None:
            folder = data_folder() / "recovery" / uuid.uuid4().hex
            try:
                folder.mkdir(mode=0o700, parents=True)
            except OSError as error:
                self.failed.emit(f"{error.strerror}.")
                return None
            self._copy = Copy.claim(folder)
        return self._copy.folder if self._copy else None
