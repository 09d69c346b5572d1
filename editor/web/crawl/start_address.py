"""Where a crawl really begins, once the start address's redirects are followed."""

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import shortened
from editor.model.values import urls
from editor.model.values.page_key import is_within
from editor.model.values.url_parameters import folded
from editor.web.action_links import may_act
from editor.web.crawl.options import CrawlTarget
from editor.web.crawl.page_visit import Sighting
from editor.web.crawl.scope import CrawlScope
from editor.web.crawl.web_pages import WebPages
from editor.web.transport.client import MOST_REDIRECTS
from editor.web.transport.failures import NeedsLogin
from editor.web.transport.site_access import twins_of


def found_start(pages: WebPages, target: CrawlTarget, scope: CrawlScope) -> tuple[str, Sighting, CrawlScope]:
    """The start page, what is on it, and the site as that page spells it."""
    url = folded(urls.as_requested(target.start))
    for _ in range(MOST_REDIRECTS):
        sighting = pages.visit(url, scope)
        answer = sighting.visit.answer
        if answer.state != "redirect" or not answer.target:
            require_a_page(url, sighting, target)
            return url, sighting, scope
        if may_act(answer.target, signed_in=False):
            raise SitemapError(
                tr("{url} redirects to a sign-in, an admin area or an action, which a crawl leaves alone.", url=url)
            )
        if not _is_its_twin(answer.target, url) or (target.staging and not is_within(answer.target, target.site)):
            raise SitemapError(
                tr(
                    "{url} redirects to another site, {other}. If that is the one, start there.",
                    url=url,
                    other=shortened(answer.target, 200),
                )
            )
        site = f"{urls.origin_of(answer.target)}{urls.path_of(scope.site)}"
        if not is_within(answer.target, site):
            site = urls.folder_of(answer.target)
        url, scope = folded(urls.as_requested(answer.target)), scope.moved_to(site)
        pages.check_robots(url)
    raise SitemapError(tr("{url} redirects in a loop.", url=target.start))


def require_a_page(url: str, sighting: Sighting, target: CrawlTarget) -> None:
    answer = sighting.visit.answer
    if answer.code == 401:
        raise NeedsLogin(urls.origin_of(target.staging or url) or url)
    if answer.state not in ("ok", "noindex", "canonical"):
        raise SitemapError(tr("The crawl can't start at {url}. {cause}", url=url, cause=answer.detail))
    if sighting.visit.media != "html":
        raise SitemapError(tr("{url} is no web page. Start at the site's home page.", url=url))


def _is_its_twin(url: str, other: str) -> bool:
    """Whether two URLs have the same host, ignoring `www.`. The port may differ only if the scheme does."""
    origin, other_origin = urls.origin_of(url) or "", urls.origin_of(other) or ""
    has_another_scheme = origin.partition(":")[0] != other_origin.partition(":")[0]
    return origin in twins_of(other_origin) or (has_another_scheme and urls.host_of(url) == urls.host_of(other))
