"""The entry point. Whatever can't be done ends in one line on standard error and exit code 2."""

import io
import sys
from collections.abc import Sequence

import click

from editor import __version__
from editor.cli.check import check, rules
from editor.cli.convert import convert, fix
from editor.cli.diff import diff
from editor.cli.edit import edit
from editor.model.words import printable
from editor.model.work import Refusal, collector_paused

_REFUSED, _INTERRUPTED = 2, 130


@click.group(
    commands=[check, convert, diff, edit, fix, rules], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, prog_name="sitemap-cli")
def commands() -> None:
    """Check, repair, convert and bulk edit sitemaps."""


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    notes: list[str] = []
    code = _REFUSED
    try:
        with collector_paused():
            code = int(commands.main(arguments, "sitemap-cli", standalone_mode=False, obj=notes))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except (click.ClickException, Refusal, MemoryError, OSError) as error:
        notes = [f"sitemap-cli: {_cause_of(error)}"]
    except click.Abort:
        return _INTERRUPTED
    for note in notes:
        click.echo(printable(note), err=True)
    return code


def _cause_of(error: BaseException) -> str:
    match error:
        case click.ClickException():
            return " ".join(error.format_message().split())
        case MemoryError():
            return "There is not enough memory for this file."
        case OSError():
            return f"The output can't be written: {error.strerror}."
    return str(error)
