"""Files that a site's build or server turns into a sitemap. They open, but are never overwritten."""

import re

from editor.base.errors import SitemapError
from editor.model.document import Document
from editor.model.protocol import FIELDS
from editor.model.urls import PLACEHOLDER

NOTICE = "This file holds template or server code, so it is never overwritten: save it under a new name."

_TEMPLATE = re.compile(
    rf"\{{%-?\s*\w+[^{{}}]*%\}}|<(?:{'|'.join(FIELDS)})>[^<{{]*+\{{\{{|\{{\{{-?\s*(?:range|end|[#/]each)\b"
)
# Each pattern begins with its rarest character, which a search skips to quickly.
_PHP = re.compile(r"\?(?<=<\?)(?:php\b|=|\s(?!\s*xml))")
_ASP = re.compile(r"%(?<=<%)[=@\s-]")
_QUOTED = re.compile(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<\w+:\w+>[^<\n]*+(?=</)", re.S)


def holds_code(text: str) -> bool:
    def found(markup: str) -> bool:
        return any(
            mark in markup and pattern.search(markup) for mark, pattern in (("{", _TEMPLATE), ("%", _ASP), ("?", _PHP))
        )

    # A page about templates may quote one in its title.
    return found(text) and found(_QUOTED.sub("", text))


def require_literal_urls(document: Document | None) -> None:
    entries = document.entries if document else []
    if not any(entry.loc and not PLACEHOLDER.search(entry.loc) for entry in entries):
        raise SitemapError(
            "This is a template or script with no URLs of its own. "
            "Open the generated sitemap instead: the built file (often in _site or public), or the live site's."
        )
