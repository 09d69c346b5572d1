"""A made-up shop on loopback: `python -m tests.benchmarks.shop_server PAGES DELAY`. It prints its address.

It does so little for a request that the client is what is measured.
"""

import asyncio
import random
import re
import subprocess
import sys
from contextlib import contextmanager

WORDS = [f"{start}{end}" for start in ("oak", "lin", "bra", "wal", "sto", "ced") for end in ("en", "ar", "ut", "ish")]
MENU = "".join(
    f'<li class="menu-item"><a href="/products/item-{number}">Range {number}</a></li>' for number in range(1, 41)
)
PROSE = [
    f'<div class="block"><p class="text">{" ".join(random.Random(seed).choices(WORDS, k=70))}</p></div>'
    for seed in range(300)
]


def page(number, count):
    """About 25 kB with 60 links: a menu that all pages share, ten pages further down, and ten others."""
    chance = random.Random(number)
    below = range(number * 10 + 1, min(number * 10 + 11, count))
    cards = "".join(
        f'<div class="card"><a href="/products/item-{other}"><img src="/{other}.jpg">Item {other}</a></div>'
        for other in (*below, *chance.sample(range(1, count), 10))
    )
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Item {number}</title>'
        '<link rel="stylesheet" href="/site.css"><script src="/site.js"></script></head>'
        f"<body><header><nav><ul>{MENU}</ul></nav></header><main><h1>Item {number}</h1>"
        f'{"".join(chance.sample(PROSE, 40))}{cards}</main><footer><a href="/">Home</a></footer></body></html>'
    ).encode()


class Connection(asyncio.Protocol):
    def __init__(self, count, delay):
        self.count, self.delay, self.received = count, delay, b""

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.received += data
        if self.received.endswith(b"\r\n\r\n"):
            loop = asyncio.get_running_loop()
            due = loop.time() + self.delay
            asked, self.received = re.match(rb"GET /(?:products/item-(\d+))? ", self.received), b""
            number = int(asked[1] or 0) if asked else self.count
            status, body = (b"200 OK", page(number, self.count)) if number < self.count else (b"404 Not Found", b"")
            head = b"HTTP/1.1 %s\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n" % (status, len(body))
            loop.call_at(due, self.transport.write, head + body)


@contextmanager
def shop(pages, delay):
    """Gives its address."""
    command = [sys.executable, "-m", __spec__.name, str(pages), str(delay)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


async def serve(count, delay):
    server = await asyncio.get_running_loop().create_server(lambda: Connection(count, delay), "127.0.0.1", 0)
    print(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1]), float(sys.argv[2])))
