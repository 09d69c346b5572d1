"""Files that a site's build or server turns into a sitemap. They open, but are never overwritten."""

import re

from editor.base.errors import SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.model.document import Document
from editor.model.protocol import FIELDS
from editor.model.values.urls import PLACEHOLDER

NOTICE = tr("This file holds template or server code, so it is never overwritten: save it under a new name.")

_TEMPLATE = lazy_pattern(
    rf"\{{%-?\s*\w+[^{{}}]*%\}}|<(?:{'|'.join(FIELDS)})>[^<{{]*+\{{\{{|\{{\{{-?\s*(?:range|end|[#/]each)\b".encode()
)
# Each pattern begins with its rarest character, which a search skips to quickly.
_PHP = lazy_pattern(rb"\?(?<=<\?)(?:php\b|=|\s(?!\s*xml))")
_LONGEST_PHP_MARK = 100
_ASP = lazy_pattern(rb"%(?<=<%)[=@\s-]")
_QUOTED = lazy_pattern(rb"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<\w+:\w+>[^<\n]*+(?=</)", re.S)


def holds_code(data: bytes) -> bool:
    # A page about templates may quote one in its title.
    return _has_marks_of_code(data) and _has_marks_of_code(_QUOTED.sub(b"", data))


def _has_marks_of_code(data: bytes) -> bool:
    """Tests for single characters first, which is far quicker than a search. Most files have `?` only in line 1."""
    return bool(
        (b"{" in data and _TEMPLATE.search(data))
        or (b"%" in data and _ASP.search(data))
        or _PHP.search(data, 0, data.rfind(b"?") + _LONGEST_PHP_MARK)
    )


def require_literal_urls(document: Document | None) -> None:
    entries = document.entries if document else []
    if not any(entry.loc and not PLACEHOLDER.search(entry.loc) for entry in entries):
        raise SitemapError(
            tr(
                "This is a template or script with no URLs of its own. Open the generated sitemap instead: "
                "the built file (often in _site or public), or the live site's."
            )
        )
