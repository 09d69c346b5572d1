"""What the user has decided about one site. It holds no secret."""

from collections.abc import Iterable

import msgspec

from editor.files.stored_json import StoredFormat
from editor.model.values.page_key import page_key
from editor.site.crawl_settings import CrawlRequest
from editor.site.finding_kinds import Kind
from editor.site.page_record import PageRecord
from editor.site.robots_rules import matcher_of


class SiteProfile(StoredFormat):
    """A site's start address and scope, where its sitemaps are published, and the findings that are to stay quiet."""

    site: str  # its origin
    crawls: dict[str, CrawlRequest] = msgspec.field(default_factory=dict)  # by the path of the home page
    destinations: dict[str, str] = msgspec.field(default_factory=dict)  # by the sitemap's public address
    accepted: dict[Kind, set[str]] = msgspec.field(default_factory=dict)  # page keys
    never_missing: tuple[str, ...] = ()  # patterns for pages that are followed, but need not be listed

    def accepts(self, kind: Kind, url: str) -> bool:
        return kind in self.accepted and page_key(url) in self.accepted[kind]

    def accept(self, kind: Kind, urls: Iterable[str]) -> None:
        self.accepted.setdefault(kind, set()).update(map(page_key, urls))

    def reopen(self, kind: Kind, urls: Iterable[str]) -> None:
        self.accepted.get(kind, set()).difference_update(map(page_key, urls))

    def wanted_of(self, pages: Iterable[PageRecord]) -> list[PageRecord]:
        """The pages that a new sitemap gets: those that were neither declined nor marked as never missing."""
        is_never_missing = matcher_of(self.never_missing)
        return [page for page in pages if not is_never_missing(page.url) and not self.accepts("missing", page.url)]
