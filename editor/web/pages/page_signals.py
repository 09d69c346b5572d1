"""What a page tells search engines, in its headers and in its HTML."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from editor.model.pages.robot_directives import ROBOTS, forbids_following, forbids_indexing
from editor.model.values import urls
from editor.model.values.dates import FIRST_REAL_YEAR
from editor.model.values.page_key import page_key
from editor.site.page_record import Directive
from editor.web.pages.html_page import HtmlPage
from editor.web.pages.response import Headers
from editor.web.transport.header_values import header_date
from editor.web.transport.references import resolved

# The HTML standard's "shared declarative refresh steps".
_REFRESH = re.compile(
    r"""\s*+(?:(?P<seconds>\d++)|(?=\.))[\d.]*+(?:\Z|(?=[;,\s])\s*+[;,]?+\s*+(?:url\s*+=\s*+)?+"""
    r"""(?:"(?P<in_double>[^"]*+)|'(?P<in_single>[^']*+)|(?P<bare>.*)))""",
    re.I | re.S | re.A,
)
_LINK = re.compile(r"<([^<>]*+)>([^<]*+)")
_PARAMETER = re.compile(r';\s*+([\w-]++)\s*+=\s*+(?:"([^"]*+)"|([^\s;,]*+))')
_ALTERNATE_ATTRIBUTES = {"hreflang", "lang", "media", "type"}  # Google ignores a canonical with any of these
_CHALLENGE = re.compile(rb"_Incapsula_Resource|cf_chl_|sgcaptcha|awswaf|captcha-delivery|px-captcha")
_MADE_JUST_NOW = timedelta(seconds=60)


class Refresh(NamedTuple):
    """A refresh tag or header that leads to another page. Search engines take one without delay for a redirect."""

    target: str
    is_instant: bool


def refresh_of(page: HtmlPage, headers: Headers) -> Refresh | None:
    """A browser obeys only the first refresh that it can read."""
    tags = (tag for tag in page.root.iter("meta") if tag.get("http-equiv", "").lower() == "refresh")
    orders = [(page.url, header) for header in headers("Refresh")]
    orders += [(page.base, tag.get("content", "")) for tag in tags if not list(tag.iterancestors("noscript"))]
    for base, text in orders:
        if order := _REFRESH.match(text):
            reference = order["in_double"] or order["in_single"] or order["bare"]
            target = resolved(base, reference, page.charset) if reference else page.url
            is_instant = not (order["seconds"] or "").strip("0")
            return Refresh(target, is_instant) if _is_another_page(target, page) else None
    return None


def directives_of(page: HtmlPage, headers: Headers) -> tuple[Directive, ...]:
    """The robots headers and meta tags that forbid something. Google obeys a tag in the body too."""
    tags = (tag for tag in page.root.iter("meta") if tag.get("name", "").strip().lower() in ROBOTS)
    found = [Directive("header", text) for text in headers("X-Robots-Tag")]
    found += [Directive("tag", tag.get("content", "")) for tag in tags]
    return tuple(one for one in found if forbids_indexing(one.text) or forbids_following(one.text))


def is_a_challenge(page: HtmlPage, directives: tuple[Directive, ...]) -> bool:
    """Whether a firewall has answered for the page. An ordinary page may load its script, but has no noindex."""
    return any(forbids_indexing(directive.text) for directive in directives) and bool(_CHALLENGE.search(page.data))


def canonical_of(page: HtmlPage, headers: Headers) -> str | None:
    """The canonical, if it is another page. Google ignores canonicals that disagree."""
    by_key = {page_key(target): target for target in _canonicals(page, headers)}
    return next((one for one in by_key.values() if _is_another_page(one, page)), None) if len(by_key) == 1 else None


def modified_of(headers: Headers) -> str | None:
    """The Last-Modified time, unless it is just when the page was generated for this request or for a cache."""
    last_modified, date, age = (", ".join(headers(name)) for name in ("Last-Modified", "Date", "Age"))
    if not last_modified:
        return None
    modified, now = header_date(last_modified), header_date(date) or datetime.now(UTC)
    made = (now, now - timedelta(seconds=int(age[:9]) if age.isdecimal() else 0))
    if not modified or modified.year < FIRST_REAL_YEAR or modified > now:
        return None
    return None if any(abs(moment - modified) <= _MADE_JUST_NOW for moment in made) else modified.isoformat()


def _canonicals(page: HtmlPage, headers: Headers) -> Iterator[str]:
    links = [(page.base, tag.get("href", ""), dict(tag.items())) for tag in page.head.iter("link")]
    for reference, parameters in _LINK.findall(",".join(headers("Link"))):
        named = {name.lower(): quoted or bare for name, quoted, bare in _PARAMETER.findall(parameters)}
        links.append((page.url, reference, named))
    for base, reference, attributes in links:
        is_canonical = "canonical" in attributes.get("rel", "").lower().split()
        if is_canonical and reference.strip() and _ALTERNATE_ATTRIBUTES.isdisjoint(attributes):
            yield resolved(base, reference, page.charset)


def _is_another_page(url: str, page: HtmlPage) -> bool:
    return urls.origin_of(url) is not None and page_key(url) != page_key(page.url.partition("#")[0])
