"""What surrounds a file's entries."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from editor.base.patterns import lazy_pattern
from editor.model.layout import Layout
from editor.model.markup import ATTRIBUTE, declared_namespaces, tag_name, with_attribute, with_namespace
from editor.model.protocol import NAMESPACE, SITEMAP_LIKE_NAMESPACE, Kind

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
_SCHEMA_PAIR = lazy_pattern(r"(\S+)(\s+)(\S+)")


@dataclass(frozen=True)
class Frame:
    """All of an XML file but its entries: the declaration, the root's tags, and the style for new entries."""

    kind: Kind
    head: str  # byte order mark, declaration, stylesheet line, comments
    root_tag: str
    tail: str  # between the last entry and the root's end tag
    end_tag: str  # '' after a root that closes itself
    foot: str
    gap: str  # how new entries are spaced...
    layout: Layout  # ...and spelt

    @classmethod
    def blank(cls, kind: Kind = Kind.URLSET) -> Self:
        root = f'<{kind.value} xmlns="{NAMESPACE}">'
        layout = Layout.regular(kind, "", "\n    ", "\n  ")
        return cls(kind, DECLARATION + "\n", root, "\n", f"</{kind.value}>", "\n", "\n  ", layout)

    @cached_property
    def prefix(self) -> str:
        """The prefix of the sitemap's own tags, with the colon."""
        name = tag_name(self.root_tag)
        return name[: name.find(":") + 1]

    @cached_property
    def namespaces(self) -> dict[str, str]:
        return declared_namespaces(self.root_tag)

    @property
    def namespace(self) -> str:
        return self.namespaces.get(self.prefix[:-1], "")

    def around(self, *, empty: bool) -> tuple[str, str]:
        """The text before the entries and the text after them."""
        if self.end_tag or empty:
            return self.head + self.root_tag, self.tail + self.end_tag + self.foot
        newline = self.gap.rstrip(" \t")
        return f"{self.head}{self.root_tag[:-2]}>", f"{newline}</{self.prefix}{self.kind.value}>{self.foot}"

    def in_namespace(self, namespace: str) -> Self:
        """The frame of another protocol version, with `xsi:schemaLocation` following it."""
        old = self.namespace
        if old == namespace:
            return self
        schema = "sitemap.xsd" if self.kind is Kind.URLSET else "siteindex.xsd"

        def relocated(pair: re.Match[str]) -> str:
            ours = pair[1] == old or SITEMAP_LIKE_NAMESPACE.fullmatch(pair[1])
            return f"{namespace}{pair[2]}{namespace}/{schema}" if ours else pair[0]

        tag = with_namespace(self.root_tag, self.prefix[:-1], namespace)
        for prefix, uri in self.namespaces.items():
            if uri == old:
                tag = with_namespace(tag, prefix, namespace)
        for attribute in ATTRIBUTE.finditer(self.root_tag):
            if attribute["name"].endswith(":schemaLocation"):
                tag = with_attribute(tag, attribute["name"], _SCHEMA_PAIR.sub(relocated, attribute["value"]))
        return replace(self, root_tag=tag)
