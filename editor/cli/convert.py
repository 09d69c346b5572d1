"""`convert` and `fix`."""

from collections.abc import Sequence
from pathlib import Path

import click

from editor.checks.checker import Checker
from editor.checks.fixing import fix_safely, fix_unsafely
from editor.checks.rule import Severity
from editor.cli import files
from editor.formats.reading import ReadOptions
from editor.formats.writing import Format
from editor.model.words import counted
from editor.operations.importing import adopt, check_kinds


@click.command()
@click.argument("paths", metavar="IN...", type=files.INPUT, nargs=-1, required=True)
@files.output_option
@files.format_option
@files.reader_options
def convert(paths: Sequence[Path], output: str, target: Format | None, options: ReadOptions) -> int:
    """Write sitemaps, tables, lists or feeds as one file.

    Broken syntax is repaired. No value of an XML sitemap is changed.
    """
    readings = [files.read_and_tell(path, options) for path in paths]
    document = readings[0].document
    for path, reading in zip(paths[1:], readings[1:], strict=True):
        with files.naming(path):
            check_kinds(document, reading.document)
        document.apply(adopt(document, reading.document, reading.document.entries, len(document.entries)))
    files.write(document, output, target, dict(zip(paths, readings, strict=True)))
    return 0


@click.command()
@click.argument("path", metavar="IN", type=files.INPUT)
@files.output_option
@files.format_option
@click.option("--unsafe", is_flag=True, help="Also apply fixes that need review. They may guess, and delete rows.")
@files.ignore_option
@files.reader_options
def fix(
    path: Path, output: str, target: Format | None, unsafe: bool, ignore: Sequence[str], options: ReadOptions
) -> int:
    """Convert, and apply every safe fix.

    Exits with 1 if errors are left.
    """
    reading = files.read_and_tell(path, options)
    checker = Checker(reading.document, options.site, ignore)
    before, rows_before = checker.counts(), len(checker.document.entries)
    checker.apply(fix_unsafely(checker, options.date_order) if unsafe else fix_safely(checker))
    files.write(checker.document, output, target, {path: reading})
    for rule, count in (before - checker.counts()).items():
        files.say(f"{path}: fixed {count:,} × {rule.name}")
    if deleted := rows_before - len(checker.document.entries):
        files.say(f"{path}: deleted {counted(deleted, 'row')}")
    if errors := checker.total(Severity.ERROR):
        files.say(f"{path}: {counted(errors, 'error')} left. `sitemap-cli check` lists them.")
    return int(bool(errors))
