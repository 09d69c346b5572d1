"""From a Destination to its Store."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from editor.base.progress import Progress
from editor.web import vault
from editor.web.publish import ftps, sftp
from editor.web.publish.destination import Access, Destination
from editor.web.publish.stores import Folder, Store


def connect(destination: Destination, access: Access, progress: Progress) -> AbstractContextManager[Store]:
    """A password that isn't given comes from the keyring."""
    if destination.protocol == "folder":
        return nullcontext(Folder(Path(destination.folder)))
    if access.password is None:
        access = replace(access, password=vault.recall(_name_of_secret(destination, access)))
    return (sftp.connect if destination.protocol == "sftp" else ftps.connect)(destination, access, progress)


def keep_password(destination: Destination, access: Access) -> bool:
    return access.password is not None and vault.keep(_name_of_secret(destination, access), access.password)


def _name_of_secret(destination: Destination, access: Access) -> str:
    has_key = destination.protocol == "sftp" and access.key_file
    return f"Passphrase of {Path(access.key_file).absolute()}" if has_key else destination.account
