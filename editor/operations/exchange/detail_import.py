"""Brings a table's columns for videos, news and images into a page that the sitemap lists already."""

from collections.abc import Collection, Sequence
from itertools import chain, count

from editor.model.entry import Entry
from editor.model.extensions import items
from editor.model.extensions.item_kinds import IMAGE, ITEM_KINDS, Detail, ItemKind
from editor.model.frame import Frame
from editor.model.values import dates, priorities
from editor.model.values.page_key import page_key

_IDENTIFYING = ("loc", "content_loc", "player_loc")


def with_details_of(entry: Entry, frame: Frame, newer: Entry, columns: Collection[str], *, clearing: bool) -> Entry:
    """With `clearing`, an empty cell removes its detail, and a video or a news item that the table lacks goes."""
    for kind in ITEM_KINDS.values():
        details = [detail for detail in kind.details if f"{kind.name}.{detail.name}" in columns]
        if not details:
            continue
        olds, news = items.items_of(entry, kind), items.items_of(newer, kind)
        changed = dict.fromkeys(range(len(olds)), "") if clearing and kind is not IMAGE else {}
        for number, new in zip(_places_among(olds, news, kind), news, strict=True):
            values = {one: value for one in details if (value := items.detail_of(new, one)) or clearing}
            if number < len(olds):
                differing = {one: value for one, value in values.items() if not _is_alike(one, value, olds[number])}
                changed[number] = items.with_details(olds[number], kind, differing)
            else:
                changed[number] = items.new_item(entry, frame, kind, values)
        entry = items.with_items(entry, kind, changed)
    return entry


def _places_among(olds: Sequence[str], news: Sequence[str], kind: ItemKind) -> list[int]:
    """Each new item is the old one with its address, or else the first old one that no other is, or else one more."""
    free = {place: _key_of(item, kind) for place, item in enumerate(olds)}
    places: list[int | None] = []
    for key in (_key_of(item, kind) for item in news):
        same = next((place for place, old_key in free.items() if key and old_key == key), None)
        places.append(same)
        if same is not None:
            del free[same]
    spare = chain(free, count(len(olds)))
    return [next(spare) if place is None else place for place in places]


def _key_of(item: str, kind: ItemKind) -> str:
    addresses = (items.detail_of(item, detail) for detail in kind.details if detail.name in _IDENTIFYING)
    return page_key(next(filter(None, addresses), ""))


def _is_alike(detail: Detail, value: str, item: str) -> bool:
    """A spreadsheet respells numbers and dates that nobody has touched."""
    old = items.detail_of(item, detail)
    if detail.type == "number":
        return priorities.number(value) is not None and priorities.number(value) == priorities.number(old)
    return detail.type == "date" and dates.to_w3c(old) == value
