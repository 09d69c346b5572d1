"""The three views of a document, which share its selection and its history."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from editor.lines.disk_files import is_saved_as_a_list
from editor.lines.segments import Position, Segments
from editor.ui.panels.search.filter_box import FilterBox
from editor.ui.panels.tab_bar import TableTabs
from editor.ui.state.file_lines import FileLines
from editor.ui.state.memory_state import MemoryState
from editor.ui.style import boxes, look, theme
from editor.ui.table.editable_table import EditableTable
from editor.ui.table.pane import TablePane
from editor.ui.widgets.focus import tab_after

if TYPE_CHECKING:
    from editor.ui.source.changes.changes_page import ChangesPage
    from editor.ui.source.xml_page import XmlPage

ViewName = Literal["table", "xml", "changes"]


class Views(QStackedWidget):
    """Shows one view at a time. The table holds the selection, and the others follow it and set it.

    The XML and Changes views are made on first use.
    """

    xml_made = Signal(QWidget)
    changes_made = Signal(QWidget)

    def __init__(self, table: EditableTable, filter_box: FilterBox, lines: FileLines, memory: MemoryState) -> None:
        super().__init__()
        self._table, self._lines, self._state, self._memory = table, lines, lines.state, memory
        self.pane = TablePane(table)
        self.tabs = TableTabs(table.rows_model)
        tabs = boxes.row(self.tabs, margins=(theme.MARGIN, 4, theme.MARGIN, 0))
        search = boxes.row(filter_box, margins=(theme.MARGIN, 8, theme.MARGIN, 4))
        boxes.stack(tabs, search, self.pane, on=(table_page := look.frame("surface"))).setStretchFactor(self.pane, 1)
        self._pages: dict[ViewName, QWidget] = {}
        self._add("table", table_page)
        self.setMinimumWidth(18 * self.fontMetrics().height())
        # Deferred, because the selection changes in the middle of an edit, before the XML has caught up with it.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._follow_the_table)
        table.selection_changed.connect(self._timer.start)
        table.filter_wanted.connect(filter_box.write)
        self.tabs.bar.tabBarClicked.connect(lambda: QTimer.singleShot(0, self, self.pane.focus))
        filter_box.finished.connect(self.pane.focus)

    @cached_property
    def xml(self) -> "XmlPage":
        from editor.ui.source.xml_page import XmlPage

        page = XmlPage(self._lines)
        page.rows_chosen.connect(self._select)
        self._add("xml", page)
        self.xml_made.emit(page)
        return page

    @cached_property
    def changes(self) -> "ChangesPage":
        from editor.ui.source.changes.changes_page import ChangesPage

        page = ChangesPage(self._lines, self._memory)
        page.view.row_chosen.connect(lambda row: self._select([row]))
        page.view.xml_requested.connect(self.show_position)
        self._add("changes", page)
        self.changes_made.emit(page)
        return page

    @property
    def name(self) -> ViewName:
        return next(name for name, page in self._pages.items() if page is self.currentWidget())

    def switch_to(self, name: ViewName) -> None:
        if name != self.name:
            self.setCurrentWidget(self._page_named(name))
            self._follow_the_table()
        self.focus()

    def focus(self) -> None:
        if self.name == "table":
            self.pane.focus()
        else:
            self._pages[self.name].setFocus()

    def finish_editing(self) -> bool:
        """Commits what is being typed. Returns False if typed XML has a mistake to fix or discard first."""
        self._state.jobs.run_and_wait(self.pane.finish_editing)
        return "xml" not in self._pages or self._state.jobs.run_and_wait(self.xml.editor.finish)

    def show_position(self, file: int, position: Position) -> None:
        """Shows the position in the XML view and selects its entry. A file without XML is shown in the table."""
        if not is_saved_as_a_list(self._state.working, file):
            self.switch_to("xml")
            self.xml.show_position(file, position)
        elif (row := Segments(self._state.working.document, file).row_of(position.segment)) is not None:
            self.show_rows([row])

    def show_rows(self, rows: Sequence[int]) -> None:
        self.switch_to("table")
        self._select(rows)

    def show_current_entry_in_xml(self) -> None:
        if (row := self._table.current_row) is not None:
            self._select([row])
        self.switch_to("xml")

    def _page_named(self, name: ViewName) -> QWidget:
        if name == "xml":
            return self.xml
        return self.changes if name == "changes" else self._pages["table"]

    def _add(self, name: ViewName, page: QWidget) -> None:
        self._pages[name] = page
        page.setMinimumWidth(1)
        self.addWidget(page)
        if name != "table":
            tab_after(self.pane, page)

    def _select(self, rows: Sequence[int]) -> None:
        table = self._table
        if rows := table.uncover(rows):
            table.select_rows(rows)
            table.go_to(rows[0], select=False)
        else:
            table.clearSelection()
        self._timer.stop()
        if "xml" in self._pages:
            self.xml.follow(None, rows)

    def _follow_the_table(self) -> None:
        table = self._table
        row = table.current_row if table.selectionModel().hasSelection() else None
        if self.name == "xml" and not self.xml.editor.is_open:
            self.xml.follow(row, set(table.selected_rows()))
        elif self.name == "changes" and row is not None:
            self.changes.view.follow(row)
