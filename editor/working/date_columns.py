"""The forms of every row's date that filters, charts and sorting need."""

import sys
from collections.abc import Sequence

from editor.base.progress import Progress, no_progress
from editor.model.entry import Entry, column
from editor.model.values import dates
from editor.working.derived_columns import DerivedColumns, Form


def _days(entries: Sequence[Entry]) -> list[str | None]:
    return [text and sys.intern(text[:10]) for text in column(entries, "lastmod")]


def _instants(entries: Sequence[Entry]) -> Sequence[float | None]:
    return [dates.timestamp(entry.lastmod) for entry in entries]


_DAYS, _INSTANTS = Form(_days), Form(_instants)


class DateColumns(DerivedColumns):
    """Every row's date in the forms that are compared."""

    def days(self, progress: Progress = no_progress) -> list[str | None]:
        """The first ten characters of each date, valid or not. Days repeat, so they cache better than full times."""
        return self._column(_DAYS, progress)

    def instants(self, progress: Progress = no_progress) -> list[float | None]:
        """Each date as a timestamp. None for a date that is unset or bad."""
        return self._column(_INSTANTS, progress)
