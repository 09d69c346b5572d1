"""What to crawl, and how. This needs no network, so dialogs can use it while the user types."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import unquote

import msgspec

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import quoted
from editor.formats.common.read_result import NeedsSite
from editor.model.entry import column
from editor.model.values import urls
from editor.model.values.page_key import is_within
from editor.web.home_page import home_of, start_of
from editor.web.transport.limits import USUAL_CONNECTIONS
from editor.web.transport.site_access import twins_of
from editor.web.typed_addresses import apart_from_its_token
from editor.working.working_copy import WorkingCopy


class CrawlTarget(msgspec.Struct, frozen=True):
    """A site's public address, and where its pages are read from. Resume files hold it."""

    site: str  # the address of its top folder, with the slash. Nothing outside it is asked.
    start: str
    folder: str = ""  # of built files, which are read in place of the web
    staging: str = ""  # an address that is asked in place of `site`
    named_by: str | None = None  # the address of a sitemap from the web, which may not lead to private hosts

    @classmethod
    def of(cls, location: Path | str, base_url: str | None = None) -> Self:
        """The target for a built folder, or a start page and all below its folder. `base_url` is the public site."""
        if isinstance(location, Path):
            if not base_url:
                raise NeedsSite(tr("A folder needs the address that the site will have."))
            return cls(f"{base_url}/", f"{base_url}/", folder=str(_checked_folder(location)))
        start, _ = apart_from_its_token(f"{urls.origin_of(location)}{urls.address_on_site(location)}")
        folder = urls.folder_of(start)
        if not base_url or is_within(start, f"{base_url}/"):
            return cls(f"{base_url}/" if base_url else folder, start)
        has_a_folder = urls.path_of(base_url) != "/"
        site = f"{base_url}/" if has_a_folder else base_url + urls.path_of(folder)
        return cls(site, site + start.removeprefix(folder), staging=folder)

    @classmethod
    def for_audit(cls, working: WorkingCopy, location: Path | str | None = None) -> Self:
        """The target for a sitemap's site. A `location` on that site only sets where the crawl starts."""
        home = home_of(working)
        if location is None:
            address = working.address if working.source.is_from_the_web else None
            return cls(home, start_of(working), named_by=address and apart_from_its_token(address)[0])
        if isinstance(location, Path):
            return cls.of(location, _top_of_the_build(location, home, working).removesuffix("/"))
        start = cls.of(location).start
        if urls.origin_of(start) in twins_of(urls.origin_of(home) or ""):
            return cls(f"{urls.origin_of(start)}{urls.path_of(home)}", start)
        if not urls.path_of(start).startswith(urls.path_of(home)):
            return cls.of(start, home.removesuffix("/"))
        staging = f"{urls.origin_of(start)}{urls.path_of(home)}"
        return cls(home, home + start.removeprefix(staging), staging=staging)

    @property
    def source(self) -> str:
        """Where the pages come from."""
        return self.folder or self.staging or self.site


class CrawlOptions(msgspec.Struct, frozen=True, kw_only=True):
    """Which pages count, and what is collected from them. Resume files hold it."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    pdfs: bool = False
    languages: bool = False
    images: bool = False
    clean_urls: bool = False
    follows_links: bool = True  # or else only the listed pages are asked


class CrawlLimits(NamedTuple):
    """How far and how fast a crawl goes. A crawl may be resumed with other limits."""

    depth: int | None = None
    pages: int | None = None
    connections: int = USUAL_CONNECTIONS
    timeout: float | None = None
    follow: tuple[str, ...] = ()  # the addresses with a query that may be asked while signed in


def checked_patterns(typed: Iterable[str]) -> tuple[str, ...]:
    """Turns typed patterns into robots.txt patterns. A URL stands for its path, and a bare word matches anywhere."""
    patterns = [urls.address_on_site(text) if urls.split(text) else text for text in map(str.strip, typed) if text]
    for pattern in patterns:
        if pattern.startswith("^") or "\\" in pattern:
            raise SitemapError(
                tr("{pattern} looks like a regular expression. Write it like /tag/ or /*.pdf.", pattern=quoted(pattern))
            )
    return tuple(pattern if pattern.startswith(("/", "*")) else f"*{pattern}" for pattern in patterns)


def _checked_folder(path: Path) -> Path:
    if not path.is_dir():
        raise SitemapError(tr("“{path}” is not a folder.", path=path))
    return path.resolve()


def _top_of_the_build(folder: Path, home: str, working: WorkingCopy) -> str:
    """The address that a built folder is served at. A site in `/project/` is usually built without that folder."""
    locs = [loc for loc in column(working.document.at(working.document.main_rows), "loc") if loc]
    folders = (loc.removeprefix(home).split("/")[:-1] for loc in locs if loc.startswith(home))
    shared = []  # the leading folders that all the URLs have in common
    for names in zip(*folders, strict=False):
        if len(set(names)) != 1:
            break
        shared.append(names[0])
    for length in range(len(shared)):
        if folder.joinpath(*map(unquote, shared[length:])).is_dir():
            return home + "".join(f"{part}/" for part in shared[:length])
    return home + "".join(f"{part}/" for part in shared)
