"""The options and the handling that commands share for their input and output files."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from editor.checks.catalogue import RULES_BY_NAME
from editor.formats import loading, writing
from editor.formats.reading import NeedsDateOrder, NeedsSite, Reading, ReadOptions
from editor.formats.saving import is_same_file, protect_code, write_all
from editor.formats.sites import Member, Site, with_children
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


def read(path: Path, options: ReadOptions, *, children: bool = False) -> Site:
    with naming(path):
        reading = loading.read(path, options)
        site = (
            with_children(path, reading, options)
            if children
            else Site(reading.document, [Member(path, reading)], reading.notices)
        )
    for notice in site.notices:
        say(f"{path}: {notice}")
    return site


def read_and_tell(path: Path, options: ReadOptions, *, children: bool = False) -> Site:
    """Reads files that are about to be rewritten, and lists their repairs: the first of each kind at least."""
    site = read(path, options, children=children)
    for file, reading in site.members:
        kinds: set[str] = set()
        for number, repair in enumerate(reading.repairs):
            if number < _REPAIRS_LISTED or repair.kind not in kinds:
                say(f"{file}:{repair.line}: repair {repair.kind}: {repair.message}")
            kinds.add(repair.kind)
        if len(reading.repairs) > _REPAIRS_LISTED:
            say(f"{file}: {counted(len(reading.repairs), 'repair')} in all. `sitemap-cli check` lists them.")
    return site


def format_for(output: str, target: writing.Format | None) -> writing.Format:
    found = target or ("xml" if output == "-" else writing.format_of(Path(output)))
    if found is None:
        raise Refusal(f"“{output}” doesn't end in .xml, .gz, .csv, .txt or .xlsx. Name its format with --to.")
    return found


def _is_read_in_part(reading: Reading) -> bool:
    if reading.is_xml:
        return bool(reading.document.files[0].children)
    return bool(reading.notices) or reading.kind == "feed"


def write(
    files: Mapping[Path, Document], target: writing.Format, sources: Sequence[Member], *, with_extensions: bool = False
) -> None:
    """The path `-` is standard output."""
    chunks = {}
    for path, document in files.items():
        own = next((reading for source, reading in sources if is_same_file(source, path)), None)
        if own and _is_read_in_part(own):
            raise Refusal(f"{path}: Writing over it would lose the parts that were not read. Choose another name.")
        front_matter = own.front_matter if own and target == "xml" else ""
        protect_code(path, [source for source, reading in sources if reading.holds_code])
        chunks[path] = writing.file_chunks(
            document,
            target,
            compressed=writing.is_gzip_name(path),
            front_matter=front_matter,
            with_extensions=with_extensions,
        )
        for note in writing.left_out(document, target, with_extensions=with_extensions):
            say(note)
    if Path("-") in chunks:
        sys.stdout.buffer.writelines(chunks[Path("-")])
        sys.stdout.buffer.flush()
    else:
        write_all(chunks)
