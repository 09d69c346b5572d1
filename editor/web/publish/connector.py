"""From a Destination to its Store."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from editor.base.log import near_secrets
from editor.base.progress import Progress
from editor.web import vault
from editor.web.publish import ftps, sftp
from editor.web.publish.destination import Access, Destination, NeedsPassphrase, NeedsPassword
from editor.web.publish.private_keys import with_passphrase_set_apart
from editor.web.publish.stores import Folder, Store


@contextmanager
def connect(destination: Destination, access: Access, progress: Progress) -> Iterator[Store]:
    """Connects to a destination. The keyring is asked only for a secret that turns out to be needed."""
    with near_secrets(), ExitStack() as connection:
        if destination.protocol == "folder":
            yield Folder(Path(destination.folder))
        else:
            yield _log_in(destination, with_secrets_told_apart(destination, access), progress, connection)


def with_secrets_told_apart(destination: Destination, access: Access) -> Access:
    return with_passphrase_set_apart(access) if destination.protocol == "sftp" else access


def keep_secrets(destination: Destination, access: Access) -> bool:
    """Stores the user's password and passphrases in the keyring, and returns whether all were stored."""
    access = with_secrets_told_apart(destination, access)
    secrets = {_name_of_passphrase(path): passphrase for path, passphrase in access.passphrases.items()}
    secrets[destination.account] = access.password or ""
    kept = [vault.keep(name, secret) for name, secret in secrets.items() if secret]
    return all(kept)


def _log_in(destination: Destination, access: Access, progress: Progress, connection: ExitStack) -> Store:
    log_in = sftp.connect if destination.protocol == "sftp" else ftps.connect
    while True:
        try:
            return connection.enter_context(log_in(destination, access, progress))
        except NeedsPassword as refusal:
            if (better := _with_a_kept_secret(destination, access, refusal)) is None:
                raise
            access = better


def _with_a_kept_secret(destination: Destination, access: Access, refusal: NeedsPassword) -> Access | None:
    if isinstance(refusal, NeedsPassphrase):
        if refusal.key_file in access.passphrases:
            return None
        if passphrase := vault.recall(_name_of_passphrase(refusal.key_file)):
            return refusal.answered(access, passphrase)
    password = vault.recall(destination.account) if access.password is None else None
    return None if password is None else replace(access, password=password)


def _name_of_passphrase(key_file: Path) -> str:
    return f"Passphrase of {key_file}"
