"""What the rules for extensions are built from."""

import time
from collections.abc import Callable, Container

from editor.checks.rules.hidden_addresses import holds_an_address
from editor.checks.rules.rule import Context, Fix, Mend, Prefilter, Rule, where
from editor.model.entry import Entry
from editor.model.extensions.edits import edited, holding, without
from editor.model.extensions.elements import Element, Extensions, Family, parse
from editor.model.severity import Severity
from editor.model.values import dates

# Every address that `video-file-is-page` flags holds one of these.
VIDEO_PAGE_MARKS = r"youtu|vimeo|dailymotion|\.html?"
_DAY = 24 * 60 * 60
_NEWS_LIFE = 2 * _DAY


def is_empty(element: Element) -> bool:
    return not any(part.text or holds_an_address(part.start_tag) for part in (element, *element.descendants()))


def objecting_to(
    name: str,
    severity: Severity,
    title: str,
    advice: str,
    pick: Callable[[Extensions], list[Element]],
    *fixes: Fix,
    remove: str = "",
    is_worthless: Callable[[Element], bool] = is_empty,
    prefilters: tuple[Prefilter, ...] = (),
) -> Rule:
    """A rule that objects to some elements. `remove` is the label of the fix that takes them out."""
    removal = [removal_of(pick, remove, is_worthless)] if remove else []
    return Rule(name, severity, title, advice, {"extensions": where(pick)}, (*fixes, *removal), prefilters, pick=pick)


def removal_of(
    pick: Callable[[Extensions], list[Element]], label: str, is_worthless: Callable[[Element], bool] = is_empty
) -> Fix:
    """A fix that removes the picked elements. It runs without review only if all of them are worthless."""

    def may_be_missed(entry: Entry, context: Context) -> bool:
        return not all(map(is_worthless, pick(parse(entry, context.frame_of(entry)))))

    return Fix("remove", label, removing(pick), needs_a_person=may_be_missed)


def removing(pick: Callable[[Extensions], list[Element]]) -> Mend:
    return lambda entry, context: without(entry, pick(parse(entry, context.frame_of(entry))))


def respelling(pick: Callable[[Extensions], list[Element]], respell: Callable[[Element], str | None]) -> Mend:
    def mend(entry: Entry, context: Context) -> Entry:
        parts = pick(parse(entry, context.frame_of(entry)))
        return edited(entry, (holding(part, text) for part in parts if (text := respell(part)) and text != part.text))

    return mend


def lacking(family: Family, *required: str) -> Callable[[Extensions], list[Element]]:
    """Picks the family's elements that lack a required part. For `a|b`, either of the two parts is enough."""

    def lacks(element: Element) -> bool:
        present = {part.name for part in element.descendants() if part.text}
        return any(present.isdisjoint(names.split("|")) for names in required)

    return lambda extensions: list(filter(lacks, extensions.of(family)))


def identical_repeats(family: Family, may_repeat: Container[str] = ()) -> Callable[[Extensions], list[Element]]:
    def pick(extensions: Extensions) -> list[Element]:
        repeats = []
        for element in extensions.of(family):
            firsts: dict[tuple[str, str], Element] = {}
            leaves = (part for part in element.children if not part.children and part.name not in may_repeat)
            repeats += [part for part in leaves if firsts.setdefault((part.start_tag, part.text), part) is not part]
        return repeats

    return pick


def is_full_date(text: str) -> bool:
    return bool(dates.moment(text)) and not dates.lacks_zone(text)


def is_stale(published: str) -> bool:
    """Whether a W3C date is too old for news. A date without a time counts as the end of its day."""
    instant = dates.timestamp(published)
    return instant is not None and instant + (0 if ":" in published else _DAY) < time.time() - _NEWS_LIFE


def has_passed(date: str) -> bool:
    """Whether a date is in the past. A date without a time lasts until its day has ended in every time zone."""
    moment = dates.moment(date)
    return moment is not None and moment.timestamp() + (0 if ":" in date else 2 * _DAY) < time.time()
