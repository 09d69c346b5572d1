"""All that a crawl needs to go on where it stopped. This is the format of a crawl's resume file."""

import time
from typing import Self

import msgspec

from editor.files.stored_json import StoredFormat
from editor.site.crawl import CutKind
from editor.site.crawl_settings import CrawlOptions
from editor.site.page_record import PageRecord
from editor.site.verdict import verdict_of
from editor.web.crawl.endless_spaces import Space
from editor.web.crawl.site_graph import Node
from editor.web.crawl.target import CrawlTarget


class CrawlState(StoredFormat, kw_only=True):
    """A crawl so far. It holds no login and no header."""

    version: int = 2
    target: CrawlTarget
    options: CrawlOptions
    site: str  # as the start page's redirects have spelt it
    began: float
    earlier_origins: list[str] = msgspec.field(default_factory=list)  # the origins those redirects came from
    start: int | None = None  # the node's number
    needs_scripts: bool = False  # the start page does, to show its links
    nodes: list[Node] = msgspec.field(default_factory=list)
    spaces: dict[str, Space] = msgspec.field(default_factory=dict)
    copies: dict[CutKind, str] = msgspec.field(default_factory=dict)  # an example of each kind of copy that was left

    @classmethod
    def of(cls, target: CrawlTarget, options: CrawlOptions) -> Self:
        return cls(target=target, options=options, site=target.site, began=time.time())

    @property
    def pages_asked(self) -> int:
        return sum(node.page is not None for node in self.nodes)

    @property
    def pages_found(self) -> int:
        return sum(self.is_indexable(node.page) for node in self.nodes if node.page and not node.is_a_spelling)

    def is_indexable(self, page: PageRecord) -> bool:
        """Whether the page is in order, and of a kind that this crawl lists."""
        is_wanted_media = page.media == "html" or (page.media == "pdf" and self.options.pdfs)
        return is_wanted_media and verdict_of(page).state == "ok"
