"""Addresses that stand in a file's text without the tags that they need."""

import re
from collections.abc import Iterator

from editor.base.patterns import lazy_pattern

_URL = r"https?://[^\s<>]++|<!\[CDATA\[\s*+https?://[^\s<>]+?\s*\]\]>"
_ONE_URL = lazy_pattern(rf"\s*+(?:{_URL})\s*+", re.I)
_ANY_URL = lazy_pattern(rf"(?<!\S)(?:{_URL})(?!\S)", re.I)
_LINE_OF_URLS = lazy_pattern(rf"(?<![^\r\n])[ \t]*+(?:{_URL})[^\r\n<]*+(?!<[^!])", re.I)
IN_ATTRIBUTE = lazy_pattern(
    r"""<(url|sitemap|loc)(\s[^<>]*?)??\s(?:loc|href|url)\s*=\s*["'](https?://[^"'<>]*)["']([^<>]*?)(/?)>"""
)


def is_one_url(text: str) -> bool:
    return bool(_ONE_URL.fullmatch(text))


def loose_urls(text: str, start: int = 0) -> Iterator[re.Match[str]]:
    """The URLs on lines that begin with one. An address in the middle of a sentence is not an entry."""
    for line in _LINE_OF_URLS.finditer(text, start):
        yield from _ANY_URL.finditer(text, *line.span())
