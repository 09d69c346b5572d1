"""Removes what is stored about a live site: its profile, audits, pages, publications and keys."""

from collections.abc import Iterable
from contextlib import suppress

from editor.base.errors import SitemapError
from editor.model.values import urls
from editor.site.profile import SiteProfile
from editor.site.site_folder import SiteFolder, every_profile
from editor.web import indexnow, vault
from editor.web.crawl import stopped_crawls
from editor.web.publish.destination import Destination
from editor.web.publish.publish_history import History, publications_of


def erase(site: str) -> set[str]:
    """Gives the accounts and servers that no other site is published with. Only their passwords are removed."""
    stopped_crawls.tidy_up()  # which brings those of earlier releases into the site's folder
    twins, profiles = urls.twins_of(site), list(every_profile())
    own = [profile for profile in profiles if profile.site in twins]
    logins = _logins_of(own) - _logins_of(profile for profile in profiles if profile.site not in twins)
    for login in logins:
        vault.forget(login)
    published = {publication.address for publication in publications_of(site)}
    for address in published.union(*(profile.destinations for profile in own)):
        History(address).forget()
    for origin in twins:
        indexnow.forget_key(origin)
    SiteFolder(site).forget()
    return logins


def _logins_of(profiles: Iterable[SiteProfile]) -> set[str]:
    logins: set[str] = set()
    for text in (text for profile in profiles for text in profile.destinations.values()):
        with suppress(SitemapError):
            destination = Destination.parse(text)
            logins |= {destination.account, destination.server}
    return logins
