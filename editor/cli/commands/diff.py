"""The `diff` command."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import click

from editor.base.words import printable
from editor.cli import flags, inputs, redirect_output
from editor.cli.notes import say
from editor.files.guarded_write import write_files
from editor.formats.common.read_result import ReadOptions
from editor.formats.redirects.format_list import REDIRECT_FORMATS, format_named_by
from editor.formats.redirects.rule import RedirectFormat
from editor.moves.redirect_file import RedirectFile, refuse_a_source
from editor.moves.side import titles_in
from editor.operations.exchange import comparison
from editor.operations.exchange.import_plan import check_kinds

_OUTPUT = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("old", type=flags.LOCATION)
@click.argument("new", type=flags.LOCATION)
@click.option("--json", "as_json", is_flag=True, help="Print the differences as JSON.")
@click.option("--csv", "table", metavar="FILE", type=_OUTPUT, help="Also write them to this CSV file.")
@redirect_output.file_option
@redirect_output.format_option
@flags.reader_options
def diff(
    old: flags.Location,
    new: flags.Location,
    as_json: bool,
    table: Path | None,
    redirects: Path | None,
    format_name: str | None,
    options: ReadOptions,
) -> int:
    """Compare two sitemaps by URL.

    Exits with 1 if they differ.
    """
    redirect_output.check_the_flags(redirects, format_name)
    read = inputs.read_whole if table or redirects else inputs.read
    opened = [read(path, replace(options, with_titles=True), children=True) for path in (old, new)]
    before, now = (files.document for files in opened)
    check_kinds(before, now)
    found = comparison.compare(before, now, titles=[titles_in(files) for files in opened])
    sources = [source for files in opened for source in files.sources]
    for path in filter(None, (table, redirects)):
        refuse_a_source(path, sources)
    tables = {table: [comparison.differences_csv(found)]} if table else {}
    if redirects:
        file = RedirectFile(comparison.redirects_for(found, now), _format_of(redirects, format_name), redirects)
        file.write(sources, along_with=tables)
        redirect_output.report(file)
    else:
        write_files(tables)
    if as_json:
        click.echo(json.dumps(_report(found)))
    else:
        for difference in found:
            click.echo(printable(comparison.in_a_line(difference)))
        counts = Counter(difference.kind for difference in found)
        say(", ".join(f"{count:,} {kind}" for kind, count in counts.items()) or "No differences.")
    return int(bool(found))


def _format_of(path: Path, name: str | None) -> RedirectFormat:
    """Unless the file's name is a server's, it gets the plain table."""
    named = format_named_by(path)
    return REDIRECT_FORMATS[name or (named.name if named and named.has_a_block else "csv")]


def _report(found: list[comparison.Difference]) -> dict[str, list[object]]:
    report: dict[str, list[object]] = {"added": [], "removed": [], "changed": [], "moved": []}
    for difference in found:
        fields = {name: {"old": old, "new": new} for name, (old, new) in difference.fields.items()}
        if difference.kind == "moved" and difference.new:
            report["moved"].append({"from": difference.loc, "to": difference.new.loc, **fields})
        else:
            report[difference.kind].append({"loc": difference.loc, **fields} if fields else difference.loc)
    return report
