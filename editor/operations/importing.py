"""Bringing another file's entries into the open document."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import after, insert_entries, remove_rows, replace_entries, replace_frame
from editor.model.entry import Entry, column, new_ids
from editor.model.frame import Frame
from editor.model.layout import Layout, Role
from editor.model.markup import declared_namespaces, with_namespace
from editor.model.protocol import FIELDS
from editor.model.work import Refusal

Mode = Literal["add", "update", "replace"]
_PREFIX = re.compile(r"[<\s]([^\W\d][\w.-]*):[\w.-]+(?=[\s/>=])")


class Import(NamedTuple):
    change: Change
    added: int
    updated: int = 0
    skipped: int = 0
    removed: int = 0


def plan_import(document: Document, source: Document, mode: Mode, row: int | None = None) -> Import:
    """New entries go in at `row`, or at the end."""
    if mode == "replace":
        clearing = remove_rows(document, range(len(document.entries)))
        change = clearing + adopt(after(document, clearing), source, source.entries, 0)
        return Import(change, len(source.entries), removed=len(document.entries))
    rows_by_loc = dict(
        zip(column(reversed(document.entries), "loc"), reversed(range(len(document.entries))), strict=True)
    )
    new: dict[object, Entry] = {}
    updated: dict[int, Entry] = {}
    for entry in source.entries:
        existing = rows_by_loc.get(entry.loc) if entry.loc else None
        if existing is None:
            new.setdefault(entry.loc or entry.id, entry)
        elif mode == "update":
            updated[existing] = _updated(updated.get(existing, document.entries[existing]), entry, document.frame)
    rows = sorted(place for place, entry in updated.items() if entry != document.entries[place])
    change = replace_entries(document, rows, [updated[place] for place in rows])
    change += adopt(document, source, list(new.values()), len(document.entries) if row is None else row)
    return Import(change, len(new), len(rows), len(source.entries) - len(new) - len(rows))


def check_kinds(document: Document, source: Document) -> None:
    """For XML sources. A table or a list may hold the addresses of either pages or sitemaps."""
    if source.kind is not document.kind:
        raise Refusal("One of the two lists pages and the other is an index of sitemaps, so they can't be combined.")


def adopt(document: Document, source: Document, entries: Sequence[Entry], row: int) -> Change:
    """Inserts entries from `source` in the document's own style, declaring the namespaces that they need."""
    frame = document.frame
    markup = "".join(run for runs in column(entries, "extensions") for run in runs)
    needed = {prefix: uri for prefix in set(_PREFIX.findall(markup)) if (uri := source.frame.namespaces.get(prefix))}
    clashing = {prefix: uri for prefix, uri in needed.items() if frame.namespaces.get(prefix, uri) != uri}
    root_tag = frame.root_tag
    for prefix in sorted(needed.keys() - frame.namespaces.keys()):
        root_tag = with_namespace(root_tag, prefix, needed[prefix])

    @cache
    def restyled(old: Layout, extension_runs: int) -> Layout:
        lead = frame.layout.child_lead
        extras = [child._replace(lead=lead) for child in old.children if child.rank is None]
        if not extension_runs and not extras and not old.remark:
            return frame.layout
        layout = Layout.regular(frame.kind, frame.prefix, lead, frame.layout.end_lead, extension_runs)
        start_tag = layout.start_tag
        inherited = source.frame.namespaces if any(child.role is not Role.REMARK for child in extras) else clashing
        for prefix, uri in sorted((inherited | declared_namespaces(old.start_tag)).items()):
            if prefix and prefix != frame.prefix[:-1]:
                start_tag = with_namespace(start_tag, prefix, uri)
        return replace(layout, start_tag=start_tag, children=(*layout.children, *extras), remark=old.remark)

    absent = (None,) * (len(FIELDS) - len(frame.kind.fields))
    adopted = [
        Entry._make(
            (
                key,
                *entry.values[: len(frame.kind.fields)],
                *absent,
                entry.extensions,
                restyled(entry.layout, len(entry.extensions)),
                frame.gap,
                0,
            )
        )
        for key, entry in zip(new_ids(len(entries)), entries, strict=True)
    ]
    return replace_frame(document, 0, replace(frame, root_tag=root_tag)) + insert_entries(row, adopted)


def _updated(entry: Entry, news: Entry, frame: Frame) -> Entry:
    """A blank cell erases nothing."""
    for field in frame.kind.fields[1:]:
        if value := news.value(field):
            entry = entry.with_value(field, value)
    return entry
