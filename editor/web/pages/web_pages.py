"""Pages as they come from the web."""

import time

from editor.site.page_record import PageRecord
from editor.web.pages.fetcher import Fetcher, NoResponse
from editor.web.pages.page_reader import reading_of
from editor.web.pages.page_source import Reading


class WebPages:
    """The PageSource of the live check. It reads no more of a page than its verdict needs."""

    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher

    def read(self, url: str, named_by: str | None) -> Reading:
        try:
            return reading_of(url, self._fetcher.ask(url, named_by, in_a_hurry=True), None)
        except NoResponse as refusal:
            return unread(url, refusal)


def unread(url: str, refusal: NoResponse) -> Reading:
    return Reading(PageRecord(url, refusal.code, time.time(), refusal.trouble, str(refusal)))
