"""Whether an earlier finding is fixed. That an audit lacks it proves nothing: the crawl may not have got that far."""

from collections.abc import Sequence

from editor.model.document import Document
from editor.model.pages.sites import shared_folder
from editor.model.values import urls
from editor.model.values.page_key import page_key, page_keys
from editor.site.crawl import Crawl
from editor.site.finding_kinds import Kind
from editor.site.findings import listed_urls
from editor.site.page_record import PageRecord
from editor.site.robots_rules import matcher_of
from editor.site.verdict import BROKEN, UNDECIDED, State, verdict_of

_UNSEEN: tuple[State | None, ...] = (None, "blocked", *UNDECIDED)


class FixEvidence:
    """Judges the earlier findings that an audit has not found again."""

    def __init__(self, document: Document, crawl: Crawl, *, is_saved: bool) -> None:
        listed = listed_urls(document)
        self._crawl, self._listed, self._is_saved = crawl, set(page_keys(listed)), is_saved
        self._has_every_sitemap = not document.absent_sitemaps
        self._sitemaps_folder = urls.path_of(shared_folder(listed))
        self._is_excluded = matcher_of(crawl.options.exclude)

    def shows_fixed(self, kind: Kind, url: str, rests_on: Sequence[str]) -> bool:
        """`rests_on` are the pages that linked to it, or had its title."""
        state = self._state_of(url)
        match kind:
            case "missing":
                is_unlistable = state not in (None, "ok", *UNDECIDED)
                return is_unlistable or (self._is_saved and page_key(url) in self._listed)
            case "broken_links":
                return state not in (*_UNSEEN, *BROKEN) or self._has_lost_its_links(url, rests_on)
            case "missing_titles" | "duplicate_titles":
                page = self._crawl.page_at(url)
                has_a_title = state == "ok" and page is not None and bool(page.title)
                return has_a_title and all(self._state_of(other) not in _UNSEEN for other in rests_on)
            case _:
                return self._is_in_order(kind, url) if page_key(url) in self._listed else self._was_taken_out(url)

    def _state_of(self, url: str) -> State | None:
        page = self._crawl.page_at(url)
        return verdict_of(page).state if page else None

    def _has_lost_its_links(self, url: str, linked_from: Sequence[str]) -> bool:
        """Whether the pages that linked to it were read again, and the crawl would have followed such a link."""
        crawl, page = self._crawl, self._crawl.page_at(url)
        is_in_reach = urls.path_of(url).startswith(urls.path_of(crawl.site)) and not self._is_excluded(url)
        if not crawl.has_every_link or not is_in_reach or (page and page.linked_from) or not linked_from:
            return False
        return all(_shows_its_links(crawl.page_at(source)) for source in linked_from)

    def _is_in_order(self, kind: Kind, url: str) -> bool:
        page = self._crawl.page_at(url)
        if page is None or verdict_of(page).state != "ok":
            return False
        was_checked: dict[Kind, object] = {
            "orphans": page.depth is not None,
            "dates": page.date,
            "extras": page.images or page.languages,
        }
        return bool(was_checked.get(kind, True)) and (self._is_saved or kind not in ("dates", "extras"))

    def _was_taken_out(self, url: str) -> bool:
        """Not if it may be in a sitemap of the index that is absent, or the file now is of another folder."""
        return self._is_saved and self._has_every_sitemap and urls.path_of(url).startswith(self._sitemaps_folder)


def _shows_its_links(page: PageRecord | None) -> bool:
    """A page that is gone has none. An orphan's are not followed."""
    if page is None or (state := verdict_of(page).state) in _UNSEEN:
        return False
    return state in ("dead", "redirect") or (page.depth is not None and not page.is_built_by_scripts)
