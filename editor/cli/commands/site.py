"""The `site` and `accept` commands: what is remembered of a site."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import click

from editor.base.errors import SitemapError
from editor.base.words import counted, local_time, printable
from editor.cli import flags
from editor.cli.audit_output import line_name
from editor.cli.kind_names import kind_named
from editor.cli.notes import say
from editor.model.values import urls
from editor.site.audit_history import PastAudit
from editor.site.crawl_settings import checked_patterns
from editor.site.finding_kinds import Kind
from editor.site.profile import SiteProfile
from editor.site.site_folder import SiteFolder


@click.command()
@click.argument("address", metavar="SITE", type=flags.WEB_URL)
def site(address: str) -> int:
    """Show what is remembered of a site: its scope, its accepted findings and its past audits."""
    lines = list(_about(SiteFolder(address)))
    if not lines:
        say(f"Nothing is remembered of {urls.host_name(address)}.")
    click.echo("".join(f"{printable(line)}\n" for line in lines), nl=False)
    return 0


@click.command()
@click.argument("kind", callback=lambda _context, _parameter, text: kind_named(text))
@click.argument("addresses", metavar="URL...", nargs=-1, required=True, type=flags.WEB_URL)
@click.option("--undo", is_flag=True, help="Reopen findings that were accepted.")
def accept(kind: Kind, addresses: Sequence[str], undo: bool) -> int:
    """Accept findings of an audit, so that they stay quiet.

    KIND is how their lines begin, such as orphan. For `missing`, a URL with a * marks all the pages that match it.
    """
    if kind != "missing" and any("*" in address for address in addresses):
        raise SitemapError("Only missing pages can be accepted by a pattern with *. Name each URL.")
    for _, of_one_site in groupby(addresses, urls.origin_of):
        same_site = list(of_one_site)
        with SiteFolder(same_site[0]).changing_the_profile() as profile:
            for address in same_site:
                _note(profile, kind, address, undo=undo)
    say(f"{'Reopened' if undo else 'Accepted'} {line_name(kind)}: {counted(len(addresses), 'URL')}.")
    return 0


def _note(profile: SiteProfile, kind: Kind, address: str, *, undo: bool) -> None:
    if "*" in address:
        (pattern,) = checked_patterns([address])
        others = tuple(other for other in profile.never_missing if other.rstrip("*") != pattern.rstrip("*"))
        profile.never_missing = others if undo else (*others, pattern)
    elif undo:
        profile.reopen(kind, [address])
    else:
        profile.accept(kind, [address])


def _about(folder: SiteFolder) -> Iterator[str]:
    profile = folder.profile()
    for request in profile.crawls.values():
        yield f"start: {request.folder if request.reads_the_folder else request.address}"
        yield from (f"include: {pattern}" for pattern in request.options.include)
        yield from (f"exclude: {pattern}" for pattern in request.options.exclude)
    yield from (f"never-missing: {pattern}" for pattern in profile.never_missing)
    yield from (f"published: {address} to {destination}" for address, destination in profile.destinations.items())
    for kind, keys in profile.accepted.items():
        yield from (f"accepted: {line_name(kind)} {key}" for key in sorted(keys))
    for history in folder.every_history():
        yield f"sitemap: {history.sitemap.location}"
        yield from _about_the_audits(history.audits)


def _about_the_audits(audits: Sequence[PastAudit]) -> Iterator[str]:
    for audit in audits:
        counts = [f"{line_name(kind)} {count:,}" for kind, count in audit.counts.items()]
        parts = [f"{audit.listed:,} listed", f"{audit.found:,} found", *counts]
        if not audit.is_finished:
            parts.append("unfinished")
        yield f"audit: {local_time(audit.time)} {audit.source} {', '.join(parts)}"
