"""Opens files from the disk as one Document."""

from collections.abc import Sequence
from pathlib import Path

from editor.base.errors import SitemapError
from editor.base.progress import Progress, in_stages, no_progress
from editor.files.file_reader import read_file
from editor.files.file_set import FileSet, OpenedFile
from editor.files.index_children import with_children
from editor.formats.common import limits
from editor.formats.common.read_result import ReadOptions


def open_file(path: Path, options: ReadOptions, progress: Progress = no_progress, *, children: bool = True) -> FileSet:
    """Opens one file. If it is an index, its sitemaps are opened too, unless `children` is false."""
    opened = read_file(path, options, progress)
    return with_children(opened, options, progress) if children else FileSet.of([opened], opened.reading.notices)


def open_together(paths: Sequence[Path], options: ReadOptions, progress: Progress = no_progress) -> FileSet:
    """Opens several files as one Document, indexes first. A file that is named twice is read once."""
    members: dict[Path, OpenedFile] = {}
    notices: list[str] = []
    for path, part in in_stages(paths, progress):
        if path.resolve() not in members:
            try:
                opened = with_children(read_file(path, options, part, spare_utf8=True), options, part)
            except SitemapError as refusal:
                raise SitemapError(f"{path.name}: {refusal}") from refusal
            members |= {member.path.resolve(): member for member in opened.members if member.path}
            notices += opened.notices
            limits.check_entries(sum(len(member.reading.document.entries) for member in members.values()))
    return FileSet.of(sorted(members.values(), key=lambda member: member.reading.kind != "index"), notices)
