"""The user's sites, gathered from what is stored. It reads no sitemap, and asks nothing of the network."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from editor.base.errors import SitemapError
from editor.files import originals
from editor.files.disk import stamp_of
from editor.memory.history import History, LastSeen
from editor.memory.store import SitemapMemory, Warn, every_memory, forget_what_was_set_aside
from editor.model.pages.page_names import site_name
from editor.model.values import urls
from editor.site.site_folder import SiteFolder
from editor.ui.state.settings import Settings
from editor.web.publish.publish_history import publications_of


class KnownSitemap(NamedTuple):
    """One remembered sitemap."""

    memory: SitemapMemory
    history: History
    seen: LastSeen
    is_displaced: bool = False  # another site's sitemap has been at its path since

    @property
    def paths(self) -> list[Path]:
        """The files to open it by. A sitemap from the web has none."""
        return list(map(Path, self.seen.named_paths))

    @property
    def is_gone(self) -> bool:
        return self.is_displaced or any(stamp_of(path) is None for path in self.paths)

    @property
    def changed_at(self) -> float | None:
        """When another program last wrote one of its files, if that was after it was last open."""
        stamps = ((stamp_of(Path(path)), known) for path, known in self.seen.stamps.items())
        return max((stamp[0] / 1e9 for stamp, known in stamps if stamp and stamp != known), default=None)

    @property
    def may_lack_edits(self) -> bool:
        return bool(self.seen.edits_gone or (self.changed_at and self.memory.has_edits))


class KnownSite(NamedTuple):
    """A site with its sitemaps. The first is one that may have lost its edits, or else the one that was open last."""

    sitemaps: list[KnownSitemap]
    audited: float | None
    new_findings: int  # of the last audit, if there was one before it
    published: float | None

    @property
    def origin(self) -> str:
        return self.sitemaps[0].seen.site

    @property
    def name(self) -> str:
        return site_name(self.origin) or Path(self.sitemaps[0].seen.location).name


def known_sites(warn: Warn) -> list[KnownSite]:
    """The latest first. Many projects share a local host, so each of those is a site of its own."""
    sitemaps = [
        KnownSitemap(memory, history, history.last_seen) for memory, history in every_memory(warn) if history.last_seen
    ]
    taken: set[str] = set()
    by_site: dict[object, list[KnownSitemap]] = {}
    for sitemap in sorted(sitemaps, key=lambda sitemap: -sitemap.seen.time):
        sitemap = sitemap._replace(is_displaced=bool(sitemap.paths) and sitemap.seen.location in taken)
        taken.add(sitemap.seen.location)
        host = urls.host_of(sitemap.seen.site)
        by_site.setdefault(host if host and not urls.is_local(host) else sitemap.memory.folder, []).append(sitemap)
    return [_site_with(sorted(own, key=lambda one: not one.may_lack_edits)) for own in by_site.values()]


def forget(site: KnownSite) -> None:
    """Removes all that is stored about the site. Its sitemaps themselves stay where they are."""
    from editor.ui.state.site_erasure import erase

    for sitemap in site.sitemaps:
        sitemap.memory.forget()
    others = known_sites(lambda _: None)
    locations = _locations_of([site]) - _locations_of(others)
    for location in locations:
        originals.forget(Path(location))
    twins = urls.twins_of(site.origin) if site.origin else set()
    if not twins or any(other.origin in twins for other in others):  # another project on the same local host
        Settings().forget((), locations)
        return
    forget_what_was_set_aside(urls.host_of(site.origin))
    Settings().forget(twins, locations | erase(site.origin))


def _locations_of(sites: list[KnownSite]) -> set[str]:
    sitemaps = [sitemap for site in sites for sitemap in site.sitemaps]
    places = {place.sitemap.location for sitemap in sitemaps for place in sitemap.history.places}
    return places.union(*(sitemap.seen.stamps for sitemap in sitemaps)) - {""}


def _site_with(sitemaps: list[KnownSitemap]) -> KnownSite:
    origin, audited, new_findings = sitemaps[0].seen.site, None, 0
    if not origin:
        return KnownSite(sitemaps, None, 0, None)
    with suppress(SitemapError):
        if histories := [history for history in SiteFolder(origin).every_history() if history.audits]:
            latest = max(histories, key=lambda history: history.audits[-1].time)
            audited, findings = (
                latest.audits[-1].time,
                (one for of_a_kind in latest.open.values() for one in of_a_kind.values()),
            )
            new_findings = sum(finding.first_seen == audited for finding in findings) if len(latest.audits) > 1 else 0
    publications = publications_of(origin)
    return KnownSite(sitemaps, audited, new_findings, publications[-1].time_ns / 1e9 if publications else None)
