"""A page's HTML, read in its own charset."""

import re

from lxml import etree
from w3lib.encoding import html_to_unicode

from editor.web.transport.references import resolved

# The other alternatives skip what may hold those tags as mere text.
_HEAD_END = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<(script|style|title).*?(?:</\1|\Z)|<(?:meta|link)(?:=\s*+"[^"]*+|=\s*+'[^']*+|[^>])*+"""
    rb"""|(?P<end></head\s*>|<body[\s>])""",
    re.I | re.S,
)


class HtmlPage:
    """The HTML that came from an address, or as much of it as was read."""

    def __init__(self, url: str, data: bytes, content_type: str | None = None) -> None:
        self.url = url
        self.charset, text = html_to_unicode(content_type, data)
        self.data = text.encode(errors="replace")
        self.root, self.is_parsed_in_full = _parsed(self.data)
        # All that stands before the body, even if a stray element would have ended the head early.
        self.head, _ = _parsed(self.data[: head_end_in(self.data)])
        self.base = resolved(url, next((href for tag in self.root.iter("base") if (href := tag.get("href"))), ""))

    def resolved(self, reference: str) -> str:
        return resolved(self.base, reference, self.charset)


def head_end_in(data: bytes) -> int | None:
    return next((found.start() for found in _HEAD_END.finditer(data) if found["end"]), None)


def _parsed(data: bytes) -> tuple[etree._Element, bool]:
    """Parses HTML as a browser does: what follows `</html>` is part of the page, and a template is not.

    Also says whether the parser came to the end. It stops at elements that are nested over 2,048 deep.
    """
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, collect_ids=False)
    root = etree.fromstring(data, parser) if data.strip() else None
    if root is None:
        return etree.Element("html"), True
    root.extend(list(root.itersiblings()))
    etree.strip_elements(root, "template", with_tail=False)
    return root, not parser.error_log.filter_from_fatals()
