"""A sitemap compared with what a crawl has found on its site."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Self, get_args

from editor.base.progress import Progress, batches, no_progress
from editor.model.document import Document
from editor.model.entry import Entry, column
from editor.model.extensions.elements import Link, images_of, links_of, parse
from editor.model.frame import Frame
from editor.model.pages.facts import State
from editor.model.pages.findings import Findings, FoundPage
from editor.model.pages.site_failures import SiteFailure, site_failures
from editor.model.values import dates
from editor.model.values.page_key import page_key, page_keys
from editor.model.values.url_parameters import without_session_id
from editor.operations.operation import is_newer

Group = Literal[
    "missing",
    "dead",
    "soft_404",
    "redirected",
    "non_canonical",
    "noindex",
    "blocked",
    "orphans",
    "unchecked",
    "dates",
    "extras",
]
_OF_STATE: dict[State, Group] = {
    "dead": "dead",
    "loop": "dead",
    "redirect": "redirected",
    "canonical": "non_canonical",
    "noindex": "noindex",
    "blocked": "blocked",
    "server-error": "unchecked",
    "unknown": "unchecked",
}


class Item(NamedTuple):
    """One page in one group of an audit."""

    page: FoundPage
    entry: Entry | None = None  # the entry that lists the page
    target: str | None = None  # a sound page that can take its place
    fails_with_its_site: bool = False  # most listed pages fail in the same way

    @property
    def url(self) -> str:
        return (self.entry and self.entry.loc) or self.page.url

    @property
    def was_asked_in_full(self) -> bool:
        """False if the crawl stripped a seeming session id off the URL, so that the answer may be another page's."""
        return page_key(without_session_id(self.url)) == page_key(self.url)


class Audit(NamedTuple):
    """How a sitemap and its site differ, in groups of pages."""

    findings: Findings
    groups: dict[Group, list[Item]]
    listed: int
    broken_links: list[FoundPage]  # dead pages that the site links to, but the sitemap doesn't list
    site_failures: list[SiteFailure]

    @classmethod
    def of(cls, document: Document, findings: Findings, progress: Progress = no_progress) -> Self:
        groups: dict[Group, list[Item]] = {group: [] for group in get_args(Group)}
        covered: set[str] = set()
        listed = (page for url in listed_urls(document) if (page := findings.of(url)))
        failures = site_failures((page.url, page.answer) for page in listed)
        for batch in batches(document.at(document.main_rows), progress):
            for entry in batch:
                if page := findings.of(entry.loc):
                    covered.add(page.url)
                    fails_with_its_site = any(failure.covers(page.url, page.answer) for failure in failures)
                    item = Item(page, entry, _sound_target(page, findings), fails_with_its_site)
                    for group in _groups_of(page, entry, document.frame_of(entry), findings):
                        groups[group].append(item)
        if failures:
            groups["orphans"] = []  # the links of the failing pages are not known
        groups["missing"] = [Item(page) for page in findings.belonging() if page.url not in covered]
        broken = (page for page in findings.each_page() if page.answer.state in ("dead", "loop") and page.linked_from)
        broken_links = [page for page in broken if page.url not in covered]
        return cls(findings, groups, len(document.main_rows), broken_links, failures)

    @property
    def has_failed(self) -> bool:
        return bool(self.groups["missing"] or self.groups["dead"] or self.site_failures)

    @property
    def remarks(self) -> list[str]:
        """Everything that the user should be told besides the lists of pages."""
        return [*(failure.in_words for failure in self.site_failures), *self.findings.remarks]


def listed_urls(document: Document) -> list[str]:
    return list(dict.fromkeys(filter(None, column(document.at(document.main_rows), "loc"))))


def new_date(entry: Entry, page: FoundPage) -> str | None:
    """The page's date, or None if it has none or the entry's own date is as good."""
    date, listed = page.date, dates.moment(entry.lastmod)
    if date is None or entry.lastmod is None or listed is None:
        return date.value if date else None
    have_times = min(len(date.value), len(entry.lastmod)) > len("2025-03-14")
    if dates.moment(date.value) == listed:
        return None
    if date.value[:10] == entry.lastmod[:10]:
        return date.value if have_times and date.source == "page" else None
    # A "content" date says only that the page had changed by that day, so a later date in the entry may be as true.
    return None if date.source == "content" and is_newer(entry.lastmod, date.value) else date.value


def new_extras(entry: Entry, frame: Frame, page: FoundPage) -> tuple[list[str], list[Link]]:
    """The page's images and languages that the entry lacks."""
    if not page.images and not page.languages:
        return [], []
    images = set(page_keys(images_of(parse(entry, frame))))
    codes = {link.code.lower() for link in links_of(entry)}
    return (
        [image for image in page.images if page_key(image) not in images],
        [link for link in page.languages if link.code.lower() not in codes],
    )


def _groups_of(page: FoundPage, entry: Entry, frame: Frame, findings: Findings) -> Iterator[Group]:
    if page.answer.state != "ok":
        yield _OF_STATE[page.answer.state]
    elif page.is_soft_404:
        yield "soft_404"
    else:
        if page.depth is None and findings.has_every_link:
            yield "orphans"
        if new_date(entry, page):
            yield "dates"
        if any(new_extras(entry, frame, page)):
            yield "extras"


def _sound_target(page: FoundPage, findings: Findings) -> str | None:
    there = findings.of(page.answer.target)
    return there.url if there and there.answer.state == "ok" and not there.is_soft_404 else None
