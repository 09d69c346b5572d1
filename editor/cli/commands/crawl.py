"""The `crawl` command."""

from collections.abc import Container
from pathlib import Path

import click

from editor.base.errors import SitemapError
from editor.base.words import counted
from editor.cli import flags, inputs, results
from editor.cli.crawl_flags import CrawlSettings, crawl_flags
from editor.cli.crawl_run import STAGING_HINT, run_crawl
from editor.cli.notes import INTERRUPTED, naming, say
from editor.formats.common.read_result import ReadOptions
from editor.formats.writer import Format
from editor.model.document import Document
from editor.model.protocol import MAX_ENTRIES, Kind
from editor.model.values.urls import origin_of, twins_of
from editor.operations.exchange.export import for_export
from editor.operations.site.audited_sitemap import as_audited
from editor.operations.site.found_entries import document_of, require_every_sitemap
from editor.operations.site.recrawl import other_site_of, plan_recrawl
from editor.site.audit import Audit
from editor.site.audit_texts import nothing_found
from editor.site.crawl import Crawl
from editor.site.findings import listed_urls
from editor.site.profile import SiteProfile
from editor.site.verdict import FAILED, verdict_of
from editor.web.crawl.target import CrawlTarget
from editor.working.working_copy import WorkingCopy

_FAILURES_LISTED = 10


@click.command()
@click.argument("location", metavar="URL|FOLDER", type=flags.SITE)
@flags.output_option
@flags.format_option
@flags.base_url_option("The site's public address: for a folder, or for a staging site that stands in for it.")
@click.option("--force", is_flag=True, help="Write even if many of OUT's pages would go, or it can't be updated.")
@crawl_flags
def crawl(
    location: flags.Location,
    output: str,
    target: Format | None,
    base_url: str | None,
    force: bool,
    settings: CrawlSettings,
) -> int:
    """Make a sitemap by following a site's links, or from the folder that it was built in.

    It lists the pages that search engines may index. Over 50,000 are written as an index.
    If OUT is a sitemap already, its pages keep their edits, and only those that are gone are removed.
    """
    target = results.format_for(output, target)
    results.check_destination(output)
    with naming(location):
        site = CrawlTarget.of(location, base_url)
    existing = _existing(output, target, site, force=force)
    profile = settings.profile_of(site.site)
    found = run_crawl(site, settings.starting_at(location), listed_urls(existing.document) if existing else ())
    if not found.listable:
        if found.is_stopped:
            return INTERRUPTED
        is_closed = any(verdict_of(page).state in ("noindex", "blocked") for page in found.pages)
        hint = f" {STAGING_HINT}" if is_closed and not settings.options.is_staging else ""
        raise SitemapError(f"{site.folder or site.start}: {nothing_found(found)}{hint}")
    asked = {origin_of(page.url) for page in found.pages}
    if existing and _is_of_the_site(existing, asked, force=force):
        summary = _update(existing, Audit(as_audited(existing), found, profile), output, target, force=force)
    else:
        summary = _write_anew(found, profile, output, target)
    failed = [page for page in found.pages if verdict_of(page).state in FAILED]
    for page in failed[:_FAILURES_LISTED]:
        source = f" Linked from {page.linked_from[0]}" if page.linked_from else ""
        say(f"{page.url}: {verdict_of(page).detail}{source}")
    say(f"{summary} Failed: {len(failed):,}.")
    return INTERRUPTED if found.is_stopped else 0


def _existing(output: str, target: Format, site: CrawlTarget, *, force: bool) -> WorkingCopy | None:
    """Opens the sitemap at OUT for updating. None if OUT is to be written anew, as a page of links always is."""
    path = Path(output)
    if output == results.STANDARD_OUTPUT or target == "html" or not path.is_file() or not path.stat().st_size:
        return None
    try:
        working = WorkingCopy.open(inputs.read_and_tell(path, ReadOptions(), children=True))
        with naming(path):
            require_every_sitemap(working.document)
    except SitemapError as refusal:
        if force:
            return None
        raise SitemapError(f"{refusal} Name another file, or replace this one with --force.") from refusal
    if not working.document.entries or working.document.kind is Kind.INDEX:
        return None
    return working if _is_of_the_site(working, twins_of(origin_of(site.site) or ""), force=force) else None


def _is_of_the_site(working: WorkingCopy, origins: Container[str | None], *, force: bool) -> bool:
    other = other_site_of(working, origins)
    if other and not force:
        raise SitemapError(
            f"{working.source.path}: It lists the pages of {other}, which is not the site that is crawled. "
            "Name another file, or replace this one with --force."
        )
    return other is None


def _write_anew(found: Crawl, profile: SiteProfile, output: str, target: Format) -> str:
    pages = profile.wanted_of(found.listable)
    if not pages:
        raise SitemapError(f"{output}: Every page that was found is marked as never missing, so nothing was written.")
    _write(document_of(pages), found, output, target, found.options.images or found.options.languages)
    if left_out := len(found.listable) - len(pages):
        say(f"Left out {counted(left_out, 'page')} that you declined or marked as never missing.")
    return f"Listed {counted(len(pages), 'page')}, {sum(page.date is not None for page in pages):,} with a date."


def _update(working: WorkingCopy, audit: Audit, output: str, target: Format, *, force: bool) -> str:
    recrawl = plan_recrawl(working, audit)
    if not force:
        if audit.site_failures:
            raise SitemapError(f"{output}: {audit.site_failures[0].in_words} Nothing was written. --force goes ahead.")
        results.refuse_a_collapse(output, recrawl.removed, audit.listed, "audit")
    working.apply(recrawl.change)
    document = working.document
    if target == "xml" and any(file.entry_count > MAX_ENTRIES for file in document.files):
        _write(for_export(document, document.main_rows), audit.crawl, output, target, with_extensions=False)
    elif recrawl.change or working.edited_files():
        results.write_back(working, output, target)
    return (
        f"Kept {counted(audit.listed - recrawl.removed, 'page')}, {recrawl.moved:,} at a new address. "
        f"Added: {recrawl.added:,}. Removed: {recrawl.removed:,}."
    )


def _write(document: Document, found: Crawl, output: str, target: Format, with_extensions: bool) -> None:
    if target == "xml":
        results.export_as_sitemaps(document, output, found.site)
    else:
        results.export({Path(output): document}, target, [], with_extensions=with_extensions)
