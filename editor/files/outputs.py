"""Pairs documents with the paths and formats that they are written in, and produces their bytes."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from editor.base.progress import Progress, in_stages, no_progress
from editor.files.file_source import FileSource, sources_at
from editor.formats import writer
from editor.model.document import Document


class Output(NamedTuple):
    """A document of one file, with the place and the format that it is to be written in."""

    document: Document
    path: Path
    format: writer.Format = "xml"
    compressed: bool = False
    with_extensions: bool = False
    titles: Mapping[str, str] | None = None  # of the pages, by their URLs

    @property
    def left_out(self) -> list[str]:
        """What its format can't carry, in sentences for the user."""
        return writer.left_out(self.document, self.format, with_extensions=self.with_extensions)


def contents_of(
    outputs: Sequence[Output], sources: Sequence[FileSource], progress: Progress = no_progress
) -> dict[Path, Iterable[bytes]]:
    """The bytes for each path, made as they are written. An open file that is replaced gets its front matter back."""
    contents: dict[Path, Iterable[bytes]] = {}
    open_files = sources_at((output.path for output in outputs), sources)
    for output, part in in_stages(outputs, progress):
        replaced = open_files.get(output.path)
        contents[output.path] = writer.file_chunks(
            output.document,
            output.format,
            part,
            compressed=output.compressed,
            front_matter=replaced.front_matter_to_keep if replaced else "",
            with_extensions=output.with_extensions,
            titles=output.titles,
        )
    return contents
