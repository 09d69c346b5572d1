"""The date on which a page says that it was last changed."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import msgspec
from lxml import etree

from editor.model.values import dates
from editor.web.pages.html_page import HtmlPage

_JUST_NOW = timedelta(minutes=2)
_MICRODATA = etree.XPath("(//*[@itemprop='dateModified'])[1]")


def stated_date(page: HtmlPage) -> str | None:
    """The date from structured data, or else from Open Graph. The time of serving and future dates are ignored."""
    for text in _stated(page):
        if date := _credible(text):
            return date
    return None


def _stated(page: HtmlPage) -> Iterator[str]:
    if b"dateModified" in page.data:
        for script in page.root.iter("script"):
            if "ld+json" in script.get("type", ""):
                yield from _in_json_ld(script.text or "")
        for tag in _MICRODATA(page.root):
            yield tag.get("content") or tag.get("datetime") or tag.text or ""
    for tag in page.head.iter("meta"):
        if "article:modified_time" in (tag.get("property"), tag.get("name")):
            yield tag.get("content", "")


def _in_json_ld(text: str) -> list[str]:
    """The dates of the top-level JSON-LD items. Nested items, such as comments, have dates of their own."""
    with suppress(msgspec.DecodeError, RecursionError):
        data = msgspec.json.decode(text)
        graph = data.get("@graph", data) if isinstance(data, dict) else data
        items = graph if isinstance(graph, list) else [graph]
        found = [item.get("dateModified") for item in items if isinstance(item, dict)]
        return [date for date in found if isinstance(date, str)]
    return []


def _credible(text: str) -> str | None:
    """The date in W3C form, if plausible. A time without a zone may be half a day off, so only its day is kept."""
    date, now = dates.to_w3c(text.strip()), datetime.now(UTC)
    moment = dates.moment(date)
    if date is None or moment is None or moment.year < dates.FIRST_REAL_YEAR:
        return None
    if len(date) == len("2025-03-14") or dates.lacks_zone(date):
        return date[:10] if moment < now + timedelta(days=1) else None
    return date if moment < now - _JUST_NOW else None
