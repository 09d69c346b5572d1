"""A crawl on the command line."""

import sys
import time
from collections.abc import Sequence

import click

from editor.base.errors import SitemapError
from editor.cli.access_options import grant
from editor.cli.crawl_flags import CrawlSettings
from editor.cli.notes import say
from editor.cli.prompts import ask_login, logins, say_why_it_is_slow
from editor.site.crawl import Crawl
from editor.web.crawl.crawler import Crawler
from editor.web.crawl.resume_file import read_state
from editor.web.crawl.start_address import StartIsBlocked
from editor.web.crawl.state import CrawlState
from editor.web.crawl.target import CrawlTarget
from editor.web.transport.failures import NeedsLogin

STAGING_HINT = "If this is your own staging site, add --staging."
_SECONDS_BETWEEN_REPORTS = 0.2
_LINE_WIDTH = 60


def run_crawl(target: CrawlTarget, settings: CrawlSettings, listed: Sequence[str] = ()) -> Crawl:
    if settings.options.clean_urls and not target.folder:
        raise click.UsageError("--clean-urls is for a folder.")
    if not target.folder:
        grant(target.source, settings.access)
    while True:
        try:
            crawl = _run(Crawler(_state_for(target, settings), settings.limits, logins(), listed, settings.resume))
            break
        except NeedsLogin as refusal:
            if not ask_login(refusal.origin):
                hint = "It did not accept those of --user." if settings.access.login else "Add --user NAME."
                raise SitemapError(f"{refusal} {hint}") from refusal
        except StartIsBlocked as refusal:
            raise SitemapError(f"{refusal} {STAGING_HINT}") from refusal
    for remark in crawl.remarks:
        say(remark)
    if crawl.has_unknown_queries:
        say("--follow PATTERN names the addresses with a query that are pages, as in --follow '/?p='.")
    if crawl.can_go_on:
        say(
            "The same command goes on from here." if settings.resume else "With --resume FILE, a crawl can go on later."
        )
    return crawl


def _state_for(target: CrawlTarget, settings: CrawlSettings) -> CrawlState:
    earlier = read_state(settings.resume) if settings.resume else None
    if earlier and (earlier.target, earlier.options) != (target, settings.options):
        raise SitemapError(
            f"“{settings.resume}” holds a crawl of {earlier.target.source} with its own start and options. "
            "Give the same ones, or name another file."
        )
    return earlier or CrawlState.of(target, settings.options)


def _run(crawler: Crawler) -> Crawl:
    last_shown, is_a_terminal = 0.0, sys.stderr.isatty()

    def show(_: float) -> None:
        nonlocal last_shown
        if is_a_terminal and time.monotonic() - last_shown > _SECONDS_BETWEEN_REPORTS:
            click.echo(f"{crawler.counts.in_words:<{_LINE_WIDTH}}\r", nl=False, err=True)
            last_shown = time.monotonic()

    try:
        return crawler.run(show, say_why_it_is_slow)
    finally:
        if is_a_terminal:
            click.echo(f"{'':<{_LINE_WIDTH}}\r", nl=False, err=True)
