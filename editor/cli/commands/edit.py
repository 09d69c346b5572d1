"""The `edit` command."""

from collections.abc import Sequence
from pathlib import Path

import click

from editor.base.errors import SitemapError
from editor.base.words import counted, printable
from editor.cli import flags, listed_edits, results
from editor.cli.build_memory import BuildMemory
from editor.cli.notes import naming, say
from editor.cli.rewrite import Rewrite, whole_site_option
from editor.formats.common.read_result import ReadOptions
from editor.formats.writer import Format
from editor.memory.edit_record import DoneEdit
from editor.model.change import Change
from editor.model.protocol import FIELDS, Kind
from editor.operations.change_summary import ChangeSummary
from editor.operations.operation import Operation, Run
from editor.operations.recipes import recipe_files
from editor.operations.recipes.steps import Step
from editor.operations.rows.removal import DeleteRows
from editor.operations.values.fields import Set
from editor.query.filters import Filter
from editor.working.working_copy import WorkingCopy


@click.command()
@click.argument("path", metavar="IN", type=flags.LOCATION)
@click.option("-o", "--output", metavar="OUT", help="The file to write, or - for standard output.")
@flags.format_option
@click.option("--where", metavar="FILTER", help="The rows that --set and --delete are for, such as 'path:/blog/*'.")
@click.option("--urls", "url_list", metavar="FILE", type=flags.INPUT, help="A list of the pages that they are for.")
@click.option("--add-missing", is_flag=True, help="Add the pages of --urls that the sitemap lacks.")
@click.option("--similar", is_flag=True, help="Let a listed URL differ by a final slash, www, the scheme or case.")
@click.option("--delete", is_flag=True, help="Delete the rows that --where or --urls picks.")
@click.option("--rename", metavar="FILE", type=flags.INPUT, help="Rename pages by two columns: old and new.")
@click.option(
    "--review", metavar="FILE", type=flags.INPUT, help="Apply what a client changed in a workbook for review."
)
@click.option("--set", "settings", metavar="FIELD=VALUE", multiple=True, help="Set a field. An empty value clears it.")
@click.option("--recipe", metavar="FILE", type=flags.INPUT, help="Replay this recipe, before any --set.")
@click.option("--reapply", is_flag=True, help="Put back the edits that are kept for this sitemap, before all else.")
@click.option("--keep", is_flag=True, help="Add these edits to the kept ones, and keep IN and OUT as versions.")
@click.option("--dry-run", is_flag=True, help="List what would change, and write nothing.")
@whole_site_option
@flags.reader_options
def edit(
    path: flags.Location,
    output: str | None,
    target: Format | None,
    where: str | None,
    url_list: Path | None,
    add_missing: bool,
    similar: bool,
    delete: bool,
    rename: Path | None,
    review: Path | None,
    settings: Sequence[str],
    recipe: Path | None,
    reapply: bool,
    keep: bool,
    dry_run: bool,
    whole_site: bool,
    options: ReadOptions,
) -> int:
    """Edit many rows at once, by a filter, a list, a review, a recipe or the kept edits."""
    if not (settings or delete or add_missing or rename or review or recipe or reapply):
        raise click.UsageError("Give --set, --delete, --add-missing, --rename, --review, --recipe or --reapply.")
    if not (settings or delete) and (where is not None or (url_list and not add_missing)):
        raise click.UsageError("--where and --urls pick the rows for --set or --delete.")
    if delete and (settings or add_missing or not (url_list or (where or "").strip())):
        raise click.UsageError("--delete needs --where or --urls, and goes with neither --set nor --add-missing.")
    if (add_missing and not url_list) or (similar and not (url_list or rename)):
        raise click.UsageError("--add-missing is for --urls, and --similar is for --urls or --rename.")
    if output is None and not dry_run:
        raise click.UsageError("Give -o OUT, or --dry-run.")
    operations: Sequence[Operation] = [DeleteRows()] if delete else list(map(_operation_for, settings))
    Filter(where or "")  # reports a mistake in the filter before the file is read
    with naming(recipe or path):
        read = recipe_files.read_recipe(recipe) if recipe else recipe_files.Recipe(())
    rewrite = Rewrite(path, options, (), whole_site=whole_site)
    working = rewrite.working
    if rewrite.is_only_the_index:
        if reapply or keep or read.kept:
            raise SitemapError(rewrite.needing_the_flag("kept edits are those of the whole site"))
        if url_list or rename or review:
            raise SitemapError(rewrite.needing_the_flag("a list or a review is about its pages"))
        for step in [*read.steps, *(Step(operation, where or "") for operation in operations)]:
            if _is_for_the_pages(step, rewrite):
                raise SitemapError(rewrite.needing_the_flag(f"“{step.title}” is a change to its pages"))
    memory = BuildMemory(working, options, will_keep=keep and not dry_run) if reapply or keep else None
    history = [memory.reapply(path)] if memory and reapply else []
    if recipe:
        with naming(recipe):
            history.append(_replay(working, read))
    if review:
        history.append(listed_edits.import_a_review(working, review))
    if rename:
        history.append(listed_edits.rename_by_a_list(working, rename, similar=similar))
    urls = None
    if url_list:
        urls, additions = listed_edits.pages_of_a_list(working, url_list, similar=similar, add_missing=add_missing)
        history += additions
    if operations:
        history.append(_apply(working, [Step(operation, where or "", urls) for operation in operations]))
    rewrite.check_what_is_left()
    if working.as_saved.entries and not working.document.main_rows:
        if reapply:
            raise SitemapError(f"{path}: The kept edits would leave it without any row, so nothing was written.")
        if delete or review:
            raise SitemapError(f"{path}: That would leave it without any row, so nothing was written.")
        if any(step.where for step in read.steps):
            raise SitemapError(f"{recipe}: Its filters would leave {path} without any row, so nothing was written.")
    if dry_run:
        _list(ChangeSummary(sum((done.change for done in history), Change()), working.as_saved))
    elif output is not None:
        results.write_back(working, output, written_as := results.format_for(output, target))
        if memory and keep:
            memory.keep(history, output, written_as)
    return 0


def _operation_for(setting: str) -> Set:
    name, equals, value = setting.partition("=")
    field = next((field for field in FIELDS if field == name.strip().lower()), None)
    if field is None or not equals:
        raise click.UsageError(f"--set takes FIELD=VALUE, with one of {', '.join(FIELDS)}; not “{setting}”.")
    return Set(field=field, value=value)


def _is_for_the_pages(step: Step, rewrite: Rewrite) -> bool:
    """Whether a step is meant for the pages. One that changes the index's own rows is not, unless it moves pages."""
    index, operation = rewrite.working, step.operation
    if isinstance(operation, Set) and operation.field not in Kind.INDEX.fields:
        return True
    if isinstance(operation, Set) and step.scope(index).rows:
        return False
    changes_the_index, site = bool(step.plan(index).change), rewrite.whole_site
    if site is None:
        return not changes_the_index
    differences = step.plan(site).change.differences()
    page_changes = [pair for pair in differences if any(entry and entry.file for entry in pair)]  # file 0 is the index
    if changes_the_index:
        return any(old and new and old.loc != new.loc for old, new in page_changes)
    return bool(page_changes)


def _replay(working: WorkingCopy, recipe: recipe_files.Recipe) -> DoneEdit:
    replayed = recipe_files.replay(working, recipe)
    working.apply(replayed.change)
    for line in replayed.report:
        say(line)
    return DoneEdit(replayed.change, recipe.steps)


def _apply(working: WorkingCopy, steps: Sequence[Step]) -> DoneEdit:
    """Applies --delete, or each --set. The rows are chosen once, so no setting takes a row out of the next one's."""
    scope, total = steps[0].scope(working), Change()
    for step in steps:
        outcome = step.operation.plan(Run(working, scope))
        working.apply(outcome.change)
        total += outcome.change
        changed = f"changed {len(outcome.change.touched_ids()):,} of {counted(len(scope.rows), 'row')}."
        say(" ".join([f"{step.title}: {changed if scope.rows else 'matched nothing.'}", *outcome.notes]))
    return DoneEdit(total, steps)


def _list(differences: ChangeSummary) -> None:
    for number in range(len(differences)):
        url, what, before, after = differences.line(number)
        click.echo(printable(f"{url}: {what}: {before} -> {after}"))
    say(f"{differences.summary} Nothing was written.")
