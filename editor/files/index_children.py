"""Finds and reads the sitemaps that an index lists, in its own folder."""

from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from editor.base.errors import SitemapError
from editor.base.progress import Progress, in_stages, no_progress
from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.files.disk import is_same_file
from editor.files.file_reader import read_file
from editor.files.file_set import FileSet, OpenedFile
from editor.formats.common import limits
from editor.formats.common.read_result import ReadOptions
from editor.model.document import ChildState, Document, SitemapFile
from editor.model.protocol import Kind
from editor.model.values.page_key import page_key
from editor.model.values.urls import address_on_site, path_of

_DEEPEST = 12  # how many of an address's last path components are tried


def child_path(index: Path, loc: str | None) -> Path | None:
    """The file in the index's folder that matches the longest ending of the address's path, if any does."""
    if not loc or "?" in loc:
        return None
    path = path_of(loc) if "//" in loc else loc.partition("#")[0]
    parts = [part for part in unquote(path).split("/") if part][-_DEEPEST:]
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


def with_children(opened: OpenedFile, options: ReadOptions, progress: Progress = no_progress) -> FileSet:
    """The file together with its sitemaps, if it is an index. The index records those that couldn't be opened."""
    members, notices, index = [opened], list(opened.reading.notices), opened.reading.document
    if opened.path is None or index.kind is not Kind.INDEX:
        return FileSet.of(members, notices)
    states: dict[str, ChildState] = {}
    taken: set[Path] = set()
    total = 0
    for (address, path), part in in_stages(_listed_files(opened.path, index).items(), progress):
        if path is None:
            states[address] = "missing"
            continue
        if path in taken:  # it is listed again in another spelling
            continue
        try:
            child = opened if is_same_file(path, opened.path) else read_file(path, options, part, spare_utf8=True)
        except SitemapError as refusal:
            states[address] = "unreadable"
            notices.append(tr("{name} was left out. {refusal}", name=path.name, refusal=refusal))
            continue
        if child.reading.document.kind is Kind.INDEX:
            states[address] = "index"
        else:
            members.append(child._replace(is_listed=True))
            taken.add(path)
            notices += (f"{path.name}: {notice}" for notice in child.reading.notices)
            total += len(child.reading.document.entries)
            limits.check_entries(total)
    if missing := [address.lstrip("/") for address, state in states.items() if state == "missing"]:
        names = shortened(", ".join(missing), 200)
        notices.append(
            trn(
                "Not in the index's folder: {count} sitemap ({names}).",
                "Not in the index's folder: {count} sitemaps ({names}).",
                len(missing),
                names=names,
            )
        )
    index.files[0].children, index.files[0].index_path = states, opened.path
    return FileSet.of(members, notices)


def state_of_child(index: SitemapFile, loc: str | None) -> ChildState | None:
    """Why a listed sitemap is not open, or None. An address that was typed after opening is looked up on disk."""
    state = index.children.get(address_on_site(loc))
    if state or not loc or index.index_path is None:
        return state
    path = child_path(index.index_path, loc)
    if path and is_same_file(path, index.index_path):
        return "index" if path_of(loc).count("/") == 1 else "missing"  # /de/sitemap.xml only shares its name
    return None if path else "missing"


def unopened_children(index: Path, states: Mapping[str, ChildState]) -> list[Path]:
    """The listed files that exist but were not opened, because they are unreadable or are indexes themselves."""
    found = (child_path(index, address) for address, state in states.items() if state != "missing")
    return [path for path in found if path and not is_same_file(path, index)]


def _listed_files(path: Path, index: Document) -> dict[str, Path | None]:
    """For the path and query of each entry, the file that it stands for."""
    found = {address_on_site(entry.loc): child_path(path, entry.loc) for entry in index.entries if entry.loc}
    # Where a file fits several addresses, it stands for the shortest: /de/sitemap.xml is not /sitemap.xml.
    owners = {child.resolve(): address for address in sorted(found, key=len, reverse=True) if (child := found[address])}
    beside = (address for address, child in found.items() if child and child.parent == path.parent and child != path)
    own_folders = {"", *(address.rpartition("/")[0] for address in beside)}

    def stands_for(address: str, child: Path) -> bool:
        is_a_namesake_of_the_index = is_same_file(child, path) and address.rpartition("/")[0] not in own_folders
        return page_key(owners[child.resolve()]) == page_key(address) and not is_a_namesake_of_the_index

    return {address: child if child and stands_for(address, child) else None for address, child in found.items()}
