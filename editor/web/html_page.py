"""A page's HTML, read in its own charset and parsed no further than it is asked for."""

import re
from functools import cached_property

from lxml import etree
from w3lib.encoding import html_to_unicode

from editor.model.pages.robot_directives import ROBOTS
from editor.web.transport.client import resolved

_HEAD_END = re.compile(rb"<!--.*?(?:-->|\Z)|<script.*?(?:</script|\Z)|(?P<end></head\s*>|<body[\s>])", re.I | re.S)
_ROBOTS_TAG = re.compile(rb"<meta[^<>]{0,500}?(?:robots|googlebot)", re.I)


class HtmlPage:
    """The HTML that came from an address, or as much of it as was read."""

    def __init__(self, url: str, data: bytes, content_type: str | None = None) -> None:
        self.url = url
        self.charset, text = html_to_unicode(content_type, data)
        self.data = text.encode(errors="replace")
        self._head_end = head_end_in(self.data)

    @cached_property
    def head(self) -> etree._Element:
        """All that stands before the body, even if a stray element would have ended the head early."""
        return _parsed(self.data[: self._head_end])

    @cached_property
    def root(self) -> etree._Element:
        return _parsed(self.data)

    @cached_property
    def base(self) -> str:
        """The URL that the page's relative links are resolved against."""
        return resolved(self.url, next((href for tag in self.head.iter("base") if (href := tag.get("href"))), ""))

    @cached_property
    def robots_tags(self) -> list[str]:
        """The contents of the robots meta tags, including those in the body, which Google obeys too."""
        has_one_below = self._head_end is not None and may_hold_a_robots_tag(self.data[self._head_end :])
        tags = (self.root if has_one_below else self.head).iter("meta")
        return [tag.get("content", "") for tag in tags if tag.get("name", "").strip().lower() in ROBOTS]


def head_end_in(data: bytes) -> int | None:
    return next((found.start() for found in _HEAD_END.finditer(data) if found["end"]), None)


def may_hold_a_robots_tag(data: bytes) -> bool:
    return bool(_ROBOTS_TAG.search(data))


def _parsed(data: bytes) -> etree._Element:
    """Parses HTML as a browser does: what follows `</html>` is part of the page, and a template is not."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, collect_ids=False)
    root = etree.fromstring(data, parser) if data.strip() else None
    if root is None:
        return etree.Element("html")
    root.extend(list(root.itersiblings()))
    etree.strip_elements(root, "template", with_tail=False)
    return root
