"""Several files as one Document: an index with its children, or files that are opened together."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from editor.base.errors import SitemapError
from editor.base.progress import Progress, in_stages, no_progress
from editor.base.words import counted, shortened
from editor.files.file_reader import read_file
from editor.formats.common import limits
from editor.formats.common.read_result import ReadOptions, ReadResult
from editor.model.document import ChildState, Document
from editor.model.entry import with_column
from editor.model.protocol import Kind
from editor.model.urls import address_on_site, path_of


class OpenedFile(NamedTuple):
    path: Path | None  # None for one from the web
    reading: ReadResult

    @property
    def label(self) -> str:
        return str(self.path or self.reading.document.files[0].address)


class FileSet(NamedTuple):
    document: Document
    members: list[OpenedFile]  # one for each of the document's files
    notices: list[str]


def child_path(index: Path, loc: str | None) -> Path | None:
    """The file beside the index that an address stands for: by as much of its path as fits, down to the file name."""
    if not loc or "?" in loc:
        return None
    parts = [part for part in unquote(path_of(loc if "//" in loc else f"/{loc}")).split("/") if part][-12:]
    for start in range(len(parts)):
        if any("\\" in part or ":" in part for part in parts[start:]):  # on Windows, a drive or another machine
            continue
        candidate = index.parent.joinpath(*parts[start:])
        try:
            if candidate.is_file() and candidate.resolve().is_relative_to(index.parent.resolve()):
                return candidate
        except (OSError, ValueError):
            continue
    return None


def with_children(path: Path, reading: ReadResult, options: ReadOptions, progress: Progress = no_progress) -> FileSet:
    members, notices = [OpenedFile(path, reading)], list(reading.notices)
    if reading.document.kind is not Kind.INDEX:
        return _on_disk(members, notices)
    found = {address_on_site(entry.loc): child_path(path, entry.loc) for entry in reading.document.entries if entry.loc}
    # Where a file fits several addresses, it stands for the shortest: /de/sitemap.xml is not /sitemap.xml.
    owners = {child.resolve(): address for address in sorted(found, key=len, reverse=True) if (child := found[address])}
    folders = {
        address.rpartition("/")[0]
        for address, child in found.items()
        if child and child.parent == path.parent and child != path
    }
    states: dict[str, ChildState] = {}
    total = 0
    for (address, child), part in in_stages(found.items(), progress):
        is_itself = child is not None and child.resolve() == path.resolve()
        if (
            child is None
            or owners[child.resolve()] != address
            or (is_itself and address.rpartition("/")[0] not in {"", *folders})
        ):
            states[address] = "missing"
            continue
        try:
            own = reading if is_itself else read_file(child, options, part)
        except SitemapError as refusal:
            states[address] = "unreadable"
            notices.append(f"{child.name} was left out. {refusal}")
            continue
        if own.document.kind is Kind.INDEX:
            states[address] = "index"
        else:
            members.append(OpenedFile(child, own))
            notices += (f"{child.name}: {notice}" for notice in own.notices)
            limits.check_entries(total := total + len(own.document.entries))
    if missing := [address.lstrip("/") for address, state in states.items() if state == "missing"]:
        notices.append(
            f"Not in the index's folder: {counted(len(missing), 'sitemap')} ({shortened(', '.join(missing), 200)})."
        )
    reading.document.files[0].children = states
    return _on_disk(members, notices)


def together(paths: Sequence[Path], options: ReadOptions, progress: Progress = no_progress) -> FileSet:
    """Indexes come first. A file is read once, however often it is named."""
    members: dict[Path, OpenedFile] = {}
    notices: list[str] = []
    for path, part in in_stages(paths, progress):
        if path.resolve() not in members:
            try:
                site = with_children(path, read_file(path, options, part), options, part)
            except SitemapError as refusal:
                raise SitemapError(f"{path.name}: {refusal}") from refusal
            members |= {member.path.resolve(): member for member in site.members if member.path}
            notices += site.notices
            limits.check_entries(sum(len(member.reading.document.entries) for member in members.values()))
    return _on_disk(sorted(members.values(), key=lambda member: member.reading.kind != "index"), notices)


def joined(documents: Iterable[Document]) -> Document:
    """Documents of one file each, as one. Their entries become its own."""
    whole = Document([], [])
    for number, document in enumerate(documents):
        whole.files.append(replace(document.files[0]))
        if number:  # in place, or a large site would be held twice
            document.entries[:] = with_column(document.entries, "file", repeat(number))
        whole.entries += document.entries
    return whole


def site_of(members: list[OpenedFile], notices: list[str]) -> FileSet:
    documents = [member.reading.document for member in members]
    return FileSet(joined(documents) if len(members) > 1 else documents[0], members, notices)


def _on_disk(members: list[OpenedFile], notices: list[str]) -> FileSet:
    paths = [member.path for member in members if member.path]
    folder = paths[0].parent
    for path, (_, reading) in zip(paths, members, strict=True):
        reading.document.files[0].name = (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()
    return site_of(members, notices)
