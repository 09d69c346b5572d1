"""Reads a run of entries at once. Those that share a skeleton are made a column at a time."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import repeat
from typing import Any

from editor.formats.xml.entry_pattern import entry_pattern
from editor.formats.xml.entry_reader import EntryReader
from editor.formats.xml.skeletons import Holes, Skeleton, filled, holes_of
from editor.model.entry import Entry, from_columns, new_ids
from editor.model.frame import Frame
from editor.model.layout import Child, Layout, Spellings
from editor.model.markup import SPACE, unescape
from editor.model.protocol import FIELDS

_ALL_THE_REST = "(?s:.+)"  # so that cutting ends at the first thing that is no entry
_SPELT_SOMEHOW = "&>'\"\r"  # a value without these characters needs no escaping or unescaping


class RunReader:
    """Reads the entries of one file for as long as they can be cut into skeleton and holes. The scanner makes it."""

    def __init__(self, frame: Frame) -> None:
        self._pattern = re.compile(f"{entry_pattern(frame)}|({_ALL_THE_REST})")
        self._holes_of = lru_cache(1024)(partial(holes_of, reader=EntryReader(frame)))

    def read(self, chunk: str) -> tuple[list[Entry], int]:
        """The entries at the start of the chunk, if any, and the offset where they end."""
        # Splitting gives every group of every match in one list. So a group is a column, and an entry is a row.
        cells, width = self._pattern.split(chunk), self._pattern.groups + 1
        gaps, *markup_and_holes, ends, remarks, _rest = (cells[group::width] for group in range(1, width))
        markup_columns, hole_columns = [*markup_and_holes[::2], ends], markup_and_holes[1::2]
        cut = len(gaps) - 1 if gaps and gaps[-1] is None else len(gaps)

        rows_by_skeleton = _rows_by_skeleton([column[:cut] for column in markup_columns])
        alike = [(self._holes_of(skeleton), rows) for skeleton, rows in rows_by_skeleton.items()]
        count = min((rows[0] for holes, rows in alike if holes is None), default=cut)  # the EntryReader reads the rest

        ids = new_ids(count)
        entries: list[Any] = [None] * count
        for holes, all_rows in alike:
            if holes and (rows := all_rows[: bisect_left(all_rows, count)]):
                used_columns = (column for column in hole_columns if column[rows[0]] is not None)
                texts = [_at(rows, column) for column in (gaps, remarks, *used_columns)]
                for row, entry in zip(rows, _entries(holes, _at(rows, ids), *texts), strict=True):
                    entries[row] = entry
        unread = sum(len(cell) for cell in cells[count * width :] if cell)
        return entries, len(chunk) - unread


def _rows_by_skeleton(columns: list[list[str | None]]) -> Mapping[Skeleton, Sequence[int]]:
    all_rows = range(len(columns[0]))
    if all_rows and all(column.count(column[0]) == len(column) for column in columns):
        return {tuple(column[0] for column in columns): all_rows}
    rows: dict[Skeleton, list[int]] = defaultdict(list)
    for row, skeleton in enumerate(zip(*columns, strict=True)):
        rows[skeleton].append(row)
    return rows


def _at(rows: Sequence[int], column: list[Any]) -> list[Any]:
    return column[: len(rows)] if isinstance(rows, range) else [column[row] for row in rows]


def _entries(holes: Holes, ids: list[int], gaps: list[str], remarks: list[str], *texts: list[str]) -> list[Entry]:
    """Entries of one skeleton, from the texts in each of its holes."""
    layout = holes.model.layout
    columns: dict[str, Iterable[str | None]] = {
        field: repeat(value) for field, value in zip(FIELDS, holes.model.values, strict=True)
    }
    for field, hole in holes.fields.items():
        child, spelt = layout.fields[field], texts[hole]
        values, read_as = _read(child, spelt)
        if read_as and len(set(values)) < len(set(spelt)):  # one Layout can't hold two spellings of a value
            middle = len(ids) // 2
            entries: list[Entry] = []
            for half in (slice(middle), slice(middle, None)):
                entries += _entries(holes, ids[half], gaps[half], remarks[half], *(column[half] for column in texts))
            return entries
        if read_as:
            layout = layout.with_children(
                one._replace(read_as=read_as) if one is child else one for one in layout.children
            )
        columns[field] = values if field == "loc" else _shared(values)
    extensions = zip(*(texts[hole] for hole in holes.extensions), strict=True) if holes.extensions else repeat(())
    layouts: Iterable[Layout] = repeat(layout)
    if holes.others or any(remarks):
        own_layout = cache(partial(_with_own_texts, layout, holes.others))
        layouts = map(own_layout, remarks, *(texts[hole] for hole in holes.others.values()))
    return from_columns(ids, *columns.values(), extensions, layouts, _shared(gaps), repeat(0))


def _read(child: Child, spelt: list[str]) -> tuple[list[str], Spellings | None]:
    """A field's values, and the original elements of any values that we would write differently."""
    joined = "\0".join(spelt)  # no XML can hold that character
    if not any(character in joined for character in _SPELT_SOMEHOW):
        return spelt, None
    text = unescape(f"<![CDATA[{joined}]]>" if child.cdata else joined)
    if child.spelt(text) == joined and "\r" not in text:
        return text.split("\0"), None
    values = [value.strip(SPACE) for value in text.split("\0")]
    our_spellings = child.spelt("\0".join(values)).split("\0")
    elements = {
        value: child.opening + content + child.closing
        for value, content, ours in zip(values, spelt, our_spellings, strict=True)
        if content != ours
    }
    return values, Spellings(elements)


def _shared(texts: list[str]) -> Iterable[str]:
    """The texts, with equal ones sharing one object to save memory."""
    firsts: dict[str, str] = {}
    return list(map(firsts.setdefault, texts, texts))  # a third quicker than a comprehension


def _with_own_texts(layout: Layout, places: Iterable[int], remark: str, *texts: str) -> Layout:
    children = list(layout.children)
    for place, text in zip(places, texts, strict=True):
        children[place] = filled(children[place], text)
    return layout.with_own_texts(tuple(children) if texts else layout.children, remark)
