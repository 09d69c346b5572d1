"""Secrets, in the system's keyring. Where there is none, nothing is kept and the user is asked each time.

A keyring that fails raises whatever its own libraries do, from D-Bus to Windows, so every error counts as "none".
"""

from contextlib import suppress

import keyring

from editor.base.translation import tr

_SERVICE = "Sitemap Editor"
NO_KEYRING = tr("No system keyring is at hand, so it will be asked for again.")


def recall(name: str) -> str | None:
    with suppress(Exception):
        return keyring.get_password(_SERVICE, name)
    return None


def keep(name: str, secret: str) -> bool:
    with suppress(Exception):
        keyring.set_password(_SERVICE, name, secret)
    return recall(name) == secret  # a keyring that is switched off takes anything, and keeps nothing


def forget(name: str) -> None:
    with suppress(Exception):
        keyring.delete_password(_SERVICE, name)
