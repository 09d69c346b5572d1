"""The `history` command."""

import json
import sys
from datetime import datetime
from pathlib import Path

import click

from editor.base.errors import SitemapError
from editor.base.words import counted, local_time, shortened
from editor.cli import flags, inputs
from editor.cli.notes import say
from editor.files.disk import make_folders
from editor.files.guarded_write import Purpose, write_files
from editor.files.public_addresses import within_a_folder
from editor.formats.common.read_result import ReadOptions
from editor.memory.history import Version
from editor.memory.snapshot import Snapshot
from editor.memory.store import SitemapMemory, memory_at, memory_of
from editor.operations.exchange.unattended_save import STANDARD_OUTPUT, refuse_strangers


@click.command()
@click.argument("path", metavar="IN", type=flags.LOCATION)
@click.option("--json", "as_json", is_flag=True, help="Print the versions as JSON.")
@click.option("--restore", "number", metavar="NUMBER", type=int, help="Write this version's exact bytes to OUT.")
@click.option("-o", "--output", metavar="OUT", help="The file to write, or - for standard output.")
@flags.reader_options
def history(path: flags.Location, as_json: bool, number: int | None, output: str | None, options: ReadOptions) -> int:
    """List the kept versions of a sitemap, or get one back."""
    if (number is None) != (output is None) or (as_json and output):
        raise click.UsageError("Give --restore NUMBER together with -o OUT, and without --json.")
    memory = _memory_for(path, options)
    versions = memory.history().versions[::-1] if memory else []
    if output is None:
        _list(versions, as_json)
    elif memory and (wanted := next((version for version in versions if version.number == number), None)):
        _write(memory.contents_of(wanted), Path(output))
    else:
        raise SitemapError(f"{path}: It has no version {number}. `sitemap-cli history` lists those that are kept.")
    return 0


def _memory_for(path: flags.Location, options: ReadOptions) -> SitemapMemory | None:
    """A file that is gone, empty or unreadable is known by its path alone. That is when a version is most wanted."""
    try:
        opened = inputs.read_quietly(path, options, children=True)
    except SitemapError:
        if isinstance(path, Path) and (memory := memory_at(path, say)):
            return memory
        raise
    if isinstance(path, Path) and not opened.document.entries:
        return memory_at(path, say)
    return memory_of(Snapshot(opened.document, opened.sources, is_saved=False).place, say)


def _list(versions: list[Version], as_json: bool) -> None:
    if as_json:
        listed = [
            {
                "number": version.number,
                "time": datetime.fromtimestamp(version.time).astimezone().isoformat(timespec="seconds"),
                "urls": version.urls,
                "saved": version.is_saved,
            }
            for version in versions
        ]
        click.echo(json.dumps({"versions": listed}, indent=2))
        return
    for version in versions:
        origin = "saved" if version.is_saved else "changed outside"
        click.echo(f"{version.number:>4}  {local_time(version.time)}  {counted(version.urls, 'URL')}, {origin}")
    if not versions:
        say("No version of this sitemap is kept. Open it in the window, or use `edit --keep`.")


def _write(contents: dict[str, bytes], output: Path) -> None:
    """The sitemaps of an index go beside it."""
    (_, first), *others = contents.items()
    if output == STANDARD_OUTPUT and others:
        raise SitemapError("That version is several files, so OUT must name its index.")
    if output == STANDARD_OUTPUT:
        sys.stdout.buffer.write(first)
        sys.stdout.buffer.flush()
        return
    files = {output.parent / within_a_folder(name): [data] for name, data in others}
    if output in files:
        raise SitemapError(f"One of that version's sitemaps is called {output.name}. Give its index another name.")
    refuse_strangers(output, files)
    make_folders(files)
    write_files({**files, output: [first]}, purpose=Purpose.SAVE)
    say(f"Wrote {shortened(', '.join(map(str, [output, *files])), 300)}.")
