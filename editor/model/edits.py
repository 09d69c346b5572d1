"""The basic Changes that every operation and fix is built from. Rows are given in ascending order."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress, islice, repeat
from operator import ne
from typing import NamedTuple

from editor.base.progress import Progress, batches, no_progress
from editor.model.change import Change, Insert, Reframe, Remove, Replace
from editor.model.document import Document
from editor.model.entry import PARTS, Entry, Part, column, from_columns, new_ids, with_column
from editor.model.frame import Frame
from editor.model.layout import Role
from editor.model.markup import SPACE, split_space
from editor.model.protocol import FIELDS, Field, Kind


def new_entries(frame: Frame, values: Sequence[Sequence[str | None]], file: int = 0) -> list[Entry]:
    """Entries in the file's style, from rows of values in schema order. Short rows leave the rest unset."""
    columns: list[Iterable[str | None]] = [
        [row[place] if place < len(row) else None for row in values] if field in frame.kind.fields else repeat(None)
        for place, field in enumerate(FIELDS)
    ]
    return from_columns(
        new_ids(len(values)), *columns, repeat(()), repeat(frame.layout), repeat(frame.gap), repeat(file)
    )


def set_values(
    document: Document,
    rows: Sequence[int],
    field: Field,
    values: Iterable[str | None],
    progress: Progress = no_progress,
) -> Change:
    values, edit = iter(values), _ReplaceBuilder([], [], [])
    parts: set[Part] = {field}
    for batch in batches(rows, progress):
        entries, wanted = document.at(batch), list(islice(values, len(batch)))
        # `map` and `compress` loop in C, which keeps a bulk edit quick.
        differs = list(map(ne, column(entries, field), wanted))
        may_lack_the_field = field not in document.frame.kind.fields and batch[0] < _first_page(document)
        if may_lack_the_field:  # an index's entries have no frequency or priority
            differs = [differ and field in entry.layout.fields for differ, entry in zip(differs, entries, strict=False)]
        old = list(compress(entries, differs))
        new = with_column(old, field, compress(wanted, differs))
        if None in wanted and any(layout.having(Role.REPEAT) for layout in set(column(old, "layout"))):
            # `with_value` also drops the repeated elements of a cleared field.
            new = [entry.with_value(field, entry.value(field)) for entry in new]
            parts.add("layout")
        edit.take(compress(batch, differs), old, new)
    return edit.change(frozenset(parts))


def _first_page(document: Document) -> int:
    return document.main_rows.start if document.kind is Kind.URLSET else len(document.entries)


def replace_entries(document: Document, rows: Sequence[int], entries: Iterable[Entry]) -> Change:
    entries, edit, parts = iter(entries), _ReplaceBuilder([], [], []), set[Part]()
    for batch in batches(rows, no_progress):
        current, wanted = document.at(batch), list(islice(entries, len(batch)))
        differs = list(map(ne, current, wanted))
        old, new = list(compress(current, differs)), list(compress(wanted, differs))
        for part in PARTS:
            if part not in parts and any(map(ne, column(old, part), column(new, part))):
                parts.add(part)
        edit.take(compress(batch, differs), old, new)
    return edit.change(frozenset(parts))


class _ReplaceBuilder(NamedTuple):
    rows: list[int]
    old: list[Entry]
    new: list[Entry]

    def take(self, rows: Iterable[int], old: list[Entry], new: list[Entry]) -> None:
        self.rows.extend(rows)
        self.old.extend(old)
        self.new.extend(new)

    def change(self, parts: frozenset[Part]) -> Change:
        return Change((Replace(*self, parts),)) if self.rows else Change()


def replace_frame(document: Document, file: int, frame: Frame) -> Change:
    old = document.files[file].frame
    return Change() if frame == old else Change((Reframe(file, old, frame),))


def insert_entries(row: int, entries: Sequence[Entry]) -> Change:
    return Change((Insert(range(row, row + len(entries)), entries),)) if entries else Change()


def remove_rows(document: Document, rows: Sequence[int], *, remarks_leave: bool = False) -> Change:
    """Removes entries. The comments above them are often headings, so they pass to the next entry or the tail.

    So does a comment after the end tag, unless `remarks_leave` is set, as when the entries move to another file.
    """
    if not rows:
        return Change()
    entries, gone = document.entries, set(rows)
    heirs: dict[int, Entry] = {}
    change = Change()
    left: list[str] = []
    for row in rows:
        entry = entries[row]
        left.append(entry.gap.rstrip(SPACE))
        if entry.layout.remark and not remarks_leave:
            left.append(split_space(entry.gap)[2] or document.files[entry.file].frame.gap)
            left.append(entry.layout.remark.lstrip(SPACE))
        last_in_file = row + 1 == len(entries) or entries[row + 1].file != entry.file
        if row + 1 in gone and not last_in_file:
            continue
        comments, left = "".join(left), []
        if comments and last_in_file:
            frame = document.files[entry.file].frame
            change += replace_frame(document, entry.file, replace(frame, tail=comments + frame.tail))
        elif comments:
            heirs[row + 1] = entries[row + 1]._replace(gap=comments + entries[row + 1].gap)
    change += replace_entries(document, list(heirs), list(heirs.values()))
    return change + Change((Remove(rows, document.at(rows)),))


def replace_or_remove(document: Document, rows: Sequence[int], results: Sequence[Entry | None]) -> Change:
    """Put each result in its row, and remove the rows whose result is None."""
    kept = [row for row, entry in zip(rows, results, strict=True) if entry]
    change = replace_entries(document, kept, [entry for entry in results if entry])
    doomed = [row for row, entry in zip(rows, results, strict=True) if entry is None]
    return change + remove_rows(after(document, change), doomed) if doomed else change


def after(document: Document, change: Change) -> Document:
    """A copy of the document with the Change applied, for planning a further Change."""
    trial = document.copy()
    trial.apply(change)
    return trial


def without_comments(gap: str) -> str:
    """The white space at the end of a gap, after any comments."""
    return gap[len(gap.rstrip(SPACE)) :]
