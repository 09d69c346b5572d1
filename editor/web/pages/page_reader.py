"""From a response to the record of its page."""

import time

from editor.base.translation import tr
from editor.base.words import shortened
from editor.model.markup import as_value
from editor.site.crawl_settings import CrawlOptions
from editor.site.page_record import PageRecord
from editor.site.verdict import SUCCESS
from editor.web.pages import page_signals
from editor.web.pages.html_page import HtmlPage
from editor.web.pages.main_content import MainContent
from editor.web.pages.page_links import Hrefs, hrefs_of, images_in, languages_of
from editor.web.pages.page_source import Reading
from editor.web.pages.response import Response
from editor.web.pages.stated_date import stated_date

_LONGEST_TITLE = 300


def reading_of(url: str, response: Response, crawl: CrawlOptions | None) -> Reading:
    """Reads the facts that a verdict needs. For a `crawl`, it also reads the page's dates and what that collects."""
    record, headers = PageRecord(url, response.code, time.time()), response.headers
    if redirect := as_value(response.redirect or ""):
        record.redirect, record.sets_a_cookie = redirect, bool(headers("Set-Cookie"))
    if response.code not in SUCCESS:
        return Reading(record)
    page = HtmlPage(url, response.body, response.content_type)
    record.media = "html" if response.is_html else "pdf" if "pdf" in response.content_type.lower() else "other"
    refresh, directives = page_signals.refresh_of(page, headers), page_signals.directives_of(page, headers)
    if refresh and refresh.is_instant:
        record.redirect = refresh.target
        return Reading(record)
    if page_signals.is_a_challenge(page, directives):
        record.trouble, record.cause = "firewall", tr("A firewall answered in place of the page.")
        return Reading(record)
    record.directives, record.canonical = directives, page_signals.canonical_of(page, headers)
    record.modified = page_signals.modified_of(headers)
    if not response.is_html:
        return Reading(record)
    record.is_read_in_part = not (response.is_whole and page.is_parsed_in_full)
    hrefs = Hrefs()
    if crawl and crawl.follows_links:
        hrefs = hrefs_of(page)
        if refresh:  # one with a delay counts as a link: it may only be for when a sign-in runs out
            hrefs = hrefs._replace(links=[*hrefs.links, refresh.target])
    has_scripts = page.root.find(".//script") is not None
    text = _read_the_content(page, record, crawl)
    return Reading(record, hrefs, text, has_scripts)


def _read_the_content(page: HtmlPage, record: PageRecord, crawl: CrawlOptions | None) -> str:
    """Fills in what the page's own content says, and returns its text."""
    record.stated_date = stated_date(page) if crawl else None  # it is in a script, which MainContent removes
    content = MainContent(page.root)
    record.is_built_by_scripts = content.is_built_by_scripts
    if content.title or not (record.is_read_in_part or record.is_built_by_scripts):
        record.title = shortened(content.title, _LONGEST_TITLE)
    if content.says_not_found():
        record.likeness = "not-found"
    if crawl:
        record.fingerprint, record.passages = content.checksums()
        record.languages = languages_of(page) if crawl.languages else ()
        record.images = images_in(content.element, page) if crawl.images else ()
    return content.text
