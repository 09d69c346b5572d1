"""The files that are kept about one site, in its own folder of the data folder."""

import hashlib
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from editor.base.data_folder import data_folder
from editor.base.errors import SitemapError
from editor.files.disk import matching
from editor.files.stored_json import StoredFormat, read_lines, read_stored, write_lines, write_stored
from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.site.audit_history import AuditHistory
from editor.site.page_record import Fingerprint, PageDate, PageRecord
from editor.site.profile import SiteProfile
from editor.site.sitemap_identity import SitemapIdentity


class SiteCopy(NamedTuple):
    """Whose pages a crawl saw. A staging site, a built folder and a signed-in user each have a history of their own."""

    site: str  # the public address of the top folder
    source: str  # the same, or a staging site, or a built folder
    has_a_cookie: bool = False
    is_staging: bool = False  # its block and noindex were set aside, which must not count as fixing them

    @property
    def is_live(self) -> bool:
        return self.source == self.site

    @property
    def name(self) -> str:
        place = short_hash(self.source) if self.is_staging or not self.is_live else "live"
        return f"{place}-signed-in" if self.has_a_cookie else place


class _PagesHeader(StoredFormat):
    version: int = 2


class _PagesVersion1(StoredFormat):
    pages: dict[str, tuple[Fingerprint | None, PageDate | None]]


class _DeclinedVersion1(StoredFormat):
    pages: list[str]


class SiteFolder:
    """Reads and writes a site's profile, audits and pages. Its `www` and https variants are the same site.

    What version 1 kept in `crawls/` has only a hash for a name, so it is taken over when its site is next used.
    """

    def __init__(self, site: str) -> None:
        """`site` is any address on the site."""
        self._site, self._origin = site, urls.origin_of(site) or ""
        host = urls.in_punycode(urls.host_name(site).removeprefix("www."))
        self.path = data_folder() / "sites" / re.sub(r"[^\w.-]", "_", host)[:200]

    def profile(self) -> SiteProfile:
        profile = read_stored(self.path / "profile.json", SiteProfile) or SiteProfile(site=self._origin)
        for path in self._declined_files():
            if declined := read_stored(path, _DeclinedVersion1):
                profile.accept("missing", declined.pages)
        return profile

    @contextmanager
    def changing_the_profile(self) -> Iterator[SiteProfile]:
        """Reads the profile afresh and writes it at once, so that another window's or command's changes stay."""
        profile = self.profile()
        yield profile
        write_stored(self.path / "profile.json", profile)
        _delete(self._declined_files())

    def audits(self, copy: SiteCopy, sitemap: SitemapIdentity) -> AuditHistory:
        """The past audits of this sitemap. Another sitemap of the site lists other pages, and so has its own."""
        histories = self._histories(f"audits-{copy.name}.*.json")
        nearest = max(histories, key=lambda history: sitemap.likeness_to(history.sitemap), default=None)
        if nearest and sitemap.likeness_to(nearest.sitemap):
            return msgspec.structs.replace(nearest, sitemap=sitemap)
        return AuditHistory(name=f"audits-{copy.name}.{secrets.token_hex(4)}.json", sitemap=sitemap)

    def every_history(self) -> list[AuditHistory]:
        return self._histories("audits-*.json")

    def keep_audits(self, history: AuditHistory) -> None:
        write_stored(self.path / Path(history.name).name, history)

    def pages(self, copy: SiteCopy) -> Iterator[PageRecord]:
        """Each page as it last was in order. The latest come first, and a page may come twice."""
        yield from read_lines(self.path / f"pages-{copy.name}.jsonl", _PagesHeader, PageRecord)
        if earlier := read_stored(_history_file(copy), _PagesVersion1):
            for key, (fingerprint, date) in earlier.pages.items():
                yield PageRecord(key, fingerprint=fingerprint, date=date)

    def titles(self) -> dict[str, str]:
        """The latest title that any crawl has found, by page key."""
        files = matching(self.path, "pages-*.jsonl")
        pages = (page for path in files for page in read_lines(path, _PagesHeader, PageRecord))
        titled = sorted((page.seen or 0, page.url, page.title) for page in pages if page.title)
        return {page_key(url): title for _, url, title in titled}

    def keep_pages(self, copy: SiteCopy, pages: Iterable[PageRecord]) -> None:
        write_lines(self.path / f"pages-{copy.name}.jsonl", _PagesHeader(), pages)
        _delete([_history_file(copy)])

    def forget(self) -> None:
        sites = [origin + "/" for origin in urls.twins_of(self._origin)]
        copies = (SiteCopy(site, site, has_a_cookie) for site in sites for has_a_cookie in (False, True))
        _delete([*self._declined_files(), *map(_history_file, copies)])
        shutil.rmtree(self.path, ignore_errors=True)

    def _histories(self, pattern: str) -> list[AuditHistory]:
        return [history for path in matching(self.path, pattern) if (history := read_stored(path, AuditHistory))]

    def _declined_files(self) -> list[Path]:
        folders = {"/", urls.path_of(urls.folder_of(self._site))}
        sites = (origin + folder for origin in urls.twins_of(self._origin) for folder in folders)
        return [_file_of_version_1(site, "declined") for site in sites]


def every_profile() -> Iterator[SiteProfile]:
    for path in matching(data_folder(), "sites/*/profile.json"):
        with suppress(SitemapError):
            if profile := read_stored(path, SiteProfile):
                yield profile


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()[:16]


def _history_file(copy: SiteCopy) -> Path:
    return _file_of_version_1(f"{copy.source} {copy.site}{' signed in' if copy.has_a_cookie else ''}", "history")


def _file_of_version_1(subject: str, kind: str) -> Path:
    return data_folder() / "crawls" / f"{short_hash(subject)}-{kind}.json"


def _delete(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
