"""Where a segment of a file's text is broken into the lines that are shown.

Every segment begins a line of its own, so a file on one line is shown with an entry to a line.
"""

from collections.abc import Sequence
from typing import NamedTuple

from editor.base.patterns import lazy_pattern

LONGEST_LINE = 600  # characters. A longer line is shown in parts, so that none is taller than the window.
_LINE_END_FIRST = lazy_pattern(r"[ \t\r]*\n")


class LineSpan(NamedTuple):
    """One shown line of a segment, without its line end."""

    start: int
    end: int
    breaks: int  # the line ends in the segment before it
    is_continued: bool  # in the file, it goes on from the line above


def line_spans(text: str, *, is_first: bool = False) -> list[LineSpan]:
    """A segment's shown lines. Unless it `is_first`, a leading line end belongs to the previous segment's last line."""
    spans, start = [], 0
    ends_the_line_above = not is_first and _LINE_END_FIRST.match(text)
    for breaks, line in enumerate(text.split("\n")):
        end = start + len(line.removesuffix("\r"))
        if start < len(text) and (breaks or not ends_the_line_above):
            for part in range(start, max(end, start + 1), LONGEST_LINE):
                is_continued = part > start or not (breaks or is_first)
                spans.append(LineSpan(part, min(part + LONGEST_LINE, end), breaks, is_continued))
        start += len(line) + 1
    return spans


def shown_lines(texts: Sequence[str], breaks: Sequence[int]) -> list[int]:
    """How many spans each segment has. `line_spans` is called only for the unusual ones."""
    counts = [count if _LINE_END_FIRST.match(text) else count + 1 for text, count in zip(texts, breaks, strict=True)]
    if all(len(text) <= LONGEST_LINE and text.endswith(">") for text in texts):
        return counts
    for place, text in enumerate(texts):
        is_long = len(text) > LONGEST_LINE and max(map(len, text.split("\n"))) > LONGEST_LINE
        if is_long or text[-1:] != ">":
            counts[place] = len(line_spans(text))
    return counts
