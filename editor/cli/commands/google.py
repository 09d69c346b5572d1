"""The `google` command and those under it."""

import webbrowser
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.words import counted
from editor.cli import flags, inputs, results
from editor.cli.flags import Command, Location
from editor.cli.notes import say
from editor.cli.prompts import connected, say_now
from editor.files.file_set import FileSet
from editor.formats.common.read_result import ReadOptions
from editor.formats.tables.table_writers import csv_bytes
from editor.model.pages.figures import Figures
from editor.model.protocol import Kind
from editor.model.values import urls
from editor.operations.recipes.steps import Step
from editor.operations.values.priority import ByNumber
from editor.query.filters import Filter
from editor.query.search_figures import missing_pages
from editor.web import vault
from editor.web.google import browser_sign_in, console_links, inspection
from editor.web.google.account import (
    AccessToken,
    Account,
    NeedsSignIn,
    forget_account,
    keep_account,
    read_credentials,
    recall_account,
)
from editor.web.google.console import MOST_DAYS, USUAL_DAYS, Console, NoProperty
from editor.working.working_copy import WorkingCopy

T = TypeVar("T")

_days_option = click.option(
    "--days", type=click.IntRange(1, MOST_DAYS), default=USUAL_DAYS, show_default=True, help="Up to yesterday."
)


class _Asker(NamedTuple):
    credentials: Path | None
    site: str | None

    def ask(self, work: Callable[[Console, Progress], T]) -> T:
        account = _account_in(self.credentials) if self.credentials else recall_account()
        if account is None:
            raise NeedsSignIn("Not signed in. Run `sitemap-cli google sign-in FILE`, or add --credentials FILE.")
        try:
            return connected(lambda client, progress: work(Console(client, AccessToken(account)), progress))
        except NoProperty as refusal:
            raise SitemapError(f"{refusal} {console_links.new_property_page()}") from refusal

    def about(self, address: str, work: Callable[[Console, str, Progress], T], pages: Sequence[str] = ()) -> T:
        """Runs `work` with the --property, or else with the property that covers the address or most of the pages."""
        return self.ask(
            lambda console, progress: work(console, self.site or console.property_of(address, pages), progress)
        )


def _asker_options(command: Command[T]) -> Command[T]:
    @click.option("--credentials", metavar="FILE", type=flags.INPUT, help="Use this key or client, and keep nothing.")
    @click.option("--property", "site", metavar="NAME", help="As `properties` lists it. Found by the URL if absent.")
    @wraps(command)
    def with_options(credentials: Path | None, site: str | None, **others: Any) -> T:
        return command(asker=_Asker(credentials, site), **others)

    return with_options


def _account_in(path: Path) -> Account:
    def browse(url: str) -> None:
        say_now(f"Sign in with your browser: {url}")
        with suppress(webbrowser.Error):
            webbrowser.open(url)

    found = read_credentials(path)
    if isinstance(found, Account):
        return found
    return connected(lambda client, progress: browser_sign_in.sign_in(client, found, browse, progress))


def _print(header: Sequence[str], rows: Iterable[Sequence[str]]) -> int:
    click.echo(csv_bytes([header, *rows]), nl=False)
    return 0


def _print_figures(title: str, found: Mapping[str, Figures]) -> int:
    rows = ((key, str(one.clicks), str(one.impressions), f"{one.position:.1f}") for key, one in found.items())
    return _print((title, *Figures._fields), rows)


def _as_a_folder(address: str) -> str:
    return address.rstrip("/") + "/"


def _with_its_site(opened: FileSet, options: ReadOptions) -> tuple[WorkingCopy, str]:
    """The working copy of the files, and the address of its site's home page."""
    working = WorkingCopy.open(opened, options.site)
    site = working.site or next(filter(None, map(urls.origin_of, working.urls.texts)), None)
    if site is None:
        raise SitemapError("The sitemap lists no web address, so its site is not known. Add --base-url URL.")
    return working, f"{site}/"


@click.group()
def google() -> None:
    """Register sitemaps with Google Search Console, and see the results. Lists are printed as CSV."""


@google.command("sign-in")
@click.argument("path", metavar="FILE", type=flags.INPUT)
def sign_in(path: Path) -> int:
    """Sign in with an OAuth client's file, or a service account's key."""
    account = _account_in(path)
    connected(lambda client, _: AccessToken(account).header(client))
    if not keep_account(account):
        raise SitemapError(f"The sign-in was not kept. {vault.NO_KEYRING} Add --credentials FILE to each command.")
    say("Signed in.")
    return 0


@google.command("sign-out")
def sign_out() -> int:
    """Take the sign-in out of the keyring."""
    forget_account()
    say("Signed out.")
    return 0


@google.command()
@_asker_options
def properties(asker: _Asker) -> int:
    """List the account's properties."""
    found = asker.ask(lambda console, _: console.properties())
    return _print(("property", "permission"), ((one.site_url, one.permission) for one in found))


@google.command()
@click.argument("address", metavar="URL", type=flags.SITEMAP_URL)
@_asker_options
def submit(address: str, asker: _Asker) -> int:
    """Register the sitemap at URL."""
    if not asker.credentials and recall_account() is None:
        names = {"given": asker.site} if asker.site else console_links.possible_properties(address)
        links = " or ".join(
            f"{console_links.sitemaps_page(name)} (the {kind} property)" for kind, name in names.items()
        )
        raise SitemapError(f"Not signed in. Run `sitemap-cli google sign-in FILE`, or submit it at {links}.")

    def work(console: Console, site: str, _: Progress) -> str:
        console.submit(site, address)
        return console_links.sitemaps_page(site)

    report = asker.about(address, work)
    say(f"Submitted {address}. Google reads it when it sees fit, and reports at {report}")
    return 0


@google.command()
@click.argument("address", metavar="URL", type=flags.SITEMAP_URL)
@_asker_options
def remove(address: str, asker: _Asker) -> int:
    """Take the sitemap at URL out of Search Console's report."""
    asker.about(address, lambda console, site, _: console.remove(site, address))
    say(f"Removed {address}. Google may go on reading it for as long as it is on the site.")
    return 0


@google.command()
@click.argument("address", metavar="SITE", type=flags.WEB_URL)
@_asker_options
def sitemaps(address: str, asker: _Asker) -> int:
    """List a site's sitemaps, with their state and counts."""
    found = asker.about(address, lambda console, site, _: console.sitemaps(site), [_as_a_folder(address)])
    rows = [
        (one.path, one.state, str(one.errors), str(one.warnings), one.found, one.last_submitted, one.last_downloaded)
        for one in found
    ]
    return _print(("sitemap", "state", "errors", "warnings", "found", "submitted", "read"), rows)


@google.command()
@click.argument("source", metavar="IN", type=flags.LOCATION)
@click.option("--where", metavar="FILTER", default="", help="The rows to inspect. All if absent.")
@_asker_options
@flags.reader_options
def inspect(source: Location, where: str, asker: _Asker, options: ReadOptions) -> int:
    """List whether a sitemap's pages are indexed. Exits with 1 if some were left out."""
    working, address = _with_its_site(inputs.read(source, options, children=True), options)
    wanted = [working.urls.texts[row] for row in Filter(where).rows(working, working.document.main_rows)]
    lines: list[list[str]] = []

    def work(console: Console, site: str, progress: Progress) -> list[str]:
        return inspection.inspect(console, site, wanted, lines.append, progress)

    try:
        notes = asker.about(address, work, wanted)
    except KeyboardInterrupt:
        notes = ["Stopped."]
    for note in notes:
        say(note)
    _print(("url", "indexed", "state", "crawled", "canonical"), lines.copy())
    return int(bool(notes))


@google.command("pages")
@click.argument("source", metavar="IN", type=flags.LOCATION)
@click.option("--missing", is_flag=True, help="Only the pages that get clicks but are not in the sitemap.")
@_days_option
@_asker_options
@flags.reader_options
def list_pages(source: Location, missing: bool, days: int, asker: _Asker, options: ReadOptions) -> int:
    """List clicks, impressions and position for the pages of a sitemap's site."""
    working, address = _with_its_site(inputs.read(source, options, children=True), options)
    found = asker.about(
        address, lambda console, site, progress: console.pages(site, days, progress), working.urls.texts
    )
    return _print_figures("url", missing_pages(working, found) if missing else found)


@google.command("priorities")
@click.argument("source", metavar="IN", type=flags.LOCATION)
@flags.output_option
@click.option("--steps", default="1.0 0.8 0.6 0.4 0.2", show_default=True, help="For equal shares of the ranking.")
@_days_option
@_asker_options
@flags.reader_options
def prioritise(source: Location, output: str, steps: str, days: int, asker: _Asker, options: ReadOptions) -> int:
    """Set a sitemap's priorities by its pages' clicks."""
    target, opened = results.format_for(output, None), inputs.read_and_tell(source, options)
    if opened.document.kind is Kind.INDEX:
        raise SitemapError(f"{source}: An index has no priorities. Name one of its sitemaps.")
    working, address = _with_its_site(opened, options)
    found = asker.about(
        address, lambda console, site, progress: console.pages(site, days, progress), working.urls.texts
    )
    ranking = ByNumber(priorities=[*steps.split()], numbers={url: figures.clicks for url, figures in found.items()})
    outcome = Step(ranking).plan(working)
    working.apply(outcome.change)
    results.export({Path(output): working.document}, target, working.sources)
    say(" ".join([f"Changed {counted(len(outcome.change.touched_ids()), 'row')}.", *outcome.notes]))
    return 0


@google.command()
@click.argument("address", metavar="SITE", type=flags.WEB_URL)
@click.option("--page", metavar="URL", help="Of this page alone.")
@_days_option
@_asker_options
def queries(address: str, page: str | None, days: int, asker: _Asker) -> int:
    """List a site's top search queries."""
    inside = [page or _as_a_folder(address)]
    found = asker.about(address, lambda console, site, _: console.queries(site, days, page), inside)
    return _print_figures("query", found)
