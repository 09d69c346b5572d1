"""A page's own content, apart from what all pages share and from what differs at each visit."""

import re
from typing import NamedTuple
from zlib import crc32

from lxml import etree

_MAIN = etree.XPath("(//main | //*[@role='main'])[1]")
_NO_CONTENT = ("script", "style", "noscript", "nav", "aside", "footer", "svg", "select")
_NAMED_AS_SURROUNDINGS = etree.XPath(
    """.//div[@role='navigation' or @role='contentinfo' or @role='banner'
        or contains($names, concat(' ', @id, ' ')) or contains($names, concat(' ', @class, ' '))]"""
)
_SURROUNDINGS = " header site-header footer site-footer sidebar menu nav "
_CLOCK = re.compile(r"\d:\d\d")
_LONGEST_STAMP = 120  # of a line such as "Served on Monday at 09:30:12"
_FIGURE_OR_TOKEN = re.compile(
    r"(?<![\w+/=-])([a-z_+/=-]*+\d[\w+/=-]*+|[a-z_+/=-]{16,}+|[a-f]{6,}+(?![\w+/=-]))", re.I | re.A
)
_PLAIN_WORD = re.compile(r"(?![a-fA-F]{6})[^\W\d]{1,15}+[.,]?")
_LONGEST_FIGURE = 7
_NOT_FOUND = re.compile(
    r"\W*(?:(?:oops|sorry)\W+)?(?:(?:error\W+)?404\W*)?(?:error\W*)?"
    r"(?:404|(?:(?:the|this|that) )?(?:(?:page|file|product|article|post|item) )?(?:was )?"
    r"(?:not found|does(?: not|n['’]t) exist|(?:can(?:not|['’]t)|could(?: not|n['’]t)) be found)|nothing found"
    r"|seite nicht gefunden|page (?:introuvable|non trouvée)|página no encontrada|페이지를 찾을 수 없습니다)"
    r"(?:\W+404)?\W*",
    re.I,
)
_TITLE_PARTS = re.compile(r" [|·•–—:-] ")
_LONGEST_ERROR_PAGE = 1000  # characters


class Fingerprint(NamedTuple):
    """Checksums of a page's main content. Numbers have a separate checksum, since some are visit counters."""

    wording: int
    figures: int


class MainContent:
    """The title, text and images of a page. The constructor removes elements from the page's tree."""

    def __init__(self, root: etree._Element) -> None:
        self._title = root.findtext(".//title") or ""
        self._element = _without_surroundings(root)
        lines = "\n".join([self._title, *self._element.itertext()])
        if _CLOCK.search(lines):
            lines = "\n".join(line for line in lines.split("\n") if not _is_a_time_stamp(line))
        self.text = " ".join(lines.split())

    def fingerprint(self) -> Fingerprint:
        words = self.text.split()
        # Only the odd words are searched for figures and tokens, since searching every word is slow.
        odd = {word for word in set(words) if not _PLAIN_WORD.fullmatch(word)}
        plain_words = [word for word in words if word not in odd]
        odd_words = [word for word in words if word in odd]
        parts = _FIGURE_OR_TOKEN.split(" ".join(odd_words))
        between_matches, matches = parts[::2], parts[1::2]
        wording = " ".join(plain_words + between_matches)
        figures = [match for match in matches if len(match) <= _LONGEST_FIGURE and not match.isalpha()]
        return Fingerprint(crc32(wording.encode()), crc32(" ".join(figures).encode()))

    def says_not_found(self) -> bool:
        """Whether the page is short and a heading says only "not found". Other pages may be about such errors."""
        if len(self.text) > _LONGEST_ERROR_PAGE:
            return False
        first_heading = next(("".join(heading.itertext()) for heading in self._element.iter("h1")), "")
        headings = [*_TITLE_PARTS.split(self._title), first_heading]
        return any(_NOT_FOUND.fullmatch(heading) and not heading.strip().isdecimal() for heading in headings)

    def image_sources(self) -> list[str]:
        """The images' sources, from `data-src` for lazy images. Tracking pixels are left out."""
        images = (image for image in self._element.iter("img") if image.get("width") not in ("0", "1"))
        return [source for image in images if (source := image.get("data-src") or image.get("src"))]


def _without_surroundings(root: etree._Element) -> etree._Element:
    """Strips navigation and the like, and returns the content. A header in the main part or an article is kept."""
    main = next(iter(_MAIN(root)), None)
    content: etree._Element = root if main is None else main
    etree.strip_elements(content, "head", *_NO_CONTENT, with_tail=False)
    parts = list(_NAMED_AS_SURROUNDINGS(content, names=_SURROUNDINGS))
    if main is None:
        parts += [header for header in root.iter("header") if not list(header.iterancestors("article"))]
    for part in parts:
        part.clear(keep_tail=True)
    return content


def _is_a_time_stamp(line: str) -> bool:
    return len(line.strip()) <= _LONGEST_STAMP and bool(_CLOCK.search(line))
