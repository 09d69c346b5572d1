"""The errors that users are meant to read."""

from collections.abc import Iterator, Sequence
from pathlib import Path


class SitemapError(Exception):
    """The work can't be done. The message names the cause in a webmaster's words."""


class PartlyWritten(SitemapError):
    """Writing several files failed after some of them had been replaced."""

    def __init__(self, message: str, written: Sequence[Path] = ()) -> None:
        super().__init__(message)
        self.written = written  # the local files that were replaced


def with_causes(error: BaseException) -> Iterator[BaseException]:
    """The error, then the one that led to it, and so on."""
    seen: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and cause not in seen:
        yield cause
        seen.append(cause)
        cause = cause.__cause__ or cause.__context__
