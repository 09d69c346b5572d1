"""A Change in words, line by line, for a person to look at before it is made."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr, trn
from editor.base.words import printable, shared_length, shortened
from editor.model.change import Change, Insert, Reframe, Remove, Versions
from editor.model.document import Document
from editor.model.entry import Entry, column
from editor.model.extensions.elements import links_in, links_of
from editor.model.extensions.item_kinds import IMAGE, NEWS, VIDEO
from editor.model.extensions.items import items_of
from editor.model.frame import Frame
from editor.model.protocol import FIELD_TITLES, FIELDS

_SHOWN = 160
_SHORT_URL, _CONTEXT = 40, 12
_PART = lazy_pattern(r"<\w+:(\w+)[^<>]*>\s*(?:<!\[CDATA\[)?([^<\s][^<]*)")


class Line(NamedTuple):
    """One line of a preview."""

    url: str
    what: str
    before: str
    after: str


class ChangeSummary:
    """The lines of a Change's preview. Each is worded on demand, since a preview shows few of them at a time."""

    def __init__(
        self, change: Change, document: Document | None = None, heirs: Mapping[int, int] | None = None
    ) -> None:
        """Given the `document` before the Change, lines can name files, and the row that stays for a duplicate."""
        self._document, self._heirs = document, heirs or {}
        self._of_frames = [_frame_line(edit.old, edit.new) for edit in change.edits if isinstance(edit, Reframe)]
        self._of_entries = change.differences()
        self._rows_before: dict[int, int] = {}  # for the id of each removed entry, its row
        self._rows_after: dict[int, int] = {}  # for the id of each inserted entry, its row
        for edit in change.edits:
            if isinstance(edit, Remove):
                self._rows_before.update(zip(column(edit.entries, "id"), edit.rows, strict=True))
            elif isinstance(edit, Insert):
                self._rows_after.update(zip(column(edit.entries, "id"), edit.rows, strict=True))
        only_moves_rows = bool(self._rows_before) and self._rows_before.keys() == self._rows_after.keys()
        if only_moves_rows:
            self._of_entries = sorted(
                self._of_entries, key=lambda pair: self._rows_after.get(pair[1].id, 0) if pair[1] else 0
            )

    def __len__(self) -> int:
        return len(self._of_frames) + len(self._of_entries)

    def line(self, number: int, *, briefly: bool = False) -> Line:
        if number < len(self._of_frames):
            return self._of_frames[number]
        old, new = difference = self._of_entries[number - len(self._of_frames)]
        if old and new and old.file != new.file and self._document:
            files = self._document.files
            before, after = printable(files[old.file].name), printable(files[new.file].name)
            return Line(printable(old.loc or ""), tr("Moved"), before, after)
        if old and not new and old.id in self._heirs and self._document:
            row = self._heirs[old.id]
            heir = self._document.entries[row]
            values = heir.values[1:] if heir.loc == old.loc else heir.values
            stays = _listed([value for value in values if value])
            which = tr("Row {number} stays", number=self._document.number_of(row))
            return _coming_or_going(difference)._replace(after=f"{which}: {stays}" if stays else which)
        if old and new and old.id in self._rows_before and old.id in self._rows_after and old.values == new.values:
            before = tr("row {number}", number=self._rows_before[old.id] + 1)
            after = tr("row {number}", number=self._rows_after[old.id] + 1)
            return Line(printable(old.loc or ""), tr("Moved"), before, after)
        return line_of(difference, briefly=briefly)

    def id_at(self, number: int) -> int | None:
        """The id of the entry that a line is about, if that entry is in the document before the Change."""
        old = self._of_entries[number - len(self._of_frames)][0] if number >= len(self._of_frames) else None
        return old.id if old else None

    @property
    def summary(self) -> str:
        added = len(self._rows_after.keys() - self._rows_before.keys())
        deleted = len(self._rows_before.keys() - self._rows_after.keys())
        changed = len(self._of_entries) - added - deleted
        sentences = []
        if changed:
            sentences.append(trn("{count} row will be changed.", "{count} rows will be changed.", changed))
        if added:
            sentences.append(trn("{count} row will be added.", "{count} rows will be added.", added))
        if deleted:
            sentences.append(trn("{count} row will be deleted.", "{count} rows will be deleted.", deleted))
        if sentences:
            return " ".join(sentences)
        return tr("The file's own markup will be changed.") if self._of_frames else tr("Nothing will change.")


def line_of(difference: Versions, *, briefly: bool = False) -> Line:
    old, new = difference
    return _changed(old, new, briefly=briefly) if old and new else _coming_or_going(difference)


def _frame_line(old: Frame, new: Frame) -> Line:
    if added := sorted(filter(None, new.namespaces.keys() - old.namespaces.keys())):
        return Line("", tr("The file's markup"), "", tr("Declares {names}", names=", ".join(added)))
    before, after = _where_they_differ(" … ".join(old.around(empty=False)), " … ".join(new.around(empty=False)))
    return Line("", tr("The file's markup"), before, after)


def _coming_or_going(difference: Versions) -> Line:
    loc, *others = next(filter(None, difference)).values
    url, values = printable(loc or ""), _listed([value for value in others if value])
    return Line(url, tr("Deleted"), values, "") if difference[0] else Line(url, tr("Added"), "", values)


def _changed(old: Entry, new: Entry, *, briefly: bool) -> Line:
    url = printable(old.loc or "")
    if fields := [field for field in FIELDS if old.value(field) != new.value(field)]:
        what = [FIELD_TITLES[field] for field in fields]
        if old.extensions != new.extensions:
            what.append(tr("extensions"))
        old_loc, new_loc = changed_parts(old.loc, new.loc) if briefly else [old.loc, new.loc]
        before = _listed([old._replace(loc=old_loc).value(field) for field in fields])
        after = _listed([new._replace(loc=new_loc).value(field) for field in fields])
        return Line(url, ", ".join(what), before, after)
    if any(worded := extension_differences(old, new)):
        return Line(url, _changed_families(old, new), *worded)
    if old.xml == new.xml:  # only the gap differs, which belongs to no entry, so no URL is shown
        return Line("", tr("Between entries"), *_where_they_differ(old.gap, new.gap))
    return Line(url, tr("Markup"), *_where_they_differ(old.gap + old.xml, new.gap + new.xml))


def _changed_families(old: Entry, new: Entry) -> str:
    titles = {IMAGE: tr("Images"), VIDEO: tr("Videos"), NEWS: tr("News")}
    changed = [title for kind, title in titles.items() if items_of(old, kind) != items_of(new, kind)]
    changed += [tr("Languages")] if links_of(old) != links_of(new) else []
    return ", ".join(changed) or tr("Extensions")


def changed_parts(old: str | None, new: str | None) -> list[str | None]:
    """Shortens two long URLs to where they differ, which a narrow column might otherwise cut off."""
    if not old or not new or max(len(old), len(new)) <= _SHORT_URL:
        return [old, new]
    same = shared_length(old, new)
    start = max(old.rfind("/", 0, same), same - 2 * _CONTEXT, 0)
    same_ending = shared_length(old[same:][::-1], new[same:][::-1]) - _CONTEXT

    def shortened_url(url: str) -> str:
        if same_ending > _CONTEXT:
            url = url[:-same_ending] + "…"
        return "…" + url[start:] if start > _CONTEXT else url

    return [shortened_url(old), shortened_url(new)]


def extension_differences(old: Entry, new: Entry) -> tuple[str, str]:
    """Describes the extensions that only the old entry has, and those that only the new entry has."""
    return _differing_parts("".join(old.extensions), "".join(new.extensions))


def markup_differences(old: str, new: str) -> tuple[str, str]:
    """Describes two pieces of XML by the extensions in which they differ, or else by their text from there on."""
    parts = _differing_parts(old, new)
    return parts if any(parts) else _where_they_differ(old, new)


def _differing_parts(old: str, new: str) -> tuple[str, str]:
    was, has = _extensions(old), _extensions(new)
    return "; ".join(item for item in was if item not in has), "; ".join(item for item in has if item not in was)


def _extensions(markup: str) -> dict[str, None]:
    """Each alternate, and each part of the other extensions, in a few words."""
    parts = [*links_in(markup), *_PART.findall(markup)]
    return dict.fromkeys(printable(shortened(f"{name} {text}", _SHOWN)) for name, text in parts)


def _listed(values: Sequence[str | None]) -> str:
    return ", ".join(tr("(not set)") if value is None else printable(value) or tr("(empty)") for value in values)


def _where_they_differ(old: str, new: str) -> tuple[str, str]:
    same = shared_length(old, new)
    start = max(old.rfind("<", 0, same), same - 50, 0)
    return shortened(old[start:], _SHOWN), shortened(new[start:], _SHOWN)
