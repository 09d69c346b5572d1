"""What a page tells search engines, in its headers and in its HTML."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import requests
import urllib3

from editor.base.translation import tr
from editor.model.markup import as_value
from editor.model.pages.facts import Answer
from editor.model.pages.robot_directives import forbids_indexing
from editor.model.values import urls
from editor.model.values.dates import FIRST_REAL_YEAR
from editor.model.values.page_key import page_key
from editor.web.html_page import HtmlPage, head_end_in, may_hold_a_robots_tag
from editor.web.transport.client import resolved
from editor.web.transport.connections import current_exchange
from editor.web.transport.header_values import as_sent, header_date

FIREWALL = tr("A firewall answered in place of the page.")
_MOST_READ = 2**19
SECONDS_FOR_THE_BODY = 3
_WORTH_FINISHING = 2**16  # bytes left; a connection can be reused only if its response is read to the end
_INSTANT_REFRESH = re.compile(r"""\s*0\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.I)
_LINK = re.compile(r"<([^<>]*+)>([^<]*+)")
_PARAMETER = re.compile(r';\s*+([\w-]++)\s*+=\s*+(?:"([^"]*+)"|([^\s;,]*+))')
_ALTERNATE_ATTRIBUTES = {"hreflang", "lang", "media", "type"}  # Google ignores a canonical with any of these
_CHALLENGE = re.compile(rb"_Incapsula_Resource|cf_chl_|sgcaptcha|awswaf|captcha-delivery|px-captcha")
_MADE_JUST_NOW = timedelta(seconds=60)


Headers = Callable[[str], Sequence[str]]  # the values of a header, by its name


def headers_of(response: requests.Response) -> Headers:
    return lambda name: list(map(as_sent, response.raw.headers.getlist(name)))


def is_html(response: requests.Response) -> bool:
    return "html" in response.headers.get("Content-Type", "html").lower()


def answer_of(url: str, response: requests.Response) -> Answer:
    """What a successful response tells search engines. Only as much of the body is read as is needed."""

    def judged_by(data: bytes) -> Answer:
        page = HtmlPage(url, data, response.headers.get("Content-Type"))
        return judged(page, response.status_code, headers_of(response))

    start, has_more = _through_the_head(response)
    answer = judged_by(start)
    if has_more and answer.state in ("ok", "canonical"):
        more = _more_of_the_body(response, _MOST_READ - len(start))
        if may_hold_a_robots_tag(start[start.rfind(b"<") :] + more):
            return judged_by(start + more)
    return answer


def judged(page: HtmlPage, code: int, headers: Headers) -> Answer:
    """What this HTML and these headers tell search engines."""
    if target := _other_page(page.url, _refresh_of(page, headers)):
        return Answer("redirect", code, target=target)
    by_header = any(map(forbids_indexing, headers("X-Robots-Tag")))
    if by_header or any(map(forbids_indexing, page.robots_tags)):
        if _CHALLENGE.search(page.data):
            return Answer("unknown", code, FIREWALL)
        return Answer(
            "noindex",
            code,
            tr("It says noindex in its X-Robots-Tag header.") if by_header else tr("It says noindex in a meta tag."),
        )
    canonicals = {page_key(target): target for target in _canonicals(page, headers)}
    if len(canonicals) == 1 and (target := _other_page(page.url, *canonicals.values())):  # Google ignores a conflict
        return Answer("canonical", code, tr("Its canonical is {target}", target=target), target)
    return Answer("ok", code, modified=_modified(headers))


def finish(response: requests.Response) -> None:
    if (left := response.raw.length_remaining) is not None and left <= _WORTH_FINISHING:
        response.raw.drain_conn()


def _through_the_head(response: requests.Response) -> tuple[bytes, bool]:
    """Reads through the HTML head. Returns the bytes read, and whether a body follows."""
    start = b""
    while is_html(response) and len(start) < _MOST_READ and (block := response.raw.read1(2**15, True)):
        start += block
        if head_end_in(start) is not None:
            return start, True
    return start, False


def _more_of_the_body(response: requests.Response, most: int) -> bytes:
    """Reads about `most` more bytes. If the body stalls or breaks off, returns what has arrived."""
    more, deadline = b"", time.monotonic() + SECONDS_FOR_THE_BODY
    if response.raw.connection:  # or else all has come, and the connection may be serving another page
        current_exchange.get().wait_at_most(SECONDS_FOR_THE_BODY)
    with suppress(OSError, urllib3.exceptions.HTTPError):
        while len(more) < most and time.monotonic() < deadline and (block := response.raw.read1(2**16, True)):
            more += block
    return more


def _refresh_of(page: HtmlPage, headers: Headers) -> str | None:
    """The target of a refresh without delay, which search engines treat as a redirect."""
    tags = (tag for tag in page.head.iter("meta") if tag.get("http-equiv", "").lower() == "refresh")
    orders = [(page.url, header) for header in headers("Refresh")]
    orders += [(page.base, tag.get("content", "")) for tag in tags if not list(tag.iterancestors("noscript"))]
    return next(
        (resolved(start, match[1]) for start, order in orders if (match := _INSTANT_REFRESH.match(order))), None
    )


def _canonicals(page: HtmlPage, headers: Headers) -> Iterator[str]:
    links = [(page.base, tag.get("href", ""), dict(tag.items())) for tag in page.head.iter("link")]
    for reference, parameters in _LINK.findall(",".join(headers("Link"))):
        named = {name.lower(): quoted or bare for name, quoted, bare in _PARAMETER.findall(parameters)}
        links.append((page.url, reference, named))
    for start, reference, attributes in links:
        is_canonical = "canonical" in attributes.get("rel", "").lower().split()
        if is_canonical and reference.strip() and _ALTERNATE_ATTRIBUTES.isdisjoint(attributes):
            yield resolved(start, reference)


def _other_page(url: str, address: str | None) -> str | None:
    target = as_value(address or "")
    return target if target and urls.origin_of(target) and page_key(target) != page_key(url.partition("#")[0]) else None


def _modified(headers: Headers) -> str | None:
    """The Last-Modified time, unless it is just when the page was generated for this request or for a cache."""
    last_modified, date, age = (", ".join(headers(name)) for name in ("Last-Modified", "Date", "Age"))
    modified, now = header_date(last_modified), header_date(date) or datetime.now(UTC)
    made = (now, now - timedelta(seconds=int(age[:9]) if age.isdecimal() else 0))
    if not modified or modified.year < FIRST_REAL_YEAR or modified > now:
        return None
    return None if any(abs(moment - modified) <= _MADE_JUST_NOW for moment in made) else modified.isoformat()
