"""What a command says on standard error besides its result."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from editor.base.errors import SitemapError
from editor.cli.flags import Location
from editor.formats.common.read_result import NeedsDateOrder, NeedsSite
from editor.web.typed_addresses import apart_from_its_token

INTERRUPTED = 130


def say(note: str) -> None:
    """Keeps a note for standard error until the command has succeeded, so that a refusal stays one line."""
    click.get_current_context().obj.append(note)


@contextmanager
def naming(path: Location) -> Iterator[None]:
    """Prefixes an error's message with the file's name, and appends the flag that would solve it, if any."""
    if isinstance(path, str):
        path = apart_from_its_token(path)[0]
    try:
        yield
    except NeedsDateOrder as refusal:
        raise SitemapError(f"{path}: {refusal} Add --date-order dmy or --date-order mdy.") from refusal
    except NeedsSite as refusal:
        raise SitemapError(f"{path}: {refusal} Add --base-url URL.") from refusal
    except SitemapError as refusal:
        raise SitemapError(f"{path}: {refusal}") from refusal
