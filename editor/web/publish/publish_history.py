"""What was published at an address: the files that it replaced, and the pages that IndexNow has yet to hear of."""

import hashlib
import shutil
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from editor.base.data_folder import data_folder
from editor.base.errors import SitemapError
from editor.base.words import local_time
from editor.files.disk import make_folders, matching, read_bytes
from editor.files.guarded_write import Purpose, write_files
from editor.files.stored_json import StoredFormat, read_stored, write_stored
from editor.model.values import urls

_KEPT = 10
_MANIFEST, _NEWS = "manifest.json", "unannounced.json"


class Publication(StoredFormat):
    """One publishing. Each file that it replaced lies beside the manifest, named by its place in `digests`."""

    address: str
    destination: str
    time_ns: int
    digests: dict[str, str]  # of the files that were published, in their order
    replaced: list[str]
    pages: list[str]  # the pages that it added, changed or removed

    @property
    def when(self) -> str:
        return local_time(self.time_ns // 10**9)


class _News(StoredFormat):
    pages: list[str]


class History:
    """The stored publications of one public address."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._folder = data_folder() / "published" / hashlib.sha256(address.encode()).hexdigest()[:16]

    def latest(self) -> Publication | None:
        manifest = max(self._manifests(), default=None)
        return read_stored(manifest, Publication) if manifest else None

    def add(
        self, destination: str, replaced: Mapping[str, bytes | None], digests: dict[str, str], pages: list[str]
    ) -> Publication:
        existed = [name for name, data in replaced.items() if data is not None]
        added = Publication(self._address, destination, time.time_ns(), digests, existed, pages)
        folder = self._folder_of(added)
        make_folders([folder / _MANIFEST])
        write_files(
            {folder / str(place): [data] for place, data in enumerate(replaced.values()) if data is not None},
            purpose=Purpose.COPY,
        )
        write_stored(folder / _MANIFEST, added)
        return added

    def replaced_by(self, publication: Publication) -> dict[str, bytes]:
        folder, names = self._folder_of(publication), enumerate(publication.digests)
        return {name: read_bytes(folder / str(place)) for place, name in names if name in publication.replaced}

    def put_aside(self, files: Mapping[str, bytes]) -> Path:
        """Keeps someone else's files that a rollback is about to replace, and gives their folder."""
        folder = self._folder / f"set-aside-{time.time_ns()}"
        make_folders(folder / name for name in files)
        write_files({folder / name: [data] for name, data in files.items()}, purpose=Purpose.COPY)
        return folder

    def drop(self, publication: Publication) -> None:
        shutil.rmtree(self._folder_of(publication), ignore_errors=True)

    def trim(self) -> None:
        for manifest in self._manifests()[:-_KEPT]:
            shutil.rmtree(manifest.parent, ignore_errors=True)

    def forget(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def unannounced(self) -> list[str]:
        news = read_stored(self._folder / _NEWS, _News)
        return news.pages if news else []

    def note_changed(self, pages: Iterable[str]) -> None:
        write_stored(self._folder / _NEWS, _News(list(dict.fromkeys([*self.unannounced(), *pages]))))

    def note_announced(self, pages: Iterable[str]) -> None:
        done = set(pages)
        write_stored(self._folder / _NEWS, _News([page for page in self.unannounced() if page not in done]))

    def _manifests(self) -> list[Path]:
        return matching(self._folder, f"*/{_MANIFEST}")

    def _folder_of(self, publication: Publication) -> Path:
        return self._folder / str(publication.time_ns)


def publications_of(site: str) -> list[Publication]:
    """The stored publications at every address of a site, the latest last."""
    twins, found = urls.twins_of(site), []
    for manifest in matching(data_folder(), f"published/*/*/{_MANIFEST}"):
        with suppress(SitemapError):
            if (publication := read_stored(manifest, Publication)) and urls.origin_of(publication.address) in twins:
                found.append(publication)
    return sorted(found, key=lambda publication: publication.time_ns)
