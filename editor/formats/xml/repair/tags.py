"""The syntax of single tags: brackets, quotes and letter case."""

import re
from collections.abc import Iterator
from functools import cache

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.xml.loose_urls import IN_ATTRIBUTE
from editor.formats.xml.repair.patches import IN_CDATA, IN_COMMENT, Patch, Source
from editor.formats.xml.tag_names import OWN_NAMES, ROOT_NAMES
from editor.model.markup import ATTRIBUTE, ATTRIBUTES, NAME, SPACE, TAG, escape, unescape

_MALFORMED = lazy_pattern(rf"<(?!/?[a-z]++>|{NAME}{ATTRIBUTES}/?>|/{NAME}[ \t\r\n]*+>|\?[a-zA-Z][^<>]*\?>)")
_GLUED_TO_URL = lazy_pattern(r"<((?:\w+:)?loc)\s*https?://", re.I)
_CAPITALISED = lazy_pattern(r"</?([a-z:]*+[A-Z][\w.:-]*+)")
_MALFORMED_PREFIX = lazy_pattern(
    r"(?:</?|\s(?=xmlns:))([^\W\d][\w.-]*+:(?:[\w.-]*+:[\w.:-]*+|[\d.-][\w.-]*+|))(?=[\s=>]|/>)"
)
_NEXT_END_TAG = lazy_pattern(rf"<([^<>]*+)</({NAME})>")
_LOOSE_NAME = lazy_pattern(rf"<\s{{0,9}}([/\\]*+)\s{{0,9}}((?:{'|'.join(ROOT_NAMES)})(?=xmlns)|{NAME})")
_QUOTES = "\"'“”„‘’″"
_LOOSE_ATTRIBUTE = lazy_pattern(
    rf"""[\s,;]*+({NAME})\s*+=\s*+\\?(?:"([^"<>]*?)\\?"(?=[\s/>,;<]|{NAME}=)|'([^'<>]*+)'"""
    rf"|[{_QUOTES}]*+((?:(?!\s+{NAME}\s*=|/>)[^{_QUOTES}<>\x01\x02]){{0,4000}}+)[{_QUOTES}]*+)"
)
_LOOSE_END = lazy_pattern(r"""[\s"';,]*+(/?)\s*+>""")
_TEXT_WITH_BRACKET = lazy_pattern(r">(?=([^<>]*+)>)")
_BLANKED_OUT = lazy_pattern(f"[{IN_COMMENT}{IN_CDATA}]")
_WITH_ATTRIBUTES = lazy_pattern(rf"(?=<{NAME}\s){TAG}")


def malformed_tags(source: Source) -> Iterator[Patch]:
    own = re.compile(source.names(), re.I)
    position = 0
    for match in _MALFORMED.finditer(source.markup):
        start = match.start()
        if start >= position:
            patch = _glued_to_its_value(source, start) or _loose_tag(source, start, own)
            yield patch or Patch(start, start + 1, "&lt;", "bare-less-than", tr("A bare < was escaped as &lt;."))
            position = patch.end if patch else start


def _glued_to_its_value(source: Source, start: int) -> Patch | None:
    """Adds the missing `>` in `<priority0.8</priority>`, where only the end tag shows where the name ends."""
    if match := _GLUED_TO_URL.match(source.markup, start):
        name = match[1]
    elif match := _NEXT_END_TAG.match(source.markup, start):
        name = match[2]
        if not match[1].startswith(name) or _LOOSE_ATTRIBUTE.match(match[1], len(name)):
            return None
    else:
        return None
    end = start + 1 + len(name)
    return Patch(end, end, ">", "tag-syntax", tr("<{name}> lacked its “>”.", name=name))


def _loose_tag(source: Source, start: int, own: re.Pattern[str]) -> Patch | None:
    """Rewrites a malformed tag as a person would read it. None if the `<` is more likely text."""
    markup = source.markup
    head = _LOOSE_NAME.match(markup, start)
    if not head:
        return None
    slash, name = "/" if head[1] else "", head[2]
    if not own.fullmatch(head[2]) and not re.fullmatch(r"(?!https?:)[\w.-]+:[\w.-]+", name):
        return None
    position, attributes = head.end(), ""
    while attribute := _LOOSE_ATTRIBUTE.match(markup, position):
        value = source.text_of(attribute, attribute.lastindex or 0).strip(SPACE)
        spelt = source.text_of(attribute).rstrip(SPACE)
        sound = spelt[0] in SPACE and re.fullmatch(ATTRIBUTES, spelt) and "\\" not in spelt
        quotable = value.replace('"', "&quot;")
        attributes += spelt if sound else f' {attribute[1]}="{quotable}"'
        position = attribute.start() + len(spelt)
    end = _LOOSE_END.match(markup, position)
    is_empty = not slash and (end[1] if end else markup.startswith("/", position))
    mended = f"</{name}>" if slash else f"<{name}{attributes}{'/' if is_empty else ''}>"
    if end:
        return Patch(
            start,
            end.end(),
            mended,
            "tag-syntax",
            tr("The quotes or spacing of <{slash}{name}> were corrected.", slash=slash, name=name),
        )
    return Patch(
        start,
        position + bool(is_empty),
        mended,
        "tag-syntax",
        tr("<{slash}{name}> lacked its “>”.", slash=slash, name=name),
    )


def missing_brackets(source: Source) -> Iterator[Patch]:
    """Adds the missing `<` to tags such as `loc>` and `/loc>`."""
    name = re.compile(rf"(?:/|(?<![\w:.-]))(?:{source.names()}|[a-z]+:[a-z_]+)(?: xmlns[^<>]*)?\Z", re.I)
    for match in _TEXT_WITH_BRACKET.finditer(">" + source.markup):
        tail = match[1][-1000:]
        if found := name.search(tail):
            start = match.end(1) - 1 - len(found[0])
            spelt = found[0].split()[0]
            yield Patch(start, start, "<", "tag-syntax", tr("<{found}> lacked its “<”.", found=spelt))


def letter_case(source: Source) -> Iterator[Patch]:
    @cache
    def correction(spelt: str) -> tuple[str, str, str] | None:
        prefix, _, name = spelt.rpartition(":")
        is_own = name.lower() in OWN_NAMES and prefix.lower() in ("", source.prefix[:-1].lower())
        mended = (prefix and source.prefix) + name.lower()
        if not is_own or mended == spelt:
            return None
        return mended, "tag-case", tr("<{spelt}> must be written <{mended}>.", spelt=spelt, mended=mended)

    for match in _CAPITALISED.finditer(source.markup):
        if found := correction(match[1]):
            yield Patch(*match.span(1), *found)


def malformed_prefixes(source: Source) -> Iterator[Patch]:
    """Corrects prefixed names. A name may have one colon at most, with a name on either side of it."""
    for match in _MALFORMED_PREFIX.finditer(source.markup):
        found = match[1]
        prefix, *others = found.split(":")
        name = f"{prefix}:{others[-1] if re.fullmatch(NAME, others[-1]) else prefix}"
        yield Patch(
            *match.span(1),
            name,
            "tag-syntax",
            tr("“{found}” is not a name. It was changed to “{name}”.", found=found[:40], name=name),
        )


def sections_in_attributes(source: Source) -> Iterator[Patch]:
    if not _BLANKED_OUT.search(source.markup):
        return
    message = tr("An attribute can't hold CDATA or a comment. Its value is now plain text.")
    for tag in _WITH_ATTRIBUTES.finditer(source.markup):
        for attribute in ATTRIBUTE.finditer(source.markup, *tag.span("attributes")):
            if _BLANKED_OUT.search(attribute["value"]):
                value = escape(unescape(source.text_of(attribute, "value")))
                yield Patch(*attribute.span("value"), value, "tag-syntax", message)


def urls_in_attributes(source: Source) -> Iterator[Patch]:
    for match in IN_ATTRIBUTE.finditer(source.markup):
        name, before, url, after, empty = (source.text_of(match, group) for group in range(1, 6))
        if empty or source.markup.startswith(f"</{name}>", match.end()) or name != "loc":
            content = url if name == "loc" else f"<loc>{url}</loc>"
            end_tag = f"</{name}>" if empty else ""
            mended = f"<{name}{before}{after.rstrip()}>{content}{end_tag}"
            yield Patch(*match.span(), mended, "missing-tag", tr("A URL was moved from an attribute into <loc>."))


def repeated_attributes(source: Source) -> Iterator[Patch]:
    for tag in _WITH_ATTRIBUTES.finditer(source.markup):
        seen = set()
        for attribute in ATTRIBUTE.finditer(source.markup, *tag.span("attributes")):
            name = attribute["name"]
            if name in seen:
                yield Patch(*attribute.span(), "", "tag-syntax", tr("A second “{name}” was removed.", name=name))
            seen.add(name)
