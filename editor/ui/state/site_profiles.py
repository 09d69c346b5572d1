"""What the settings hold of crawls and destinations, and its move to the sites' profiles."""

from contextlib import suppress

import msgspec

from editor.base.errors import SitemapError
from editor.model.values import urls
from editor.site.crawl_settings import CrawlRequest
from editor.site.site_folder import SiteFolder
from editor.ui.state.settings import Settings


def move_to_profiles(settings: Settings) -> None:
    """Moves the crawls and destinations that earlier releases kept in the settings."""
    with suppress(SitemapError):  # they stay in the settings until they can be written
        settings.hand_over("crawl", _take_a_crawl)
        settings.hand_over("destination", _take_a_destination)


def request_in(text: str) -> CrawlRequest:
    """Decodes a stored request. Returns a blank request if the text is not one."""
    try:
        return msgspec.json.decode(text, type=CrawlRequest)
    except msgspec.DecodeError:
        return CrawlRequest()


def _take_a_crawl(home: str, request: str) -> None:
    with SiteFolder(home).changing_the_profile() as profile:
        profile.crawls.setdefault(urls.path_of(home), request_in(request))


def _take_a_destination(address: str, destination: str) -> None:
    with SiteFolder(address).changing_the_profile() as profile:
        profile.destinations.setdefault(address, destination)
