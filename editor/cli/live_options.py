"""The flags of the live check, which `check` and `fix` share."""

from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from editor.cli.access_options import access_options, grant
from editor.cli.flags import Command, Location, staging_option
from editor.site.request_limits import MOST_CONNECTIONS, USUAL_CONNECTIONS
from editor.web.transport.site_access import SiteAccess

T = TypeVar("T")


class Coverage(NamedTuple):
    """How much of the sitemap a live check has reached."""

    is_stopped: bool = False
    unasked: int = 0
    unanswered: int = 0  # includes the unasked pages
    is_silent: bool = False  # not one page answered


@dataclass(frozen=True)
class Live:
    """The settings of `--live`."""

    where: str
    connections: int
    timeout: float | None
    resume: Path | None
    access: SiteAccess
    is_staging: bool


def live_options(command: Command[T]) -> Command[T]:
    """Adds the live check's flags to a command, which receives them as one `live` argument (None without --live)."""

    @click.option("--live", is_flag=True, help="Also ask each page on the web: status, redirects, noindex, canonical.")
    @click.option("--where", metavar="FILTER", help="With --live: ask only the pages that match.")
    @click.option(
        "--connections",
        type=click.IntRange(1, MOST_CONNECTIONS),
        help=f"With --live: how many at once to each host. {USUAL_CONNECTIONS} if absent.",
    )
    @click.option("--timeout", type=click.FloatRange(0.1, 600), help="With --live: the seconds that a page may take.")
    @click.option(
        "--resume",
        metavar="FILE",
        type=click.Path(path_type=Path, dir_okay=False),
        help="With --live: keep an unfinished check in this file, and go on from it.",
    )
    @staging_option
    @access_options
    @wraps(command)
    def with_options(
        path: Location,
        live: bool,
        where: str | None,
        connections: int | None,
        timeout: float | None,
        resume: Path | None,
        staging: bool,
        access: SiteAccess,
        **others: Any,
    ) -> T:
        if not live and (where or connections or timeout or resume or staging):
            raise click.UsageError("--where, --connections, --timeout, --resume and --staging go with --live.")
        if access and not live and not isinstance(path, str):
            raise click.UsageError("--user, --header and --user-agent go with --live, or with a sitemap on the web.")
        if access:
            grant(path, access)
        settings = Live(where or "", connections or USUAL_CONNECTIONS, timeout, resume, access, staging)
        return command(path=path, live=settings if live else None, **others)

    return with_options
