"""What a pass is given, and what it gives back."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from editor.base.patterns import lazy_pattern
from editor.formats.common.utf8_text import in_utf8, whole_text
from editor.formats.xml.tag_names import OWN_NAMES, ROOT_NAMES
from editor.model.markup import SPACE, line_end_of

# Stand-ins that no text holds, because control characters are removed first.
IN_COMMENT, IN_CDATA = "\x01", "\x02"
BLANK = SPACE + IN_COMMENT

_SECTION = lazy_pattern(r"<!(?:(--).*?(?:-->|\Z)|\[CDATA\[.*?(?:\]\]>|\Z))", re.S)
_ROOT_PREFIX = lazy_pattern(rf"<([\w.-]{{1,40}}:)?(?:{'|'.join(ROOT_NAMES)}|url)\b", re.I)


class Patch(NamedTuple):
    """Text that takes the place of `start:end`. Without a kind, it is part of a repair that another reports."""

    start: int
    end: int
    new: str
    kind: str = ""
    message: str = ""


class Source:
    """The text that a repair pass works on, with the views of it that several passes need."""

    def __init__(self, data: bytes) -> None:
        self._data, self.text = data, whole_text(data)

    def holds(self, part: str) -> bool:
        """Whether the text has it anywhere. Bytes are searched several times as fast as a text with an emoji."""
        return in_utf8(part) in self._data

    @cached_property
    def markup(self) -> str:
        """The text with comments and CDATA blanked out at the same length, so that a search leaves them alone."""
        if not self.holds("!"):
            return self.text
        return _SECTION.sub(lambda match: (IN_COMMENT if match[1] else IN_CDATA) * len(match[0]), self.text)

    @cached_property
    def prefix(self) -> str:
        """The prefix of the sitemap's own tags, with the colon."""
        match = _ROOT_PREFIX.search(self.markup)
        return (match and match[1]) or ""

    @cached_property
    def newline(self) -> str:
        return line_end_of(self.text)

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
