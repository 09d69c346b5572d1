"""What a crawl covers, and how fast it goes. Profiles and resume files hold these."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import quoted
from editor.model.values import urls
from editor.site.request_limits import USUAL_CONNECTIONS


class CrawlOptions(msgspec.Struct, frozen=True, kw_only=True):
    """Which pages count, and what is collected from them."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    pdfs: bool = False
    languages: bool = False
    images: bool = False
    clean_urls: bool = False
    follows_links: bool = True  # or else only the listed pages are asked
    is_staging: bool = False  # a block in robots.txt and a noindex are set aside if they cover the whole site


class CrawlLimits(NamedTuple):
    """How far and how fast a crawl goes. A crawl may be resumed with other limits."""

    depth: int | None = None
    pages: int | None = None
    connections: int = USUAL_CONNECTIONS
    timeout: float | None = None
    follow: tuple[str, ...] = ()  # the addresses with a query that may be asked while signed in


class CrawlRequest(msgspec.Struct, frozen=True, kw_only=True):
    """What was typed and ticked for a crawl in the window, apart from logins and headers."""

    address: str = ""
    folder: str = ""
    reads_the_folder: bool = False
    base_url: str = ""  # only for a new sitemap, since an existing one knows its site
    options: CrawlOptions = CrawlOptions()
    limits: CrawlLimits = CrawlLimits()


def checked_patterns(typed: Iterable[str]) -> tuple[str, ...]:
    """Turns typed patterns into robots.txt patterns. A URL stands for its path, and a bare word matches anywhere."""
    patterns = [urls.address_on_site(text) if urls.split(text) else text for text in map(str.strip, typed) if text]
    for pattern in patterns:
        if pattern.startswith("^") or "\\" in pattern:
            raise SitemapError(
                tr("{pattern} looks like a regular expression. Write it like /tag/ or /*.pdf.", pattern=quoted(pattern))
            )
    return tuple(pattern if pattern.startswith(("/", "*")) else f"*{pattern}" for pattern in patterns)
