"""`edit`."""

from collections.abc import Sequence
from pathlib import Path

import click

from editor.base.words import counted, printable
from editor.cli import flags, inputs, results
from editor.cli.notes import naming, say
from editor.formats.common.read_result import ReadOptions
from editor.formats.writer import Format
from editor.model.change import Change
from editor.model.protocol import FIELDS
from editor.operations import recipes
from editor.operations.change_summary import ChangeSummary
from editor.operations.operation import Run
from editor.operations.value_operations import Set
from editor.query.filters import Filter
from editor.working.working_copy import WorkingCopy


@click.command()
@click.argument("path", metavar="IN", type=flags.LOCATION)
@click.option("-o", "--output", metavar="OUT", help="The file to write, or - for standard output.")
@flags.format_option
@click.option("--where", metavar="FILTER", help="The rows that --set is for, such as 'path:/blog/*'. All if absent.")
@click.option("--set", "settings", metavar="FIELD=VALUE", multiple=True, help="Set a field. An empty value clears it.")
@click.option("--recipe", metavar="FILE", type=flags.INPUT, help="Replay this recipe, before any --set.")
@click.option("--dry-run", is_flag=True, help="List what would change, and write nothing.")
@flags.reader_options
def edit(
    path: flags.Location,
    output: str | None,
    target: Format | None,
    where: str | None,
    settings: Sequence[str],
    recipe: Path | None,
    dry_run: bool,
    options: ReadOptions,
) -> int:
    """Edit many rows at once, or replay a recipe."""
    if not settings and (where is not None or not recipe):
        raise click.UsageError("--where picks the rows for --set." if recipe else "Give --set or --recipe.")
    if output is None and not dry_run:
        raise click.UsageError("Give -o OUT, or --dry-run.")
    operations = []
    for setting in settings:
        name, equals, value = setting.partition("=")
        field = next((field for field in FIELDS if field == name.strip().lower()), None)
        if field is None or not equals:
            raise click.UsageError(f"--set takes FIELD=VALUE, with one of {', '.join(FIELDS)}; not “{setting}”.")
        operations.append(Set(field=field, value=value))
    row_filter = Filter(where or "")
    with naming(recipe or path):
        steps = recipes.read_recipe(recipe) if recipe else []

    working = WorkingCopy.open(inputs.read_and_tell(path, options), options.site)
    total = Change()
    if recipe:
        with naming(recipe):
            total, report, _ = recipes.replay(working, steps)
        working.apply(total)
        for line in report:
            say(line)
    rows = row_filter.rows(working)
    for operation in operations:
        change, notes, *_ = operation.plan(Run(working, rows))
        working.apply(change)
        total += change
        result = (
            f"changed {len(change.touched_ids()):,} of {counted(len(rows), 'row')}." if rows else "matched nothing."
        )
        say(" ".join([f"{operation.title}: {result}", *notes]))
    if dry_run:
        _list(ChangeSummary(total))
    elif output is not None:
        results.export({Path(output): working.document}, results.format_for(output, target), working.sources)
    return 0


def _list(differences: ChangeSummary) -> None:
    for url, what, before, after in map(differences.line, range(len(differences))):
        click.echo(printable(f"{url}: {what}: {before} -> {after}"))
    say(f"{differences.summary} Nothing was written.")
