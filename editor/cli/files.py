"""The options and the handling that commands share for their input and output files."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from editor.checks.catalogue import RULES_BY_NAME
from editor.formats import loading, writing
from editor.formats.reading import NeedsDateOrder, NeedsSite, Reading, ReadOptions
from editor.formats.saving import is_same_file, protect_code, write_atomically
from editor.model.dates import DateOrder
from editor.model.document import Document
from editor.model.urls import site_address
from editor.model.words import counted
from editor.model.work import Refusal

T = TypeVar("T")
Command = Callable[..., T]

INPUT = click.Path(path_type=Path, readable=False)
_REPAIRS_LISTED = 20


def _site(_context: click.Context, _parameter: click.Parameter, text: str | None) -> str | None:
    if text is not None and site_address(text) is None:
        raise click.BadParameter("Give a web address such as https://www.example.com.")
    return text and site_address(text)


def _rule_names(_context: click.Context, _parameter: click.Parameter, names: Sequence[str]) -> Sequence[str]:
    for name in names:
        if name not in RULES_BY_NAME:
            raise click.BadParameter(f"There is no rule “{name}”. `sitemap-cli rules` lists them.")
    return names


def reader_options(command: Command[T]) -> Command[T]:
    """Gives the command its reader flags as one `options` argument."""

    @click.option("--encoding", metavar="NAME", help="Read the file in this encoding, such as euc-kr.")
    @click.option(
        "--base-url", metavar="URL", callback=_site, help="The site's address. Guessed from the URLs if absent."
    )
    @click.option(
        "--date-order", type=click.Choice(["dmy", "mdy"]), help="Whether 03/04 has the day or the month first."
    )
    @click.option("--all-rows", is_flag=True, help="Take every row of a crawl export, not just indexable HTML pages.")
    @wraps(command)
    def with_options(
        encoding: str | None, base_url: str | None, date_order: DateOrder | None, all_rows: bool, **others: Any
    ) -> T:
        return command(options=ReadOptions(encoding, base_url, date_order, all_rows), **others)

    return with_options


output_option = click.option(
    "-o", "--output", metavar="OUT", required=True, help="The file to write, or - for standard output."
)
format_option = click.option(
    "--to", "target", type=click.Choice(writing.FORMATS), help="The format, if OUT's ending isn't it."
)
ignore_option = click.option(
    "--ignore", metavar="RULE", multiple=True, callback=_rule_names, help="Switch a rule off. May be repeated."
)


def say(note: str) -> None:
    """Notes go to standard error once the command has succeeded, so that a refusal stays one line."""
    click.get_current_context().obj.append(note)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Puts the file's name before a refusal, and the flag that answers it after."""
    try:
        yield
    except NeedsDateOrder as refusal:
        raise Refusal(f"{path}: {refusal} Add --date-order dmy or --date-order mdy.") from refusal
    except NeedsSite as refusal:
        raise Refusal(f"{path}: {refusal} Add --base-url URL.") from refusal
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from refusal


def read(path: Path, options: ReadOptions) -> Reading:
    with naming(path):
        reading = loading.read(path, options)
    for notice in reading.notices:
        say(f"{path}: {notice}")
    return reading


def read_and_tell(path: Path, options: ReadOptions) -> Reading:
    """Reads a file that is about to be rewritten, and lists its repairs: the first of each kind at least."""
    reading = read(path, options)
    firsts = {repair.kind: repair for repair in reversed(reading.repairs)}
    listed = sorted({*reading.repairs[:_REPAIRS_LISTED], *firsts.values()}, key=lambda repair: (repair.line, repair))
    for repair in listed:
        say(f"{path}:{repair.line}: repair {repair.kind}: {repair.message}")
    if len(reading.repairs) > max(len(listed), _REPAIRS_LISTED):
        say(f"{path}: {counted(len(reading.repairs), 'repair')} in all. `sitemap-cli check` lists them.")
    return reading


def write(document: Document, output: str, target: writing.Format | None, sources: dict[Path, Reading]) -> None:
    path = Path(output)
    target = target or ("xml" if output == "-" else writing.format_of(path))
    if target is None:
        raise Refusal(f"“{path.name}” doesn't end in .xml, .gz, .csv, .txt or .xlsx. Name its format with --to.")
    overwritten = next((reading for source, reading in sources.items() if is_same_file(source, path)), None)
    if output != "-":
        protect_code(path, [source for source, reading in sources.items() if reading.holds_code])
    front_matter = overwritten.front_matter if overwritten and target == "xml" else ""
    chunks = writing.file_chunks(document, target, compressed=writing.is_gzip_name(path), front_matter=front_matter)
    if output == "-":
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    else:
        write_atomically(path, chunks)
    for note in writing.left_out(document, target):
        say(note)
