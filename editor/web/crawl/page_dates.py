"""Finds when each page really changed. Google uses `lastmod` only for as long as it proves accurate."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.pages.findings import DateSource, PageDate
from editor.model.values.page_key import page_key
from editor.web.crawl.history import CrawlHistory, RememberedPage, history_file
from editor.web.crawl.main_content import Fingerprint
from editor.web.crawl.options import CrawlTarget
from editor.web.crawl.page_visit import Visit
from editor.web.records import read_record, write_record

_FEWEST_FOR_A_REDESIGN = 10


def dates_of(
    visits: Mapping[str, Visit], target: CrawlTarget, *, has_a_cookie: bool
) -> tuple[dict[str, PageDate], list[str]]:
    """The dates by URL, and notes for the user. The pages are remembered for the next crawl."""
    path, notes = history_file(target, has_a_cookie=has_a_cookie), []
    try:
        history = read_record(path, CrawlHistory) or CrawlHistory(pages={})
    except SitemapError as refusal:
        return _Dater(visits, {}, target).dates(), [tr("The last crawl was not compared with. {cause}", cause=refusal)]
    found = _Dater(visits, history.pages, target).dates()
    history.pages |= {page_key(url): RememberedPage(visit.fingerprint, found.get(url)) for url, visit in visits.items()}
    try:
        write_record(path, history)
    except SitemapError as refusal:
        notes.append(tr("This crawl can't be remembered for the next. {cause}", cause=refusal))
    return found, notes


class _Dater:
    """Picks each page's date. A date or change that most pages share is ignored as the template's or the upload's."""

    def __init__(self, visits: Mapping[str, Visit], history: Mapping[str, RememberedPage], target: CrawlTarget) -> None:
        self._visits, self._history = visits, history
        self._source: DateSource = "file" if target.folder else "header"
        self._today = datetime.now().astimezone().date().isoformat()
        self._upload_day = _day_of_most(visit.answer.modified for visit in visits.values())
        stating_today = sum((visit.stated_date or "").startswith(self._today) for visit in visits.values())
        self._states_today = stating_today > max(1, len(visits) / 2)
        compared = [
            (visit.fingerprint, before.fingerprint)
            for url, visit in visits.items()
            if visit.fingerprint and (before := history.get(page_key(url))) and before.fingerprint
        ]
        reworded = sum(now.wording != before.wording for now, before in compared)
        recounted = sum(now.figures != before.figures and now.wording == before.wording for now, before in compared)
        self._is_redesigned = reworded >= max(_FEWEST_FOR_A_REDESIGN, 0.9 * len(compared))
        self._has_counters = recounted * 2 > len(compared) - reworded

    def dates(self) -> dict[str, PageDate]:
        return {url: date for url, visit in self._visits.items() if (date := self._date_of(url, visit))}

    def _date_of(self, url: str, visit: Visit) -> PageDate | None:
        stated, served = visit.stated_date, visit.answer.modified
        if stated and not (self._states_today and stated.startswith(self._today)):
            return PageDate(stated, "page")
        before = self._history.get(page_key(url))
        if before and before.fingerprint and visit.fingerprint:
            has_changed = self._has_changed(visit.fingerprint, before.fingerprint)
            return PageDate(self._today, "content") if has_changed else before.date
        return PageDate(served, self._source) if served and served[:10] != self._upload_day else None

    def _has_changed(self, now: Fingerprint, before: Fingerprint) -> bool:
        if now.wording != before.wording:
            return not self._is_redesigned
        return now.figures != before.figures and not self._has_counters


def _day_of_most(values: Iterable[str | None]) -> str | None:
    """The day that most values share. A single page's day counts only if it is today, its likely build day."""
    days = Counter(value[:10] for value in values if value)
    day, count = next(iter(days.most_common(1)), (None, 0))
    is_today = day == datetime.now(UTC).date().isoformat()
    return day if count * 2 > days.total() and (count > 1 or is_today) else None
