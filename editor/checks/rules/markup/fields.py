"""Rules for the elements that hold an entry's fields: their order, and any that are repeated, empty or padded."""

from functools import lru_cache

from editor.base.translation import tr
from editor.checks.rules.markup.builders import having, text_in, without_children
from editor.checks.rules.markup.prefilter import PLAIN_MARKUP, is_padded
from editor.checks.rules.rule import Context, Fix, Rule, where
from editor.model.entry import Entry
from editor.model.layout import Child, Layout, Role, in_schema_order
from editor.model.protocol import FIELDS
from editor.model.severity import Severity
from editor.model.values.validity import best_of, is_valid


def _is_out_of_order(entry: Entry) -> bool:
    absent = {field for field in FIELDS if entry.value(field) is None}
    return not in_schema_order(c for c in entry.layout.children if c.role is not Role.FIELD or c.name not in absent)


@lru_cache(maxsize=256)
def _ordered(layout: Layout) -> Layout:
    """Sorts the elements, each with the comments that follow it. The indentation stays in place.

    A repeated element stays after the original, because only the first of the two counts.
    """

    def rank_of(child: Child) -> int | None:
        return layout.fields[child.name].rank if child.role is Role.REPEAT else child.rank

    groups: list[list[Child]] = [[]]
    for child in layout.children:
        if rank_of(child) is not None:
            groups.append([])
        groups[-1].append(child)
    ordered = sorted(groups[1:], key=lambda group: rank_of(group[0]) or 0)
    for group, lead in zip(ordered, [group[0].lead for group in groups[1:]], strict=True):
        group[0] = group[0]._replace(lead=lead)
    return layout.with_children(child for group in (groups[0], *ordered) for child in group)


def _without_harmless_repeats(entry: Entry, _: Context) -> Entry:
    return without_children(
        entry, lambda child: child.role is Role.REPEAT and text_in(child.opening) in ("", getattr(entry, child.name))
    )


def _with_the_better_repeats(entry: Entry, _: Context) -> Entry:
    for field in FIELDS[1:]:
        repeats = [child for child in entry.layout.having(Role.REPEAT) if child.name == field]
        best = best_of(field, [entry.value(field), *(text_in(child.opening) for child in repeats)])
        if best and best != entry.value(field):
            entry = entry.with_value(field, best)
            entry = without_children(entry, lambda child: child in repeats)  # noqa: B023 (it is called at once)
    return entry


def _repeat_may_be_the_right_one(entry: Entry, _: Context) -> bool:
    repeated = {child.name for child in entry.layout.having(Role.REPEAT)}
    return "loc" in repeated or any(not is_valid(field, entry.value(field)) for field in FIELDS if field in repeated)


def _without_empty_elements(entry: Entry, _: Context) -> Entry:
    repeated = {child.name for child in entry.layout.having(Role.REPEAT) if text_in(child.opening) != ""}
    for field in FIELDS[1:]:
        if entry.value(field) == "" and field not in repeated:
            entry = entry.with_value(field, None)
    return entry


def _unpadded(entry: Entry, _: Context) -> Entry:
    def plain(child: Child) -> Child:
        is_frequency = child.role is Role.FIELD and child.name == "changefreq"
        return Child.for_field(child.name, child.lead, entry.layout.prefix) if is_frequency else child

    layout = entry.layout
    has_comment = "<!--" in layout.fields["changefreq"].holding(entry.changefreq)
    return entry if has_comment else entry._replace(layout=layout.with_children(map(plain, layout.children)))


RULES = (
    Rule(
        "element-order",
        Severity.ERROR,
        tr("Elements are out of order"),
        tr("The schema wants loc, lastmod, changefreq and priority, and then any extensions."),
        {"entry": where(lambda entry: not entry.layout.in_order and _is_out_of_order(entry))},
        (
            Fix(
                "sort",
                tr("Put them in order"),
                lambda entry, _: entry._replace(layout=_ordered(entry.layout)),
                safe=True,
            ),
        ),
        prefilters=(PLAIN_MARKUP,),
    ),
    Rule(
        "element-repeated",
        Severity.ERROR,
        tr("Entry has an element twice"),
        tr("The table shows the first. Remove the other."),
        {"entry": having(Role.REPEAT)},
        (
            Fix("remove-identical", tr("Remove identical repeats"), _without_harmless_repeats, safe=True),
            Fix("keep-valid", tr("Keep the one that is valid"), _with_the_better_repeats),
            Fix(
                "keep-first",
                tr("Keep the first"),
                lambda entry, _: without_children(entry, lambda child: child.role is Role.REPEAT),
                needs_a_person=_repeat_may_be_the_right_one,
            ),
        ),
        prefilters=(PLAIN_MARKUP,),
    ),
    Rule(
        "element-empty",
        Severity.ERROR,
        tr("Element is empty"),
        tr("Give it a value, or leave it out."),
        dict.fromkeys(FIELDS[1:], where(lambda blank: blank == "")),
        (Fix("remove", tr("Remove the element"), _without_empty_elements, safe=True),),
        of_blanks=True,
    ),
    Rule(
        "frequency-padded",
        Severity.ERROR,
        tr("Frequency has spaces around it"),
        tr("The schema allows none inside <changefreq>."),
        {
            "entry": where(
                lambda entry: entry.changefreq and is_padded(entry.layout.fields["changefreq"], entry.changefreq)
            )
        },
        (Fix("trim", tr("Remove the spaces"), _unpadded, safe=True),),
        prefilters=(PLAIN_MARKUP,),
    ),
)
