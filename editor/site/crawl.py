"""What a crawl has found out about a site."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from editor.base.translation import tr
from editor.site.crawl_settings import CrawlOptions
from editor.site.page_record import PageRecord
from editor.site.page_store import PageStore
from editor.site.site_folder import SiteCopy

CutKind = Literal["calendar", "numbers", "filters", "paths", "tokens"]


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
class Crawl:
    """The result of crawling a site or reading its built folder."""

    site: str  # the address of its top folder, with the slash, as the start page's redirects have spelt it
    copy: SiteCopy
    began: float  # in seconds since 1970
    options: CrawlOptions
    pages: PageStore
    listable: Sequence[PageRecord]  # the pages that a sitemap should list, in the order of their URLs
    cuts: Sequence[Cut] = ()
    unfinished: str = ""  # why some links may not have been followed
    notes: Sequence[str] = ()
    is_stopped: bool = False  # by the user
    can_go_on: bool = False  # resuming would ask more
    has_unknown_queries: bool = False  # such queries were skipped, since the visitor was signed in

    @property
    def follows_links(self) -> bool:
        return self.options.follows_links

    @property
    def has_every_link(self) -> bool:
        return self.follows_links and not self.unfinished

    def page_at(self, url: str | None) -> PageRecord | None:
        """The page that a listed URL leads to. No server sees a fragment."""
        return self.pages.record_of(url and url.partition("#")[0])

    @property
    def remarks(self) -> list[str]:
        """All that the user should be told besides the pages."""
        unfinished = [tr("The crawl is not finished. {reason}", reason=self.unfinished)] if self.unfinished else []
        return [*unfinished, *self.notes, *(cut.in_words for cut in self.cuts)]
