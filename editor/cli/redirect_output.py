"""The flags and the writing of redirects, which `moves` and `diff` share."""

from collections.abc import Sequence
from pathlib import Path

import click

from editor.cli.notes import say
from editor.files.file_source import FileSource
from editor.formats.redirects.format_list import REDIRECT_FORMATS
from editor.formats.redirects.rule import RedirectFormat
from editor.moves.redirect_file import RedirectFile, RedirectPlan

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


def write_redirects(
    plan: RedirectPlan, kind: RedirectFormat, path: Path, sources: Sequence[FileSource]
) -> RedirectFile:
    file = RedirectFile(plan, kind, path)
    file.write(sources)
    for note in (f"Wrote {path}: {file.summary}", *file.remarks, kind.advice):
        say(note)
    return file
