"""The prefilter that the rules for an entry's markup share."""

from collections.abc import Collection, Hashable, Iterable
from functools import cache
from itertools import filterfalse

from editor.base.patterns import lazy_pattern
from editor.checks.rules.markup.builders import has_attributes
from editor.checks.rules.rule import Context, Prefilter
from editor.model.entry import Entry, column
from editor.model.layout import Child, Layout, Role
from editor.model.markup import BLANK_GAP, SPACE, unescape

_BLANK_GAP = lazy_pattern(BLANK_GAP)


def _with_odd_markup(entries: Collection[Entry], _: Context) -> list[Entry]:
    """The entries with unusual markup. Most entries share a few Layouts, so each Layout is tested only once."""
    is_odd = cache(_is_odd)
    odd = {layout for layout in set(column(entries, "layout")) if is_odd(layout.structure)}
    return [entry for entry in entries if entry.layout in odd] if odd else []


def _kinds(entries: Collection[Entry], _: Context) -> Iterable[Hashable]:
    """A key for each entry. Besides the markup, the rules read only the frequency and which values are absent."""
    return (
        (entry.layout.structure, entry.changefreq, entry.loc is None, entry.lastmod is None, entry.priority is None)
        for entry in entries
    )


def _is_odd(layout: Layout) -> bool:
    has_extras = any(child.role in (Role.REPEAT, Role.UNKNOWN, Role.TEXT) for child in layout.children)
    if has_extras or has_attributes(layout) or layout.outside_namespace or not layout.in_order:
        return True
    frequency = layout.fields.get("changefreq")
    if frequency is None:
        return False
    return any(is_padded(frequency, value) for value in ["daily", *(frequency.read_as or ())])


def is_padded(child: Child, value: str) -> bool:
    element = child.holding(value)
    content = unescape(element[element.index(">") + 1 : max(0, element.rfind("</"))])
    return content != content.strip(SPACE)


def _with_more_than_comments(gaps: Collection[str], _: Context) -> list[str]:
    return list(filterfalse(_BLANK_GAP.fullmatch, gaps))


# Clears an entry whose elements are the protocol's own, in order, with no attributes and nothing between them.
PLAIN_MARKUP = Prefilter("entry", _with_odd_markup, _kinds)


PLAIN_GAPS = Prefilter("gap", _with_more_than_comments)
