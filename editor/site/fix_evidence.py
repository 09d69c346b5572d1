"""Whether an earlier finding is fixed. That an audit lacks it proves nothing: the crawl may not have got that far."""

from editor.model.document import Document
from editor.model.pages.sites import shared_folder
from editor.model.values import urls
from editor.model.values.page_key import page_key, page_keys
from editor.site.crawl import Crawl
from editor.site.finding_kinds import Kind
from editor.site.findings import listed_urls
from editor.site.page_record import PageRecord
from editor.site.robots_rules import matcher_of
from editor.site.verdict import BROKEN, UNDECIDED, verdict_of


class FixEvidence:
    """Judges the earlier findings that an audit has not found again."""

    def __init__(self, document: Document, crawl: Crawl, *, knows_every_link: bool) -> None:
        listed = listed_urls(document)
        self._crawl, self._knows_every_link = crawl, knows_every_link
        self._listed, self._has_every_sitemap = set(page_keys(listed)), not document.absent_sitemaps
        self._sitemaps_folder = urls.path_of(shared_folder(listed))  # another sitemap may have the rest of the host
        self._is_excluded = matcher_of(crawl.options.exclude)

    def shows_fixed(self, kind: Kind, url: str) -> bool:
        if not urls.path_of(url).startswith(self._sitemaps_folder):
            return False
        page, is_listed = self._crawl.page_at(url), page_key(url) in self._listed
        state = verdict_of(page).state if page else None
        match kind:
            case "missing":
                is_unlistable = state not in (None, "ok", *UNDECIDED)
                return is_listed or is_unlistable or (page is None and self._is_unlinked(url, page))
            case "broken_links":
                return state not in (None, *BROKEN, *UNDECIDED) or self._is_unlinked(url, page)
            case "missing_titles":
                return page is not None and state == "ok" and bool(page.title)
            case "duplicate_titles":
                return page is not None and state == "ok" and bool(page.title) and self._knows_every_link
        if not is_listed:
            return self._has_every_sitemap
        return page is not None and state == "ok" and self._was_checked_for(kind, page)

    def _is_unlinked(self, url: str, page: PageRecord | None) -> bool:
        is_in_reach = urls.path_of(url).startswith(urls.path_of(self._crawl.site)) and not self._is_excluded(url)
        return self._knows_every_link and is_in_reach and (page is None or page.depth is None)

    def _was_checked_for(self, kind: Kind, page: PageRecord) -> bool:
        match kind:
            case "orphans":
                return page.depth is not None
            case "dates":
                return page.date is not None
            case "extras":
                return bool(page.images or page.languages)
        return True
