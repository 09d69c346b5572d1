"""Putting one entry, or what surrounds the entries, back as it is on disk."""

from collections.abc import Sequence
from dataclasses import replace

from editor.lines.pending_changes import FileChanges, Pair
from editor.lines.segments import HEAD, Segments
from editor.model.change import Change, Reframe
from editor.model.document import Document
from editor.model.edits import after, insert_entries, remove_rows, replace_entries, replace_frame
from editor.model.entry import Entry
from editor.model.frame import Frame
from editor.model.markup import SPACE, split_space, with_namespace


def reverted(document: Document, pending: Sequence[FileChanges], changes: FileChanges, pair: Pair) -> Change:
    """Takes back one of the `changes`. Repairs stay, since the file can't be read without them."""
    entry, inherited = changes.entry_of(pair), changes.inherited.get(pair[1] or HEAD, "")
    if entry is None:
        frame = _saved_frame(document.files[changes.file].frame, changes, inherited, is_head=pair[0] == HEAD)
        return _keeping_namespaces(document, replace_frame(document, changes.file, frame), changes)
    row = document.rows_by_id.get(entry.id)
    rows = [] if row is None else [row]
    for home in pending:  # the entry may have come from another file
        segment = home.disk.segment_with(entry.id)
        if segment and (saved := home.disk.segments.entry(segment)):
            saved = saved._replace(file=home.file, gap=inherited + saved.gap)
            if None in pair:
                change = remove_rows(document, rows, remarks_leave=True)
                change += _put_back(after(document, change), saved, home.disk.segments.document.entries[: segment - 1])
            else:
                change = replace_entries(document, rows, [saved])
            return _keeping_namespaces(document, change, home)
    return remove_rows(document, rows)


def _saved_frame(frame: Frame, changes: FileChanges, inherited: str, *, is_head: bool) -> Frame:
    saved = changes.disk.segments.document.frame
    if saved.end_tag != frame.end_tag:  # one of the two roots closes itself, so head and tail go together
        return saved
    if is_head:
        return replace(frame, head=saved.head, root_tag=saved.root_tag)
    return replace(frame, tail=inherited + saved.tail, foot=saved.foot)


def _put_back(document: Document, entry: Entry, above: Sequence[Entry]) -> Change:
    """Inserts the entry below the nearest of the entries `above`, and takes back the comments that it left behind."""
    rows, frame = document.rows_of(entry.file), document.frame_of(entry)
    neighbours = (document.rows_by_id.get(other.id, -1) for other in reversed(above))
    row = next((neighbour + 1 for neighbour in neighbours if neighbour in rows), rows.start)
    comments = entry.gap.rstrip(SPACE)
    remark = entry.layout.remark and (split_space(entry.gap)[2] or frame.gap) + entry.layout.remark.lstrip(SPACE)

    def without_its_own(text: str) -> str:
        return text.replace(comments + remark, "", 1) if comments + remark in text else text.replace(comments, "", 1)

    if row in rows:
        heir = document.entries[row]
        change = replace_entries(document, [row], [heir._replace(gap=without_its_own(heir.gap))])
    else:
        change = replace_frame(document, entry.file, replace(frame, tail=without_its_own(frame.tail)))
    return change + insert_entries(row, [entry])


def _keeping_namespaces(document: Document, change: Change, changes: FileChanges) -> Change:
    """Extends the Change to declare each prefix that the file still uses, as it is declared at present or on disk."""
    file, result = changes.file, after(document, change)
    known = changes.disk.segments.document.frame.namespaces | document.files[file].frame.namespaces
    frame = result.files[file].frame
    for prefix, uri in known.items():
        if prefix and prefix not in frame.namespaces and Segments(result, file).uses_prefix(prefix):
            frame = replace(frame, root_tag=with_namespace(frame.root_tag, prefix, uri))
    is_only_of_the_frame = all(isinstance(edit, Reframe) for edit in change.edits)
    return replace_frame(document, file, frame) if is_only_of_the_frame else change + replace_frame(result, file, frame)
