"""Changed segments sorted by what happens to them and by their folder, as a summary of the changes."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from operator import ne
from typing import NamedTuple

from editor.base.progress import Progress, batches, in_stages, no_progress
from editor.base.translation import tr, trn
from editor.base.words import printable, shortened
from editor.lines.pending_changes import FileChanges, Pair
from editor.model.entry import Entry, column
from editor.model.pages.page_names import page_name, pages_in
from editor.model.protocol import FIELD_TITLES, FIELDS, Field, Kind

Member = tuple[FileChanges, Pair]

_MOST_FOLDERS = 5  # with one kind of change. Beyond that, they share a line.
_MOST_VALUES = 3  # that one field was set to. Beyond that, they share a line.


class ChangeGroup(NamedTuple):
    """One line of the summary."""

    key: object  # which stays the same as members come and go
    title: str
    members: list[Member]


class Comparison(NamedTuple):
    """How the files differ from another state of them, and the summary of that."""

    changes: Sequence[FileChanges]
    groups: Sequence[ChangeGroup]


class _Kind(NamedTuple):
    what: str
    fields: tuple[Field, ...] = ()
    priority: str | None = None  # the new values, where there are few to choose from
    changefreq: str | None = None


def summarised(changes: Sequence[FileChanges], site: str | None, progress: Progress = no_progress) -> Comparison:
    """The changes ready to be shown: with their lines counted, and in groups in the order of the files."""
    for of_a_file in changes:
        of_a_file.texts(progress)
    return Comparison(changes, _groups_of(changes, site, progress))


def _groups_of(changes: Sequence[FileChanges], site: str | None, progress: Progress) -> list[ChangeGroup]:
    gone, came = (_ids_of(changes, side) for side in (0, 1))
    moved, found = gone & came, dict[tuple[_Kind, str], list[Member]]()
    for of_a_file, part in in_stages(changes, progress):
        for batch in batches(of_a_file.pairs, part):
            for pair in batch:
                found.setdefault(_kind_and_folder(of_a_file, pair, moved), []).append((of_a_file, pair))
    return [
        ChangeGroup((kind, folder), _title_of(kind, folder, members, site), members)
        for (kind, folder), members in _merged(found).items()
    ]


def _ids_of(changes: Sequence[FileChanges], side: int) -> set[int]:
    """The ids of the entries that are only on this side of their pair."""
    alone = (one.entry_of(pair) for one in changes for pair in one.pairs if pair[1 - side] is None)
    return set(column(filter(None, alone), "id"))


def _sides(changes: FileChanges, pair: Pair) -> tuple[Entry | None, Entry | None]:
    old, new = pair
    return None if old is None else changes.disk.segments.entry(old), None if new is None else changes.new.entry(new)


def _kind_and_folder(changes: FileChanges, pair: Pair, moved: set[int]) -> tuple[_Kind, str]:
    old, new = _sides(changes, pair)
    entry = new or old
    if changes.disk.repairs and not changes.is_edited(pair):
        return _Kind("repaired"), "/"
    if entry is None:
        return _Kind("frame"), "/"
    if changes.new.document.kind is Kind.INDEX:
        return _Kind("index"), "/"
    parts = (entry.loc or "").split("/", 4)
    folder = f"/{parts[3]}/" if len(parts) > 4 else "/"
    if old is None or new is None:
        return _Kind("moved" if entry.id in moved else "added" if new else "deleted"), folder
    fields = tuple(compress(FIELDS, map(ne, old[1:5], new[1:5])))
    if not fields:
        return _Kind("markup" if old.extensions == new.extensions else "extensions"), folder
    priority, changefreq = (
        new.priority if "priority" in fields else None,
        new.changefreq if "changefreq" in fields else None,
    )
    return _Kind("changed", fields, priority, changefreq), folder


def _merged(found: dict[tuple[_Kind, str], list[Member]]) -> dict[tuple[_Kind, str], list[Member]]:
    """Puts groups together where there would be too many to take in."""
    values = Counter(kind.fields for kind in {kind for kind, _ in found} if kind.fields)
    plain = {kind: _Kind(kind.what, kind.fields) if values[kind.fields] > _MOST_VALUES else kind for kind, _ in found}
    sizes: Counter[tuple[_Kind, str]] = Counter()
    for (kind, folder), members in found.items():
        sizes[plain[kind], folder] += len(members)
    folders = Counter(kind for (kind, _), size in sizes.items() if size > 1)  # `/a-post/` alone is no folder
    merged: dict[tuple[_Kind, str], list[Member]] = {}
    for (kind, folder), members in found.items():
        has_its_own_line = sizes[plain[kind], folder] > 1 and folders[plain[kind]] <= _MOST_FOLDERS
        merged.setdefault((plain[kind], folder if has_its_own_line else "/"), []).extend(members)
    return merged


def _title_of(kind: _Kind, folder: str, members: list[Member], site: str | None) -> str:
    count, first = len(members), members[0][0].entry_of(members[0][1])
    if kind.what == "moved":  # each leaves one place and comes to another
        return trn("{count} page moved", "{count} pages moved", max(sum(pair[0] is None for _, pair in members), 1))
    pages = page_name(first.loc, site) if first and count == 1 else pages_in(count, folder)
    if kind.what == "changed":
        changed = ", ".join(_about_a_field(field, members) for field in kind.fields)
        return tr("{edit} for {pages}", edit=changed, pages=pages)
    return {
        "repaired": trn("Repairs in {count} place", "Repairs in {count} places", count),
        "frame": tr("The XML around the entries"),
        "index": trn("{count} line of the index", "{count} lines of the index", count),
        "added": tr("{pages} added", pages=pages),
        "deleted": tr("{pages} deleted", pages=pages),
        "extensions": tr("{aspect} of {pages}", aspect=tr("Images, videos or languages"), pages=pages),
        "markup": tr("{aspect} of {pages}", aspect="XML", pages=pages),
    }[kind.what]


def _about_a_field(field: Field, members: list[Member]) -> str:
    """Its title, with the old and the new value where all the pages share them."""
    entries = zip(*(_sides(*member) for member in members), strict=True)
    olds, news = (set(column(side, field)) for side in entries)
    if field == "loc" or len(news) > 1:
        return FIELD_TITLES[field]
    old, new = (shortened(printable(next(iter(values)) or tr("not set")), 30) for values in (olds, news))
    return f"{FIELD_TITLES[field]} {old} → {new}" if len(olds) == 1 else f"{FIELD_TITLES[field]} → {new}"
