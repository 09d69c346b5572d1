"""What a crawl has found out about a site."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from editor.base.translation import tr
from editor.model.extensions.elements import Link
from editor.model.pages.facts import Answer
from editor.model.values.page_key import page_key
from editor.model.values.url_parameters import folded

DateSource = Literal["page", "content", "header", "file"]
CutKind = Literal["calendar", "numbers", "filters", "paths", "tokens"]


class PageDate(NamedTuple):
    """When a page last changed, and how that is known."""

    value: str
    source: DateSource

    @property
    def source_in_words(self) -> str:
        return {
            "page": tr("The page states it"),
            "content": tr("Its content changed between two crawls"),
            "header": tr("Its Last-Modified header"),
            "file": tr("The time of its file"),
        }[self.source]


class FoundPage(NamedTuple):
    """One address that was asked, and what is there."""

    url: str
    answer: Answer
    belongs: bool  # in the sitemap: it can be indexed, and the crawl's options let it in
    is_soft_404: bool
    depth: int | None  # the fewest clicks from the start. None if no link leads to it.
    inlinks: int  # how many other pages link to it
    linked_from: str | None  # the one of them that is nearest to the start
    date: PageDate | None
    languages: Sequence[Link]
    images: Sequence[str]


class Cut(NamedTuple):
    """A part of a site that has no end, and that the crawl therefore left."""

    kind: CutKind
    example: str
    skipped: int  # addresses that were linked, but not asked

    @property
    def in_words(self) -> str:
        return {
            "calendar": tr("Cut off an endless calendar at {url}", url=self.example),
            "numbers": tr("Cut off endlessly numbered pages at {url}", url=self.example),
            "filters": tr("Cut off endless combinations of filters at {url}", url=self.example),
            "paths": tr("Cut off an endlessly repeating path at {url}", url=self.example),
            "tokens": tr("Cut off copies of pages that differ only by a token, such as {url}", url=self.example),
        }[self.kind]


@dataclass(frozen=True)
class Findings:
    """The result of crawling a site or reading its built folder."""

    site: str  # the address of its top folder, with the slash
    pages: Mapping[str, FoundPage]  # by page key. A page's other spellings, such as `/index.html`, lead to it too.
    cuts: Sequence[Cut] = ()
    unfinished: str = ""  # why some links may not have been followed
    notes: Sequence[str] = ()
    is_stopped: bool = False  # by the user
    can_go_on: bool = False  # resuming would ask more
    has_unknown_queries: bool = False  # such queries were skipped, since the visitor was signed in
    follows_links: bool = True  # false if only the listed pages were requested

    @property
    def has_every_link(self) -> bool:
        return self.follows_links and not self.unfinished

    def of(self, url: str | None) -> FoundPage | None:
        if not url:
            return None
        return self.pages.get(page_key(url)) or self.pages.get(page_key(folded(url)))

    def each_page(self) -> Iterator[FoundPage]:
        """Yields each page once, however many spellings it has."""
        return (page for key, page in self.pages.items() if key == page_key(page.url))

    def belonging(self) -> list[FoundPage]:
        """The pages that a sitemap should list, in the order of their URLs."""
        return sorted((page for page in self.each_page() if page.belongs), key=lambda page: page.url)

    def answers(self) -> dict[str, Answer]:
        return {page.url: page.answer for page in self.each_page()}

    @property
    def remarks(self) -> list[str]:
        """All that the user should be told besides the pages."""
        unfinished = [tr("The crawl is not finished. {reason}", reason=self.unfinished)] if self.unfinished else []
        return [*unfinished, *self.notes, *(cut.in_words for cut in self.cuts)]
