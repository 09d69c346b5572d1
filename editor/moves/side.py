"""The old or the new site, as far as a sitemap, a list or a crawl export tells of it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.files.file_set import FileSet
from editor.files.file_source import FileSource
from editor.formats.common.read_result import ReadOptions
from editor.model.document import Document
from editor.model.extensions.elements import markups_of, media_addresses_in
from editor.model.pages.sites import commonest_origin, sample_of
from editor.model.protocol import Kind
from editor.model.values import urls
from editor.model.values.page_key import page_key, page_keys
from editor.site.site_folder import SiteFolder

_NAMES_FOR_A_COPY = ("staging", "stage", "stg", "dev", "test", "preview", "uat")
_HOSTS_FOR_PREVIEWS = (".netlify.app", ".pages.dev", ".vercel.app", ".wpengine.com", ".kinsta.cloud")


@dataclass(frozen=True)
class Side:
    """One side of a move."""

    name: str
    urls: Sequence[str]
    titles: Mapping[str, str] = field(default_factory=dict)  # by page key
    media: Sequence[str] = ()  # the addresses of its images and videos, which no rule may catch
    sources: Sequence[FileSource] = ()
    address: str | None = None  # of a sitemap from the web, which may not lead to private hosts
    staging: str = ""  # the origin that its pages were listed on, if they will be on another

    @classmethod
    def of(cls, document: Document, sources: Sequence[FileSource], titles: Mapping[str, str]) -> Self:
        """`titles` is by URL."""
        address = document.files[0].address if sources[0].is_from_the_web else None
        return cls(
            sources[0].name,
            document.main_urls(),
            _by_page_key(titles),
            media_in(document),
            sources,
            address,
        )

    @classmethod
    def of_files(cls, files: FileSet) -> Self:
        return cls.of(files.document, files.sources, _titles_by_url(files))

    @cached_property
    def site(self) -> str:
        return commonest_origin(sample_of(self.urls))

    def with_known_titles(self, earlier: Mapping[str, str] | None = None) -> Self:
        """Adds the titles that crawls of the site have found, and those of an `earlier` version of this side."""
        crawled: dict[str, str] = {}
        with suppress(SitemapError):
            crawled = SiteFolder(self.site).titles()
        return replace(self, titles={**crawled, **(earlier or {}), **self.titles})

    def at(self, site: str) -> Self:
        """The same pages on another origin, as a staging site's will be."""
        if site == self.site:
            return self
        titles = {page_key(_relocated(key, self.site, site)): title for key, title in self.titles.items()}
        pages, media = ([_relocated(url, self.site, site) for url in some] for some in (self.urls, self.media))
        return replace(self, urls=pages, titles=titles, media=media, staging=self.site)

    def public_address(self, url: str) -> str:
        """For an address that was copied from the staging site."""
        return _relocated(url, self.staging, self.site)


def as_published(new: Side, old: Side, site: str | None = None) -> Side:
    """The new pages at `site`. Without one, a staging site's are put on the old site: no visitor may be sent there."""
    if site:
        return new.at(urls.origin_of(site) or new.site)
    host, live_host = urls.host_of(new.site), urls.host_of(old.site)
    is_a_copy = _is_for_trials(host) or any(host == f"{name}.{live_host}" for name in _NAMES_FOR_A_COPY)
    return new.at(old.site) if host and is_a_copy and not _is_for_trials(live_host) else new


def options_for_a_side(options: ReadOptions, site: str | None) -> ReadOptions:
    """A move needs titles and no dates, so it doesn't ask which way round those are. Paths are on `site`."""
    return replace(options, site=options.site or site or None, date_order=options.date_order or "dmy", with_titles=True)


def titles_in(files: FileSet) -> dict[str, str]:
    """By page key."""
    return _by_page_key(_titles_by_url(files))


def media_in(document: Document) -> list[str]:
    return [address for markup in markups_of(document.entries) if markup for address in media_addresses_in(markup)]


def require_pages(document: Document, sources: Sequence[FileSource], *, is_new: bool) -> None:
    """Refuses a side without pages, and a new one that lacks some: they would be redirected though they exist."""
    if document.kind is Kind.INDEX:
        raise SitemapError(tr("It is an index, and none of its sitemaps is there."))
    if not document.entries:
        raise SitemapError(tr("It lists no pages."))
    if misread := next((source.misread for source in sources if source.misread), None):
        raise SitemapError(misread.in_words)
    if is_new and (absent := document.absent_sitemaps):
        raise SitemapError(tr("Its sitemap {name} is missing, so those pages would seem gone.", name=absent[0]))
    if is_new and any(repair.kind == "cut-off" for source in sources for repair in source.repairs):
        raise SitemapError(tr("It is cut off, so the pages after the cut would seem gone. Get the whole file."))


def _titles_by_url(files: FileSet) -> dict[str, str]:
    return {url: title for member in files.members for url, title in member.reading.titles.items()}


def _by_page_key(titles: Mapping[str, str]) -> dict[str, str]:
    return dict(zip(page_keys(list(titles)), titles.values(), strict=True))


def _relocated(url: str, origin: str, other: str) -> str:
    parts = urls.split(url)
    return other + parts.rest if parts and parts.origin == origin else url


def _is_for_trials(host: str) -> bool:
    return urls.is_local(host) or host.endswith(_HOSTS_FOR_PREVIEWS)
