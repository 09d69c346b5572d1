"""Why a crawl that came to its end may still not have seen every link. Such a crawl names no orphans."""

from collections.abc import Container

from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.site.page_record import PageRecord
from editor.site.page_store import PageStore
from editor.site.verdict import verdict_of
from editor.web.crawl.frontier import MOST_ADDRESSES, Frontier
from editor.web.crawl.state import CrawlState


def why_unfinished(
    state: CrawlState, frontier: Frontier, pages: PageStore, deepest: int | None, listed: Container[str]
) -> str:
    """The first reason, or '' if the crawl is finished. `listed` has the page keys of the sitemap."""
    if not state.options.follows_links:
        return ""
    if state.needs_scripts:
        return trn(
            "The site builds its pages with JavaScript, which the crawl doesn't run. "
            "That is why only {count} page was found.",
            "The site builds its pages with JavaScript, which the crawl doesn't run. "
            "That is why only {count} pages were found.",
            state.pages_found,
        )
    if state.start is None or not (start := state.nodes[state.start].page) or verdict_of(start).state == "dead":
        return tr("There is no home page to follow links from.")
    if frontier.unknown_queries:
        return trn(
            "You are signed in, so {count} address with a query was left alone: {url}",
            "You are signed in, so {count} addresses with a query were left alone, such as {url}",
            len(frontier.unknown_queries),
            url=shortened(urls.address_on_site(min(frontier.unknown_queries, key=len)), 60),
        )
    if len(state.nodes) >= MOST_ADDRESSES:
        return tr("It keeps no more than {count} addresses.", count=MOST_ADDRESSES)
    if deepest is not None and any((node.depth or 0) > deepest and not node.page for node in state.nodes):
        return trn("It went {count} click deep.", "It went {count} clicks deep.", deepest)
    return _about_unread_pages(pages, listed)


def _about_unread_pages(pages: PageStore, listed: Container[str]) -> str:
    """A page that fails may link to anything. One that always hides its links matters only to would-be orphans."""
    linked = [page for page in pages if page.depth is not None and not _is_a_pdf(page)]
    unread = [page for page in linked if _has_failed(page)]
    unlinked = (page for page in pages if page.depth is None and page_key(page.url) in listed)
    if not unread and any(verdict_of(page).state == "ok" for page in unlinked):
        unread = [page for page in linked if _hides_its_links(page)]
    if not unread:
        return ""
    return trn(
        "The links of {count} page are not known: {url} – {cause}",
        "The links of {count} pages are not known, such as {url} – {cause}",
        len(unread),
        url=shortened(unread[0].url, 200),
        cause=_cause_of(unread[0]),
    )


def _is_a_pdf(page: PageRecord) -> bool:
    return urls.path_of(page.url).lower().endswith(".pdf")


def _has_failed(page: PageRecord) -> bool:
    is_down = page.code is not None and (page.code >= 500 or page.code == 429)
    return is_down or page.trouble not in (None, "blocked", "no-file") or page.is_read_in_part


def _hides_its_links(page: PageRecord) -> bool:
    """Such as by a 403, or by a redirect to a sign-in."""
    is_refused = verdict_of(page).state == "unknown" and page.likeness != "catch-all"
    return is_refused or page.is_built_by_scripts


def _cause_of(page: PageRecord) -> str:
    if page.is_read_in_part:
        return tr("It was read only in part: it has over 10 MB, or thousands of elements that are never closed.")
    return tr("It is built by JavaScript.") if page.is_built_by_scripts else verdict_of(page).detail
