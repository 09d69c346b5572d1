"""The part of a server's file that holds our rules. The rest of the file is the user's, and is never changed.

The block lists its redirects as comments, with the pages that their rules must spare. A later move keeps both.
"""

import codecs
import re
from collections.abc import Iterable, Mapping
from itertools import starmap
from typing import NamedTuple, Self

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.formats.redirects.rule import in_ascii
from editor.formats.redirects.table import GONE

LONGEST_LIST_LINE = 4000  # nginx refuses a comment that is longer than its buffer
_VERSION = 1
_STAYS = "stays"
_BEGIN, _END = "# BEGIN Sitemap Editor", "# END Sitemap Editor"
_BLOCK = re.compile(rf"^{_BEGIN} \(format (\d+)\)(.*?)(^{_END}\r?\n?|\Z)".encode(), re.M | re.S)
_LISTED = re.compile(rf"^# (https?://[!-~]+) (https?://[!-~]+|{GONE}|{_STAYS})\r?$".encode(), re.M)


class ServerFile(NamedTuple):
    """A file's content, around the place for the block."""

    above: bytes
    redirects: dict[str, str | None]  # those of the block that it has, as they were decided
    spared: list[str]
    below: bytes
    has_a_block: bool

    @classmethod
    def of(cls, content: bytes) -> Self:
        """A new block goes at the top, since a rule that catches all, as WordPress's does, must come after it."""
        content = content.removeprefix(codecs.BOM_UTF8)  # no server reads it as one
        block = _BLOCK.search(content)
        if block is None:
            return cls(b"", {}, [], content if content.strip() else b"", has_a_block=False)
        if int(block[1]) > _VERSION:
            raise SitemapError(tr("Its redirects were written by a newer Sitemap Editor."))
        if not block[3]:
            raise SitemapError(tr("The line “{end}” is missing, so it is not clear which rules are yours.", end=_END))
        listed = [(source.decode(), target.decode()) for source, target in _LISTED.findall(block[2])]
        redirects = {source: None if target == GONE else target for source, target in listed if target != _STAYS}
        spared = [source for source, target in listed if target == _STAYS]
        return cls(content[: block.start()], redirects, spared, content[block.end() :], has_a_block=True)

    def with_rules(self, rules: str, redirects: Mapping[str, str | None], spared: Iterable[str]) -> bytes:
        lines = [*starmap(list_line, redirects.items()), *(f"# {in_ascii(url)} {_STAYS}" for url in spared)]
        listed = "".join(f"{line}\n" for line in lines if len(line) <= LONGEST_LIST_LINE)
        block = (
            f"{_BEGIN} (format {_VERSION})\n"
            "# This block is written afresh each time. Put rules of your own outside it.\n"
            f"{rules}"
            "# What the next export keeps. To drop a redirect then, delete its line.\n"
            f"{listed}{_END}\n"
        )
        line_end = "\r\n" if b"\r\n" in self.above + self.below else "\n"
        return self.above + block.replace("\n", line_end).encode() + self.below


def list_line(source: str, target: str | None) -> str:
    return f"# {in_ascii(source)} {in_ascii(target) if target else GONE}"
