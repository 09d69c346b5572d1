"""One `<url>` or `<sitemap>`, and whole columns of them.

The column helpers do their loops in C: they are what keeps a bulk edit of 50,000 rows instant.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice, repeat
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from editor.model.layout import Layout, Role, without_repeats
from editor.model.protocol import FIELDS, Field

Part = Field | Literal["id", "extensions", "layout", "gap", "file"]


class Entry(NamedTuple):
    """One `<url>` or `<sitemap>`. A field holds its text unescaped and trimmed, valid or not, or None if absent."""

    id: int
    loc: str | None
    lastmod: str | None
    changefreq: str | None
    priority: str | None
    extensions: tuple[str, ...]  # XML: each run of elements from other namespaces
    layout: Layout
    gap: str  # XML: what stands between the previous entry and this one
    file: int  # its place in Document.files

    def value(self, field: Field) -> str | None:
        value: str | None = getattr(self, field)
        return value

    def with_value(self, field: Field, value: str | None) -> "Entry":
        changes: dict[str, Any] = {field: value}
        if value is None:
            changes["layout"] = without_repeats(self.layout, field)
        return self._replace(**changes)

    @property
    def values(self) -> tuple[str | None, ...]:
        return self[1:5]

    @property
    def xml(self) -> str:
        layout = self.layout
        if layout.bare and self.values.count(None) == len(FIELDS):
            return layout.bare + layout.remark
        parts = [layout.start_tag]
        extensions = iter(self.extensions)
        for child in layout.children:
            if child.role is _FIELD:
                parts.append(child.holding(self[_PLACES[child.name]]))  # type: ignore[arg-type]
            elif child.role is not _EXTENSIONS:
                parts += child.lead, child.opening
            elif run := next(extensions, ""):
                parts += child.lead, run
        parts += layout.end_lead, layout.end_tag, layout.remark
        return "".join(parts)


PARTS: tuple[Part, ...] = ("id", *FIELDS, "extensions", "layout", "gap", "file")
_PLACES: dict[str, int] = {part: place for place, part in enumerate(PARTS)}
_FIELD, _EXTENSIONS = Role.FIELD, Role.EXTENSIONS
_ids = count()


def new_ids(amount: int) -> list[int]:
    return list(islice(_ids, amount))


def getter(part: Part) -> "itemgetter[int]":
    return itemgetter(_PLACES[part])


def column(entries: Iterable[Entry], part: Part) -> Iterator[Any]:
    return map(getter(part), entries)


def from_columns(*columns: Iterable[Any]) -> list[Entry]:
    """Builds entries from one column for each of PARTS, stopping at the end of the shortest column."""
    # This skips the NamedTuple's constructor, and is twice as quick as calling `Entry(*row)` for each row.
    return list(map(tuple.__new__, repeat(Entry), zip(*columns, strict=False)))


def with_column(entries: Sequence[Entry], part: Part, values: Iterable[Any]) -> list[Entry]:
    columns: list[Iterable[Any]] = [*zip(*entries, strict=True)] or [()] * len(PARTS)
    columns[_PLACES[part]] = values
    return from_columns(*columns)
