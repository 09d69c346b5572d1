"""How a sitemap differs from what a crawl has found on its site."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from editor.base.progress import Progress, batches
from editor.model.document import Document
from editor.model.entry import Entry
from editor.model.extensions.elements import Link, images_of, links_of, parse
from editor.model.frame import Frame
from editor.model.values import dates
from editor.model.values.page_key import page_key, page_keys
from editor.model.values.url_parameters import folded
from editor.site.crawl import Crawl
from editor.site.finding_kinds import Kind
from editor.site.page_record import PageRecord
from editor.site.profile import SiteProfile
from editor.site.robots_rules import matcher_of
from editor.site.site_failures import SiteFailure
from editor.site.verdict import BROKEN, State, Verdict, verdict_of

_MOST_KEPT = 10  # of the pages that a finding rests on. More are nearly always a template's.
_KIND_OF_STATE: dict[State, Kind] = {
    "dead": "dead",
    "loop": "dead",
    "soft-404": "soft_404",
    "redirect": "redirected",
    "canonical": "non_canonical",
    "noindex": "noindex",
    "blocked": "blocked",
    "server-error": "unchecked",
    "unknown": "unchecked",
}


class Finding(NamedTuple):
    """One thing that is wrong with one page."""

    kind: Kind
    page: PageRecord
    entry: Entry | None = None  # the entry that lists the page
    target: str | None = None  # a sound page that can take its place
    fails_with_its_site: bool = False  # most listed pages fail in the same way
    same_title: Sequence[PageRecord] = ()  # all the pages that have its title, if that is the finding
    first_seen: float = 0  # the time of the audit that first found it

    @property
    def url(self) -> str:
        return (self.entry and self.entry.loc) or self.page.url

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.page)

    @property
    def rests_on(self) -> tuple[str, ...]:
        """The other pages that must be read again before the finding can be called fixed."""
        if self.kind == "broken_links":
            return self.page.linked_from[:_MOST_KEPT]
        return tuple(other.url for other in self.same_title[:_MOST_KEPT] if other is not self.page)


def findings_of(
    document: Document, crawl: Crawl, profile: SiteProfile, failures: Sequence[SiteFailure], progress: Progress
) -> Iterator[Finding]:
    """Yields every finding, whether or not the user has accepted it."""
    listed: dict[str, PageRecord] = {}
    knows_every_link = crawl.has_every_link and not failures  # the links of the failing pages are not known
    for batch in batches(document.at(document.main_rows), progress):
        for entry in batch:
            if page := crawl.page_at(entry.loc):
                listed[page.url] = page
                verdict = verdict_of(page)
                if verdict.state == "ok":
                    yield from _of_a_working_page(page, entry, document.frame_of(entry), knows_every_link)
                else:
                    with_its_site = any(failure.covers(page.url, verdict) for failure in failures)
                    target = _sound_target(verdict, crawl)
                    yield Finding(_KIND_OF_STATE[verdict.state], page, entry, target, with_its_site)
    is_never_missing = matcher_of(profile.never_missing)
    missing = [page for page in crawl.listable if page.url not in listed and not is_never_missing(page.url)]
    for page in missing:
        yield Finding("missing", page)
    for page in crawl.pages:
        if page.linked_from and page.url not in listed and verdict_of(page).state in BROKEN:
            yield Finding("broken_links", page)
    yield from _of_titles(page for page in (*listed.values(), *missing) if verdict_of(page).state == "ok")


def listed_urls(document: Document) -> list[str]:
    return list(dict.fromkeys(document.main_urls()))


def new_date(entry: Entry, page: PageRecord) -> str | None:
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
    return None if date.source == "content" and dates.is_newer(entry.lastmod, date.value) else date.value


def new_extras(entry: Entry, frame: Frame, page: PageRecord) -> tuple[list[str], list[Link]]:
    """The page's images and languages that the entry lacks."""
    if not page.images and not page.languages:
        return [], []
    images = set(page_keys(images_of(parse(entry, frame))))
    codes = {link.code.lower() for link in links_of(entry)}
    return (
        [image for image in page.images if page_key(image) not in images],
        [link for link in page.languages if link.code.lower() not in codes],
    )


def _of_a_working_page(page: PageRecord, entry: Entry, frame: Frame, knows_every_link: bool) -> Iterator[Finding]:
    if page.depth is None and knows_every_link:
        yield Finding("orphans", page, entry)
    if new_date(entry, page):
        yield Finding("dates", page, entry)
    if any(new_extras(entry, frame, page)):
        yield Finding("extras", page, entry)


def _of_titles(pages: Iterable[PageRecord]) -> Iterator[Finding]:
    by_title: dict[str, list[PageRecord]] = defaultdict(list)
    for page in pages:
        if page.title:
            by_title[page.title].append(page)
        elif page.title is not None:
            yield Finding("missing_titles", page)
    for alike in by_title.values():
        if len(alike) > 1:
            for page in alike:
                yield Finding("duplicate_titles", page, same_title=alike)


def _sound_target(verdict: Verdict, crawl: Crawl) -> str | None:
    there = crawl.page_at(verdict.target) or crawl.page_at(folded(verdict.target or ""))
    return there.url if there and verdict_of(there).state == "ok" else None
