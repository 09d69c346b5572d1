"""The Change from one state of a document to another, whatever steps lay between them."""

from collections import defaultdict, deque
from collections.abc import Sequence

from editor.model.change import Change, Insert, Relist, Remove
from editor.model.document import Document
from editor.model.edits import after, replace_entries, replace_frame
from editor.model.entry import Entry, column, new_ids, with_column


def change_between(document: Document, target: Document) -> Change:
    """The Change that makes the document like `target`, which has the same files. Entries are matched by their ids."""
    frames = (replace_frame(document, number, file.frame) for number, file in enumerate(target.files))
    files = enumerate(zip(document.files, target.files, strict=True))
    relisted = tuple(Relist(number, new.is_removed) for number, (old, new) in files if old.is_removed != new.is_removed)
    change = sum(frames, Change(relisted))
    old, new = document.entries, target.entries
    staying = _ids_in_place(document, target)
    if len(staying) == len(old) == len(new):
        return change + replace_entries(document, range(len(old)), new)
    leaving = [row for row, entry in enumerate(old) if entry.id not in staying]
    coming = [row for row, entry in enumerate(new) if entry.id not in staying]
    kept_rows = [row for row, entry in enumerate(old) if entry.id in staying]
    change += replace_entries(document, kept_rows, (entry for entry in new if entry.id in staying))
    change += Change((Remove(leaving, document.at(leaving)),)) if leaving else Change()
    return change + Change((Insert(coming, target.at(coming)),)) if coming else change


def before(document: Document, changes: Sequence[Change]) -> Document:
    """A copy of the document as it was before these Changes were applied."""
    return after(document, sum(changes, Change()).inverse())


def with_ids_of(known: Sequence[Entry], entries: Sequence[Entry]) -> list[Entry]:
    """The entries of another reading, each with the id of a `known` entry that has its URL, if there is one."""
    ids: dict[str | None, deque[int]] = defaultdict(deque)
    for entry in known:
        ids[entry.loc].append(entry.id)
    fresh = new_ids(len(entries))
    pairs = zip(column(entries, "loc"), fresh, strict=True)
    return with_column(entries, "id", [ids[loc].popleft() if ids.get(loc) else fresh_id for loc, fresh_id in pairs])


def _ids_in_place(document: Document, target: Document) -> set[int]:
    """The ids of the entries that are in both, in the same file and in the same order."""
    old, new = (
        dict(zip(column(one.entries, "id"), column(one.entries, "file"), strict=True)) for one in (document, target)
    )
    old_order = [entry_id for entry_id, file in old.items() if new.get(entry_id) == file]
    new_order = [entry_id for entry_id, file in new.items() if old.get(entry_id) == file]
    return {one for one, other in zip(old_order, new_order, strict=True) if one == other}
