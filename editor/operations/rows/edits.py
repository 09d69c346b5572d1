"""Duplicating and moving rows."""

from collections.abc import Sequence

from editor.model.change import Change, Insert, Remove
from editor.model.document import Document
from editor.model.edits import after, insert_entries, remove_rows, replace_frame, without_comments
from editor.model.entry import new_ids
from editor.model.markup import last_line_break
from editor.operations.rows.adoption import restyled


def duplicate_rows(document: Document, rows: Sequence[int]) -> Change:
    """Inserts a copy of each row right below the original."""
    copies = [
        entry._replace(id=key, gap=last_line_break(without_comments(entry.gap)))
        for key, entry in zip(new_ids(len(rows)), document.at(rows), strict=True)
    ]
    return Change((Insert([row + place for place, row in enumerate(rows, 1)], copies),)) if rows else Change()


def move_rows(document: Document, rows: Sequence[int], step: int) -> Change:
    """Moves rows up (-1) or down (+1) by one, within their file. Comments and blank lines stay where they are."""
    chosen = set(rows)
    order: dict[int, int] = {}  # place -> the row that comes to stand there
    for row in sorted(rows, reverse=step > 0):
        neighbour = row + step
        if neighbour in document.rows_of(document.entries[row].file) and order.get(neighbour, neighbour) not in chosen:
            order[row], order[neighbour] = order.get(neighbour, neighbour), row
    return reorder(document, order)


def move_rows_to(document: Document, rows: Sequence[int], row: int, file: int) -> Change:
    """Puts rows together in `file`, above what now stands at `row`. The comments before them stay where they are."""
    place = row - sum(moved < row for moved in rows)
    entries = document.at(rows)
    is_at_home = all(entry.file == file for entry in entries)
    if is_at_home and list(rows) == list(range(place, place + len(rows))):
        return Change()
    leaving = remove_rows(document, rows, remarks_leave=True)
    emptied = after(document, leaving)
    frame = emptied.files[file].frame
    if is_at_home:
        moved = [entry._replace(gap=last_line_break(without_comments(entry.gap))) for entry in entries]
    else:
        frame, moved = restyled(document, entries, frame, file)
    return leaving + replace_frame(emptied, file, frame) + insert_entries(place, moved)


def reorder(document: Document, order: dict[int, int]) -> Change:
    """`order` maps each position to the row whose entry moves there. Gaps stay in their positions."""
    places = sorted(place for place, row in order.items() if place != row)
    if not places:
        return Change()
    entries = document.entries
    moved = [entries[order[place]]._replace(gap=entries[place].gap) for place in places]
    return Change((Remove(places, document.at(places)), Insert(places, moved)))
