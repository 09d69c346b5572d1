"""The `audit` command."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from editor.base.errors import SitemapError
from editor.base.words import counted, printable
from editor.cli import flags, inputs, results
from editor.cli.crawl_flags import CrawlSettings, crawl_flags
from editor.cli.crawl_run import run_crawl
from editor.cli.notes import INTERRUPTED, naming, say
from editor.formats.common.read_result import ReadOptions
from editor.model.pages.findings import FoundPage
from editor.model.protocol import Kind
from editor.operations.recipes.steps import Step
from editor.operations.site.audit import Audit, Group, listed_urls
from editor.operations.site.audit_edits import plan_audit
from editor.operations.site.audit_texts import WORDING, evidence_for
from editor.operations.site.found_entries import require_every_sitemap
from editor.operations.values.priority import ByClickDepth
from editor.web.crawl.options import CrawlTarget
from editor.working.working_copy import WorkingCopy

_ROW_GROUPS: tuple[Group, ...] = ("dead", "soft_404", "redirected", "non_canonical", "noindex", "blocked", "unchecked")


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
    report: Path | None,
    update_dates: bool,
    add_missing: bool,
    steps: str | None,
    output: str | None,
    settings: CrawlSettings,
    options: ReadOptions,
) -> int:
    """Crawl a sitemap's site, and compare the two.

    Exits with 1 if pages are missing or dead, or if most of them fail alike.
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
    working = _opened(path, options, is_rewritten=bool(output))
    if add_missing:
        with naming(path):
            require_every_sitemap(working.document)
    results.check_report_path(report, working)
    with naming(path):
        site = CrawlTarget.for_audit(working, origin)
    working.findings = run_crawl(site, settings.starting_at(origin), listed_urls(working.document))
    result = Audit.of(working.document, working.findings)
    if report:
        results.write_report(report, working, result)
    say(_summary(path, result))
    if output:
        _edit(working, result, update_dates=update_dates, add_missing=add_missing, steps=steps)
        results.write_back(working, output, target)
    if as_json:
        click.echo(json.dumps(_as_json(result)))
    elif output != results.STANDARD_OUTPUT:
        click.echo("".join(f"{printable(line)}\n" for line in _lines(result, with_dates=update_dates)), nl=False)
    return INTERRUPTED if result.findings.is_stopped else int(result.has_failed)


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
    wanted: dict[Group, bool] = {"dates": update_dates, "missing": add_missing, "extras": add_missing}
    chosen = {group: result.groups[group] for group, is_wanted in wanted.items() if is_wanted}
    working.apply(plan_audit(working, chosen).change)
    if update_dates:
        say(f"Updated {counted(len(chosen['dates']), 'date')}.")
    if add_missing:
        say(f"Added {counted(len(chosen['missing']), 'page')}.")
    if steps:
        outcome = Step(ByClickDepth.of(steps.split(), working)).plan(working)
        working.apply(outcome.change)
        say(" ".join([f"Set the priority of {counted(outcome.change.size, 'page')}.", *outcome.notes]))


def _summary(path: flags.Location, result: Audit) -> str:
    groups: list[Group] = ["missing", *_ROW_GROUPS, "orphans"]
    counts = [f"{WORDING[group].title}: {len(result.groups[group]):,}." for group in groups if result.groups[group]]
    found = (
        f"{path}: {counted(result.listed, 'URL')} listed, {counted(len(result.findings.belonging()), 'page')} found."
    )
    return " ".join([found, *counts])


def _lines(result: Audit, *, with_dates: bool) -> Iterator[str]:
    def linked(page: FoundPage) -> str:
        return f" Linked from {page.linked_from}" if page.linked_from else ""

    for failure in result.site_failures:
        yield f"site: {failure.in_words}"
    for item in result.groups["missing"]:
        yield f"missing: {item.url}"
    for group in _ROW_GROUPS:
        for item in result.groups[group]:
            if not item.fails_with_its_site:
                yield f"{group.replace('_', '-')}: {item.url} {evidence_for(group, item)}{linked(item.page)}"
    for item in result.groups["orphans"]:
        yield f"orphan: {item.url}"
    for page in result.broken_links:
        yield f"broken-link: {page.url} {page.answer.detail}{linked(page)}"
    if with_dates:
        for item in result.groups["dates"]:
            if item.page.date:
                yield f"date: {item.url} {item.page.date.value} ({item.page.date.source_in_words})"


def _as_json(result: Audit) -> dict[str, object]:
    def described(url: str, page: FoundPage) -> dict[str, object]:
        answer = page.answer
        return {
            "url": url,
            "code": answer.code,
            "target": answer.target,
            "detail": answer.detail,
            "linked_from": page.linked_from,
        }

    findings, groups = result.findings, result.groups
    return {
        "site": findings.site,
        "finished": not findings.unfinished,
        "notes": result.remarks,
        "missing": [item.url for item in groups["missing"]],
        "orphans": list(dict.fromkeys(item.url for item in groups["orphans"])),
        **{group: [described(item.url, item.page) for item in groups[group]] for group in _ROW_GROUPS},
        "broken_links": [described(page.url, page) for page in result.broken_links],
        "dates": [
            {
                "url": item.url,
                "listed": item.entry.lastmod,
                "found": item.page.date.value,
                "source": item.page.date.source,
            }
            for item in groups["dates"]
            if item.entry and item.page.date
        ],
        "cuts": [cut._asdict() for cut in findings.cuts],
    }
