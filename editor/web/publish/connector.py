"""From a Destination to its Store."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from editor.base.log import near_secrets
from editor.base.progress import Progress
from editor.web import vault
from editor.web.publish import ftps, sftp
from editor.web.publish.destination import Access, Destination
from editor.web.publish.stores import Folder, Store


@contextmanager
def connect(destination: Destination, access: Access, progress: Progress) -> Iterator[Store]:
    """A password that isn't given comes from the keyring."""
    with near_secrets():
        if destination.protocol == "folder":
            yield Folder(Path(destination.folder))
            return
        if access.password is None:
            access = replace(access, password=vault.recall(_name_of_secret(destination, access)))
        log_in = sftp.connect if destination.protocol == "sftp" else ftps.connect
        with log_in(destination, access, progress) as store:
            yield store


def keep_password(destination: Destination, access: Access) -> bool:
    return access.password is not None and vault.keep(_name_of_secret(destination, access), access.password)


def _name_of_secret(destination: Destination, access: Access) -> str:
    has_key = destination.protocol == "sftp" and access.key_file
    return f"Passphrase of {Path(access.key_file).absolute()}" if has_key else destination.account
