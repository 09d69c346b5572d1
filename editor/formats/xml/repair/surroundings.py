"""Repairs the text before the sitemap's first tag and after its last."""

import re
from collections.abc import Iterator

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.base.words import quoted
from editor.formats.xml.loose_urls import loose_urls
from editor.formats.xml.repair.comments import as_comment
from editor.formats.xml.repair.patches import BLANK, IN_COMMENT, Patch, Source
from editor.formats.xml.tag_names import ENTRY_NAMES, OWN_NAMES, ROOT_NAMES
from editor.model.frame import DECLARATION
from editor.model.markup import ATTRIBUTES, BYTE_ORDER_MARK, SPACE, unescape
from editor.model.values import dates
from editor.model.values.urls import looks_like_a_sitemap

_DECLARATION = lazy_pattern(r"<\s*\??\s*xml(?=\s|version)[^<>\x01\x02]*+>?", re.I)
_SOUND_DECLARATION = lazy_pattern(
    r"""<\?xml\s+version\s*=\s*(["'])1\.\d\1(?:\s+encoding\s*=\s*(["'])(?i:utf-8)\2)?"""
    r"""(?:\s+standalone\s*=\s*(["'])(?:yes|no)\3)?\s*\?>""",
    re.A,
)
_INSTRUCTION = rf"<\?(?!(?i:xml)\s)[a-zA-Z][\w-]*+{ATTRIBUTES}\?>"
_DOCTYPE = lazy_pattern(r"<!DOCTYPE[^\[>]{0,1000}+(?:\[(?:(?!<!DOCTYPE).)*?\]\s*)?>", re.I | re.S)
_JUNK = lazy_pattern(rf"{_INSTRUCTION}|(?P<junk>(?![{BLANK}])(?:(?!{_INSTRUCTION})[^{IN_COMMENT}])++)")
_UNFINISHED_VALUE = lazy_pattern(r"<(?:[\w.-]++:\w++|loc|lastmod|priority)>\s*+(?P<text>[^<\r\n\x01]*[^<\s\x01])\s*+\Z")
_ESCAPED_PREFIX = lazy_pattern(rf"&lt;([\w.-]{{1,40}}:|)(?:{'|'.join(ROOT_NAMES)}|url)\b")
_CHUNK = lazy_pattern(r".{1,16384}[^&]*", re.S)  # it never ends within an escape
_ESCAPE = lazy_pattern("&(?:amp|lt|gt|quot|apos|#3[49]);")
_FEED_NAMES = ("rss", "feed", "rdf:RDF")


def escaped_as_a_whole(source: Source) -> Iterator[Patch]:
    """Unescapes a file that was escaped as a whole. It patches chunk by chunk, but reports one repair."""
    if _is_escaped(source):
        kind, message = "escaped", tr("The whole file was escaped, with &lt; for <. It was unescaped.")
        for chunk in _CHUNK.finditer(source.text):
            plain = _ESCAPE.sub(lambda match: unescape(match[0]), chunk[0])
            yield Patch(*chunk.span(), plain, kind if chunk.start() == 0 else "", message)


def _is_escaped(source: Source) -> bool:
    """Whether the sitemap's own <loc> is only found escaped. A title may well mention one."""
    text = source.text
    if "loc&gt;" not in text or "<loc>" in text or f"<{source.prefix}loc>" in text:
        return False
    root = _ESCAPED_PREFIX.search(text)
    return f"&lt;{root[1] if root else ''}loc&gt;" in text


def doctype(source: Source) -> Iterator[Patch]:
    if "!" in source.markup:
        for match in _DOCTYPE.finditer(source.markup):
            yield source.removal(
                *match.span(), "doctype", tr("A DOCTYPE was removed. Its entities are never expanded.")
            )


def urls_before_the_root(source: Source) -> Iterator[Patch]:
    """Moves URLs before the root into it, except the sitemap's own address, which a browser may have put there."""
    end = _first_tag(source)
    first = re.compile(rf"<({source.names((*ROOT_NAMES, *ENTRY_NAMES))}){ATTRIBUTES}>").match(source.markup, end)
    if not first:
        return
    is_index = "sitemap" in first[1]
    place = first.end() if first[1].endswith(ROOT_NAMES) else end
    entry, loc = (source.prefix + name for name in ("sitemap" if is_index else "url", "loc"))
    one_to_a_line = re.sub(f"[<{BYTE_ORDER_MARK}{IN_COMMENT}]", "\n", source.markup[:end])
    for match in loose_urls(one_to_a_line):
        url = source.text_of(match)
        if is_index or not looks_like_a_sitemap(url):
            yield source.removal(
                *match.span(), "missing-tag", tr("A URL stood before the sitemap, and was moved into it.")
            )
            yield Patch(place, place, f"{source.newline}<{entry}><{loc}>{url}</{loc}></{entry}>")


def before_the_root(source: Source) -> Iterator[Patch]:
    start = int(source.text.startswith(BYTE_ORDER_MARK))
    end = _first_tag(source)
    declaration = _DECLARATION.search(source.markup, start, end)
    if not declaration:
        yield from _junk(source, start, end, tr("Text before the sitemap was removed."))
        return
    spelt = declaration[0] if declaration[0].endswith(">") else declaration[0].rstrip(SPACE)
    begins, ends = declaration.start(), declaration.start() + len(spelt)
    sound = spelt if _SOUND_DECLARATION.fullmatch(spelt) else DECLARATION
    if sound != spelt:
        yield Patch(begins, ends, sound, "declaration", tr("The XML declaration was broken and was rewritten."))
    if begins > start:
        # Nothing may precede the declaration, so comments move behind it.
        comments = re.finditer(f"{IN_COMMENT}+", source.markup[:begins])
        moved = "".join(source.newline + source.text_of(comment) for comment in comments)
        yield Patch(ends, ends, moved)
        if source.markup[start:begins].strip(BLANK):
            yield Patch(start, begins, "", "text-outside-root", tr("Text before the XML declaration was removed."))
        else:
            what = tr("Comments were moved after it.") if moved else tr("Blank space before it was removed.")
            yield Patch(start, begins, "", "declaration", tr("The XML declaration must come first. {what}", what=what))
    yield from _junk(source, ends, end, tr("Text before the sitemap was removed."))


def _first_tag(source: Source) -> int:
    """Where the sitemap begins: at its root, or at what is left of its first entry."""
    names = source.names((*OWN_NAMES, *_FEED_NAMES))
    match = re.search(
        rf"<\s*(/?){names}|<(?:loc|urlset)(?=http|xmlns)|\b(?:urlset|sitemapindex) xmlns", source.markup, re.I
    )
    if not match:
        return len(source.markup)
    if match[1]:
        return max(source.markup.rfind(mark, 0, match.start()) for mark in f"\n>{IN_COMMENT}") + 1
    misspelt_root = re.search(r"<[\w:]+\s[^<>]*/schemas/sitemap/", source.markup[: match.start()][:8192])
    return misspelt_root.start() if misspelt_root else match.start()


def after_the_root(source: Source) -> Iterator[Patch]:
    markup = source.markup
    last = re.match(rf"(?s:.*)<(/?)({source.names()})[^<>]{{0,2000}}+(>?)", markup, re.I)
    if not last:
        return
    if last[1] and last[3] and re.fullmatch(source.names((*ROOT_NAMES, *ENTRY_NAMES)), last[2], re.I):
        end = max((url.end() for url in loose_urls(markup, last.end())), default=last.end())
        yield from _junk(source, end, len(markup), tr("Text after the sitemap was removed."))
    elif (start := markup.rfind("<")) > markup.rfind(">") and not re.match(rf"</{source.names()}\s*\Z", markup[start:]):
        yield Patch(start, len(markup), "", "cut-off", tr("The file ends in the middle of a tag, which was removed."))
    elif (value := _UNFINISHED_VALUE.match(markup, max(start, 0))) and not dates.moment(source.text_of(value, "text")):
        remains = source.text[start : value.end("text")]
        message = tr(
            "The file ends in the middle of a value, which was kept as a comment: {remains}.",
            remains=quoted(remains, 200),
        )
        yield Patch(start, value.end("text"), as_comment(f" Cut off: {remains} "), "cut-off", message)


def _junk(source: Source, start: int, end: int, message: str) -> Iterator[Patch]:
    for match in _JUNK.finditer(source.markup, start, end):
        if junk := match["junk"]:
            stop = match.start() + len(junk.rstrip(SPACE))
            if _DECLARATION.fullmatch(source.markup, match.start(), stop):
                yield source.removal(match.start(), stop, "declaration", tr("A second XML declaration was removed."))
            else:
                yield source.removal(match.start(), stop, "text-outside-root", message)
