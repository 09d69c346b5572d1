"""Dates: the W3C forms that a sitemap needs, and the spellings that people and spreadsheets use."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Literal

from editor.base.patterns import lazy_pattern

DateOrder = Literal["dmy", "mdy"]
FIRST_REAL_YEAR = 1991  # of a web page. Some builds date every file 1970 or 1980.

# What both W3C Datetime and the schema accept, but for the zone, whose absence has a rule of its own.
W3C = lazy_pattern(r"(?P<day>\d{4}-\d\d-\d\d)(?P<time>T\d\d:\d\d:\d\d(?:\.\d+)?(?P<zone>Z|[+-]\d\d:\d\d)?)?", re.A)
# Patterns for a day from 1990 to 2099 and a time that surely exist, to clear most dates without working them out.
PLAIN_DAY = (
    r"(?:20[0-9]|199)[0-9]-"
    r"(?:(?:0[1-9]|1[0-2])-(?:[01][1-9]|2[0-8]|10)|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)"
)
PLAIN_MINUTE = r"T(?:[01][0-9]|2[0-3]):[0-5][0-9]"
PLAIN_TIME = rf"{PLAIN_MINUTE}:[0-5][0-9](?:\.[0-9]++|)"
PLAIN_ZONE = r"(?:[+-](?:0[0-9]|1[0-3]):[0-5][0-9]|Z)"
PLAIN_DATE = rf"{PLAIN_DAY}(?:{PLAIN_TIME}{PLAIN_ZONE}|)"
YEAR_OR_MONTH = lazy_pattern(r"\d{4}(?:-\d\d)?", re.A)

_TIME = lazy_pattern(
    r"(?:T|,? ?(?:at )?(?<= ))(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?P<fraction>[.,]\d+)?)?"
    r" ?(?:(?P<half>[ap])\.?m\.?)? ?(?P<named>Z|UTC?|GMT|[EMP][SD]T|CDT|CES?T)? ?"
    r"(?:(?P<sign>[+-])(?P<zone_hour>\d\d?)(?::?(?P<zone_minute>\d\d))?)?(?: \([\w ]+\))?$",
    re.I | re.A,
)
_YEAR_FIRST = lazy_pattern(r"(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?) ?[.日일]?|(\d{4})(\d\d)(\d\d)", re.A)
_YEAR_LAST = lazy_pattern(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)", re.A)
_ALL_SHORT = lazy_pattern(r"(\d\d)([-/.]) ?(\d\d?)\2 ?(\d\d?)(?!\d)", re.A)
_WORDED = lazy_pattern(r"(?=.*[a-z]{3})(?=.*\d\D+\d)[a-z\d ,./-]+", re.I | re.A)
_LONGEST = 80
# The names of RFC 822, which feeds use, and Central Europe's. CST is left out: it is China's too.
_NAMED_ZONES = {"": "", "Z": "Z", "UT": "+00:00", "UTC": "+00:00", "GMT": "+00:00", "CET": "+01:00", "CEST": "+02:00"}
_NAMED_ZONES |= {"EDT": "-04:00", "EST": "-05:00", "CDT": "-05:00", "MDT": "-06:00", "MST": "-07:00"}
_NAMED_ZONES |= {"PDT": "-07:00", "PST": "-08:00"}


def moment(text: str | None) -> datetime | None:
    """The instant of a real W3C date, taking UTC where it has no zone."""
    match = W3C.fullmatch(text or "")
    if not match:
        return None
    zone = match["zone"] or ""
    if zone[1:] > "14:00" or zone[4:] > "59" or (match["time"] or "").startswith("T24"):
        return None
    try:
        parsed = datetime.fromisoformat(match[0])
    except ValueError:
        return None
    return parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)


@lru_cache(maxsize=2**14)
def timestamp(text: str | None) -> float | None:
    instant = moment(text)
    return instant.timestamp() if instant else None


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def lacks_zone(text: str) -> bool:
    match = W3C.fullmatch(text)
    return bool(match and match["time"] and not match["zone"] and moment(text))


def day_of(text: str | None) -> date | None:
    """The day that a value starts with, whatever follows."""
    return _day_alone((text or "")[:10])


@lru_cache(maxsize=2**14)
def _day_alone(text: str) -> date | None:
    instant = moment(text)
    return instant.date() if instant else None


def on_day(text: str, day: date) -> str:
    """The value moved to another day, keeping its time and zone."""
    return day.isoformat() + (text[10:] if re.match(r"\d{4}-\d\d-\d\d", text) else _split(text)[1] or "")


def to_w3c(text: str, order: DateOrder | None = None) -> str | None:
    """Another spelling of a real date as a W3C one, or None if that would take a guess.

    A time gets seconds, and a zone only if it had one. An `order` also allows two-digit years.
    """
    if moment(text):
        return text
    day_text, time = _split(text)
    day = None if time is None else _day(day_text, order)
    return f"{day}{time}" if day and moment(f"{day}{time}") else None


def possible_orders(texts: Iterable[str]) -> set[DateOrder]:
    """The orders that some of these dates prove, by being impossible the other way round."""
    proven: set[DateOrder] = set()
    for day in {match[0] for text in texts if (match := _YEAR_LAST.match(text))}:
        day_first, month_first = _day(day, "dmy"), _day(day, "mdy")
        if bool(day_first) != bool(month_first):
            proven.add("dmy" if day_first else "mdy")
    return proven


def with_full_years(texts: Iterable[str]) -> dict[str, str]:
    """`2024.03.28` for `24.03.28` and its like, if they prove that the year comes first, as it does in East Asia.

    They prove it if all are past days when read year first, and one is over a year ahead when read year last.
    """
    today = datetime.now(UTC).date()
    short = {text: match for text in texts if (match := _ALL_SHORT.match(text))}
    days = [_real_day(2000 + int(match[1]), int(match[3]), int(match[4])) for match in short.values()]
    if all(day and day <= today for day in days) and any(day and 2000 + day.day > today.year + 1 for day in days):
        return {text: f"20{text}" for text in short}
    return {}


def _split(text: str) -> tuple[str, str | None]:
    """The day as it is spelt, and the time in W3C form: '' if there is none, None if it is nonsense."""
    if len(text) > _LONGEST:
        return text, None
    text = " ".join(text.split())
    match = _TIME.search(text)
    if not match:
        return text, ""
    hour = int(match["hour"])
    if match["half"]:
        if not 1 <= hour <= 12:
            return text, None
        hour = hour % 12 + (12 if match["half"] in "pP" else 0)
    if match["sign"]:
        zone = f"{match['sign']}{int(match['zone_hour']):02}:{match['zone_minute'] or '00'}"
    else:
        zone = _NAMED_ZONES[(match["named"] or "").upper()]
    fraction = (match["fraction"] or "").replace(",", ".")
    return text[: match.start()], f"T{hour:02}:{match['minute']}:{match['second'] or '00'}{fraction}{zone}"


def _day(text: str, order: DateOrder | None) -> date | None:
    if match := _YEAR_FIRST.fullmatch(text):
        return _real_day(*(int(number) for number in match.groups() if number))
    if match := _YEAR_LAST.fullmatch(text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        if len(match[4]) == 2:
            if order is None:
                return None
            year += 2000 if year < 70 else 1900
        readings = {"dmy": _real_day(year, second, first), "mdy": _real_day(year, first, second)}
        if order:
            return readings[order]
        days = set(filter(None, readings.values()))
        return days.pop() if len(days) == 1 else None
    has_year = order or re.search(r"\d{4}", text)
    return _worded_day(text) if has_year and _WORDED.fullmatch(text) else None


def _real_day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _worded_day(text: str) -> date | None:
    from dateutil import parser

    # dateutil fills missing parts from a default, so parsing with two defaults reveals whether any are missing.
    defaults = datetime(2000, 1, 1, 0, tzinfo=UTC), datetime(2004, 3, 2, 1, tzinfo=UTC)
    try:
        one, other = (parser.parse(text, default=default, dayfirst=True, ignoretz=True) for default in defaults)
    except (ValueError, OverflowError):
        return None
    return one.date() if one.date() == other.date() and one.hour != other.hour else None


def is_newer(one: str | None, other: str | None) -> bool:
    """Whether `one` is later than `other`. A date in the future is a mistake, so it never counts as newer."""
    first, second = moment(one), moment(other)
    return bool(first and second and first > second and (first - datetime.now(UTC)).days < 1)
