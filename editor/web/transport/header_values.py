"""Values of HTTP headers."""

import string
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from urllib.parse import quote

BUSY = (429, 503)


def header_date(text: str | None) -> datetime | None:
    try:
        date = parsedate_to_datetime(text or "")
        return (date if date.tzinfo else date.replace(tzinfo=UTC)).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def seconds_to_wait(retry_after: str | None) -> float | None:
    """Parses a Retry-After header, which holds either seconds or a date."""
    if retry_after and retry_after.strip().isdecimal():
        return int(retry_after.strip()[:9])
    date = header_date(retry_after)
    return (date - datetime.now(UTC)).total_seconds() if date else None


def as_sent(value: str) -> str:
    """Decodes a header that holds an address. HTTP libraries read its bytes as Latin-1, but servers mean UTF-8."""
    data = value.encode("latin-1")
    try:
        return data.decode()
    except UnicodeError:
        return quote(data, safe=string.punctuation + " ")
