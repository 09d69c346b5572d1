"""What the commands that use the network share: asking for secrets, and saying things as they happen."""

import sys
from collections.abc import Callable
from typing import TypeVar

import click

from editor.base.errors import SitemapError
from editor.base.progress import Progress, no_progress
from editor.base.words import printable
from editor.web.pages.robots import Robots
from editor.web.transport.client import Client, online
from editor.web.transport.failures import NeedsLogin
from editor.web.transport.site_access import SiteAccess, with_login

T = TypeVar("T")


def is_attended() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def say_now(note: str) -> None:
    click.echo(printable(note), err=True)


def say_why_it_is_slow(robots: Robots) -> None:
    say_now(robots.delay_in_words)


def ask_secret(prompt: str, *, from_input: bool = False, may_be_empty: bool = False) -> str | None:
    """Reads a secret from standard input or a terminal. Gives None if there is nobody to ask."""
    if from_input:
        return sys.stdin.readline().rstrip("\r\n") or None
    if not is_attended():
        return None
    default = "" if may_be_empty else None
    return str(click.prompt(printable(prompt), default, hide_input=True, show_default=False, err=True))


def ask_login(origin: str) -> bool:
    """Asks for a login that lasts as long as the command, and says whether one was given."""
    name = is_attended() and click.prompt(printable(f"User name for {origin}"), "", show_default=False, err=True)
    if name:
        logins()[origin] = with_login(logins().get(origin), name, ask_secret("Password") or "")
    return bool(name)


def connected(
    work: Callable[[Client, Progress], T], progress: Progress = no_progress, timeout: float | None = None
) -> T:
    while True:
        try:
            return online(work, progress, logins(), timeout)
        except NeedsLogin as refusal:
            if not ask_login(refusal.origin):
                raise SitemapError(f"{refusal} They can be typed in a terminal.") from refusal


def logins() -> dict[str, SiteAccess]:
    """The logins by origin. They last as long as the command runs."""
    known: dict[str, SiteAccess] = click.get_current_context().meta.setdefault("logins", {})
    return known
