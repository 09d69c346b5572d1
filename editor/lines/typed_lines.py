"""A line number as people type it, or paste it from an error message."""

import re
from typing import NamedTuple

from editor.base.errors import SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.translation import tr

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]{1,12}"
_PLACE = lazy_pattern(
    rf"(?:.*\bline\D*|\D*)({_NUMBER})(?:\s*(?:[:,]|\D*\b(?:col|position)\D*)\s*({_NUMBER}))?\D*", re.I
)


class LineAndColumn(NamedTuple):
    """A line and perhaps a column, both counted from 1."""

    line: int
    column: int | None = None


def line_and_column(text: str) -> LineAndColumn:
    """Parses text such as `23`, `1:4567`, or `error on line 23 at column 5`."""
    match = _PLACE.fullmatch(text.strip()[:200])
    numbers = [int(number.replace(",", "")) for number in match.groups() if number] if match else []
    if not numbers or not numbers[0] or text.strip().startswith("-"):
        raise SitemapError(tr("Give a line's number, such as 23, or a line and a column, such as 1:4567."))
    return LineAndColumn(numbers[0], max(numbers[1], 1) if numbers[1:] else None)
