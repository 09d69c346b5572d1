"""Edits that keep a page's language versions linked to each other."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from editor.checks.rules.rule import Context
from editor.model.change import Change
from editor.model.document import Document
from editor.model.entry import Entry
from editor.model.extensions.edits import appended, edited, link_xml, replace_extended, with_attributes
from editor.model.extensions.elements import Link, links_of, parse
from editor.model.values.language_codes import X_DEFAULT
from editor.model.values.page_key import page_key

_LARGEST_SET = 500


def complete_sets(rows: Sequence[int], context: Context) -> Change:
    """Gives each listed version all the links of its set. Skips a set that gives one code to two pages."""
    document = context.document
    mended: dict[int, Entry] = {}
    seen: set[int] = set()
    for start in document.at(rows):
        if start.id in seen:
            continue
        members = list(_set_of(start, context, seen))
        if len(members) > _LARGEST_SET:
            continue
        links = _agreed(dict.fromkeys(link for _, own_links in members for link in own_links))
        for member, own_links in members:
            own = {link.code.lower() for link in own_links}
            missing = [link_xml(document.frame_of(member), link) for link in links if link.code.lower() not in own]
            mended[document.rows_by_id[member.id]] = appended(member, missing)
    return replace_extended(document, mended)


def _set_of(start: Entry, context: Context, seen: set[int]) -> Iterator[tuple[Entry, list[Link]]]:
    """Yields each entry that is connected to `start` by links in either direction, together with its links.

    A default page that several sets share doesn't join them into one.
    """

    def versions_among(links: list[Link]) -> set[str]:
        return {page_key(href) for code, href in links if code.lower() != X_DEFAULT}

    document, found = context.document, [start]
    seen.add(start.id)
    for entry in found:
        links = links_of(entry)
        yield entry, links
        named = {entry_id for key in versions_among(links) for entry_id in context.duplicates.with_key(key)}
        for other_id in sorted((named | context.links.linking_to([entry.loc])) - seen):
            other = document.entries[document.rows_by_id[other_id]]
            if other_id in named or page_key(entry.loc) in versions_among(links_of(other)):
                seen.add(other_id)
                found.append(other)


def _agreed(links: Iterable[Link]) -> list[Link]:
    """One link for each code, or no links at all if any code is given to two pages."""
    by_code: dict[str, Link] = {}
    for link in links:
        if page_key(by_code.setdefault(link.code.lower(), link).href) != page_key(link.href):
            return []
    return list(by_code.values())


def renames_in(change: Change) -> dict[str, str | None]:
    """Maps each URL that a Change took away to its row's new URL, or to None if there is none."""
    if not change.touches("loc"):
        return {}
    return {
        old.loc: new and new.loc
        for old, new in change.differences()
        if old and old.loc and (not new or new.loc != old.loc)
    }


def relink(document: Document, ids: Iterable[int], renames: Mapping[str, str | None]) -> Change:
    """Points these entries' links at the new addresses, and takes out those to pages that are gone."""
    by_key = {page_key(old): new for old, new in renames.items()}
    mended = {}
    for row in (document.rows_by_id[key] for key in ids if key in document.rows_by_id):
        entry = document.entries[row]
        stale = [
            (element, by_key[key])
            for element, (_, href) in parse(entry, document.frame_of(entry)).alternates
            if (key := page_key(href)) in by_key
        ]
        mended[row] = edited(
            entry, (with_attributes(entry, element, href=new) if new else (element, "") for element, new in stale)
        )
    return replace_extended(document, mended)
