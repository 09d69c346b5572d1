"""A kept version as a document, to compare with or to restore."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import repeat

from editor.base.progress import Progress, in_stages, no_progress
from editor.files.file_set import joined
from editor.files.public_addresses import within_a_folder
from editor.formats.common.read_result import ReadOptions, ReadResult
from editor.formats.loader import load_bytes, mapped
from editor.memory.snapshot import Snapshot
from editor.model.change import Change
from editor.model.document import Document
from editor.model.entry import Entry, with_column
from editor.model.net_change import change_between, with_ids_of
from editor.model.protocol import Kind
from editor.operations.rows.adoption import restyled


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
    on_disk = in_the_files_of(snapshot.document, document_of(snapshot.contents, progress))
    return change_between(on_disk, snapshot.document)


def has_the_files_of(document: Document, other: Document) -> bool:
    return _counterparts(document, other).keys() == set(range(len(other.files))) and len(other.files) == len(
        document.files
    )


def in_the_files_of(document: Document, other: Document) -> Document:
    """Another state of the sitemap as it would stand in the open files, with their entries' ids.

    If it had other files, the index stays as it is now, and the pages of a file that is gone go to the last one.
    """
    counterparts, is_alike = _counterparts(document, other), has_the_files_of(document, other)
    frames = [file.frame for file in document.files]
    entries: list[list[Entry]] = [
        document.at(document.rows_of(number)) if frame.kind is Kind.INDEX else [] for number, frame in enumerate(frames)
    ]
    strays: list[Entry] = []
    for number, file in enumerate(other.files):
        own = other.at(other.rows_of(number))
        if number in counterparts and (is_alike or file.frame.kind is Kind.URLSET):
            home = counterparts[number]
            frames[home], entries[home] = file.frame, with_column(own, "file", repeat(home))
        elif file.frame.kind is Kind.URLSET is document.kind:
            strays += own
    frames[-1], adopted = restyled(other, strays, frames[-1], len(frames) - 1)
    entries[-1] += adopted
    parts = [
        Document.of(frame, with_column(own, "file", repeat(0))) for frame, own in zip(frames, entries, strict=True)
    ]
    result = joined(parts)
    files = [
        replace(file, frame=made.frame, entry_count=made.entry_count, entry_bytes=made.entry_bytes)
        for file, made in zip(document.files, result.files, strict=True)
    ]
    return Document(files, with_ids_of(document.entries, result.entries))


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
