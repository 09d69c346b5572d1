"""The open sitemap: one list of entries, which belong to one or more files."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, groupby
from pathlib import Path
from typing import Literal, Self

from editor.base.progress import Progress, batches, in_stages, no_progress
from editor.model.change import Change, Insert, Reframe, Relist, Remove, Replace
from editor.model.entry import PARTS, Entry, Part, column, getter, with_column
from editor.model.entry_xml import xml_of
from editor.model.frame import Frame
from editor.model.layout import Layout
from editor.model.markup import byte_length
from editor.model.protocol import FIELDS, Kind

ChildState = Literal["missing", "unreadable", "index"]


@dataclass
class SitemapFile:
    """A file's frame, and the totals of its entries, which the Document keeps current."""

    frame: Frame
    entry_count: int = 0
    entry_bytes: int = 0
    name: str = ""  # its path from the first file's folder
    children: Mapping[str, ChildState] = field(default_factory=dict)  # listed but not open, by path and query
    is_removed: bool = False  # from its index. It stays among the files, so that no other's number changes.
    was_relisted: bool = field(default=False, compare=False)  # it has come or gone since the index was opened
    index_path: Path | None = field(default=None, compare=False)  # of an index whose sitemaps were sought beside it
    address: str | None = field(default=None, compare=False)  # where it is on the web, which is no part of its content
    named_by: str | None = field(default=None, compare=False)  # the origin whose robots.txt led to it
    is_misread: bool = field(default=False, compare=False)  # values had bytes that don't fit its stated encoding
    list_line_end: str = field(default="\n", compare=False)  # for writing it as a text list

    @property
    def is_present(self) -> bool:
        """Whether it is shown, saved and published. Should a removed file get pages, they must not go unsaved."""
        return not self.is_removed or self.entry_count > 0

    @property
    def size(self) -> int:
        """The exact number of bytes that saving it unpacked would write."""
        return self.entry_bytes + sum(map(byte_length, self.frame.around(empty=not self.entry_count)))


class Document:
    """The entries of one or more files as one list, in the order of their files. Indexes come first."""

    def __init__(self, files: list[SitemapFile], entries: list[Entry]) -> None:
        self.files = files
        self.entries = entries
        self._rows: dict[int, int] | None = None

    @classmethod
    def of(cls, frame: Frame, entries: Iterable[Entry] = ()) -> Self:
        """A document of one file."""
        document = cls([SitemapFile(frame)], list(entries))
        document._tally(document.entries, +1)
        return document

    @property
    def frame(self) -> Frame:
        """The frame of the file that was opened."""
        return self.files[0].frame

    @property
    def kind(self) -> Kind:
        """The kind of its last file: a document lists pages unless it holds nothing but indexes."""
        return self.files[-1].frame.kind

    @property
    def main_rows(self) -> range:
        """The rows that "all rows" means: the pages, or an index's own entries if no pages are open."""
        index_rows = sum(file.entry_count for file in self.files if file.frame.kind is not self.kind)
        return range(index_rows, len(self.entries))

    def main_urls(self) -> list[str]:
        """The URLs of `main_rows` in their order, repeats included."""
        return [loc for loc in column(self.at(self.main_rows), "loc") if loc]

    @property
    def absent_sitemaps(self) -> list[str]:
        """The paths of the sitemaps that an index lists, but that could not be opened with it."""
        return [address.lstrip("/") for file in self.files for address in file.children]

    @property
    def is_an_index_with_pages(self) -> bool:
        return self.frame.kind is Kind.INDEX and self.kind is Kind.URLSET

    @property
    def present_files(self) -> dict[int, SitemapFile]:
        return {number: file for number, file in enumerate(self.files) if file.is_present}

    def files_of(self, kind: Kind) -> dict[int, SitemapFile]:
        """The files that can take an entry of this kind, by their numbers."""
        return {number: file for number, file in self.present_files.items() if file.frame.kind is kind}

    def without_removed_files(self) -> "Document":
        """A copy in which the other files are numbered anew."""
        numbers = {old: new for new, old in enumerate(self.present_files)}
        if len(numbers) == len(self.files):
            return self.copy()
        entries = with_column(self.entries, "file", [numbers[entry.file] for entry in self.entries])
        return Document([replace(file) for file in self.present_files.values()], entries)

    def with_a_file_to_come(self, file: SitemapFile) -> "Document":
        """A copy with one more file, which counts as removed until a Change lists it."""
        longer = self.copy()
        longer.files.append(replace(file, is_removed=True))
        return longer

    def frame_of(self, entry: Entry) -> Frame:
        return self.files[entry.file].frame

    def rows_of(self, file: int) -> range:
        start = sum(earlier.entry_count for earlier in self.files[:file])
        return range(start, start + self.files[file].entry_count)

    def number_of(self, row: int) -> int:
        """The row number that users see. Pages count from 1, whether or not an index stands before them."""
        first_page = self.main_rows.start
        return row + 1 - (first_page if row >= first_page else 0)

    def place_for(self, row: int | None, kind: Kind) -> tuple[int, int]:
        """The row and file for a new entry: at `row` if the entry above is of its kind, or else at the end."""
        if row is not None and self.entries and self.frame_of(above := self.entries[max(row - 1, 0)]).kind is kind:
            return row, above.file
        file = max(self.files_of(kind))
        return self.rows_of(file).stop, file

    def only(self, file: int) -> "Document":
        """A document of just this file. It is for writing, and must not be changed."""
        return Document([replace(self.files[file])], self._entries_of(file))

    def files_unlike(self, other: "Document") -> list[int]:
        """The files that differ in another state of the same document."""
        return [
            number
            for number, file in enumerate(self.files)
            if number >= len(other.files)
            or file != other.files[number]
            or self._entries_of(number) != other._entries_of(number)
        ]

    def copy(self) -> Self:
        """A snapshot for background work or a trial run. Entries are immutable, so it is shallow."""
        copy = type(self)([replace(file) for file in self.files], self.entries.copy())
        copy._rows = self._rows  # safe to share: it is replaced when rows move, never changed
        return copy

    def at(self, rows: Iterable[int]) -> list[Entry]:
        if isinstance(rows, range) and rows.step == 1:
            return self.entries[rows.start : rows.stop]
        entries = self.entries
        return [entries[row] for row in rows]

    @property
    def rows_by_id(self) -> dict[int, int]:
        if self._rows is None:
            rows: dict[int, int] = {}
            for batch in batches(self.entries, no_progress):
                rows.update(zip(column(batch, "id"), count(len(rows))))
            self._rows = rows
        return self._rows

    def rows_touched_by(self, change: Change) -> Sequence[int]:
        """Where the entries of a Change that was just applied stand now."""
        if (rows := change.rows_replaced_in(*PARTS)) is not None:
            return rows
        if len(change.edits) == 1:
            return change.edits[0].rows if isinstance(change.edits[0], Insert) else ()
        return sorted(self.rows_by_id[key] for key in change.touched_ids() if key in self.rows_by_id)

    def apply(self, change: Change, progress: Progress = no_progress) -> None:
        for edit, part in in_stages(change.edits, progress):
            match edit:
                case Replace():
                    for batch in edit.in_batches(part):
                        self._replace(batch)
                case Insert(rows, entries):
                    self._insert(rows, entries)
                case Remove(rows, entries):
                    self._remove(rows, entries)
                case Reframe(file, _, frame):
                    self.files[file].frame = frame
                case Relist(file, is_removed):
                    self.files[file].is_removed, self.files[file].was_relisted = is_removed, True

    def _entries_of(self, file: int) -> list[Entry]:
        return self.entries if len(self.files) == 1 else self.at(self.rows_of(file))

    def _replace(self, edit: Replace) -> None:
        for row, entry in zip(edit.rows, edit.new, strict=True):
            self.entries[row] = entry
        files, layouts = {*column(edit.old, "file")}, {*column(edit.old, "layout")}
        keeps_its_shape = edit.parts.issubset((*FIELDS, "extensions")) and (
            "extensions" not in edit.parts or _runs(edit.old) == _runs(edit.new)
        )
        if not keeps_its_shape or len(files) != 1 or any(layout.bare for layout in layouts):
            self._tally(edit.old, -1)
            self._tally(edit.new, +1)
            return
        for part in edit.parts:  # measuring the values alone spares a bulk edit from writing each entry
            growth = _size_of(edit.new, part, layouts) - _size_of(edit.old, part, layouts)
            self.files[edit.old[0].file].entry_bytes += growth

    def _insert(self, rows: Sequence[int], entries: Sequence[Entry]) -> None:
        merged: list[Entry] = []
        taken = 0
        for row, entry in zip(rows, entries, strict=True):
            if between := row - len(merged):
                merged += self.entries[taken : taken + between]
                taken += between
            merged.append(entry)
        self.entries, self._rows = merged + self.entries[taken:], None
        self._tally(entries, +1)

    def _remove(self, rows: Sequence[int], entries: Sequence[Entry]) -> None:
        kept: list[Entry] = []
        start = 0
        for row in rows:
            kept += self.entries[start:row]
            start = row + 1
        self.entries, self._rows = kept + self.entries[start:], None
        self._tally(entries, -1)

    def _tally(self, entries: Sequence[Entry], sign: int) -> None:
        for batch in batches(entries, no_progress):
            for file, run in groupby(batch, getter("file")):
                alike = list(run)
                self.files[file].entry_count += sign * len(alike)
                self.files[file].entry_bytes += sign * byte_length(xml_of(alike))


def _runs(entries: Sequence[Entry]) -> tuple[list[int], list[bool]]:
    """Which places for extensions are filled."""
    extensions = list(column(entries, "extensions"))
    return [len(runs) for runs in extensions], [bool(run) for runs in extensions for run in runs]


def _size_of(entries: Sequence[Entry], part: Part, layouts: set[Layout]) -> int:
    """The size in bytes of one part of these entries. `layouts` is the set of their Layouts."""
    values = list(column(entries, part))
    if part == "extensions":
        return sum(map(byte_length, chain.from_iterable(values)))
    structures = {layout.structure for layout in layouts}
    children = [structure.fields[part] for structure in structures]
    if children.count(children[0]) == len(children):
        return children[0].size_of(values)
    by_layout: dict[Layout, list[str | None]] = defaultdict(list)
    for entry, value in zip(entries, values, strict=True):
        by_layout[entry.layout].append(value)
    return sum(layout.fields[part].size_of(own) for layout, own in by_layout.items())
