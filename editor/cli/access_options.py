"""The flags for a staging site, which the live check and the crawl share."""

import os
from collections.abc import Sequence
from functools import wraps
from typing import Any, TypeVar

import click

from editor.cli.flags import Command, Location
from editor.web.transport.site_access import SiteAccess, granted_to, parsed_headers

T = TypeVar("T")
PASSWORD_VARIABLE = "SITEMAP_EDITOR_SITE_PASSWORD"


def access_options(command: Command[T]) -> Command[T]:
    """Adds the staging site's flags to a command, which receives them as one `access` argument."""

    @click.option(
        "--user",
        metavar="NAME[:PASSWORD]",
        help=f"For basic authentication. Without a password, it is read from {PASSWORD_VARIABLE} or asked for.",
    )
    @click.option("--header", metavar='"NAME: VALUE"', multiple=True, help="Send it to the site. May be repeated.")
    @click.option(
        "--user-agent", metavar="TEXT", default="", help="Send it to the site in place of the program's name."
    )
    @wraps(command)
    def with_options(user: str | None, header: Sequence[str], user_agent: str, **others: Any) -> T:
        headers = parsed_headers(header, user_agent)
        return command(access=SiteAccess(_login_of(user) if user else None, headers), **others)

    return with_options


def grant(location: Location, access: SiteAccess) -> None:
    """Lets the login and headers go to the site of this address for as long as the command runs."""
    if isinstance(location, str):
        from editor.cli.prompts import logins

        logins().update(granted_to(location, access))


def _login_of(user: str) -> tuple[str, str]:
    from editor.cli.prompts import ask_secret

    name, colon, typed = user.partition(":")
    password = typed if colon else os.environ.get(PASSWORD_VARIABLE) or ask_secret("Password")
    if password is None:
        raise click.UsageError(f"--user needs a password. Set {PASSWORD_VARIABLE}, or run this in a terminal.")
    return name, password
