"""A kept version as a document, to compare with or to restore."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import repeat
from urllib.parse import unquote

from editor.base.progress import Progress, in_stages, no_progress
from editor.files.file_set import joined
from editor.files.public_addresses import within_a_folder
from editor.formats.common.read_result import ReadOptions, ReadResult
from editor.formats.loader import load_bytes, mapped
from editor.memory.snapshot import Snapshot
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import after, remove_rows
from editor.model.entry import with_column
from editor.model.net_change import change_between, with_ids_of
from editor.model.protocol import Kind
from editor.model.values.urls import path_of
from editor.operations.rows.adoption import adopt


def readings_of(contents: Mapping[str, bytes], progress: Progress = no_progress) -> dict[str, ReadResult]:
    readings = {}
    for (name, data), part in in_stages(contents.items(), progress):
        readings[name] = mapped(load_bytes(data, None, part), ReadOptions())
        readings[name].document.files[0].name = name
    return readings


def document_of(contents: Mapping[str, bytes], progress: Progress = no_progress) -> Document:
    return joined(reading.document for reading in readings_of(contents, progress).values())


def change_since_the_disk(snapshot: Snapshot, progress: Progress = no_progress) -> Change:
    """How a document whose history is lost came from its files."""
    on_disk = in_the_files_of(snapshot.document, document_of(snapshot.contents(), progress))
    return change_between(on_disk, snapshot.document)


def has_other_files(other: Document, document: Document) -> bool:
    """Whether another state of the sitemap has files that are not open."""
    return len(_counterparts(document, other)) < len(other.files)


def in_the_files_of(document: Document, other: Document) -> Document:
    """Another state of the sitemap as it would stand in the open files, with their entries' ids.

    The pages of a file that is not open go to another, and the index lists that file no longer.
    """
    counterparts = _counterparts(document, other)
    parts = [Document.of(file.frame) for file in document.files]
    for number, own in counterparts.items():
        parts[own] = _alone(other, number)
    absent = [number for number in range(len(other.files)) if number not in counterparts]
    homes = [own for own in sorted(counterparts.values()) if parts[own].kind is Kind.URLSET]
    if document.frame.kind is Kind.INDEX:
        names = tuple(f"/{within_a_folder(other.files[number].name)}" for number in absent)
        rows = [row for row, entry in enumerate(parts[0].entries) if unquote(path_of(entry.loc)).endswith(names)]
        parts[0] = after(parts[0], remove_rows(parts[0], rows)) if homes else _alone(document, 0)
    strays = [entry for entry in other.entries if entry.file in absent and other.frame_of(entry).kind is Kind.URLSET]
    if strays and document.kind is Kind.URLSET:
        home = parts[homes[-1] if homes else max(document.present_files)]
        home.apply(adopt(home, other, strays))
    result = joined(parts)
    files = [
        replace(file, frame=made.frame, entry_count=made.entry_count, entry_bytes=made.entry_bytes)
        for file, made in zip(document.files, result.files, strict=True)
    ]
    for number, file in enumerate(files):
        if file.was_relisted and homes:  # so a file that came or went in this window goes or comes again
            file.is_removed = number not in counterparts.values()
    return Document(files, with_ids_of(document.entries, result.entries))


def _alone(document: Document, file: int) -> Document:
    return Document(
        [replace(document.files[file])], with_column(document.at(document.rows_of(file)), "file", repeat(0))
    )


def _counterparts(document: Document, other: Document) -> dict[int, int]:
    """For each of the other's files, the open file of its name. The first files go together whatever their names."""
    by_name = {within_a_folder(file.name): number for number, file in enumerate(document.files) if number}
    found = {
        number: by_name.get(within_a_folder(file.name)) if number else 0 for number, file in enumerate(other.files)
    }
    return {
        number: own
        for number, own in found.items()
        if own is not None and document.files[own].frame.kind is other.files[number].frame.kind
    }
