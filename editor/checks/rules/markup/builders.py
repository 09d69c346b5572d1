"""What the rules for an entry's markup are built from."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from editor.base.patterns import lazy_pattern
from editor.checks.rules.rule import Finder, where
from editor.model.entry import Entry
from editor.model.layout import Child, Layout, Role
from editor.model.markup import ATTRIBUTE, SPACE, TOKEN, unescape

_SIMPLE_ELEMENT = lazy_pattern(r"<[^<>]*>([^<]*)</[^<>]*>|<[^<>]*/>")


def having(role: Role) -> Finder:
    return where(lambda entry: entry.layout.having(role))


def text_in(element: str) -> str | None:
    """The value of an element that holds text only."""
    match = _SIMPLE_ELEMENT.fullmatch(element)
    return unescape(match[1] or "").strip(SPACE) if match else None


def without_children(entry: Entry, unwanted: Callable[[Child], object]) -> Entry:
    doomed = tuple(filter(unwanted, entry.layout.children))
    return entry._replace(layout=_without(entry.layout, doomed)) if doomed else entry


@lru_cache(maxsize=256)  # entries that shared a Layout go on sharing one
def _without(layout: Layout, doomed: tuple[Child, ...]) -> Layout:
    return layout.with_children(child for child in layout.children if child not in doomed)


def without_attributes(markup: str) -> str:
    """Strips the first tag's attributes, except namespace declarations and `xsi:` ones, which the schema allows."""
    end = markup.find(">") + 1
    tag = TOKEN.match(markup) if "=" in markup[:end] else None
    if tag is None:
        return markup
    for attribute in ATTRIBUTE.finditer(tag[0]):
        if not re.fullmatch(r"xmlns(?::.*)?|.*:(?:schemaLocation|noNamespaceSchemaLocation)", attribute["name"]):
            markup = markup.replace(attribute[0], "", 1)
    return markup


@lru_cache(maxsize=256)
def bare_of_attributes(layout: Layout) -> Layout:
    def stripped(child: Child) -> Child:
        if child.role is Role.FIELD and (opening := without_attributes(child.opening)) != child.opening:
            return child._replace(opening=opening, read_as=None)
        return child

    children = tuple(map(stripped, layout.children))
    start_tag = without_attributes(layout.start_tag)
    is_same = (start_tag, children) == (layout.start_tag, layout.children)
    return layout if is_same else replace(layout, start_tag=start_tag, children=children, bare="")


def has_attributes(layout: Layout) -> bool:
    return bare_of_attributes(layout) is not layout
