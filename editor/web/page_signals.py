"""What a page tells search engines, in its headers and at the start of its HTML."""

import re
from datetime import UTC, datetime, timedelta

import requests
from lxml import etree

from editor.formats.common.text_decoder import decode
from editor.model import urls
from editor.model.markup import as_value
from editor.model.page_facts import Answer
from editor.model.page_key import page_key
from editor.web.client import resolved
from editor.web.header_values import header_date

_MOST_READ = 2**19
_WORTH_FINISHING = 2**16  # a page that is read to its end leaves its connection fit for the next
_HEAD_END = re.compile(rb"<!--.*?(?:-->|\Z)|<script.*?(?:</script|\Z)|(?P<end></head\s*>|<body[\s>])", re.I | re.S)
_AT_ONCE = re.compile(r"""\s*0\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.I)
_CHALLENGE = re.compile(rb"_Incapsula_Resource|cf_chl_|sgcaptcha|awswaf|captcha-delivery|px-captcha")
_ROBOTS = ("robots", "googlebot")
_TAKES_A_VALUE = ("max-snippet", "max-image-preview", "max-video-preview", "unavailable_after")
_MADE_JUST_NOW = timedelta(seconds=2)


def answer_of(url: str, response: requests.Response) -> Answer:
    """What a page that answered with success tells search engines."""
    code, (start, head) = response.status_code, _start_of(response)
    base = resolved(url, next((tag.get("href", "") for tag in head.iter("base")), ""))
    if target := _other_page(url, base, _refresh_in(head)):
        return Answer("redirect", code, target=target)
    metas = (tag for tag in head.iter("meta") if tag.get("name", "").strip().lower() in _ROBOTS)
    for where, lines in (
        ("its X-Robots-Tag header", response.raw.headers.getlist("X-Robots-Tag")),
        ("a meta tag", [tag.get("content", "") for tag in metas]),
    ):
        if {"noindex", "none"}.intersection(word for line in lines for word in _for_google(line)):
            if _CHALLENGE.search(start):
                return Answer("unknown", code, "A firewall answered in place of the page.")
            return Answer("noindex", code, f"It says noindex in {where}.")
    links = (tag.get("href") for tag in head.iter("link") if "canonical" in tag.get("rel", "").lower().split())
    if target := _other_page(url, base, response.links.get("canonical", {}).get("url") or next(links, None)):
        return Answer("canonical", code, f"Its canonical is {target}", target)
    return Answer("ok", code, modified=_modified(response))


def finish(response: requests.Response) -> None:
    if (left := response.raw.length_remaining) is not None and left <= _WORTH_FINISHING:
        response.raw.drain_conn()


def _start_of(response: requests.Response) -> tuple[bytes, etree._Element]:
    """What was read of it, and its head."""
    start, end = b"", None
    is_html = "html" in response.headers.get("Content-Type", "html").lower()
    while is_html and end is None and len(start) < _MOST_READ and (block := response.raw.read1(2**15, True)):
        start += block
        end = next((found.start() for found in _HEAD_END.finditer(start) if found["end"]), None)
    text = decode(start[:end]).text
    head = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8")) if text.strip() else None
    return start, etree.Element("head") if head is None else head


def _refresh_in(head: etree._Element) -> str | None:
    """Search engines take a refresh without delay for a redirect."""
    tags = (tag for tag in head.iter("meta") if tag.get("http-equiv", "").lower() == "refresh")
    found = (_AT_ONCE.match(tag.get("content", "")) for tag in tags if not list(tag.iterancestors("noscript")))
    return next((match[1] for match in found if match), None)


def _other_page(url: str, base: str, reference: str | None) -> str | None:
    target = as_value(resolved(base, reference)) if reference and reference.strip() else None
    return target if target and urls.origin_of(target) and page_key(target) != page_key(url.partition("#")[0]) else None


def _for_google(line: str) -> list[str]:
    """A directive may follow a robot's name, which then goes for the rest of the line."""
    robot, found = _ROBOTS[0], []
    for part in line.lower().split(","):
        name, colon, rest = (piece.strip() for piece in part.partition(":"))
        if name not in _TAKES_A_VALUE and (not colon or re.fullmatch(r"[\w-]+", name)):
            robot = name if colon else robot
            found += (rest if colon else name).replace(";", " ").split() if robot in _ROBOTS else []
    return found


def _modified(response: requests.Response) -> str | None:
    """A page that is made for each request gives the time of the request, and some builds give 1970 or 1980."""
    modified = header_date(response.headers.get("Last-Modified"))
    now = header_date(response.headers.get("Date")) or datetime.now(UTC)
    return modified.isoformat() if modified and modified.year > 1990 and now - modified > _MADE_JUST_NOW else None
