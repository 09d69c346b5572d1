"""The `audit` command."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from editor.base.errors import SitemapError
from editor.base.words import counted, printable
from editor.cli import audit_output, flags, inputs, results
from editor.cli.access_options import grant
from editor.cli.crawl_flags import CrawlSettings, crawl_flags
from editor.cli.crawl_run import run_crawl
from editor.cli.kind_names import kind_named
from editor.cli.notes import INTERRUPTED, naming, say
from editor.formats.common.read_result import ReadOptions
from editor.model.protocol import Kind
from editor.model.values.urls import origin_of
from editor.operations.recipes.steps import Step
from editor.operations.site.audit_edits import plan_audit
from editor.operations.site.audited_sitemap import as_audited
from editor.operations.site.found_entries import require_every_sitemap
from editor.operations.values.priority import ByClickDepth
from editor.site.audit import Audit
from editor.site.findings import listed_urls
from editor.web.crawl.target import CrawlTarget
from editor.working.working_copy import WorkingCopy

_USUAL_FAILURES = ("missing", "dead", "noindex", "blocked", "soft_404", "unchecked", "site", "unfinished")


def _failure_names(_context: click.Context, _parameter: click.Parameter, typed: Sequence[str]) -> set[str]:
    names = (name for text in typed for name in text.split(","))
    return {kind_named(name, ("site", "unfinished", "none")) for name in names} or set(_USUAL_FAILURES)


@click.command()
@click.argument("path", metavar="IN", type=flags.LOCATION)
@click.option(
    "--from",
    "origin",
    metavar="URL|FOLDER",
    type=flags.SITE,
    help="Start here: a page, a staging site or a built folder.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@flags.report_option
@click.option(
    "--fail-on",
    metavar="KINDS",
    multiple=True,
    callback=_failure_names,
    help=f"Exit with 1 only for these, or for none. If absent: {','.join(_USUAL_FAILURES).replace('_', '-')}.",
)
@click.option("--update-dates", is_flag=True, help="With -o: give each page its true date.")
@click.option("--add-missing", is_flag=True, help="With -o: add the missing pages.")
@click.option(
    "--priority-by-click-depth",
    "steps",
    metavar='"1.0 0.8 0.6"',
    help="With -o: set priorities by the clicks from the start.",
)
@click.option("-o", "--output", metavar="OUT", help="The file to write, or - for standard output.")
@crawl_flags
@flags.reader_options
def audit(
    path: flags.Location,
    origin: flags.Location | None,
    as_json: bool,
    reports: Sequence[Path],
    fail_on: set[str],
    update_dates: bool,
    add_missing: bool,
    steps: str | None,
    output: str | None,
    settings: CrawlSettings,
    options: ReadOptions,
) -> int:
    """Crawl a sitemap's site, and compare the two with each other and with the last audit.

    Exits with 1 if pages are missing, if listed ones are noindex, blocked or failing, or if the crawl is unfinished.
    """
    if bool(output) != bool(update_dates or add_missing or steps):
        raise click.UsageError(
            "-o goes with --update-dates, --add-missing or --priority-by-click-depth, and they with it."
        )
    if as_json and output == results.STANDARD_OUTPUT:
        raise click.UsageError("--json takes standard output, so OUT must name a file.")
    if steps:
        ByClickDepth(priorities=[*steps.split()], depths={})  # bad priorities are refused before the crawl
    target = results.format_for(output, None) if output else "xml"
    results.check_destination(output)
    if isinstance(path, str) and (not isinstance(origin, str) or origin_of(origin) == origin_of(path)):
        grant(path, settings.access)  # with --from, they are meant for that site alone
    working = _opened(path, options, is_rewritten=bool(output))
    if add_missing:
        with naming(path):
            require_every_sitemap(working.document)
    results.check_report_paths(reports, working.sources)
    with naming(path):
        site = CrawlTarget.for_audit(working, origin)
    profile = settings.profile_of(site.site)
    working.crawl = run_crawl(site, settings.starting_at(origin), listed_urls(working.document))
    result = Audit.of(as_audited(working), working.crawl, profile)
    if reports:
        results.write_reports(reports, working, result)
    say(f"{path}: {audit_output.summary(result)}")
    if output:
        _edit(working, result, update_dates=update_dates, add_missing=add_missing, steps=steps)
        results.write_back(working, output, target)
    result.remember()  # only now, so that a run that has failed doesn't use up what is new
    for note in result.notes:
        say(note)
    if as_json:
        click.echo(json.dumps(audit_output.as_json(result)))
    elif output != results.STANDARD_OUTPUT:
        lines = audit_output.lines(result, with_dates=update_dates)
        click.echo("".join(f"{printable(line)}\n" for line in lines), nl=False)
    return INTERRUPTED if result.crawl.is_stopped else int(_has_any(result, fail_on))


def _has_any(result: Audit, names: set[str]) -> bool:
    present: set[str] = {kind for kind, findings in result.findings.items() if findings}
    if result.site_failures:
        present.add("site")
    if result.crawl.unfinished:
        present.add("unfinished")
    return not present.isdisjoint(names)


def _opened(path: flags.Location, options: ReadOptions, *, is_rewritten: bool) -> WorkingCopy:
    read = inputs.read_and_tell if is_rewritten else inputs.read
    opened = read(path, options, children=True)
    index = opened.document.files[0]
    if opened.document.kind is Kind.INDEX:
        raise SitemapError(
            f"{path}: None of the index's sitemaps could be read, so every page would seem to be missing."
        )
    if index.children:
        say(f"{path}: The pages of the sitemaps that were not read will count as missing.")
    return WorkingCopy.open(opened, options.site)


def _edit(working: WorkingCopy, result: Audit, *, update_dates: bool, add_missing: bool, steps: str | None) -> None:
    dates = result.findings["dates"] if update_dates else []
    missing, extras = (result.findings["missing"], result.findings["extras"]) if add_missing else ([], [])
    working.apply(plan_audit(working, [*dates, *missing, *extras]).change)
    if update_dates:
        say(f"Updated {counted(len(dates), 'date')}.")
    if add_missing:
        say(f"Added {counted(len(missing), 'page')}.")
    if steps:
        outcome = Step(ByClickDepth.of(steps.split(), working)).plan(working)
        working.apply(outcome.change)
        say(" ".join([f"Set the priority of {counted(outcome.change.size, 'page')}.", *outcome.notes]))
