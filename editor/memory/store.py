"""The folder that holds what is remembered of each sitemap. Every change to it is made under one lock."""

import gzip
import hashlib
import re
import secrets
import shutil
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from editor.base.data_folder import data_folder
from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.files.disk import make_folders, matching, read_bytes
from editor.files.guarded_write import Purpose, write_files
from editor.files.stored_json import DamagedStore, read_stored, storable, write_stored
from editor.memory.history import MOST_BYTES, History, LastSeen, Place, Version
from editor.memory.snapshot import Snapshot
from editor.operations.merge.soundness import first_unsound
from editor.operations.recipes.kept_edits import KeptEdits

Warn = Callable[[str], object]

_HISTORY, _EDITS, _VERSIONS = "history.json", "edits.json", "versions"
_HISTORIES = (_HISTORY, "history-copy.json")
_PATIENCE = 30  # seconds to wait for another window
_COMPRESSION = 3  # three times as quick as gzip's usual level, for a tenth more space


class SitemapMemory:
    """One sitemap's history, kept edits and versions. `warn` is told of a damaged file, which is set aside."""

    def __init__(self, folder: Path, warn: Warn) -> None:
        self.folder, self._warn = folder, warn

    @property
    def is_forgotten(self) -> bool:
        return not (self.folder / _HISTORY).exists()

    @property
    def has_edits(self) -> bool:
        return (self.folder / _EDITS).exists()

    def history(self) -> History:
        """It is stored twice, since nothing else says whose edits and versions these are."""
        for name in _HISTORIES:
            try:
                history = read_stored(self.folder / name, History) or History()
                if not all(version.files for version in history.versions):
                    raise DamagedStore
            except DamagedStore:
                continue
            if name != _HISTORY and history.places:
                self._set_aside(self.folder / _HISTORY)
                _write_the_history(self.folder, history)
            if name == _HISTORY or history.places:
                return history
        self._set_aside(self.folder)
        return History()

    def edits(self) -> KeptEdits:
        try:
            kept = read_stored(self.folder / _EDITS, KeptEdits) or KeptEdits()
            _require_sound(kept)
        except DamagedStore:
            self._set_aside(self.folder / _EDITS)
            return KeptEdits()
        return kept

    def change_edits(self, old: KeptEdits, new: KeptEdits) -> None:
        """Stores what differs between the two. Whatever another window has stored meanwhile stays."""
        if old != new and not self.is_forgotten:
            with _locked():
                write_stored(self.folder / _EDITS, self.edits().updated(old, new))

    def add(self, snapshot: Snapshot) -> Version | None:
        """Notes where the sitemap is, and keeps its files. Gives the version that had them already, if one did."""
        contents = snapshot.contents() if snapshot.is_a_sitemap else {}
        digests = digests_of(contents)
        packed = {
            digest: gzip.compress(contents[name], _COMPRESSION, mtime=0)
            for name, digest in digests.items()
            if not self._file_of(digest).exists()
        }
        with self._changing_the_history() as history:
            history.add_place(snapshot.place)
            if not contents:
                return None
            known = history.version_with(digests)
            if sum(map(len, packed.values())) > MOST_BYTES:
                self._warn(tr("This sitemap is too large for its versions to be kept."))
                return None
            files = {self._file_of(digest): [data] for digest, data in packed.items()}
            make_folders(files)
            write_files(files, purpose=Purpose.COPY)
            history.sizes |= {digest: len(data) for digest, data in packed.items()}
            if known is None or (snapshot.is_saved and known != history.versions[-1]):
                number = max((version.number for version in history.versions), default=0) + 1
                urls = len(snapshot.document.main_rows)
                history.versions.append(Version(number, snapshot.time, urls, snapshot.is_saved, digests))
            history.thin()
        return known

    def note(self, last_seen: LastSeen) -> None:
        if not self.is_forgotten:
            with self._changing_the_history() as history:
                history.last_seen = last_seen

    def contents_of(self, version: Version) -> dict[str, bytes]:
        contents = {}
        for name, digest in version.files.items():
            try:
                contents[name] = gzip.decompress(read_bytes(self._file_of(digest)))
            except (SitemapError, OSError, EOFError, zlib.error):
                contents[name] = b""
            if _digest_of(contents[name]) != digest:
                with suppress(OSError):
                    self._file_of(digest).unlink()  # so that it is kept anew when it is next seen
                raise SitemapError(tr("The kept copy of “{name}” in that version is damaged.", name=name))
        return contents

    def forget(self) -> None:
        with _locked():
            shutil.rmtree(self.folder)

    @contextmanager
    def _changing_the_history(self) -> Iterator[History]:
        """Files that no version needs are deleted last, so a kill at any moment leaves every listed version whole."""
        with _locked():
            history = self.history()
            yield history
            _write_the_history(self.folder, history)
            for path in matching(self.folder / _VERSIONS, "*"):
                if path.name.removesuffix(".gz") not in history.sizes:
                    with suppress(OSError):
                        path.unlink()

    def _file_of(self, digest: str) -> Path:
        return self.folder / _VERSIONS / f"{Path(digest).name}.gz"

    def _set_aside(self, path: Path) -> None:
        aside = path.with_name(f"damaged-{time.time_ns()}-{path.name}")
        try:
            path.rename(aside)
        except OSError as error:
            raise SitemapError(tr("“{path}” is damaged, and can't be set aside.", path=path)) from error
        what = {
            _EDITS: tr("The kept edits were damaged."),
            _HISTORY: tr("A sitemap's history was damaged, and has been mended from its copy."),
        }.get(path.name, tr("A sitemap's history was damaged."))
        self._warn(tr("{what} The damaged data is set aside as {path}.", what=what, path=aside))


def every_memory(warn: Warn) -> Iterator[tuple[SitemapMemory, History]]:
    """One that can't be read, or that a later release wrote, is left alone."""
    for path in matching(_root(), f"*/{_HISTORY}"):
        if not path.parent.name.startswith("damaged-"):
            memory = SitemapMemory(path.parent, warn)
            try:
                yield memory, memory.history()
            except SitemapError as refusal:
                warn(str(refusal))


def memory_of(place: Place, warn: Warn) -> SitemapMemory | None:
    """The memory of the likeliest sitemap, or of the one that was seen last if several are as likely."""
    best, merit = None, (0.0, 0.0)
    for memory, history in every_memory(warn):
        likeness = max(map(place.likeness_to, history.places), default=0)
        if likeness and (own := (likeness, history.last_seen.time if history.last_seen else 0)) > merit:
            best, merit = memory, own
    return best


def memory_at(path: Path, warn: Warn) -> SitemapMemory | None:
    """The memory of the sitemap that was last at this path."""
    location = storable(str(path.resolve()))
    found = [
        (history.last_seen.time if history.last_seen else 0, memory)
        for memory, history in every_memory(warn)
        if any(place.sitemap.location == location for place in history.places)
    ]
    return max(found, key=lambda pair: pair[0])[1] if found else None


def memory_made_for(place: Place, warn: Warn) -> SitemapMemory:
    """Finds the sitemap's memory, or begins one."""
    with _locked():
        if memory := memory_of(place, warn):
            return memory
        memory = SitemapMemory(_root() / secrets.token_hex(8), warn)
        _write_the_history(memory.folder, History(places=[place]))
        return memory


def forget_what_was_set_aside(host: str) -> None:
    """Deletes the damaged histories that still name this host, with their edits and versions."""
    for folder in matching(_root(), "damaged-*"):
        with suppress(OSError):
            if any(
                re.search(rf'[/."]{re.escape(host)}[/:"]'.encode(), path.read_bytes()) for path in folder.glob("*.json")
            ):
                shutil.rmtree(folder)


def digests_of(contents: Mapping[str, bytes]) -> dict[str, str]:
    return {name: _digest_of(data) for name, data in contents.items()}


def _write_the_history(folder: Path, history: History) -> None:
    for name in reversed(_HISTORIES):
        write_stored(folder / name, history)


def _digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _require_sound(kept: KeptEdits) -> None:
    try:
        is_sound = all(rule.step for rule in kept.rules) and first_unsound(kept.pages, kept.namespaces) is None
    except SitemapError as refusal:
        raise DamagedStore from refusal
    if not is_sound:
        raise DamagedStore


def _root() -> Path:
    return data_folder() / "sitemaps"


@contextmanager
def _locked() -> Iterator[None]:
    """The system frees the lock of a process that is killed."""
    import filelock  # slow to import, and only writing needs it

    make_folders([path := _root() / "lock"])
    try:
        with filelock.FileLock(path, timeout=_PATIENCE):
            yield
    except filelock.Timeout as error:
        raise SitemapError(
            tr("Another window or command has been using {path} for too long.", path=path.parent)
        ) from error
    except OSError as error:
        raise SitemapError(
            tr("“{name}” can't be written: {reason}.", name=path.parent, reason=error.strerror)
        ) from error
