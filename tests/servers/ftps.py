"""An FTPS server on loopback, which can lose its connection in the middle of an upload."""

import logging
import os
import ssl
import threading
from pathlib import Path

from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import TLS_FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer

from editor.web.publish.destination import fingerprint_of
from tests.servers.sftp import PASSWORD, USER

logging.getLogger("pyftpdlib").addHandler(logging.NullHandler())


class FtpsServer:
    def __init__(self, folder, certificate, scratch):
        self.drops_after, self.overwrites, self.greeting = None, True, b""
        self.ends_tls, self.sends_at_most = True, None
        self.passwords, self.renamed, self.sets_modes = [], [], True
        self.fingerprint = fingerprint_of(ssl.PEM_cert_to_DER_cert(certificate.cert_chain_pems[0].bytes().decode()))
        certificate.private_key_and_cert_chain_pem.write_to_path(scratch / "ftps.pem")
        self._server = FTPServer(("127.0.0.1", 0), self._handler(folder, scratch / "ftps.pem"), ioloop=IOLoop())
        self.port = self._server.address[1]
        self.url = f"ftps://{USER}@127.0.0.1:{self.port}/"
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def _handler(server, folder, pem):
        class Transfer(TLS_FTPHandler.dtp_handler):
            def handle_read_event(self):
                if server.drops_after is not None and self.tot_bytes_received >= server.drops_after:
                    self.cmd_channel.close()
                else:
                    super().handle_read_event()

            def send(self, data):
                part = data[: server.sends_at_most]
                return super().send(part) + len(data) - len(part)  # the rest counts as sent

            def close(self):
                self._ssl_established &= server.ends_tls
                super().close()

        class Handler(TLS_FTPHandler):
            certfile, dtp_handler, authorizer = str(pem), Transfer, DummyAuthorizer()
            tls_control_required = tls_data_required = True
            auth_failed_timeout = 0.01

            def on_connect(self):
                self.socket.sendall(server.greeting)

            def ftp_PASS(self, line):
                server.passwords.append(line)
                super().ftp_PASS(line)

            def ftp_SITE_CHMOD(self, path, mode):
                if server.sets_modes:
                    super().ftp_SITE_CHMOD(path, mode)
                else:
                    self.respond("550 Permission denied.")

            def ftp_RNTO(self, path):
                if Path(path).exists() and not server.overwrites:
                    self.respond("550 The file exists.")
                else:
                    server.renamed.append(Path(path).name)
                    self.fs.rename = os.replace  # which overwrites on Windows too
                    super().ftp_RNTO(path)

        Handler.authorizer.add_user(USER, PASSWORD, str(folder), perm="elradfmwM")
        return Handler

    def _serve(self):
        while not self._closing.is_set():
            self._server.ioloop.loop(0.01, blocking=False)
        self._server.close_all()

    def close(self):
        self._closing.set()
        self._thread.join()
