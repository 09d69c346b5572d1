"""A Change is plain data with an inverse. Applying one is the only way that a Document's content changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from editor.base.progress import Progress, batches
from editor.model.entry import PARTS, Entry, Part, column
from editor.model.frame import Frame


class Replace(NamedTuple):
    """Entries that keep their ids and rows, and differ in `parts` only."""

    rows: Sequence[int]
    old: Sequence[Entry]
    new: Sequence[Entry]
    parts: frozenset[Part]

    def in_batches(self, progress: Progress) -> Iterator["Replace"]:
        for span in batches(range(len(self.rows)), progress):
            part = slice(span[0], span[-1] + 1)
            yield Replace(self.rows[part], self.old[part], self.new[part], self.parts)

    def inverse(self) -> "Replace":
        return Replace(self.rows, self.new, self.old, self.parts)


class Insert(NamedTuple):
    """Entries that come into a Document."""

    rows: Sequence[int]  # ascending: where the entries stand afterwards
    entries: Sequence[Entry]

    def inverse(self) -> "Remove":
        return Remove(self.rows, self.entries)


class Remove(NamedTuple):
    """Entries that leave a Document."""

    rows: Sequence[int]  # ascending: where the entries stood
    entries: Sequence[Entry]

    def inverse(self) -> Insert:
        return Insert(self.rows, self.entries)


class Reframe(NamedTuple):
    """A new Frame for one of a Document's files."""

    file: int
    old: Frame
    new: Frame

    def inverse(self) -> "Reframe":
        return Reframe(self.file, self.new, self.old)


class Relist(NamedTuple):
    """One of an index's files is removed, or comes (back). It keeps its number either way."""

    file: int
    is_removed: bool

    def inverse(self) -> "Relist":
        return Relist(self.file, not self.is_removed)


FileEdit = Reframe | Relist
Edit = Replace | Insert | Remove | FileEdit
Versions = tuple[Entry | None, Entry | None]


class _Pairs(Sequence[Versions]):
    """Old and new entries, paired on demand, since a preview of a million rows shows twenty."""

    def __init__(self, old: Sequence[Entry], new: Sequence[Entry]) -> None:
        self._old, self._new = old, new

    def __len__(self) -> int:
        return len(self._old)

    def __getitem__(self, place: Any) -> Any:
        return self._old[place], self._new[place]


@dataclass(frozen=True)
class Change:
    """Edits that are applied in order, as one step. A move is a Remove and an Insert of the same ids."""

    edits: tuple[Edit, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.edits)

    def __add__(self, later: "Change") -> "Change":
        return Change(self.edits + later.edits)

    def inverse(self) -> "Change":
        return Change(tuple(edit.inverse() for edit in reversed(self.edits)))

    @property
    def moves_rows(self) -> bool:
        return any(isinstance(edit, Insert | Remove) for edit in self.edits)

    def size_in(self, *parts: Part) -> int:
        """How many entries come, go, or may differ in one of these parts."""
        edits = (edit for edit in self.edits if not isinstance(edit, FileEdit))
        return sum(
            len(edit.rows) for edit in edits if not isinstance(edit, Replace) or not edit.parts.isdisjoint(parts)
        )

    @property
    def size(self) -> int:
        return self.size_in(*PARTS)

    def rows_replaced_in(self, *parts: Part) -> Sequence[int] | None:
        """The rows that may differ in one of these parts, ascending. None if rows move."""
        if self.moves_rows:
            return None
        rows = [edit.rows for edit in self.edits if isinstance(edit, Replace) and not edit.parts.isdisjoint(parts)]
        return rows[0] if len(rows) == 1 else sorted(set().union(*rows))

    def touches(self, part: Part) -> bool:
        return bool(self.size_in(part))

    def touched_ids(self) -> set[int]:
        sides = (
            edit.new if isinstance(edit, Replace) else edit.entries
            for edit in self.edits
            if not isinstance(edit, FileEdit)
        )
        return set().union(*(column(entries, "id") for entries in sides))

    def replacements(self) -> Iterator[tuple[Sequence[Entry], Sequence[Entry]]]:
        return ((edit.old, edit.new) for edit in self.edits if isinstance(edit, Replace))

    def first_row(self) -> int | None:
        return min((edit.rows[0] for edit in self.edits if not isinstance(edit, FileEdit)), default=None)

    def differences(self) -> Sequence[Versions]:
        """Each touched entry before and after the whole Change; None where it is not in the document."""
        if len(self.edits) == 1 and isinstance(only := self.edits[0], Replace):
            return _Pairs(only.old, only.new)
        before: dict[int, Entry | None] = {}
        after: dict[int, Entry | None] = {}
        for edit in self.edits:
            match edit:
                case Replace(_, old, new):
                    before = dict(zip(column(old, "id"), old, strict=True)) | before
                    after.update(zip(column(new, "id"), new, strict=True))
                case Remove(_, entries):
                    before = dict(zip(column(entries, "id"), entries, strict=True)) | before
                    after.update(dict.fromkeys(column(entries, "id")))
                case Insert(_, entries):
                    before = dict.fromkeys(column(entries, "id")) | before
                    after.update(zip(column(entries, "id"), entries, strict=True))
        return [(before[key], entry) for key, entry in after.items() if entry or before[key]]
