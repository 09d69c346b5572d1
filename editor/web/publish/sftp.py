"""Publishing by SFTP."""

import io
import logging
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import paramiko

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.web.publish.destination import (
    Access,
    Destination,
)
from editor.web.publish.host_keys import trusted_transport
from editor.web.publish.private_keys import key_files, load_key
from editor.web.publish.ssh_login import Login
from editor.web.publish.stores import TIMEOUT, Received, Server, Store
from editor.web.transport.failures import unreachable
from editor.web.transport.threads import interruptibly

_FAILURES = (OSError, EOFError, paramiko.SSHException, paramiko.SFTPError)

# Paramiko logs the failures that it also raises. Without a handler, they would be printed as tracebacks.
logging.getLogger("paramiko").addHandler(logging.NullHandler())


@contextmanager
def connect(destination: Destination, access: Access, progress: Progress) -> Iterator[Store]:
    with ExitStack() as transports:
        yield _Sftp(interruptibly(lambda _: _log_in(destination, access, transports), progress))


def _log_in(destination: Destination, access: Access, transports: ExitStack) -> paramiko.SFTPClient:
    if access.key_file:  # fail early on an unusable key, so its passphrase is never sent as a password
        (path,) = key_files(access)
        load_key(path, access.passphrases.get(path))
    try:
        transport = transports.enter_context(trusted_transport(destination, access.fingerprint))
        Login(transport, destination, access).complete()
    except _FAILURES as error:
        raise unreachable(destination.server, error) from error
    try:
        channel = transport.open_session(timeout=TIMEOUT)
        channel.settimeout(TIMEOUT)
        channel.invoke_subsystem("sftp")
        sftp = paramiko.SFTPClient(channel)
    except _FAILURES as error:
        raise SitemapError(
            tr("{server} let {user} in, but does not offer SFTP.", server=destination.server, user=destination.user)
        ) from error
    try:
        sftp.chdir(destination.folder or ".")
    except _FAILURES as error:
        raise SitemapError(
            tr(
                "The server has no folder {folder}, or {user} may not open it.",
                folder=destination.folder,
                user=destination.user,
            )
        ) from error
    return sftp


class _Sftp(Server):
    failures = _FAILURES

    def __init__(self, sftp: paramiko.SFTPClient) -> None:
        self._sftp = sftp

    def _download(self, name: str, into: Received) -> bool:
        try:
            file = self._sftp.open(name, "rb")
        except FileNotFoundError:
            return False
        with file:
            size = file.stat().st_size or 0
            file.prefetch(size, max_concurrent_requests=64)
            while block := file.read(2**15):
                into.take(block)
        if into.tell() < size:
            raise EOFError
        return True

    def _upload(self, data: bytes, name: str, progress: Progress) -> None:
        self._sftp.putfo(io.BytesIO(data), name, len(data), lambda done, total: progress(done / max(total, 1)))

    def _mode_of(self, name: str) -> int | None:
        with suppress(OSError):
            return stat.S_IMODE(self._sftp.stat(name).st_mode or 0) or None
        return None

    def _set_mode(self, name: str, mode: int) -> None:
        with suppress(OSError):
            self._sftp.chmod(name, mode)

    def _replace(self, name: str, target: str) -> bool:
        for rename in (self._sftp.posix_rename, self._sftp.rename):  # the first is an extension of OpenSSH's
            with suppress(OSError):
                rename(name, target)
                return True
        return False

    def _rename(self, name: str, target: str) -> None:
        self._sftp.rename(name, target)

    def _delete(self, name: str) -> None:
        with suppress(FileNotFoundError):
            self._sftp.remove(name)

    def _make_folder(self, name: str) -> None:
        self._sftp.mkdir(name, 0o755)

    def _reason(self, error: Exception) -> str:
        channel = self._sftp.get_channel()
        if isinstance(error, TimeoutError | EOFError | paramiko.SSHException) or not channel or channel.closed:
            return tr("the connection broke off")
        return getattr(error, "strerror", None) or str(error)
