"""Bringing another file's entries into the open document."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from editor.base.errors import SitemapError
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import after, remove_rows, set_values
from editor.model.entry import Entry, column
from editor.model.extensions.edits import appended, image_xml, link_xml, replace_extended, without
from editor.model.extensions.elements import count_of, images_of, links_of, parse
from editor.model.extensions.item_kinds import RowDetails
from editor.model.frame import Frame
from editor.model.pages.merge import Placed, merged, with_extensions_of
from editor.model.pages.sites import begins_with_a_host, made_absolute
from editor.model.values.page_key import page_key, page_keys, similar_page_key
from editor.model.values.url_parameters import without_visitor_marks
from editor.operations.exchange.detail_import import with_details_of
from editor.operations.rows.adoption import adopt, adopt_at_home
from editor.operations.rows.edits import reorder

Mode = Literal["add", "update", "replace"]


class Import(NamedTuple):
    """The Change that an import would make, and how many rows it concerns in which way."""

    change: Change
    added: int
    updated: int = 0
    skipped: int = 0
    removed: int = 0
    near_duplicates: Sequence[str] = ()  # the URLs that count as the same page as a slightly different URL


def plan_import(
    document: Document,
    source: Document,
    mode: Mode,
    row: int | None = None,
    file: int | None = None,
    *,
    columns: Collection[str] | None = None,
    details: Mapping[int, RowDetails] | None = None,
    takes_near_duplicates: bool = False,
) -> Import:
    """Plans the import of `source`. New entries go in at `row`, or else at the end (of `file`, if that is given).

    If the source is a table, `columns` names the columns that it has, and `details` has each entry's further cells.
    """
    incoming, details = source.at(source.main_rows), details or {}
    if mode == "replace":
        if columns is None:
            return _replacement(document, source, file)
        respelt, near = (incoming, []) if takes_near_duplicates else _spelt_as_listed(document, incoming)
        return _by_a_table(document, source, respelt, file, columns, details)._replace(near_duplicates=near)
    is_for_an_index = file is not None and document.files[file].frame.kind is not document.kind
    listed = range(document.main_rows.start) if is_for_an_index else document.main_rows
    rows_by_key = {page_key(document.entries[place].loc): place for place in reversed(listed)}
    keys = [page_key(entry.loc) for entry in incoming]
    twins = {} if takes_near_duplicates else _near_duplicates(keys, rows_by_key)
    near_duplicates = [entry.loc or "" for entry, key in zip(incoming, keys, strict=True) if key in twins]
    new: dict[object, list[Entry]] = {}
    updated: dict[int, Entry] = {}
    for entry, own_key in zip(incoming, keys, strict=True):
        key = twins.get(own_key, own_key)
        existing = rows_by_key.get(key) if key else None
        if existing is None:
            new.setdefault(key or entry.id, []).append(entry)
        elif mode == "update":
            old = updated.get(existing, document.entries[existing])
            cells = details.get(entry.id, {})
            updated[existing] = _updated(old, document.frame_of(old), (entry, source.frame_of(entry)), cells)
    updated = {place: entry for place, entry in updated.items() if entry != document.entries[place]}
    change = replace_extended(document, updated)
    added = [
        merged(first, source.frame_of(first), [(one, source.frame_of(one)) for one in others]) if others else first
        for first, *others in new.values()
    ]
    change += adopt(after(document, change) if change else document, source, added, row, file)
    return Import(change, len(new), len(updated), len(incoming) - len(new) - len(updated), 0, near_duplicates)


def check_kinds(document: Document, source: Document) -> None:
    if source.kind is not document.kind:
        raise SitemapError(
            tr("One of the two lists pages and the other is an index of sitemaps, so they can't be combined.")
        )


def about_near_duplicates(near_duplicates: Sequence[str]) -> str:
    return trn(
        "{count} URL differs only slightly from a listed one, and counts as the same page: {url}",
        "{count} URLs differ only slightly from listed ones, and count as the same pages. One is {url}",
        len(near_duplicates),
        url=shortened(near_duplicates[0]),
    )


def with_hosts_completed(source: Document, site: str | None) -> Document:
    """Adds a scheme to each URL that begins with a host, such as `www.example.com/a`."""
    locs = (
        made_absolute(loc, site) if loc and begins_with_a_host(loc) else loc for loc in column(source.entries, "loc")
    )
    return after(source, set_values(source, range(len(source.entries)), "loc", locs))


def _loose_key(key: str) -> str:
    return similar_page_key(without_visitor_marks(key))


def _near_duplicates(keys: Sequence[str], listed: Collection[str]) -> dict[str, str]:
    """Maps each key to a listed or earlier key that differs only in a slash, `www`, the scheme or tracking."""
    unlisted = [key for key in keys if key and key not in listed]
    firsts = {_loose_key(key): key for key in listed if key} if unlisted else {}
    return {key: twin for key in unlisted if (twin := firsts.setdefault(_loose_key(key), key)) != key}


def _replacement(document: Document, source: Document, file: int | None) -> Import:
    incoming, clearing = source.at(source.main_rows), remove_rows(document, document.main_rows)
    homes = {page_key(entry.loc): entry.file for entry in document.at(document.main_rows)}
    change = clearing + adopt_at_home(
        after(document, clearing), source, incoming, lambda entry: homes.get(page_key(entry.loc), file)
    )
    return Import(change, len(incoming), removed=len(document.main_rows))


def _spelt_as_listed(document: Document, incoming: Sequence[Entry]) -> tuple[list[Entry], list[str]]:
    """Returns the entries with each near-duplicate URL spelt as the sitemap has it, and the near-duplicate URLs.

    A near-duplicate is dropped if another incoming entry has that page already.
    """
    listed = {page_key(entry.loc): entry.loc for entry in document.at(document.main_rows)}
    keys = [page_key(entry.loc) for entry in incoming]
    twins, taken = _near_duplicates(keys, listed), set(keys)
    entries, near_duplicates = [], []
    for entry, key in zip(incoming, keys, strict=True):
        if key not in twins:
            entries.append(entry)
            continue
        near_duplicates.append(entry.loc or "")
        if twins[key] not in taken:
            taken.add(twins[key])
            entries.append(entry._replace(loc=listed[twins[key]]))
    return entries, near_duplicates


def _by_a_table(
    document: Document,
    source: Document,
    incoming: Sequence[Entry],
    file: int | None,
    columns: Collection[str],
    details: Mapping[int, RowDetails],
) -> Import:
    """Replaces the sitemap's pages with the table's, in its order. A page keeps what the table has no column for."""
    places = _rows_listing(document, incoming)
    kept = {
        places[entry.id]: _as_in_the_table(
            document, document.entries[places[entry.id]], source, entry, columns, details.get(entry.id, {})
        )
        for entry in incoming
        if entry.id in places
    }
    updated = {row: entry for row, entry in kept.items() if entry != document.entries[row]}
    gone = [row for row in document.main_rows if row not in kept]
    new = [entry for entry in incoming if entry.id not in places]
    change = replace_extended(document, updated)
    change += remove_rows(after(document, change), gone)
    change += adopt_at_home(after(document, change), source, new, lambda _: file)
    change += _in_the_order_of(after(document, change), incoming)
    return Import(change, len(new), len(updated), len(kept) - len(updated), len(gone))


def _rows_listing(document: Document, incoming: Sequence[Entry]) -> dict[int, int]:
    """Maps each incoming entry's id to the row of its page, or else of a near-duplicate. Each row is used once."""
    places: dict[int, int] = {}
    for key_of in (page_key, lambda loc: _loose_key(page_key(loc))):
        taken, free = set(places.values()), defaultdict(list)
        for row in reversed(document.main_rows):
            if row not in taken and (loc := document.entries[row].loc):
                free[key_of(loc)].append(row)
        for entry in incoming if free else ():
            if entry.id not in places and entry.loc and (rows := free.get(key_of(entry.loc))):
                places[entry.id] = rows.pop()
    return places


def _as_in_the_table(
    document: Document, entry: Entry, source: Document, newer: Entry, columns: Collection[str], cells: RowDetails
) -> Entry:
    """Gives the entry the table's values. An image that the table lists too keeps its title and caption."""
    frame = document.frame_of(entry)
    for field in frame.kind.fields:
        if field in columns and newer.value(field) != entry.value(field):
            entry = entry.with_value(field, newer.value(field))
    if "images" in columns:
        wanted = set(page_keys(images_of(parse(newer, source.frame))))
        images = parse(entry, frame).of("image")
        entry = without(entry, [image for image in images if page_key(image.text_of("loc")) not in wanted])
    if "alternates" in columns:
        alternates = parse(entry, frame).alternates
        entry = without(entry, [element for element, link in alternates if link not in links_of(newer)])
    return _updated(entry, frame, (newer, source.frame), cells, clearing=True)


def _in_the_order_of(document: Document, incoming: Sequence[Entry]) -> Change:
    """Sorts the rows of each file into the order of `incoming`."""
    ranks = {entry.loc: rank for rank, entry in reversed(list(enumerate(incoming)))}
    entries, rows = document.entries, document.main_rows
    order = sorted(rows, key=lambda row: (entries[row].file, ranks[entries[row].loc]))
    return reorder(document, dict(zip(rows, order, strict=True)))


def _updated(entry: Entry, frame: Frame, source: Placed, cells: RowDetails, *, clearing: bool = False) -> Entry:
    """Gives the entry the non-blank values of the source, and adds the images, languages and videos that it lacks."""
    newer, newer_frame = source
    for field in frame.kind.fields[1:]:
        if value := newer.value(field):
            entry = entry.with_value(field, value)
    if not newer.extensions and not cells:
        return entry
    images = set(page_keys(images_of(parse(entry, frame))))
    codes = {link.code.lower() for link in links_of(entry)}
    more = [
        image_xml(frame, image)
        for image in images_of(parse(newer, newer_frame))
        if image and page_key(image) not in images
    ]
    more += [link_xml(frame, link) for link in links_of(newer) if link.code.lower() not in codes]
    entry = appended(entry, more)
    if cells:
        return with_details_of(entry, frame, newer, cells, clearing=clearing)
    return entry if count_of(entry, "video") else with_extensions_of(entry, frame, [source], ["video"])
