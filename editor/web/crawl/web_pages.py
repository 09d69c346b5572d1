"""A crawl's pages, as they come from the web."""

import re
from typing import NamedTuple, Self

import requests

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model import urls
from editor.model.page_facts import Answer
from editor.model.page_key import page_key
from editor.model.url_parameters import folded
from editor.web import page_signals
from editor.web.crawl.crawl_options import CrawlOptions, CrawlTarget
from editor.web.crawl.crawl_scope import CrawlScope
from editor.web.crawl.page_visit import MOST_READ, Sighting, Visit, sighting_of
from editor.web.failures import BadStatus
from editor.web.fetcher import Fetcher
from editor.web.html_page import HtmlPage
from editor.web.page_signals import Headers

_RESPELLINGS = 3


class WebPages:
    """Asks for the site's pages from any thread. A staging site's addresses are given as the public ones."""

    def __init__(self, fetcher: Fetcher, target: CrawlTarget, options: CrawlOptions) -> None:
        self._fetcher, self._target, self._options = fetcher, target, options
        self._named_by = target.named_by or target.source
        self._public = target.site.removesuffix("/")
        self._staging = re.escape(target.staging.removesuffix("/")) + r"(?![\w.:-])"

    def check_robots(self, url: str) -> None:
        """Search engines keep out of a site for as long as its robots.txt gives an error."""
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
        """A redirect that only respells the address, or adds a session id to it, is part of the page."""
        asked = url
        for _ in range(_RESPELLINGS):
            sighting = self._visit_as(url, asked, scope)
            answer = sighting.visit.answer
            if not answer.target or page_key(folded(answer.target)) != page_key(url):
                break
            if answer.state == "canonical":
                sighting.visit.answer = Answer("ok", answer.code)
                break
            asked = answer.target
        return sighting

    def _visit_as(self, url: str, asked: str, scope: CrawlScope) -> Sighting:
        result = self._fetcher.ask(self._asked_as(asked), self._named_by, _Reply.of)
        if isinstance(result, Answer):
            return Sighting(Visit(result._replace(target=result.target and self._as_public(result.target))))

        def headers(name: str) -> list[str]:
            return list(map(self._as_public, result.headers(name)))

        body = result.body
        if self._target.staging:
            body = re.sub(self._staging.encode(), lambda _: self._public.encode(), body)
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


class _Reply(NamedTuple):
    """Only the reading takes one of the host's connections. The parsing comes after."""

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
