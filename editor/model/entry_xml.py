"""The XML of many entries at once. It is `Entry.xml` done a column at a time, which is ten times as quick."""

from collections.abc import Iterable, Sequence
from itertools import groupby, repeat
from operator import add, itemgetter

from editor.model.entry import Entry, column, getter
from editor.model.layout import Child, Layout, Role

_FEWEST_FOR_COLUMNS = 12

Piece = str | list[str]  # the same text for every entry, or one for each


def xml_of(entries: Sequence[Entry], ending: str = "") -> str:
    """The XML of these entries, each after its gap."""
    return "".join([_of_one_layout(list(run), layout, ending) for layout, run in groupby(entries, getter("layout"))])


def texts_of(entries: Sequence[Entry]) -> list[str]:
    """Each entry's gap and XML."""
    return xml_of(entries, "\0").split("\0")[:-1]


def line_ends_in(entries: Sequence[Entry]) -> list[int]:
    """How many each entry has, its gap included."""
    counts: list[int] = []
    for layout, group in groupby(entries, getter("layout")):
        run = list(group)
        if len(run) < _FEWEST_FOR_COLUMNS or layout.bare:
            counts += [entry.gap.count("\n") + entry.xml.count("\n") for entry in run]
            continue
        pieces = _pieces(run, layout)
        in_all = sum(piece.count("\n") for piece in pieces if isinstance(piece, str))
        varying = (piece for piece in pieces if not isinstance(piece, str) and "\n" in "".join(piece))
        totals: Iterable[int] = repeat(in_all, len(run))
        for piece in varying:
            totals = map(add, totals, map(str.count, piece, repeat("\n")))
        counts += totals
    return counts


def _of_one_layout(entries: list[Entry], layout: Layout, ending: str) -> str:
    if len(entries) < _FEWEST_FOR_COLUMNS or layout.bare:
        return "".join([entry.gap + entry.xml + ending for entry in entries])
    return _woven([*_pieces(entries, layout), ending], len(entries))


def _pieces(entries: list[Entry], layout: Layout) -> list[Piece]:
    pieces: list[Piece] = [list(column(entries, "gap")), layout.start_tag]
    runs = 0
    for child in layout.children:
        if child.role is Role.FIELD:
            pieces += _field(child, list(column(entries, child.name)))  # type: ignore[arg-type]
        elif child.role is Role.EXTENSIONS:
            pieces += _extensions(child, runs, list(column(entries, "extensions")))
            runs += 1
        else:
            pieces.append(child.lead + child.opening)
    return [*pieces, layout.end_lead + layout.end_tag + layout.remark]


def _extensions(child: Child, number: int, found: list[tuple[str, ...]]) -> list[Piece]:
    if not any(found):
        return []
    if min(map(len, found)) > number and all(runs := list(map(itemgetter(number), found))):
        return [child.lead, runs]
    return [[child.lead + own[number] if len(own) > number and own[number] else "" for own in found]]


def _field(child: Child, values: list[str | None]) -> list[Piece]:
    if not any(values) and "" not in values:
        return []
    if child.read_as or not all(values):
        spelt = {value: child.holding(value) for value in set(values)}
        return [list(map(spelt.__getitem__, values))]
    texts: list[str] = values  # type: ignore[assignment]  # none is absent
    joined = "\0".join(texts)  # no value can hold that character
    escaped = child.spelt(joined)
    return [child.lead + child.opening, texts if escaped == joined else escaped.split("\0"), child.closing]


def _woven(pieces: list[Piece], count: int) -> str:
    merged: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, str) and isinstance(merged[-1], str):
            merged[-1] += piece
        else:
            merged.append(piece)
    texts = [piece if isinstance(piece, str) else "" for piece in merged] * count
    for place, piece in enumerate(merged):
        if not isinstance(piece, str):
            texts[place :: len(merged)] = piece
    return "".join(texts)
