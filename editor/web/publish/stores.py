"""The folder that a site is served from, here or on a server. Visitors never see half a file in it."""

import io
import secrets
import stat
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from editor.base.errors import PartlyWritten, SitemapError
from editor.base.progress import Progress, in_stages
from editor.base.translation import tr
from editor.base.words import shortened
from editor.files.disk import make_folders, read_bytes
from editor.files.guarded_write import Purpose, write_files
from editor.formats.common import limits

TIMEOUT = 30
_READ_BY_GROUP_AND_OTHERS = stat.S_IRGRP | stat.S_IROTH
_OPEN_FOLDER = 0o755


class Store(ABC):
    """A site's folder, whose files are named by their paths in it. Whatever fails raises a SitemapError."""

    @abstractmethod
    def read(self, name: str, progress: Progress) -> bytes | None:
        """A file's bytes, or None if there is no such file."""

    @abstractmethod
    def put(self, files: Mapping[str, bytes], progress: Progress) -> None:
        """Writes all under temporary names, and then renames them in order. Only the writing can be cancelled."""

    @abstractmethod
    def remove(self, name: str) -> None: ...


class Folder(Store):
    """A Store on this computer."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise SitemapError(tr("There is no folder {folder}.", folder=folder))
        self._folder = folder

    def read(self, name: str, progress: Progress) -> bytes | None:
        return read_bytes(self._folder / name) if (self._folder / name).exists() else None

    def put(self, files: Mapping[str, bytes], progress: Progress) -> None:
        progress(0)
        make_folders(self._folder / name for name in files)
        write_files({self._folder / name: [data] for name, data in files.items()}, purpose=Purpose.COPY)

    def remove(self, name: str) -> None:
        try:
            (self._folder / name).unlink(missing_ok=True)
        except OSError as error:
            raise SitemapError(tr("“{name}” can't be removed: {reason}.", name=name, reason=error.strerror)) from error


class Received(io.BytesIO):
    """A buffer for a download, which checks the size limit and Cancel after each block."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress

    def take(self, block: bytes) -> None:
        self.write(block)
        limits.check_size(self.tell())
        self._progress(0)


class Server(Store):
    """A Store on a server. Each protocol fills in the single steps."""

    failures: tuple[type[Exception], ...]  # what the protocol's library raises

    @abstractmethod
    def _download(self, name: str, into: Received) -> bool:
        """Downloads a file, and says whether there was one."""

    @abstractmethod
    def _upload(self, data: bytes, name: str, progress: Progress) -> None:
        """Uploads a file, and fails unless the server has every byte."""

    @abstractmethod
    def _mode_of(self, name: str) -> int | None:
        """A file's permissions. None if there is no such file, or the server doesn't tell."""

    @abstractmethod
    def _set_mode(self, name: str, mode: int) -> None:
        """Sets a file's permissions. Does nothing if the server doesn't allow that."""

    @abstractmethod
    def _replace(self, name: str, target: str) -> bool:
        """Renames in one step. False if the server refuses."""

    @abstractmethod
    def _rename(self, name: str, target: str) -> None: ...

    @abstractmethod
    def _delete(self, name: str) -> None: ...

    @abstractmethod
    def _make_folder(self, name: str) -> None: ...

    @abstractmethod
    def _reason(self, error: Exception) -> str: ...

    def read(self, name: str, progress: Progress) -> bytes | None:
        with self._refusing(tr("“{name}” can't be read from the server", name=name)):
            received = Received(progress)
            return received.getvalue() if self._download(name, received) else None

    def put(self, files: Mapping[str, bytes], progress: Progress) -> None:
        staged: dict[str, str] = {}
        swapped: list[str] = []
        try:
            for (name, data), part in in_stages(files.items(), progress):
                with self._refusing(
                    tr("“{name}” can't be uploaded", name=name), tr("Nothing on the site was changed.")
                ):
                    new_folders = self._make_folders_for(name)
                    staged[name] = _temporary(name)
                    self._upload(data, staged[name], part)
                    self._keep_readable(staged[name], name, new_folders)
            for name in files:
                outcome = tr(
                    "Put in place before it: {names}.", names=shortened(", ".join(swapped), 200) or tr("nothing")
                )
                with self._refusing(tr("“{name}” can't be put in place", name=name), outcome, PartlyWritten):
                    self._swap(staged[name], name)
                swapped.append(name)
                del staged[name]
        finally:
            with suppress(*self.failures):
                for temporary in staged.values():
                    self._delete(temporary)

    def remove(self, name: str) -> None:
        with self._refusing(tr("“{name}” can't be removed from the server", name=name)):
            self._delete(name)

    def _make_folders_for(self, name: str) -> list[str]:
        made = []
        for folder in map(str, reversed(PurePosixPath(name).parents[:-1])):
            with suppress(*self.failures):  # it is there already, or else the upload will say what is wrong
                self._make_folder(folder)
                made.append(folder)
        return made

    def _keep_readable(self, temporary: str, name: str, new_folders: list[str]) -> None:
        """Makes an upload readable to the web server. By default, vsftpd lets only the owner read new files."""
        given, old = self._mode_of(temporary), self._mode_of(name)
        if given is None:
            return
        if not given & stat.S_IROTH:
            for folder in new_folders:
                self._set_mode(folder, _OPEN_FOLDER)
        wanted = old or given | _READ_BY_GROUP_AND_OTHERS
        if wanted != given:
            self._set_mode(temporary, wanted)
            if old and old & _READ_BY_GROUP_AND_OTHERS & ~(self._mode_of(temporary) or old):
                raise SitemapError(
                    tr(
                        "“{name}” has the permissions {old}, but the server gives uploads {given} and "
                        "won't change that, so the sitemap would go offline. Ask your host to set the "
                        "umask to 022. Nothing on the site was changed.",
                        name=name,
                        old=f"{old:o}",
                        given=f"{given:o}",
                    )
                )

    def _swap(self, temporary: str, name: str) -> None:
        """Puts an upload in place. If the server won't overwrite, the old file is moved aside, and back on failure."""
        if self._replace(temporary, name):
            return
        aside = _temporary(name)
        self._rename(name, aside)
        try:
            self._rename(temporary, name)
        except self.failures:
            self._rename(aside, name)
            raise
        with suppress(*self.failures):
            self._delete(aside)

    @contextmanager
    def _refusing(self, what: str, outcome: str = "", kind: type[SitemapError] = SitemapError) -> Iterator[None]:
        try:
            yield
        except self.failures as error:
            raise kind(f"{what}: {shortened(self._reason(error), 200).rstrip('.')}. {outcome}".strip()) from error


def _temporary(name: str) -> str:
    """A name to upload under. It isn't hidden, since some FTP servers forbid names that begin with a dot."""
    return f"{name}.{secrets.token_hex(4)}.tmp"
