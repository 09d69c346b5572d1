"""What a format provides: a way to read it, a way to write it, or both."""

from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from editor.base.progress import Progress
from editor.formats.common.read_result import ReadResult
from editor.formats.tables.table import Table
from editor.model.document import Document

# A Table still needs its columns mapped, which the window lets the user correct.
Loaded = ReadResult | Table


class TextReader(NamedTuple):
    """Reads a format that is text, from UTF-8. It goes by the content, since file names are too often wrong."""

    recognises: Callable[[bytes], bool]
    read: Callable[[bytes, Progress], Loaded]


class BinaryReader(NamedTuple):
    """Reads a format that is not text. It is given the encoding that the user named, for any text inside."""

    recognises: Callable[[bytes], bool]
    read: Callable[[bytes, str | None, Progress], Loaded]


class WriteOptions(NamedTuple):
    """What a Writer is told besides the Document."""

    front_matter: str = ""  # of the XML file that is being replaced
    with_extensions: bool = False  # whether a table gets columns for images and alternates
    titles: Mapping[str, str] = MappingProxyType({})  # of the pages whose titles are known, by their URLs


class Writer(NamedTuple):
    """Writes a format. Listing it is enough for `--to` and the Export dialog to offer it."""

    name: str  # for `--to`, so it never changes
    ending: str
    title: str
    chunks: Callable[[Document, WriteOptions, Progress], Iterator[bytes]]
    left_out: Callable[[Document, WriteOptions], list[str]]  # what the format can't carry, in sentences for the user
