"""What a page tells search engines, in its headers and at the start of its HTML."""

import re
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import requests
from lxml import etree

from editor.formats.unpacking import decode
from editor.model import urls
from editor.model.markup import as_value
from editor.model.pages import Answer
from editor.web.client import resolved

_MOST_READ = 2**19
_WORTH_FINISHING = 2**16  # a page that is read to its end leaves its connection fit for the next
_HEAD_END = re.compile(rb"</head\s*>|<body[\s>]", re.I)
_ROBOTS = ("robots", "googlebot")
_TAKES_A_VALUE = ("max-snippet", "max-image-preview", "max-video-preview", "unavailable_after")
_MADE_JUST_NOW = timedelta(seconds=2)


def answer_of(url: str, response: requests.Response) -> Answer:
    """For a page that is there."""
    directives = [word for line in response.raw.headers.getlist("X-Robots-Tag") for word in _for_google(line)]
    said_in = "its X-Robots-Tag header"
    canonical, base = response.links.get("canonical", {}).get("url"), url
    if (head := _head_of(response)) is not None:
        if not _says_noindex(directives):
            tags = (tag for tag in head.iter("meta") if tag.get("name", "").strip().lower() in _ROBOTS)
            directives, said_in = [word for tag in tags for word in _for_google(tag.get("content", ""))], "a meta tag"
        links = (tag for tag in head.iter("link") if "canonical" in tag.get("rel", "").lower().split())
        canonical = canonical or next((tag.get("href") for tag in links), None)
        base = resolved(url, next((tag.get("href", "") for tag in head.iter("base")), ""))
    code = response.status_code
    if _says_noindex(directives):
        return Answer("noindex", code, f"It says noindex in {said_in}.")
    target = as_value(resolved(base, canonical)) if canonical and canonical.strip() else None
    if target and urls.origin_of(target) and urls.plain(target) != urls.plain(url):
        return Answer("canonical", code, f"Its canonical is {target}", target)
    return Answer("ok", code, modified=_modified(response))


def finish(response: requests.Response) -> None:
    if (left := response.raw.length_remaining) is not None and left <= _WORTH_FINISHING:
        response.raw.drain_conn()


def header_date(text: str | None) -> datetime | None:
    try:
        date = parsedate_to_datetime(text or "")
        return (date if date.tzinfo else date.replace(tzinfo=UTC)).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def _head_of(response: requests.Response) -> etree._Element | None:
    if "html" not in response.headers.get("Content-Type", "html").lower():
        return None
    start, end = b"", None
    while not end and len(start) < _MOST_READ and (block := response.raw.read1(2**14, decode_content=True)):
        start += block
        end = _HEAD_END.search(start, max(len(start) - len(block) - 8, 0))
    text = decode(start[: end.start()] if end else start).text
    return etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8")) if text.strip() else None


def _for_google(line: str) -> list[str]:
    """A directive may follow a robot's name, which then goes for the rest of the line."""
    robot, found = _ROBOTS[0], []
    for part in line.lower().split(","):
        name, colon, rest = (piece.strip() for piece in part.partition(":"))
        if name not in _TAKES_A_VALUE and (not colon or re.fullmatch(r"[\w-]+", name)):
            robot = name if colon else robot
            found += (rest if colon else name).replace(";", " ").split() if robot in _ROBOTS else []
    return found


def _says_noindex(directives: list[str]) -> bool:
    return "noindex" in directives or "none" in directives


def _modified(response: requests.Response) -> str | None:
    """A page that is made for each request gives the time of the request, and some builds give 1970 or 1980."""
    modified = header_date(response.headers.get("Last-Modified"))
    now = header_date(response.headers.get("Date")) or datetime.now(UTC)
    return modified.isoformat() if modified and modified.year > 1990 and now - modified > _MADE_JUST_NOW else None
