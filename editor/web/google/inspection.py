"""Asking for the index status of pages, within Google's quota."""

import time
from collections.abc import Callable, Sequence
from functools import partial

import msgspec

from editor.base.data_folder import data_folder
from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.files.stored_json import StoredFormat, read_stored, write_stored
from editor.model.values.page_key import page_key
from editor.web.google.api_errors import BadRequest, ServerTrouble
from editor.web.google.console import Console, google_day
from editor.web.google.replies import IndexStatus, Property
from editor.web.transport.failures import Unreachable

PER_DAY = 2000
PAUSES_AFTER_TROUBLE = (1.0, 3.0)
_SECONDS_APART = 60 / 600
_SINGLE_PAGE_ERRORS = (ServerTrouble, BadRequest, Unreachable)
_MOST_FAILURES_IN_A_ROW = 5
TITLES = ("URL", tr("Indexed"), tr("State"), tr("Last crawled"), tr("Google's canonical"))


class _Spent(StoredFormat):
    day: str
    by_property: dict[str, int] = msgspec.field(default_factory=dict)


def inspect(
    console: Console, site: str, pages: Sequence[str], heard: Callable[[list[str]], object], progress: Progress
) -> list[str]:
    """Inspects each page and gives `heard` its line under TITLES. Returns notes on the pages left out."""
    inside = list(filter(Property(site).covers, dict.fromkeys(pages)))
    notes = []
    if left := len(set(pages)) - len(inside):
        note = trn("Left out {count} URL outside {site}.", "Left out {count} URLs outside {site}.", left, site=site)
        notes.append(note)
    inspector = _Inspector(console, site)
    failures: list[tuple[str, SitemapError]] = []
    answered = failures_in_a_row = 0
    for number, page in enumerate(inside):
        try:
            status = inspector.status_of(page, partial(progress, number / len(inside)))
            heard(_line_for(page, status))
            answered, failures_in_a_row = answered + 1, 0
        except SitemapError as refusal:
            failures.append((page, refusal))
            failures_in_a_row += 1
            if not isinstance(refusal, _SINGLE_PAGE_ERRORS) or failures_in_a_row >= _MOST_FAILURES_IN_A_ROW:
                break
    if not failures:
        return notes
    page, last_refusal = failures[-1]
    if not answered:
        raise last_refusal
    return [
        *notes,
        trn(
            "{last_refusal} Not inspected: {count} URL, such as {page}.",
            "{last_refusal} Not inspected: {count} URLs, such as {page}.",
            len(inside) - answered,
            last_refusal=last_refusal,
            page=page,
        ),
    ]


class _Inspector:
    """Keeps to Google's rate limit, and retries after a temporary failure."""

    def __init__(self, console: Console, site: str) -> None:
        self._console, self._site = console, site
        self._next_turn = 0.0

    def status_of(self, page: str, report: Callable[[], object]) -> IndexStatus:
        for pause in PAUSES_AFTER_TROUBLE:
            try:
                return self._ask(page, report)
            except (ServerTrouble, Unreachable):
                self._next_turn = time.monotonic() + pause
        return self._ask(page, report)

    def _ask(self, page: str, report: Callable[[], object]) -> IndexStatus:
        time.sleep(max(self._next_turn - time.monotonic(), 0))
        self._next_turn = time.monotonic() + _SECONDS_APART
        report()
        _spend_one(self._site)
        return self._console.inspect(self._site, page)


def _line_for(page: str, status: IndexStatus) -> list[str]:
    other = "" if page_key(status.google_canonical) == page_key(page) else status.google_canonical
    return [page, status.indexed, status.reason, status.last_crawl_time[:10] or tr("Never"), other]


def _spend_one(site: str) -> None:
    path, today = data_folder() / "inspections.json", str(google_day())
    spent = read_stored(path, _Spent)
    spent = spent if spent and spent.day == today else _Spent(today)
    if spent.by_property.get(site, 0) >= PER_DAY:
        raise SitemapError(
            tr("Today's {per_day} inspections for this property are used up. Go on tomorrow.", per_day=PER_DAY)
        )
    spent.by_property[site] = spent.by_property.get(site, 0) + 1
    write_stored(path, spent)
