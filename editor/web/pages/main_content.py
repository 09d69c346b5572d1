"""A page's own content, apart from what all pages share and from what differs at each visit."""

import re
from array import array
from itertools import chain
from zlib import crc32

from lxml import etree

from editor.site.page_record import Fingerprint, Passages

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
# Where React, Vue, Angular and the like put the page that they build.
_EMPTY_APP = etree.XPath(
    """body/app-root | body/div[@id='root' or @id='app' or @id='__next' or @id='__nuxt' or @id='q-app'][not(.//a)]"""
)
_LONGEST_SHELL = 100  # characters besides the title, such as "Loading…"


class MainContent:
    """The title and text of a page, and the element that holds them. The constructor cuts up the page's tree."""

    def __init__(self, root: etree._Element) -> None:
        title = next((tag for tag in root.iter("title") if not list(tag.iterancestors("svg"))), None)
        self.title = "" if title is None else " ".join((title.text or "").split())
        first_title = root.findtext(".//title") or ""  # stored fingerprints have this one, even if it is an icon's
        has_an_empty_app = bool(_EMPTY_APP(root)) and root.find(".//script") is not None
        self.element = _without_surroundings(root)
        text = "\n".join([first_title, *self.element.itertext()])
        lines = text.split("\n")
        if _CLOCK.search(text):
            lines = [line for line in lines if not _is_a_time_stamp(line)]
        self._passages = [words for line in lines if (words := line.split())]
        self._words = list(chain.from_iterable(self._passages))
        self.text = " ".join(self._words)
        self.is_built_by_scripts = has_an_empty_app and len(self.text) - len(self.title) < _LONGEST_SHELL

    def checksums(self) -> tuple[Fingerprint, Passages]:
        odd = _odd_words(self._words)
        wording, figures = array("H"), array("H")
        for words in self._passages:
            passage = _fingerprint_of(words, odd)
            wording.append(passage.wording % 2**16)
            if passage.figures:
                figures.append((passage.wording ^ passage.figures) % 2**16)
        return _fingerprint_of(self._words, odd), Passages(wording.tobytes(), figures.tobytes())

    def says_not_found(self) -> bool:
        """Whether the page is short and a heading says only "not found". Other pages may be about such errors."""
        if len(self.text) > _LONGEST_ERROR_PAGE:
            return False
        first_heading = next(("".join(heading.itertext()) for heading in self.element.iter("h1")), "")
        headings = [*_TITLE_PARTS.split(self.title), first_heading]
        return any(_NOT_FOUND.fullmatch(heading) and not heading.strip().isdecimal() for heading in headings)


def fingerprint_of(text: str) -> Fingerprint:
    words = text.split()
    return _fingerprint_of(words, _odd_words(words))


def _odd_words(words: list[str]) -> set[str]:
    """The words that may hold a figure or a token. Only these are searched, since searching every word is slow."""
    return {word for word in set(words) if not _PLAIN_WORD.fullmatch(word)}


def _fingerprint_of(words: list[str], odd: set[str]) -> Fingerprint:
    """Stored pages are compared with this, so it must go on giving the same checksums."""
    if odd.isdisjoint(words):
        return Fingerprint(crc32(" ".join([*words, ""]).encode()), 0)
    plain_words = [word for word in words if word not in odd]
    odd_words = [word for word in words if word in odd]
    parts = _FIGURE_OR_TOKEN.split(" ".join(odd_words))
    between_matches, matches = parts[::2], parts[1::2]
    wording = " ".join(plain_words + between_matches)
    figures = [match for match in matches if len(match) <= _LONGEST_FIGURE and not match.isalpha()]
    return Fingerprint(crc32(wording.encode()), crc32(" ".join(figures).encode()))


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
