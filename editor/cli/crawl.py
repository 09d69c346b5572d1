"""The `crawl` command."""

from pathlib import Path

import click

from editor.base.errors import SitemapError
from editor.base.words import counted
from editor.cli import flags, results
from editor.cli.crawl_flags import CrawlSettings, crawl_flags
from editor.cli.crawl_run import run_crawl
from editor.cli.notes import INTERRUPTED, naming, say
from editor.formats.writer import Format, is_gzip_name
from editor.model.page_facts import FAILED
from editor.operations.audit_texts import nothing_found
from editor.operations.export import Split, is_too_large, split
from editor.operations.found_entries import document_of
from editor.web.crawl.crawl_options import CrawlTarget

_FAILURES_LISTED = 10


@click.command()
@click.argument("location", metavar="URL|FOLDER", type=flags.SITE)
@flags.output_option
@flags.format_option
@flags.base_url_option("The site's public address: for a folder, or for a staging site that stands in for it.")
@crawl_flags
def crawl(
    location: flags.Location, output: str, target: Format | None, base_url: str | None, settings: CrawlSettings
) -> int:
    """Make a sitemap by following a site's links, or from the folder that it was built in.

    It lists the pages that search engines may index. Over 50,000 are written as an index.
    """
    target = results.format_for(output, target)
    results.check_destination(output)
    with naming(location):
        site = CrawlTarget.of(location, base_url)
    findings = run_crawl(site, settings)
    pages = findings.belonging()
    if not pages:
        if findings.is_stopped:
            return INTERRUPTED
        raise SitemapError(f"{location}: {nothing_found(findings)}")
    document = document_of(pages)
    files = {Path(output): document}
    if target == "xml" and is_too_large(document):
        if output == results.STANDARD_OUTPUT:
            raise SitemapError(f"{counted(len(pages), 'page')} take several files, so OUT must name their index.")
        files = split(document, Path(output), Split.as_the_protocol_allows(findings.site, is_gzip_name(Path(output))))
        say(f"Wrote {counted(len(files) - 1, 'sitemap')} and the index, for {findings.site}")
    results.export(files, target, [], with_extensions=settings.options.images or settings.options.languages)
    failed = [page for page in findings.each_page() if page.answer.state in FAILED]
    for page in failed[:_FAILURES_LISTED]:
        say(f"{page.url}: {page.answer.detail}" + (f" Linked from {page.linked_from}" if page.linked_from else ""))
    dated = sum(page.date is not None for page in pages)
    say(f"Listed {counted(len(pages), 'page')}, {dated:,} with a date. Failed: {len(failed):,}.")
    return INTERRUPTED if findings.is_stopped else 0
