"""The table's model. `data` is called seven times a cell on every repaint, so it only looks things up."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal

from editor.base.errors import SitemapError
from editor.base.progress import Progress, no_progress
from editor.base.translation import tr
from editor.base.words import local_time, printable
from editor.checks.rules.rule import Rule
from editor.model.change import Change
from editor.model.edits import set_values
from editor.model.entry import Entry
from editor.model.pages.typed_details import shown_detail
from editor.model.protocol import Field
from editor.model.severity import Severity
from editor.model.values.urls import left_to_right, readable
from editor.operations.items.grid import Grid
from editor.operations.items.grid_list import grid_named, main_kind_of
from editor.operations.items.media_grid import MediaGrid
from editor.operations.recipes.steps import for_cells
from editor.query.filters import Filter
from editor.site.verdict import verdict_of
from editor.ui.state.document_state import DocumentState
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.style import look, theme
from editor.ui.table.arrangement import Arrangement
from editor.ui.table.columns import (
    FACTS,
    FIELD_COLUMNS,
    FIGURE_COLUMNS,
    FILE,
    FIRST_DETAIL,
    PRIORITY,
    STATE,
    STATUS,
    TITLE,
    TITLES,
    URL,
    column_of,
    field_of,
)
from editor.ui.table.item_cells import ItemCells
from editor.ui.table.tab_words import PAGES
from editor.ui.widgets.lists.item_roles import (
    ACCESSIBLE_DESCRIPTION,
    ACCESSIBLE_TEXT,
    ALIGNMENT,
    BACKGROUND,
    DECORATION,
    DISPLAY,
    EDIT,
    NO_PARENT,
    TOOLTIP,
    Index,
)

_NUMERIC = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable
_LONGEST_SHOWN = 400
_MOST_HIGHLIGHTED = 50_000
_MOST_ARRANGED_IN_PLACE = 100_000  # rows. More are sorted and filtered by a job.
_MOST_ITEMS_IN_PLACE = 3000  # pages, whose items take much longer to read


class TableModel(QAbstractTableModel):
    """Presents the document's entries as rows, in the order of its Arrangement."""

    about_to_rearrange = Signal()  # at the user's wish, so whatever is being typed must be committed now
    rearranged = Signal()
    sorted_anew = Signal()  # after `rearranged`
    filtered_anew = Signal()  # likewise
    tab_changed = Signal()  # before `rearranged`. The columns may be others too.
    refused = Signal(str)  # a sort or a filter, with the reason
    cancelled = Signal()

    def __init__(self, state: DocumentState) -> None:
        super().__init__(state)
        self.state = state
        self.arrangement = Arrangement(state.working)
        self.is_locked = self.shows_decoded = False
        self._work: object = None  # of the last job that sorted or filtered
        self._revisited: set[int] = set()
        self._rules: dict[int, dict[int, list[Rule]]] = {}  # id -> the rules of each column, for rows that were painted
        self.item_cells: ItemCells | None = None  # on any tab but Pages
        self._is_resetting = False
        self._getters_by_role: dict[int, Callable[[int, int], Any]] = {
            DISPLAY: self.text,
            EDIT: self._value,
            TOOLTIP: self._tooltip,
            ACCESSIBLE_TEXT: lambda place, column: (
                self.text(place, column) or str(self.severity_at(place, column) or "")
            ),
            ACCESSIBLE_DESCRIPTION: lambda place, column: " ".join(
                rule.message for rule in self.rules_at(place, column)
            ),
            DECORATION: self._icon,
            BACKGROUND: self._tint,
            ALIGNMENT: lambda _, column: _NUMERIC if column in FIGURE_COLUMNS else None,
        }
        state.opened.connect(self._start_again)
        state.about_to_change.connect(self._before_change)
        state.changed.connect(self._after_change)
        state.revisited.connect(self._mark_revisited)
        state.rechecked.connect(self._repaint)
        state.saved.connect(self._repaint)

    @property
    def is_large(self) -> bool:
        most = _MOST_ITEMS_IN_PLACE if self.item_cells else _MOST_ARRANGED_IN_PLACE
        return len(self.state.working.document.entries) > most

    @property
    def tab(self) -> str:
        return self.arrangement.grid.name if self.arrangement.grid else PAGES

    @property
    def total(self) -> int:
        """How many rows the tab has without a filter."""
        working, shown = self.state.working, self.arrangement
        if isinstance(shown.grid, MediaGrid):
            return sum(working.items.counts(shown.grid.kind)) if shown.filter.text else len(shown.rows)
        pages = working.document.main_rows
        return len(pages) if shown.kind is working.document.kind else pages.start

    @property
    def last_column(self) -> int:
        return self.columnCount() - 1

    @property
    def value_columns(self) -> range:
        """The columns that are copied, pasted and filled."""
        return range(FIRST_DETAIL, self.columnCount()) if self.item_cells else FIELD_COLUMNS

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.arrangement.rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        grid = self.arrangement.grid
        return 0 if parent.isValid() else len(TITLES) + (len(grid.details) if grid else 0)

    def flags(self, index: Index) -> Qt.ItemFlag:
        column = index.column()
        if column < 0:
            return Qt.ItemFlag.NoItemFlags
        is_editable = column >= FIRST_DETAIL if self.item_cells else column == FILE or self.has_field(index)
        return _EDITABLE if is_editable and not self.is_locked else _FIXED

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        getter = self._getters_by_role.get(role)
        return getter(index.row(), index.column()) if getter and index.isValid() else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation is Qt.Orientation.Vertical:
            rows = self.arrangement.rows
            if role == DISPLAY and 0 <= section < len(rows):
                return self.state.working.document.number_of(rows[section])
            return None
        if role == ALIGNMENT and section in FIGURE_COLUMNS:
            return _NUMERIC
        if role in (TOOLTIP, ACCESSIBLE_TEXT) and section == STATE:
            return tr("The row's gravest problem")
        return self.title_of(section) if role == DISPLAY else None

    def title_of(self, column: int) -> str:
        if self.item_cells and column >= FIRST_DETAIL:
            return printable(self.item_cells.detail_in(column).title)
        return tr("Page") if self.item_cells and column == URL else TITLES[column]

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        if role != EDIT or not self.has_field(index):
            return False
        row, field = self.arrangement.rows[index.row()], field_of(index.column())
        self.set_value(row, field, value or None)
        return True

    def set_value(self, row: int, field: Field, value: str | None) -> None:
        working = self.state.working
        change = set_values(working.document, [row], field, [value])
        steps = for_cells(working, {row: {field: value}})
        number = working.document.number_of(row)
        titles = {
            "loc": tr("Edit URL in row {row}", row=number),
            "lastmod": tr("Edit date in row {row}", row=number),
            "changefreq": tr("Edit frequency in row {row}", row=number),
            "priority": tr("Edit priority in row {row}", row=number),
        }
        self.state.commit(titles[field], PlannedEdit(change, steps, report=""))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        shown, descending = self.arrangement, order is Qt.SortOrder.DescendingOrder
        if (column, descending) == (shown.sort_column, shown.descending) or self.state.jobs.is_busy:
            return
        self.about_to_rearrange.emit()
        work = partial(shown.sorted_by, column, descending)
        if self.is_large:
            self._arrange_in_a_job(tr("Sorting"), work)
        else:
            self._rearrange(work(no_progress))

    def show_tab(self, name: str) -> None:
        if name != self.tab and not self.state.jobs.is_busy:
            self.about_to_rearrange.emit()
            self.show_grid(None if name == PAGES else grid_named(name, self.state.working))

    def show_grid(self, grid: Grid | None) -> None:
        self._rearrange(self.arrangement.with_grid(grid, no_progress))

    def filter_in_place(self, new_filter: Filter) -> None:
        self._drop_the_job()
        try:
            self._rearrange(self.arrangement.filtered(new_filter, no_progress))
        except SitemapError as refusal:
            self._refuse(refusal)

    def filter_in_a_job(self, new_filter: Filter) -> None:
        self.about_to_rearrange.emit()
        self._arrange_in_a_job(tr("Searching"), partial(self.arrangement.filtered, new_filter))

    def entry_at(self, place: int) -> Entry:
        return self.state.working.document.entries[self.arrangement.rows[place]]

    def has_field(self, index: Index) -> bool:
        """Whether the cell is a field of its entry. An index's entries have no frequency or priority."""
        column = index.column()
        is_a_field = column in FIELD_COLUMNS and not self.item_cells
        return is_a_field and field_of(column) in self.entry_at(index.row()).layout.fields

    def rules_at(self, place: int, column: int) -> list[Rule]:
        """The rules that flag a cell, the most severe first. The state column has all of the row's."""
        if self.item_cells:
            return [
                rule for rule in self.item_cells.rules(place, column) if not self.state.is_about_the_whole_file(rule)
            ]
        entry = self.entry_at(place)
        if entry.id not in self._rules:
            faults = self.state.faults_of_the_row(entry)
            rules = self._rules[entry.id] = {STATE: list(dict.fromkeys(fault.rule for fault in faults))}
            for fault in faults:
                if (place := column_of(fault.subject)) != STATE:
                    rules.setdefault(place, []).append(fault.rule)
        return self._rules[entry.id].get(column, [])

    def was_revisited(self, entry: Entry) -> bool:
        """Whether the last step was an undo or a redo that touched the entry."""
        return entry.id in self._revisited

    def is_changed(self, place: int, column: int) -> bool:
        if self.item_cells:
            return column >= FIRST_DETAIL and self.item_cells.is_changed(place, column)
        baseline = self.state.working.baseline
        return column in FIELD_COLUMNS and baseline.is_changed_in(self.entry_at(place), field_of(column))

    def severity_at(self, place: int, column: int) -> Severity | None:
        rules = self.rules_at(place, column)
        return rules[0].severity if rules and (column == STATE or rules[0].severity > Severity.NOTE) else None

    def text(self, place: int, column: int) -> str | None:
        if self.item_cells and column >= FIRST_DETAIL:
            detail, value = self.item_cells.detail_in(column), self.item_cells.value(place, column)
            value = readable(value) if detail.type == "address" and self.shows_decoded else shown_detail(detail, value)
            return printable(" ".join(value[:_LONGEST_SHOWN].split()))
        return self._page_text(self.entry_at(place), column)

    def _page_text(self, entry: Entry, column: int) -> str | None:
        if fact := FACTS.get(column):
            shown = fact.value(self.state.working, entry)
            return "" if shown is None else printable(fact.spelling.format(shown))
        value = entry.value(field_of(column)) if column else None
        if value or not column or field_of(column) not in entry.layout.fields:
            value = readable(value) if value and column == URL and self.shows_decoded else value
            return value and left_to_right(printable(value[:_LONGEST_SHOWN]))
        if column == URL:
            return tr("(no URL)")
        if value == "":
            return tr("(empty)")
        return "(0.5)" if column == PRIORITY else ""

    def _value(self, place: int, column: int) -> str | None:
        if self.item_cells and column >= FIRST_DETAIL:
            return shown_detail(self.item_cells.detail_in(column), self.item_cells.value(place, column))
        entry = self.entry_at(place)
        if column == FILE:
            return self.state.working.document.files[entry.file].name
        return (entry.value(field_of(column)) or "") if column in FIELD_COLUMNS else None

    def _icon(self, place: int, column: int) -> Any:
        severity = self.severity_at(place, column)
        return look.severity_icon(severity) if severity else None

    def _tint(self, place: int, column: int) -> Any:
        if column and (severity := self.severity_at(place, column)):
            return look.tint(severity)
        return theme.colours().current_row if self.was_revisited(self.entry_at(place)) else None

    def _tooltip(self, place: int, column: int) -> str:
        if self.item_cells and column >= FIRST_DETAIL:
            return look.tooltip(*self.item_cells.about(place, column))
        entry, paragraphs = self.entry_at(place), [rule.message for rule in self.rules_at(place, column)]
        in_full = {URL: entry.loc, FILE: self.state.working.document.files[entry.file].name}
        if column in (STATE, STATUS) and (page := self.state.working.checker.pages.record_of(entry.loc)):
            paragraphs.insert(0, verdict_of(page).detail or (page.modified and f"Last-Modified: {page.modified}") or "")
            paragraphs.append(tr("Checked on {time}.", time=local_time(page.seen)) if page.seen else "")
        in_full[TITLE] = self.state.working.title_of(entry)
        if column in FIELD_COLUMNS:
            field, baseline = field_of(column), self.state.working.baseline
            if baseline.is_changed_in(entry, field):
                saved = baseline.saved(entry)
                paragraphs.append(
                    tr("Changed. It was {value}.", value=saved.value(field) or tr("not set"))
                    if saved
                    else tr("Added since the last save.")
                )
            if column == PRIORITY and entry.priority is None:
                paragraphs.append(tr("Not set. Search engines take that as 0.5."))
        return look.tooltip(in_full.get(column) or "", *paragraphs)

    def _arrange_in_a_job(self, title: str, work: Callable[[Progress], Arrangement]) -> None:
        self._work = work
        self.state.jobs.run(title, work, self._rearrange, self._refuse, self.cancelled.emit)

    def _drop_the_job(self) -> None:
        """Its rows would be out of date."""
        if self.state.jobs.is_doing(self._work):
            self.state.jobs.drop()

    def _rearrange(self, new: Arrangement) -> None:
        old = self.arrangement
        self.beginResetModel()
        self.arrangement = new
        self._end_the_reset(has_other_columns=new.grid is not old.grid)
        if (new.sort_column, new.descending) != (old.sort_column, old.descending):
            self.sorted_anew.emit()
        if new.filter.text != old.filter.text:
            self.filtered_anew.emit()

    def _refuse(self, refusal: SitemapError) -> None:
        self.refused.emit(str(refusal))

    def _start_again(self) -> None:
        self._work = None  # it holds the last document
        self.beginResetModel()
        self.arrangement = Arrangement(self.state.working)
        if kind := main_kind_of(self.state.working.document):
            self.arrangement = self.arrangement.with_grid(MediaGrid(kind), no_progress)
        self._end_the_reset(has_other_columns=True)

    def _end_the_reset(self, *, has_other_columns: bool) -> None:
        self._forget_the_cells()
        self.endResetModel()
        if has_other_columns:
            self.tab_changed.emit()
        self.rearranged.emit()

    def _forget_the_cells(self) -> None:
        self._rules.clear()
        self.item_cells = ItemCells(self.arrangement, grid) if (grid := self.arrangement.grid) else None

    def _before_change(self, change: Change) -> None:
        if self.state.jobs.is_doing(self._work):  # an edit that got by the lock
            self.state.jobs.wait()
        self._is_resetting = self.arrangement.is_outdated_by(change)
        if self._is_resetting:
            self.beginResetModel()
            self.arrangement.before_rows_move()

    def _after_change(self, change: Change) -> None:
        was_highlighted, self._revisited = bool(self._revisited), set()
        if self._is_resetting:
            grid = self.arrangement.grid
            self.arrangement.after_rows_moved(change)
            self._end_the_reset(has_other_columns=grid is not self.arrangement.grid)
        elif change.size == 1 and not change.size_in("loc", "extensions", "file") and not was_highlighted:
            self._repaint_rows(self.state.working.document.rows_touched_by(change))
        else:
            self._repaint()

    def _mark_revisited(self, change: Change) -> None:
        self._revisited = change.touched_ids() if change.size <= _MOST_HIGHLIGHTED else set()

    def _repaint_rows(self, rows: Sequence[int]) -> None:
        """For an edit of a date, a frequency or a priority, which changes no other row's problems."""
        self._forget_the_cells()
        for place in self.arrangement.places_of(rows):
            self.dataChanged.emit(self.index(place, STATE), self.index(place, self.last_column))

    def _repaint(self) -> None:
        """Repaints all cells, since an edit can change other rows' problems. Only visible cells cost time."""
        self._forget_the_cells()
        if self.rowCount():
            self.dataChanged.emit(self.index(0, STATE), self.index(self.rowCount() - 1, self.last_column))
