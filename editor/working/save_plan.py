"""What saving means for each open file. It is planned first, so that the window can ask and a command can refuse."""

import os
from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from editor.base.errors import PartlyWritten, SitemapError
from editor.base.progress import Progress, no_progress
from editor.base.translation import tr
from editor.files.disk import make_folders, read_bytes, stamp_of, stamps_of
from editor.files.file_source import FileSource
from editor.files.guarded_write import Purpose, write_files
from editor.files.index_children import child_path, unopened_children
from editor.files.outputs import Output, contents_of
from editor.files.public_addresses import within_a_folder
from editor.formats import writer
from editor.formats.common.read_result import SourceKind
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import after, set_values
from editor.model.protocol import Kind
from editor.model.values import dates
from editor.model.values.page_key import page_key

INDEX_DATES = tr("Update the index's dates")


class Saved(NamedTuple):
    """The result of a save. The working copy applies `index_dates`, and then passes this to `mark_saved`."""

    sources: list[FileSource]  # as they are now
    written: list[Path]
    kept: dict[Path, Path]  # for a damaged file that was replaced, where its original is
    index_dates: Change
    notes: list[str]


class PartlySaved(SitemapError):
    """A save failed after some files had been replaced. `sources` are the open files as they are now."""

    def __init__(self, message: str, sources: list[FileSource]) -> None:
        super().__init__(message)
        self.sources = sources


class SavePlan:
    """Which files a save writes, and where. `WorkingCopy.plan_save` makes it."""

    def __init__(
        self,
        document: Document,
        sources: Sequence[FileSource],
        edited: Collection[int],
        first: Path,
        dated_by_hand: Container[int] = (),
        leaving: Container[int] = (),
    ) -> None:
        """The first file goes to `first`, and the others keep their places beside it."""
        self._document, self._sources, self._edited = document, sources, set(edited)
        self._dated_by_hand, self._leaving = dated_by_hand, leaving
        home = sources[0].path
        self.is_in_place = home is not None and _is_same_place(home, first)
        self._stays_in_its_folder = home is not None and _is_same_place(home.parent, first.parent)
        self.paths = [home if home and self.is_in_place else first]
        self.paths += (self._place_of(file, first.parent) for file in range(1, len(sources)))
        self._as_seen = stamps_of(self.paths)

    def rewrite_the_first(self) -> None:
        """Forces the first file to be written, even if nothing in it has changed."""
        self._edited.add(0)

    @property
    def changed_by_others(self) -> list[FileSource]:
        """The open files that would be replaced or unlisted, though another program has changed them meanwhile."""
        has_new_dates = bool(self._edited)  # an index is written whenever one of its sitemaps is
        return [
            source
            for file, source in enumerate(self._sources)
            if (file in self._edited or file in self._leaving or (has_new_dates and source.kind == "index"))
            and source.path == self.paths[file]
            and source.changed_on_disk
        ]

    @property
    def may_replace(self) -> list[Path]:
        """The files that are due, and the indexes, which may get new dates."""
        due = self._due()
        indexes = {file for file, source in enumerate(self._sources) if source.kind == "index"} if due else set()
        return [self.paths[file] for file in sorted(due | indexes)]

    @property
    def other_targets(self) -> list[Path]:
        """The paths of new sitemaps, and of all others if the first is saved elsewhere. No dialog has named them."""
        if self.is_in_place:
            return [self.paths[file] for file in sorted(self._due()) if self._sources[file].path is None]
        return [*(self.paths[file] for file in sorted(self._due()) if file), *self._carried_along()]

    def write(self, progress: Progress = no_progress) -> Saved:
        """Writes the files that were edited or go elsewhere, and last the indexes that list them, with new dates.

        It changes nothing in memory, so it may run on any thread.
        """
        present = self._document.present_files
        if len({self.paths[file] for file in present}) < len(present):
            raise SitemapError(
                tr("Two of the open files would get the same name. Save them where they are, or use Export.")
            )
        new_dates = index_dates(self._document, self._sources, self._edited, self._dated_by_hand)
        document = after(self._document, new_dates) if new_dates else self._document
        due = self._due() | {entry.file for _, entries in new_dates.replacements() for entry in entries}
        copied = {file: path for file in due if (path := self._to_copy_from(file))}
        in_order = sorted(due - copied.keys(), key=lambda file: (document.files[file].frame.kind is Kind.INDEX, file))
        outputs = {file: self._output(document, file) for file in in_order}

        copies = self._carried_along() | {self.paths[file]: path for file, path in copied.items()}
        contents: dict[Path, Iterable[bytes]] = {target: [read_bytes(path)] for target, path in copies.items()}
        contents |= contents_of(list(outputs.values()), self._sources, progress)
        make_folders(contents)
        try:
            kept = write_files(contents, self._sources, Purpose.SAVE, self._as_seen)
        except PartlyWritten as failure:
            written = set(failure.written)
            raise PartlySaved(str(failure), [_after_writing(written, source) for source in self._sources]) from failure

        sources = list(self._sources)
        for file in set(range(len(sources))) - present.keys():
            sources[file] = _left_behind(sources[file], stays_in_its_folder=self._stays_in_its_folder)
        for file in copied:
            sources[file] = replace(sources[file], path=self.paths[file], stamp=stamp_of(self.paths[file]))
        for file, output in outputs.items():
            sources[file] = _as_saved(sources[file], output)
        notes = [note for output in outputs.values() for note in output.left_out]
        return Saved(sources, list(contents), kept, new_dates, notes)

    def _place_of(self, file: int, folder: Path) -> Path:
        path = self._sources[file].path
        return path if path and self._stays_in_its_folder else folder / within_a_folder(self._document.files[file].name)

    def _due(self) -> set[int]:
        absent = (
            file for file, source in enumerate(self._sources) if source.path != self.paths[file] or source.is_gone
        )
        return self._edited.union(absent) & self._document.present_files.keys()

    def _to_copy_from(self, file: int) -> Path | None:
        """The path to copy the file from, if it is unedited and rewriting it would lose something, as with a feed."""
        source = self._sources[file]
        would_lose_something = not source.can_be_rewritten or (source.kind == "text" and source.is_read_in_part)
        if file == 0 or file in self._edited or not would_lose_something or source.is_gone:
            return None
        return source.path

    def _carried_along(self) -> dict[Path, Path]:
        """The listed but unopened files to copy, by their new paths. Otherwise the moved index would lack them."""
        home = self._sources[0].path
        if home is None or self._stays_in_its_folder:
            return {}
        unopened = unopened_children(home, self._document.files[0].children)
        places = {self.paths[0].parent / path.relative_to(home.parent): path for path in unopened}
        return {place: path for place, path in places.items() if place not in self.paths}

    def _output(self, document: Document, file: int) -> Output:
        source, path = self._sources[file], self.paths[file]
        if file == 0:
            compressed = source.compressed if self.is_in_place else writer.is_gzip_name(path)
            return Output(document.only(file), path, "xml", compressed)
        if source.path and source.kind in ("feed", "table"):
            raise SitemapError(
                tr(
                    "“{name}” is a {kind}, which can't be written back. "
                    "Leave its pages as they are, or convert it to XML first.",
                    name=source.name,
                    kind=tr("feed") if source.kind == "feed" else tr("table"),
                )
            )
        return Output(document.only(file), path, "txt" if source.kind == "text" else "xml", source.compressed)


def index_dates(
    document: Document, sources: Sequence[FileSource], edited: Collection[int], dated_by_hand: Container[int]
) -> Change:
    """Gives the edited files a new date in the indexes that list them, but for the rows that are `dated_by_hand`."""
    children = [file for file in edited if sources[file].kind != "index"]
    paths = {path for file in children if (path := sources[file].path)}
    addresses = {page_key(address) for file in children if (address := document.files[file].address)}

    def lists_an_edited_file(index: FileSource, loc: str | None) -> bool:
        return page_key(loc) in addresses or (index.path is not None and child_path(index.path, loc) in paths)

    rows = [
        row
        for file, source in enumerate(sources)
        if children and source.kind == "index"
        for row in document.rows_of(file)
        if row not in dated_by_hand and lists_an_edited_file(source, document.entries[row].loc)
    ]
    return set_values(document, rows, "lastmod", [dates.now()] * len(rows))


def _is_same_place(one: Path, other: Path) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)


def _after_writing(written: Container[Path], source: FileSource) -> FileSource:
    """The source after a failed save. If it was written, it stays due, since its edits may yet be undone."""
    if source.path is None or source.path not in written:
        return source
    return replace(source, stamp=stamp_of(source.path), needs_saving=True, is_damaged_on_disk=False, trail=None)


def _left_behind(source: FileSource, *, stays_in_its_folder: bool) -> FileSource:
    """A removed file stays on the disk as it was. If an undo brings it back, it is written again."""
    path, stamp = (source.path, source.stamp) if stays_in_its_folder else (None, None)
    return replace(source, path=path, stamp=stamp, needs_saving=True, trail=None)


def _as_saved(source: FileSource, output: Output) -> FileSource:
    xml_kind: SourceKind = "index" if output.document.kind is Kind.INDEX else "urlset"
    return FileSource(
        path=output.path,
        stamp=stamp_of(output.path),
        kind="text" if output.format == "txt" else xml_kind,
        compressed=output.compressed,
        front_matter=source.front_matter_to_keep if output.path == source.path else "",
        repairs=source.repairs,
        is_read_in_part=bool(output.document.files[0].children),
        is_listed=source.is_listed,
    )
