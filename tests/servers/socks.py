"""A SOCKS 5 proxy on loopback, which leads to loopback only."""

import select
import socket
import socketserver
import struct
import threading
from contextlib import suppress


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        client = self.request
        client.recv(client.recv(2)[1])
        client.sendall(b"\x05\x00")
        is_a_name = client.recv(4)[3] == 3
        host = client.recv(client.recv(1)[0]).decode() if is_a_name else socket.inet_ntoa(client.recv(4))
        (port,) = struct.unpack("!H", client.recv(2))
        self.server.asked.append((host, port))
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
            client.sendall(b"\x05\x00\x00\x01" + bytes(6))
            while data := (source := select.select([client, server], [], [])[0][0]).recv(2**16):
                (server if source is client else client).sendall(data)


class SocksProxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.address, self.asked = f"127.0.0.1:{self.server_address[1]}", []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()
