"""Makes every element within an entry whole. The entries' own tags are left to the next pass."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.common import limits
from editor.formats.xml.loose_urls import is_one_url, loose_urls
from editor.formats.xml.repair.patches import BLANK, IN_COMMENT, Patch, Source, Tag
from editor.formats.xml.tag_names import ENTRY_NAMES, OWN_NAMES, ROOT_NAMES, may_name_a_page, meant
from editor.model.markup import TAG, escape
from editor.model.protocol import FIELDS

_TAG = lazy_pattern(TAG)
_TAG_FOLLOWS = lazy_pattern(rf"[{BLANK}]*+(?:<|\Z)")
_FIRST_LINE = lazy_pattern(rf"[{BLANK}]*+[^\r\n]*+")
_BETWEEN_COMMENTS = lazy_pattern(f"[^{IN_COMMENT}]+")
_LOOKAHEAD = 20_000  # bounded, which keeps the pass linear


def whole_elements(source: Source) -> Iterator[Patch]:
    # Checks the depth by runs of start tags. The sitemap's own tags and links don't count: all may lack their end tags.
    start_tag = rf"<(?![/!?]|{source.names()}|\w+:link)[^<>]*+(?<!/)>[^<]*+(?:<[^<>]*+(?<=/)>[^<]*+)*+"
    for run in re.finditer(f"(?:{start_tag})++", source.markup):
        limits.check_depth(run[0].count("<") - run[0].count("/>"))
    return _Elements(source).patches()


def renamed(tag: Tag, spelt: str) -> Patch:
    return Patch(
        tag.start, tag.end, spelt, "wrong-tag", tr("{tag} was changed to {spelt}.", tag=tag.text[:40], spelt=spelt)
    )


def added(position: int, tag: str, space: str = "") -> Patch:
    return Patch(position, position, space + tag, "missing-tag", tr("A missing {tag} was added.", tag=tag))


def _kept_as_text(tag: Tag) -> Patch:
    message = tr("{tag} in a value was kept as text.", tag=tag.text[:40])
    return Patch(tag.start, tag.end, escape(tag.text), "bare-less-than", message)


def extra(source: Source, tag: Tag) -> Patch:
    return source.removal(
        tag.start,
        tag.end,
        "extra-tag",
        tr("An extra <{end}{name}> was removed.", end="/" if tag.is_end else "", name=tag.name),
    )


class _Open(NamedTuple):
    tag: Tag
    is_closed_later: bool


class _Elements:
    def __init__(self, source: Source) -> None:
        self._source, self._markup, self._prefix = source, source.markup, source.prefix
        self._own = {prefix + name: name for name in OWN_NAMES for prefix in ("", source.prefix)}
        entry = source.names(ENTRY_NAMES)
        fields = "|".join(f"<{name}>[^<]*+</{name}>" for name in (re.escape(source.prefix + f) for f in FIELDS))
        self._sound = re.compile(rf"(?:[{BLANK}]*+(?:{fields}|</?{entry}>))*+")
        self._entry_tag = re.compile(rf"</?{entry}")
        self._loc = re.compile(rf"<{source.names(['loc'])}")
        self._open: list[_Open] = []
        self._position = self._next_entry_tag = 0

    def patches(self) -> Iterator[Patch]:
        while True:
            if not self._open:
                self._position = next(self._sound.finditer(self._markup, self._position)).end()
            text_start = self._position
            tag = self._source.next_tag(text_start)
            if tag is None:
                return
            self._position = tag.end
            yield from self._at(tag, text_start)

    def _at(self, tag: Tag, text_start: int) -> Iterator[Patch]:
        name = self._own.get(tag.name)
        ends_extension = name and not (name in FIELDS and self._open and self._open[0].is_closed_later)
        if self._open and ends_extension:
            yield from self._close_down_to(0, text_start, tag)
        if self._open:
            yield from self._within_extension(tag, text_start)
        elif tag.is_end and name not in (*ROOT_NAMES, *ENTRY_NAMES):
            yield from self._lone_end_tag(tag, text_start)
        else:
            yield from self._bare_urls(text_start, tag.start)
            if name in FIELDS and not tag.is_empty:
                yield from self._field(tag, tag.name)
            elif name is None and not tag.is_empty:
                yield from self._other_start_tag(tag)

    def _bare_urls(self, start: int, end: int) -> Iterator[Patch]:
        for text in _BETWEEN_COMMENTS.finditer(self._markup, start, end):
            for url in loose_urls(self._source.text_of(text)):
                begins, ends = text.start() + url.start(), text.start() + url.end()
                wrapped = f"<{self._prefix}loc>{url[0]}</{self._prefix}loc>"
                yield Patch(begins, ends, wrapped, "missing-tag", tr("A URL without tags was put in <loc>."))

    def _lone_end_tag(self, tag: Tag, text_start: int) -> Iterator[Patch]:
        """Repairs an end tag that has no start tag. The last line of text before it is taken as its value."""
        text_end = self._source.content_end(text_start, tag.start)
        line_start = max(text_start, self._markup.rfind("\n", text_start, text_end) + 1)
        yield from self._bare_urls(text_start, line_start)
        is_element = tag.name in self._own or ":" in tag.name
        if text_end > text_start and is_element:
            yield added(self._source.content_start(line_start, text_end), f"<{tag.name}>")
        elif meant_entry := meant(tag.name, ENTRY_NAMES):
            yield from self._bare_urls(line_start, tag.start)
            yield renamed(tag, f"</{self._prefix}{meant_entry}>")
        else:
            yield from self._bare_urls(line_start, tag.start)
            yield extra(self._source, tag)

    def _field(self, start: Tag, name: str) -> Iterator[Patch]:
        inner: list[Tag] = []
        end = self._source.next_tag(start.end)
        while end and end.name not in self._own and ":" not in end.name and end.name != start.name:
            inner.append(end)
            end = self._source.next_tag(end.end)
        if end and end.is_end and end.name in (name, start.name):
            self._position = end.end
            yield from self._markup_in_value(start, inner, end)
            if end.name != name:
                yield renamed(end, f"</{name}>")
        elif following := inner[0] if inner else end:
            yield from self._unclosed_field(start, name, following)

    def _markup_in_value(self, start: Tag, inner: list[Tag], end: Tag) -> Iterator[Patch]:
        """Removes tags that only decorate a URL, and escapes any others as part of the value."""
        text = _TAG.sub("", self._source.text[start.end : end.start]) if inner else ""
        is_decoration = is_one_url(text) and any(tag.is_end or tag.name in ("br", "wbr") for tag in inner)
        for tag in inner:
            yield extra(self._source, tag) if is_decoration else _kept_as_text(tag)

    def _unclosed_field(self, start: Tag, name: str, following: Tag) -> Iterator[Patch]:
        value_end = self._source.content_end(start.end, following.start)
        line_end = next(_FIRST_LINE.finditer(self._markup, start.end, value_end)).end()
        own = self._own.get(following.name)
        closes_entry = own in (*ROOT_NAMES, *ENTRY_NAMES)
        if following.name == name and value_end == start.end and not following.is_empty:
            yield extra(self._source, start)
        elif following.name == name and _TAG_FOLLOWS.match(self._markup, following.end):
            self._position = following.end
            yield renamed(following, f"</{name}>")
        elif following.is_end and not closes_entry and line_end == value_end:
            self._position = following.end
            if own == "loc" and is_one_url(self._source.text[start.end : value_end]):
                yield renamed(start, f"<{following.name}>")
            else:
                yield renamed(following, f"</{name}>")
        else:
            self._position = self._source.content_end(start.end, line_end)
            yield added(self._position, f"</{name}>")

    def _other_start_tag(self, tag: Tag) -> Iterator[Patch]:
        """Handles the start tag of an extension, of an unknown element, or of a misspelt sitemap element."""
        name = tag.name
        if self._next_entry_tag < tag.end:
            boundary = self._entry_tag.search(self._markup, tag.end)
            self._next_entry_tag = boundary.start() if boundary else len(self._markup)
        entry_end = min(self._next_entry_tag, tag.end + _LOOKAHEAD)
        is_closed_later = self._markup.find(f"</{name}", tag.end, entry_end) >= 0
        following = self._source.next_tag(tag.end)
        local = name.removeprefix(self._prefix)
        if ":" in local or following is None or (not may_name_a_page(name) and is_closed_later):
            self._open.append(_Open(tag, is_closed_later))
            return
        text = self._source.text[tag.end : following.start]
        field = self._own.get(following.name) if following.is_end else None
        if field not in FIELDS:
            field = None if is_closed_later else meant(local, FIELDS)
        if following.text == tag.text and not text.strip():
            yield extra(self._source, tag)
            return
        if is_one_url(text) and may_name_a_page(name) and not self._entry_has_loc(tag, entry_end):
            field = "loc"
        if field:
            yield renamed(tag, f"<{self._prefix}{field}>")
            yield from self._field(tag, self._prefix + field)
        elif following.name in self._own and not following.is_end and not self._entry_has_loc(tag, tag.start):
            entry = meant(local, ENTRY_NAMES) if self._own[following.name] in FIELDS else None
            yield renamed(tag, f"<{self._prefix}{entry}>") if entry else extra(self._source, tag)
        else:
            self._open.append(_Open(tag, is_closed_later))

    def _entry_has_loc(self, tag: Tag, entry_end: int) -> bool:
        """Whether the entry that this tag is in has a <loc> before `entry_end`."""
        horizon = max(0, tag.start - _LOOKAHEAD)
        opened = max(self._markup.rfind(f"<{self._prefix}{name}>", horizon, tag.start) for name in ENTRY_NAMES)
        if opened < 0 or self._entry_tag.search(self._markup, opened + 1, tag.start):
            return False
        return bool(self._loc.search(self._markup, opened, entry_end))

    def _within_extension(self, tag: Tag, text_start: int) -> Iterator[Patch]:
        names = [element.tag.name for element in self._open]
        name, innermost = tag.name, self._open[-1].tag
        text_begins = self._source.content_start(text_start, tag.start)
        has_text = text_begins < tag.start
        in_value = has_text and innermost.end == text_start
        if tag.is_end:
            if name in names:
                yield from self._close_down_to(len(names) - names[::-1].index(name), text_start, tag)
                self._open.pop()
            elif in_value:
                yield renamed(tag, f"</{self._open.pop().tag.name}>")
            else:
                yield added(text_begins, f"<{name}>") if has_text else extra(self._source, tag)
            return
        if name == names[-1] and in_value and _TAG_FOLLOWS.match(self._markup, tag.end):
            self._open.pop()
            yield renamed(tag, f"</{name}>")
            return
        if ":" in name and (name in names or (in_value and ":" in names[-1])):
            yield from self._close_down_to(names.index(name) if name in names else len(names) - 1, text_start, tag)
        if not self._open:
            if not tag.is_empty:
                yield from self._other_start_tag(tag)
        elif not tag.is_empty:
            self._open.append(_Open(tag, False))
            limits.check_depth(len(self._open))

    def _close_down_to(self, depth: int, text_start: int, before: Tag) -> Iterator[Patch]:
        position = self._source.content_end(text_start, before.start)
        while len(self._open) > depth:
            tag = self._open.pop().tag
            if ":" not in tag.name and self._open and ":" in self._open[-1].tag.name:
                yield _kept_as_text(tag)
            elif tag.name.endswith(":link") and not self._open:
                yield Patch(tag.end - 1, tag.end, "/>", "missing-tag", tr("<{name}> was closed.", name=tag.name))
            else:
                yield added(position, f"</{tag.name}>")
