"""A Change in words, line by line, for a person to look at before it is made."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from editor.model.change import Change, Insert, Reframe, Remove, Versions
from editor.model.entry import Entry
from editor.model.extensions import links_of
from editor.model.frame import Frame
from editor.model.protocol import FIELD_TITLES, FIELDS
from editor.model.words import counted, printable, shortened

_SHOWN = 160
_PART = re.compile(r"<\w+:(\w+)[^<>]*>\s*(?:<!\[CDATA\[)?([^<\s][^<]*)")


class Line(NamedTuple):
    url: str
    what: str
    before: str
    after: str


class Differences:
    """Lines are worded on demand, since a preview shows few of them at a time."""

    def __init__(self, change: Change) -> None:
        self._of_frames = [_frame_line(edit.old, edit.new) for edit in change.edits if isinstance(edit, Reframe)]
        self._of_entries = change.differences()
        self._rows_before, self._rows_after = (
            {
                entry.id: row
                for edit in change.edits
                if isinstance(edit, kind)
                for row, entry in zip(edit.rows, edit.entries, strict=True)
            }
            for kind in (Remove, Insert)
        )
        if self._rows_before.keys() == self._rows_after.keys() != set():
            self._of_entries = sorted(
                self._of_entries, key=lambda pair: self._rows_after.get(pair[1].id, 0) if pair[1] else 0
            )

    def __len__(self) -> int:
        return len(self._of_frames) + len(self._of_entries)

    def line(self, number: int) -> Line:
        if number < len(self._of_frames):
            return self._of_frames[number]
        old, new = difference = self._of_entries[number - len(self._of_frames)]
        if old and new and old.id in self._rows_before and old.id in self._rows_after and old.values == new.values:
            return Line(
                printable(old.loc or ""),
                "Moved",
                *(f"row {rows[old.id] + 1:,}" for rows in (self._rows_before, self._rows_after)),
            )
        return _entry_line(difference)

    @property
    def summary(self) -> str:
        added = len(self._rows_after.keys() - self._rows_before.keys())
        deleted = len(self._rows_before.keys() - self._rows_after.keys())
        counts = {"changed": len(self._of_entries) - added - deleted, "added": added, "deleted": deleted}
        parts = [f"{counted(count, 'row')} will be {verb}." for verb, count in counts.items() if count]
        return " ".join(parts) or (
            "The file's own markup will be changed." if self._of_frames else "Nothing will change."
        )


def _frame_line(old: Frame, new: Frame) -> Line:
    return Line(
        "", "The file's markup", *_where_they_differ(*(" … ".join(frame.around(empty=False)) for frame in (old, new)))
    )


def _entry_line(difference: Versions) -> Line:
    match difference:
        case None, Entry() as new:
            return Line(printable(new.loc or ""), "Added", "", _listed([value for value in new.values[1:] if value]))
        case Entry() as old, Entry() as new:
            return _changed(old, new)
    old_values = difference[0].values if difference[0] else [None]
    return Line(printable(old_values[0] or ""), "Deleted", _listed([value for value in old_values[1:] if value]), "")


def _changed(old: Entry, new: Entry) -> Line:
    url = printable(old.loc or "")
    if fields := [field for field in FIELDS if old.value(field) != new.value(field)]:
        what = [FIELD_TITLES[field] for field in fields] + ["extensions"] * (old.extensions != new.extensions)
        before, after = (_listed([entry.value(field) for field in fields]) for entry in (old, new))
        return Line(url, ", ".join(what), before, after)
    if any(worded := extension_differences(old, new)):
        return Line(url, "Extensions", *worded)
    return Line(url, "Markup", *_where_they_differ(old.gap + old.xml, new.gap + new.xml))


def extension_differences(old: Entry, new: Entry) -> tuple[str, str]:
    """What only the old one has, and what only the new one has."""
    was, has = _extensions(old), _extensions(new)
    return "; ".join(item for item in was if item not in has), "; ".join(item for item in has if item not in was)


def _extensions(entry: Entry) -> dict[str, None]:
    """Each alternate, and each part of the other extensions, in a few words."""
    parts = _PART.findall("".join(entry.extensions))
    return dict.fromkeys(printable(shortened(f"{name} {text}", _SHOWN)) for name, text in [*links_of(entry), *parts])


def _listed(values: Sequence[str | None]) -> str:
    return ", ".join("(not set)" if value is None else printable(value) or "(empty)" for value in values)


def _where_they_differ(old: str, new: str) -> tuple[str, str]:
    same = next(
        (place for place, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), min(len(old), len(new))
    )
    start = max(old.rfind("<", 0, same), same - 50, 0)
    return shortened(old[start:], _SHOWN), shortened(new[start:], _SHOWN)
