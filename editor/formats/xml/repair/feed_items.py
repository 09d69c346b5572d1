"""Reduces a badly damaged feed to its links and dates. That is enough, since a feed is never saved."""

import re
from collections.abc import Iterator

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.xml.repair.patches import Patch, Source
from editor.model.markup import escape, unescape

_ITEM = lazy_pattern(r"<(?:item|entry)[\s>]", re.I)
_PART = lazy_pattern(
    r"<(?:(?:dc|atom):)?(link|guid|id|updated|modified|pubDate|date|published|issued)\b([^<>]*+)>([^<]*+)"
)
_ATTRIBUTE = lazy_pattern(r"""\s(href|rel|isPermaLink)\s*=\s*["']([^"']*)["']""")


def links_and_dates_only(source: Source) -> Iterator[Patch]:
    starts = [match.start() for match in _ITEM.finditer(source.markup)]
    if not starts or source.text.startswith("<items>"):
        return
    output = ["<items>", "\n" * source.text.count("\n", 0, starts[0])]
    for start, end in zip(starts, [*starts[1:], len(source.text)], strict=True):
        output.append("<item>")
        for part in _PART.finditer(source.markup, start, end):
            attributes = dict(_ATTRIBUTE.findall(source.text_of(part, 2)))
            spelt = "".join(f' {name}="{escape(unescape(value))}"' for name, value in attributes.items())
            text = unescape(source.text_of(part, 3)).strip()
            output.append(f"<{part[1]}{spelt}>{escape(text)}</{part[1]}>")
        output += "</item>", "\n" * source.text.count("\n", start, end)
    is_cut = not re.search(r"</(?:rss|feed|rdf:RDF)>", source.markup)
    message = tr("The feed is damaged, so only its links and dates were read.")
    if is_cut:
        message += tr(" Items may be missing.")
    yield Patch(0, len(source.text), "".join([*output, "</items>"]), "cut-off" if is_cut else "feed", message)
