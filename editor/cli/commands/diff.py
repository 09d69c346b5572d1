"""The `diff` command."""

import json
from collections import Counter
from pathlib import Path

import click

from editor.base.errors import SitemapError
from editor.base.words import printable
from editor.cli import flags, inputs
from editor.cli.notes import say
from editor.files.disk import is_same_file
from editor.files.guarded_write import write_files
from editor.formats.common.read_result import ReadOptions
from editor.operations.exchange import comparison
from editor.operations.exchange.import_plan import check_kinds

_OUTPUT = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("old", type=flags.LOCATION)
@click.argument("new", type=flags.LOCATION)
@click.option("--json", "as_json", is_flag=True, help="Print the differences as JSON.")
@click.option("--csv", "table", metavar="FILE", type=_OUTPUT, help="Also write them to this CSV file.")
@click.option("--redirects", metavar="FILE", type=_OUTPUT, help="Write the moved pages to this CSV file, as from,to.")
@flags.reader_options
def diff(
    old: flags.Location,
    new: flags.Location,
    as_json: bool,
    table: Path | None,
    redirects: Path | None,
    options: ReadOptions,
) -> int:
    """Compare two sitemaps by URL.

    Exits with 1 if they differ.
    """
    read = inputs.read_whole if table or redirects else inputs.read
    before, now = (read(path, options, children=True).document for path in (old, new))
    check_kinds(before, now)
    found = comparison.compare(before, now)
    outputs = ((table, comparison.differences_csv), (redirects, comparison.redirects_csv))
    for path in filter(None, (table, redirects)):
        if any(isinstance(source, Path) and is_same_file(source, path) for source in (old, new)):
            raise SitemapError(f"{path}: That is one of the two sitemaps. Choose another name.")
    write_files({path: [render(found)] for path, render in outputs if path})
    if as_json:
        click.echo(json.dumps(_report(found)))
    else:
        for difference in found:
            click.echo(printable(comparison.in_a_line(difference)))
        counts = Counter(difference.kind for difference in found)
        say(", ".join(f"{count:,} {kind}" for kind, count in counts.items()) or "No differences.")
    return int(bool(found))


def _report(found: list[comparison.Difference]) -> dict[str, list[object]]:
    report: dict[str, list[object]] = {"added": [], "removed": [], "changed": [], "moved": []}
    for difference in found:
        fields = {name: {"old": old, "new": new} for name, (old, new) in difference.fields.items()}
        if difference.kind == "moved" and difference.new:
            report["moved"].append({"from": difference.loc, "to": difference.new.loc, **fields})
        else:
            report[difference.kind].append({"loc": difference.loc, **fields} if fields else difference.loc)
    return report
