"""Two versions of a sitemap, compared by URL."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from editor.base.progress import Progress, batches, no_progress, stage
from editor.base.translation import tr
from editor.formats.tables.table_writers import csv_bytes
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import after, replace_frame, replace_or_remove
from editor.model.entry import Entry, column
from editor.model.extensions.elements import Element, parse
from editor.model.frame import Frame
from editor.model.protocol import FIELDS
from editor.model.values import priorities
from editor.model.values.page_key import page_keys
from editor.moves.pairing.pairer import Pairing
from editor.moves.redirect_file import RedirectPlan
from editor.moves.side import media_in
from editor.operations.change_summary import extension_differences
from editor.operations.rows.adoption import adopt_at_home, restyled

KIND_TITLES = {"added": tr("Added"), "removed": tr("Removed"), "changed": tr("Changed"), "moved": tr("Moved")}


class Difference(NamedTuple):
    """How one page differs between two sitemaps."""

    kind: Literal["added", "removed", "changed", "moved"]
    old: Entry | None
    new: Entry | None
    fields: dict[str, tuple[str | None, str | None]]  # old and new value of each differing field or "extensions"

    @property
    def loc(self) -> str:
        return next(entry.loc for entry in (self.old, self.new) if entry and entry.loc)


def compare(
    old: Document, new: Document, progress: Progress = no_progress, titles: Sequence[Mapping[str, str]] = ({}, {})
) -> list[Difference]:
    """The differences between two sitemaps. Two spellings of the same URL count as equal.

    A page has moved if the pairing is sure of it. `titles` has those of the old and the new pages, by page key.
    """
    before, now = _by_key(old), _by_key(new)
    origins = _origins_of_the_newcomers(before, now, titles, stage(progress, 0, 0.8))
    found = []
    for key in (key for batch in batches(list(now), stage(progress, 0.8, 1)) for key in batch):
        entry = now[key]
        if key in before:
            if fields := _fields(old, before[key], new, entry):
                found.append(Difference("changed", before[key], entry, fields))
        elif key in origins:
            formers = (before[origin] for origin in origins[key])
            found += (Difference("moved", former, entry, _fields(old, former, new, entry)) for former in formers)
        else:
            found.append(Difference("added", None, entry, {}))
    moved = {origin for keys in origins.values() for origin in keys}
    return found + [
        Difference("removed", before[key], None, {}) for key in before if key not in now and key not in moved
    ]


def _origins_of_the_newcomers(
    before: Mapping[str, Entry], now: Mapping[str, Entry], titles: Sequence[Mapping[str, str]], progress: Progress
) -> dict[str, list[str]]:
    """The keys of the old pages that have moved to each new one. One that goes to a page that stayed is removed."""
    origins = defaultdict(list)
    if before.keys() - now.keys() and now.keys() - before.keys():
        old, new = ([entry.loc or "" for entry in side.values()] for side in (before, now))
        for pair in Pairing(old, new, titles, progress).sure.values():
            if not pair.new.has_stayed:
                origins[pair.new.key].append(pair.old.key)
    return origins


def one_to_one(pairs: Iterable[tuple[Entry | None, Entry | None]]) -> list[tuple[Entry | None, Entry | None]]:
    """Of several pages that have moved to one, the first is changed, and the others are added or deleted."""
    seen_own, seen_theirs = set[int](), set[int]()
    result = []
    for own, theirs in pairs:
        result.append(
            (None if own and own.id in seen_own else own, None if theirs and theirs.id in seen_theirs else theirs)
        )
        if own and theirs:
            seen_own.add(own.id)
            seen_theirs.add(theirs.id)
    return result


def take(document: Document, other: Document, pairs: Sequence[tuple[Entry | None, Entry | None]]) -> Change:
    """For each pair (own, theirs), makes `own` like `theirs`. No `own` adds an entry, and no `theirs` deletes one."""
    results: dict[int, Entry | None] = {}
    frames: dict[int, Frame] = {}
    for own, theirs in pairs:
        if own and theirs:
            taken = own
            for field in document.frame_of(own).kind.fields:
                taken = taken.with_value(field, theirs.value(field))
            if _content(document, own) != _content(other, theirs):
                frame = frames.get(own.file, document.frame_of(own))
                frames[own.file], (moved,) = restyled(other, [theirs], frame, own.file)
                taken = moved._replace(id=own.id, gap=own.gap)
            results[document.rows_by_id[own.id]] = taken
        elif own:
            results[document.rows_by_id[own.id]] = None
    change = sum((replace_frame(document, file, frame) for file, frame in frames.items()), Change())
    rows = sorted(results)
    change += replace_or_remove(after(document, change), rows, [results[row] for row in rows])
    homes = {file.name: number for number, file in document.files_of(document.kind).items()}
    missing = [theirs for own, theirs in pairs if theirs and not own]
    return change + adopt_at_home(
        after(document, change), other, missing, lambda entry: homes.get(other.files[entry.file].name)
    )


def described(difference: Difference) -> tuple[str, str]:
    """What the page had and what it has, in words."""
    old, new = difference.old, difference.new
    if old is None or new is None:
        return "", ""
    pairs = [(old.loc or "", new.loc or "")] if difference.kind == "moved" else []
    for name, (was, has) in difference.fields.items():
        was, has = extension_differences(old, new) if name == "extensions" else (was, has)
        unset = tr("not set")
        pairs.append((f"{name} {was or unset}", f"{name} {has or unset}"))
    return ", ".join(was for was, _ in pairs), ", ".join(has for _, has in pairs)


def tally(differences: Sequence[Difference]) -> str:
    counts = Counter(difference.kind for difference in differences)
    return tr(
        "{added} added, {removed} removed, {changed} changed, {moved} moved",
        added=counts["added"],
        removed=counts["removed"],
        changed=counts["changed"],
        moved=counts["moved"],
    )


def in_a_line(difference: Difference) -> str:
    was, has = described(difference)
    if difference.kind == "moved":
        return f"moved {was} -> {has}"
    return f"{difference.kind} {difference.loc}: {was} -> {has}" if was else f"{difference.kind} {difference.loc}"


def differences_csv(differences: Sequence[Difference]) -> bytes:
    rows = [(difference.kind, difference.loc, *described(difference)) for difference in differences]
    return csv_bytes([("difference", "URL", "old", "new"), *rows])


def redirects_for(differences: Sequence[Difference], new: Document) -> RedirectPlan:
    targets = {one.loc: one.new.loc for one in differences if one.kind == "moved" and one.new}
    removed = [one.loc for one in differences if one.kind == "removed"]
    return RedirectPlan(targets, [*new.main_urls(), *media_in(new)], removed)


def _by_key(document: Document) -> dict[str, Entry]:
    """The first entry of each page."""
    found: dict[str, Entry] = {}
    for batch in batches(document.at(document.main_rows), no_progress):
        for key, entry in zip(page_keys(list(column(batch, "loc"))), batch, strict=True):
            if key:
                found.setdefault(key, entry)
    return found


def _fields(old: Document, before: Entry, new: Document, now: Entry) -> dict[str, tuple[str | None, str | None]]:
    fields: dict[str, tuple[str | None, str | None]] = {}
    if before.values[1:] != now.values[1:]:
        fields = {
            field: (before.value(field), now.value(field))
            for field in FIELDS[1:]
            if (before.value(field) or "") != (now.value(field) or "")
        }
    if (number := priorities.number(before.priority)) is not None and number == priorities.number(now.priority):
        fields.pop("priority", None)
    if before.extensions != now.extensions and _content(old, before) != _content(new, now):
        fields["extensions"] = "".join(before.extensions) or None, "".join(now.extensions) or None
    return fields


def _content(document: Document, entry: Entry) -> list[object]:
    """An entry's extensions in a form that compares equal whatever their order, prefixes and indentation."""

    def content(element: Element) -> object:
        return (
            element.family,
            element.name,
            sorted(element.attributes.items()),
            element.text,
            list(map(content, element.children)),
        )

    return sorted(map(content, parse(entry, document.frame_of(entry)).elements), key=repr)
