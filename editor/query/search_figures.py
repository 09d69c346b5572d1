"""What search statistics say about a sitemap."""

from collections.abc import Mapping

from editor.model.pages.figures import Figures
from editor.model.values import urls
from editor.model.values.page_key import page_key, page_keys
from editor.working.working_copy import WorkingCopy


def by_page_key(pages: Mapping[str, Figures]) -> dict[str, Figures]:
    """Adds up the figures by page key, since Google may report one page under several spellings."""
    totals: dict[str, Figures] = {}
    for key, figures in zip(page_keys(list(pages)), pages.values(), strict=True):
        totals[key] = totals[key].plus(figures) if key in totals else figures
    return totals


def missing_pages(working: WorkingCopy, pages: Mapping[str, Figures]) -> dict[str, Figures]:
    """The site's pages that get clicks but are not listed, the most clicked first."""
    listed = set(working.urls.keys)
    hosts = set(map(urls.host_of, listed))  # a domain's property also reports on its other hosts
    missing = (
        (url, figures)
        for url, figures in pages.items()
        if figures.clicks and page_key(url) not in listed and (not hosts or urls.host_of(page_key(url)) in hosts)
    )
    return dict(sorted(missing, key=lambda page: -page[1].clicks))
