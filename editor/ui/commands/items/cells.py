"""Typing, copying, pasting, clearing and filling on the tabs other than Pages."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from PySide6.QtGui import QGuiApplication

from editor.base.errors import SitemapError
from editor.base.progress import Progress, no_progress
from editor.base.translation import tr, trn
from editor.checks.rules.extensions.language_sets import complete_sets
from editor.formats.tables.clipboard_cells import grid_of, text_of
from editor.formats.tables.conversion import tidied_column
from editor.model.change import Change
from editor.model.extensions.item_kinds import Detail
from editor.model.pages.typed_details import typed_detail
from editor.model.severity import Severity
from editor.operations.items.grid import Cells, Grid, Item
from editor.ui.commands.context import CommandContext
from editor.ui.commands.items.rows import ItemRowCommands
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.table.fill_handle import Fill
from editor.ui.table.item_cells import ItemCells
from editor.ui.widgets import messages
from editor.working.working_copy import WorkingCopy

_Texts = Iterable[tuple[int, int, str]]  # a place, a column, and the text for that cell
_MOST_PLANNED_AT_ONCE = 50


class ItemCellCommands:
    """The spreadsheet commands for a Grid's cells."""

    def __init__(self, context: CommandContext, rows: ItemRowCommands) -> None:
        self._context, self._table, self._model, self._rows = context, context.table, context.table.rows_model, rows

    @property
    def _cells(self) -> ItemCells:
        assert self._model.item_cells
        return self._model.item_cells

    def enter(self, places: Sequence[int], column: int, text: str) -> None:
        self._type(tr("Edit"), ((place, column, text) for place in places))

    def enter_in_a_form(self, grid: Grid, items: Sequence[Item], detail: Detail, text: str) -> None:
        value = typed_detail(detail, text, self._context.working.site)
        self._commit(tr("Edit"), grid, {item: {detail: value} for item in items})

    def select_all(self) -> None:
        self._table.setFocus()
        self._table.selectAll()

    def copy(self) -> None:
        """A duration is copied in seconds, since a spreadsheet would take 6:03 for a time of day."""
        columns = self._table.selected_columns()
        has_the_page = self._table.has_whole_rows_selected or not columns
        rows = (
            [
                *([self._model.entry_at(place).loc] if has_the_page else []),
                *(self._cells.value(place, one) for one in columns),
            ]
            for span in self._table.selected_spans()
            for place in span
        )
        QGuiApplication.clipboard().setText(text_of(rows))

    def cut(self) -> None:
        self.copy()
        self.clear(tr("Cut"))

    def clear(self, verb: str = "") -> None:
        """The cell of the page stands for the whole row."""
        if self._table.has_whole_rows_selected or not self._table.selected_columns():
            self._rows.delete()
        else:
            self._type(verb or tr("Clear"), ((place, column, "") for place, column in self._selected_cells()))

    def fill_down(self) -> None:
        top = self._table.selected_spans()[0].start - (self._table.selected_count == 1)
        if top >= 0:
            self._write(
                tr("Fill"), ((place, one, self._cells.value(top, one)) for place, one in self._selected_cells())
            )

    def fill(self, fill: Fill) -> None:
        sources, columns = fill.sources, [one for one in fill.columns if not self._table.isColumnHidden(one)]
        texts = [
            (place, column, self._cells.value(sources[(place - sources.start) % len(sources)], column))
            for place in fill.targets
            for column in columns
        ]
        both = range(min(sources.start, fill.targets.start), max(sources.stop, fill.targets.stop))
        self._table.select_places(both, fill.columns)
        self._write(tr("Fill"), texts)

    def paste(self) -> None:
        text, selected = QGuiApplication.clipboard().text(), self._table.selected_columns()
        if not text.strip():
            self._context.tell(tr("The clipboard holds no text."))
        elif not selected or self._table.has_whole_rows_selected:
            self._context.tell(tr("Select the cell where the pasted values are to begin."))
        elif len(grid := grid_of(text)) == len(grid[0]) == 1:
            self._type(tr("Paste"), ((place, column, grid[0][0]) for place, column in self._selected_cells()))
        else:
            try:
                self._paste_cells(
                    grid, [column for column in self._table.shown_value_columns() if column >= selected[0]]
                )
            except SitemapError as refusal:
                messages.refuse(self._context.window, tr("The cells were not pasted."), refusal)

    def _paste_cells(self, grid: list[list[str]], columns: Sequence[int]) -> None:
        selected = self._table.selected_places_in(columns[0])
        places = selected if len(selected) >= len(grid) else range(selected[0], self._model.rowCount())
        texts: list[tuple[int, int, str]] = []
        for column, pasted in zip(columns, zip(*grid, strict=True), strict=False):
            is_of_dates = self._cells.detail_in(column).type == "date"
            tidied = tidied_column("lastmod", list(pasted)) if is_of_dates else pasted
            texts += ((place, column, text or "") for place, text in zip(places, tidied, strict=False))
        self._type(tr("Paste"), texts)
        if len(grid) > len(places) or len(grid[0]) > len(columns):
            text = tr("Some of the pasted cells reach beyond the table, and were left out.")
            self._context.results.post("beyond", text, severity=Severity.WARNING)

    def _selected_cells(self) -> list[tuple[int, int]]:
        table = self._table
        return [(place, column) for column in table.selected_columns() for place in table.selected_places_in(column)]

    def _type(self, verb: str, texts: _Texts) -> None:
        site, detail_in = self._context.working.site, self._cells.detail_in
        self._write(
            verb, ((place, column, typed_detail(detail_in(column), text, site)) for place, column, text in texts)
        )

    def _write(self, verb: str, values: _Texts) -> None:
        cells: dict[Item, dict[Detail, str]] = defaultdict(dict)
        for place, column, value in values:
            cells[self._model.arrangement.item_at(place)][self._cells.detail_in(column)] = value
        self._commit(verb, self._cells.grid, cells)

    def _commit(self, verb: str, grid: Grid, cells: Cells) -> None:
        def plan(working: WorkingCopy, progress: Progress) -> PlannedEdit:
            change = grid.editing(working.document, cells, progress)
            return PlannedEdit(change, report="" if count == 1 else report if change else None)

        def follow(change: Change) -> None:
            if change and grid.name == "hreflang" and any(any(values.values()) for values in cells.values()):
                self._offer_return_links([row for row, _ in cells])

        count = sum(map(len, cells.values()))
        report = trn("{count} cell set.", "{count} cells set.", count)
        title = trn("{verb} {count} cell", "{verb} {count} cells", count, verb=verb)
        edit = plan(self._context.working, no_progress) if len(cells) <= _MOST_PLANNED_AT_ONCE else plan
        self._context.state.commit(title, edit, follow)

    def _offer_return_links(self, rows: Sequence[int]) -> None:
        def plan(working: WorkingCopy, _: Progress) -> PlannedEdit:
            still_there = (working.document.rows_by_id[one] for one in ids if one in working.document.rows_by_id)
            return PlannedEdit(complete_sets(sorted(still_there), working.checker.context))

        context = self._context
        ids = [entry.id for entry in context.working.document.at(rows)]
        if complete_sets(rows[:_MOST_PLANNED_AT_ONCE], context.working.checker.context):
            offer = tr("Add the Return Links"), lambda: context.state.commit(tr("Add the return links"), plan)
            context.results.post("links", tr("The other language versions don't link back yet."), [offer])
