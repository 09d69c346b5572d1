"""`check` and `rules`."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from editor.checks.catalogue import RULES
from editor.checks.checker import Checker
from editor.checks.report import problems
from editor.checks.rule import Severity
from editor.cli import files
from editor.formats.reading import ReadOptions
from editor.model.words import counted, printable, quoted


@click.command()
@click.argument("path", metavar="IN", type=files.INPUT)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--strict", is_flag=True, help="Exit with 1 for warnings too.")
@files.ignore_option
@files.reader_options
def check(path: Path, as_json: bool, strict: bool, ignore: Sequence[str], options: ReadOptions) -> int:
    """List a sitemap's repairs and problems.

    Exits with 1 if it needs repair or has errors.
    """
    reading = files.read(path, options)
    entries = reading.document.entries
    checker = Checker(reading.document, options.site, ignore)
    found = problems(checker)
    lines = reading.entry_lines() if any(problem.row is not None for problem in found) else ()
    listed = [
        {
            "rule": problem.rule.name,
            "severity": str(problem.rule.severity),
            "row": None if problem.row is None else problem.row + 1,
            "field": problem.field,
            "line": 1 if problem.row is None else lines[problem.row],
            "message": problem.rule.message,
            "value": None if problem.row is None else problem.value_in(entries[problem.row]),
        }
        for problem in found
    ]
    errors, warnings = checker.total(Severity.ERROR), checker.total(Severity.WARNING)
    if as_json:
        repairs = [{"kind": repair.kind, "line": repair.line, "message": repair.message} for repair in reading.repairs]
        file = {"path": str(path), "kind": reading.kind, "entries": len(entries), "encoding": reading.encoding}
        click.echo(json.dumps({"files": [file], "repairs": repairs, "problems": listed}))
    else:
        said = [f"{path}:{repair.line}: repair {repair.kind}: {repair.message}" for repair in reading.repairs]
        for item in listed:
            value = f" Found {quoted(str(item['value']), 100)}." if item["value"] else ""
            said.append(f"{path}:{item['line']}: {item['severity']} {item['rule']}: {item['message']}{value}")
        click.echo("".join(f"{printable(line)}\n" for line in said), nl=False)
        totals = (
            (len(entries), reading.document.kind.noun),
            (len(reading.repairs), "repair"),
            (errors, "error"),
            (warnings, "warning"),
        )
        files.say(f"{path}: {', '.join(counted(*total) for total in totals)}")
    return int(bool(reading.repairs or errors or (strict and warnings)))


@click.command()
def rules() -> int:
    """List the rules, as a Markdown table."""
    click.echo("| Rule | Severity | Problem | Safe fix | Fixes that need review |\n|---|---|---|---|---|")
    for rule in RULES:
        safe, unsafe = (
            "; ".join(f"{fix.label} (`{fix.name}`)" for fix in rule.fixes if fix.safe is wanted)
            for wanted in (True, False)
        )
        problem = "".join(f"\\{character}" if character in "|<&`[]" else character for character in rule.message)
        click.echo(f"| `{rule.name}` | {rule.severity} | {problem} | {safe} | {unsafe} |")
    return 0
