"""Adds a tag that a generator leaves out of every entry.

Later passes would add these too, but tag by tag. One search for the plainest cases keeps a large file quick.
"""

import re
from collections.abc import Iterator

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.xml.repair.patches import Patch, Source
from editor.model.protocol import FIELDS

_ANY_FIELD = "|".join(FIELDS)
_AFTER_A_FIELD = "|".join(f"(?<=</{name}>)" for name in FIELDS)
_NO_ENTRY_END = lazy_pattern(rf">(?:{_AFTER_A_FIELD})(\s*+)(?:<url>(?=\s*+<loc>)|</urlset>\s*\Z)")
_NO_ENTRY_START = lazy_pattern(r"<(?:/url|urlset [^<>]*+)>(\s*+)(?=<loc>)")
_SAMPLE = 2**16


def omitted_tags(source: Source) -> Iterator[Patch]:
    markup = source.markup
    if _NO_ENTRY_END.search(markup, 0, _SAMPLE):
        for match in _NO_ENTRY_END.finditer(markup):
            place, indentation = match.start(1), source.text_of(match, 1)
            yield Patch(place, place, indentation + "</url>", "missing-tag", tr("A missing </url> was added."))
    if _NO_ENTRY_START.search(markup, 0, _SAMPLE):
        for match in _NO_ENTRY_START.finditer(markup):
            place, indentation = match.end(), source.text_of(match, 1)
            yield Patch(place, place, "<url>" + indentation, "missing-tag", tr("A missing <url> was added."))
    for name in FIELDS:
        unclosed = re.compile(rf"<{name}>[^<>\s]++(?=\s*+<(?:/url|(?!{name})(?:{_ANY_FIELD}))>)")
        if unclosed.search(markup, 0, _SAMPLE):
            tag, message = f"</{name}>", tr("A missing </{name}> was added.", name=name)
            for match in unclosed.finditer(markup):
                yield Patch(match.end(), match.end(), tag, "missing-tag", message)
