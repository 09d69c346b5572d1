"""An SFTP server on loopback, which can lose its connection in the middle of an upload."""

import os
import socket
import threading
from contextlib import suppress
from functools import cache

import paramiko

USER, PASSWORD = "web@master", "sésame ouvre-toi"


@cache
def key(_name):
    return paramiko.ECDSAKey.generate()


class _Transport(paramiko.Transport):
    """Like Go's servers, it hangs up when it is asked for the login service a second time."""

    has_accepted = False

    def _send_message(self, message):
        if message.asbytes().startswith(paramiko.common.cMSG_SERVICE_ACCEPT):
            if self.has_accepted:
                raise EOFError
            self.has_accepted = True
        super()._send_message(message)


class SftpServer(paramiko.ServerInterface):
    def __init__(self, folder):
        self.folder, self.host_key = folder, key("host")
        self.drops_after, self.overwrites = None, True
        self.other_host_keys, self.user_key, self.needs_both = [], key("user"), False
        self._has_seen_the_key = False
        self.passwords, self.renamed, self.transports = [], [], []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"sftp://{USER}@127.0.0.1:{self.port}/"
        threading.Thread(target=self._accept, daemon=True).start()

    @property
    def fingerprint(self):
        return self.host_key.fingerprint

    def _accept(self):
        with suppress(OSError):
            while True:
                connection = self._listener.accept()[0]
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self.transports.append(transport := _Transport(connection))
                self._has_seen_the_key = False
                for host_key in (self.host_key, *self.other_host_keys):
                    transport.add_server_key(host_key)
                transport.set_subsystem_handler("sftp", paramiko.SFTPServer, _Files)
                transport.start_server(threading.Event(), self)

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        for part in (self._listener, *self.transports):
            part.close()

    def get_allowed_auths(self, username):
        if self.needs_both:
            return "password" if self._has_seen_the_key else "publickey"
        return "password,publickey"

    def check_auth_password(self, username, password):
        self.passwords.append(password)
        return paramiko.AUTH_SUCCESSFUL if (username, password) == (USER, PASSWORD) else paramiko.AUTH_FAILED

    def check_auth_publickey(self, username, offered):
        if offered != self.user_key:
            return paramiko.AUTH_FAILED
        self._has_seen_the_key = True
        return paramiko.AUTH_PARTIALLY_SUCCESSFUL if self.needs_both else paramiko.AUTH_SUCCESSFUL

    def check_channel_request(self, kind, chanid):
        return paramiko.OPEN_SUCCEEDED


def _with_codes(method):
    def call(*arguments):
        try:
            return method(*arguments) or paramiko.SFTP_OK
        except OSError as error:
            return paramiko.SFTPServer.convert_errno(error.errno)

    return call


class _File(paramiko.SFTPHandle):
    def __init__(self, file, server):
        super().__init__()
        self.readfile = self.writefile = file
        self._server = server

    def stat(self):
        return paramiko.SFTPAttributes.from_stat(os.fstat(self.readfile.fileno()))

    def write(self, offset, data):
        if self._server.drops_after is not None and offset >= self._server.drops_after:
            self._server.transports[-1].sock.shutdown(socket.SHUT_RDWR)
        return super().write(offset, data)


class _Files(paramiko.SFTPServerInterface):
    def __init__(self, server):
        self._server, self._opened = server, []

    def session_ended(self):
        """paramiko leaves the files open if closing the channel fails, as it may on a dropped connection."""
        for file in self._opened:
            file.close()

    def _at(self, path):
        return self._server.folder / self.canonicalize(path)[1:]

    @_with_codes
    def open(self, path, flags, attributes):
        file = self._at(path).open("wb" if flags & os.O_WRONLY else "rb")
        self._opened.append(file)
        return _File(file, self._server)

    @_with_codes
    def stat(self, path):
        return paramiko.SFTPAttributes.from_stat(self._at(path).stat())

    @_with_codes
    def remove(self, path):
        self._at(path).unlink()

    @_with_codes
    def mkdir(self, path, attributes):
        self._at(path).mkdir(attributes.st_mode)

    @_with_codes
    def chattr(self, path, attributes):
        self._at(path).chmod(attributes.st_mode)

    def rename(self, path, target):
        return paramiko.SFTP_FAILURE if self._at(target).exists() else self._move(path, target)

    def posix_rename(self, path, target):
        return self._move(path, target) if self._server.overwrites else paramiko.SFTP_OP_UNSUPPORTED

    @_with_codes
    def _move(self, path, target):
        self._at(path).replace(self._at(target))
        self._server.renamed.append(self._at(target).name)
