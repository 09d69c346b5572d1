"""The options and the handling that commands share for their input and output files."""

import re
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
from editor.web.addresses import sitemap_address, web_address

T = TypeVar("T")
Command = Callable[..., T]

Source = Path | str  # a file, or an address on the web

INPUT = click.Path(path_type=Path, readable=False)
INTERRUPTED = 130
_REPAIRS_LISTED = 20


class _Parsed(click.ParamType[Any]):
    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name, self._parse = name, parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> object:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except Refusal as refusal:
            self.fail(str(refusal), param, ctx)


SOURCE = _Parsed("file", lambda text: web_address(text) if re.match("https?://", text, re.I) else Path(text))
WEB_URL, SITEMAP_URL = _Parsed("url", web_address), _Parsed("url", sitemap_address)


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
def naming(path: Source) -> Iterator[None]:
    """Puts the file's name before a refusal, and the flag that answers it after."""
    try:
        yield
    except NeedsDateOrder as refusal:
        raise Refusal(f"{path}: {refusal} Add --date-order dmy or --date-order mdy.") from refusal
    except NeedsSite as refusal:
        raise Refusal(f"{path}: {refusal} Add --base-url URL.") from refusal
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from refusal


def read(path: Source, options: ReadOptions, *, children: bool = False) -> Site:
    with naming(path):
        site = _fetch(path, options, children) if isinstance(path, str) else _read_file(path, options, children)
    for notice in site.notices:
        say(f"{path}: {notice}")
    return site


def _read_file(path: Path, options: ReadOptions, children: bool) -> Site:
    reading = loading.read(path, options)
    if children:
        return with_children(path, reading, options)
    return Site(reading.document, [Member(path, reading)], reading.notices)


def _fetch(address: str, options: ReadOptions, children: bool) -> Site:
    from editor.cli.online import connected
    from editor.web.fetching import open_address

    site = connected(lambda client, progress: open_address(client, address, options, progress, children=children))
    if not children and len(site.members) > 1:
        raise Refusal(f"The site has {len(site.members):,} sitemap files. Name one, such as {site.members[0].label}.")
    return site


def read_and_tell(path: Source, options: ReadOptions, *, children: bool = False) -> Site:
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
        own = next((reading for source, reading in sources if source and is_same_file(source, path)), None)
        if own and _is_read_in_part(own):
            raise Refusal(f"{path}: Writing over it would lose the parts that were not read. Choose another name.")
        front_matter = own.front_matter if own and target == "xml" else ""
        protect_code(path, [source for source, reading in sources if source and reading.holds_code])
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
