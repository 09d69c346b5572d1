"""Putting one entry, or what surrounds the entries, back as it is on disk."""

from collections.abc import Sequence
from dataclasses import replace

from editor.lines.pending_changes import FileChanges, Pair
from editor.lines.pieces import HEAD
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import after, insert_entries, remove_rows, replace_entries, replace_frame
from editor.model.entry import Entry
from editor.model.extension_edits import declaring, replace_extended
from editor.model.markup import SPACE, split_space, with_namespace


def reverted(document: Document, pending: Sequence[FileChanges], changes: FileChanges, pair: Pair) -> Change:
    """Takes back one of the `changes`. Repairs stay, since the file can't be read without them."""
    old, new = pair
    entry = changes.new.entry(new or HEAD) or changes.disk.pieces.entry(old or HEAD)
    if entry is None:
        return _with_the_saved_frame(document, changes, is_head=old == HEAD)
    row = document.rows_by_id.get(entry.id)
    for home in pending:  # it may have come from another file
        piece = home.disk.piece_with(entry.id)
        if piece and (saved := home.disk.pieces.entry(piece)):
            saved = saved._replace(file=home.file)
            if row is not None and None not in pair:
                return replace_extended(document, {row: saved})
            leaving = remove_rows(document, [] if row is None else [row], remarks_leave=True)
            return leaving + _put_back(after(document, leaving), saved, home.disk.pieces.document.entries[: piece - 1])
    return remove_rows(document, [] if row is None else [row])


def _put_back(document: Document, entry: Entry, above: Sequence[Entry]) -> Change:
    """It goes below the nearest entry that stood above it, and takes back the comments that it left behind."""
    rows, frame = document.rows_of(entry.file), document.frame_of(entry)
    neighbours = (document.rows_by_id.get(other.id, -1) for other in reversed(above))
    row = next((neighbour + 1 for neighbour in neighbours if neighbour in rows), rows.start)
    comments = entry.gap.rstrip(SPACE)
    remark = entry.layout.remark and (split_space(entry.gap)[2] or frame.gap) + entry.layout.remark.lstrip(SPACE)
    change = Change()
    if row in rows:
        heir = document.entries[row]
        gap = heir.gap.removeprefix(comments).removeprefix(remark)
        change = replace_entries(document, [row], [heir._replace(gap=gap)])
    else:
        frame = replace(frame, tail=frame.tail.removeprefix(comments).removeprefix(remark))
    return change + replace_frame(document, entry.file, declaring(frame, [entry])) + insert_entries(row, [entry])


def _with_the_saved_frame(document: Document, changes: FileChanges, *, is_head: bool) -> Change:
    """The namespaces that entries have come to need stay declared."""
    frame, saved = document.files[changes.file].frame, changes.disk.pieces.document.frame
    if saved.end_tag != frame.end_tag:
        frame = saved
    elif is_head:
        frame = replace(frame, head=saved.head, root_tag=saved.root_tag)
    else:
        frame = replace(frame, tail=saved.tail, foot=saved.foot)
    for prefix, uri in document.files[changes.file].frame.namespaces.items():
        is_needed = prefix and any(
            f"{prefix}:" in entry.xml for entry in changes.new.document.entries if entry.extensions
        )
        if prefix not in frame.namespaces and is_needed:
            frame = replace(frame, root_tag=with_namespace(frame.root_tag, prefix, uri))
    return replace_frame(document, changes.file, frame)
