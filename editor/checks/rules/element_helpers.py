"""What the rules for extensions are built from."""

from collections.abc import Callable

from editor.checks.rules.rule import Context, Fix, Mend, Rule, Screen, where
from editor.model import dates
from editor.model.entry import Entry
from editor.model.extension_edits import edited, holding, without
from editor.model.extensions import Element, Extensions, Family, parse
from editor.model.severity import Severity


def objecting_to(
    name: str,
    severity: Severity,
    title: str,
    advice: str,
    pick: Callable[[Extensions], list[Element]],
    *fixes: Fix,
    remove: str = "",
    screen: Screen | None = None,
) -> Rule:
    """A rule that objects to some elements. `remove` is the label of the fix that takes them out."""
    removal = [Fix("remove", remove, removing(pick))] if remove else []
    return Rule(name, severity, title, advice, {"extensions": where(pick)}, (*fixes, *removal), screen)


def removing(pick: Callable[[Extensions], list[Element]]) -> Mend:
    return lambda entry, context: without(entry, pick(parse(entry, context.frame_of(entry))))


def respelling(pick: Callable[[Extensions], list[Element]], respell: Callable[[Element], str | None]) -> Mend:
    def mend(entry: Entry, context: Context) -> Entry:
        parts = pick(parse(entry, context.frame_of(entry)))
        return edited(entry, (holding(part, text) for part in parts if (text := respell(part)) and text != part.text))

    return mend


def lacking(family: Family, *required: str) -> Callable[[Extensions], list[Element]]:
    """`a|b` needs either of the two."""

    def lacks(element: Element) -> bool:
        present = {part.name for part in element.descendants() if part.text}
        return any(present.isdisjoint(names.split("|")) for names in required)

    return lambda extensions: list(filter(lacks, extensions.of(family)))


def is_full_date(text: str) -> bool:
    return bool(dates.moment(text)) and not dates.lacks_zone(text)
