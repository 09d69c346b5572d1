"""Regular expressions that users write. A pattern that takes too long is stopped, so it can't freeze anything."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import regex

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.values.url_replacement import Replacement

T = TypeVar("T")

_GRACE_SECONDS = 0.25
_SECONDS_PER_TEXT = 0.00003  # many times what a sound pattern takes
_MOST_REPEATS = 100_000


class UserPattern:
    """A regular expression that a user wrote, which runs under a time limit."""

    def __init__(self, text: str, *, match_case: bool = True) -> None:
        repeats = 1
        for count in regex.findall(r"\{(\d{1,12})[,}]", text):
            repeats *= int(count) or 1
        if repeats > _MOST_REPEATS:  # compiling unrolls them, and no time limit applies to that
            raise SitemapError(tr("The pattern's {{counts}} are too large."))
        try:
            self._pattern = regex.compile(text, 0 if match_case else regex.IGNORECASE)
        except (regex.error, RecursionError, OverflowError, ValueError) as error:
            raise SitemapError(tr("The pattern has a mistake: {error}.", error=error)) from error

    def found_in(self, texts: Iterable[str]) -> Iterator[object]:
        return _in_time(lambda text, seconds: self._pattern.search(text, timeout=seconds), texts)

    def replacements_in(self, texts: Iterable[str], replacement: str) -> Iterator[list[Replacement]]:
        """What to replace in each text. `\\1` and `$1` both stand for the first group."""
        template = regex.sub(r"\$(\d)", r"\\g<\1>", replacement)

        def find(text: str, seconds: float) -> list[Replacement]:
            matches = self._pattern.finditer(text, timeout=seconds)
            return [Replacement(match.start(), match.end(), match.expand(template)) for match in matches]

        try:
            yield from _in_time(find, texts)
        except (regex.error, IndexError) as error:
            raise SitemapError(tr("The replacement has a mistake: {error}.", error=error)) from error


def _in_time(work: Callable[[str, float], T], texts: Iterable[str]) -> Iterator[T]:
    """Runs `work` on each text under a time limit. It counts this thread's CPU time, so a busy machine does no harm."""
    start = time.thread_time()
    try:
        for number, text in enumerate(texts):
            yield work(text, _GRACE_SECONDS)
            if not number % 4 and time.thread_time() - start > _GRACE_SECONDS + number * _SECONDS_PER_TEXT:
                raise TimeoutError
    except TimeoutError:
        raise SitemapError(tr("The pattern takes too long. Avoid repeats within repeats, such as (a+)+.")) from None
