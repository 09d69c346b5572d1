"""Values that are derived from every row. Each column is worked out on first use, and patched after an edit."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, Self

from editor.base.progress import Progress, batches, no_progress
from editor.model.entry import Entry

_MOST_PATCHED = 10_000


class Form(NamedTuple):
    """How a column is made, some rows at a time: from another column, or without one from the entries."""

    make: Callable[[Sequence[Any]], Sequence[Any]]
    made_from: "Form | None" = None


class DerivedColumns:
    """Keeps the columns that depend on one field. The WorkingCopy replaces it after each Change."""

    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries
        self._known: dict[Form, tuple[list[Any], Collection[int]]] = {}  # each with the rows that are out of date

    def after(self, entries: list[Entry], rows: Sequence[int] | None) -> Self:
        """The columns after an edit to `rows` (None for any row). It copies, since another thread may be reading."""
        later = type(self)(entries)
        for form, (values, stale) in self._known.copy().items():
            if rows is not None and len(stale) + len(rows) <= _MOST_PATCHED:
                later._known[form] = values, {*stale, *rows}
        return later

    def _column(self, form: Form, progress: Progress = no_progress) -> list[Any]:
        values, stale = self._known.get(form, (None, ()))
        if values is not None and not stale:
            return values
        source = self._column(form.made_from, progress) if form.made_from else self._entries
        if values is None:
            values = []
            for batch in batches(source, progress):
                values += form.make(batch)
        else:
            values = values.copy()
            for row, value in zip(stale, form.make([source[row] for row in stale]), strict=True):
                values[row] = value
        self._known[form] = values, ()
        return values
