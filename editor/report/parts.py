"""The parts that the HTML and the PDF report share. They are lxml elements, so a page's text is never markup."""

import re
from collections.abc import Iterator
from itertools import islice

from lxml.html import HtmlElement
from lxml.html.builder import CLASS, E

from editor.base.translation import tr
from editor.base.words import printable, shortened
from editor.model.values import urls
from editor.report.contents import Figure
from editor.report.topics import Row, Topic

_LONGEST_TEXT, _LONGEST_LINK = 600, 70
_BETWEEN_JOINERS = re.compile("[^\u200c\u200d]+")  # Persian words and emoji need their joiners


def tag(name: str, *content: HtmlElement | str | dict[str, str], style: str = "", **attributes: str) -> HtmlElement:
    """Builds an element, with its text made printable. `style` is the name of a CSS class."""
    parts = [as_shown(part) if isinstance(part, str) else part for part in content]
    element: HtmlElement = E(name, *parts, *([CLASS(style)] if style else []), **attributes)
    return element


def as_shown(text: str) -> str:
    return _BETWEEN_JOINERS.sub(lambda part: printable(part[0]), text)


def tile_style(figure: Figure) -> str:
    return f"tile {figure.severity}" if figure.severity is not None and figure.number else "tile"


def colour_of(topic: Topic) -> str:
    return "fixed" if topic.severity is None else str(topic.severity)


def headings_of(topic: Topic) -> list[str]:
    links = [tr("Linked from")] if topic.has_links else []
    return [tr("Where"), tr("Details"), *links, *([] if topic.new is None else [tr("Since")])]


def table_rows(topic: Topic, most_rows: int, most_links: int) -> Iterator[HtmlElement]:
    for row in islice(topic.rows, most_rows):
        title = [tag("br"), tag("span", row.title, style="muted")] if row.title else []
        place = _link(row.place, shortened(urls.readable(row.place), _LONGEST_TEXT))
        cells = [tag("td", place, *title), tag("td", shortened(row.found, _LONGEST_TEXT))]
        if topic.has_links:
            cells.append(tag("td", *_links(row, most_links)))
        if topic.new is not None:
            cells.append(tag("td", tag("b", row.status) if row.status == tr("New") else row.first_seen))
        yield tag("tr", *cells)


def and_more(count: int) -> str:
    return tr("And {count} more. The CSV and Excel reports have all.", count=count)


def new_in_words(topic: Topic) -> str:
    return tr("{count} new", count=topic.new) if topic.new else ""


def _links(row: Row, most: int) -> Iterator[HtmlElement]:
    for url in row.linked_from[:most]:
        text = urls.as_seen_from(url, row.place)
        yield tag("div", _link(url, shortened(urls.readable(text), _LONGEST_LINK)))
    if len(row.linked_from) > most:
        yield tag("div", and_more(len(row.linked_from) - most), style="muted")


def _link(place: str, text: str) -> HtmlElement:
    """It becomes a link only if it is a web address."""
    if urls.origin_of(place):
        return tag("a", text, href=urls.as_requested(place), rel="noreferrer")
    return tag("span", text)
