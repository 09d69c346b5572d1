"""The one repair that well-formed text may need: the encoding that it declares."""

import re
from collections.abc import Iterator

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.xml.repair.patches import Patch

# Front matter or a script's warnings, which later repairs remove.
_BEFORE_IT = r"(?:[^<]++|<!--.*?-->|<(?![!?]|urlset|sitemapindex))*+"
_DECLARED_ENCODING = lazy_pattern(rf"""{_BEFORE_IT}<\?xml\s[^<>]*?encoding\s*=\s*["']([^"'<>]*)["']""", re.S)


def other_declared_encoding(text: str) -> Iterator[Patch]:
    match = _DECLARED_ENCODING.match(text)
    if match and match[1].upper() != "UTF-8":
        message = tr(
            "The file declared the encoding “{found}”. Sitemaps must be UTF-8, so it now declares that.", found=match[1]
        )
        yield Patch(*match.span(1), "UTF-8", "declaration", message)
