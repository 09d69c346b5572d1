"""A Step is an operation together with the rows that it is for. History keeps them; a recipe is a list of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from editor.base.progress import Progress, no_progress
from editor.model.change import Change, Insert, Replace
from editor.model.entry import Entry, column
from editor.model.protocol import FIELDS, Field
from editor.operations.operation import Operation, Outcome, Run
from editor.operations.rows.placement import AddRows
from editor.operations.rows.removal import DeleteRows
from editor.operations.scope import Scope
from editor.operations.values.fields import EditCells
from editor.query.filters import Filter
from editor.working.working_copy import WorkingCopy


@dataclass(frozen=True)
class Step:
    """An operation, and how to find the rows that it is for: by a filter, by their URLs, or all of them."""

    operation: Operation
    where: str = ""
    urls: Sequence[str] | None = None  # rows that were picked by hand
    copies: Mapping[str, Sequence[int]] = field(default_factory=dict)  # which rows of a repeated URL, from 1

    @property
    def title(self) -> str:
        return self.operation.title

    def scope(self, working: WorkingCopy) -> Scope:
        row_filter = Filter(self.where)
        if self.urls is None and row_filter.is_empty:
            return Scope.every_page(working.document)
        among = working.document.main_rows if self.urls is None else _picked(working, self.urls, self.copies)
        return Scope.these_rows(row_filter.rows(working, among))

    def plan(self, working: WorkingCopy, progress: Progress = no_progress) -> Outcome:
        return self.operation.plan(Run(working, self.scope(working), progress))


def _picked(working: WorkingCopy, urls: Sequence[str], copies: Mapping[str, Sequence[int]]) -> list[int]:
    picked: set[int] = set()
    for url, rows in working.urls.rows_of(urls).items():
        only_another_spelling_is_left = len(rows) == 1 and working.urls.texts[rows[0]] != url
        if url not in copies:
            picked.update(rows)
        elif not only_another_spelling_is_left:  # such a row is the duplicate that the recorded step left out
            picked.update(row for number, row in enumerate(rows, 1) if number in copies[url])
    return sorted(picked)


def for_rows(working: WorkingCopy, operation: Operation, rows: Sequence[int]) -> Step:
    """The Step that finds these rows again by their URLs."""
    document, duplicates = working.document, working.checker.duplicates
    urls = [loc or "" for loc in column(document.at(rows), "loc")]
    picked, copies = set(rows), {}
    for url in filter(duplicates.is_shared, set(urls)):
        of_its_page = sorted(document.rows_by_id[entry_id] for entry_id in duplicates.listing(url))
        if not picked.issuperset(of_its_page):
            spelt_alike = (row for row in of_its_page if document.entries[row].loc == url)
            copies[url] = [number for number, row in enumerate(spelt_alike, 1) if row in picked]
    return Step(operation, urls=urls, copies=copies)


def for_cells(working: WorkingCopy, cells: Mapping[int, Mapping[Field, str | None]]) -> list[Step]:
    """The Step, if any, for typing or pasting into these rows. Typing a new row's URL counts as adding the page."""
    entries = working.document.entries
    for row, values in cells.items():
        entry = entries[row]
        if working.baseline.saved(entry) is None and (not entry.loc or working.checker.duplicates.is_shared(entry.loc)):
            named = len(cells) == 1 and values.get("loc")
            return [_for_new_rows(working, [entry._replace(loc=named)], row)] if named else []
    edits: dict[str, dict[Field, str | float]] = {
        entries[row].loc or "": {field: value or "" for field, value in values.items()} for row, values in cells.items()
    }
    step = for_rows(working, EditCells(cells=edits), sorted(cells))
    return [step if step.copies else Step(step.operation)]


def for_import(working: WorkingCopy, change: Change) -> list[Step]:
    """The Steps that add and update rows. There are none if new rows have extensions, which a recipe can't hold."""
    steps = []
    for edit in change.edits:
        if isinstance(edit, Insert):
            if any(column(edit.entries, "extensions")):
                return []
            steps.append(_for_new_rows(working, edit.entries, edit.rows[0]))
        elif isinstance(edit, Replace):
            cells = {old.loc or "": _edited(old, new) for old, new in zip(edit.old, edit.new, strict=True)}
            steps.append(Step(EditCells(cells=cells)))
    return steps


def for_result(working: WorkingCopy, change: Change) -> list[Step]:
    """The Steps that delete and edit the same rows as a Change that depends on facts that a recipe can't know."""
    differences = [(working.document.rows_by_id[old.id], old, new) for old, new in change.differences() if old]
    deleted = sorted(row for row, _, new in differences if new is None)
    cells: dict[str, dict[Field, str | float]] = {
        old.loc or "": _edited(old, new) for _, old, new in differences if new and new.values != old.values
    }
    steps = [for_rows(working, DeleteRows(), deleted)] if deleted else []
    if cells:
        steps.append(Step(EditCells(cells=cells)))
    return steps


def _edited(old: Entry, new: Entry) -> dict[Field, str | float]:
    return {field: new.value(field) or "" for field in FIELDS if new.value(field) != old.value(field)}


def _for_new_rows(working: WorkingCopy, entries: Sequence[Entry], row: int) -> Step:
    pages: list[dict[Field, str | float]] = [
        {field: value for field, value in zip(FIELDS, entry.values, strict=True) if value} for entry in entries
    ]
    return Step(AddRows(pages=pages, after=(working.document.entries[row - 1].loc or "") if row else ""))
