"""Which addresses a crawl may request, and how it spells them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from w3lib.url import safe_url_string

from editor.model.values import urls
from editor.model.values.page_key import decoded, page_key, without_punycode
from editor.model.values.url_parameters import folded
from editor.web.crawl.options import CrawlOptions
from editor.web.robots_rules import matcher_of
from editor.web.transport.client import resolved
from editor.web.transport.site_access import twins_of

_NO_PAGE = re.compile(
    rf"\.(?:{urls.ASSET_ENDINGS}|zip|[gx]z|bz2|tgz|tar|rar|7z|exe|msi|dmg|deb|apk|iso|docx?|xlsx?|pptx?|epub)\Z", re.I
)
_IS_SAFE = re.compile(r"[\w%/?:@!$&'()*+,;=.~-]*", re.A).fullmatch
_REMEMBERED_LINKS = 20_000


class CrawlScope:
    """The part of the web that is the site. Any thread may use it once the crawl has found its start."""

    def __init__(self, site: str, options: CrawlOptions, listed: Sequence[str], origins: Iterable[str] = ()) -> None:
        """`origins` are those that the start page has redirected from."""
        self.site = urls.as_requested(site)
        self.origin = urls.origin_of(self.site) or ""
        self.origins = {self.origin, *origins}
        self._options, self._listed = options, listed
        self._listed_files = {page_key(url) for url in listed if self._is_a_file(url)}
        self._twins = set(map(_origin_key, twins_of(self.origin)))
        self._folder = decoded(urls.path_of(site))
        self._is_included, self.is_excluded = matcher_of(options.include or ["/"]), matcher_of(options.exclude)
        self._page_at = lru_cache(_REMEMBERED_LINKS)(self._page_at_uncached)

    def moved_to(self, site: str) -> "CrawlScope":
        return CrawlScope(site, self._options, self._listed, self.origins)

    def page_linked(self, base: str, href: str, charset: str) -> str | None:
        """The page of the site that a link leads to. Most links are on many pages, so each is worked out once."""
        href = href.partition("#")[0].strip()
        if base.startswith(f"{self.origin}/") and href and not href.startswith("?"):
            is_from_the_root = href.startswith(("/", "http://", "https://"))
            base = self.origin if is_from_the_root else base[: base.partition("?")[0].rfind("/") + 1]
        return self._page_at(base, href, charset)

    def may_ask(self, url: str) -> bool:
        """Whether the crawl may request an address that is listed, or that a redirect or a canonical names."""
        is_own = _origin_key(url) in map(_origin_key, self.origins)
        return is_own and self._is_in_the_folder(url) and not self.is_excluded(url)

    def may_list(self, url: str) -> bool:
        return _origin_key(url) == _origin_key(self.origin) and self._is_included(url)

    def _page_at_uncached(self, base: str, href: str, charset: str) -> str | None:
        """Resolves a link to a page of the site, or None. The site's `www` and http variants count as the site."""
        url = folded(resolved(base, href))
        if _origin_key(url) not in self._twins or urls.PLACEHOLDER.search(href):
            return None
        url = self.origin + urls.address_on_site(url)
        if not _IS_SAFE(urls.address_on_site(url)):
            url = self.origin + urls.address_on_site(safe_url_string(url, _query_charset(charset)))
        if self._is_a_file(url) and page_key(url) not in self._listed_files:
            return None
        return url if self._is_in_the_folder(url) and not self.is_excluded(url) else None

    def _is_a_file(self, url: str) -> bool:
        """Whether the URL is a file and not a page, judging by its ending, which saves a request."""
        path = urls.path_of(url)
        return bool(_NO_PAGE.search(path)) or (path.lower().endswith(".pdf") and not self._options.pdfs)

    def _is_in_the_folder(self, url: str) -> bool:
        return f"{decoded(urls.path_of(url))}/".startswith(self._folder)


def _origin_key(url: str) -> str:
    return without_punycode(urls.origin_of(url) or "")


def _query_charset(charset: str) -> str:
    """Browsers send a query in the page's own charset, unless that is UTF-16."""
    return "utf-8" if charset.startswith("utf") else charset
