"""The addresses that a page names: its links, its language versions and its images."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lxml import etree

from editor.model.extensions.elements import Link
from editor.model.markup import as_value
from editor.model.values import urls
from editor.web.pages.html_page import HtmlPage

_MOST_IMAGES = 1000  # that a sitemap may list for a page
_PAGING = {"next", "prev"}
_METHODS = ("data-method", "data-turbo-method", "data-ajax-method")
_MARKS_OF_A_BUTTON = ("data-confirm", "data-turbo-confirm", "hx-post", "hx-put", "hx-patch", "hx-delete", "hx-confirm")
# The best first. A lazy image's `src` is only a placeholder.
_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-lazy", "data-original", "data-srcset", "data-lazy-srcset")
_IMAGE_SOURCES = (*_LAZY_SOURCES, "src", "srcset")
_CANDIDATE = re.compile(r"(?P<url>[^\s,](?:\S*[^\s,])?)(?:,+|\s*+(?P<size>\d+(?:\.\d+)?)?[^,]*+)", re.A)


class Hrefs(NamedTuple):
    """A page's links as it spells them. Most are on many pages, so the crawl resolves each only once."""

    base: str = ""
    charset: str = "utf-8"
    links: Sequence[str] = ()
    buttons: Sequence[str] = ()  # links that a script turns into a request to change something


def hrefs_of(page: HtmlPage) -> Hrefs:
    links: dict[str, None] = {}
    buttons: dict[str, None] = {}
    for tag in page.root.iter("a", "area", "frame", "iframe", "link"):
        href, relations = tag.get("src" if "frame" in str(tag.tag) else "href"), tag.get("rel", "").lower().split()
        if href and "nofollow" not in relations:
            is_an_alternate = "alternate" in relations and tag.get("hreflang")
            if tag.tag != "link" or is_an_alternate or _PAGING.intersection(relations):
                found = buttons if _is_a_button(tag.items()) else links
                found[href] = None
    return Hrefs(page.base, page.charset, list(links), list(buttons))


def languages_of(page: HtmlPage) -> tuple[Link, ...]:
    alternates = (tag for tag in page.head.iter("link") if "alternate" in tag.get("rel", "").lower().split())
    links = (Link(as_value(tag.get("hreflang", "")) or "", _absolute(page, tag.get("href", ""))) for tag in alternates)
    return tuple(dict.fromkeys(link for link in links if link.code and link.href))


def images_in(content: etree._Element, page: HtmlPage) -> tuple[str, ...]:
    """The images of a part of the page, apart from tracking pixels."""
    images = (image for image in content.iter("img") if not _is_a_tracking_pixel(image))
    addresses = (next(_addresses_of(image, page), "") for image in images)
    return tuple(dict.fromkeys(filter(None, addresses)))[:_MOST_IMAGES]


def _is_a_button(attributes: Iterable[tuple[str, str]]) -> bool:
    return any(
        name in _MARKS_OF_A_BUTTON or (name in _METHODS and value.lower() != "get") for name, value in attributes
    )


def _is_a_tracking_pixel(image: etree._Element) -> bool:
    return image.get("width") in ("0", "1") and not any(map(image.get, _LAZY_SOURCES))


def _addresses_of(image: etree._Element, page: HtmlPage) -> Iterator[str]:
    for name in _IMAGE_SOURCES:
        source = image.get(name, "")
        if address := _absolute(page, _largest_in(source) if name.endswith("srcset") else source):
            yield address


def _largest_in(srcset: str) -> str:
    largest = max(_CANDIDATE.finditer(srcset), key=lambda candidate: float(candidate["size"] or 1), default=None)
    return largest["url"] if largest else ""


def _absolute(page: HtmlPage, reference: str) -> str:
    """The absolute URL of a reference, or '' if it is not a web address, such as a `data:` image."""
    url = page.resolved(reference) if reference.strip() else ""
    return urls.as_requested(url) if urls.origin_of(url) else ""
