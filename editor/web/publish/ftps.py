"""Publishing by FTP with explicit TLS."""

import ftplib
import hashlib
import io
import posixpath
import re
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from editor.base.errors import SitemapError
from editor.base.progress import Cancelled, Progress
from editor.base.translation import tr
from editor.base.words import shortened
from editor.web.publish.destination import (
    Access,
    Destination,
    Untrusted,
    fingerprint_of,
    is_fingerprint_of,
    password_refusal,
)
from editor.web.publish.stores import TIMEOUT, Received, Server, Store
from editor.web.transport.failures import unreachable
from editor.web.transport.threads import interruptibly

_FAILURES = (ftplib.Error, OSError, EOFError, UnicodeError)
_BLOCK = 2**16
_PERMISSIONS = re.compile(r"-([-rwxsStT]{9})")
_SECONDS_TO_GREET = 4


class _Socket(ssl.SSLSocket):
    def unwrap(self) -> socket.socket:
        """Tolerates a transfer that closes without ending TLS. The reply and the size show if data was lost."""
        with suppress(OSError):
            super().unwrap()
        return self


class _Connection(ftplib.FTP_TLS):
    @property
    def tls(self) -> ssl.SSLSocket:
        assert isinstance(self.sock, ssl.SSLSocket)
        return self.sock

    def getline(self) -> str:
        """Reads a reply in any encoding, since only its code matters."""
        if isinstance(self.file, io.TextIOWrapper) and self.file.errors != "replace":
            self.file.reconfigure(errors="replace")
        return super().getline()

    def lines_of(self, command: str) -> list[str]:
        """Runs a listing command and returns its lines. Other people's file names may be in any encoding."""
        listing = io.BytesIO()
        self.retrbinary(command, listing.write)
        return listing.getvalue().decode(errors="replace").splitlines()

    def ntransfercmd(self, cmd: str, rest: int | str | None = None) -> tuple[socket.socket, int | None]:
        """Opens a transfer that resumes the login's TLS session. Most servers require that; ftplib doesn't do it."""
        plain, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        secured = self.context.wrap_socket(plain, server_hostname=self.host, session=self.tls.session)
        if secured.getpeercert(binary_form=True) != self.tls.getpeercert(binary_form=True):
            secured.close()
            raise ftplib.error_proto(tr("the transfer was answered with another certificate"))
        return secured, size


@contextmanager
def connect(destination: Destination, access: Access, progress: Progress) -> Iterator[Store]:
    with closing(interruptibly(lambda _: _log_in(destination, access), progress)) as connection:
        yield _Ftps(connection)


def _log_in(destination: Destination, access: Access) -> _Connection:
    try:
        connection = _verified(destination, access.fingerprint)
    except ftplib.error_perm as error:
        raise SitemapError(
            tr("{server} does not offer FTP with TLS. Ask your host, or use SFTP.", server=destination.server)
        ) from error
    except _FAILURES as error:
        raise unreachable(destination.server, error) from error
    try:
        _enter(connection, destination, access)
    except BaseException as error:
        connection.close()
        if isinstance(error, _FAILURES):
            raise unreachable(destination.server, error) from error
        raise
    return connection


def _enter(connection: _Connection, destination: Destination, access: Access) -> None:
    if access.password is None or not access.password.isprintable():
        raise password_refusal(destination, access)
    try:
        connection.login(destination.user, access.password)
    except ftplib.error_perm as error:
        raise password_refusal(destination, access) from error
    connection.prot_p()
    try:
        connection.cwd(destination.folder)
    except ftplib.error_perm as error:
        raise SitemapError(
            tr(
                "The server has no folder {folder}, or {user} may not open it.",
                folder=destination.folder,
                user=destination.user,
            )
        ) from error


def _verified(destination: Destination, accepted: str) -> _Connection:
    """Connects if the system trusts the server's certificate, or the user has accepted its fingerprint."""
    context = ssl.create_default_context()
    context.sslsocket_class = _Socket
    try:
        return _secured(destination, context)
    except ssl.SSLCertVerificationError as error:
        fault = error.verify_message.rstrip(".")
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    connection = _secured(destination, context)
    certificate = connection.tls.getpeercert(binary_form=True) or b""
    if is_fingerprint_of(certificate, accepted):
        return connection
    connection.close()
    if accepted:
        reason = tr(
            "The certificate of {server} is not the one that was accepted before, and can't be verified: {fault}.",
            server=destination.server,
            fault=fault,
        )
    else:
        reason = tr("The certificate of {server} can't be verified: {fault}.", server=destination.server, fault=fault)
    in_hex = hashlib.sha256(certificate).digest().hex(":").upper()
    raise Untrusted(reason, fingerprint_of(certificate), in_hex, has_changed=bool(accepted))


def _secured(destination: Destination, context: ssl.SSLContext) -> _Connection:
    connection = _Connection(context=context)
    try:
        _await_greeting(connection, destination)
        connection.auth()
    except BaseException:
        connection.close()
        raise
    return connection


def _await_greeting(connection: _Connection, destination: Destination) -> None:
    """Connects and waits for the greeting. A silent server is tested for implicit TLS, then given a longer timeout."""
    try:
        connection.connect(destination.host, destination.port, _SECONDS_TO_GREET)
    except (TimeoutError, EOFError, ftplib.error_proto) as error:
        connection.close()
        if _begins_with_tls(destination):
            raise SitemapError(
                tr(
                    "{server} uses implicit TLS, which is not offered. Use the server's port for explicit "
                    "TLS, usually 21, or SFTP.",
                    server=destination.server,
                )
            ) from error
        connection.connect(destination.host, destination.port, TIMEOUT)
    connection.timeout = TIMEOUT
    assert connection.sock is not None
    connection.sock.settimeout(TIMEOUT)


def _begins_with_tls(destination: Destination) -> bool:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # nothing is sent through it
    with suppress(OSError), socket.create_connection((destination.host, destination.port), _SECONDS_TO_GREET) as plain:
        context.wrap_socket(plain).close()
        return True
    return False


class _Ftps(Server):
    failures = _FAILURES

    def __init__(self, connection: _Connection) -> None:
        self._ftp = connection

    def _download(self, name: str, into: Received) -> bool:
        try:
            self._ftp.retrbinary(f"RETR {name}", into.take, _BLOCK)
        except ftplib.error_perm:
            if self._is_listed(name):  # one code stands for both “no such file” and “not allowed”
                raise
            return False
        self._confirm_size(name, into.tell())
        return True

    def _is_listed(self, name: str) -> bool:
        folder, file = posixpath.split(name)
        with suppress(ftplib.error_perm, ftplib.error_temp):  # a folder that is empty or missing
            return file in map(posixpath.basename, self._ftp.lines_of(f"NLST {folder}".rstrip()))
        return False

    def _upload(self, data: bytes, name: str, progress: Progress) -> None:
        """Uploads a file. Cancel ends the transfer cleanly, or the server would hold the file that must be deleted."""
        source, is_cancelled = io.BytesIO(data), False

        def report(_block: bytes) -> None:
            nonlocal is_cancelled
            try:
                progress(source.tell() / len(data))
            except Cancelled:
                is_cancelled = True
                source.seek(len(data))

        self._ftp.storbinary(f"STOR {name}", source, _BLOCK, report)
        if is_cancelled:
            raise Cancelled
        self._confirm_size(name, len(data))

    def _mode_of(self, name: str) -> int | None:
        """Reads the mode from an `ls -l` listing, which every server with permissions offers. vsftpd has no MLST."""
        lines: list[str] = []
        with suppress(ftplib.error_perm, ftplib.error_temp):
            lines = self._ftp.lines_of(f"LIST {name}")
        permissions = _PERMISSIONS.match(lines[0]) if len(lines) == 1 else None
        if permissions is None:
            return None
        bits = "".join("0" if letter in "-ST" else "1" for letter in permissions[1])
        return int(bits, 2)

    def _set_mode(self, name: str, mode: int) -> None:
        with suppress(ftplib.error_perm):
            self._ftp.sendcmd(f"SITE CHMOD {mode:03o} {name}")

    def _confirm_size(self, name: str, size: int) -> None:
        with suppress(ftplib.error_perm):  # not every server tells sizes
            if self._ftp.size(name) not in (size, None):
                raise ftplib.error_proto(tr("only a part of it arrived"))

    def _replace(self, name: str, target: str) -> bool:
        try:
            self._ftp.rename(name, target)
        except ftplib.error_perm:
            return False
        return True

    def _rename(self, name: str, target: str) -> None:
        self._ftp.rename(name, target)

    def _delete(self, name: str) -> None:
        self._ftp.delete(name)

    def _make_folder(self, name: str) -> None:
        self._ftp.mkd(name)

    def _reason(self, error: Exception) -> str:
        return shortened(str(error)) if isinstance(error, ftplib.Error) else tr("the connection broke off")
