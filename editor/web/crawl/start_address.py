"""Where a crawl really begins, once the start address's redirects are followed."""

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import shortened
from editor.model.values import urls
from editor.model.values.page_key import is_within
from editor.model.values.url_parameters import folded
from editor.model.values.urls import twins_of
from editor.site.page_record import PageRecord
from editor.site.verdict import MOST_REDIRECTS, SUCCESS, verdict_of
from editor.web.crawl.crawled_pages import CrawledPages
from editor.web.crawl.scope import CrawlScope
from editor.web.crawl.target import CrawlTarget
from editor.web.pages.action_links import may_act
from editor.web.pages.page_source import Reading
from editor.web.transport.failures import NeedsLogin


class StartIsBlocked(SitemapError):
    """robots.txt keeps robots from the start page, as it does on a staging site."""


def found_start(pages: CrawledPages, target: CrawlTarget, scope: CrawlScope) -> tuple[Reading, CrawlScope]:
    """The start page, and the site as that page spells it."""
    url = folded(urls.as_requested(target.start))
    for _ in range(MOST_REDIRECTS):
        reading = pages.read(url, None)
        if (following := reading.record.redirect) is None:
            require_a_page(reading.record, target)
            return reading, _within_the_start_folder(reading, target, scope)
        if may_act(following, signed_in=False):
            raise SitemapError(
                tr("{url} redirects to a sign-in, an admin area or an action, which a crawl leaves alone.", url=url)
            )
        if not _is_its_twin(following, url) or (target.staging and not is_within(following, target.site)):
            raise SitemapError(
                tr(
                    "{url} redirects to another site, {other}. If that is the one, start there.",
                    url=url,
                    other=shortened(following, 200),
                )
            )
        site = f"{urls.origin_of(following)}{urls.path_of(scope.site)}"
        if not is_within(following, site):
            site = urls.folder_of(following)
        url, scope = folded(urls.as_requested(following)), scope.moved_to(site)
        pages.check_robots(url)
    raise SitemapError(tr("{url} redirects in a loop.", url=target.start))


def require_a_page(page: PageRecord, target: CrawlTarget) -> None:
    asked = target.staging + page.url.removeprefix(target.site) if target.staging else page.url
    if page.code == 401:
        raise NeedsLogin(urls.origin_of(asked) or asked)
    if page.trouble or page.redirect or page.code not in SUCCESS:
        refusal = StartIsBlocked if page.trouble == "blocked" else SitemapError
        raise refusal(tr("The crawl can't start at {url}. {cause}", url=asked, cause=verdict_of(page).detail))
    if page.media != "html":
        raise SitemapError(tr("{url} is no web page. Start at the site's home page.", url=asked))


def _within_the_start_folder(start: Reading, target: CrawlTarget, scope: CrawlScope) -> CrawlScope:
    """`/docs` is a folder if it redirects or links to anything below it. `/home` may be a page like any other."""
    path = urls.path_of(target.start)
    if path.endswith("/") or "?" in target.start:
        return scope
    folder = f"{scope.origin}{path}/"
    named = [start.record.url, *scope.pages_linked(start.hrefs, start.hrefs.links)]
    is_a_folder = any(is_within(url, folder) for url in named)
    return scope.within(folder) if is_a_folder and is_within(f"{start.record.url}/", folder) else scope


def _is_its_twin(url: str, other: str) -> bool:
    """Whether two URLs have the same host, ignoring `www.`. The port may differ only if the scheme does."""
    origin, other_origin = urls.origin_of(url) or "", urls.origin_of(other) or ""
    has_another_scheme = origin.partition(":")[0] != other_origin.partition(":")[0]
    return origin in twins_of(other_origin) or (has_another_scheme and urls.host_of(url) == urls.host_of(other))
