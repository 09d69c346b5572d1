"""What to crawl. This needs no network, so dialogs can use it while the user types."""

from pathlib import Path
from typing import Self
from urllib.parse import unquote

import msgspec

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.formats.common.read_result import NeedsSite
from editor.model.values import urls
from editor.model.values.page_key import is_within, page_key
from editor.model.values.urls import twins_of
from editor.site.crawl_settings import CrawlRequest
from editor.web.home_page import home_of, start_of
from editor.web.typed_addresses import apart_from_its_token, web_address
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

    @classmethod
    def for_request(cls, request: CrawlRequest, working: WorkingCopy | None) -> Self:
        """The target for the working copy's site, or for a new sitemap if `working` is None."""
        if request.reads_the_folder and not request.folder:
            raise SitemapError(tr("Choose the folder that the site was built in."))
        location = Path(request.folder).expanduser() if request.reads_the_folder else web_address(request.address)
        if working is None:
            return cls.of(location, web_address(request.base_url).removesuffix("/") if request.base_url else None)
        is_the_usual_start = isinstance(location, str) and page_key(location) == page_key(start_of(working))
        return cls.for_audit(working, None if is_the_usual_start else location)

    @property
    def source(self) -> str:
        """Where the pages come from."""
        return self.folder or self.staging or self.site


def _checked_folder(path: Path) -> Path:
    if not path.is_dir():
        raise SitemapError(tr("“{path}” is not a folder.", path=path))
    return path.resolve()


def _top_of_the_build(folder: Path, home: str, working: WorkingCopy) -> str:
    """The address that a built folder is served at. A site in `/project/` is usually built without that folder."""
    locs = working.document.main_urls()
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
