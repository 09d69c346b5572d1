"""A column for each detail of a page's videos, news and images, such as `video 2 title`, if any page has it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from editor.base.patterns import lazy_pattern
from editor.model.entry import Entry
from editor.model.extensions import items
from editor.model.extensions.item_kinds import IMAGE, ITEM_KINDS, Detail, DetailColumn, ItemKind, RowDetails
from editor.model.frame import Frame
from editor.model.pages.typed_details import typed_detail

_HEADING = lazy_pattern(r"(image|video|news)[ _:.]*(\d{0,2})[ _:.]*([a-z_ ]+)")
_MOST_ITEMS = 20  # of a kind on one page. More would make the table too wide to read again.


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


def described_in(cells: RowDetails, kind: ItemKind) -> dict[int, dict[Detail, str]]:
    """A row's cells for each item that has columns, by its number. Empty cells are among them."""
    described: dict[int, dict[Detail, str]] = defaultdict(dict)
    for column, text in cells.items():
        if column.kind is kind:
            described[column.number][column.detail] = typed_detail(column.detail, text, None)
    return dict(sorted(described.items()))


def with_details(entry: Entry, frame: Frame, cells: RowDetails) -> Entry:
    """Adds the videos and news in a row's cells, and describes the images that the entry has."""
    for kind in ITEM_KINDS.values():
        present, new = items.items_of(entry, kind), {}
        for number, values in described_in(cells, kind).items():
            filled = {detail: value for detail, value in values.items() if value}
            if number < len(present):
                new[number] = items.with_details(present[number], kind, filled)
            elif filled and (kind is not IMAGE or IMAGE.details[0] in filled):
                new[number] = items.new_item(entry, frame, kind, filled)
        entry = items.with_items(entry, kind, new) if new else entry
    return entry
