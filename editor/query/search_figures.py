"""What search statistics say about a sitemap."""

from collections.abc import Mapping

from editor.model import urls
from editor.model.page_facts import Figures
from editor.working.working_copy import WorkingCopy


def by_plain_url(pages: Mapping[str, Figures]) -> dict[str, Figures]:
    return {urls.plain(url): figures for url, figures in pages.items()}


def missing_pages(working: WorkingCopy, pages: Mapping[str, Figures]) -> dict[str, Figures]:
    """The site's pages that get clicks but are not listed, the most clicked first."""
    listed = set(map(urls.plain, working.urls.texts))
    hosts = set(map(urls.host_of, listed))  # a domain's property also reports on its other hosts
    missing = (
        (url, figures)
        for url, figures in pages.items()
        if figures.clicks and urls.plain(url) not in listed and (not hosts or urls.host_of(url) in hosts)
    )
    return dict(sorted(missing, key=lambda page: -page[1].clicks))
