"""What other tools leave in a file: git, browsers, site generators and PHP."""

import re
from collections.abc import Iterator

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.xml.repair.patches import Patch, Source
from editor.model.markup import BYTE_ORDER_MARK, escape
from editor.model.protocol import FIELDS

_FRONT_MATTER = lazy_pattern(
    rf"{BYTE_ORDER_MARK}?(?P<block>(?P<fence>---|\+\+\+)[ \t]*\r?\n(?:.*\n){{0,200}}?(?P=fence)[ \t]*\r?\n)"
)

_CONFLICT_MARKER = lazy_pattern(r"^(?:[<>|]{7}(?: .*)?|={7})[ \t]*\r?(?:\n|\Z)", re.M)
_FOLD_SIGN = "[-+−▼▶►]"
_FOLDED_ROOT = lazy_pattern(rf"{_FOLD_SIGN}[ \t\xa0]*<(?:urlset|sitemapindex)\b")
_FOLD_MARK = lazy_pattern(rf"^[ \t\xa0]*+({_FOLD_SIGN}[ \t\xa0]*+)(?=<)", re.M)

# A `?>` in a string doesn't end PHP, and a quote in a comment starts no string.
_PHP_BODY = r"""(?:"(?:[^"\\]|\\.){0,2000}+"|'(?:[^'\\]|\\.){0,2000}+'|(?://|\#)(?:(?!\?>)[^\n])*+|(?!\?>).)*+"""
_CODE = lazy_pattern(rf"<(?:\?(?:php\b|=|\s(?!\s*xml))({_PHP_BODY})(?:\?>|\Z)|%[=@\s-]((?:(?!<%).)*?)%>)", re.S)
_OPEN_VALUE = lazy_pattern(rf"""(?:<(?:[\w.-]+:\w+|{"|".join(FIELDS)})>[^<\n]*|=["'][^<>"']*)\Z""")
_LITERAL_ENTRY = lazy_pattern(r"<loc>\s*https?://(?:[^\s<$\"']|\$(?![a-zA-Z_{]))++\s*</loc>")


def front_matter(source: Source) -> Iterator[Patch]:
    if match := _FRONT_MATTER.match(source.text):
        message = tr("Front matter is not part of the sitemap. Exports leave it out; saving over this file keeps it.")
        yield Patch(*match.span("block"), "", "front-matter", message)


def conflict_markers(source: Source) -> Iterator[Patch]:
    if any(mark * 7 in source.text for mark in "<=>"):
        for match in _CONFLICT_MARKER.finditer(source.text):
            yield Patch(
                *match.span(), "", "merge-conflict", tr("A git conflict marker was removed. Both sides were kept.")
            )


def fold_marks(source: Source) -> Iterator[Patch]:
    if _FOLDED_ROOT.search(source.text, 0, 4096):
        for match in _FOLD_MARK.finditer(source.markup):
            yield Patch(*match.span(1), "", "fold-mark", tr("A fold mark copied from a browser was removed."))


def server_code(source: Source) -> Iterator[Patch]:
    """Removes PHP, ASP and ERB code. Code that stands for a value stays as text, so that its row is flagged."""
    if not any(mark in source.markup for mark in "?%"):
        return
    in_value_until = -1
    for match in _CODE.finditer(source.markup):
        start, end = match.span()
        same_value = start - in_value_until < 200 and not re.search("[<\n]", source.markup[in_value_until:start])
        if (in_value_until >= 0 and same_value) or _OPEN_VALUE.search(source.markup[max(0, start - 200) : start]):
            in_value_until = end
            yield Patch(start, end, escape(source.text[start:end]), "code", tr("Code in a value was kept as text."))
        elif _LITERAL_ENTRY.search(match[0]):
            body_start, body_end = match.span(match.lastindex or 0)
            yield Patch(start, body_start, "", "code", tr("The URLs were read out of the code that prints them."))
            yield Patch(body_end, end, "")
        else:
            yield source.removal(start, end, "code", tr("Code that the web server runs was left out."))
