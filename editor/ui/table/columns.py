"""The table's columns: the state icon, the four fields, those that only show something, and then a Grid's."""

from collections.abc import Callable
from typing import Any, NamedTuple

from editor.base.translation import tr
from editor.checks.rules.rule import Subject
from editor.model.entry import Entry
from editor.model.extensions.elements import Counted, count_of
from editor.model.protocol import FIELDS, Field
from editor.working.working_copy import WorkingCopy

STATE, URL, DATE, FREQUENCY, PRIORITY, FILE, IMAGES, VIDEOS, LANGUAGES, STATUS = range(10)
CLICKS, IMPRESSIONS, POSITION, CLICK_DEPTH, INLINKS, TITLE = range(STATUS + 1, STATUS + 7)
FIRST_DETAIL = TITLE + 1
FIELD_COLUMNS = range(URL, FILE)
SEARCH_COLUMNS = (CLICKS, IMPRESSIONS, POSITION)
FIGURE_COLUMNS = (*SEARCH_COLUMNS, CLICK_DEPTH, INLINKS)
_OF_SUBJECT: dict[Subject, int] = {field: URL + place for place, field in enumerate(FIELDS)}
_OF_SUBJECT |= {"address": URL, "scope": URL, "page": STATUS}
FIGURE_TITLES = {"clicks": tr("Clicks"), "impressions": tr("Impressions"), "position": tr("Position")}


class Fact(NamedTuple):
    """A column that is not one of an entry's fields."""

    title: str
    widest: str
    value: Callable[[WorkingCopy, Entry], Any]  # None where there is none
    spelling: str = "{}"
    setting: str = ""  # the settings key for showing it. Without one, it is shown only while it has data.


def _count(title: str, what: Counted) -> Fact:
    return Fact(title, title[:-1], lambda _, entry: count_of(entry, what) or None, setting=f"column-{what}")


def _figure(name: str, spelling: str) -> Fact:
    return Fact(
        FIGURE_TITLES[name],
        FIGURE_TITLES[name][:-1],
        lambda working, entry: getattr(working.figures_of(entry), name, None),
        spelling,
    )


def _link_figure(title: str, name: str) -> Fact:
    return Fact(title, "00,000", lambda working, entry: getattr(working.found_page_of(entry), name, None), "{:,}")


def _status(working: WorkingCopy, entry: Entry) -> str | None:
    verdict = working.checker.pages.verdict_of(entry.loc)
    return verdict.title if verdict else None


def _title(working: WorkingCopy, entry: Entry) -> str | None:
    title = working.title_of(entry)
    return tr("(no title)") if title == "" else title


FACTS = {
    FILE: Fact(tr("File"), "sitemap-posts.xml", lambda working, entry: working.document.files[entry.file].name),
    IMAGES: _count(tr("Images"), "image"),
    VIDEOS: _count(tr("Videos"), "video"),
    LANGUAGES: _count(tr("Languages"), "hreflang"),
    STATUS: Fact(tr("Status"), tr("Server error (500)"), _status),
    CLICKS: _figure("clicks", "{:,}"),
    IMPRESSIONS: _figure("impressions", "{:,}"),
    POSITION: _figure("position", "{:.1f}"),
    CLICK_DEPTH: _link_figure(tr("Click depth"), "depth"),
    INLINKS: _link_figure(tr("Incoming links"), "inlinks"),
    TITLE: Fact(tr("Title"), "A page's title – Its site", _title),
}
TITLES = ("", tr("URL"), tr("Last modified"), tr("Frequency"), tr("Priority"), *(fact.title for fact in FACTS.values()))


def field_of(column: int) -> Field:
    return FIELDS[column - URL]


def column_of(subject: Subject) -> int:
    """The column in which a subject's problems are shown."""
    return _OF_SUBJECT.get(subject, STATE)
