"""What publishing would put on the site, and how that differs from what is there."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from editor.base.errors import SitemapError
from editor.base.progress import Progress, in_stages, no_progress, stage
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.files.file_set import joined
from editor.files.public_addresses import locate
from editor.formats import writer
from editor.formats.common.compression import unpack
from editor.formats.common.read_result import ReadOptions, SourceKind
from editor.model.document import Document
from editor.model.frame import Frame
from editor.model.protocol import Kind
from editor.model.values import urls
from editor.model.values.page_key import is_within
from editor.operations.exchange.comparison import Difference, compare, tally
from editor.web.discovery import Gathering
from editor.web.publish import hazards
from editor.web.publish.hazards import Hazard, HazardKind
from editor.web.publish.publish_history import History
from editor.web.transport.client import Client, Download
from editor.web.transport.failures import BadStatus, NeedsLogin, is_missing

_MOST_PROBED = 20


class Upload(NamedTuple):
    """One file that is to be published."""

    name: str  # its path from the destination's folder
    address: str
    data: bytes


class Release(NamedTuple):
    """The files to publish, and what they would change on the site. `prepare` makes it."""

    address: str
    uploads: list[Upload]  # children before their index
    served: dict[str, str | None]  # the digest of what each address gave, or None where there was nothing
    differences: list[Difference] | None  # None if the live sitemap could not be read
    notes: list[str]
    hazards: Sequence[Hazard] = ()
    live_pages: int = 0
    unread: Sequence[str] = ()  # live sitemaps of the index that could not be read, so their pages are not known

    @property
    def going(self) -> int:
        """How many of the live URLs would no longer be listed."""
        return sum(difference.kind in ("removed", "moved") for difference in self.differences or ())

    @property
    def warnings(self) -> list[str]:
        return [hazard.text for hazard in self.hazards]

    def hazard(self, *kinds: HazardKind) -> Hazard | None:
        return next((hazard for hazard in self.hazards if hazard.kind in kinds), None)

    @property
    def summary(self) -> str:
        if self.differences is None:
            return tr("What will change is not known.")
        return tr("Against the live sitemap: {counts}.", counts=tally(self.differences))


class _Live(Gathering):
    def __init__(self, client: Client) -> None:
        super().__init__(client, ReadOptions())
        self.served: dict[str, str | None] = {}
        self.moved: dict[str, str] = {}
        self.generated: set[str] = set()
        self.asked: set[str] = set()

    def download(self, address: str, named_by: str | None, progress: Progress) -> Download:
        self.asked.add(address)
        try:
            download = super().download(address, named_by, progress)
        except BadStatus as refusal:
            if is_missing(refusal):
                self.served[address] = None
            raise
        self.served[address] = digest_of(download.data)
        if hazards.is_generated(download):
            self.generated.add(address)
        if download.address != address:
            self.moved[address] = download.address
        return download

    def probe(self, address: str) -> None:
        """Notes a sitemap that is served though the live index doesn't list it. Some sites answer any address."""
        with suppress(SitemapError):
            data = super().download(address, None, no_progress).data
            if hazards.is_a_sitemap(data):
                self.served[address] = digest_of(data)


def digest_of(data: bytes) -> str:
    """A file's SHA-256 after unpacking, since servers gzip and unpack as they like."""
    with suppress(SitemapError):
        data = unpack(data).data
    return hashlib.sha256(data).hexdigest()


def prepare(
    client: Client, document: Document, kinds: Sequence[SourceKind], address: str, progress: Progress
) -> Release:
    """Builds the uploads and compares them with the live sitemap. `kinds` says what each file was read from."""
    document = document.copy()
    locate(document, address)
    uploads, notes = _uploads(document, kinds, stage(progress, 0, 0.2))
    sent, live = {upload.address for upload in uploads}, _Live(client)
    indexes = [file for file in range(len(kinds)) if kinds[file] == "index"]
    listed = [entry.loc for file in indexes for entry in document.at(document.rows_of(file)) if entry.loc]
    staying = [child for child in dict.fromkeys(listed) if child not in sent]
    tops = [upload.address for upload in uploads[::-1] if upload.address == address or upload.address not in listed]
    after = _pages_of(
        map(document.only, range(len(kinds))),
        without=[file.address for file in document.files if file.address not in sent],
    )
    try:
        for top, part in in_stages(tops, stage(progress, 0.2, 0.9)):
            _add_if_there(live, top, part)
    except NeedsLogin:
        raise
    except SitemapError as refusal:
        text = tr(
            "The live sitemap can't be read, so neither what would go nor whether the folder is the right one "
            "is known. {refusal}",
            refusal=refusal,
        )
        found = [Hazard("unreadable", text), *hazards.about_the_host(after, Document.of(Frame.blank()), address)]
        return Release(address, uploads, {}, None, notes, found)
    # A child that stays listed and isn't uploaded keeps its pages, so they are left out of the comparison.
    before = _pages_of((member.reading.document for member in live.members), without=staying)
    notes = [*_about_the_site(client, live, address, staying), *_about_the_scope(after, address), *notes]
    differences = compare(before, after, stage(progress, 0.9, 1))
    unread = sorted(live.asked - live.served.keys() - set(staying))
    for upload in [upload for upload in uploads if upload.address not in live.asked][:_MOST_PROBED]:
        live.probe(upload.address)
    release = Release(address, uploads, live.served, differences, notes, live_pages=len(before.entries), unread=unread)
    return release._replace(hazards=[*hazards.about_the_host(after, before, address), *_hazards(client, release, live)])


def _hazards(client: Client, release: Release, live: _Live) -> Iterator[Hazard]:
    # A sitemap that was published from here may still have the marks of the program that first generated it.
    if release.address in live.generated and not History(release.address).latest():
        yield hazards.hiding(release.address)
    if release.unread:
        text = tr(
            "{unread} could not be read, so more URLs may go than are listed.", unread=shortened(release.unread[0], 200)
        )
        yield Hazard("unreadable", text)
    yield from hazards.about_removals(release.going, release.live_pages)
    uploads = {upload.address: upload.data for upload in reversed(release.uploads)}
    yield from hazards.about_stale_twins(client, uploads, list(uploads)[:_MOST_PROBED])


def _add_if_there(live: _Live, address: str, progress: Progress) -> None:
    try:
        live.add(address, None, progress)
    except SitemapError as refusal:
        if not is_missing(refusal):
            raise


def _pages_of(files: Iterable[Document], without: Collection[str | None]) -> Document:
    left_out = set(without)
    wanted = (one for one in files if one.kind is Kind.URLSET and one.files[0].address not in left_out)
    return joined([Document.of(Frame.blank()), *(one.copy() for one in wanted)])


def _about_the_site(client: Client, live: _Live, address: str, staying: Sequence[str]) -> Iterator[str]:
    if live.served.get(address) is None:
        yield tr("There is no sitemap at {address} yet.", address=shortened(address, 200))
    if address in live.moved:
        yield tr(
            "{address} redirects to {moved}, which is left as it is.",
            address=shortened(address, 200),
            moved=shortened(live.moved[address], 200),
        )
    for child in staying[:_MOST_PROBED]:
        try:
            if not live.served.get(child):
                client.download(child, named_by=address, start=1)
        except SitemapError as refusal:
            yield tr(
                "The index lists {child}, which is neither open nor on the site. {refusal}",
                child=shortened(child, 200),
                refusal=refusal,
            )
    if staying:
        yield trn(
            "Listed but not open, and so left as they are: {count} sitemap.",
            "Listed but not open, and so left as they are: {count} sitemaps.",
            len(staying),
        )
    yield from (tr("Of the live sitemap: {notice}", notice=notice) for notice in live.notices[:3])


def _about_the_scope(pages: Document, address: str) -> Iterator[str]:
    folder = urls.folder_of(address)
    locs = (entry.loc for entry in pages.entries if entry.loc and not entry.loc.startswith(folder))
    if outside := [loc for loc in locs if not is_within(loc, folder)]:
        yield trn(
            "Not under {folder}: {count} URL, such as {outside}.",
            "Not under {folder}: {count} URLs, such as {outside}.",
            len(outside),
            folder=folder,
            outside=shortened(outside[0]),
        )


def _uploads(document: Document, kinds: Sequence[SourceKind], progress: Progress) -> tuple[list[Upload], list[str]]:
    first = document.files[0].address or ""
    order = sorted(range(len(kinds)), key=lambda file: (document.files[file].frame.kind is Kind.INDEX, not file))
    uploads, notes = [], []
    for file, share in in_stages(order, progress):
        address = document.files[file].address or ""
        if file and (kinds[file] in ("feed", "table") or address.endswith((".rss", ".atom"))):
            notes.append(tr("{address} is a feed or a table, and is left as it is.", address=shortened(address, 200)))
            continue
        name = _name_at(address, urls.folder_of(first))
        target: writer.Format = "txt" if writer.format_of(Path(name)) == "txt" else "xml"
        part = document.only(file)
        chunks = writer.file_chunks(part, target, share, compressed=writer.is_gzip_name(Path(name)))
        uploads.append(Upload(name, address, b"".join(chunks)))
        notes += writer.left_out(part, target)
    if len({upload.name for upload in uploads}) < len(uploads):
        raise SitemapError(tr("Two of the open files would be published under the same name."))
    return uploads, notes


def _name_at(address: str, folder: str) -> str:
    shown = shortened(address, 200)
    if not is_within(address, folder):
        raise SitemapError(
            tr(
                "The index lists {shown}, which is not under {folder}. Correct either address; Move Site can.",
                shown=shown,
                folder=folder,
            )
        )
    name = unquote(urls.path_of(address))[len(unquote(urls.path_of(folder))) :]
    if "?" in address or name.lower().endswith((".php", ".asp", ".aspx", ".ashx", ".jsp")):
        raise SitemapError(
            tr(
                "{shown} is made by a program on the server, so no file can replace it. Choose another address.",
                shown=shown,
            )
        )
    is_for_a_sitemap = writer.format_of(Path(name)) in ("xml", "txt") or not Path(name).suffix
    if not is_for_a_sitemap or name.lower() == "robots.txt":
        raise SitemapError(
            tr("{shown} is no address for a sitemap. It should end in .xml, .xml.gz or .txt.", shown=shown)
        )
    if not name.isprintable() or "\\" in name or ":" in name or {"", ".", ".."} & {*name.split("/")}:
        raise SitemapError(tr("{shown} does not end in a file's name, such as sitemap.xml.", shown=shown))
    return name
