"""A video's length, which the file has in seconds."""

import re

from editor.base.patterns import lazy_pattern

_SECONDS = r"(\d{1,9}(?:\.\d{1,9})?)"
_ISO_DURATION = lazy_pattern(
    rf"(?:P(?:0+Y)?(?:0+M)?(?:0+D)?T)?(?:(\d{{1,9}})H)? ?(?:(\d{{1,9}})M)? ?(?:{_SECONDS}S)?", re.I | re.A
)
_THOUSANDS_OR_MINUTES = lazy_pattern(r"\d\d?\.\d{2,3}")  # 1.200 may be 1200 seconds, and 1.30 may be 90
_CLOCK_DURATION = lazy_pattern(rf"(?:(?:(\d\d?):)?(\d{{1,3}}):)?{_SECONDS}(?: ?sec(?:onds)?)?", re.A)


def in_seconds(text: str) -> str | None:
    """Converts a duration such as `PT1M30S`, `00:01:30`, `1:30`, `90s` or `89.6` to whole seconds."""
    match = _ISO_DURATION.fullmatch(text) or _CLOCK_DURATION.fullmatch(text)
    if match is None or _THOUSANDS_OR_MINUTES.fullmatch(text):
        return None
    hours, minutes, seconds = (float(part or 0) for part in match.groups())
    return str(round(hours * 3600 + minutes * 60 + seconds))


def as_on_a_clock(text: str) -> str:
    """`6:03` for `363`. Any text that is not a number of seconds stays as it is."""
    if not re.fullmatch("[0-9]{1,9}", text):
        return text
    minutes, seconds = divmod(int(text), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
