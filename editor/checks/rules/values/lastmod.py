"""Rules for the date of the last change."""

import re
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import filterfalse

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.checks.rules.rule import Context, Fix, Prefilter, Rule, clearing, rewriting, where
from editor.model.entry import Entry
from editor.model.severity import Severity
from editor.model.values import dates

_PLACEHOLDERS = ("0001-01-01", "1601-01-01", "1899-12-30", "1900-01-01", "1969-12-31", "1970-01-01", "9999-12-31")
_EARLIEST_ZONE = timedelta(hours=14)  # the zone that is furthest ahead of UTC
_PLAINLY_FINE = lazy_pattern(dates.PLAIN_DATE)
_PLAIN_BUT_FOR_ITS_ZONE = lazy_pattern(dates.PLAIN_DAY + dates.PLAIN_TIME)


def _not_plain(values: Collection[str], _: Context) -> set[str]:
    now = datetime.now(UTC).isoformat()  # a date that sorts before this text is never flagged as in the future
    suspects = set(filterfalse(_PLAINLY_FINE.fullmatch, values))
    if max(values, default="") >= now:
        suspects.update([text for text in values if text >= now])
    return suspects


def _kinds(values: Collection[str], _: Context) -> Iterable[Hashable]:
    """A key for each date. Dates with the same fault share one, since a faulty generator repeats it in every date."""

    def kind_of(text: str) -> Hashable:
        if not dates.W3C.fullmatch(text):
            return "another form", text.startswith(_PLACEHOLDERS)
        return ("no zone",) if text < now and _PLAIN_BUT_FOR_ITS_ZONE.fullmatch(text) else text

    now = datetime.now(UTC).isoformat()
    return map(kind_of, values)


# Clears a real W3C date between 1990 and now.
_PLAIN_DATES = Prefilter("lastmod", _not_plain, _kinds)


def _in_the_future(values: Collection[str], _: Context) -> Iterator[str]:
    latest = datetime.now(UTC) + _EARLIEST_ZONE
    return (text for text in values if (dates.moment(text) or latest) > latest and not text.startswith(_PLACEHOLDERS))


def _first_day(text: str) -> str | None:
    return dates.to_w3c(f"{text}-01-01"[:10]) if dates.YEAR_OR_MONTH.fullmatch(text) else None


def _day_alone(text: str) -> str | None:
    return text[:10] if dates.day_of(text) else None


def _swapped(text: str) -> str | None:
    """Swaps day and month if the month is over 12: `2024-25-03` can only be the 25th of March."""
    return dates.to_w3c(f"{text[:5]}{text[8:10]}-{text[5:7]}{text[10:]}") if text[5:7] > "12" else None


def _in_this_century(text: str) -> str | None:
    """Turns the year `0024`, which comes from typing `24`, into `2024`."""
    return f"20{text[2:]}" if text.startswith("00") else None


def _may_be_a_date(entry: Entry, _: Context) -> bool:
    """Whether a person might make out the date, as with `1 mai 2024` or `03/04/2024`, but not `0000-00-00`."""
    return bool(re.search(r"(?!0)\d", entry.lastmod or ""))


_CLEAR = Fix("clear", tr("Clear the date"), clearing("lastmod"))
_DAY_ALONE = Fix("day-only", tr("Keep the day only"), rewriting("lastmod", _day_alone))

RULES = (
    Rule(
        "date-format",
        Severity.ERROR,
        tr("Date is not in a form that the sitemap schema accepts"),
        tr(
            "Write it as 2025-03-14 or 2025-03-14T09:30:00+01:00. 2025-03 and a time without seconds are "
            "W3C dates too, but the schema refuses them."
        ),
        {"lastmod": where(lambda text: not dates.W3C.fullmatch(text))},
        (
            Fix("respell", tr("Rewrite it in full"), rewriting("lastmod", dates.to_w3c), safe=True),
            Fix(
                "day-first",
                tr("Read the day first"),
                rewriting("lastmod", partial(dates.to_w3c, order="dmy")),
                assumes="dmy",
            ),
            Fix(
                "month-first",
                tr("Read the month first"),
                rewriting("lastmod", partial(dates.to_w3c, order="mdy")),
                assumes="mdy",
            ),
            Fix("first-day", tr("Use the first day"), rewriting("lastmod", _first_day)),
            _DAY_ALONE,
            replace(_CLEAR, needs_a_person=_may_be_a_date),
        ),
        prefilters=(_PLAIN_DATES,),
    ),
    Rule(
        "date-impossible",
        Severity.ERROR,
        tr("Date or time does not exist"),
        tr("Check the month, the day and the time, or leave the date out."),
        {"lastmod": where(lambda text: dates.W3C.fullmatch(text) and not dates.moment(text))},
        (_DAY_ALONE, Fix("swap", tr("Swap the day and the month"), rewriting("lastmod", _swapped)), _CLEAR),
        prefilters=(_PLAIN_DATES,),
    ),
    Rule(
        "date-no-zone",
        Severity.ERROR,
        tr("Time has no time zone"),
        tr("Google calls it an invalid date. Add a zone such as +01:00 or Z, or keep the day only."),
        {"lastmod": where(dates.lacks_zone)},
        (_DAY_ALONE, Fix("utc", tr("Take it as UTC"), rewriting("lastmod", lambda text: text + "+00:00"))),
        prefilters=(_PLAIN_DATES,),
    ),
    Rule(
        "date-future",
        Severity.WARNING,
        tr("Date is in the future"),
        tr("Give the day the page last changed. Search engines stop trusting dates that prove wrong."),
        {"lastmod": _in_the_future},
        (_CLEAR,),
        prefilters=(_PLAIN_DATES,),
    ),
    Rule(
        "date-placeholder",
        Severity.WARNING,
        tr("Date is a placeholder"),
        tr("Programs write this date when they know none. Leaving it out is better."),
        {"lastmod": where(lambda text: text.startswith(_PLACEHOLDERS))},
        (_CLEAR,),
        prefilters=(_PLAIN_DATES,),
    ),
    Rule(
        "date-too-early",
        Severity.WARNING,
        tr("Date is before 1970"),
        tr("No web page is that old. Give the day the page last changed, not that of what it tells about."),
        {"lastmod": where(lambda text: text < "1970" and dates.moment(text) and not text.startswith(_PLACEHOLDERS))},
        (
            Fix(
                "this-century",
                tr("Read it as a year of this century"),
                rewriting("lastmod", _in_this_century),
                by_hand=True,
            ),
            replace(_CLEAR, by_hand=True),
        ),
        prefilters=(_PLAIN_DATES,),
    ),
    Rule(
        "dates-all-same",
        Severity.NOTE,
        tr("Every date is the same"),
        tr("That is usually when the sitemap was built. Search engines want the day each page changed."),
        in_file=lambda facts: "lastmod" in facts.uniform,
    ),
)
