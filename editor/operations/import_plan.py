"""Bringing another file's entries into the open document."""

from typing import Literal, NamedTuple

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import after, remove_rows
from editor.model.entry import Entry
from editor.model.entry_merge import merged, with_extensions_of
from editor.model.extension_edits import appended, image_xml, link_xml, replace_extended
from editor.model.extensions import count_of, images_of, links_of, parse
from editor.model.frame import Frame
from editor.model.page_key import page_key, page_keys
from editor.operations.adoption import adopt, adopt_at_home

Mode = Literal["add", "update", "replace"]


class Import(NamedTuple):
    """The Change that an import would make, and how many rows it concerns in which way."""

    change: Change
    added: int
    updated: int = 0
    skipped: int = 0
    removed: int = 0


def plan_import(
    document: Document, source: Document, mode: Mode, row: int | None = None, file: int | None = None
) -> Import:
    """New entries go in at `row`, or at the end: of `file`, if one is given."""
    incoming = source.at(source.main_rows)
    if mode == "replace":
        clearing = remove_rows(document, document.main_rows)
        homes = {page_key(entry.loc): entry.file for entry in document.at(document.main_rows)}
        change = clearing + adopt_at_home(
            after(document, clearing), source, incoming, lambda entry: homes.get(page_key(entry.loc), file)
        )
        return Import(change, len(incoming), removed=len(document.main_rows))
    is_for_an_index = file is not None and document.files[file].frame.kind is not document.kind
    listed = range(document.main_rows.start) if is_for_an_index else document.main_rows
    rows_by_key = {page_key(document.entries[place].loc): place for place in reversed(listed)}
    new: dict[object, list[Entry]] = {}
    updated: dict[int, Entry] = {}
    for entry in incoming:
        key = page_key(entry.loc)
        existing = rows_by_key.get(key) if key else None
        if existing is None:
            new.setdefault(key or entry.id, []).append(entry)
        elif mode == "update":
            old = updated.get(existing, document.entries[existing])
            updated[existing] = _updated(old, document.frame_of(old), entry, source.frame_of(entry))
    updated = {place: entry for place, entry in updated.items() if entry != document.entries[place]}
    change = replace_extended(document, updated)
    added = [
        merged(first, source.frame_of(first), [(one, source.frame_of(one)) for one in others]) if others else first
        for first, *others in new.values()
    ]
    change += adopt(after(document, change) if change else document, source, added, row, file)
    return Import(change, len(new), len(updated), len(incoming) - len(new) - len(updated))


def check_kinds(document: Document, source: Document) -> None:
    if source.kind is not document.kind:
        raise SitemapError(
            tr("One of the two lists pages and the other is an index of sitemaps, so they can't be combined.")
        )


def _updated(entry: Entry, frame: Frame, newer: Entry, newer_frame: Frame) -> Entry:
    """A blank cell erases nothing, and extensions stay. Images, languages and videos that it lacks are added."""
    for field in frame.kind.fields[1:]:
        if value := newer.value(field):
            entry = entry.with_value(field, value)
    if not newer.extensions:
        return entry
    images, codes = set(page_keys(images_of(parse(entry, frame)))), {link.code.lower() for link in links_of(entry)}
    more = [
        image_xml(frame, image)
        for image in images_of(parse(newer, newer_frame))
        if image and page_key(image) not in images
    ]
    more += [link_xml(frame, link) for link in links_of(newer) if link.code.lower() not in codes]
    entry = appended(entry, more)
    return entry if count_of(entry, "video") else with_extensions_of(entry, frame, [(newer, newer_frame)], ["video"])
