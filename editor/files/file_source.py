"""Where each of the document's files came from, and what that means for saving it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from editor.files.disk import Stamp, stamp_of
from editor.formats.common.read_result import XML_KINDS, ReadResult, Repair, SourceKind


@dataclass(frozen=True)
class FileSource:
    path: Path | None = None
    stamp: Stamp | None = None  # when it was read or last saved
    kind: SourceKind = "urlset"
    compressed: bool = False
    encoding: str = "UTF-8"
    holds_code: bool = False
    front_matter: str = ""
    repairs: Sequence[Repair] = ()
    is_damaged_on_disk: bool = False
    needs_saving: bool = False  # even if it isn't edited any further
    web_name: str = ""  # of a file from the web, until it is saved

    @classmethod
    def of(cls, reading: ReadResult, path: Path | None, stamp: Stamp | None) -> Self:
        return cls(
            path,
            stamp,
            reading.kind,
            reading.compressed,
            reading.encoding,
            reading.holds_code,
            reading.front_matter,
            reading.repairs,
            is_damaged_on_disk=bool(reading.repairs),
            # Front matter alone is no reason to save, since saving puts it back.
            needs_saving=path is not None and any(repair.kind != "front-matter" for repair in reading.repairs),
            web_name="" if path else reading.document.files[0].name,
        )

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.web_name or "Untitled"

    @property
    def is_from_the_web(self) -> bool:
        return bool(self.web_name)

    @property
    def save_path(self) -> Path | None:
        """Where Save goes without asking."""
        return self.path if self.kind in XML_KINDS and not self.holds_code else None

    def suggested_path(self, ending: str) -> Path:
        """Beside the file, under its name."""
        path = self.path or Path.home() / (self.web_name or "sitemap")
        return path.with_name((Path(path.name.removesuffix(".gz")).stem or "sitemap") + ending)

    @property
    def changed_on_disk(self) -> bool:
        return self.path is not None and stamp_of(self.path) not in (self.stamp, None)

    @property
    def is_gone(self) -> bool:
        return self.path is not None and stamp_of(self.path) is None
