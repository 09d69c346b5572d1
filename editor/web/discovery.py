"""Opening sitemaps from the web: finding a site's, and fetching an index's children."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import unquote

from editor.base.errors import SitemapError
from editor.base.progress import Progress, in_stages, stage
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.files.file_set import FileSet, OpenedFile
from editor.formats import loader
from editor.formats.common import limits
from editor.formats.common.read_result import ReadOptions, ReadResult
from editor.formats.tables.table import Table
from editor.model.document import ChildState
from editor.model.protocol import Kind
from editor.model.values import urls
from editor.model.values.page_key import is_within, page_key
from editor.web.pages.robots import fetch_robots
from editor.web.transport.client import Client, Download
from editor.web.transport.failures import NeedsLogin, Unreachable, is_missing

USUAL_NAMES = (
    "sitemap.xml",
    "sitemap_index.xml",
    "sitemap-index.xml",
    "wp-sitemap.xml",
    "sitemap.xml.gz",
    "sitemap.txt",
)
_FILE_ENDING = re.compile(r"\.(?:xml|gz|txt|rss|atom|php|aspx?|ashx|axd|csv)\Z", re.I)
_UNSAFE_IN_A_NAME = re.compile(r"[^\w.~+=,@-]+|\A\.|\.\Z|\A(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|\Z))", re.I)
_MOST_NOTICES = 5


def open_address(
    client: Client, address: str, options: ReadOptions, progress: Progress, *, children: bool = True
) -> FileSet:
    """Opens the sitemap at an address, or finds those of the site there."""
    if urls.address_on_site(address) == "/" or urls.path_of(address).endswith("/robots.txt"):
        return _discover(client, urls.folder_of(address), options, progress)
    try:
        gathering = Gathering(client, options, children=children)
        gathering.add(address, None, progress)
        return gathering.file_set()
    except SitemapError as refusal:
        may_be_a_folder = "?" not in address and not _FILE_ENDING.search(address)
        if not may_be_a_folder or isinstance(refusal, Unreachable | NeedsLogin):
            raise
    return _discover(client, f"{address.rstrip('/')}/", options, progress)


def _discover(client: Client, folder: str, options: ReadOptions, progress: Progress) -> FileSet:
    robots = fetch_robots(client, folder)
    if isinstance(robots.trouble, Unreachable):
        raise robots.trouble
    gathering = Gathering(client, options)
    is_whole_site = urls.path_of(folder) == "/"
    named = [address for address in robots.sitemaps if is_whole_site or is_within(address, folder)]
    for address, part in in_stages(named, progress):
        try:
            gathering.add(address, robots.address, part)
        except (NeedsLogin, limits.PastTheLimit):
            raise
        except SitemapError as refusal:
            gathering.notices.append(
                tr(
                    "robots.txt names {address}, which can't be opened. {refusal}",
                    address=shortened(address),
                    refusal=refusal,
                )
            )
    if gathering.members:
        for member in gathering.members:
            member.reading.document.files[0].named_by = urls.origin_of(folder)
        return gathering.file_set(
            trn("robots.txt names {count} sitemap.", "robots.txt names {count} sitemaps.", len(named))
        )
    for name in USUAL_NAMES:
        try:
            gathering.add(folder + name, None, progress)
            return gathering.file_set(
                tr("Found {folder}{name}, which robots.txt doesn't name.", folder=folder, name=name)
            )
        except (NeedsLogin, Unreachable, limits.PastTheLimit):
            raise
        except SitemapError as refusal:
            if name == USUAL_NAMES[0] and not is_missing(refusal):  # the other names would fail the same way
                gathering.notices.append(tr("{name} can't be opened. {refusal}", name=name, refusal=refusal))
    if not is_whole_site:
        return _discover(client, f"{urls.origin_of(folder)}/", options, progress)
    tried = tr(
        "No sitemap was found in robots.txt, nor at {folder} as {names}.", folder=folder, names=", ".join(USUAL_NAMES)
    )
    raise SitemapError(
        " ".join([tried, *gathering.notices[:_MOST_NOTICES], tr("If there is one, give its own address.")])
    )


class Gathering:
    """The files of one document. Each address is fetched once, however often it is named."""

    def __init__(self, client: Client, options: ReadOptions, *, children: bool = True) -> None:
        self._client, self._options, self._wants_children = client, options, children
        self._kinds: dict[str, Kind] = {}  # of the files so far, by the keys of their addresses
        self._entries = 0
        self.members: list[OpenedFile] = []
        self.notices: list[str] = []

    def add(self, address: str, named_by: str | None, progress: Progress) -> None:
        if page_key(address) not in self._kinds:
            found_at, reading = self._read(address, named_by, stage(progress, 0, 0.2))
            if page_key(found_at) not in self._kinds:
                self._take(found_at, reading)
                if reading.document.kind is Kind.INDEX and self._wants_children:
                    reading.document.files[0].children = dict(self._children(found_at, reading, progress))

    def download(self, address: str, named_by: str | None, progress: Progress) -> Download:
        return self._client.download(address, progress, named_by=named_by)

    def file_set(self, *notices: str) -> FileSet:
        members = sorted(self.members, key=lambda member: member.reading.kind != "index")
        _name_files(members)
        shown = [*notices, *self.notices[:_MOST_NOTICES]]
        if len(self.notices) > _MOST_NOTICES:
            shown.append(tr("And {count} more.", count=len(self.notices) - _MOST_NOTICES))
        return FileSet.of(members, shown)

    def _children(self, address: str, index: ReadResult, progress: Progress) -> Iterator[tuple[str, ChildState]]:
        listed = list(dict.fromkeys(entry.loc for entry in index.document.entries if entry.loc))
        for child, part in in_stages(listed, stage(progress, 0.2, 1)):
            try:
                reading = None if page_key(child) in self._kinds else self._read(child, address, part)[1]
            except SitemapError as refusal:
                self.notices.append(tr("{child} was left out. {refusal}", child=shortened(child), refusal=refusal))
                yield urls.address_on_site(child), "unreadable"
                continue
            if (reading.document.kind if reading else self._kinds[page_key(child)]) is Kind.INDEX:
                self.notices.append(tr("{child} is an index too, and was not followed.", child=shortened(child)))
                yield urls.address_on_site(child), "index"
            elif reading:
                self._take(child, reading, is_listed=True)

    def _read(self, address: str, named_by: str | None, progress: Progress) -> tuple[str, ReadResult]:
        download = self.download(address, named_by, stage(progress, 0, 0.6))
        loaded = loader.load_bytes(
            download.data, self._options.encoding, stage(progress, 0.6, 1), spare_utf8=named_by is not None
        )
        site = self._options.site or (urls.origin_of(address) if isinstance(loaded, Table) else None)
        return download.address, loader.mapped(loaded, replace(self._options, site=site))

    def _take(self, address: str, reading: ReadResult, *, is_listed: bool = False) -> None:
        self._entries += len(reading.document.entries)
        limits.check_entries(self._entries)
        self._kinds[page_key(address)] = reading.document.kind
        reading.document.files[0].address = address
        self.members.append(OpenedFile(reading, is_listed=is_listed))
        self.notices += (f"{shortened(address)}: {notice}" for notice in reading.notices)


def _name_files(members: Sequence[OpenedFile]) -> None:
    """Names the files after their addresses. No server can make a name lead out of the folder they are saved in."""
    files = [member.reading.document.files[0] for member in members]
    folder = urls.folder_of(files[0].address or "")
    taken: set[str] = set()
    for file, member in zip(files, members, strict=True):
        reading = member.reading
        address = (file.address or "").partition("?")[0]
        parts = address.removeprefix(folder if address.startswith(folder) else urls.folder_of(address)).split("/")
        path = "/".join(_UNSAFE_IN_A_NAME.sub("_", unquote(part)[:80]) for part in parts[-8:] if part) or "sitemap"
        reading.compressed = path.endswith(".gz")  # even if the server unpacked it on the way
        ending = (".txt" if reading.kind == "text" else ".xml") + (".gz" if reading.compressed else "")
        stem = re.sub(r"(?:\.xml|\.txt)?(?:\.gz)?\Z", "", path, count=1)
        file.name, number = stem + ending, len(taken)
        while file.name.lower() in taken:
            file.name, number = f"{stem}-{number}{ending}", number + 1
        taken.add(file.name.lower())
