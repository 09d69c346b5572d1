"""The table, with the line for a new URL right below its last row."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from editor.base.translation import tr
from editor.base.words import printable, shortened
from editor.model.protocol import Kind
from editor.ui.style import boxes, look, theme
from editor.ui.table.columns import URL
from editor.ui.table.editable_table import EditableTable
from editor.ui.table.new_url_line import Ending, NewUrlLine
from editor.ui.table.tab_words import TABS
from editor.ui.widgets.focus import has_moved_on


class NewUrls(NamedTuple):
    """What was typed or pasted, and where it is to go."""

    text: str
    row: int | None  # None for the end of the file
    file: int
    ending: Ending


class TablePane(QFrame):
    """The table takes only the height of its rows, so that the line to type in follows them, and is always in view."""

    urls_entered = Signal(NewUrls)

    def __init__(self, table: EditableTable) -> None:
        super().__init__()
        look.styled(self, "surface")
        self._table, self._model, self._state = table, table.rows_model, table.rows_model.state
        self.last_line, self._line_between = NewUrlLine(tr("New URL")), NewUrlLine(tr("New URL below this row"))
        self._line_between.setParent(table.viewport())
        look.styled(self._line_between, "cell").hide()
        self._above: int | None = None  # the place of the row above `_line_between`, while that is shown
        self._file = look.drop_down(tr("File for new URLs"))
        self._file_label = look.label(tr("Add to"), muted=True, wrap=False)
        self._hint = look.label(muted=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._plus = look.IconLabel(look.icon("add", "accent"), 14)
        self._row = boxes.row(self._plus, self.last_line, self._file_label, self._file, gap=theme.GAP)
        self._row.setStretchFactor(self.last_line, 1)
        column = boxes.stack(table, self._row, self._hint, on=self)
        column.setStretchFactor(table, 1000)
        column.setStretchFactor(self._hint, 1)
        self._hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        table.setMinimumHeight(1)
        self.last_line.entered.connect(lambda text, ending: self._enter(text, None, ending))
        self.last_line.left.connect(self._back_to_the_table)
        self._line_between.entered.connect(self._enter_between)
        self._line_between.left.connect(table.setFocus)
        self._line_between.installEventFilter(self)
        self._file.activated.connect(lambda: self.last_line.setFocus())
        table.ran_off_the_end.connect(self.last_line.setFocus)
        table.horizontalScrollBar().rangeChanged.connect(self._fit)
        table.horizontalHeader().geometriesChanged.connect(self._fit)
        self._model.modelAboutToBeReset.connect(self._hide_the_line_between)
        self._model.rearranged.connect(self._refresh)
        self._state.saved.connect(self._refresh)

    @property
    def file(self) -> int:
        """The file that new URLs go to."""
        return int(self._file.currentData() or 0)

    def start_typing(self) -> None:
        """Starts a new URL below the selected row, or else below the last row."""
        table, place = self._table, self._table.currentIndex().row()
        if (
            not table.selectionModel().hasSelection()
            or place < 0
            or self.last_line.hasFocus()
            or self._model.item_cells
        ):
            self.last_line.setFocus()
            return
        self._above, height = place, theme.row_height()
        table.setRowHeight(place, 2 * height)
        self._fit()
        table.scrollTo(table.currentIndex())
        working = self._state.working
        name = working.document.files[self._model.entry_at(place).file].name
        self._line_between.setPlaceholderText(
            tr("A path or a URL, for {file}", file=name) if len(working.sources) > 1 else tr("A path or a URL")
        )
        left = table.columnViewportPosition(URL)
        self._line_between.setGeometry(
            left, table.rowViewportPosition(place) + height, table.viewport().width() - left, height
        )
        self._line_between.show()
        self._line_between.setFocus()

    def finish_editing(self) -> None:
        self._table.finish_editing()
        self._finish_the_line_between()
        self.last_line.finish()

    def focus(self) -> None:
        (self._table if self._model.rowCount() else self.last_line).setFocus()

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        self.last_line.setFocus()

    def eventFilter(self, _line: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusOut and isinstance(event, QFocusEvent) and has_moved_on(event):
            QTimer.singleShot(0, self, self._finish_if_left)
        return False

    def _enter(self, text: str, below: int | None, ending: Ending) -> None:
        file = self.file if below is None else self._state.working.document.entries[below].file
        self.urls_entered.emit(NewUrls(text, None if below is None else below + 1, file, ending))

    def _enter_between(self, text: str, ending: Ending) -> None:
        below = None if self._above is None else self._model.arrangement.rows[self._above]
        self._hide_the_line_between()
        self._enter(text, below, ending)

    def _finish_if_left(self) -> None:
        if not self._line_between.hasFocus():
            self._finish_the_line_between()

    def _finish_the_line_between(self) -> None:
        self._line_between.finish()
        self._hide_the_line_between()

    def _hide_the_line_between(self) -> None:
        if self._above is not None:
            self._table.setRowHeight(self._above, theme.row_height())
            self._above = None
            if self._line_between.hasFocus():
                self._table.setFocus()
            self._line_between.hide()
            self._fit()

    def _back_to_the_table(self) -> None:
        if rows := self._model.arrangement.rows:
            self._table.go_to_place(len(rows) - 1, URL)
            self._table.setFocus()

    def _refresh(self) -> None:
        working, arrangement = self._state.working, self._model.arrangement
        self._offer_files()
        if arrangement.grid:
            self.last_line.setPlaceholderText(TABS[arrangement.grid.name].new_line)
        elif arrangement.kind is Kind.INDEX:
            self.last_line.setPlaceholderText(tr("Add a sitemap: type or paste its address"))
        elif working.site:
            self.last_line.setPlaceholderText(tr("Add a page: type /a/path, or paste URLs"))
        elif working.document.entries:
            self.last_line.setPlaceholderText(tr("Add a page: type or paste its full address"))
        else:
            self.last_line.setPlaceholderText(tr("Type the first address, such as https://www.example.com/"))
        if not working.document.entries:
            hint = tr(
                "Type an address above and press Enter, or paste a whole list.\nImport takes a CSV file or a workbook."
            )
        elif arrangement.grid:
            hint = "" if arrangement.rows or not arrangement.filter.text else tr("Nothing matches the search.")
        else:
            hint = "" if arrangement.rows else tr("No URL matches the search.")
        self._hint.setText(hint)
        self._fit()

    def _offer_files(self) -> None:
        """Fills the list of files for new URLs, and preselects the file that the filter names."""
        arrangement, files = self._model.arrangement, self._state.working.document.files
        chosen = self._file.currentData() if arrangement.file is None else arrangement.file
        self._file.clear()
        for number, file in self._state.working.document.files_of(arrangement.kind).items():
            self._file.addItem(shortened(printable(file.name), 28), number)
        place = self._file.findData(chosen)
        self._file.setCurrentIndex(place if place >= 0 else self._file.count() - 1)
        for part in (self._file, self._file_label):
            part.setVisible(len(files) > 1 and not arrangement.grid)

    def _fit(self) -> None:
        table, bar = self._table, self._table.horizontalScrollBar()
        may_scroll = table.horizontalScrollBarPolicy() is not Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        height = table.horizontalHeader().sizeHint().height() + table.row_header.length()
        table.setMaximumHeight(min(height + (bar.sizeHint().height() if may_scroll else 0), 10_000))
        self._row.setContentsMargins(table.row_header.sizeHint().width() + 6, 2, theme.GAP, 2)
