"""Small helpers for messages."""

import time
from collections.abc import Sequence
from itertools import compress, count
from operator import ne

from editor.base.translation import tr


def counted(count: int, noun: str) -> str:
    """`1 URL`, `1,204 URLs`."""
    return f"{count:,} {noun if count == 1 else noun + 's'}"


def shortened(text: str, limit: int = 80) -> str:
    """The text on one line, cut to about `limit` characters."""
    line = " ".join(text[: limit * 8].split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def all_shortened(texts: Sequence[str], limit: int) -> Sequence[str]:
    """Applies `shortened` and `printable` to each text. One test of them all usually shows that cutting is enough."""
    is_short = max(map(len, texts), default=0) <= limit
    cut = texts if is_short else [text if len(text) <= limit else text[: limit - 1] + "…" for text in texts]
    joined = " ".join(["", *cut, ""])
    if "  " not in joined and joined.isprintable():
        return cut
    return [printable(shortened(text, limit)) for text in texts]


def quoted(text: str, limit: int = 60) -> str:
    return f"“{shortened(text, limit)}”"


def printable(text: str) -> str:
    """The text with control and invisible characters spelt out, so that they show and do nothing."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else f"\\u{ord(character):04x}" for character in text)


def local_time(seconds: float) -> str:
    """Formats a stored time to the minute. It accepts any number, since the time may come from a damaged file."""
    try:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
    except (OverflowError, OSError, ValueError):
        return tr("an unknown time")


def shared_length(one: str, other: str) -> int:
    """The length of the common prefix of two texts."""
    # The texts may be whole files, and a plain loop is 30% slower.
    differing_places = compress(count(), map(ne, one, other))
    return next(differing_places, min(len(one), len(other)))


def differing_part(text: str, other: str) -> tuple[int, int]:
    """The start and end of the part of `text` that remains without the prefix and suffix it shares with `other`."""
    start = shared_length(text, other)
    return start, len(text) - shared_length(text[start:][::-1], other[start:][::-1])
