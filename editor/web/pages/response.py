"""What came over the wire for one address. It is parsed later, so that parsing holds none of the host's connections."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import requests
import urllib3

from editor.site.verdict import SUCCESS
from editor.web.pages.html_page import head_end_in
from editor.web.transport.client import redirect_of
from editor.web.transport.connections import current_exchange
from editor.web.transport.header_values import as_sent

MOST_READ = 10 * 2**20  # of a page's HTML, in a crawl
SECONDS_FOR_THE_BODY = 3
_MOST_READ_IN_A_HURRY = 2**19
_WORTH_FINISHING = 2**16  # bytes left; a connection can be reused only if its response is read to the end

Headers = Callable[[str], Sequence[str]]  # the values of a header, by its name


class Response(NamedTuple):
    """A status, its headers, and as much of an HTML page as was read."""

    code: int
    content_type: str
    headers: Headers = lambda _: ()
    body: bytes = b""
    is_whole: bool = True
    redirect: str | None = None

    @property
    def is_html(self) -> bool:
        return "html" in self.content_type.lower()


def received(url: str, stream: requests.Response, *, in_a_hurry: bool) -> Response:
    """Reads a response. In a hurry, only the start of a page is read, and its body is not waited for long."""
    headers = stream.raw.headers
    response = Response(
        stream.status_code,
        headers.get("Content-Type", "html"),
        lambda name: list(map(as_sent, headers.getlist(name))),
        redirect=redirect_of(url, stream),
    )
    if response.code in SUCCESS and response.is_html:
        body, is_whole = _start_of_the_page(stream) if in_a_hurry else _whole_page(stream)
        response = response._replace(body=body, is_whole=is_whole)
    if response.is_whole and (left := stream.raw.length_remaining) is not None and left <= _WORTH_FINISHING:
        stream.raw.drain_conn()
    return response


def _whole_page(stream: requests.Response) -> tuple[bytes, bool]:
    body = bytearray()
    while len(body) < MOST_READ and (block := stream.raw.read1(2**16, True)):
        body += block
    return bytes(body), len(body) < MOST_READ


def _start_of_the_page(stream: requests.Response) -> tuple[bytes, bool]:
    """The head must arrive. If the body stalls or breaks off, what has come will do."""
    body = b""
    while head_end_in(body) is None and len(body) < _MOST_READ_IN_A_HURRY:
        if not (block := stream.raw.read1(2**15, True)):
            return body, True
        body += block
    deadline = time.monotonic() + SECONDS_FOR_THE_BODY
    if stream.raw.connection:  # or else all has come, and the connection may be serving another page
        current_exchange.get().wait_at_most(SECONDS_FOR_THE_BODY)
    with suppress(OSError, urllib3.exceptions.HTTPError):
        while len(body) < _MOST_READ_IN_A_HURRY and time.monotonic() < deadline:
            if not (block := stream.raw.read1(2**16, True)):
                return body, True
            body += block
    return body, False
