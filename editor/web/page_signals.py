"""What a page tells search engines, in its headers and in its HTML."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import requests
import urllib3
from lxml import etree

from editor.formats.common.text_decoder import decode
from editor.model import urls
from editor.model.markup import as_value
from editor.model.page_facts import Answer
from editor.model.page_key import page_key
from editor.model.robot_directives import ROBOTS, forbids_indexing
from editor.web.client import resolved
from editor.web.connections import current_exchange
from editor.web.header_values import as_sent, header_date

_MOST_READ = 2**19
SECONDS_FOR_THE_BODY = 3
_WORTH_FINISHING = 2**16  # a page that is read to its end leaves its connection fit for the next
_HEAD_END = re.compile(rb"<!--.*?(?:-->|\Z)|<script.*?(?:</script|\Z)|(?P<end></head\s*>|<body[\s>])", re.I | re.S)
_MAY_HOLD_DIRECTIVES = re.compile(rb"<meta[^<>]{0,500}?(?:robots|googlebot)", re.I)
_AT_ONCE = re.compile(r"""\s*0\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.I)
_LINK = re.compile(r"<([^<>]*+)>([^<]*+)")
_PARAMETER = re.compile(r';\s*+([\w-]++)\s*+=\s*+(?:"([^"]*+)"|([^\s;,]*+))')
_OF_AN_ALTERNATE = {"hreflang", "lang", "media", "type"}  # Google ignores a canonical with any of these
_CHALLENGE = re.compile(rb"_Incapsula_Resource|cf_chl_|sgcaptcha|awswaf|captcha-delivery|px-captcha")
_MADE_JUST_NOW = timedelta(seconds=60)


def answer_of(url: str, response: requests.Response) -> Answer:
    """What a page that answered with success tells search engines."""
    code, (start, head_end) = response.status_code, _through_the_head(response)
    head = _parsed(start[:head_end])
    base = resolved(url, next((tag.get("href", "") for tag in head.iter("base")), ""))
    if target := _other_page(url, _refresh_of(url, base, response, head)):
        return Answer("redirect", code, target=target)
    by_header = any(map(forbids_indexing, _headers(response, "X-Robots-Tag")))
    is_noindex = by_header or _says_noindex(head)
    if not is_noindex and head_end is not None:
        start += _more_of_the_body(response, _MOST_READ - len(start))
        is_noindex = bool(_MAY_HOLD_DIRECTIVES.search(start, head_end)) and _says_noindex(_parsed(start))
    if is_noindex:
        if _CHALLENGE.search(start):
            return Answer("unknown", code, "A firewall answered in place of the page.")
        return Answer(
            "noindex", code, f"It says noindex in {'its X-Robots-Tag header' if by_header else 'a meta tag'}."
        )
    canonicals = {page_key(target): target for target in _canonicals(url, base, response, head)}
    if len(canonicals) == 1 and (target := _other_page(url, *canonicals.values())):  # Google ignores any that conflict
        return Answer("canonical", code, f"Its canonical is {target}", target)
    return Answer("ok", code, modified=_modified(response))


def finish(response: requests.Response) -> None:
    if (left := response.raw.length_remaining) is not None and left <= _WORTH_FINISHING:
        response.raw.drain_conn()


def _through_the_head(response: requests.Response) -> tuple[bytes, int | None]:
    """What was read of it, and where in that its head ends."""
    start, end = b"", None
    is_html = "html" in response.headers.get("Content-Type", "html").lower()
    while is_html and end is None and len(start) < _MOST_READ and (block := response.raw.read1(2**15, True)):
        start += block
        end = next((found.start() for found in _HEAD_END.finditer(start) if found["end"]), None)
    return start, end


def _more_of_the_body(response: requests.Response, most: int) -> bytes:
    """A body that stalls or breaks off is judged by what has come."""
    more, deadline = b"", time.monotonic() + SECONDS_FOR_THE_BODY
    if response.raw.connection:  # or else all has come, and the connection may be serving another page
        current_exchange.get().wait_at_most(SECONDS_FOR_THE_BODY)
    with suppress(OSError, urllib3.exceptions.HTTPError):
        while len(more) < most and time.monotonic() < deadline and (block := response.raw.read1(2**16, True)):
            more += block
    return more


def _parsed(html: bytes) -> etree._Element:
    text = decode(html).text
    root = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8")) if text.strip() else None
    return etree.Element("head") if root is None else root


def _headers(response: requests.Response, name: str) -> Iterable[str]:
    return map(as_sent, response.raw.headers.getlist(name))


def _says_noindex(root: etree._Element) -> bool:
    """Google obeys the tag in the body too, but not in a template, which is no part of the page."""
    tags = (tag for tag in root.iter("meta") if tag.get("name", "").strip().lower() in ROBOTS)
    return any(forbids_indexing(tag.get("content", "")) for tag in tags if not list(tag.iterancestors("template")))


def _refresh_of(url: str, base: str, response: requests.Response, head: etree._Element) -> str | None:
    """Search engines take a refresh without delay for a redirect."""
    tags = (tag for tag in head.iter("meta") if tag.get("http-equiv", "").lower() == "refresh")
    orders = [(url, header) for header in _headers(response, "Refresh")]
    orders += [(base, tag.get("content", "")) for tag in tags if not list(tag.iterancestors("noscript"))]
    return next((resolved(start, match[1]) for start, order in orders if (match := _AT_ONCE.match(order))), None)


def _canonicals(url: str, base: str, response: requests.Response, head: etree._Element) -> Iterator[str]:
    links = [(base, tag.get("href", ""), dict(tag.items())) for tag in head.iter("link")]
    for reference, parameters in _LINK.findall(",".join(_headers(response, "Link"))):
        named = {name.lower(): quoted or bare for name, quoted, bare in _PARAMETER.findall(parameters)}
        links.append((url, reference, named))
    for start, reference, attributes in links:
        is_canonical = "canonical" in attributes.get("rel", "").lower().split()
        if is_canonical and reference.strip() and _OF_AN_ALTERNATE.isdisjoint(attributes):
            yield resolved(start, reference)


def _other_page(url: str, address: str | None) -> str | None:
    target = as_value(address or "")
    return target if target and urls.origin_of(target) and page_key(target) != page_key(url.partition("#")[0]) else None


def _modified(response: requests.Response) -> str | None:
    """A page that is made for each request, or for a cache, gives the time of that. Some builds give 1970 or 1980."""
    modified = header_date(response.headers.get("Last-Modified"))
    now = header_date(response.headers.get("Date")) or datetime.now(UTC)
    age = response.headers.get("Age", "")
    made = (now, now - timedelta(seconds=int(age[:9]) if age.isdecimal() else 0))
    if not modified or modified.year <= 1990 or modified > now:
        return None
    return None if any(abs(moment - modified) <= _MADE_JUST_NOW for moment in made) else modified.isoformat()
