"""Gives each URL an entry of its own, with both its tags. The previous pass has made the inner elements whole."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.xml.repair.comments import as_comment
from editor.formats.xml.repair.elements import added, extra, renamed
from editor.formats.xml.repair.patches import BLANK, Patch, Source, Tag
from editor.formats.xml.tag_names import ENTRY_NAMES, ROOT_NAMES
from editor.model.markup import SPACE, TAG
from editor.model.protocol import FIELDS, Kind
from editor.model.values.urls import ends_like_a_sitemap

_TAG = lazy_pattern(TAG)
_INDENTATION = lazy_pattern(r"\r?\n[ \t]*\Z")


def whole_entries(source: Source) -> Iterator[Patch]:
    root = source.root()
    if root and not root.is_empty and (name := root.name.rpartition(":")[2]) in ROOT_NAMES:
        yield from _Entries(source, Kind(name)).patches(root.end)


@dataclass
class _Group:
    """The elements that belong to one entry."""

    start_tag: Tag | None
    start: int
    end: int  # of its last element
    names: set[str] = field(default_factory=set)
    url: str = ""
    blank_loc: tuple[int, int] | None = None


class _Entries:
    def __init__(self, source: Source, kind: Kind) -> None:
        self._source, self._markup = source, source.markup
        self._name, self._is_index = source.prefix + kind.entry_tag, kind is Kind.INDEX
        self._entry_names = {prefix + name for name in ENTRY_NAMES for prefix in ("", source.prefix)}
        self._root_names = {prefix + name for name in ROOT_NAMES for prefix in ("", source.prefix)}
        self._landmark = re.compile(rf"<(/?)(?:{source.names(ENTRY_NAMES)}|({source.names((*ROOT_NAMES, 'loc'))}))")
        self._entry_ends = re.compile(rf"[{BLANK}]*+<(?:{source.names(ENTRY_NAMES)}|/{source.names(ROOT_NAMES)})")
        name, loc, *others = (re.escape(source.prefix + tag) for tag in (kind.entry_tag, *kind.fields))
        optional = "|".join(f"<{other}>[^<]*+</{other}>" for other in others)
        sound = rf"\s*+<{name}>\s*+<{loc}>[^<]*+</{loc}>(?:\s*+(?:{optional}))*+\s*+</{name}>"
        self._sound = re.compile(rf"(?:{sound}(?={self._entry_ends.pattern}))*+")
        self._group: _Group | None = None
        self._indentation = ""  # of the last entry's start tag, for the tags that are added

    def patches(self, position: int) -> Iterator[Patch]:
        while True:
            if self._group is None:
                position = next(self._sound.finditer(self._markup, position)).end()
            tag = self._source.next_tag(position)
            if tag is None or tag.name in self._root_names:
                yield from self._close(None)
                return
            if tag.name in self._entry_names:
                position = tag.end
                yield from self._end_tag(tag) if tag.is_end else self._start_tag(tag)
            else:
                position = self._element_end(tag)
                yield from self._element(tag, position)

    def _start_tag(self, tag: Tag) -> Iterator[Patch]:
        group = self._group
        if group and group.names and (tag.is_empty or self._entry_ends.match(self._markup, tag.end)):
            yield from self._close(tag)
            return
        yield from self._close(None)
        self._indentation = self._indentation_at(tag.start)
        self._group = _Group(tag, tag.start, tag.end)
        if tag.is_empty:
            self._group = None
            if tag.name != self._name:
                yield extra(self._source, tag)

    def _end_tag(self, tag: Tag) -> Iterator[Patch]:
        if self._group is None or self._comes_too_early(tag, self._group):
            yield extra(self._source, tag)
        else:
            yield from self._close(tag)

    def _comes_too_early(self, tag: Tag, group: _Group) -> bool:
        """Whether more of this entry follows: elements that it lacks, then another end tag."""
        landmark = self._landmark.search(self._markup, tag.end)
        if not landmark or not landmark[1] or landmark[2]:
            return False
        following = {inner["name"] for inner in _TAG.finditer(self._markup, tag.end, landmark.start())}
        return bool(following) and not following & group.names & {self._source.prefix + name for name in FIELDS}

    def _element(self, tag: Tag, end: int) -> Iterator[Patch]:
        name = tag.name.removeprefix(self._source.prefix)
        url = self._source.text[tag.end : end].rpartition("<")[0].strip(SPACE) if name == "loc" else ""
        if self._group and url and self._group.url not in ("", url):
            yield from self._close(None)
        if self._group is None:
            if name not in FIELDS:
                return
            self._group = _Group(None, tag.start, end)
        if url and not self._group.url and self._group.blank_loc:
            yield self._source.removal(
                *self._group.blank_loc, "extra-tag", tr("An empty <loc> before the real one was removed.")
            )
        if name == "loc" and not url:
            self._group.blank_loc = (tag.start, end)
        self._group.end = end
        self._group.names.add(tag.name)
        self._group.url = self._group.url or url

    def _close(self, end_tag: Tag | None) -> Iterator[Patch]:
        group, self._group = self._group, None
        if group is None:
            return
        start_tag = group.start_tag
        name = start_tag.name if start_tag else self._name
        if start_tag and not group.names and end_tag is None:
            yield extra(self._source, start_tag)
        elif message := self._why_it_cannot_stay(group, start_tag or end_tag):
            end = end_tag.end if end_tag else group.end
            yield Patch(
                group.start, end, as_comment(f" {self._source.text[group.start : end]} "), "mixed-entries", message
            )
        else:
            if start_tag and self._is_index and not name.endswith("sitemap"):
                name = self._name
                yield renamed(start_tag, f"<{name}>")
            if start_tag is None:
                yield added(group.start, f"<{name}>")._replace(new=f"<{name}>{self._indentation_at(group.start)}")
            if end_tag is None:
                yield added(group.end, f"</{name}>", self._indentation)
            elif not end_tag.is_end or end_tag.name != name:
                yield renamed(end_tag, f"</{name}>")

    def _why_it_cannot_stay(self, group: _Group, tag: Tag | None) -> str | None:
        if tag is None or tag.name.endswith("sitemap") == self._is_index:
            return None
        if not self._is_index:
            return tr(
                "A sitemap can't be listed among pages. Its entry was kept as a comment; put it in an index file."
            )
        if group.start_tag is None or ends_like_a_sitemap(group.url):
            return None
        return tr("A page can't be listed in an index. Its entry was kept as a comment; put it in one of the sitemaps.")

    def _indentation_at(self, position: int) -> str:
        match = _INDENTATION.search(self._markup[max(0, position - 40) : position])
        return match[0] if match else ""

    def _element_end(self, start: Tag) -> int:
        tag: Tag | None = start
        depth = 0
        while tag:
            depth += -1 if tag.is_end else not tag.is_empty
            if depth <= 0:
                return tag.end
            tag = self._source.next_tag(tag.end)
        return len(self._markup)
