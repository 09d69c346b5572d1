"""Publishing by SFTP."""

import io
import logging
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import paramiko
from paramiko.hostkeys import HostKeyEntry, InvalidHostKey

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.web.failures import unreachable
from editor.web.publish.destination import (
    Access,
    Destination,
    NeedsPassword,
    Untrusted,
    fingerprint_of,
    password_refusal,
)
from editor.web.publish.stores import TIMEOUT, Received, Server, Store
from editor.web.threads import interruptibly

_FAILURES = (OSError, EOFError, paramiko.SSHException, paramiko.SFTPError)

# Without a handler, its reports of failures that it also raises would be printed as tracebacks.
logging.getLogger("paramiko").addHandler(logging.NullHandler())


@contextmanager
def connect(destination: Destination, access: Access, progress: Progress) -> Iterator[Store]:
    with closing(paramiko.SSHClient()) as client:
        yield _Sftp(interruptibly(lambda _: _log_in(client, destination, access), progress))


def _log_in(client: paramiko.SSHClient, destination: Destination, access: Access) -> paramiko.SFTPClient:
    if not access.fingerprint:
        _add_known_hosts(client.get_host_keys())
    client.set_missing_host_key_policy(_Accepted(destination, access.fingerprint))
    key = _private_key(access)
    is_unaided = key is None and access.password is None
    try:
        client.connect(
            destination.host,
            destination.port,
            destination.user,
            None if key else access.password,  # a key's passphrase is no business of the server's
            key,
            timeout=TIMEOUT,
            allow_agent=is_unaided,
            look_for_keys=is_unaided,
            channel_timeout=TIMEOUT,
        )
        sftp = client.open_sftp()
    except paramiko.BadHostKeyException as error:
        raise _untrusted(destination, error.key, has_changed=True) from error
    except _FAILURES as error:
        raise _refusal(client, destination, access, error) from error
    if channel := sftp.get_channel():
        channel.settimeout(TIMEOUT)
    try:
        sftp.chdir(destination.folder or ".")
    except _FAILURES as error:
        raise SitemapError(
            f"The server has no folder {destination.folder}, or {destination.user} may not open it."
        ) from error
    return sftp


def _refusal(client: paramiko.SSHClient, destination: Destination, access: Access, error: Exception) -> SitemapError:
    transport = client.get_transport()
    if transport and transport.is_authenticated():
        return SitemapError(f"{destination.server} let {destination.user} in, but does not offer SFTP.")
    if isinstance(error, paramiko.ssh_exception.NoValidConnectionsError):
        return unreachable(destination.server, next(iter(error.errors.values())))
    if not isinstance(error, paramiko.AuthenticationException) and not (transport and transport.is_active()):
        return unreachable(destination.server, error)
    if access.key_file:
        return SitemapError(f"{destination.server} did not accept that key for {destination.user}.")
    if isinstance(error, paramiko.BadAuthenticationType) and "password" not in error.allowed_types:
        return SitemapError(f"{destination.server} takes no passwords. Name the key file of {destination.user}.")
    return password_refusal(destination, access)


def _private_key(access: Access) -> paramiko.PKey | None:
    if not access.key_file:
        return None
    path = Path(access.key_file).expanduser()
    try:
        if b"PRIVATE KEY-----" not in path.read_bytes():
            raise SitemapError(f"“{path.name}” is not a private key in OpenSSH's format. PuTTYgen can export one.")
        with suppress(TypeError):  # it is locked
            return paramiko.PKey.from_path(path)
        if access.password is None:
            raise NeedsPassword(f"“{path.name}” needs its passphrase.")
        try:
            return paramiko.PKey.from_path(path, access.password.encode())  # type: ignore[arg-type]  # it takes bytes
        except (TypeError, ValueError) as error:
            raise NeedsPassword(f"That is not the passphrase of “{path.name}”.") from error
    except OSError as error:
        raise SitemapError(f"The key file can't be read: {error.strerror}.") from error
    except (ValueError, paramiko.SSHException, paramiko.pkey.UnknownKeyType) as error:
        raise SitemapError(f"“{path.name}” is damaged, or is not an RSA, ECDSA or Ed25519 key.") from error


def _add_known_hosts(known: paramiko.HostKeys) -> None:
    """Line by line, because paramiko gives up on the whole file at a line such as @cert-authority."""
    with suppress(OSError):
        for line in Path("~/.ssh/known_hosts").expanduser().read_text("utf-8", "replace").splitlines():
            with suppress(InvalidHostKey, paramiko.SSHException, ValueError):
                if not line.startswith(("#", "@")) and (entry := HostKeyEntry.from_line(line)):
                    for name in entry.hostnames:
                        known.add(name, entry.key.get_name(), entry.key)


def _untrusted(destination: Destination, key: paramiko.PKey, *, has_changed: bool) -> Untrusted:
    state = "is not the one that it had before" if has_changed else "is not known yet"
    reason = f"The host key of {destination.server} {state}."
    return Untrusted(reason, fingerprint_of(key.asbytes()), has_changed=has_changed)


class _Accepted(paramiko.MissingHostKeyPolicy):
    def __init__(self, destination: Destination, fingerprint: str) -> None:
        self._destination, self._fingerprint = destination, fingerprint

    def missing_host_key(self, client: paramiko.SSHClient, hostname: str, key: paramiko.PKey) -> None:
        if fingerprint_of(key.asbytes()) != self._fingerprint:
            raise _untrusted(self._destination, key, has_changed=bool(self._fingerprint))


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

    def _upload(self, data: bytes, name: str, replacing: str, progress: Progress) -> None:
        self._sftp.putfo(io.BytesIO(data), name, len(data), lambda done, total: progress(done / max(total, 1)))
        with suppress(OSError):  # there is no old file, or the server lets nobody set permissions
            if mode := self._sftp.stat(replacing).st_mode:
                self._sftp.chmod(name, stat.S_IMODE(mode))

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
            return "the connection broke off"
        return getattr(error, "strerror", None) or str(error)
