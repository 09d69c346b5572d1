"""What a pass is given, and what it gives back."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from editor.base.patterns import lazy_pattern
from editor.formats.xml.tag_names import OWN_NAMES, ROOT_NAMES
from editor.model.markup import ROOT, SPACE, TAG, line_end_of

# What comments and CDATA are blanked out with. No text holds these, because control characters are removed first.
IN_COMMENT, IN_CDATA = "\x01", "\x02"
BLANK = SPACE + IN_COMMENT

_TAG = lazy_pattern(TAG)
_SECTION = lazy_pattern(r"<!(?:(--).*?(?:-->|\Z)|\[CDATA\[.*?(?:\]\]>|\Z))", re.S)
_ROOT_PREFIX = lazy_pattern(rf"<([\w.-]{{1,40}}:)?(?:{'|'.join(ROOT_NAMES)}|url)\b", re.I)


class Patch(NamedTuple):
    """Text that replaces `start:end`. A patch without a kind belongs to a repair that another patch reports."""

    start: int
    end: int
    new: str
    kind: str = ""
    message: str = ""


class Tag(NamedTuple):
    """A well-formed tag that was found in a Source, and its place there."""

    start: int
    end: int
    text: str
    name: str
    is_end: bool
    is_empty: bool


class Source:
    """The text that a repair pass works on.

    Most passes search `markup`, so that they leave comments and CDATA alone. A position is the same in both texts.
    """

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def markup(self) -> str:
        """The text with its comments and CDATA blanked out."""
        if "!" not in self.text:
            return self.text
        return _SECTION.sub(lambda match: (IN_COMMENT if match[1] else IN_CDATA) * len(match[0]), self.text)

    def text_of(self, match: re.Match[str], group: int | str = 0) -> str:
        """What a match in `markup` stands for, with nothing blanked out."""
        start, end = match.span(group)
        return self.text[start:end]

    @cached_property
    def prefix(self) -> str:
        """The prefix of the sitemap's own tags, with the colon."""
        match = _ROOT_PREFIX.search(self.markup)
        return (match and match[1]) or ""

    @cached_property
    def newline(self) -> str:
        return line_end_of(self.text)

    def root(self) -> Tag | None:
        """The first tag, if only a well-formed prolog precedes it."""
        match = ROOT.match(self.text)
        return self._tag(match, "tag") if match else None

    def tag_at(self, position: int) -> Tag | None:
        match = _TAG.match(self.markup, position)
        return self._tag(match) if match else None

    def next_tag(self, position: int) -> Tag | None:
        match = _TAG.search(self.markup, position)
        return self._tag(match) if match else None

    def _tag(self, match: re.Match[str], group: int | str = 0) -> Tag:
        start, end = match.span(group)
        return Tag(start, end, self.text[start:end], match["name"], bool(match["end"]), bool(match["empty"]))

    def names(self, names: Iterable[str] = OWN_NAMES) -> str:
        """A pattern for these tag names as this file spells them, with its prefix or without."""
        prefix = f"(?:{re.escape(self.prefix)})?" if self.prefix else ""
        return rf"{prefix}(?:{'|'.join(sorted(names, key=len, reverse=True))})(?![\w.:-])"

    def content_end(self, start: int, end: int) -> int:
        """Where `start:end` ends, white space and comments aside."""
        return start + len(self.markup[start:end].rstrip(BLANK))

    def content_start(self, start: int, end: int) -> int:
        return end - len(self.markup[start:end].lstrip(BLANK))

    def removal(self, start: int, end: int, kind: str, message: str) -> Patch:
        """Removes `start:end`, and its line with it if nothing else is on it."""
        before = self.text[max(0, start - 80) : start]
        after = self.text[end : end + 80]
        indent, rest = len(before) - len(before.rstrip(" \t")), after.lstrip(" \t\r")
        if rest.startswith("\n") and (before.rstrip(" \t").endswith("\n") or indent == start):
            start, end = start - indent, end + len(after) - len(rest) + 1
        return Patch(start, end, "", kind, message)


Pass = Callable[[Source], Iterable[Patch]]
