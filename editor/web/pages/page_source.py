"""The one interface through which the live check and the crawler get the records of pages."""

from typing import NamedTuple, Protocol

from editor.site.page_record import PageRecord
from editor.web.pages.page_links import Hrefs


class Reading(NamedTuple):
    """A page's record, with what is needed only for a moment after the page was read."""

    record: PageRecord
    hrefs: Hrefs = Hrefs()
    text: str = ""  # of its main content
    has_scripts: bool = False
    same_as: str | None = None  # the page's proper address, if this is another spelling of it


class PageSource(Protocol):
    """Where pages come from: the web, a staging site or a built folder."""

    def read(self, url: str, named_by: str | None) -> Reading:
        """Reads one address, following no redirect. Any thread may call it.

        `named_by` is the address that led here, or None for the user. A public one may not lead to a private host.
        """
