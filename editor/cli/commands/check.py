"""The `check` and `rules` commands."""

import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import click

from editor.base.words import counted
from editor.checks.checker import Checker
from editor.checks.problem_report import problems
from editor.checks.rule_list import RULES
from editor.cli import flags, inputs
from editor.cli.live_options import Coverage, Live, live_options
from editor.cli.notes import INTERRUPTED, say
from editor.cli.page_json import page_as_json
from editor.cli.problem_lines import problem_lines, repair_lines
from editor.files.file_set import FileSet
from editor.files.public_addresses import locate
from editor.formats.common.read_result import ReadOptions
from editor.model.entry import column
from editor.model.severity import Severity
from editor.working.working_copy import WorkingCopy


@click.command()
@click.argument("path", metavar="IN", type=flags.LOCATION)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--strict", is_flag=True, help="Exit with 1 for warnings too.")
@click.option(
    "--public-url", "address", type=flags.SITEMAP_URL, help="Where it is served, to flag URLs out of its scope."
)
@flags.report_option
@flags.ignore_option
@live_options
@flags.reader_options
def check(
    path: flags.Location,
    as_json: bool,
    strict: bool,
    address: str | None,
    reports: Sequence[Path],
    ignore: Sequence[str],
    live: Live | None,
    options: ReadOptions,
) -> int:
    """List a sitemap's repairs and problems.

    An index is checked with the sitemaps beside it. Exits with 1 if it needs repair or has errors.
    """
    opened = inputs.read(path, options, children=True)
    for member in opened.members:
        if member.reading.misread:
            say(inputs.about_misreading(member.label, member.reading.misread))
    if address:
        locate(opened.document, address)
    working = WorkingCopy.open(opened, options.site, ignore)
    checker = working.checker
    if reports:
        from editor.cli import results  # the modules that write files are slow to import

        results.check_report_paths(reports, working.sources)
    coverage = Coverage()
    if live:
        from editor.cli.live_run import check_live  # the web's libraries are slow to load

        coverage = check_live(live, working)
    if reports:
        results.write_reports(reports, working)
    errors, warnings = checker.total(Severity.ERROR), checker.total(Severity.WARNING)
    repairs = working.repair_count
    if as_json:
        click.echo(_as_json(opened, checker, with_pages=live is not None))
    else:
        sys.stdout.writelines(repair_lines(opened))
        sys.stdout.writelines(problem_lines(opened, checker, longest_value=300 if live else 100))
        sys.stdout.flush()
        totals = {
            opened.document.kind.noun: len(opened.document.main_rows),
            "repair": repairs,
            "error": errors,
            "warning": warnings,
        }
        say(f"{path}: {', '.join(counted(count, noun) for noun, count in totals.items())}")
    is_unchecked = coverage.unasked or coverage.is_silent
    has_failed = repairs or errors or is_unchecked or (strict and (warnings or coverage.unanswered))
    return INTERRUPTED if coverage.is_stopped else int(bool(has_failed))


def _as_json(opened: FileSet, checker: Checker, *, with_pages: bool) -> str:
    import json

    files = [
        {
            "path": member.label,
            "kind": member.reading.kind,
            "entries": len(member.reading.document.entries),
            "encoding": member.reading.encoding,
        }
        for member in opened.members
    ]
    repairs = [
        {"path": member.label, "kind": repair.kind, "line": repair.line, "message": repair.message}
        for member in opened.members
        for repair in member.reading.repairs
    ]
    pages = {"pages": _pages_of(opened, checker)} if with_pages else {}
    return json.dumps({"files": files, "repairs": repairs, "problems": _listed(opened, checker), **pages})


def _pages_of(opened: FileSet, checker: Checker) -> list[dict[str, object]]:
    pages = ((url, checker.pages.record_of(url)) for url in dict.fromkeys(column(opened.document.entries, "loc")))
    return [{**page_as_json(url, page), "modified": page.modified} for url, page in pages if url and page]


def _listed(opened: FileSet, checker: Checker) -> list[dict[str, object]]:
    document, context = opened.document, checker.context
    lines_of = cache(lambda file: opened.members[file].reading.entry_lines())
    starts = [document.rows_of(file).start for file in range(len(document.files))]
    return [
        {
            "path": opened.members[problem.file].label,
            "rule": problem.rule.name,
            "severity": str(problem.rule.severity),
            "row": None if problem.row is None else problem.row - starts[problem.file] + 1,
            "field": problem.field,
            "line": 1 if problem.row is None else lines_of(problem.file)[problem.row - starts[problem.file]],
            "message": problem.rule.message,
            "value": None if problem.row is None else problem.value_in(document.entries[problem.row], context),
        }
        for problem in problems(checker)
    ]


@click.command()
def rules() -> int:
    """List the rules, as a Markdown table."""
    click.echo("| Rule | Severity | Problem | Safe fix | Fixes that need review |\n|---|---|---|---|---|")
    for rule in RULES:
        safe = "; ".join(f"{fix.label} (`{fix.name}`)" for fix in rule.fixes if fix.safe)
        unsafe = "; ".join(f"{fix.label} (`{fix.name}`)" for fix in rule.fixes if not fix.safe)
        problem = "".join(f"\\{character}" if character in "|<&`[]" else character for character in rule.message)
        click.echo(f"| `{rule.name}` | {rule.severity} | {problem} | {safe} | {unsafe} |")
    return 0
