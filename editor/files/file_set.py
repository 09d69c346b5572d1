"""Several files as one Document: an index with its children, or files that are opened together."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from typing import NamedTuple, Self

from editor.files.disk import Stamp
from editor.files.file_source import FileSource
from editor.formats.common.read_result import ReadResult
from editor.model.document import Document
from editor.model.entry import with_column


class OpenedFile(NamedTuple):
    """One file as it was read, from the disk or from the web."""

    reading: ReadResult
    path: Path | None = None  # None for one from the web
    stamp: Stamp | None = None  # taken before it was read, so that a change meanwhile is noticed
    is_listed: bool = False  # it came with an index

    @property
    def label(self) -> str:
        return str(self.path or self.reading.document.files[0].address)


class FileSet(NamedTuple):
    """Files that were read as one Document, with what the user should know about the reading."""

    document: Document
    members: list[OpenedFile]  # one for each of the document's files
    notices: list[str]

    @classmethod
    def of(cls, members: list[OpenedFile], notices: list[str]) -> Self:
        """Joins the members. Each file from the disk is named by its path relative to the first file's folder."""
        for member in members:
            if member.path and members[0].path:
                member.reading.document.files[0].name = _name_from(members[0].path.parent, member.path)
        documents = [member.reading.document for member in members]
        return cls(joined(documents) if len(members) > 1 else documents[0], members, notices)

    @property
    def sources(self) -> list[FileSource]:
        return [FileSource.of(one.reading, one.path, one.stamp, is_listed=one.is_listed) for one in self.members]


def joined(documents: Iterable[Document]) -> Document:
    """Joins single-file documents into one. Their entries are changed in place to carry their new file number."""
    whole = Document([], [])
    for number, document in enumerate(documents):
        whole.files.append(replace(document.files[0]))
        if number:  # in place, or a large site would be held twice
            document.entries[:] = with_column(document.entries, "file", repeat(number))
        whole.entries += document.entries
    return whole


def _name_from(folder: Path, path: Path) -> str:
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()
