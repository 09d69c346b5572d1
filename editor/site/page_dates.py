"""Finds when each page really changed. Google uses `lastmod` only for as long as it proves accurate."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from datetime import UTC, datetime
from itertools import chain

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.values import dates
from editor.model.values.page_key import page_key
from editor.site.content_changes import ContentChanges, Revision
from editor.site.page_record import DateSource, PageDate, PageRecord
from editor.site.site_folder import SiteCopy, SiteFolder


def give_dates(
    pages: Sequence[PageRecord], copy: SiteCopy, began: float, *, are_files: bool, is_interrupted: bool
) -> list[str]:
    """Sets the date of each of a crawl's working pages, and keeps them for the next crawl. Returns notes.

    An interrupted crawl may have too few pages to show which changes are shared, so it leaves them to a whole one.
    """
    folder = SiteFolder(copy.site)
    source: DateSource = "file" if are_files else "header"
    try:
        last_crawl = _LastCrawl(pages, folder.pages(copy))
    except SitemapError as refusal:
        _set_dates(pages, {}, set(), source)
        return [tr("The last crawl was not compared with. {cause}", cause=refusal)]
    if is_interrupted:
        _set_dates(pages, last_crawl.dates, set(), source)
        return []
    changes = ContentChanges(pages, len(last_crawl.dates), last_crawl.time)
    _set_dates(pages, last_crawl.dates, changes.changed_urls(last_crawl.revisions), source)
    try:
        folder.keep_pages(copy, chain((_to_keep(page, began) for page in pages), last_crawl.other_pages))
    except SitemapError as refusal:
        return [tr("This crawl can't be remembered for the next. {cause}", cause=refusal)]
    return []


class _LastCrawl:
    """How the pages compare with the stored ones."""

    def __init__(self, pages: Sequence[PageRecord], stored: Iterable[PageRecord]) -> None:
        by_key = {page_key(page.url): page for page in pages}
        self.dates: dict[str, PageDate | None] = {}  # by URL, for each page that could be compared
        others: dict[str, PageRecord] = {}
        self.revisions: list[Revision] = []
        self.time: float | None = None
        for before in stored:
            self.time = self.time or before.seen  # the last crawl's pages come first
            now = by_key.get(key := page_key(before.url))
            if now is None:
                others.setdefault(key, before)
            elif before.fingerprint and now.fingerprint and now.url not in self.dates:
                self.dates[now.url] = before.date
                if before.fingerprint != now.fingerprint:
                    self.revisions.append(Revision(before, now))
        self.other_pages = others.values()


def _set_dates(
    pages: Sequence[PageRecord], earlier_dates: Mapping[str, PageDate | None], changed: Set[str], source: DateSource
) -> None:
    """A date that most pages share is ignored if it is today's or a file's: it is the template's or the upload's."""
    today = datetime.now().astimezone().date().isoformat()
    upload_day = _day_of_most(page.modified for page in pages)
    stating_today = sum((page.stated_date or "").startswith(today) for page in pages)
    all_state_today = stating_today > max(1, len(pages) / 2)
    for page in pages:
        earlier, has_changed = earlier_dates.get(page.url), page.url in changed
        is_committed_since = earlier is None or (has_changed and dates.is_newer(page.committed, earlier.value))
        if page.stated_date and not (all_state_today and page.stated_date.startswith(today)):
            page.date = PageDate(page.stated_date, "page")
        elif page.committed and is_committed_since:
            page.date = PageDate(page.committed, "git")
        elif has_changed:
            page.date = PageDate(today, "content")
        elif earlier:
            page.date = earlier
        elif page.url not in earlier_dates and page.modified and page.modified[:10] != upload_day:
            page.date = PageDate(page.modified, source)


def _to_keep(page: PageRecord, began: float) -> PageRecord:
    return PageRecord(
        page.url, seen=began, title=page.title, fingerprint=page.fingerprint, passages=page.passages, date=page.date
    )


def _day_of_most(values: Iterable[str | None]) -> str | None:
    """The day that most values share. A single page's day counts only if it is today, its likely build day."""
    days = Counter(value[:10] for value in values if value)
    day, count = next(iter(days.most_common(1)), (None, 0))
    is_today = day == datetime.now(UTC).date().isoformat()
    return day if count * 2 > days.total() and (count > 1 or is_today) else None
