"""The later pages of a list, such as `/blog/page/2/`. They lead to pages, but a sitemap need not list them."""

import re

from editor.model.values import urls
from editor.site.page_record import PageRecord
from editor.site.page_store import PageStore
from editor.site.verdict import verdict_of

# `/page2.html` is left out, since hand-made sites give ordinary pages such names.
_NUMBERED = re.compile(
    r"(?<=/)(?:page/|(?:comment-)?page-?(?=\d+/))(?P<in_path>\d{1,6})/?(?=\?|\Z)"
    r"|(?<=[?&])(?:page|paged|cpage|pg|start|limitstart|offset)=(?P<in_query>\d{1,9})(?:&|\Z)",
    re.I,
)


def is_a_later_page(page: PageRecord, site: PageStore) -> bool:
    """Whether the page continues a list. The address doesn't settle it, since `/?page=12` may be an article's id."""
    numbered = _NUMBERED.search(page.url, len(urls.origin_of(page.url) or ""))
    if numbered is None or numbered.lastgroup is None:
        return False
    start, end = numbered.span(numbered.lastgroup)
    unnumbered = (page.url[: numbered.start()] + page.url[numbered.end() :]).rstrip("?&")
    first = site.record_of(unnumbered) or site.record_of(unnumbered.removesuffix("/"))
    if first is None or first.media != "html":
        return False

    def with_number(number: int) -> PageRecord | None:
        return site.record_of(f"{page.url[:start]}{number}{page.url[end:]}")

    lowest = with_number(0) or with_number(1)
    if lowest and verdict_of(lowest).state == "ok" and lowest.fingerprint != first.fingerprint:
        return False  # a list's page 1 would be its first page again
    has_its_number = numbered[numbered.lastgroup] in re.findall(r"\d+", page.title or "")
    return has_its_number or page.title == first.title or with_number(2) is not None
