"""The spreadsheet commands: cut, copy, paste, clear and fill down."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.formats.tables.clipboard_cells import grid_of, holds_pages, text_of
from editor.formats.tables.conversion import tidied_column
from editor.formats.writer import xml_bytes
from editor.model.protocol import Field
from editor.model.severity import Severity
from editor.model.values.validity import is_valid
from editor.operations.exchange.export import for_export
from editor.operations.recipes.steps import for_cells
from editor.operations.values.cells import set_cells
from editor.operations.values.fields import Set
from editor.ui.commands.context import CommandContext
from editor.ui.commands.rows.additions import AdditionCommands
from editor.ui.commands.rows.whole_rows import RowCommands
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.table.chosen_rows import ChosenRows
from editor.ui.table.columns import URL, field_of
from editor.ui.table.fill_handle import Fill
from editor.ui.table.new_url_line import Ending
from editor.ui.table.pane import NewUrls
from editor.ui.widgets import messages
from editor.ui.widgets.lists.selection import selected_ranges
from editor.working.working_copy import WorkingCopy

Cells = dict[int, dict[Field, str | None]]

_ROWS_AS_XML = "application/x-sitemap-editor-rows"  # beside the text, so that rows keep their extensions


class ClipboardCommands:
    """Cut, Copy, Paste, Clear and Fill Down."""

    def __init__(self, context: CommandContext, rows: RowCommands, additions: AdditionCommands) -> None:
        self._context, self._state, self._table, self._rows = context, context.state, context.table, rows
        self._additions = additions

    def copy(self) -> None:
        document = self._context.working.document
        rows = self._table.selected_rows()
        entries = document.at(rows)
        fields = [field_of(column) for column in self._table.selected_columns() or [URL]]
        data = QMimeData()
        data.setText(text_of([entry.value(field) for field in fields] for entry in entries))
        if self._table.has_whole_rows_selected:
            main_rows = document.main_rows
            if pages := sorted(row for row in rows if row in main_rows):
                data.setData(_ROWS_AS_XML, xml_bytes(for_export(document, pages)))
        QGuiApplication.clipboard().setMimeData(data)

    def cut(self) -> None:
        if self._means_whole_rows():
            self._table.select_rows(self._table.selected_rows())
        self.copy()
        self.clear(tr("Cut"))

    def clear(self, verb: str = "") -> None:
        if self._means_whole_rows():
            self._rows.delete()
        else:
            self._set(verb or tr("Clear"), self._selected_cells_with(dict.fromkeys(self._table.selected_columns())))

    def _means_whole_rows(self) -> bool:
        """Whether the selection includes URL cells. They stand for whole rows, since a row needs its URL."""
        return any(part.left() <= URL for part in selected_ranges(self._table))

    def fill_down(self) -> None:
        """Copies the first selected row's values into the others. A single row takes those of the row above."""
        spans, model = self._table.selected_spans(), self._table.rows_model
        top = spans[0].start - 1 if self._table.selected_count == 1 else spans[0].start
        columns = [column for column in self._table.selected_columns() if column != URL]
        if top >= 0:
            values = {column: model.entry_at(top).value(field_of(column)) for column in columns}
            self._set(tr("Fill"), self._selected_cells_with(values))

    def fill(self, fill: Fill) -> None:
        """Repeats the source cells' values over the cells that the fill handle was dragged across."""
        model, rows = self._table.rows_model, self._table.rows_model.arrangement.rows
        sources, fields = [model.entry_at(place) for place in fill.sources], list(map(field_of, fill.columns))
        cells: Cells = {
            rows[place]: {field: sources[(place - fill.sources.start) % len(sources)].value(field) for field in fields}
            for place in fill.targets
        }
        both = range(min(fill.sources.start, fill.targets.start), max(fill.sources.stop, fill.targets.stop))
        self._table.select_rows(rows[both.start : both.stop], fill.columns)
        self._set(tr("Fill"), cells)

    def select_all(self) -> None:
        self._table.setFocus()
        self._table.selectAll()

    def _selected_cells_with(self, values: dict[int, str | None]) -> Cells:
        cells: Cells = {}
        for column, value in values.items():
            for row in self._table.selected_in(column):
                cells.setdefault(row, {})[field_of(column)] = value
        return cells

    def _set(self, verb: str, cells: Cells) -> None:
        def plan(working: WorkingCopy, _: Progress) -> PlannedEdit:
            steps = [chosen.step(working, one) for one in _settings_in(cells)] if chosen.is_all_shown else []
            return PlannedEdit(set_cells(working.document, cells), steps or for_cells(working, cells))

        chosen = ChosenRows.picked(self._table, cells)
        count = sum(map(len, cells.values()))
        self._state.commit(trn("{verb} {count} cell", "{verb} {count} cells", count, verb=verb), plan)

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        text = data.text() if data else ""
        if data and data.hasFormat(_ROWS_AS_XML):
            self._paste_rows(bytes(data.data(_ROWS_AS_XML).data()).decode(errors="replace"))
        elif not text.strip():
            self._context.tell(tr("The clipboard holds no text."))
        elif self._is_for_cells(grid := grid_of(text)):
            try:
                self._paste_cells(grid)
            except SitemapError as refusal:
                messages.refuse(
                    self._context.window,
                    tr("The cells were not pasted."),
                    tr("{refusal} Write the dates as 2025-03-14, or use Import.", refusal=refusal),
                )
        else:
            self._paste_rows(text)

    def _is_for_cells(self, grid: list[list[str]]) -> bool:
        """Whether to paste into cells. URLs become new rows instead, unless the selection has the same shape."""
        columns, height = self._table.selected_columns(), self._table.selected_count
        if not columns:
            return False
        if not holds_pages(grid):
            return columns[0] != URL or (
                self._table.has_whole_rows_selected and len(grid[0]) == 1 and self._table.currentIndex().column() > URL
            )
        fits = (height, len(columns)) == (len(grid), len(grid[0])) and not self._table.has_whole_rows_selected
        if not fits or columns[0] != URL:
            return False
        return height > 1 or not self._table.rows_model.entry_at(self._table.selected_spans()[0].start).loc

    def _paste_cells(self, grid: list[list[str]]) -> None:
        table, columns = self._table, self._table.selected_columns()
        columns = [table.currentIndex().column()] if table.has_whole_rows_selected and len(grid[0]) == 1 else columns
        if len(grid) == len(grid[0]) == 1:
            values = {column: next(tidied_column(field_of(column), [grid[0][0] or None])) for column in columns}
            self._set(tr("Paste"), self._selected_cells_with(values))
            return
        selected, shown = table.selected_rows(), table.rows_model.arrangement.rows
        rows = selected if len(selected) >= len(grid) else shown[table.selected_spans()[0].start :]
        fields = self._context.working.document.kind.fields[columns[0] - URL :]
        cells: Cells = {row: {} for row in rows[: len(grid)]}
        for field, texts in zip(fields, zip(*grid, strict=True), strict=False):
            for row, value in zip(cells, tidied_column(field, [text or None for text in texts]), strict=False):
                cells[row][field] = value
        self._set(tr("Paste"), cells)
        if len(grid) > len(rows) or len(grid[0]) > len(fields):
            text = tr("Some of the pasted cells reach beyond the table, and were left out.")
            self._context.results.post("beyond", text, severity=Severity.WARNING)

    def _paste_rows(self, text: str) -> None:
        """Pastes rows below the current row, or at the end if nothing is selected."""
        row = self._table.current_row if self._table.selectionModel().hasSelection() else None
        file = self._context.views.pane.file if row is None else self._context.working.document.entries[row].file
        if not holds_pages(grid_of(text[:10_000])) and not self._context.views.pane.last_line.hasFocus():
            self._context.tell(tr("The clipboard holds no addresses. To paste values, select their cells first."))
        else:
            self._additions.add(NewUrls(text, None if row is None else row + 1, file, Ending.ENTER))


def _settings_in(cells: Cells) -> list[Set]:
    """The operations that give the same cells, if every row gets the same valid values."""
    first, *others = cells.values()
    is_sound = "loc" not in first and all(value is None or is_valid(field, value) for field, value in first.items())
    return (
        [Set(field, value or "") for field, value in first.items()]
        if is_sound and all(row == first for row in others)
        else []
    )
