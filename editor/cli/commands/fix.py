"""The `fix` command."""

from collections.abc import Callable, Sequence

import click

from editor.base.errors import SitemapError
from editor.base.words import counted
from editor.checks.checker import Checker
from editor.checks.fixes import fix_in_place
from editor.cli import flags, results
from editor.cli.live_options import Live, live_options
from editor.cli.notes import INTERRUPTED, say
from editor.cli.rewrite import Rewrite, whole_site_option
from editor.formats.common.read_result import ReadOptions
from editor.formats.writer import Format
from editor.model.change import Change
from editor.model.entry import column
from editor.model.severity import Severity
from editor.working.working_copy import WorkingCopy


@click.command()
@click.argument("path", metavar="IN", type=flags.LOCATION)
@flags.output_option
@flags.format_option
@click.option("--unsafe", is_flag=True, help="Also apply fixes that may guess, merge rows or delete junk.")
@click.option("--force", is_flag=True, help="With --live: write even if many pages would go.")
@whole_site_option
@flags.ignore_option
@live_options
@flags.reader_options
def fix(
    path: flags.Location,
    output: str,
    target: Format | None,
    unsafe: bool,
    force: bool,
    whole_site: bool,
    ignore: Sequence[str],
    live: Live | None,
    options: ReadOptions,
) -> int:
    """Convert, and apply every safe fix.

    Exits with 1 if errors are left.
    """

    def fix_all(copy: WorkingCopy) -> Change:
        return fix_in_place(copy.checker, copy.apply, unsafe=unsafe, order=options.date_order)

    target = results.format_for(output, target)
    if live and not unsafe:
        raise click.UsageError("The fixes for what --live finds need review, so it goes with --unsafe.")
    rewrite = Rewrite(path, options, ignore, whole_site=whole_site)
    working, checker = rewrite.working, rewrite.working.checker
    if live and rewrite.is_only_the_index:
        raise SitemapError(rewrite.needing_the_flag("--live is for pages"))
    if live:
        from editor.cli.live_run import check_live  # the web's libraries are slow to load

        if check_live(live, working).is_stopped:
            return INTERRUPTED
    before, rows_before = checker.counts(), len(checker.document.entries)
    listed = len(checker.document.main_rows)
    change = fix_all(working)
    if live and not force:
        results.refuse_a_collapse(path, _failing_pages_deleted(checker, change), listed, "check --live")
    site = rewrite.whole_site if rewrite.is_only_the_index else None
    pages_need_it = site and _pages_need_fixing(site, fix_all)
    about_the_pages = rewrite.needing_the_flag("its pages need fixing") if pages_need_it else ""
    if about_the_pages and not working.edited_files():
        raise SitemapError(about_the_pages)
    rewrite.refuse_an_emptied_sitemap()
    rewrite.check_what_is_left()
    results.write_back(rewrite.working, output, target)
    for rule, count in (before - checker.counts()).items():
        say(f"{path}: fixed {count:,} × {rule.name}")
    if deleted := rows_before - len(checker.document.entries):
        say(f"{path}: deleted {counted(deleted, 'row')}")
    if errors := checker.total(Severity.ERROR):
        say(f"{path}: {counted(errors, 'error')} left. `sitemap-cli check` lists them.")
    if about_the_pages:
        say(about_the_pages)
    return int(bool(errors or about_the_pages))


def _failing_pages_deleted(checker: Checker, change: Change) -> int:
    verdicts = (checker.pages.verdict_of(old.loc) for old, new in change.differences() if old and not new)
    return sum(bool(verdict and verdict.state != "ok") for verdict in verdicts)


def _pages_need_fixing(site: WorkingCopy, fix_all: Callable[[WorkingCopy], Change]) -> bool:
    document = site.document
    has_errors = not site.checker.ids_with_errors().isdisjoint(column(document.at(document.main_rows), "id"))
    fix_all(site)
    return has_errors or any(file > 0 for file in site.edited_files())
