"""A Step is an operation together with the rows that it is for. History keeps them; a recipe is a list of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from editor.base.progress import Progress, no_progress
from editor.model.change import Change, Insert, Replace
from editor.model.entry import Entry, column
from editor.model.protocol import FIELDS, Field
from editor.operations.operation import Operation, Outcome, Run
from editor.operations.removal_operations import DeleteRows
from editor.operations.row_operations import AddRows
from editor.operations.value_operations import EditCells
from editor.query.filters import Filter
from editor.working.working_copy import WorkingCopy


@dataclass(frozen=True)
class Step:
    operation: Operation
    where: str = ""
    urls: Sequence[str] | None = None  # rows that were picked by hand
    copies: Mapping[str, Sequence[int]] = field(default_factory=dict)  # which ones, of a URL listed several times

    def rows(self, sheet: WorkingCopy) -> Sequence[int]:
        among = sheet.document.main_rows if self.urls is None else self._picked(sheet, set(self.urls))
        return Filter(self.where).rows(sheet, among)

    def plan(self, sheet: WorkingCopy, progress: Progress = no_progress) -> Outcome:
        return self.operation.plan(Run(sheet, self.rows(sheet), progress))

    def _picked(self, sheet: WorkingCopy, wanted: set[str]) -> list[int]:
        seen: Counter[str] = Counter()
        rows = []
        for row, url in enumerate(sheet.urls.texts):
            if url in wanted:
                seen[url] += 1
                if url not in self.copies or seen[url] in self.copies[url]:
                    rows.append(row)
        return rows


def for_rows(sheet: WorkingCopy, operation: Operation, rows: Sequence[int]) -> Step:
    """The Step that finds these rows again by their URLs."""
    urls = [loc or "" for loc in column(sheet.document.at(rows), "loc")]
    picked, copies = set(rows), {}
    for url in filter(sheet.checker.duplicates.is_shared, set(urls)):
        places = sorted(map(sheet.document.rows_by_id.__getitem__, sheet.checker.duplicates.sharing(url)))
        if not picked.issuperset(places):
            copies[url] = [number for number, row in enumerate(places, 1) if row in picked]
    return Step(operation, urls=urls, copies=copies)


def for_cells(sheet: WorkingCopy, cells: Mapping[int, Mapping[Field, str | None]]) -> Step | None:
    """The Step of typing or pasting into these rows. Giving a new row its own URL is adding that page."""
    entries = sheet.document.entries
    for row, values in cells.items():
        entry = entries[row]
        if sheet.baseline.saved(entry) is None and (not entry.loc or sheet.checker.duplicates.is_shared(entry.loc)):
            named = len(cells) == 1 and values.get("loc")
            return _for_new_rows(sheet, [entry._replace(loc=named)], row) if named else None
    edits: dict[str, dict[Field, str | float]] = {
        entries[row].loc or "": {field: value or "" for field, value in values.items()} for row, values in cells.items()
    }
    step = for_rows(sheet, EditCells(cells=edits), sorted(cells))
    return step if step.copies else Step(step.operation)


def for_import(sheet: WorkingCopy, change: Change) -> list[Step]:
    """The Steps of adding and updating rows. There are none if the rows carry extensions, which a recipe can't."""
    steps = []
    for edit in change.edits:
        if isinstance(edit, Insert):
            if any(column(edit.entries, "extensions")):
                return []
            steps.append(_for_new_rows(sheet, edit.entries, edit.rows[0]))
        elif isinstance(edit, Replace):
            cells = {old.loc or "": _edited(old, new) for old, new in zip(edit.old, edit.new, strict=True)}
            steps.append(Step(EditCells(cells=cells)))
    return steps


def for_result(sheet: WorkingCopy, change: Change) -> list[Step]:
    """The Steps that delete and edit the same rows, for a Change that rests on more than a recipe could know."""
    differences = [(sheet.document.rows_by_id[old.id], old, new) for old, new in change.differences() if old]
    deleted = sorted(row for row, _, new in differences if new is None)
    cells: dict[str, dict[Field, str | float]] = {
        old.loc or "": _edited(old, new) for _, old, new in differences if new and new.values != old.values
    }
    return [for_rows(sheet, DeleteRows(), deleted)] * bool(deleted) + [Step(EditCells(cells=cells))] * bool(cells)


def _edited(old: Entry, new: Entry) -> dict[Field, str | float]:
    return {field: new.value(field) or "" for field in FIELDS if new.value(field) != old.value(field)}


def _for_new_rows(sheet: WorkingCopy, entries: Sequence[Entry], row: int) -> Step:
    pages: list[dict[Field, str | float]] = [
        {field: value for field, value in zip(FIELDS, entry.values, strict=True) if value} for entry in entries
    ]
    return Step(AddRows(pages=pages, after=(sheet.document.entries[row - 1].loc or "") if row else ""))
