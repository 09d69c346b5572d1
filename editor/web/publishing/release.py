"""What publishing would put on the site, and how that differs from what is there."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from editor.formats import writing
from editor.formats.reading import ReadOptions, SourceKind
from editor.formats.sites import locate
from editor.model import urls
from editor.model.document import Document
from editor.model.frame import Frame
from editor.model.protocol import Kind
from editor.model.words import counted, shortened
from editor.model.work import Progress, Refusal, in_stages, stage
from editor.operations.comparing import Difference, compare
from editor.web.client import Client
from editor.web.failures import NeedsLogin, is_missing
from editor.web.fetching import fetch_sitemaps


class Upload(NamedTuple):
    name: str  # its path from the destination's folder
    address: str
    data: bytes


class Release(NamedTuple):
    address: str
    uploads: list[Upload]  # children before their index
    differences: list[Difference] | None  # None if the live sitemap could not be read
    notes: list[str]

    @property
    def summary(self) -> str:
        if self.differences is None:
            return "What will change is not known."
        kinds = [difference.kind for difference in self.differences]
        counts = ", ".join(f"{kinds.count(kind):,} {kind}" for kind in ("added", "removed", "changed", "moved"))
        return f"Against the live sitemap: {counts}."


def prepare(
    client: Client, document: Document, kinds: Sequence[SourceKind], address: str, progress: Progress
) -> Release:
    """`kinds` says what each of the document's files was read from."""
    document = document.copy()
    locate(document, address)
    uploads, notes = _uploads(document, kinds, stage(progress, 0, 0.2))
    try:
        live, about_it = _live(client, document, stage(progress, 0.2, 0.9))
    except NeedsLogin:
        raise
    except Refusal as refusal:
        return Release(address, uploads, None, [f"The live sitemap can't be read. {refusal}", *notes])
    return Release(address, uploads, compare(live, document, stage(progress, 0.9, 1)), about_it + notes)


def _live(client: Client, document: Document, progress: Progress) -> tuple[Document, list[str]]:
    """What an open index lists comes with it, so only the files that no index lists are asked for by name."""
    listed = {entry.loc for entry in document.entries[: document.main_rows.start]}
    first, *others = [file.address or "" for file in document.files]
    tops = [first, *(address for address in others if address not in listed)]
    try:
        site = fetch_sitemaps(client, tops, ReadOptions(), progress, children=document.kind is Kind.URLSET)
    except Refusal as refusal:
        if not is_missing(refusal):
            raise
        return Document.of(Frame.blank(document.kind)), [f"There is no sitemap at {shortened(first, 200)} yet."]
    return site.document, [f"Of the live sitemap: {notice}" for notice in site.notices]


def _uploads(document: Document, kinds: Sequence[SourceKind], progress: Progress) -> tuple[list[Upload], list[str]]:
    first = document.files[0].address or ""
    order = sorted(range(len(kinds)), key=lambda file: (document.files[file].frame.kind is Kind.INDEX, not file))
    uploads, notes = [], []
    for file, share in in_stages(order, progress):
        address = document.files[file].address or ""
        if file and (kinds[file] in ("feed", "table") or address.endswith((".rss", ".atom"))):
            notes.append(f"{shortened(address, 200)} is a feed or a table, and is left as it is.")
            continue
        name = _name_at(address, urls.folder_of(first))
        target: writing.Format = "txt" if writing.format_of(Path(name)) == "txt" else "xml"
        part = document.only(file)
        chunks = writing.file_chunks(part, target, share, compressed=writing.is_gzip_name(Path(name)))
        uploads.append(Upload(name, address, b"".join(chunks)))
        notes += writing.left_out(part, target)
    if len({upload.name for upload in uploads}) < len(uploads):
        raise Refusal("Two of the open files would be published under the same name.")
    if unopened := sum(len(file.children) for file in document.files):
        notes.append(f"The index lists {counted(unopened, 'sitemap')} more than can be uploaded from here.")
    return uploads, notes


def _name_at(address: str, folder: str) -> str:
    shown = shortened(address, 200)
    if not urls.is_within(address, folder):
        raise Refusal(f"The index lists {shown}, which is not under {folder}. Correct either address; Move Site can.")
    name = unquote(urls.path_of(address))[len(unquote(urls.path_of(folder))) :]
    if "?" in address or name.lower().endswith((".php", ".asp", ".aspx", ".ashx", ".jsp")):
        raise Refusal(f"{shown} is made by a program on the server, so no file can replace it. Choose another address.")
    if not name.isprintable() or "\\" in name or ":" in name or {"", ".", ".."} & {*name.split("/")}:
        raise Refusal(f"{shown} does not end in a file's name, such as sitemap.xml.")
    return name
