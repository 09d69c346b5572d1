"""Brings a table's columns for videos, news and images into a page that the sitemap lists already."""

from collections.abc import Mapping, Sequence
from itertools import count

from editor.formats.tables.detail_columns import described_in
from editor.model.entry import Entry
from editor.model.extensions import items
from editor.model.extensions.item_kinds import IMAGE, ITEM_KINDS, Detail, ItemKind, RowDetails
from editor.model.frame import Frame
from editor.model.pages.typed_details import typed_detail
from editor.model.values import priorities
from editor.model.values.page_key import page_key

_Values = Mapping[Detail, str]
_ADDRESSES = ("loc", "content_loc", "player_loc")


def with_details_of(entry: Entry, frame: Frame, newer: Entry, cells: RowDetails, *, clearing: bool) -> Entry:
    """With `clearing`, an empty cell removes its detail, and an item goes if it has its columns and all are empty."""
    for kind in ITEM_KINDS.values():
        described, olds = described_in(cells, kind), items.items_of(entry, kind)
        if kind is IMAGE:  # its address is in the column `images`
            for number, image in enumerate(items.items_of(newer, IMAGE)):
                described.get(number, {})[IMAGE.details[0]] = items.detail_of(image, IMAGE.details[0])
        filled = {number: values for number, values in described.items() if any(values.values())}
        places, changed = _places_among(olds, filled), {}
        for number, values in described.items():
            place = places.get(number, number)
            if number in filled and place >= len(olds):
                changed[place] = "" if kind is IMAGE else items.new_item(entry, frame, kind, values)
            elif number in filled:
                changed[place] = items.with_details(olds[place], kind, _differing(values, olds[place], clearing))
        if clearing and kind is not IMAGE:
            whole = (number for number, values in described.items() if _can_describe_an_item(values, kind))
            changed |= {number: "" for number in whole if number not in changed}
        entry = items.with_items(entry, kind, changed) if changed else entry
    return entry


def _places_among(olds: Sequence[str], filled: Mapping[int, _Values]) -> dict[int, int]:
    """An item is the old one with its address, or else the one with its number, unless that is plainly another."""
    places: dict[int, int] = {}
    for number, values in filled.items():
        free = (place for place in range(len(olds)) if place not in places.values())
        if (same := next((place for place in free if _shares(values, olds[place], _ADDRESSES)), None)) is not None:
            places[number] = same
    spare = count(len(olds))
    for number, values in filled.items():
        if number not in places:
            is_free = number < len(olds) and number not in places.values()
            places[number] = number if is_free and not _is_another(values, olds[number]) else next(spare)
    return places


def _shares(values: _Values, item: str, names: Sequence[str]) -> bool:
    given = ((detail, value) for detail, value in values.items() if value and detail.name in names)
    return any(page_key(value) == page_key(items.detail_of(item, detail)) for detail, value in given)


def _is_another(values: _Values, item: str) -> bool:
    addresses = (detail for detail, value in values.items() if value and detail.name in _ADDRESSES)
    has_another_address = any(items.detail_of(item, detail) for detail in addresses)
    return has_another_address and not _shares(values, item, ("title", "thumbnail_loc"))


def _can_describe_an_item(values: _Values, kind: ItemKind) -> bool:
    names = {detail.name for detail in values}
    return not any(map(names.isdisjoint, kind.required))


def _differing(values: _Values, item: str, clearing: bool) -> _Values:
    """A spreadsheet respells numbers, durations and dates that nobody has touched."""

    def is_alike(detail: Detail, value: str) -> bool:
        old = items.detail_of(item, detail)
        if detail.type == "number" and priorities.number(value) is not None:
            return priorities.number(value) == priorities.number(old)
        return detail.name == "loc" or value == typed_detail(detail, old, None)

    return {detail: value for detail, value in values.items() if (value or clearing) and not is_alike(detail, value)}
