"""The parts that a report is built from. They are lxml elements, so a page's text is never read as markup."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from lxml.html import HtmlElement
from lxml.html.builder import CLASS, E

from editor.base.translation import tr, trn
from editor.base.words import printable, shortened
from editor.model.severity import Severity
from editor.model.values import urls

MOST_ROWS = 1000  # for each problem
_LONGEST_TEXT = 600


class Address(NamedTuple):
    """A table cell that is a URL."""

    url: str | None


class Topic(NamedTuple):
    """One problem of a report, with the pages that have it."""

    anchor: str
    title: str
    advice: str
    severity: Severity
    size: int
    headings: Sequence[str]
    rows: Iterable[Sequence[str | Address]]


def tag(name: str, *content: HtmlElement | str | dict[str, str], style: str = "", **attributes: str) -> HtmlElement:
    """Builds an element, with its text made printable. `style` is the name of a CSS class."""
    parts = [printable(part) if isinstance(part, str) else part for part in content]
    element: HtmlElement = E(name, *parts, *([CLASS(style)] if style else []), **attributes)
    return element


def tile(figure: int, meaning: str, severity: Severity | None = None) -> HtmlElement:
    style = f"tile {severity}" if severity is not None and figure else "tile"
    return tag("div", tag("strong", f"{figure:,}"), tag("span", meaning), style=style)


def bar_chart(title: str, counts: Mapping[str, int]) -> HtmlElement:
    longest, rows = max([1, *counts.values()]), []
    for label, count in counts.items():
        bar = tag("i")
        bar.set("style", f"width:{count / longest:.1%}")
        rows.append(
            tag("tr", tag("th", shortened(label, 40), scope="row"), tag("td", bar, style="bar"), _number(count))
        )
    return tag("figure", tag("figcaption", title), tag("table", *rows))


def contents(topics: Sequence[Topic]) -> HtmlElement:
    rows = (
        tag(
            "tr",
            tag("td", _badge(topic.severity), style="narrow"),
            tag("td", tag("a", topic.title, href=f"#{topic.anchor}")),
            _number(topic.size),
        )
        for topic in topics
    )
    return tag("table", *rows, style="contents")


def section(topic: Topic) -> HtmlElement:
    rows = [tag("tr", *map(_cell, row)) for row in islice(topic.rows, MOST_ROWS)]
    parts = [
        tag("h3", _badge(topic.severity), " ", topic.title, " ", tag("span", f"{topic.size:,}", style="count")),
        tag("p", topic.advice, style="advice"),
        tag(
            "table",
            tag("thead", tag("tr", *(tag("th", text) for text in topic.headings))),
            tag("tbody", *rows),
            style="pages",
        ),
    ]
    if more := topic.size - len(rows):
        parts.append(tag("p", trn("And {count} more.", "And {count} more.", more), style="advice"))
    return tag("section", *parts, id=topic.anchor)


def _badge(severity: Severity) -> HtmlElement:
    names = {Severity.ERROR: tr("Error"), Severity.WARNING: tr("Warning"), Severity.NOTE: tr("Note")}
    return tag("span", names[severity], style=f"badge {severity}")


def _number(count: int) -> HtmlElement:
    return tag("td", f"{count:,}", style="number")


def _cell(value: str | Address) -> HtmlElement:
    """A table cell. An Address becomes a link only if it is a web address."""
    if isinstance(value, str):
        return tag("td", shortened(value, _LONGEST_TEXT))
    text = shortened(urls.readable(value.url or ""), _LONGEST_TEXT)
    if value.url and urls.origin_of(value.url):
        return tag("td", tag("a", text, href=urls.as_requested(value.url), rel="noreferrer"), style="url")
    return tag("td", text, style="url")
