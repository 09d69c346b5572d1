"""How commands read their input, write their output, and say what they noticed on the way."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from editor.base.errors import SitemapError
from editor.base.progress import no_progress
from editor.base.words import counted
from editor.cli.flags import Source
from editor.files.atomic_write import write_all
from editor.files.disk import is_same_file
from editor.files.file_reader import read_file
from editor.files.file_set import FileSet, OpenedFile, with_children
from editor.files.file_source import FileSource
from editor.formats import writer
from editor.formats.common.read_result import NeedsDateOrder, NeedsSite, ReadOptions, ReadResult
from editor.formats.format_list import WRITERS
from editor.model.document import Document
from editor.working.save_plan import Output, guarded_chunks

INTERRUPTED = 130
_REPAIRS_LISTED = 20


def say(note: str) -> None:
    """Notes go to standard error once the command has succeeded, so that a refusal stays one line."""
    click.get_current_context().obj.append(note)


@contextmanager
def naming(path: Source) -> Iterator[None]:
    """Puts the file's name before a refusal, and the flag that answers it after."""
    try:
        yield
    except NeedsDateOrder as refusal:
        raise SitemapError(f"{path}: {refusal} Add --date-order dmy or --date-order mdy.") from refusal
    except NeedsSite as refusal:
        raise SitemapError(f"{path}: {refusal} Add --base-url URL.") from refusal
    except SitemapError as refusal:
        raise SitemapError(f"{path}: {refusal}") from refusal


def read(path: Source, options: ReadOptions, *, children: bool = False) -> FileSet:
    with naming(path):
        site = _fetch(path, options, children) if isinstance(path, str) else _read_file(path, options, children)
    for notice in site.notices:
        say(f"{path}: {notice}")
    return site


def _read_file(path: Path, options: ReadOptions, children: bool) -> FileSet:
    reading = read_file(path, options)
    if children:
        return with_children(path, reading, options)
    return FileSet(reading.document, [OpenedFile(path, reading)], reading.notices)


def _fetch(address: str, options: ReadOptions, children: bool) -> FileSet:
    from editor.cli.online import connected
    from editor.web.discovery import open_address

    site = connected(lambda client, progress: open_address(client, address, options, progress, children=children))
    if not children and len(site.members) > 1:
        raise SitemapError(
            f"The site has {len(site.members):,} sitemap files. Name one, such as {site.members[0].label}."
        )
    return site


def read_and_tell(path: Source, options: ReadOptions, *, children: bool = False) -> FileSet:
    """Reads files that are about to be rewritten, and lists their repairs: the first of each kind at least."""
    site = read(path, options, children=children)
    for member in site.members:
        file, reading = member.label, member.reading
        kinds: set[str] = set()
        for number, repair in enumerate(reading.repairs):
            if number < _REPAIRS_LISTED or repair.kind not in kinds:
                say(f"{file}:{repair.line}: repair {repair.kind}: {repair.message}")
            kinds.add(repair.kind)
        if len(reading.repairs) > _REPAIRS_LISTED:
            say(f"{file}: {counted(len(reading.repairs), 'repair')} in all. `sitemap-cli check` lists them.")
    return site


def format_for(output: str, target: writer.Format | None) -> writer.Format:
    found = target or ("xml" if output == "-" else writer.format_of(Path(output)))
    if found is None:
        endings = ", ".join(dict.fromkeys(known.ending for known in WRITERS.values()))
        raise SitemapError(f"“{output}” doesn't end in {endings} or .gz. Name its format with --to.")
    return found


def _is_read_in_part(reading: ReadResult) -> bool:
    if reading.is_xml:
        return bool(reading.document.files[0].children)
    return bool(reading.notices) or reading.kind == "feed"


def write(
    files: Mapping[Path, Document],
    target: writer.Format,
    sources: Sequence[OpenedFile],
    *,
    with_extensions: bool = False,
) -> None:
    """The path `-` is standard output."""
    outputs = []
    for path, document in files.items():
        if any(source and is_same_file(source, path) and _is_read_in_part(reading) for source, reading in sources):
            raise SitemapError(f"{path}: Writing over it would lose the parts that were not read. Choose another name.")
        outputs.append(Output(document, path, target, writer.is_gzip_name(path), with_extensions))
        for note in writer.left_out(document, target, with_extensions=with_extensions):
            say(note)
    chunks = guarded_chunks(outputs, [FileSource.of(reading, source, None) for source, reading in sources], no_progress)
    if Path("-") in chunks:
        sys.stdout.buffer.writelines(chunks[Path("-")])
        sys.stdout.buffer.flush()
    else:
        write_all(chunks)
