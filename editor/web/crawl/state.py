"""All that a crawl needs to go on where it stopped. This is the format of a crawl's resume file."""

from typing import Self

import msgspec

from editor.model.pages.findings import CutKind
from editor.web.crawl.endless_spaces import Space
from editor.web.crawl.main_content import Fingerprint
from editor.web.crawl.options import CrawlOptions, CrawlTarget
from editor.web.crawl.page_visit import is_indexable
from editor.web.crawl.site_graph import Node
from editor.web.records import Record


class CrawlState(Record):
    """A crawl so far. It holds no login and no header."""

    target: CrawlTarget
    options: CrawlOptions
    site: str  # as the start page's redirects have spelt it
    earlier_origins: list[str] = msgspec.field(default_factory=list)  # the origins those redirects came from
    start: int | None = None  # the node's number
    needs_scripts: bool = False
    not_found: Fingerprint | None = None  # the fingerprint of the page that the site shows for a missing address
    nodes: list[Node] = msgspec.field(default_factory=list)
    spaces: dict[str, Space] = msgspec.field(default_factory=dict)
    copies: dict[CutKind, str] = msgspec.field(default_factory=dict)  # an example of each kind of copy that was left

    @classmethod
    def of(cls, target: CrawlTarget, options: CrawlOptions) -> Self:
        return cls(target=target, options=options, site=target.site)

    @property
    def pages_asked(self) -> int:
        return sum(node.visit is not None for node in self.nodes)

    @property
    def pages_found(self) -> int:
        visits = (node.visit for node in self.nodes if node.visit and not node.is_a_spelling)
        return sum(is_indexable(visit, self.options) for visit in visits)
