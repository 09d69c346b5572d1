"""The arguments and flags that several commands take."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from editor.base.errors import SitemapError
from editor.checks.rule_list import RULES_BY_NAME
from editor.files.windows_rules import files_matching
from editor.formats.common.read_result import ReadOptions
from editor.formats.format_list import WRITERS
from editor.model.pages.sites import begins_with_a_host
from editor.model.values.dates import DateOrder
from editor.model.values.urls import is_absolute, site_address
from editor.web.typed_addresses import sitemap_address, web_address

T = TypeVar("T")
Command = Callable[..., T]

Location = Path | str  # a file, or an address on the web


class _Parsed(click.ParamType[Any]):
    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name, self._parse = name, parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> object:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except SitemapError as refusal:
            self.fail(str(refusal), param, ctx)


def _folder_or_site(text: str) -> Location:
    """`example.com` is a site unless a folder has that name."""
    is_a_site = is_absolute(text) or (begins_with_a_host(text) and not Path(text).exists())
    return web_address(text) if is_a_site else Path(text)


def _one_file(text: str) -> Path:
    first, *others = files_matching(Path(text))
    if others:
        raise SitemapError(f"“{text}” matches {len(others) + 1:,} files, and only one can be taken here.")
    return first


def _location(text: str) -> Location:
    return web_address(text) if is_absolute(text) else _one_file(text)


def _locations(text: str) -> Sequence[Location]:
    return [web_address(text)] if is_absolute(text) else files_matching(Path(text))


INPUT = _Parsed("path", _one_file)
LOCATION, LOCATIONS = _Parsed("file", _location), _Parsed("file", _locations)
SITE = _Parsed("site", _folder_or_site)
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


def base_url_option(meaning: str) -> Callable[[Command[T]], Command[T]]:
    return click.option("--base-url", metavar="URL", callback=_site, help=meaning)


def reader_options(command: Command[T]) -> Command[T]:
    """Adds the flags for reading a file to a command, which receives them as one `options` argument."""

    @click.option("--encoding", metavar="NAME", help="Read the file in this encoding, such as euc-kr.")
    @base_url_option("The site's address. Guessed from the URLs if absent.")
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
    "--to", "target", type=click.Choice(list(WRITERS)), help="The format, if OUT's ending isn't it."
)
report_option = click.option(
    "--report",
    "reports",
    metavar="FILE",
    multiple=True,
    type=click.Path(path_type=Path, dir_okay=False),
    help="Also write a report: .html, .pdf, .csv or .xlsx. May be repeated.",
)
staging_option = click.option(
    "--staging", is_flag=True, help="It is your staging site: set aside a robots block or noindex on the whole of it."
)
ignore_option = click.option(
    "--ignore", metavar="RULE", multiple=True, callback=_rule_names, help="Switch a rule off. May be repeated."
)
