"""Where each of the document's files came from, and what that means for saving it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from editor.base.translation import tr
from editor.files.disk import Stamp, identity_of, stamp_of
from editor.formats.common.read_result import XML_KINDS, Misread, ReadResult, Repair, SourceKind
from editor.formats.common.repair_trail import RepairTrail


@dataclass(frozen=True)
class FileSource:
    """Where one of a document's files came from, and the state that it is in on disk."""

    path: Path | None = None
    stamp: Stamp | None = None  # when it was read or last saved
    kind: SourceKind = "urlset"
    compressed: bool = False
    encoding: str = "UTF-8"
    holds_code: bool = False
    front_matter: str = ""  # as it is on disk
    new_front_matter: str | None = None  # for the next save, if the user has changed it
    misread: Misread | None = None
    repairs: Sequence[Repair] = ()
    is_damaged_on_disk: bool = False
    is_read_in_part: bool = False  # it has columns, lines or listed sitemaps that the document lacks
    needs_saving: bool = False  # even if it isn't edited any further
    web_name: str = ""  # of a file from the web, until it is saved
    is_listed: bool = False  # it is open because an index lists it, and not because the user named it
    # Until it is saved: how the document came from the file. A table, a list or a feed has the line of each entry.
    trail: RepairTrail | None = field(default=None, compare=False)
    entry_lines: Sequence[int] = field(default=(), compare=False)

    @classmethod
    def of(cls, reading: ReadResult, path: Path | None, stamp: Stamp | None, *, is_listed: bool = False) -> Self:
        return cls(
            path=path,
            stamp=stamp,
            kind=reading.kind,
            compressed=reading.compressed,
            encoding=reading.encoding,
            holds_code=reading.holds_code,
            front_matter=reading.front_matter,
            misread=reading.misread,
            repairs=reading.repairs,
            is_damaged_on_disk=bool(reading.repairs),
            is_read_in_part=_is_read_in_part(reading),
            # Front matter alone is no reason to save, since saving puts it back.
            needs_saving=path is not None and any(repair.kind != "front-matter" for repair in reading.repairs),
            web_name="" if path else reading.document.files[0].name,
            is_listed=is_listed,
            trail=reading.trail,
            entry_lines=() if reading.is_xml else reading.entry_lines(),
        )

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.web_name or tr("Untitled")

    @property
    def front_matter_to_keep(self) -> str:
        return self.front_matter if self.new_front_matter is None else self.new_front_matter

    @property
    def is_from_the_web(self) -> bool:
        return bool(self.web_name)

    @property
    def has_unsaved_repairs(self) -> bool:
        return bool(self.repairs) and self.trail is not None

    @property
    def save_path(self) -> Path | None:
        """Where Save goes without asking."""
        return self.path if self.kind in XML_KINDS and not self.holds_code else None

    @property
    def can_be_rewritten(self) -> bool:
        """Whether the document can be written back to it. Feeds and tables would lose data, and code would be lost."""
        return self.kind not in ("feed", "table") and not self.holds_code

    @property
    def has_an_original_to_keep(self) -> bool:
        """Whether writing over it would lose something. An index loses nothing for listing a file that is missing."""
        is_unlike_the_document = self.is_damaged_on_disk or (self.is_read_in_part and self.kind != "index")
        return is_unlike_the_document and not self.is_gone

    def suggested_path(self, ending: str) -> Path:
        """A path for a new file: beside this one, with its name and another ending."""
        path = self.path or Path.home() / (self.web_name or "sitemap")
        return path.with_name((Path(path.name.removesuffix(".gz")).stem or "sitemap") + ending)

    @property
    def changed_on_disk(self) -> bool:
        return self.path is not None and stamp_of(self.path) not in (self.stamp, None)

    @property
    def is_gone(self) -> bool:
        return self.path is not None and stamp_of(self.path) is None


def sources_at(paths: Iterable[Path], sources: Sequence[FileSource]) -> dict[Path, FileSource]:
    """The open files that these paths lead to, by any name or link."""
    by_identity = {identity_of(source.path): source for source in reversed(sources) if source.path}
    by_identity.pop(None, None)
    return {path: source for path in paths if (source := by_identity.get(identity_of(path)))}


def _is_read_in_part(reading: ReadResult) -> bool:
    if reading.is_xml:
        return bool(reading.document.files[0].children)
    return bool(reading.notices) or reading.has_other_sheets or reading.kind == "feed"
