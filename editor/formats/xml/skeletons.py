"""An entry is cut into holes, which are its values, extensions and comments, and the markup around them: its skeleton.

A file of any size has few skeletons, so the EntryReader can read each with care.
"""

from typing import NamedTuple

from editor.base.patterns import lazy_pattern
from editor.formats.xml.entry_pattern import TAG_END
from editor.formats.xml.entry_reader import CutShort, EntryReader, is_own_namespace
from editor.formats.xml.judge import Damage
from editor.formats.xml.loose_urls import IN_ATTRIBUTE
from editor.model.entry import Entry
from editor.model.frame import Frame
from editor.model.layout import Child, Layout
from editor.model.markup import declared_namespaces
from editor.model.protocol import FIELDS

_MARK = "\1"  # a character that no XML can hold
_OPENS_A_TEXT = lazy_pattern(rf"(?:<(?:[\w.-]+:)?(?!(?:url|sitemap)\b)[a-z]+{TAG_END}|<!\[CDATA\[|<!--)\s*\Z")

Skeleton = tuple[str | None, ...]  # the markup before each hole, None for the holes that it lacks, and its end


class Holes(NamedTuple):
    """What a skeleton's holes are, by their numbers."""

    model: Entry  # with a mark in each hole
    fields: dict[str, int]
    extensions: list[int]
    others: dict[int, int]  # by the place of the comment or stray element among the Layout's children


def holes_of(skeleton: Skeleton, reader: EntryReader) -> Holes | None:
    """Finds what each hole is by reading the skeleton with a mark in each. None unless it is one entry with a URL."""
    *before_holes, end = [markup for markup in skeleton if markup is not None]
    marks = [
        _mark(number) if _OPENS_A_TEXT.search(markup) else f'<x:x xmlns:x="{_mark(number)}"/>'
        for number, markup in enumerate(before_holes)
    ]
    text = "".join(markup + mark for markup, mark in zip(before_holes, marks, strict=True)) + end
    try:
        model, position = reader.read(text)
    except (CutShort, Damage):
        return None
    if not isinstance(model, Entry) or position != len(text) or model.loc not in marks:
        return None
    if not set(model.extensions) <= set(marks) or _attributes_matter(model.layout, reader.frame):
        return None
    unranked = {place: child.opening for place, child in enumerate(model.layout.children) if child.rank is None}
    holes = Holes(
        model,
        {field: marks.index(value) for field, value in zip(FIELDS, model.values, strict=True) if value in marks},
        [marks.index(run) for run in model.extensions],
        {place: int(opening.split(_MARK)[1]) for place, opening in unranked.items() if _MARK in opening},
    )
    found = len(holes.fields) + len(holes.extensions) + len(holes.others)
    return holes if found == len(marks) else None


def _attributes_matter(layout: Layout, frame: Frame) -> bool:
    """Whether an attribute may hold the entry's URL, or binds another prefix to the sitemap's own namespace."""
    declared = declared_namespaces(layout.start_tag)
    own_prefixes = {prefix for prefix, uri in declared.items() if is_own_namespace(uri, frame)}
    tags = (layout.start_tag, *(child.opening for child in layout.children))
    return bool(own_prefixes - {"", frame.prefix.removesuffix(":")}) or any(map(IN_ATTRIBUTE.match, tags))


def filled(child: Child, text: str) -> Child:
    """Puts the text in the hole of a model entry's comment or stray element."""
    before, _, after = child.opening.split(_MARK)
    return Child(child.role, child.name, child.lead, before + text + after)


def _mark(number: int) -> str:
    return f"{_MARK}{number}{_MARK}"
