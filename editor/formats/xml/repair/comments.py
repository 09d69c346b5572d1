"""Comments and CDATA sections that aren't closed, or aren't spelt as XML wants."""

import re
from collections.abc import Iterator

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.xml.repair.patches import Patch, Source
from editor.model.markup import SPACE

# If this follows a < inside CDATA, the section was never closed.
END_OF_AN_ENTRY_OR_URL = r"/(?:[\w.-]++:)?(?:loc|url|sitemap)>"

_OPENING = lazy_pattern(r"<!(?:--|\[CDATA\[)")
_DELIMITER = lazy_pattern(r"<!--|--!?>|<!\[CDATA\[")
_CDATA_END = lazy_pattern(r"\]\]>|<!\[CDATA\[|\Z")
_UP_TO_TAG = lazy_pattern(r"[^<]*")
_BOTCHED_CDATA_END = lazy_pattern(r"\]{0,2}>?(?=</|\Z)")
_BOTCHED_COMMENT = lazy_pattern(r"<(?:!(?!doctype|\[)[ \-–—]*+|--+)([^<>\x01\x02]*+)>", re.I)


def as_comment(text: str) -> str:
    return "<!--" + re.sub(r"-(?=-|\Z)", "- ", text) + "-->"


def sections(source: Source) -> Iterator[Patch]:
    """Repairs comments and CDATA. Delimiters pair up like brackets, to tell a nested comment from an unclosed one."""
    text = source.text
    if "!" not in text:
        return
    opened: list[int] = []
    comments: list[tuple[int, int, int]] = []  # the outermost ones: start, end of the body, end
    position = 0
    while match := (_DELIMITER if opened else _OPENING).search(text, position):
        position = match.end()
        if match[0] == "<!--":
            opened.append(match.start())
        elif match[0].endswith(">"):
            start = opened.pop()
            while comments and comments[-1][0] > start:
                comments.pop()
            comments.append((start, *match.span()))
        elif not opened:
            position, patch = _cdata(text, position)
            yield from patch
    for start in opened:
        body = next(_UP_TO_TAG.finditer(text, start + 4))[0].rstrip(SPACE)
        message = tr("A comment was never closed. It now ends before the next tag.")
        yield Patch(start, start + 4 + len(body), as_comment(body.rstrip("->") + " "), "comment", message)
    for start, body_end, end in comments:
        mended = as_comment(text[start + 4 : body_end])
        if mended != text[start:end]:
            yield Patch(start, end, mended, "comment", tr("A comment can't hold “--”. Its dashes were spaced out."))


def _cdata(text: str, start: int) -> tuple[int, list[Patch]]:
    """Where the section whose body starts here ends, and the patch that makes it end there."""
    end = next(_CDATA_END.finditer(text, start))
    swallows_entries = re.search(f"<{END_OF_AN_ENTRY_OR_URL}", text[start : end.start()])
    if end[0] == "]]>" and not swallows_entries:
        return end.end(), []
    botched = next(_BOTCHED_CDATA_END.finditer(text, start, end.start()))
    patch = Patch(*botched.span(), "]]>", "cdata", tr("A CDATA section was never closed. It was closed."))
    return botched.end(), [patch]


def botched_comments(source: Source) -> Iterator[Patch]:
    if "!" in source.markup or "<--" in source.markup:
        for match in _BOTCHED_COMMENT.finditer(source.markup):
            body = source.text_of(match, 1).rstrip(" -–—!")
            yield Patch(
                *match.span(), as_comment(f" {body.strip()} "), "comment", tr("A comment's marks were corrected.")
            )
