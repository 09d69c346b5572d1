"""The entry point. Whatever can't be done ends in one line on standard error and exit code 2."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from editor.base.collector import collector_paused
from editor.base.errors import SitemapError
from editor.base.log import log_error, log_path
from editor.base.version import VERSION
from editor.base.words import printable
from editor.cli.notes import INTERRUPTED

_REFUSED = 2
_MODULES = {
    **{name: name for name in ("audit", "check", "convert", "crawl", "diff", "edit", "fix", "google", "publish")},
    "history": "history",
    "moves": "moves",
    "site": "site",
    "accept": "site",
    "rules": "check",
    "rollback": "publish",
    "announce": "publish",
}


class _Commands(click.Group):
    """Imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"editor.cli.commands.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="sitemap-cli")
def commands() -> None:
    """Check, repair, convert, bulk edit, generate and publish sitemaps."""


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows, a redirected stream would have the ANSI code page.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="backslashreplace")
    if sys.platform == "win32" and isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    atexit.register(gc.freeze)  # skips the garbage collection at exit, when the memory is freed anyway
    notes: list[str] = []
    code = _REFUSED
    try:
        with collector_paused():
            code = int(
                commands.main(arguments, "sitemap-cli", standalone_mode=False, windows_expand_args=False, obj=notes)
            )
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except (click.ClickException, SitemapError, MemoryError, OSError) as error:
        notes = [f"sitemap-cli: {_cause_of(error)}"]
    except click.Abort:
        return INTERRUPTED
    except Exception as error:
        log_error(error)
        notes = [f"sitemap-cli: Something went wrong in the program ({type(error).__name__}). See {log_path()}"]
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
