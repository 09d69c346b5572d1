"""The terms about a detail of images, videos or news, such as `video.duration>600`."""

import re
from collections.abc import Callable
from decimal import Decimal

from editor.base.translation import tr
from editor.model.extensions.item_kinds import ITEM_KINDS, Detail, ItemKind
from editor.model.extensions.items import detail_of
from editor.model.values import dates, durations, priorities
from editor.query.terms import COMPARISONS, Term, glob_of, require

ItemTest = Callable[[str], object]  # of an item's XML

DETAILS: dict[str, tuple[ItemKind, Detail]] = {
    f"{kind.name}.{detail.name}": (kind, detail) for kind in ITEM_KINDS.values() for detail in kind.details
}


def item_test(term: Term) -> ItemTest:
    _, detail = DETAILS[term.key]
    matches = value_test(detail, term)
    return lambda item: matches(detail_of(item, detail))


def comparable(detail: Detail, value: str) -> Decimal | str | None:
    """A value as it is compared and sorted. None if it is missing, or is not the date or number that it should be."""
    if detail.type in ("duration", "number"):
        return priorities.number(value)
    if detail.type == "date":
        return value if dates.day_of(value) else None
    return value.casefold() or None


def value_test(detail: Detail, term: Term) -> Callable[[str], object]:
    if term.value.lower() in ("none", "invalid"):
        require(term, True, f"{term.key}:none")
        wants_none = term.value.lower() == "none"
        return lambda value: not value if wants_none else value and comparable(detail, value) is None
    compare = COMPARISONS.get(term.sign, COMPARISONS["="])
    if detail.type == "date":
        is_a_date = len(term.value) in (4, 7, 10) and dates.day_of(f"{term.value}-01-01")
        require(term, is_a_date, f"{term.key}>=2025-03-14", COMPARISONS)
        return lambda value: dates.day_of(value) and compare(value[: len(term.value)], term.value)
    if detail.type in ("duration", "number"):
        wanted = priorities.number((detail.type == "duration" and durations.in_seconds(term.value)) or term.value)
        require(term, wanted is not None, f"{term.key}>60", COMPARISONS)
        return lambda value: (number := priorities.number(value)) is not None and compare(number, wanted)
    require(term, term.value, tr("{key}:*roses* or {key}:none", key=term.key))
    pattern = re.compile(glob_of(term.value).pattern, re.I)
    return lambda value: value and pattern.match(value)
