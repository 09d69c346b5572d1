"""Which addresses a crawl may request, and how it spells them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from editor.model.values import urls
from editor.model.values.page_key import decoded, page_key, without_punycode
from editor.model.values.url_parameters import folded
from editor.model.values.urls import twins_of
from editor.site.crawl_settings import CrawlOptions
from editor.site.robots_rules import matcher_of
from editor.web.pages.page_links import Hrefs
from editor.web.pages.page_source import Reading
from editor.web.transport.references import resolved

_NO_PAGE = re.compile(
    rf"\.(?:{urls.ASSET_ENDINGS}|zip|[gx]z|bz2|tgz|tar|rar|7z|exe|msi|dmg|deb|apk|iso|docx?|xlsx?|pptx?|epub)\Z", re.I
)
_AROUND_A_LINK = "".join(map(chr, range(0x21)))  # what browsers strip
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
        self._listed_with_marks = {page_key(url) for url in listed if folded(url) != url}
        self._twins = set(map(_origin_key, twins_of(self.origin)))
        self._folder = decoded(urls.path_of(site))
        self._is_included, self.is_excluded = matcher_of(options.include or ["/"]), matcher_of(options.exclude)
        self._page_at = lru_cache(_REMEMBERED_LINKS)(self._page_at_uncached)

    def moved_to(self, site: str) -> "CrawlScope":
        return CrawlScope(site, self._options, self._listed, self.origins)

    def within(self, folder: str) -> "CrawlScope":
        """The scope of that folder alone, unless pages outside it are listed."""
        narrower = self.moved_to(folder)
        return narrower if all(narrower.may_ask(url) for url in self._listed if self.may_ask(url)) else self

    def pages_linked(self, hrefs: Hrefs, references: Iterable[str]) -> list[str]:
        """The pages of the site that these links lead to, each once."""
        pages = (self._page_linked(hrefs.base, href, hrefs.charset) for href in references)
        return list(dict.fromkeys(filter(None, pages)))

    def pages_to_follow(self, reading: Reading) -> list[str]:
        return [] if reading.record.is_nofollow else self.pages_linked(reading.hrefs, reading.hrefs.links)

    def as_asked(self, url: str) -> str:
        """An address that the site names, without a session id or tracking parameters unless it is listed with them."""
        url = urls.as_requested(url)
        return url if self._listed_with_marks and page_key(url) in self._listed_with_marks else folded(url)

    def may_ask(self, url: str) -> bool:
        """Whether the crawl may request an address that is listed, or that a redirect or a canonical names."""
        is_own = _origin_key(url) in map(_origin_key, self.origins)
        return is_own and self._is_in_the_folder(url) and not self.is_excluded(url)

    def may_list(self, url: str) -> bool:
        return _origin_key(url) == _origin_key(self.origin) and self._is_included(url)

    def _page_linked(self, base: str, href: str, charset: str) -> str | None:
        """Most links are on many pages, so each is worked out once."""
        href = href.partition("#")[0].strip(_AROUND_A_LINK)
        if base.startswith(f"{self.origin}/") and href and not href.startswith("?"):
            is_from_the_root = href.startswith(("/", "http://", "https://"))
            base = self.origin if is_from_the_root else base[: base.partition("?")[0].rfind("/") + 1]
        return self._page_at(base, href, charset)

    def _page_at_uncached(self, base: str, href: str, charset: str) -> str | None:
        """Resolves a link to a page of the site, or None. The site's `www` and http variants count as the site."""
        url = resolved(base, href, charset)
        if _origin_key(url) not in self._twins or urls.PLACEHOLDER.search(href):
            return None
        url = self.as_asked(self.origin + urls.address_on_site(url))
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
