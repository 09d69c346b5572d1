"""The entry point. Whatever can't be done ends in one line on standard error and exit code 2."""

import io
import sys
from collections.abc import Sequence

import click

from editor import __version__
from editor.cli.check import check, rules
from editor.cli.convert import convert, fix
from editor.cli.edit import edit
from editor.cli.files import say
from editor.model.work import Refusal, collector_paused

_REFUSED, _INTERRUPTED = 2, 130


@click.group(commands=[check, convert, edit, fix, rules], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sitemap-cli")
def commands() -> None:
    """Check, repair, convert and bulk edit sitemaps."""


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        with collector_paused():
            return int(commands.main(arguments, "sitemap-cli", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        say(f"sitemap-cli: {' '.join(error.format_message().split())}")
    except Refusal as refusal:
        say(f"sitemap-cli: {refusal}")
    except MemoryError:
        say("sitemap-cli: There is not enough memory for this file.")
    except OSError as error:
        say(f"sitemap-cli: The output can't be written: {error.strerror}.")
    except click.Abort:
        return _INTERRUPTED
    return _REFUSED
