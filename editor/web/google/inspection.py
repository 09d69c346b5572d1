"""Asking for the index status of pages, within Google's quota."""

import time
from collections.abc import Callable, Sequence

import msgspec

from editor.base.data_folder import data_folder
from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.words import counted
from editor.model.page_key import page_key
from editor.web.google.console import Console, google_day
from editor.web.google.replies import IndexStatus, Property
from editor.web.records import Record, read_record, write_record

PER_DAY = 2000
_SECONDS_APART = 60 / 600
TITLES = ("URL", "Indexed", "State", "Last crawled", "Google's canonical")


class _Spent(Record):
    day: str
    by_property: dict[str, int] = msgspec.field(default_factory=dict)


def inspect(
    console: Console, site: str, pages: Sequence[str], heard: Callable[[list[str]], object], progress: Progress
) -> list[str]:
    """Inspects each page and gives `heard` its line under TITLES. Returns notes on the pages left out."""
    inside = list(filter(Property(site).covers, dict.fromkeys(pages)))
    notes = [f"Left out {counted(left, 'URL')} outside {site}."] if (left := len(set(pages)) - len(inside)) else []
    started = 0.0
    for number, page in enumerate(inside):
        time.sleep(max(started + _SECONDS_APART - time.monotonic(), 0))
        started = time.monotonic()
        progress(number / len(inside))
        try:
            _spend_one(site)
            heard(_line_for(page, console.inspect(site, page)))
        except SitemapError as refusal:
            if not number:
                raise
            return [*notes, f"{refusal} Not inspected: {counted(len(inside) - number, 'URL')}."]
    return notes


def _line_for(page: str, status: IndexStatus) -> list[str]:
    other = "" if page_key(status.google_canonical) == page_key(page) else status.google_canonical
    return [page, status.indexed, status.reason, status.last_crawl_time[:10] or "Never", other]


def _spend_one(site: str) -> None:
    path, today = data_folder() / "inspections.json", str(google_day())
    spent = read_record(path, _Spent)
    spent = spent if spent and spent.day == today else _Spent(today)
    if spent.by_property.get(site, 0) >= PER_DAY:
        raise SitemapError(f"Today's {PER_DAY:,} inspections for this property are used up. Go on tomorrow.")
    spent.by_property[site] = spent.by_property.get(site, 0) + 1
    write_record(path, spent)
