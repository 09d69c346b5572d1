"""What a crawl takes from one address, be it on the web or in a folder."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

import msgspec

from editor.model.extensions.elements import Link
from editor.model.markup import as_value
from editor.model.pages.facts import Answer
from editor.model.pages.robot_directives import forbids_following
from editor.model.values import urls
from editor.web.crawl.main_content import Fingerprint, MainContent
from editor.web.crawl.options import CrawlOptions
from editor.web.crawl.scope import CrawlScope
from editor.web.crawl.stated_date import stated_date
from editor.web.html_page import HtmlPage
from editor.web.page_signals import FIREWALL, Headers
from editor.web.transport.client import resolved
from editor.web.transport.header_values import BUSY

MOST_READ = 10 * 2**20  # of a page's HTML
_MOST_IMAGES = 1000  # that a sitemap may list for a page
_PAGING = {"next", "prev"}
_METHODS = ("data-method", "data-turbo-method", "data-ajax-method")
_MARKS_OF_A_BUTTON = ("data-confirm", "data-turbo-confirm", "hx-post", "hx-put", "hx-patch", "hx-delete", "hx-confirm")


class Visit(msgspec.Struct, array_like=True, gc=False):
    """What is kept of an address until the crawl ends. Resume files hold it."""

    answer: Answer
    media: Literal["html", "pdf", "other"] = "other"
    fingerprint: Fingerprint | None = None
    stated_date: str | None = None
    says_not_found: bool = False
    is_read_in_part: bool = False
    languages: tuple[Link, ...] = ()
    images: tuple[str, ...] = ()

    @property
    def is_unanswered(self) -> bool:
        """Whether a page may be there, with links that the crawl has not seen."""
        answer = self.answer
        is_withheld = answer.code in (None, *BUSY, 502, 504) or answer.detail == FIREWALL
        return answer.state == "unknown" and is_withheld


class Sighting(NamedTuple):
    """A Visit, with the data that is needed only while the Frontier records it."""

    visit: Visit
    links: Sequence[str] = ()  # to be followed
    text: str = ""
    has_scripts: bool = False
    same_as: str | None = None  # the page's proper address, if this is another spelling of it
    buttons: Sequence[str] = ()  # links that a script turns into a request to change something


def is_indexable(visit: Visit, options: CrawlOptions) -> bool:
    is_wanted_media = visit.media == "html" or (visit.media == "pdf" and options.pdfs)
    return visit.answer.state == "ok" and is_wanted_media and not visit.says_not_found


def sighting_of(page: HtmlPage, answer: Answer, headers: Headers, scope: CrawlScope, options: CrawlOptions) -> Sighting:
    if answer.state not in ("ok", "noindex", "canonical"):
        return Sighting(Visit(answer, "html"))
    is_nofollow = any(map(forbids_following, [*headers("X-Robots-Tag"), *page.robots_tags]))
    links: dict[str, None] = {}
    buttons: dict[str, None] = {}
    if options.follows_links and not is_nofollow:
        for href, is_a_button in dict.fromkeys(_hrefs(page)):
            if url := scope.page_linked(page.base, href, page.charset):
                found = buttons if is_a_button else links
                found[url] = None
    stated, has_scripts = stated_date(page), page.root.find(".//script") is not None
    content = MainContent(page.root)
    visit = Visit(
        answer,
        "html",
        content.fingerprint(),
        stated,
        content.says_not_found(),
        languages=_languages(page) if options.languages else (),
        images=_images(page, content) if options.images else (),
    )
    return Sighting(visit, list(links), content.text, has_scripts and not is_nofollow, buttons=list(buttons))


def _hrefs(page: HtmlPage) -> Iterator[tuple[str, bool]]:
    """Yields each link's href, and whether the link is a button."""
    for tag in page.root.iter("a", "area", "frame", "iframe", "link"):
        href, relations = tag.get("src" if "frame" in str(tag.tag) else "href"), tag.get("rel", "").lower().split()
        if href and "nofollow" not in relations:
            is_an_alternate = "alternate" in relations and tag.get("hreflang")
            if tag.tag != "link" or is_an_alternate or _PAGING.intersection(relations):
                yield href, _is_a_button(tag.items())


def _is_a_button(attributes: Iterable[tuple[str, str]]) -> bool:
    return any(
        name in _MARKS_OF_A_BUTTON or (name in _METHODS and value.lower() != "get") for name, value in attributes
    )


def _languages(page: HtmlPage) -> tuple[Link, ...]:
    alternates = (tag for tag in page.head.iter("link") if "alternate" in tag.get("rel", "").lower().split())
    links = (Link(as_value(tag.get("hreflang", "")) or "", _absolute(page, tag.get("href", ""))) for tag in alternates)
    return tuple(dict.fromkeys(link for link in links if link.code and link.href))


def _images(page: HtmlPage, content: MainContent) -> tuple[str, ...]:
    addresses = [_absolute(page, source) for source in content.image_sources()]
    distinct = dict.fromkeys(address for address in addresses if address)
    return tuple(distinct)[:_MOST_IMAGES]


def _absolute(page: HtmlPage, reference: str) -> str:
    """The absolute URL of a reference, or '' if it is not a web address, such as a `data:` image."""
    url = resolved(page.base, reference) if reference.strip() else ""
    return urls.as_requested(url) if urls.origin_of(url) else ""
