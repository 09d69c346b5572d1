"""A working copy at the moment of opening or saving, which another thread may then remember at its leisure."""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from editor.base.errors import SitemapError
from editor.files.disk import read_bytes
from editor.files.file_source import FileSource
from editor.files.public_addresses import within_a_folder
from editor.files.stored_json import storable
from editor.formats.writer import file_chunks
from editor.memory.history import LastSeen, Place
from editor.model.document import Document
from editor.model.pages.sites import commonest_origin, sample_of
from editor.model.protocol import Kind
from editor.model.severity import Severity
from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.site.sitemap_identity import SitemapIdentity
from editor.working.working_copy import WorkingCopy


@dataclass(frozen=True)
class Snapshot:
    """A document that matches its files, and where those are."""

    document: Document
    sources: list[FileSource]
    is_saved: bool
    errors: int = 0
    warnings: int = 0
    read_early: dict[str, bytes] | None = None  # its `contents`, if its files were about to be written over

    @classmethod
    def of(cls, working: WorkingCopy, *, is_saved: bool) -> Self:
        errors, warnings = map(working.checker.total, (Severity.ERROR, Severity.WARNING))
        return cls(working.as_saved, working.sources, is_saved, errors, warnings)

    @property
    def location(self) -> str:
        """Its path or its address, or '' if it has neither."""
        source = self.sources[0]
        if source.path:
            return storable(str(source.path.resolve()))
        return (self.document.files[0].address or "") if source.is_from_the_web else ""

    @cached_property
    def site(self) -> str:
        pages = self.document.at(self.document.main_rows)
        return commonest_origin(page_key(entry.loc) for entry in sample_of(pages))

    @cached_property
    def place(self) -> Place:
        listed = self.document.main_urls()
        identity, is_an_index = SitemapIdentity.of(self.location, listed), self.document.frame.kind is Kind.INDEX
        return Place(urls.host_of(self.site), identity, is_an_index, self.is_saved)

    @cached_property
    def time(self) -> float:
        """When its files were last written."""
        return max((source.stamp[0] / 1e9 for source in self.sources if source.stamp), default=time.time())

    @property
    def is_a_sitemap(self) -> bool:
        """A table or a feed is something to make a sitemap from, and no version of one."""
        return self.sources[0].kind not in ("table", "feed")

    def contents(self) -> dict[str, bytes]:
        """The bytes of each file by its name."""
        names = {number: within_a_folder(file.name) for number, file in self.document.present_files.items()}
        names[0] = self.sources[0].name
        return self.read_early or {storable(name): self._bytes_of(file) for file, name in names.items()}

    def last_seen(self, edits_gone: int = 0) -> LastSeen:
        document, on_disk = self.document, [self.sources[number] for number in self.document.present_files]
        return LastSeen(
            time.time(),
            self.site,
            self.location,
            len(on_disk),
            len(document.main_rows),
            self.errors,
            self.warnings,
            {storable(str(source.path.absolute())): source.stamp for source in on_disk if source.path and source.stamp},
            [storable(str(source.path.absolute())) for source in on_disk if source.path and not source.is_listed],
            edits_gone,
        )

    def _bytes_of(self, file: int) -> bytes:
        """A file from the web, or one that has been written again since, is written out from the document."""
        source = self.sources[file]
        with suppress(SitemapError):
            if source.path and (data := read_bytes(source.path)) and not source.changed_on_disk:
                return data
        target = "txt" if source.kind == "text" else "xml"
        document, front_matter = self.document.only(file), source.front_matter
        return b"".join(file_chunks(document, target, compressed=source.compressed, front_matter=front_matter))
