"""The XML of many entries at once. It is `Entry.xml` done a column at a time, which is ten times as quick."""

from collections.abc import Iterable, Sequence
from itertools import groupby, repeat
from operator import add, itemgetter

from editor.model.entry import Entry, column, getter
from editor.model.layout import Child, Layout, Role

_FEWEST_FOR_COLUMNS = 12

XmlPart = str | list[str]  # the same text for every entry, or one for each


def xml_of(entries: Sequence[Entry], ending: str = "") -> str:
    """The XML of these entries, each after its gap."""
    return "".join([_of_one_layout(list(run), layout, ending) for layout, run in groupby(entries, getter("layout"))])


def texts_of(entries: Sequence[Entry]) -> list[str]:
    """Each entry's gap and XML."""
    return xml_of(entries, "\0").split("\0")[:-1]


def line_ends_in(entries: Sequence[Entry]) -> list[int]:
    """How many line ends each entry has, its gap included."""
    counts: list[int] = []
    for layout, group in groupby(entries, getter("layout")):
        run = list(group)
        if len(run) < _FEWEST_FOR_COLUMNS or layout.bare:
            counts += [entry.gap.count("\n") + entry.xml.count("\n") for entry in run]
            continue
        parts = _xml_parts(run, layout)
        in_all = sum(part.count("\n") for part in parts if isinstance(part, str))
        varying = (part for part in parts if not isinstance(part, str) and "\n" in "".join(part))
        totals: Iterable[int] = repeat(in_all, len(run))
        for part in varying:  # adds each entry's line ends in C, since a comprehension is over 20% slower
            totals = map(add, totals, map(str.count, part, repeat("\n")))
        counts += totals
    return counts


def _of_one_layout(entries: list[Entry], layout: Layout, ending: str) -> str:
    if len(entries) < _FEWEST_FOR_COLUMNS or layout.bare:
        return "".join([entry.gap + entry.xml + ending for entry in entries])
    return _interleaved([*_xml_parts(entries, layout), ending], len(entries))


def _xml_parts(entries: list[Entry], layout: Layout) -> list[XmlPart]:
    parts: list[XmlPart] = [list(column(entries, "gap")), layout.start_tag]
    runs = 0
    for child in layout.children:
        if child.role is Role.FIELD:
            parts += _field(child, list(column(entries, child.name)))  # type: ignore[arg-type]
        elif child.role is Role.EXTENSIONS:
            parts += _extensions(child, runs, list(column(entries, "extensions")))
            runs += 1
        else:
            parts.append(child.lead + child.opening)
    return [*parts, layout.end_lead + layout.end_tag + layout.remark]


def _extensions(child: Child, number: int, found: list[tuple[str, ...]]) -> list[XmlPart]:
    if not any(found):
        return []
    if min(map(len, found)) > number and all(runs := list(map(itemgetter(number), found))):
        return [child.lead, runs]
    return [[child.lead + own[number] if len(own) > number and own[number] else "" for own in found]]


def _field(child: Child, values: list[str | None]) -> list[XmlPart]:
    if not any(values) and "" not in values:
        return []
    if child.read_as or not all(values):
        spelt = {value: child.holding(value) for value in set(values)}
        return [[spelt[value] for value in values]]
    texts: list[str] = values  # type: ignore[assignment]  # none is absent
    joined = "\0".join(texts)  # no value can hold that character
    escaped = child.spelt(joined)
    return [child.lead + child.opening, texts if escaped == joined else escaped.split("\0"), child.closing]


def _interleaved(parts: list[XmlPart], count: int) -> str:
    """Joins the parts into the XML of `count` entries, one entry after another."""
    merged: list[XmlPart] = []
    for part in parts:
        if isinstance(part, str) and isinstance(merged[-1], str):
            merged[-1] += part
        else:
            merged.append(part)
    texts = [part if isinstance(part, str) else "" for part in merged] * count
    for place, part in enumerate(merged):
        if not isinstance(part, str):
            texts[place :: len(merged)] = part
    return "".join(texts)
