"""The three views of a document, which share its selection and its history."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from editor.lines.disk_files import is_saved_as_a_list
from editor.lines.pieces import Pieces, Position
from editor.ui.panels.filter_box import FilterBox
from editor.ui.source.changes_page import ChangesPage
from editor.ui.source.xml_page import XmlPage
from editor.ui.state.file_lines import FileLines
from editor.ui.table.sheet import Sheet
from editor.ui.table.table_pane import TablePane
from editor.ui.widgets import boxes, look, theme

ViewName = Literal["table", "xml", "changes"]


class Views(QStackedWidget):
    """Shows one view at a time. The table holds the selection, and the others follow it and set it."""

    def __init__(self, table: Sheet, filter_box: FilterBox, lines: FileLines) -> None:
        super().__init__()
        self._table, self._state = table, lines.state
        self.pane, self.xml, self.changes = TablePane(table), XmlPage(lines), ChangesPage(lines)
        search = boxes.row(filter_box, margins=(theme.MARGIN, 10, theme.MARGIN, 4))
        boxes.stack(search, self.pane, on=(table_page := look.frame("surface"))).setStretchFactor(self.pane, 1)
        self._pages: dict[ViewName, QWidget] = {"table": table_page, "xml": self.xml, "changes": self.changes}
        for page in self._pages.values():
            page.setMinimumWidth(1)
            self.addWidget(page)
        self.setMinimumWidth(18 * self.fontMetrics().height())
        # Later, because the selection changes in the middle of an edit, before the XML has caught up with it.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._follow_the_table)
        table.selection_changed.connect(self._timer.start)
        table.filter_wanted.connect(filter_box.write)
        filter_box.finished.connect(self.pane.focus)
        self.xml.rows_chosen.connect(self._select)
        self.changes.view.row_chosen.connect(lambda row: self._select([row]))
        self.changes.view.xml_requested.connect(self.show_position)

    @property
    def name(self) -> ViewName:
        return next(name for name, page in self._pages.items() if page is self.currentWidget())

    def switch_to(self, name: ViewName) -> None:
        if name != self.name:
            self.setCurrentWidget(self._pages[name])
            self._follow_the_table()
        self.focus()

    def focus(self) -> None:
        if self.name == "table":
            self.pane.focus()
        else:
            self._pages[self.name].setFocus()

    def finish_editing(self) -> bool:
        """False if typed XML has a mistake, which must be mended or given up first."""
        self._state.jobs.see_through(self.pane.finish_editing)
        return self._state.jobs.see_through(self.xml.editor.finish)

    def show_position(self, file: int, position: Position) -> None:
        """In the XML view, with its entry selected. A file that has no XML is shown in the table."""
        if not is_saved_as_a_list(self._state.working, file):
            self.switch_to("xml")
            self.xml.show_position(file, position)
        elif (row := Pieces(self._state.working.document, file).row_of(position.piece)) is not None:
            self.show_row(row)

    def show_row(self, row: int) -> None:
        self.switch_to("table")
        self._select([row])

    def show_current_entry_in_xml(self) -> None:
        if (row := self._table.current_row) is not None:
            self._select([row])
        self.switch_to("xml")

    def _select(self, rows: Sequence[int]) -> None:
        table = self._table
        if rows := table.uncover(rows):
            table.select_rows(rows)
            table.go_to(rows[0], select=False)
        else:
            table.clearSelection()
        self._timer.stop()
        self.xml.follow(None, rows)

    def _follow_the_table(self) -> None:
        table = self._table
        row = table.current_row if table.selectionModel().hasSelection() else None
        if self.name == "xml" and not self.xml.editor.is_open:
            self.xml.follow(row, set(table.selected_rows()))
        elif self.name == "changes" and row is not None:
            self.changes.view.follow(row)
