"""`edit`."""

from collections.abc import Sequence
from pathlib import Path

import click

from editor.base.words import counted, printable
from editor.checks.checker import Checker
from editor.cli import files, flags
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
@click.argument("path", metavar="IN", type=flags.SOURCE)
@click.option("-o", "--output", metavar="OUT", help="The file to write, or - for standard output.")
@flags.format_option
@click.option("--where", metavar="FILTER", help="The rows that --set is for, such as 'path:/blog/*'. All if absent.")
@click.option("--set", "settings", metavar="FIELD=VALUE", multiple=True, help="Set a field. An empty value clears it.")
@click.option("--recipe", metavar="FILE", type=flags.INPUT, help="Replay this recipe, before any --set.")
@click.option("--dry-run", is_flag=True, help="List what would change, and write nothing.")
@flags.reader_options
def edit(
    path: flags.Source,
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
    with files.naming(recipe or path):
        steps = recipes.read_recipe(recipe) if recipe else []

    site = files.read_and_tell(path, options)
    sheet = WorkingCopy(Checker(site.document, options.site))
    total = Change()
    if recipe:
        with files.naming(recipe):
            total, report, _ = recipes.replay(sheet, steps)
        sheet.apply(total)
        for line in report:
            files.say(line)
    rows = row_filter.rows(sheet)
    for operation in operations:
        change, notes, *_ = operation.plan(Run(sheet, rows))
        sheet.apply(change)
        total += change
        result = (
            f"changed {len(change.touched_ids()):,} of {counted(len(rows), 'row')}." if rows else "matched nothing."
        )
        files.say(" ".join([f"{operation.title}: {result}", *notes]))
    if dry_run:
        _list(ChangeSummary(total))
    elif output is not None:
        files.write({Path(output): sheet.document}, files.format_for(output, target), site.members)
    return 0


def _list(differences: ChangeSummary) -> None:
    for url, what, before, after in map(differences.line, range(len(differences))):
        click.echo(printable(f"{url}: {what}: {before} -> {after}"))
    files.say(f"{differences.summary} Nothing was written.")
