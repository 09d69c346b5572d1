"""The screen that the rules for an entry's markup share."""

from collections.abc import Collection
from functools import lru_cache
from itertools import compress

from editor.checks.rules.markup_helpers import has_attributes
from editor.checks.rules.rule import Context, Screen
from editor.model.entry import Entry, column
from editor.model.layout import Layout, Role
from editor.model.markup import SPACE, unescape


def _with_odd_markup(entries: Collection[Entry], _: Context) -> list[Entry]:
    """Most entries share a few Layouts, so those are asked."""
    odd = set(filter(_is_odd, set(column(entries, "layout"))))
    return list(compress(entries, map(odd.__contains__, column(entries, "layout")))) if odd else []


def _is_odd(layout: Layout) -> bool:
    has_extras = any(child.role in (Role.REPEAT, Role.UNKNOWN, Role.TEXT) for child in layout.children)
    return (
        has_extras
        or has_attributes(layout)
        or layout.outside_namespace
        or not layout.in_order
        or has_padded_frequency(layout)
    )


@lru_cache(maxsize=256)
def has_padded_frequency(layout: Layout) -> bool:
    child = layout.fields.get("changefreq")
    if child is None:
        return False
    element = child.holding(child.read_as[0] if child.read_as else "daily")
    content = unescape(element[element.index(">") + 1 : max(0, element.rfind("</"))])
    return content != content.strip(SPACE)


# Clears an entry whose elements are the protocol's own, in order, with no attributes and nothing between them.
PLAIN_MARKUP = Screen("entry", _with_odd_markup)
