"""A crawl's pages, as they come from the web."""

import re
from typing import NamedTuple, Self
from urllib.parse import quote

import requests

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.pages.facts import Answer
from editor.model.values import urls
from editor.model.values.page_key import decoded, page_key
from editor.model.values.url_parameters import folded
from editor.web import page_signals
from editor.web.crawl.options import CrawlOptions, CrawlTarget
from editor.web.crawl.page_visit import MOST_READ, Sighting, Visit, sighting_of
from editor.web.crawl.scope import CrawlScope
from editor.web.fetcher import Fetcher
from editor.web.html_page import HtmlPage
from editor.web.page_signals import Headers
from editor.web.transport.failures import BadStatus

_RESPELLINGS = 3


class WebPages:
    """Requests the site's pages from any thread. A staging site's addresses are reported as the public ones."""

    def __init__(self, fetcher: Fetcher, target: CrawlTarget, options: CrawlOptions, token: str) -> None:
        """The `token` is sent only with the start page's request, and is removed from the response."""
        self._fetcher, self._target, self._options, self._token = fetcher, target, options, token
        self._named_by = target.named_by or target.source
        self._public = target.site.removesuffix("/")
        self._staging = re.escape(target.staging.removesuffix("/")) + r"(?![\w.:-])"

    def check_robots(self, url: str) -> None:
        """Raises if robots.txt can't be read. Search engines too keep out of a site while that file gives an error."""
        robots = self._fetcher.robots_for(self._asked_as(url), self._named_by)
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

    def visit(self, url: str, scope: CrawlScope) -> Sighting:
        """Requests a page. A redirect is followed only if it just respells the address or adds a session id."""
        asked = url
        token = self._token if _is_the_same_path(url, self._target.start) else ""
        for _ in range(_RESPELLINGS):
            sighting = self._visit_as(url, asked, token, scope)
            answer = sighting.visit.answer
            if not answer.target or page_key(folded(answer.target)) != page_key(url):
                break
            if answer.state == "canonical":
                sighting.visit.answer = Answer("ok", answer.code)
                break
            asked, token = answer.target, ""
        return sighting

    def _visit_as(self, url: str, asked: str, token: str, scope: CrawlScope) -> Sighting:
        def as_listed(text: str) -> str:
            return _without(token, self._as_public(text))

        result = self._fetcher.ask(self._asked_as(asked), self._named_by, _Reply.of, token)
        if isinstance(result, Answer):
            return Sighting(Visit(result._replace(target=result.target and as_listed(result.target))))

        def headers(name: str) -> list[str]:
            return list(map(as_listed, result.headers(name)))

        body = result.body
        if self._target.staging:
            body = re.sub(self._staging.encode(), lambda _: self._public.encode(), body)
        if token:
            body = _without(token, body.decode("latin-1")).encode("latin-1")  # Latin-1 preserves all other bytes
        page = HtmlPage(url, body, result.content_type)
        answer = page_signals.judged(page, result.code, headers)
        if not result.is_html:
            return Sighting(Visit(answer, "pdf" if "pdf" in result.content_type.lower() else "other"))
        sighting = sighting_of(page, answer, headers, scope, self._options)
        sighting.visit.is_read_in_part = len(result.body) >= MOST_READ
        return sighting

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


class _Reply(NamedTuple):
    """A response that was read but not parsed, so that parsing doesn't hold one of the host's connections."""

    code: int
    content_type: str
    is_html: bool
    headers: Headers
    body: bytes

    @classmethod
    def of(cls, response: requests.Response) -> Self:
        body, is_html = bytearray(), page_signals.is_html(response)
        while is_html and len(body) < MOST_READ and (block := response.raw.read1(2**16, True)):
            body += block
        content_type = response.headers.get("Content-Type", "")
        return cls(response.status_code, content_type, is_html, page_signals.headers_of(response), bytes(body))
