"""A column's values in groups, for the menu of its heading. Each group is named by the value that filters for it."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal

from editor.base.progress import Progress
from editor.model.entry import Entry
from editor.model.extensions.item_kinds import Detail
from editor.model.values import dates, urls
from editor.query import filter_text
from editor.query.facets import INVALID, UNSET, bar_of, in_chart_order
from editor.query.filters import Filter
from editor.query.item_terms import comparable
from editor.ui.table import columns
from editor.ui.table.arrangement import Arrangement
from editor.ui.table.columns import FACTS, FIRST_DETAIL, field_of
from editor.working.working_copy import WorkingCopy

Scale = Literal["date", "number", "duration"]

_MOST_VALUES = 14
_KEYS = {
    columns.URL: "path",
    columns.DATE: "lastmod",
    columns.FREQUENCY: "changefreq",
    columns.PRIORITY: "priority",
    columns.FILE: "file",
    columns.IMAGES: "images",
    columns.VIDEOS: "videos",
    columns.LANGUAGES: "languages",
    columns.STATUS: "status",
    columns.CLICKS: "clicks",
    columns.IMPRESSIONS: "impressions",
    columns.POSITION: "position",
    columns.CLICK_DEPTH: "clickdepth",
    columns.INLINKS: "inlinks",
}
_COUNTS = (columns.IMAGES, columns.VIDEOS, columns.LANGUAGES)


def filter_key_of(arrangement: Arrangement, column: int) -> str:
    """The key of the filter's terms about a column, or '' if there are none."""
    grid = arrangement.grid
    return (
        grid.key_of(grid.details[column - FIRST_DETAIL]) if grid and column >= FIRST_DETAIL else _KEYS.get(column, "")
    )


def scale_of(arrangement: Arrangement, column: int) -> Scale | None:
    """What a range of the column's values is of, if it can have one."""
    if arrangement.grid and column >= FIRST_DETAIL:
        value_type = arrangement.grid.details[column - FIRST_DETAIL].type
        return value_type if value_type in ("date", "number", "duration") else None
    if column == columns.DATE:
        return "date"
    return "number" if column in (columns.PRIORITY, *_COUNTS, *columns.FIGURE_COLUMNS) else None


def counted_values(arrangement: Arrangement, column: int, progress: Progress) -> dict[str, int]:
    """The commonest groups among the rows that the other columns' filters leave."""
    key = filter_key_of(arrangement, column)
    if not key or column in columns.FIGURE_COLUMNS:
        return {}
    others = filter_text.without_key(arrangement.filter.text, key)
    shown = arrangement if others == arrangement.filter.text else arrangement.filtered(Filter(others), progress)
    if shown.grid and column >= FIRST_DETAIL:
        detail = shown.grid.details[column - FIRST_DETAIL]
        values = shown.grid.values(shown.working.document, shown.items(), detail, progress)
        counts = Counter(_group_of_detail(detail, value) for value in values)
    else:
        counts = Counter(map(_grouping_of(column, shown.working), shown.working.document.at(shown.rows)))
    del counts[""]
    commonest = dict(counts.most_common(_MOST_VALUES))
    return {value: commonest[value] for value in _in_order(column, scale_of(shown, column), commonest)}


def _grouping_of(column: int, working: WorkingCopy) -> Callable[[Entry], str]:
    """A row whose group is '' is in none."""
    if column == columns.URL:
        return _top_folder_of
    if column in columns.FIELD_COLUMNS:
        return lambda entry: bar_of(field_of(column), entry.value(field_of(column)))
    if column == columns.STATUS:
        return lambda entry: verdict.state if (verdict := working.checker.pages.verdict_of(entry.loc)) else UNSET
    return lambda entry: str(FACTS[column].value(working, entry) or 0)


def _top_folder_of(entry: Entry) -> str:
    folder, slash, _ = urls.readable(urls.path_of(entry.loc))[1:].partition("/")
    return f"/{folder}/*" if slash else ""


def _group_of_detail(detail: Detail, value: str) -> str:
    if not value:
        return UNSET
    if detail.type == "date":
        return value[:4] if dates.day_of(value) else INVALID
    if detail.type in ("duration", "number"):
        return INVALID if comparable(detail, value) is None else ""
    if detail.type == "address":
        return f"{url.scheme}://{url.authority}/*" if (url := urls.split(value)) else ""
    return "" if detail.name in ("title", "description", "caption") else value


def _in_order(column: int, scale: Scale | None, values: Iterable[str]) -> list[str]:
    if column in (columns.FREQUENCY, columns.PRIORITY):
        return in_chart_order(field_of(column), values)
    if scale:
        return in_chart_order("lastmod", values)
    return sorted(values, key=lambda value: (value in (UNSET, INVALID), value))
