"""The report on whether a move's redirects work."""

from collections.abc import Sequence

from editor.base.translation import tr
from editor.model.pages.page_names import site_name
from editor.model.severity import Severity
from editor.moves.proof import WORDING, Proof
from editor.moves.site_move import OPEN, SiteMove
from editor.report.contents import Figure, Report, Step, steps_for, total_of
from editor.report.topics import Row, Topic


def move_report(move: SiteMove, proof: Proof) -> Report:
    of_the_site = [
        Topic(
            kind, *WORDING[kind], len(faults), [Row(one.url, one.detail, move.page_at(one.url).title) for one in faults]
        )
        for kind, faults in proof.by_kind()
    ]
    undecided = _undecided(move)
    problems = [*of_the_site, *undecided]
    mend_the_site = [Step(tr("Mend the site, and verify again"), proof.site_failure)] if proof.site_failure else []
    parts = {tr("On the site"): of_the_site, tr("In the move"): undecided}
    return Report(
        kind=tr("Site move"),
        subject=site_name(next(iter(proof.targets))),
        source=f"{move.old.name} → {move.new.name}",
        verdict=_verdict(proof, problems),
        figures=[
            Figure(len(proof.targets), tr("Old addresses")),
            Figure(proof.right, tr("Work as they should")),
            Figure(total_of(problems, Severity.ERROR), tr("Errors"), Severity.ERROR),
            Figure(total_of(problems, Severity.WARNING), tr("Warnings"), Severity.WARNING),
        ],
        parts={title: topics for title, topics in parts.items() if topics},
        first_steps=mend_the_site or steps_for(problems),
        caveats=proof.notes,
    )


def _undecided(move: SiteMove) -> list[Topic]:
    rows = [
        Row(page.url, tr("Perhaps {url}", url=outcome.target.url) if outcome.target else tr("No match"), page.title)
        for page, outcome in move.outcomes.items()
        if outcome.state in OPEN
    ]
    advice = tr("They have no redirect, and were not asked. Give each a target, or mark it as gone for good.")
    return (
        [Topic("undecided", tr("Pages that are still to decide"), advice, Severity.WARNING, len(rows), rows)]
        if rows
        else []
    )


def _verdict(proof: Proof, problems: Sequence[Topic]) -> str:
    if proof.site_failure:
        return tr("Most of the site's pages failed in the same way, so the site itself needs attention first.")
    if total_of(problems, Severity.ERROR):
        return tr("Some old addresses don't lead to a working page, so their visitors and their rank are lost.")
    if problems:
        return tr("No errors were found, but some things deserve a look.")
    return tr("Every old address works as it should, and every target can be indexed.")
