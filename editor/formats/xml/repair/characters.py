"""Characters that XML forbids, or that need escaping."""

import re
from collections.abc import Iterator
from html.entities import html5

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.xml.repair.patches import Patch, Source
from editor.model.markup import FORBIDDEN, escape

_CONTROLS = [chr(code) for code in (*range(32), 0xFFFE, 0xFFFF) if chr(code) not in "\t\r\n"]
_NUMBER = r"#(?:[xX][0-9a-fA-F]{1,12}|[0-9]{1,12});"
_REFERENCE = lazy_pattern(rf"&(?!(?:amp|lt|gt|quot|apos);)(?:({_NUMBER}(?:&{_NUMBER})*+)|([a-zA-Z][a-zA-Z0-9]*+;)|)")
_MISSPELT = {"pos;": "'", "APOS;": "'", "aps;": "'", "qout;": '"', "quote;": '"', "Amp;": "&"}


def control_characters(source: Source) -> Iterator[Patch]:
    # Thirty searches for one character are several times quicker than one search for any of them.
    for control in (control for control in _CONTROLS if control in source.text):
        message = tr(
            "The control character U+{control} is not allowed in XML and was removed.", control=f"{ord(control):04X}"
        )
        for match in re.finditer(f"{control}{control}*", source.text):
            yield Patch(match.start(), match.end(), "", "control-character", message)


def references(source: Source) -> Iterator[Patch]:
    bare_message = tr("A bare & was escaped as &amp;.")
    for match in _REFERENCE.finditer(source.markup):
        start = match.start()
        if match.lastindex is None:
            yield Patch(start, start + 1, "&amp;", "bare-ampersand", bare_message)
        elif match[1]:
            yield from _numeric(match)
        elif character := _MISSPELT.get(match[2]) or html5.get(match[2]):
            message = tr("XML has no {found}. It was read as “{character}”.", found=match[0], character=character)
            yield Patch(start, match.end(), escape(character), "unknown-entity", message)
        else:
            message = tr("{found} is not one of XML's own entities. It was kept as text.", found=match[0])
            yield Patch(start, start + 1, "&amp;", "unknown-entity", message)


def _numeric(match: re.Match[str]) -> Iterator[Patch]:
    """Repairs a run of numeric references as a whole, since the halves of a surrogate pair only make sense together."""
    numbers = [number.lstrip("&#") for number in match[0].split(";")[:-1]]
    codes = [int(number[1:], 16) if number[0] in "xX" else int(number) for number in numbers]
    text = "".join(chr(code) if code <= 0x10FFFF else "\0" for code in codes)
    if "X" in match[0] or FORBIDDEN.search(text):
        paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        allowed = FORBIDDEN.sub("", paired)
        if allowed == paired:
            message = tr("A character reference that XML doesn't allow was rewritten.")
        else:
            message = tr("A character reference that XML doesn't allow was removed.")
        yield Patch(*match.span(), escape(allowed), "character-reference", message)


def section_ends(source: Source) -> Iterator[Patch]:
    if "]" in source.markup:
        for match in re.finditer(r"\]\]>", source.markup):
            yield Patch(*match.span(), "", "cdata", tr("A “]]>” that closes nothing was removed."))
