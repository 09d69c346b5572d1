"""Adds, renames and removes the sitemaps of an index. A file that leaves the index is never deleted from the disk."""

import re
from dataclasses import replace
from itertools import repeat
from typing import NamedTuple
from urllib.parse import quote, unquote

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import quoted
from editor.files.disk import stamp_of
from editor.model.change import Change, Relist, Remove
from editor.model.document import Document, SitemapFile
from editor.model.edits import after, insert_entries, new_entries, remove_rows, replace_frame, set_values
from editor.model.entry import with_column
from editor.model.frame import Frame
from editor.model.protocol import Kind
from editor.model.values import dates, urls
from editor.operations.rows.edits import move_rows_to
from editor.working.working_copy import WorkingCopy

_NAME = re.compile(r"(?:\w[\w.-]{0,99}/){0,5}\w[\w.-]{0,99}")


class FilePlan(NamedTuple):
    """A Change to an index's files. The working copy must first be told to expect the `newcomer`, if there is one."""

    change: Change
    document: Document  # as it is before the Change, with room for the newcomer
    newcomer: SitemapFile | None = None


def adding_a_file(working: WorkingCopy, typed_name: str) -> FilePlan:
    """It is empty, and has the stylesheet and the spelling of the last sitemap."""
    model = working.document.files[max(working.document.present_files)].frame
    plan, file = _with_a_file_named(
        working, typed_name, replace(model, tail=Frame.blank().tail, foot=Frame.blank().foot)
    )
    index_rows = plan.document.rows_of(0)
    is_dated = any(entry.lastmod for entry in plan.document.at(index_rows))
    values = _address_for(working, plan.document.files[file].name), dates.now() if is_dated else None
    return plan._replace(
        change=plan.change + insert_entries(index_rows.stop, new_entries(plan.document.frame, [values]))
    )


def renaming_a_file(working: WorkingCopy, old: int, typed_name: str) -> FilePlan:
    """The pages move, as they are, to a file of the new name."""
    source = working.sources[old]
    if source.kind != "urlset" or source.front_matter_to_keep or not source.can_be_rewritten:
        raise SitemapError(tr("Only a plain XML sitemap can be renamed here."))
    plan, file = _with_a_file_named(working, typed_name, working.document.files[old].frame)
    document, listing = plan.document, _rows_listing(working.document, old)
    if not listing:
        raise SitemapError(tr("The index doesn't list {name}.", name=quoted(document.files[old].name)))
    address = _beside(document.entries[listing[0]].loc or "", document.files[old].name, document.files[file].name)
    if plan.newcomer and plan.newcomer.address:
        plan.newcomer.address = address
    change = plan.change + set_values(document, listing, "loc", repeat(address))
    if pages := document.at(rows := document.rows_of(old)):
        change += Change((Remove(rows, pages),))
        change += insert_entries(after(document, change).rows_of(file).start, with_column(pages, "file", repeat(file)))
    return plan._replace(change=change + Change((Relist(old, is_removed=True),)))


def removing_a_file(working: WorkingCopy, file: int, heir: int | None) -> FilePlan:
    """Its pages move to the file `heir`. Without one, they are deleted."""
    document = working.document
    if len(document.files_of(Kind.URLSET)) < 2:
        raise SitemapError(tr("An index needs at least one sitemap."))
    rows, listing = document.rows_of(file), _rows_listing(document, file)
    if heir is None or not rows:
        change = remove_rows(document, rows, remarks_leave=True)
    else:
        change = move_rows_to(document, rows, document.rows_of(heir).stop, heir)
    change += remove_rows(after(document, change), listing)
    return FilePlan(change + Change((Relist(file, is_removed=True),)), document)


def splits_a_file_step(document: Document, change: Change) -> bool:
    """Whether the Change takes back only a part of adding, renaming or removing a file, so pages would go unlisted."""
    names = tuple(f"/{file.name}" for file in document.files if file.was_relisted)
    for old, new in change.differences() if names else ():
        locs = {unquote(entry.loc or "") if entry else "" for entry in (old, new)}
        if (new and not document.files[new.file].is_present) or (
            len(locs) > 1 and any(loc.endswith(names) for loc in locs)
        ):
            return True
    return False


def _with_a_file_named(working: WorkingCopy, typed_name: str, frame: Frame) -> tuple[FilePlan, int]:
    """A plan that lists an empty file, and that file's number. A removed file of that name comes back."""
    document, name = working.document, _checked(typed_name)
    known = next(
        (number for number, file in enumerate(document.files) if file.name.casefold() == name.casefold()), None
    )
    if known in document.present_files or _rows_ending_in(document, name):
        raise SitemapError(tr("The index has a file {name} already.", name=quoted(name)))
    is_still_ours = known in working.as_saved.present_files  # once its removal is saved, it is only a file on the disk
    if not is_still_ours and working.source.path and stamp_of(working.source.path.parent / name):
        raise SitemapError(tr("There is a file {name} in the index's folder already.", name=quoted(name)))
    if known is not None:
        change = Change((Relist(known, is_removed=False),)) + replace_frame(document, known, frame)
        return FilePlan(change, document), known
    newcomer = SitemapFile(frame, name=name, address=working.address and _address_for(working, name))
    change = Change((Relist(len(document.files), is_removed=False),))
    return FilePlan(change, document.with_a_file_to_come(newcomer), newcomer), len(document.files)


def _checked(typed_name: str) -> str:
    name = typed_name.strip()
    if not _NAME.fullmatch(name):
        raise SitemapError(tr("Give a name of letters, digits and hyphens, such as sitemap-blog.xml."))
    return name if name.lower().endswith((".xml", ".xml.gz")) else f"{name}.xml"


def _rows_ending_in(document: Document, name: str) -> list[int]:
    """The index's rows for a file of this name, but not for a namesake in a folder below."""
    deeper = tuple(f"/{file.name}" for file in document.files if file.name.endswith(f"/{name}"))
    locs = ((row, document.entries[row].loc or "") for row in document.rows_of(0))
    paths = ((row, unquote(urls.path_of(loc))) for row, loc in locs if "?" not in loc)
    return [row for row, path in paths if path.endswith(f"/{name}") and not path.endswith(deeper)]


def _rows_listing(document: Document, file: int) -> list[int]:
    listed = document.files[file]
    by_address = [row for row in document.rows_of(0) if listed.address and document.entries[row].loc == listed.address]
    rows = by_address or _rows_ending_in(document, listed.name)
    if len({entry.loc for entry in document.at(rows)}) > 1:
        raise SitemapError(
            tr("The index lists several addresses that end in {name}. Edit its rows by hand.", name=quoted(listed.name))
        )
    return rows


def _beside(address: str, its_name: str, name: str) -> str:
    """The address of the file `name`, given that of another. Both names are paths from the index's folder."""
    return address.partition("?")[0].rsplit("/", its_name.count("/") + 1)[0] + f"/{quote(name)}"


def _address_for(working: WorkingCopy, name: str) -> str:
    """Beside the index, or if its own address is unknown, in the folder that it gives its other sitemaps."""
    document = working.document
    if working.address:
        return urls.folder_of(working.address) + quote(name)
    for file in document.files_of(Kind.URLSET).values():
        for entry in document.at(_rows_ending_in(document, file.name)):
            return _beside(entry.loc or "", file.name, name)
    return f"{working.site or ''}/{quote(name)}"
