"""Puts entries back below the ones that they stood below."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.model.change import Change, Insert
from editor.model.document import Document
from editor.model.entry import Entry

TOP, END = -1, -2  # of a file, in place of an entry's id


class Newcomer(NamedTuple):
    """An entry, and the id of the one that it goes below. That may be another newcomer."""

    entry: Entry
    above: int


def placed(document: Document, newcomers: Sequence[Newcomer]) -> Change:
    """Inserts each entry in its own file. One whose neighbour is not in that file goes to the end."""
    if not newcomers:
        return Change()
    below: dict[tuple[int, int], list[Entry]] = {}
    for entry, above in newcomers:
        below.setdefault((entry.file, above), []).append(entry)
    new_ids = {entry.id for entry, _ in newcomers}

    def with_followers(entries: Sequence[Entry]) -> Iterator[Entry]:
        waiting = list(reversed(entries))
        while waiting:
            yield (entry := waiting.pop())
            waiting += reversed(below.pop((entry.file, entry.id), []))

    result: list[Entry] = []
    for file in range(len(document.files)):
        result += with_followers([*below.pop((file, TOP), []), *document.at(document.rows_of(file))])
        strays = [place for place in below if place[0] == file]
        for place in sorted(strays, key=lambda place: place[1] in new_ids):  # the heads of chains come first
            result += with_followers(below.pop(place, []))
    rows = [row for row, entry in enumerate(result) if entry.id in new_ids]
    return Change((Insert(rows, [result[row] for row in rows]),))
