"""The files that an export writes: some or all of the rows, merged into one file or split into several."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import Self
from urllib.parse import quote, unquote

from editor.base.errors import SitemapError
from editor.base.progress import Progress, batches, no_progress
from editor.base.translation import tr
from editor.formats.writer import is_gzip_name
from editor.model.document import Document, SitemapFile
from editor.model.edits import new_entries, replace_frame
from editor.model.entry import Entry, with_column
from editor.model.extensions.elements import count_of
from editor.model.frame import Frame
from editor.model.markup import byte_length
from editor.model.protocol import MAX_BYTES, MAX_ENTRIES, MAX_NEWS, Kind
from editor.model.values import dates
from editor.model.values.urls import path_of
from editor.operations.rows.adoption import restyled


@dataclass(frozen=True)
class Split:
    """How to split pages into several sitemaps with an index."""

    base_url: str  # of the folder that the files will be in
    max_entries: int
    max_bytes: int
    by_folder: bool
    compressed: bool

    @classmethod
    def as_the_protocol_allows(cls, site: str, compressed: bool = False) -> Self:
        return cls(site.removesuffix("/"), MAX_ENTRIES, MAX_BYTES, False, compressed)


def is_too_large(document: Document) -> bool:
    """Whether the document has more entries or bytes than one sitemap may have."""
    return len(document.entries) > MAX_ENTRIES or document.files[0].size > MAX_BYTES


def for_export(document: Document, rows: Sequence[int], namespace: str | None = None) -> Document:
    """The rows as a document of one file, in the style of the first file that they come from."""
    if len(document.files) == 1 and len(rows) == len(document.entries):
        part = document.copy()
    else:
        entries = document.at(rows)
        first = entries[0].file if entries else document.place_for(None, document.kind)[1]
        own = [entry for entry in entries if entry.file == first]
        frame, others = restyled(document, entries[len(own) :], document.files[first].frame, 0, comments=True)
        part = Document.of(frame, with_column(own, "file", repeat(0)) + others)
    part.apply(replace_frame(part, 0, part.frame.in_namespace(namespace or part.frame.namespace)))
    return part


def split(pages: Document, index_path: Path, how: Split, progress: Progress = no_progress) -> dict[Path, Document]:
    """Splits a one-file document into sitemaps and then their index, which is the order to publish them in."""
    if pages.kind is Kind.INDEX or not pages.entries:
        raise SitemapError(tr("There are no pages to split."))
    stem = re.sub(r"(?i)(?:\.xml)?(?:\.gz)?\Z", "", index_path.name, count=1)
    ending = ".xml.gz" if how.compressed else ".xml"
    groups = _folders(pages.entries) if how.by_folder else {"": pages.entries}
    files: dict[Path, Document] = {}
    for folder, entries in groups.items():
        parts = list(_parts(pages.frame, entries, how, progress))
        for number, part in enumerate(parts, 1):
            label = [stem, folder, str(number) if len(parts) > 1 or not folder else ""]
            files[index_path.with_name("-".join(filter(None, label)) + ending)] = part
    if len(files) > MAX_ENTRIES:
        raise SitemapError(
            tr(
                "That would be {count} files, and an index can list {max_entries}.",
                count=len(files),
                max_entries=MAX_ENTRIES,
            )
        )
    frame = Frame.blank(Kind.INDEX).in_namespace(pages.frame.namespace or Frame.blank().namespace)
    listed = [(f"{how.base_url}/{quote(path.name)}", dates.now()) for path in files]
    return files | {index_path: Document.of(frame, new_entries(frame, listed))}


def as_sitemaps(pages: Document, path: Path, site: str) -> dict[Path, Document]:
    """One file, or an index at `path` and its sitemaps if the pages are too many."""
    if not is_too_large(pages):
        return {path: pages}
    return split(pages, path, Split.as_the_protocol_allows(site, is_gzip_name(path)))


def _folders(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """Groups entries by top folder, under names that any file system accepts.

    Pages with nothing below them, such as /about/, share one group.
    """
    tops = [unquote(path_of(entry.loc)).split("/")[1:3] for entry in entries]
    folders = {top[0] for top in tops if len(top) > 1 and top[1]}
    groups: dict[str, list[Entry]] = {}
    for entry, top in zip(entries, tops, strict=True):
        # Hyphens are replaced too, so that the folder `blog-2` can't clash with the second file of `blog`.
        name = re.sub(r"\W+", "_", top[0].lower())[:60] if top and top[0] in folders else ""
        groups.setdefault(name or "pages", []).append(entry)
    return groups


def _parts(frame: Frame, entries: Sequence[Entry], how: Split, progress: Progress) -> Iterator[Document]:
    room = how.max_bytes - SitemapFile(frame, entry_count=1).size
    taken: list[Entry] = []
    used = news = 0
    for batch in batches(entries, progress):
        for entry in batch:
            size, is_news = byte_length(entry.gap + entry.xml), bool(count_of(entry, "news"))
            if size > room:
                raise SitemapError(
                    tr("One entry alone makes a file larger than {max_bytes} bytes.", max_bytes=how.max_bytes)
                )
            if len(taken) == how.max_entries or used + size > room or news + is_news > MAX_NEWS:
                yield Document([SitemapFile(frame, len(taken), used)], taken)
                taken, used, news = [], 0, 0
            taken.append(entry)
            used, news = used + size, news + is_news
    yield Document([SitemapFile(frame, len(taken), used)], taken)
