"""A recovery copy on disk: its format, its lock, and whether it is whole."""

import math
import os
import re
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from PySide6.QtCore import QLockFile

from editor.base.data_folder import data_folder
from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.files.disk import Stamp, matching, read_bytes, stamp_of
from editor.files.file_set import joined
from editor.files.file_source import FileSource
from editor.files.stored_json import storable
from editor.formats.common.read_result import SourceKind
from editor.formats.common.utf8_text import in_utf8
from editor.formats.xml import judge
from editor.formats.xml.repair.pipeline import read_repairing
from editor.formats.xml.scanner import scan
from editor.model.document import ChildState, Document, SitemapFile
from editor.model.protocol import Kind
from editor.working.working_copy import WorkingCopy

VERSION = 2
MANIFEST, _LOCK = "manifest.json", "lock"
_UNKNOWN = -1
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_ENTRY_START = re.compile(rb"<(?:[\w.-]++:)?(?:url|sitemap)[\s>/]")


class FileRecord(msgspec.Struct, kw_only=True, omit_defaults=True):
    """One file of a recovery copy. Its XML is stored beside the manifest, under its number."""

    name: str = ""
    path: str | None = None
    stamp: Stamp | None = None
    kind: SourceKind = "urlset"
    compressed: bool = False
    holds_code: bool = False
    front_matter: str = ""
    new_front_matter: str | None = None
    is_damaged_on_disk: bool = False
    needs_saving: bool = True
    children: dict[str, ChildState] = msgspec.field(default_factory=dict)
    address: str | None = None
    web_name: str = ""
    is_listed: bool = False
    named_by: str | None = None
    is_misread: bool = False
    list_line_end: str = "\n"
    garbled: dict[str, str] = msgspec.field(default_factory=dict)  # in version 1: what misread letters stand for

    @property
    def source(self) -> FileSource:
        stored = {name: getattr(self, name) for name in _SOURCE_FIELDS}
        return FileSource(Path(self.path) if self.path else None, needs_saving=self.needs_saving, **stored)

    def with_true_letters(self, text: str) -> str:
        return _BEYOND_ASCII.sub(lambda run: self.garbled.get(run[0], run[0]), text) if self.garbled else text

    def describe(self, file: SitemapFile) -> None:
        """Sets the file's attributes that are not stored in its XML."""
        file.name, file.children, file.address = self.name, self.children, self.address
        file.named_by, file.is_misread, file.list_line_end = self.named_by, self.is_misread, self.list_line_end
        file.index_path = Path(self.path) if self.path and self.kind == "index" else None


_SOURCE_FIELDS = (
    "stamp",
    "kind",
    "compressed",
    "holds_code",
    "front_matter",
    "new_front_matter",
    "is_damaged_on_disk",
    "web_name",
    "is_listed",
)


class _Version(msgspec.Struct):
    version: int


class Manifest(msgspec.Struct, kw_only=True):
    """What a recovery copy holds besides its XML. Its fields are a stored format."""

    version: int
    time: float
    entries: int
    files: Annotated[list[FileRecord], msgspec.Meta(min_length=1)]
    site: str | None = None

    @classmethod
    def of(cls, working: WorkingCopy) -> "Manifest":
        edited = set(working.edited_files())
        files = [
            FileRecord(
                name=storable(file.name),
                path=storable(str(source.path)) if source.path else None,
                needs_saving=number in edited,
                children=dict(file.children),
                address=file.address,
                named_by=file.named_by,
                is_misread=file.is_misread,
                list_line_end=file.list_line_end,
                **{name: getattr(source, name) for name in _SOURCE_FIELDS},
            )
            for (number, file), source in zip(
                working.document.present_files.items(), working.present_sources, strict=True
            )
        ]
        return cls(
            version=VERSION,
            time=time.time(),
            entries=len(working.document.entries),
            files=files,
            site=working.checker.chosen_site,
        )


class Restored(NamedTuple):
    """What a recovery copy held."""

    document: Document
    sources: list[FileSource]
    is_whole: bool


@dataclass
class RecoveryCopy:
    """A recovery folder, held by its lock. The lock of a process that has died is free to take."""

    folder: Path
    lock: QLockFile

    @classmethod
    def claim(cls, folder: Path) -> "RecoveryCopy | None":
        """Locks the folder, or returns None if a running window holds it.

        Qt would wait for ever on a damaged lock, so removal is always tried. Qt won't remove a held lock.
        """
        shutil.rmtree(folder / _LOCK, ignore_errors=True)  # if damage has made a folder of it
        lock = QLockFile(str(folder / _LOCK))
        lock.setStaleLockTime(0)
        is_free = lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))
        is_read_only = not os.access(folder, os.W_OK)  # so no window can be keeping its copy there
        return cls(folder, lock) if is_free or is_read_only else None

    def is_whole(self, manifest: Manifest) -> bool:
        """Whether every file is well-formed, and none of the rows is missing. It is quicker than restoring."""
        rows = 0
        for path in self._parts(manifest):
            try:
                data = read_bytes(path)
            except SitemapError:
                return False
            if not judge.is_well_formed(data):
                return False
            rows += len(_ENTRY_START.findall(data))
        return manifest.entries != _UNKNOWN and rows >= manifest.entries

    def has_remains(self, manifest: Manifest) -> bool:
        return any((stamp_of(path) or (0, 0))[1] for path in self._parts(manifest))

    def restored(self, manifest: Manifest, progress: Progress) -> Restored:
        """Reads the copy. A damaged copy loses its paths, so that Save can't overwrite an intact file with it."""
        parts, sources = [], []
        for path, record in zip(self._parts(manifest), manifest.files, strict=True):
            with suppress(SitemapError):
                text = record.with_true_letters(read_bytes(path).decode(errors="replace"))
                part, _ = read_repairing(in_utf8(text), partial(scan, progress=progress), "sitemap", progress)
                record.describe(part.files[0])
                parts.append(part)
                sources.append(record.source)
        document = joined(parts)
        if len(parts) == len(manifest.files) and len(document.entries) >= manifest.entries and self.is_whole(manifest):
            return Restored(document, sources, is_whole=True)
        if not document.entries:
            raise SitemapError(tr("No row can be read from the recovery copy in {folder}.", folder=self.folder))
        detached = [_detached(number, file) for number, file in enumerate(document.files)]
        return Restored(document, detached, is_whole=False)

    def discard(self) -> None:
        with suppress(OSError):
            (self.folder / MANIFEST).unlink()
        self.lock.unlock()
        threading.Thread(target=shutil.rmtree, args=(self.folder, True)).start()  # a large file takes a moment

    def _parts(self, manifest: Manifest) -> list[Path]:
        return [self.folder / f"{number}.xml" for number in range(len(manifest.files))]


def orphans() -> Iterator[tuple[RecoveryCopy, Manifest]]:
    """Yields the copies that no running window holds. Copies from a newer release are left for that release."""
    for path in matching(data_folder(), f"recovery/*/{MANIFEST}"):
        manifest = _manifest_at(path)
        if manifest and (copy := RecoveryCopy.claim(path.parent)):
            yield copy, manifest


def _manifest_at(path: Path) -> Manifest | None:
    """Reads a manifest. For a damaged one, returns a stand-in that knows only the number of files."""
    try:
        data = path.read_bytes()
        if msgspec.json.decode(data, type=_Version).version > VERSION:
            return None
        return msgspec.json.decode(data, type=Manifest)
    except OSError:
        return None
    except (msgspec.DecodeError, UnicodeError):
        files = [FileRecord() for _ in matching(path.parent, "[0-9]*.xml")] or [FileRecord()]
        return Manifest(version=VERSION, time=math.nan, entries=_UNKNOWN, files=files)


def _detached(number: int, file: SitemapFile) -> FileSource:
    """Returns a source without a path, and names the file if the manifest has lost its name."""
    file.name, file.index_path = file.name or f"sitemap-{number}.xml", None
    return FileSource(kind="index" if file.frame.kind is Kind.INDEX else "urlset", needs_saving=True)
