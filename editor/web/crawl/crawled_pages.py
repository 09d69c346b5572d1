"""A crawl's pages, as they come from the web."""

import re
from urllib.parse import quote

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.values import urls
from editor.model.values.page_key import decoded, page_key
from editor.model.values.url_parameters import folded
from editor.site.crawl_settings import CrawlOptions
from editor.web.crawl.target import CrawlTarget
from editor.web.pages.fetcher import Fetcher, NoResponse
from editor.web.pages.page_reader import reading_of
from editor.web.pages.page_source import Reading
from editor.web.pages.response import Response
from editor.web.pages.web_pages import unread
from editor.web.transport.failures import BadStatus

_RESPELLINGS = 3


class CrawledPages:
    """The PageSource of a crawl on the web. A staging site's addresses are reported as the public ones."""

    def __init__(self, fetcher: Fetcher, target: CrawlTarget, options: CrawlOptions, token: str) -> None:
        """The `token` is sent only with the start page's request, and is removed from every response."""
        self._fetcher, self._target, self._options, self._token = fetcher, target, options, token
        self._public = target.site.removesuffix("/")
        self._staging = re.escape(target.staging.removesuffix("/")) + r"(?![\w.:-])"

    def check_robots(self, url: str) -> None:
        """Raises if robots.txt can't be read. Search engines too keep out of a site while that file gives an error."""
        robots = self._fetcher.robots_for(self._asked_as(url), self._target.named_by or self._target.source)
        if isinstance(robots.trouble, BadStatus):
            raise SitemapError(
                tr(
                    "{url} can't be read, so it is not known what may be crawled. {cause}",
                    url=robots.address,
                    cause=robots.trouble,
                )
            )
        if robots.trouble:
            raise robots.trouble

    def read(self, url: str, named_by: str | None) -> Reading:
        """A redirect or a canonical doesn't count if it just respells the address or adds a session id."""

        def is_a_respelling(other: str | None) -> bool:
            return other is not None and page_key(url) in (page_key(other), page_key(folded(other)))

        asked = url
        token = self._token if _is_the_same_path(url, self._target.start) else ""
        for _ in range(_RESPELLINGS):
            try:
                reading = reading_of(url, self._response(asked, token), self._options)
            except NoResponse as refusal:
                return unread(url, refusal)
            page = reading.record
            if not page.redirect or not is_a_respelling(page.redirect):
                break
            asked, token = page.redirect, ""
        if is_a_respelling(page.canonical):
            page.canonical = None
        return reading

    def _response(self, url: str, token: str) -> Response:
        def as_listed(text: str) -> str:
            return _without(self._token, self._as_public(text))

        named_by = self._target.named_by or self._target.source  # a crawl never leaves its own site
        response = self._fetcher.ask(self._asked_as(url), named_by, in_a_hurry=False, token=token)
        if not self._target.staging and not self._token:
            return response
        body = response.body
        if self._target.staging:
            body = re.sub(self._staging.encode(), lambda _: self._public.encode(), body)
        return response._replace(
            headers=lambda name: list(map(as_listed, response.headers(name))),
            body=_without(self._token, body.decode("latin-1")).encode("latin-1"),  # Latin-1 preserves all other bytes
            redirect=response.redirect and as_listed(response.redirect),
        )

    def _asked_as(self, url: str) -> str:
        if not self._target.staging:
            return url
        on_the_site = urls.address_on_site(url)[len(urls.path_of(self._target.site)) :]
        return self._target.staging + on_the_site

    def _as_public(self, text: str) -> str:
        return re.sub(self._staging, lambda _: self._public, text) if self._target.staging else text


def _is_the_same_path(url: str, other: str) -> bool:
    """Compares path and query but not the origin, since the start page may redirect to its `www` or https variant."""
    return decoded(urls.address_on_site(url)) == decoded(urls.address_on_site(other))


def _without(token: str, text: str) -> str:
    """Removes the token, which a page may repeat in its links, its canonical or a sign-in's return address."""
    for pair in filter(None, token.split("&")):
        spellings = "|".join(map(re.escape, {pair, urls.as_requested(f"/?{pair}")[2:], quote(pair, safe="")}))
        mark, joint, end = r"(?:\?|%3[Ff])", r"(?:&amp;|&#0?38;|&|%26)", r"""(?=%2[36]|[&#;"'<>\s]|\Z)"""
        text = re.sub(rf"({mark})(?:{spellings}){joint}|(?:{mark}|{joint})(?:{spellings}){end}", r"\1", text)
    return text
