"""The later pages of a list, such as `/blog/page/2/`. They lead to pages, but a sitemap need not list them."""

import re

from editor.model.values import urls
from editor.site.page_record import PageRecord
from editor.site.page_store import PageStore
from editor.site.verdict import verdict_of

# `/page2.html` is left out, since hand-made sites give ordinary pages such names.
_NUMBERED = re.compile(
    r"(?<=/)page/(?P<after_page>\d{1,6})/?(?=\?|\Z)"
    r"|(?<=/)(?:comment-)?page-?(?P<in_a_folder>\d{1,6})/(?=\?|\Z)"
    r"|(?<=[?&])(?:page|paged|cpage|pg|start|limitstart|offset)=(?P<in_the_query>\d{1,9})(?:&|\Z)",
    re.I,
)


def is_a_later_page(page: PageRecord, site: PageStore) -> bool:
    """Whether the page continues a list. The address doesn't settle it, since `/?page=12` may be an article's id."""
    numbered = _NUMBERED.search(page.url, len(urls.origin_of(page.url) or ""))
    if numbered is None or (form := numbered.lastgroup) is None:
        return False
    unnumbered = (page.url[: numbered.start()] + page.url[numbered.end() :]).rstrip("?&")
    first = site.record_of(unnumbered) or site.record_of(unnumbered.removesuffix("/"))
    if first is None or first.media != "html":
        return False

    def with_number(number: int) -> PageRecord | None:
        return site.record_of(f"{page.url[: numbered.start(form)]}{number}{page.url[numbered.end(form) :]}")

    lowest = with_number(0) or with_number(1)
    if lowest and verdict_of(lowest).state == "ok" and lowest.fingerprint != first.fingerprint:
        return False  # a list's page 1 would be its first page again
    is_titled_as_the_list = page.title == first.title or numbered[form] in re.findall(r"\d+", page.title or "")
    is_the_usual_series = form == "after_page" and with_number(2) is not None
    return is_titled_as_the_list or is_the_usual_series
