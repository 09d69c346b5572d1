"""Operations that remove rows: chosen rows, duplicates, and the pages that a crawl found faulty."""

from collections import Counter
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from itertools import chain
from typing import Any, Literal

from editor.base.progress import batches
from editor.base.translation import tr, trn
from editor.model.edits import remove_rows, replace_or_remove
from editor.model.entry import Entry
from editor.model.pages.merge import handing_media_over, merge_rows
from editor.model.values import dates, priorities, urls
from editor.model.values.page_key import Detail, page_key, page_keys, similar_page_key
from editor.operations.operation import Operation, Outcome, Run

Keep = Literal["first", "last", "newest", "highest-priority", "site", "with-slash", "without-slash"]
_LONGEST_CHAIN = 10


class DeleteRows(Operation, tag="delete"):
    """Deletes the rows."""

    @property
    def title(self) -> str:
        return tr("Delete")

    def plan(self, run: Run) -> Outcome:
        return Outcome(remove_rows(run.document, run.rows))


class MergeDuplicates(Operation, tag="merge-duplicates"):
    """Leaves one row for each page. That row takes over whatever only the other rows have.

    Each flag names one more difference between URLs to ignore.
    """

    keep: Keep = "first"
    slash: bool = False
    case: bool = False
    scheme: bool = False
    www: bool = False

    @property
    def title(self) -> str:
        return tr("Merge duplicates")

    def plan(self, run: Run) -> Outcome:
        entries, ignoring = run.document.entries, self._ignored_details()
        groups: dict[str, list[int]] = {}
        for row in chain.from_iterable(batches(run.rows, run.progress)):
            if loc := entries[row].loc:
                groups.setdefault(similar_page_key(loc, ignoring), []).append(row)
        merit = self._merit(urls.origin_of(run.working.site))
        losers: dict[int, list[int]] = {}
        heirs: dict[int, int] = {}
        for group in (group for group in groups.values() if len(group) > 1):
            winner = group[-1] if self.keep == "last" else max(group, key=lambda row: merit(entries[row]))
            losers[winner] = [row for row in group if row != winner]
            heirs |= {entries[row].id: winner for row in group}
        return Outcome(merge_rows(run.document, losers), heirs=heirs)

    def _ignored_details(self) -> Detail:
        chosen = {
            Detail.SLASH: self.slash,
            Detail.LETTER_CASE: self.case,
            Detail.SCHEME: self.scheme,
            Detail.WWW: self.www,
        }
        ignoring = Detail.NONE
        for detail, is_ignored in chosen.items():
            if is_ignored:
                ignoring |= detail
        return ignoring

    def _merit(self, site: str | None) -> Callable[[Entry], Any]:
        merits: dict[Keep, Callable[[Entry], Any]] = {
            "newest": lambda entry: dates.moment(entry.lastmod) or datetime.min.replace(tzinfo=UTC),
            "highest-priority": lambda entry: priorities.effective(entry.priority) or 0,
            "site": lambda entry: urls.origin_of(entry.loc) == site,
            "with-slash": lambda entry: urls.path_of(entry.loc).endswith("/"),
            "without-slash": lambda entry: not urls.path_of(entry.loc).endswith("/"),
        }
        return merits.get(self.keep, lambda _: 0)


class ApplyCrawl(Operation, tag="apply-crawl"):
    """Drops dead and noindex pages, follows redirects and updates dates, as a crawl found them."""

    dead: list[str]
    noindex: list[str]
    redirects: dict[str, str]
    dates: dict[str, str]

    @property
    def title(self) -> str:
        return tr("Apply a crawl")

    def plan(self, run: Run) -> Outcome:
        doomed = dict.fromkeys(page_keys(self.noindex), "noindex") | dict.fromkeys(page_keys(self.dead), "dead")
        redirects = {page_key(url): target for url, target in self.redirects.items()}
        page_dates = {page_key(url): date for url, date in self.dates.items()}
        listed = set(run.working.urls.keys)
        dropped: Counter[str] = Counter()
        results: list[Entry | None] = []
        targets: dict[int, str] = {}
        on_another_host = 0
        for entry in run.document.at(run.rows):
            loc = _end_of_redirects(entry.loc, redirects)
            key = page_key(loc)
            leads_to_a_listed_page = key != page_key(entry.loc) and key in listed
            if key in doomed or leads_to_a_listed_page:
                dropped[doomed.get(key, "redirect")] += 1
                results.append(None)
                if key not in doomed:
                    targets[entry.id] = loc or ""
                continue
            listed.add(key)
            on_another_host += urls.host_of(key) != urls.host_of(page_key(entry.loc))
            date = page_dates.get(key)
            is_later = dates.moment(date) and (not dates.moment(entry.lastmod) or dates.is_newer(date, entry.lastmod))
            results.append(entry._replace(loc=loc, lastmod=date if is_later else entry.lastmod))
        notes = [_about_dropping(reason, count) for reason, count in dropped.items()]
        if on_another_host:
            notes.append(
                tr(
                    "Redirects that lead to another host: {on_another_host}. Check that they belong in this sitemap.",
                    on_another_host=on_another_host,
                )
            )
        change = replace_or_remove(run.document, run.rows, results)
        return Outcome(handing_media_over(run.document, change, targets), notes)


def _end_of_redirects(loc: str | None, targets_by_key: Mapping[str, str]) -> str | None:
    """The URL where the redirects from `loc` end, or `loc` for a loop. A redirect to the same page ends the chain."""
    end = loc
    for _ in range(_LONGEST_CHAIN):
        target = targets_by_key.get(page_key(end))
        if target is None or page_key(target) == page_key(end):
            return target or end
        end = target
    return loc


def _about_dropping(reason: str, count: int) -> str:
    return {
        "noindex": trn("Drops {count} noindex page.", "Drops {count} noindex pages.", count),
        "dead": trn("Drops {count} dead page.", "Drops {count} dead pages.", count),
        "redirect": trn("Drops {count} redirect.", "Drops {count} redirects.", count),
    }[reason]
