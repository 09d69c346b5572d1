"""A crawl's pages, as a static server would give them from a built folder. No request is made."""

import os
import re
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote, unquote

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.model.pages.facts import Answer
from editor.model.values import dates, urls
from editor.model.values.page_key import is_within, page_key
from editor.web import page_signals
from editor.web.crawl.options import CrawlOptions, CrawlTarget
from editor.web.crawl.page_visit import MOST_READ, Sighting, Visit, sighting_of
from editor.web.crawl.scope import CrawlScope
from editor.web.fetcher import blocked_by
from editor.web.html_page import HtmlPage
from editor.web.robots_rules import RobotsRules

_HTML_ENDINGS = (".html", ".htm", ".xhtml")
_INDEX_FILES = ("index.html", "index.htm")
_ERROR_PAGE = re.compile(
    r"(?:[a-z]{2}(?:[-_][a-z]{2,4})?/|errors?/)?(?:40[0134]|410|50[0234x]|error|_?not[-_]?found)(?:/index)?\.html?",
    re.I,
)
_PROOF_OF_OWNERSHIP = re.compile(r"(?:google|naver|yandex_|baidu_verify_|pinterest-)(?=.*\d)[\w-]{5,}\.html")


class BuiltPages:
    """The files of a folder, by the addresses that they will have."""

    def __init__(self, target: CrawlTarget, options: CrawlOptions, progress: Progress) -> None:
        self._site, self._folder, self._options = target.site, Path(target.folder), options
        self._files: set[str] = set()  # by their paths from the folder
        self.unread_folders: list[str] = []  # symbolic links to folders, and folders that can't be listed
        self._list("", progress)
        has_robots = "robots.txt" in self._files and urls.path_of(self._site) == "/"
        self._robots = RobotsRules(self._beginning("robots.txt").decode("utf-8-sig", "replace") if has_robots else "")

    def addresses(self) -> list[str]:
        """The addresses of all the files that may be pages."""
        endings = (*_HTML_ENDINGS, ".pdf") if self._options.pdfs else _HTML_ENDINGS
        return [self._address_of(name) for name in sorted(self._files) if name.lower().endswith(endings)]

    def visit(self, url: str, scope: CrawlScope) -> Sighting:
        name = self._file_at(url)
        if name is None:
            return Sighting(Visit(self._without_a_file(url)))
        if not self._robots.allows(url, "Googlebot"):
            return Sighting(Visit(blocked_by(f"{self._site}robots.txt")))
        try:
            return self._visit_file(url, name, scope)
        except SitemapError as refusal:
            return Sighting(Visit(Answer("unknown", None, str(refusal))))

    def _visit_file(self, url: str, name: str, scope: CrawlScope) -> Sighting:
        """Reads a page's file. If its canonical is another address of the same file, the page is listed under that."""
        is_html = name.lower().endswith(_HTML_ENDINGS) and not _PROOF_OF_OWNERSHIP.fullmatch(name)
        data = self._beginning(name) if is_html else b""
        page = HtmlPage(self._address_of(name), data)
        answer, address = page_signals.judged(page, 200, lambda _: ()), page.url
        if answer.state == "canonical" and (canonical := answer.target) and self._file_at(canonical) == name:
            answer, address = Answer("ok", 200), canonical
        if page_key(url) != page_key(address):
            return Sighting(Visit(answer), same_as=address)
        answer = answer._replace(modified=self._time_of(name))
        if not is_html:
            return Sighting(Visit(answer, "pdf" if name.lower().endswith(".pdf") else "other"))
        sighting = sighting_of(page, answer, lambda _: (), scope, self._options)
        sighting.visit.is_read_in_part = len(data) >= MOST_READ
        sighting.visit.says_not_found |= bool(_ERROR_PAGE.fullmatch(name))
        return sighting

    def _list(self, inside: str, progress: Progress) -> None:
        progress(0)
        try:
            entries = [entry for entry in os.scandir(self._folder / inside) if not entry.name.startswith(".")]
            self._files.update(inside + entry.name for entry in entries if entry.is_file())
            folders = {f"{inside}{entry.name}/": entry.is_symlink() for entry in entries if entry.is_dir()}
        except OSError:
            self.unread_folders.append(inside)
            return
        for folder, is_a_link in folders.items():
            if is_a_link:
                self.unread_folders.append(folder)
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

    def _without_a_file(self, url: str) -> Answer:
        path = self._path_of(url)
        if path.startswith((*self.unread_folders, ".")) or "/." in path:
            return Answer("unknown", 403, tr("It is in a folder that was not read."))
        return Answer("dead", 404, tr("The folder has no file for it."))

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
