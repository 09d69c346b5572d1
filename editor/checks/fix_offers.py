"""The fixes for one problem, each named by its result."""

from typing import NamedTuple

from editor.base.translation import tr
from editor.base.words import printable
from editor.checks.fixes import fixes_for
from editor.checks.rules.rule import Context, Fix, Rule, Subject
from editor.model.entry import Entry
from editor.model.extensions.item_kinds import NEWS, VIDEO
from editor.model.extensions.items import detail_of, items_of
from editor.model.frame import Frame
from editor.model.values import urls
from editor.model.values.durations import as_on_a_clock

_LONGEST_VALUE = 28


class FixOffer(NamedTuple):
    """A button's label, and the fix that it applies. If `fix` is None, the button opens a preview instead."""

    label: str
    fix: Fix | None
    result: str = ""  # the new value in full


def offers_for_entry(entry: Entry, rule: Rule, subject: Subject, context: Context) -> list[FixOffer]:
    offers: dict[str, FixOffer] = {}
    for fix, result in fixes_for(entry, rule, context):
        if subject != "gap" or (result and result.gap != entry.gap):
            offer = _named(fix, entry, result)
            offers.setdefault(offer.label, offer)
    if any(fix.together for fix in rule.fixes):
        return [FixOffer(tr("Fix…"), None), *offers.values()]
    return list(offers.values())


def offers_for_file(frame: Frame, rule: Rule) -> list[FixOffer]:
    helpful = [fix for fix in rule.fixes if fix.reframe and fix.reframe(frame) != frame]
    safe = [fix for fix in helpful if fix.safe]
    return [FixOffer(fix.label, fix) for fix in safe or helpful]


def _named(fix: Fix, entry: Entry, result: Entry | None) -> FixOffer:
    values = [new for old, new in zip(entry.values, result.values, strict=True) if new != old] if result else []
    if result and fix.safe and not values:
        values += _changed_details(entry, result)
    if result is None or len(values) != 1 or not values[0] or result.layout is not entry.layout:
        return FixOffer(fix.label, fix)
    value = printable(values[0])
    brief = _briefly(value, entry.loc)
    return FixOffer(tr("Change to {value}", value=brief) if brief else fix.label, fix, value)


def _changed_details(entry: Entry, result: Entry) -> list[str]:
    """The new values in its videos and news. A duration is given in seconds, and as on a clock."""
    return [
        f"{new} ({as_on_a_clock(new)})" if detail.type == "duration" else new
        for kind in (VIDEO, NEWS)
        for before, after in zip(items_of(entry, kind), items_of(result, kind), strict=False)
        for detail in kind.details
        if (new := detail_of(after, detail)) != detail_of(before, detail)
    ]


def _briefly(value: str, loc: str | None) -> str:
    """A short form of the value, or '' if there is none. A URL on the same site is cut to its path or last name."""
    spellings = [value]
    if loc and urls.origin_of(value) and value.startswith(loc[: len(urls.origin_of(value) or "")]):
        folder, _, name = value.rpartition("/")
        spellings.append(urls.address_on_site(value))
        if name and loc.startswith(f"{folder}/"):
            spellings.append(f"…/{name}")
    return next((spelling for spelling in spellings if len(spelling) <= _LONGEST_VALUE), "")
