"""Which rows the table shows, in which order. Sorting and filtering never reorder the file."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import compress, count

from editor.model.change import Change, Insert, Remove
from editor.model.entry import column
from editor.query.filters import Filter
from editor.query.row_order import sorted_rows
from editor.ui.table.columns import FACTS, FIELD_COLUMNS, STATE, field_of
from editor.working.working_copy import WorkingCopy

_FEW = 8


class Arrangement:
    """The rows that the table shows. A "row" is one of the document, and a "place" is one in the table."""

    def __init__(self, working: WorkingCopy) -> None:
        self.working = working
        self.filter = Filter("")
        self.sort_column = -1
        self.descending = False
        self.rows: Sequence[int] = working.all_rows
        self._ids_before: list[int] = []

    @property
    def is_file_order(self) -> bool:
        return not self.filter.text and self.sort_column < 0

    def place_of(self, row: int) -> int | None:
        if isinstance(self.rows, range):
            return row
        if self.sort_column < 0:
            place = bisect_left(self.rows, row)
            return place if place < len(self.rows) and self.rows[place] == row else None
        try:
            return self.rows.index(row)
        except ValueError:
            return None

    def places_of(self, rows: Sequence[int]) -> Sequence[int]:
        """The places of those rows that are shown, ascending."""
        if len(rows) == len(self.working.document.entries):
            return range(len(self.rows))
        if isinstance(self.rows, range):
            return sorted(rows)
        if len(rows) < _FEW:
            return sorted(place for place in map(self.place_of, rows) if place is not None)
        return list(compress(count(), map(set(rows).__contains__, self.rows)))

    def arrange(self, matching: Sequence[int]) -> None:
        document = self.working.document
        if self.sort_column in FIELD_COLUMNS:
            matching = sorted_rows(self.working, matching, field_of(self.sort_column), descending=self.descending)
        elif fact := FACTS.get(self.sort_column):
            values = {row: fact.value(self.working, document.entries[row]) for row in matching}
            blank = [row for row in matching if values[row] is None]
            filled = (row for row in matching if values[row] is not None)
            matching = sorted(filled, key=values.__getitem__, reverse=self.descending) + blank
        elif self.sort_column == STATE:
            ranks: dict[int, int] = {}
            for fault, ids in sorted(self.working.checker.hits(), key=lambda hit: hit[0].rule.severity):
                ranks |= dict.fromkeys(ids, -fault.rule.severity)
            matching = sorted(matching, key=lambda row: ranks.get(document.entries[row].id, 0), reverse=self.descending)
        self.rows = matching

    def before_rows_move(self) -> None:
        self._ids_before = [] if self.is_file_order else list(column(self.working.document.at(self.rows), "id"))

    def after_rows_moved(self, change: Change) -> None:
        """Rows stay as they stood. New ones show whatever the filter says, each below the row that it follows."""
        if self.is_file_order:
            self.rows = self.working.all_rows
            return
        rows_by_id = self.working.document.rows_by_id
        came, went = (
            {key for edit in change.edits if isinstance(edit, kind) for key in column(edit.entries, "id")}
            for kind in (Insert, Remove)
        )
        kept = [rows_by_id[key] for key in self._ids_before if key in rows_by_id]
        new = {rows_by_id[key] for key in came - went}
        if self.sort_column < 0:
            self.rows = sorted([*kept, *new])
            return
        rows = []
        for row in kept:
            rows.append(row)
            while rows[-1] + 1 in new:
                rows.append(rows[-1] + 1)
        self.rows = rows + sorted(new.difference(rows))
