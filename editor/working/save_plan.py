"""Which files Save writes, and the writing itself. It runs in the background, so it asks nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from editor.base.errors import SitemapError
from editor.base.progress import Progress, in_stages
from editor.files import originals
from editor.files.atomic_write import make_folders, protect_code, write_all
from editor.files.disk import is_same_file, stamp_of
from editor.files.file_set import child_path
from editor.files.file_source import FileSource
from editor.files.public_addresses import within_a_folder
from editor.formats import writer
from editor.model import dates
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import after, set_values
from editor.model.protocol import Kind

INDEX_DATES = "Update the index's dates"


class Output(NamedTuple):
    document: Document  # of one file
    path: Path
    format: writer.Format = "xml"
    compressed: bool = False
    with_extensions: bool = False


class Saved(NamedTuple):
    sources: list[FileSource]
    written: list[Path]
    index_dates: Change
    notes: list[str]


def guarded_chunks(
    outputs: Sequence[Output], sources: Sequence[FileSource], progress: Progress
) -> dict[Path, Iterable[bytes]]:
    """Refuses to replace a file that holds code, and gives a file's front matter back to it."""
    templates = [source.path for source in sources if source.holds_code and source.path]
    files: dict[Path, Iterable[bytes]] = {}
    for (document, path, target, compressed, with_extensions), part in in_stages(outputs, progress):
        own = _origin_at(path, sources)
        if own is None or own.holds_code:
            protect_code(path, templates)
        front_matter = own.front_matter if own and target == "xml" else ""
        files[path] = writer.file_chunks(
            document, target, part, compressed=compressed, front_matter=front_matter, with_extensions=with_extensions
        )
    return files


def write_guarded(outputs: Sequence[Output], sources: Sequence[FileSource], progress: Progress) -> None:
    """Also puts a damaged original aside before it is written over."""
    files = guarded_chunks(outputs, sources, progress)
    for path in files:
        if (own := _origin_at(path, sources)) and own.is_damaged_on_disk:
            originals.keep(path)
    write_all(files)


def _origin_at(path: Path, sources: Sequence[FileSource]) -> FileSource | None:
    return next((source for source in sources if source.path and is_same_file(source.path, path)), None)


def places(document: Document, sources: Sequence[FileSource], first: Path) -> list[Path]:
    """Where each file goes if the first goes to `first`: the others keep their places beside it."""
    stays = sources[0].path is not None and sources[0].path.parent == first.parent
    others = zip(document.files[1:], sources[1:], strict=True)
    return [
        first,
        *(
            source.path if stays and source.path else first.parent / within_a_folder(file.name)
            for file, source in others
        ),
    ]


def save(
    document: Document, sources: Sequence[FileSource], paths: Sequence[Path], edited: Sequence[int], progress: Progress
) -> Saved:
    """Writes the files that were edited or go elsewhere, and last the indexes that list them, with new dates."""
    if len(set(paths)) < len(paths):
        raise SitemapError("Two of the open files would get the same name. Save them where they are, or use Export.")
    due = {*edited, *(file for file, source in enumerate(sources) if source.path != paths[file] or source.is_gone)}
    dating = index_dates(document, sources, edited)
    document = after(document, dating) if dating else document
    due |= {new.file for _, entries in dating.replacements() for new in entries}
    order = sorted(due, key=lambda file: document.files[file].frame.kind is Kind.INDEX)
    outputs = {file: _output(document, file, sources[file], paths[file]) for file in order}
    make_folders(output.path for output in outputs.values())
    write_guarded(list(outputs.values()), sources, progress)
    saved = [_as_saved(source, outputs[file]) if file in outputs else source for file, source in enumerate(sources)]
    return Saved(
        saved,
        [output.path for output in outputs.values()],
        dating,
        [note for output in outputs.values() for note in writer.left_out(output.document, output.format)],
    )


def index_dates(document: Document, sources: Sequence[FileSource], edited: Sequence[int]) -> Change:
    """Gives the edited files a new date in the indexes that list them."""
    children = [file for file in edited if sources[file].kind != "index"]
    paths, addresses = {sources[file].path for file in children}, {document.files[file].address for file in children}
    rows = [
        row
        for file, source in enumerate(sources)
        if source.kind == "index" and children
        for row in document.rows_of(file)
        if (loc := document.entries[row].loc)
        and (loc in addresses or (source.path and child_path(source.path, loc) in paths - {None}))
    ]
    return set_values(document, rows, "lastmod", [dates.now()] * len(rows))


def _output(document: Document, file: int, source: FileSource, path: Path) -> Output:
    if file and source.path and source.kind in ("feed", "table"):
        raise SitemapError(
            f"“{source.name}” is a {source.kind}, which Save can't write. Undo its changes, or use Export."
        )
    compressed = source.compressed if file or path == source.path else writer.is_gzip_name(path)
    return Output(document.only(file), path, "txt" if file and source.kind == "text" else "xml", compressed)


def _as_saved(source: FileSource, output: Output) -> FileSource:
    is_index = output.document.kind is Kind.INDEX
    saved = FileSource(
        output.path, stamp_of(output.path), "index" if is_index else "urlset", output.compressed, repairs=source.repairs
    )
    saved = replace(saved, front_matter=source.front_matter) if output.path == source.path else saved
    return replace(saved, kind="text") if output.format == "txt" else saved
