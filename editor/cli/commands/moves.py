"""The `moves` command."""

import json
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

import click

from editor.base.errors import SitemapError
from editor.base.words import counted, printable
from editor.cli import flags, inputs, redirect_output, results
from editor.cli.access_options import access_options, grant
from editor.cli.notes import naming, say
from editor.files.disk import is_same_file
from editor.files.file_reader import load_file
from editor.formats.common.read_result import ReadOptions
from editor.formats.redirects.format_list import REDIRECT_FORMATS, format_named_by
from editor.formats.redirects.rule import RedirectFormat
from editor.moves.decisions import kept_decisions
from editor.moves.old_sitemap import old_sitemap_of
from editor.moves.proof import Proof
from editor.moves.redirect_file import RedirectFile, refuse_a_source
from editor.moves.side import Side, as_published, options_for_a_side, require_pages
from editor.moves.site_move import SiteMove, State
from editor.operations.exchange.decision_table import decisions_in
from editor.site.request_limits import MOST_CONNECTIONS, USUAL_CONNECTIONS
from editor.web.transport.site_access import SiteAccess

_STATE_NAMES: dict[State, str] = {
    "sure": "sure",
    "accepted": "accepted",
    "doubtful": "doubtful",
    "unmatched": "unpaired",
    "gone": "gone",
    "left": "left-alone",
}


@click.command()
@click.argument("old", type=flags.LOCATION)
@click.argument("new", type=flags.LOCATION)
@click.option("--json", "as_json", is_flag=True, help="Print the pairs as JSON.")
@click.option(
    "--new-site", metavar="URL", type=flags.WEB_URL, help="Where NEW's pages will be, if it lists a staging site's."
)
@click.option("--decisions", metavar="TABLE", type=flags.INPUT, help="Take this table of from and to as decided.")
@redirect_output.file_option
@redirect_output.format_option
@click.option(
    "--old-sitemap",
    metavar="FILE",
    type=click.Path(path_type=Path, dir_okay=False, readable=False),
    help="Write the sitemap of old URLs, to submit during the move.",
)
@click.option("--verify", is_flag=True, help="Ask for each old address, and see that it arrives in one permanent hop.")
@click.option("--on", "staging", metavar="URL", type=flags.WEB_URL, help="With --verify: ask this staging site.")
@click.option(
    "--connections",
    type=click.IntRange(1, MOST_CONNECTIONS),
    default=USUAL_CONNECTIONS,
    help=f"With --verify: how many at once to each host. {USUAL_CONNECTIONS} if absent.",
)
@flags.report_option
@access_options
@flags.reader_options
def moves(
    old: flags.Location,
    new: flags.Location,
    as_json: bool,
    new_site: str | None,
    decisions: Path | None,
    redirects: Path | None,
    format_name: str | None,
    old_sitemap: Path | None,
    verify: bool,
    staging: str | None,
    connections: int,
    reports: Sequence[Path],
    access: SiteAccess,
    options: ReadOptions,
) -> int:
    """Pair the pages that have left OLD with those of NEW, write their redirects, and verify them.

    Exits with 1 if a redirect was refused, or if --verify finds a fault.
    """
    if not verify and (staging or reports):
        raise click.UsageError("--on and --report go with --verify.")
    redirect_output.check_the_flags(redirects, format_name)
    kind = _format_of(redirects, format_name) if redirects else None
    if access:  # it is the new site's, and the old one may be another's by now
        grant(new, access)
    move = _move_between(old, new, new_site, options)
    for path in filter(None, (redirects, old_sitemap)):
        results.check_destination(path)
        refuse_a_source(path, move.sources)
    _refuse_to_use_a_file_twice([*filter(None, (decisions, redirects, old_sitemap)), *reports])
    if reports:
        results.check_report_paths(reports, move.sources)
    if decisions:
        _take(decisions, move, options)
    for note in filter(None, (_tally(move), move.about_lost_choices())):
        say(note)

    plan = move.plan()
    file = RedirectFile(plan, kind, redirects) if kind else None  # first, since it may refuse the file that is there
    if old_sitemap:
        results.export_as_sitemaps(old_sitemap_of(plan), str(old_sitemap), move.old.site, move.sources)
        say(f"Wrote the sitemap of old URLs to {old_sitemap}.")
    if file:
        file.write(move.sources)
        redirect_output.report(file)
        if rest := move.about_the_rest():
            say(rest)
    proof = _verify(move, staging, connections, access, reports) if verify else None
    if as_json:
        click.echo(json.dumps(_as_json(move) | ({"verified": _proof_as_json(proof)} if proof else {})))
    elif proof or not (redirects or old_sitemap):
        for line in _lines_of_the_proof(proof) if proof else _lines_of(move):
            click.echo(printable(line))
    return int(bool((file and file.refused) or (proof and proof.faults)))


def _format_of(path: Path, name: str | None) -> RedirectFormat:
    if kind := REDIRECT_FORMATS[name] if name else format_named_by(path):
        return kind
    raise SitemapError(f"“{path}” is not named like .conf, .htaccess, _redirects or .csv. Add --format.")


def _refuse_to_use_a_file_twice(paths: Sequence[Path]) -> None:
    for one, other in combinations(paths, 2):
        if one.resolve() == other.resolve() or is_same_file(one, other):
            raise SitemapError(f"“{other}” is named twice, and would be overwritten. Give each file a name of its own.")


def _move_between(old: flags.Location, new: flags.Location, new_site: str | None, options: ReadOptions) -> SiteMove:
    old_side = _side_at(old, options_for_a_side(options, None), is_new=False)
    new_side = _side_at(new, options_for_a_side(options, new_site or old_side.site), is_new=True)
    published = as_published(new_side, old_side, new_site)
    if published is not new_side and not new_site:
        say(f"{new_side.site} looks like a staging site, so its pages are taken to be on {published.site}.")
        say("If they will be elsewhere, add --new-site URL.")
    return SiteMove(old_side.with_known_titles(), published.with_known_titles(), kept_decisions(old_side.site))


def _side_at(location: flags.Location, options: ReadOptions, *, is_new: bool) -> Side:
    files = inputs.read_whole(location, options, children=True)
    with naming(location):
        require_pages(files.document, files.sources, is_new=is_new)
    return Side.of_files(files)


def _take(table: Path, move: SiteMove, options: ReadOptions) -> None:
    with naming(table):
        imported = decisions_in(load_file(table, options.encoding), move)
    move.apply(imported.change)
    for note in imported.notes:
        say(f"{table}: {note}")


def _verify(
    move: SiteMove, staging: str | None, connections: int, access: SiteAccess, reports: Sequence[Path]
) -> Proof:
    from editor.cli.prompts import connected, say_now, say_why_it_is_slow
    from editor.report.move_report import move_report
    from editor.report.report_formats import write_report
    from editor.web import check_plan
    from editor.web.move_check import MoveCheck

    check = MoveCheck(move, staging)
    if access:
        grant(staging or move.new.site, access)
    say_now(check_plan.announcement(check.addresses, None))
    proof = connected(lambda client, progress: check.run(client, progress, say_why_it_is_slow, connections))
    for note in (*proof.notes, proof.summary):
        say(note)
    for path in reports:
        write_report(path, move_report(move, proof), move.sources)
        say(f"Wrote the report to {path}.")
    return proof


def _tally(move: SiteMove) -> str:
    counts = move.counts
    parts = ", ".join(f"{counts[state]:,} {name}" for state, name in _STATE_NAMES.items() if counts[state])
    return f"{counted(counts.total(), 'old page')}: {parts}." if parts else "No page has left its address."


def _lines_of(move: SiteMove) -> Iterator[str]:
    for page, outcome in move.outcomes.items():
        way = f" -> {outcome.target.url} ({outcome.why})" if outcome.target else ""
        yield f"{_STATE_NAMES[outcome.state]}: {page.url}{way}"


def _lines_of_the_proof(proof: Proof) -> Iterator[str]:
    return (f"{kind}: {fault.url} {fault.detail}" for kind, faults in proof.by_kind() for fault in faults)


def _as_json(move: SiteMove) -> dict[str, object]:
    outcomes = move.outcomes.items()
    return {
        "pairs": [
            {"from": page.url, "to": outcome.target.url, "sure": outcome.state != "doubtful", "why": outcome.why}
            for page, outcome in outcomes
            if outcome.target
        ],
        "unpaired": [page.url for page, outcome in outcomes if outcome.target is None],
        "gone": [page.url for page, outcome in outcomes if outcome.state == "gone"],
    }


def _proof_as_json(proof: Proof) -> dict[str, object]:
    return {"asked": len(proof.targets), "right": proof.right, "faults": [fault._asdict() for fault in proof.faults]}
