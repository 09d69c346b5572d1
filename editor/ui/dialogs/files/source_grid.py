"""The table that is being imported, with a chooser over each column."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView

from editor.base.translation import tr
from editor.base.words import printable, shortened
from editor.formats.tables.column_map import ColumnMap
from editor.formats.tables.column_names import Meaning
from editor.formats.tables.conversion import can_be_read
from editor.formats.tables.detail_columns import columns_named_in
from editor.formats.tables.table import SAMPLE_ROWS, Table, cell
from editor.model.protocol import FIELDS
from editor.model.severity import Severity
from editor.ui.dialogs.form import Choice
from editor.ui.style import look, theme
from editor.ui.table.columns import TITLES, column_of
from editor.ui.widgets.lists.item_roles import (
    BACKGROUND,
    DECORATION,
    DISPLAY,
    FONT,
    FOREGROUND,
    NO_PARENT,
    TOOLTIP,
    Index,
)

_MOST_COLUMNS = 200
_WIDEST_COLUMN = 42  # characters


class SourceGrid(QTableView):
    """Shows the cells as they are in the file, and marks those that are invalid for their column's field."""

    changed = Signal()

    def __init__(self, table: Table, mapping: ColumnMap) -> None:
        super().__init__(wordWrap=False)
        self.setAccessibleName(tr("The table's cells"))
        self.cells = _Cells(table, mapping, self)
        self.setModel(self.cells)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(theme.row_height() - 4)
        self._choosers = [self._chooser_for(place) for place in range(self.cells.columnCount())]
        header = self.horizontalHeader()
        header.setFixedHeight(self._choosers[0].sizeHint().height() + 10)
        header.setSectionsClickable(False)
        header.setMinimumSectionSize(self._choosers[0].sizeHint().width() + 8)
        top = mapping.first_row - 1 if mapping.header else mapping.first_row
        sample = table.rows[top:][:30]
        for place in range(len(self._choosers)):
            longest = max((len(cell(row, place)) for row in sample), default=0)
            self.setColumnWidth(place, self.fontMetrics().horizontalAdvance("n" * min(longest, _WIDEST_COLUMN)) + 40)
        for signal in (header.sectionResized, header.geometriesChanged, self.horizontalScrollBar().valueChanged):
            signal.connect(self._place_choosers)
        self.setMinimumHeight(header.height() + 2 * theme.row_height())

    def sizeHint(self) -> QSize:
        lines = min(max(self.cells.rowCount(), 4), 11 if look.is_screen_tall(self) else 7)
        return QSize(0, self.horizontalHeader().height() + 2 + lines * self.verticalHeader().defaultSectionSize())

    def _chooser_for(self, place: int) -> Choice[Meaning | None]:
        meanings: dict[Meaning | None, str] = {None: tr("Not used")}
        meanings |= {field: TITLES[column_of(field)] for field in FIELDS}
        own = next((meaning for meaning, column in self.cells.mapping.columns.items() if column == place), None)
        others: dict[Meaning | None, str] = {"images": tr("Images"), "alternates": tr("Languages")}
        if place in columns_named_in(self.cells.mapping.header):
            meanings[None] = tr("Image, video or news")
        meanings.setdefault(own, others.get(own, tr("Crawl result")))
        chooser: Choice[Meaning | None] = Choice()
        chooser.setParent(self.horizontalHeader().viewport())
        chooser.offer(meanings, own)
        name = shortened(cell(self.cells.mapping.header, place), 40) or str(place + 1)
        chooser.setAccessibleName(tr("Column {name}", name=name))
        chooser.currentIndexChanged.connect(lambda: self._take_choice(chooser))
        return chooser

    def _take_choice(self, chosen: Choice[Meaning | None]) -> None:
        """Applies a column's new meaning. Any other column with that meaning is reset to Not used."""
        for other in self._choosers:
            if other is not chosen and other.value() == chosen.value():
                with QSignalBlocker(other):
                    other.setCurrentIndex(0)
        columns = {meaning: place for place, chooser in enumerate(self._choosers) if (meaning := chooser.value())}
        self.cells.read_as(replace(self.cells.mapping, columns=columns))
        self.changed.emit()

    def _place_choosers(self) -> None:
        header = self.horizontalHeader()
        for place, chooser in enumerate(self._choosers):
            left, width = header.sectionViewportPosition(place), header.sectionSize(place)
            chooser.setGeometry(left + 3, 4, width - 8, chooser.sizeHint().height())


class _Cells(QAbstractTableModel):
    def __init__(self, table: Table, mapping: ColumnMap, parent: QObject) -> None:
        super().__init__(parent)
        self._table, self.mapping = table, mapping
        widest = max(map(len, table.rows[: mapping.first_row + SAMPLE_ROWS]))
        self._width = max(min(widest, _MOST_COLUMNS), max(mapping.columns.values()) + 1)

    def read_as(self, mapping: ColumnMap) -> None:
        self.mapping = mapping
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self._width - 1))

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._table.rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else self._width

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        return f"{section + 1} " if role == DISPLAY and orientation is Qt.Orientation.Vertical else None

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        row, place = index.row(), index.column()
        text, is_data = cell(self._table.rows[row], place), row >= self.mapping.first_row
        if role == DISPLAY:
            return printable(text[:400])
        if role == FONT:
            return theme.font(bold=bool(self.mapping.header) and row == self.mapping.first_row - 1)
        if role == FOREGROUND:
            return None if is_data and place in self.mapping.columns.values() else theme.colours().muted
        field = next((field for field in FIELDS if self.mapping.columns.get(field) == place), None)
        if role not in (BACKGROUND, DECORATION, TOOLTIP) or not is_data or field is None or can_be_read(field, text):
            return None
        if role == TOOLTIP:
            return look.tooltip(
                tr(
                    "This can't be read as {field}. It comes in as it is, and is flagged.",
                    field=TITLES[column_of(field)],
                )
            )
        return look.tint(Severity.ERROR) if role == BACKGROUND else look.severity_icon(Severity.ERROR)
