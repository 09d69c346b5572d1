"""A crawl's pages, as a static server would give them from a built folder. No request is made."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote, unquote

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.base.words import shortened
from editor.model.values import dates, urls
from editor.model.values.page_key import is_within, page_key
from editor.site.crawl_settings import CrawlOptions
from editor.site.page_record import PageRecord
from editor.site.robots_rules import RobotsRules
from editor.web.folder.git_dates import GitDates
from editor.web.folder.server_includes import included_by, with_includes
from editor.web.pages.fetcher import NoResponse, about_a_block, about_a_lifted_block
from editor.web.pages.page_reader import reading_of
from editor.web.pages.page_source import Reading
from editor.web.pages.response import MOST_READ, Response
from editor.web.pages.web_pages import unread
from editor.web.transport.threads import interruptibly

_HTML_ENDINGS = (".html", ".htm", ".xhtml", ".shtml")
_INDEX_FILES = ("index.html", "index.htm", "index.shtml")
_LIBRARY_FOLDERS = ("node_modules", "bower_components")
_PART_OF_A_WHOLE_PAGE = re.compile(rb"<(?:!doctype|html|head|body|frameset)[\s>]", re.I)
_ERROR_PAGE = re.compile(
    r"(?:[a-z]{2}(?:[-_][a-z]{2,4})?/|errors?/)?(?:40[0134]|410|50[0234x]|error|_?not[-_]?found)(?:/index)?\.s?html?",
    re.I,
)
_PROOF_OF_OWNERSHIP = re.compile(r"(?:google|naver|yandex_|baidu_verify_|pinterest-)(?=.*\d)[\w-]{5,}\.html")


class BuiltPages:
    """The PageSource of a folder's files, by the addresses that they will have."""

    def __init__(self, folder: Path, site: str, options: CrawlOptions, progress: Progress) -> None:
        self._site, self._folder, self._options = site, folder, options
        self._files: set[str] = set()  # by their paths from the folder
        self._unread_folders: list[str] = []  # symbolic links to folders, and folders that can't be listed
        self._list("", progress)
        has_robots = "robots.txt" in self._files and urls.path_of(self._site) == "/"
        self._robots = RobotsRules(self._beginning("robots.txt").decode("utf-8-sig", "replace") if has_robots else "")
        if options.is_staging:
            self._robots.lift_the_block()
        self._included: set[str] = set()
        for name in filter(_has_includes, self._files):
            progress(0)
            self._included.update(map(self._in_the_folder, included_by(name, self._part(name))))
        self._commits = interruptibly(lambda _: GitDates(folder), progress)

    def addresses(self) -> list[str]:
        """The addresses of all the files that may be pages."""
        endings = (*_HTML_ENDINGS, ".pdf") if self._options.pdfs else _HTML_ENDINGS
        return [self._address_of(name) for name in sorted(self._files) if name.lower().endswith(endings)]

    def notes(self) -> Iterator[str]:
        if self._robots.was_closed:
            yield about_a_lifted_block("robots.txt")
        if self._unread_folders:
            names = shortened(", ".join(name or "/" for name in self._unread_folders), 200)
            yield tr("These folders are links, or can't be listed, and were not read: {names}", names=names)

    def read(self, url: str, named_by: str | None) -> Reading:
        name = self._file_at(url)
        if name is None:
            return unread(url, self._why_without_a_file(url))
        if not self._robots.allows(url, "Googlebot"):
            return unread(url, NoResponse("blocked", about_a_block(f"{self._site}robots.txt")))
        try:
            return self._read_file(url, name)
        except SitemapError as refusal:
            return unread(url, NoResponse("no-answer", str(refusal)))

    def _read_file(self, url: str, name: str) -> Reading:
        """Reads a page's file. If its canonical is another address of the same file, the page is listed under that."""
        is_html = name.lower().endswith(_HTML_ENDINGS) and not _PROOF_OF_OWNERSHIP.fullmatch(name)
        kind = "text/html" if is_html else "application/pdf" if name.lower().endswith(".pdf") else ""
        data = self._beginning(name) if kind else b""
        body = with_includes(name, data, self._part, MOST_READ) if _has_includes(name) else data
        response = Response(200, kind, body=body if is_html else b"", is_whole=len(body) < MOST_READ)
        address = self._address_of(name)
        reading = reading_of(address, response, self._options)
        page = reading.record
        if page.canonical and self._file_at(page.canonical) == name:
            address, page.canonical = page.canonical, None
        if page_key(url) != page_key(address):
            return Reading(PageRecord(url, page.code, page.seen, redirect=page.redirect), same_as=address)
        page.url, page.modified, page.committed = url, self._time_of(name), self._commits.date_of(name, data)
        is_whole = page.title or body != data or _PART_OF_A_WHOLE_PAGE.search(data)
        page.is_a_fragment = is_html and (name in self._included or not is_whole)
        if _ERROR_PAGE.fullmatch(name):
            page.likeness = "not-found"
        return reading

    def _list(self, inside: str, progress: Progress) -> None:
        progress(0)
        try:
            entries = [entry for entry in os.scandir(self._folder / inside) if not _is_left_out(entry.name)]
            self._files.update(inside + entry.name for entry in entries if entry.is_file())
            folders = {f"{inside}{entry.name}/": entry.is_symlink() for entry in entries if entry.is_dir()}
        except OSError:
            self._unread_folders.append(inside)
            return
        for folder, is_a_link in folders.items():
            if is_a_link:
                self._unread_folders.append(folder)
            else:
                self._list(folder, progress)

    def _address_of(self, name: str) -> str:
        folder, slash, file = name.rpartition("/")
        if file in _INDEX_FILES:
            name = folder + slash
        elif self._options.clean_urls:
            name = name.removesuffix(".html")
        return self._site + quote(os.fsencode(name), safe="/:@!$&'()*+,;=")

    def _path_of(self, url: str) -> str:
        path, top = (unquote(urls.path_of(address), errors="surrogateescape") for address in (url, self._site))
        return path[len(top) :]

    def _file_at(self, url: str) -> str | None:
        """The file that a static host would serve for a URL: `about.html` or `about/index.html` for `/about`."""
        if not is_within(f"{url.partition('?')[0]}/", self._site):
            return None
        path = self._path_of(url)
        folder = f"{path.removesuffix('/')}/" if path else ""
        names = (path, f"{path}.html", *(folder + index for index in _INDEX_FILES), f"{path.removesuffix('/')}.html")
        return next((name for name in names if name in self._files), None)

    def _why_without_a_file(self, url: str) -> NoResponse:
        path = self._path_of(url)
        if path.startswith(tuple(self._unread_folders)) or any(map(_is_left_out, path.split("/"))):
            return NoResponse("no-file", tr("It is in a folder that was not read."), 403)
        return NoResponse("no-file", tr("The folder has no file for it."), 404)

    def _in_the_folder(self, included: str) -> str:
        """An include from the host's root names the site's own folder too, if the site is in one."""
        return included if included in self._files else included.removeprefix(urls.path_of(self._site)[1:])

    def _part(self, name: str) -> bytes:
        """A file that a page includes. Only the folder's own files are read."""
        name = self._in_the_folder(name)
        with suppress(SitemapError):
            return self._beginning(name) if name in self._files else b""
        return b""

    def _beginning(self, name: str) -> bytes:
        try:
            with (self._folder / name).open("rb") as file:
                return file.read(MOST_READ)
        except OSError as error:
            raise SitemapError(tr("“{name}” can't be read: {cause}.", name=name, cause=error.strerror)) from error

    def _time_of(self, name: str) -> str | None:
        try:
            time = datetime.fromtimestamp(int((self._folder / name).stat().st_mtime), UTC)
        except (OSError, ValueError, OverflowError):
            return None
        return time.isoformat() if time.year >= dates.FIRST_REAL_YEAR and time <= datetime.now(UTC) else None


def _is_left_out(name: str) -> bool:
    return name.startswith(".") or name in _LIBRARY_FOLDERS


def _has_includes(name: str) -> bool:
    return name.lower().endswith(".shtml")
