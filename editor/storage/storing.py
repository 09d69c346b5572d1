"""Which files Save writes, and the writing itself. It runs in the background, so it asks nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from editor.base.errors import SitemapError
from editor.base.progress import Progress, in_stages
from editor.formats import writing
from editor.formats.addresses import within_a_folder
from editor.formats.saving import is_same_file, make_folders, protect_code, write_all
from editor.formats.sites import child_path
from editor.model import dates
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import after, set_values
from editor.model.protocol import Kind
from editor.storage import originals
from editor.storage.origin import Origin, stamp_of

INDEX_DATES = "Update the index's dates"


class Output(NamedTuple):
    document: Document  # of one file
    path: Path
    format: writing.Format = "xml"
    compressed: bool = False
    with_extensions: bool = False


class Saved(NamedTuple):
    origins: list[Origin]
    written: list[Path]
    index_dates: Change
    notes: list[str]


def guarded_chunks(
    outputs: Sequence[Output], origins: Sequence[Origin], progress: Progress
) -> dict[Path, Iterable[bytes]]:
    """Refuses to replace a file that holds code, and gives a file's front matter back to it."""
    templates = [origin.path for origin in origins if origin.holds_code and origin.path]
    files: dict[Path, Iterable[bytes]] = {}
    for (document, path, target, compressed, with_extensions), part in in_stages(outputs, progress):
        own = _origin_at(path, origins)
        if own is None or own.holds_code:
            protect_code(path, templates)
        front_matter = own.front_matter if own and target == "xml" else ""
        files[path] = writing.file_chunks(
            document, target, part, compressed=compressed, front_matter=front_matter, with_extensions=with_extensions
        )
    return files


def write_guarded(outputs: Sequence[Output], origins: Sequence[Origin], progress: Progress) -> None:
    """Also puts a damaged original aside before it is written over."""
    files = guarded_chunks(outputs, origins, progress)
    for path in files:
        if (own := _origin_at(path, origins)) and own.is_damaged_on_disk:
            originals.keep(path)
    write_all(files)


def _origin_at(path: Path, origins: Sequence[Origin]) -> Origin | None:
    return next((origin for origin in origins if origin.path and is_same_file(origin.path, path)), None)


def places(document: Document, origins: Sequence[Origin], first: Path) -> list[Path]:
    """Where each file goes if the first goes to `first`: the others keep their places beside it."""
    stays = origins[0].path is not None and origins[0].path.parent == first.parent
    others = zip(document.files[1:], origins[1:], strict=True)
    return [
        first,
        *(
            origin.path if stays and origin.path else first.parent / within_a_folder(file.name)
            for file, origin in others
        ),
    ]


def save(
    document: Document, origins: Sequence[Origin], paths: Sequence[Path], edited: Sequence[int], progress: Progress
) -> Saved:
    """Writes the files that were edited or go elsewhere, and last the indexes that list them, with new dates."""
    if len(set(paths)) < len(paths):
        raise SitemapError("Two of the open files would get the same name. Save them where they are, or use Export.")
    due = {*edited, *(file for file, origin in enumerate(origins) if origin.path != paths[file] or origin.is_gone)}
    dating = index_dates(document, origins, edited)
    document = after(document, dating) if dating else document
    due |= {new.file for _, entries in dating.replacements() for new in entries}
    order = sorted(due, key=lambda file: document.files[file].frame.kind is Kind.INDEX)
    outputs = {file: _output(document, file, origins[file], paths[file]) for file in order}
    make_folders(output.path for output in outputs.values())
    write_guarded(list(outputs.values()), origins, progress)
    saved = [_as_saved(origin, outputs[file]) if file in outputs else origin for file, origin in enumerate(origins)]
    return Saved(
        saved,
        [output.path for output in outputs.values()],
        dating,
        [note for output in outputs.values() for note in writing.left_out(output.document, output.format)],
    )


def index_dates(document: Document, origins: Sequence[Origin], edited: Sequence[int]) -> Change:
    """Gives the edited files a new date in the indexes that list them."""
    children = [file for file in edited if origins[file].kind != "index"]
    paths, addresses = {origins[file].path for file in children}, {document.files[file].address for file in children}
    rows = [
        row
        for file, origin in enumerate(origins)
        if origin.kind == "index" and children
        for row in document.rows_of(file)
        if (loc := document.entries[row].loc)
        and (loc in addresses or (origin.path and child_path(origin.path, loc) in paths - {None}))
    ]
    return set_values(document, rows, "lastmod", [dates.now()] * len(rows))


def _output(document: Document, file: int, origin: Origin, path: Path) -> Output:
    if file and origin.path and origin.kind in ("feed", "table"):
        raise SitemapError(
            f"“{origin.name}” is a {origin.kind}, which Save can't write. Undo its changes, or use Export."
        )
    compressed = origin.compressed if file or path == origin.path else writing.is_gzip_name(path)
    return Output(document.only(file), path, "txt" if file and origin.kind == "text" else "xml", compressed)


def _as_saved(origin: Origin, output: Output) -> Origin:
    is_index = output.document.kind is Kind.INDEX
    saved = Origin(
        output.path, stamp_of(output.path), "index" if is_index else "urlset", output.compressed, repairs=origin.repairs
    )
    saved = replace(saved, front_matter=origin.front_matter) if output.path == origin.path else saved
    return replace(saved, kind="text") if output.format == "txt" else saved
