"""The site's folders, and charts of priority, frequency and year. Clicking one writes the filter."""

from typing import Any

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from editor.base.progress import Progress
from editor.base.words import printable
from editor.model.change import Change
from editor.model.page_facts import STATE_TITLES
from editor.model.protocol import FIELD_TITLES, Field
from editor.query import filter_text
from editor.query.facets import CHARTED, INVALID, UNSET, Chart, Folder, Folders, marks_for
from editor.ui.panels.filter_box import FilterBox
from editor.ui.state.jobs import Jobs
from editor.ui.table.table_model import TableModel
from editor.ui.widgets import look
from editor.ui.widgets.item_roles import Index

_NAME, _COUNT = range(2)
_BAR = Qt.ItemDataRole.UserRole  # the shares of the longest bar: of all rows, and of the filtered ones
BAR_NAMES = {UNSET: "not set", INVALID: "invalid"}
_PAUSE = 250


class _Item(QTreeWidgetItem):
    def __init__(
        self, parent: QTreeWidgetItem, name: str, term: str, source: Folder | range | tuple[Field, str] | None
    ) -> None:
        super().__init__(parent, [printable(name)])
        self.term, self.source = term, source
        self.setTextAlignment(_COUNT, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setToolTip(_NAME, look.tooltip(term))


class FacetsPanel(QTreeWidget):
    """Lists a site's files, folders and values with their counts."""

    def __init__(self, model: TableModel, filter_box: FilterBox) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(12)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setAccessibleName("Site")
        self._model, self._filter_box = model, filter_box
        self._folders: Folders | None = None
        self._charts: dict[Field, Chart] = {}
        self._is_current = False
        self._states: QTreeWidgetItem | None = None
        self._jobs = Jobs(self, patience=0.02)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setExpandsOnDoubleClick(False)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self._timer.timeout.connect(self._survey)
        self.itemClicked.connect(self._write_filter)
        self.itemExpanded.connect(self._open_folder)
        model.state.opened.connect(self._start_again)
        model.state.changed.connect(self._outdate)
        model.state.saved.connect(self._timer.start)  # the files may have new names
        model.state.rechecked.connect(self._show_states)
        model.rearranged.connect(self._count)

    def keyPressEvent(self, event: Any) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._write_filter(self.currentItem())
        else:
            super().keyPressEvent(event)

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """The bars lie behind the whole row, which leaves its width to the name."""
        room = QRectF(option.rect).adjusted(2 * self.indentation(), 1, -1, -1)
        for share, strength in zip(index.data(_BAR) or (), (0.08, 0.2), strict=False):
            width = max(room.width() * share, bool(share))
            painter.fillRect(QRectF(room.x(), room.y(), width, room.height()), look.accent(strength))
        super().drawRow(painter, option, index)

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        if not self._is_current:
            self._timer.start()

    def _start_again(self) -> None:
        self.clear()
        self._jobs.drop()
        self._folders, self._charts, self._is_current = None, {}, False
        self._survey()

    def _outdate(self, change: Change) -> None:
        self._jobs.cancel()
        self._folders = None if change.touches("loc") else self._folders
        self._charts = {field: chart for field, chart in self._charts.items() if not change.touches(field)}
        self._is_current = False
        self._timer.start()

    def _survey(self) -> None:
        if not self.isVisible():
            return
        self._timer.stop()
        document = self._model.state.working.document.copy()
        folders, charts, urls = self._folders, self._charts, self._model.state.working.urls

        def work(progress: Progress) -> tuple[Folders, dict[Field, Chart]]:
            fresh = {}
            for field in (field for field in CHARTED if field in document.kind.fields):
                fresh[field] = charts.get(field) or Chart(field, document.entries, progress)
            return folders or Folders(urls.paths(progress), progress), fresh

        self._jobs.run("", work, self._show, lambda _: None)

    def _show(self, survey: tuple[Folders, dict[Field, Chart]]) -> None:
        if self._timer.isActive():
            return  # the document has changed again
        opened = {item.term for item in self._items() if item.isExpanded()}
        scrolled = self.verticalScrollBar().value()
        self._folders, self._charts = survey
        self.clear()
        document = self._model.state.working.document
        self.setColumnWidth(_COUNT, self.fontMetrics().horizontalAdvance(f"0{len(document.entries):,}0"))
        if len(document.files) > 1:
            heading, start = self._heading("Files"), 0
            for file in document.files:
                _Item(
                    heading,
                    file.name,
                    filter_text.spelt("file", file.name),
                    range(start, start := start + file.entry_count),
                )
        self._add_folders(self._heading("Folders"), self._folders.root, opened)
        for field, chart in self._charts.items():
            heading = self._heading(FIELD_TITLES[field])
            for bar in chart.totals:
                _Item(heading, BAR_NAMES.get(bar, bar), f"{field}:{bar}", (field, bar))
        self._is_current = True
        self._count()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def clear(self) -> None:
        self._states = None
        super().clear()

    def _show_states(self) -> None:
        """In place, since answers keep arriving while the panel is in use."""
        checker = self._model.state.working.checker
        if not self._is_current or not checker.answers:
            return
        if self._states is None:
            self._states = self._heading("Status", place=0)
            for state, title in STATE_TITLES.items():
                _Item(self._states, title, f"status:{state}", None)
        items = [item for item in self._items() if item.source is None]
        rows_by_id, arrangement = self._model.state.working.document.rows_by_id, self._model.arrangement
        for item, ids in zip(items, checker.page_states.ids.values(), strict=True):
            item.setHidden(not ids)
            is_filtered = len(arrangement.rows) < len(rows_by_id)
            shown = len(arrangement.places_of([*map(rows_by_id.__getitem__, ids)]) if is_filtered else ids)
            self._show_count(item, shown, len(ids), len(rows_by_id) or 1)

    def _heading(self, title: str, place: int | None = None) -> QTreeWidgetItem:
        heading = QTreeWidgetItem([title])
        self.insertTopLevelItem(self.topLevelItemCount() if place is None else place, heading)
        font = self.font()
        font.setBold(True)
        heading.setFont(_NAME, font)
        heading.setFirstColumnSpanned(True)
        heading.setExpanded(True)
        return heading

    def _add_folders(self, parent: QTreeWidgetItem, folder: Folder, opened: set[str]) -> None:
        children = self._folders.children(folder) if self._folders else []
        if not children and not folder.path.strip("/"):
            QTreeWidgetItem(parent, ["none"]).setForeground(_NAME, look.muted())
        for child in children:
            item = _Item(
                parent, child.path.removeprefix(folder.path), filter_text.spelt("path", f"{child.path}*"), child
            )
            if self._folders and self._folders.children(child):
                item.setChildIndicatorPolicy(item.ChildIndicatorPolicy.ShowIndicator)
            if item.term in opened:
                self._add_folders(item, child, opened)
                item.setExpanded(True)

    def _open_folder(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, _Item) and isinstance(item.source, Folder) and not item.childCount():
            self._add_folders(item, item.source, set())
            self._count()

    def _items(self) -> list[_Item]:
        items = [self.invisibleRootItem()]
        for item in items:
            items += filter(None, map(item.child, range(item.childCount())))
        return [item for item in items if isinstance(item, _Item)]

    def _count(self) -> None:
        if (
            not self._is_current
            or not self._folders
            or self._folders.root.size != len(self._model.state.working.document.entries)
        ):
            return
        marks = marks_for(self._model.arrangement.rows, self._folders.root.size)
        in_folder = self._folders.counter(marks)
        counts = {field: chart.counts(marks) for field, chart in self._charts.items()}
        self._show_states()
        for item in self._items():
            if item.source is None:
                continue
            if isinstance(item.source, Folder):
                shown, total, longest = in_folder(item.source), item.source.size, self._folders.root.size
            elif isinstance(item.source, range):
                shown, total, longest = (
                    marks.count(1, item.source.start, item.source.stop),
                    len(item.source),
                    len(marks) or 1,
                )
            else:
                field, bar = item.source
                totals = self._charts[field].totals
                shown, total, longest = counts[field].get(bar, 0), totals[bar], max(totals.values())
            self._show_count(item, shown, total, longest)

    def _show_count(self, item: _Item, shown: int, total: int, longest: int) -> None:
        font = self.font()
        font.setBold(filter_text.has_term(self._filter_box.text(), item.term))
        item.setFont(_NAME, font)
        item.setText(_COUNT, f"{shown:,}")
        item.setData(_NAME, _BAR, [total / longest, shown / longest])

    def _write_filter(self, item: QTreeWidgetItem | None) -> None:
        if isinstance(item, _Item):
            self._filter_box.write(filter_text.toggled(self._filter_box.text(), item.term))
