"""The flags and the notes for redirects, which `moves` and `diff` share."""

from pathlib import Path

import click

from editor.cli.notes import say
from editor.formats.redirects.format_list import REDIRECT_FORMATS
from editor.moves.redirect_file import RedirectFile

file_option = click.option(
    "--redirects",
    metavar="FILE",
    type=click.Path(path_type=Path, dir_okay=False, readable=False),
    help="Write the redirects to this file.",
)
format_option = click.option(
    "--format",
    "format_name",
    type=click.Choice(list(REDIRECT_FORMATS)),
    help="The format of the redirects, if FILE's name doesn't say. Cloudflare Pages takes netlify.",
)


def check_the_flags(path: Path | None, format_name: str | None) -> None:
    if format_name and not path:
        raise click.UsageError("--format goes with --redirects.")


def report(file: RedirectFile) -> None:
    for note in (f"Wrote {file.path}: {file.summary}", *file.remarks, file.kind.advice):
        say(note)
