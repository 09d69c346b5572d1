"""Secrets, in the system's keyring. Where there is none, nothing is kept and the user is asked each time."""

from contextlib import suppress

import keyring
from keyring.errors import KeyringError

from editor.base.log import near_secrets

_SERVICE = "Sitemap Editor"
NO_KEYRING = "No system keyring is at hand, so it will be asked for again."


@near_secrets()
def recall(name: str) -> str | None:
    try:
        return keyring.get_password(_SERVICE, name)
    except KeyringError:
        return None


@near_secrets()
def keep(name: str, secret: str) -> bool:
    with suppress(KeyringError):
        keyring.set_password(_SERVICE, name, secret)
    return recall(name) == secret  # a keyring that is switched off takes anything, and keeps nothing


@near_secrets()
def forget(name: str) -> None:
    with suppress(KeyringError):
        keyring.delete_password(_SERVICE, name)
