"""A column for each detail of a page's videos, news and images, such as `video 2 title`, if any page has it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from editor.base.patterns import lazy_pattern
from editor.model.entry import Entry
from editor.model.extensions import items
from editor.model.extensions.item_kinds import IMAGE, ITEM_KINDS, NEWS, Detail, ItemKind
from editor.model.extensions.typed_details import typed_detail
from editor.model.frame import Frame

_HEADING = lazy_pattern(r"(image|video|news)[ _:.]*(\d{0,2})[ _:.]*([a-z_ ]+)")
_MOST_ITEMS = 20  # of a kind on one page. More would make the table too wide to read again.


class DetailColumn(NamedTuple):
    """One detail of a page's first, second or later item."""

    kind: ItemKind
    number: int
    detail: Detail

    @property
    def heading(self) -> str:
        is_the_only = self.kind is NEWS and not self.number
        return " ".join([self.kind.name, *([] if is_the_only else [str(self.number + 1)]), self.detail.name])


def details_in(entry: Entry) -> dict[DetailColumn, str]:
    """An image's address is left out, since the column `images` has them all."""
    return {
        DetailColumn(kind, number, detail): value
        for kind in ITEM_KINDS.values()
        for number, item in enumerate(items.items_of(entry, kind)[:_MOST_ITEMS])
        for detail in kind.details
        if detail.name != "loc" and (value := items.detail_of(item, detail))
    }


def columns_for(entries: Iterable[Entry]) -> list[DetailColumn]:
    used = {column for entry in entries if entry.extensions for column in details_in(entry)}
    return sorted(used, key=lambda column: (column.kind.name, column.number, column.kind.details.index(column.detail)))


def columns_named_in(header: Sequence[str]) -> dict[int, DetailColumn]:
    columns = {}
    for place, heading in enumerate(header):
        if named := _HEADING.fullmatch(heading.strip().lower()):
            kind, number = ITEM_KINDS[named[1]], max(int(named[2] or 1) - 1, 0)
            if detail := kind.detail(named[3].replace(" ", "_")):
                columns[place] = DetailColumn(kind, number, detail)
    return columns


def with_details(entry: Entry, frame: Frame, cells: Mapping[DetailColumn, str]) -> Entry:
    """Adds the videos and news in a row's cells, and describes the images that the entry has."""
    filled: dict[ItemKind, dict[int, dict[Detail, str]]] = defaultdict(lambda: defaultdict(dict))
    for (kind, number, detail), text in cells.items():
        if value := typed_detail(detail, text, None):
            filled[kind][number][detail] = value
    for kind, described in filled.items():
        present = items.items_of(entry, kind)
        new = {
            number: items.with_details(present[number], kind, values)
            if number < len(present)
            else items.new_item(entry, frame, kind, values)
            for number, values in described.items()
            if number < len(present) or kind is not IMAGE or IMAGE.details[0] in values
        }
        entry = items.with_items(entry, kind, new)
    return entry
