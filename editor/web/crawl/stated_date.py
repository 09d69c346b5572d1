"""The date on which a page says that it was last changed."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import msgspec
from lxml import etree

from editor.model.values import dates
from editor.web.html_page import HtmlPage

_JUST_NOW = timedelta(minutes=2)
_MICRODATA = etree.XPath("(//*[@itemprop='dateModified'])[1]")


def stated_date(page: HtmlPage) -> str | None:
    """From structured data, or else from Open Graph. The moment of serving is no date, and nor is the future."""
    return next(filter(None, map(_credible, _stated(page))), None)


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
    """Of the things that the page is. Those nested in them, such as comments, have dates of their own."""
    with suppress(msgspec.DecodeError, RecursionError):
        data = msgspec.json.decode(text)
        things = data.get("@graph", data) if isinstance(data, dict) else data
        found = (
            one.get("dateModified")
            for one in (things if isinstance(things, list) else [things])
            if isinstance(one, dict)
        )
        return [date for date in found if isinstance(date, str)]
    return []


def _credible(text: str) -> str | None:
    """A time without a zone could be off by a day's half, so only its day is taken."""
    date, now = dates.to_w3c(text.strip()), datetime.now(UTC)
    moment = dates.moment(date)
    if date is None or moment is None or moment.year < dates.FIRST_REAL_YEAR:
        return None
    if len(date) == len("2025-03-14") or dates.lacks_zone(date):
        return date[:10] if moment < now + timedelta(days=1) else None
    return date if moment < now - _JUST_NOW else None
