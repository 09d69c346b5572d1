"""The screen that the rules for extensions share. It spares most entries from being parsed."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import filterfalse

from editor.checks.rules.rule import Context, Screen
from editor.model.entry import Entry
from editor.model.extensions import family_of
from editor.model.language_codes import is_language_code
from editor.model.markup import declared_namespaces
from editor.model.protocol import MAX_IMAGES

_CODES = re.compile(r'hreflang="([^"]*)')


def _not_plain(entries: Collection[Entry], context: Context) -> list[Entry]:
    plain = [_plainly_fine(file.frame.root_tag) for file in context.files]

    def is_plain(entry: Entry) -> bool:
        markup = "".join(entry.extensions)
        return (
            plain[entry.file].fullmatch(markup) is not None
            and "xmlns" not in entry.layout.start_tag
            and _are_sound(tuple(_CODES.findall(markup)))
        )

    return list(filterfalse(is_plain, entries))


@lru_cache(maxsize=1024)
def _are_sound(codes: tuple[str, ...]) -> bool:
    return len(set(map(str.lower, codes))) == len(codes) and all(map(is_language_code, codes))


@lru_cache(maxsize=64)
def _plainly_fine(root_tag: str) -> re.Pattern[str]:
    prefixes = {family_of(prefix, uri): re.escape(prefix) for prefix, uri in declared_namespaces(root_tag).items()}
    image, xhtml = (prefixes.get(family) or "(?!)" for family in ("image", "xhtml"))
    address = r"""https?://[a-z0-9]++(?:[.-][a-z0-9]++)*+(?:/[^\s"<]*+|)"""
    picture = rf"<{image}:image>\s*+<{image}:loc>{address}</{image}:loc>\s*+</{image}:image>"
    link = rf'<{xhtml}:link\s++rel="alternate"\s++hreflang="[\w-]++"\s++href="{address}"\s*+/>'
    return re.compile(rf"(?:\s*+(?:{link}|{picture})){{0,{MAX_IMAGES}}}+")


# Clears images that hold a full address and no more, and alternates with a full address and distinct, valid codes.
PLAIN_EXTENSIONS = Screen("extensions", _not_plain)
