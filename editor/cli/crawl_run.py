"""A crawl on the command line."""

import sys
import time
from collections.abc import Sequence

import click

from editor.base.errors import SitemapError
from editor.cli.crawl_flags import CrawlSettings
from editor.cli.notes import say
from editor.cli.prompts import ask_login, logins, say_why_it_is_slow
from editor.model.pages.findings import Findings
from editor.web.crawl.crawler import Crawler
from editor.web.crawl.options import CrawlTarget
from editor.web.crawl.state import CrawlState
from editor.web.records import read_record
from editor.web.transport.failures import NeedsLogin
from editor.web.transport.site_access import granted_to

_SECONDS_BETWEEN_REPORTS = 0.2
_LINE_WIDTH = 60


def run_crawl(target: CrawlTarget, settings: CrawlSettings, listed: Sequence[str] = ()) -> Findings:
    if settings.options.clean_urls and not target.folder:
        raise click.UsageError("--clean-urls is for a folder.")
    if not target.folder:
        logins().update(granted_to(target.source, settings.access))
    while True:
        try:
            findings = _run(Crawler(_state_for(target, settings), settings.limits, logins(), listed, settings.resume))
            break
        except NeedsLogin as refusal:
            if not ask_login(refusal.origin):
                hint = "It did not accept those of --user." if settings.access.login else "Add --user NAME."
                raise SitemapError(f"{refusal} {hint}") from refusal
    for remark in findings.remarks:
        say(remark)
    if findings.has_unknown_queries:
        say("--follow PATTERN names the addresses with a query that are pages, as in --follow '/?p='.")
    if findings.can_go_on:
        say(
            "The same command goes on from here." if settings.resume else "With --resume FILE, a crawl can go on later."
        )
    return findings


def _state_for(target: CrawlTarget, settings: CrawlSettings) -> CrawlState:
    earlier = read_record(settings.resume, CrawlState) if settings.resume else None
    if earlier and (earlier.target, earlier.options) != (target, settings.options):
        raise SitemapError(
            f"“{settings.resume}” holds a crawl of {earlier.target.source} with its own start and options. "
            "Give the same ones, or name another file."
        )
    return earlier or CrawlState.of(target, settings.options)


def _run(crawler: Crawler) -> Findings:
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
