"""What a report's charts count."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from editor.base.translation import tr
from editor.model.entry import Entry, column
from editor.model.protocol import FREQUENCIES
from editor.model.values import dates, priorities, urls
from editor.site.audit import Audit
from editor.site.audit_texts import depth_in_words
from editor.site.page_record import PageRecord
from editor.site.verdict import STATE_TITLES, verdict_of

_MOST_BARS = 7
_DEEPEST_BAR = 6


def charts_of(entries: Sequence[Entry], audit: Audit | None) -> dict[str, dict[str, int]]:
    """The bars of each chart, by its title."""
    charts = {tr("Pages by folder"): _by_folder(entries), tr("Last modified"): _by_age(entries)}
    if any(column(entries, "priority")):
        charts[tr("Priority")] = _by_priority(entries)
    if any(column(entries, "changefreq")):
        frequencies = Counter(column(entries, "changefreq"))
        charts[tr("Frequency")] = _with_the_rest({name: frequencies[name] for name in FREQUENCIES}, len(entries))
    if audit:
        pages = [audit.crawl.page_at(entry.loc) for entry in entries]
        charts = {
            tr("What the listed pages answered"): _by_state(pages),
            tr("Clicks from the start page"): _by_depth(audit),
        } | charts
    return {title: bars for title, bars in charts.items() if bars}


def _by_folder(entries: Sequence[Entry]) -> dict[str, int]:
    parts = (urls.path_of(entry.loc).split("/", 2) for entry in entries)
    folders = Counter(urls.readable(f"/{part[1]}/") if len(part) > 2 and part[2] else "/" for part in parts)
    return _with_the_rest(dict(folders.most_common(_MOST_BARS)), len(entries), tr("Other folders"))


def _by_age(entries: Sequence[Entry]) -> dict[str, int]:
    today = datetime.now(UTC).date()
    ages = Counter((today - day).days for day in map(dates.day_of, column(entries, "lastmod")) if day)
    spans = {
        tr("In the future"): range(-4_000_000, -1),
        tr("In the last month"): range(-1, 31),
        tr("1 to 12 months ago"): range(31, 366),
        tr("1 to 3 years ago"): range(366, 1096),
        tr("Longer ago"): range(1096, 4_000_000),
    }
    bars = {title: sum(count for age, count in ages.items() if age in span) for title, span in spans.items()}
    return _with_the_rest(bars, len(entries))


def _by_priority(entries: Sequence[Entry]) -> dict[str, int]:
    tenths = Counter[str]()
    for text, count in Counter(column(entries, "priority")).items():
        if text and (number := priorities.valid(text)) is not None:
            tenths[f"{number:.1f}"] += count
    return _with_the_rest(dict(sorted(tenths.items(), reverse=True)), len(entries))


def _by_state(pages: Sequence[PageRecord | None]) -> dict[str, int]:
    titles = Counter(STATE_TITLES[verdict_of(page).state] for page in pages if page)
    return _with_the_rest(dict(titles.most_common()), len(pages), tr("Not asked"))


def _by_depth(audit: Audit) -> dict[str, int]:
    pages = audit.crawl.listable
    depths = Counter(min(page.depth, _DEEPEST_BAR) for page in pages if page.depth is not None)
    bars = {
        tr("{count} or more", count=depth) if depth == _DEEPEST_BAR else depth_in_words(depth): depths[depth]
        for depth in sorted(depths)
    }
    return _with_the_rest(bars, len(pages), depth_in_words(None) if audit.crawl.has_every_link else tr("Not reached"))


def _with_the_rest(bars: Mapping[str, int], total: int, rest: str = "") -> dict[str, int]:
    """Adds a bar for the remainder of `total`, and drops the empty bars."""
    whole = {**bars, rest or tr("Not set, or not valid"): total - sum(bars.values())}
    return {label: count for label, count in whole.items() if count}
