"""The panels around the table. Each appears when it has something to say, unless the user has closed it."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from editor.model.entry import column
from editor.model.severity import Severity
from editor.ui.panels.entry_panel import EntryPanel
from editor.ui.panels.facets_panel import FacetsPanel
from editor.ui.panels.filter_box import FilterBox
from editor.ui.panels.history_panel import HistoryPanel
from editor.ui.panels.problems_panel import ProblemsPanel
from editor.ui.panels.repairs_panel import RepairsPanel
from editor.ui.panels.reports_panel import ReportsPanel
from editor.ui.state.settings import Settings
from editor.ui.table.table_view import TableView
from editor.ui.widgets import look

_Area = Qt.DockWidgetArea
_FEWEST_TO_CHART = 3
_MOST_LINES = 5


class Docks(QObject):
    """Makes the panels, and decides when each is shown."""

    def __init__(self, window: QMainWindow, table: TableView, filter_box: FilterBox, settings: Settings) -> None:
        super().__init__(window)
        self._window, state = window, table.rows_model.state
        self._state, self._settings = state, settings
        self.problems, self.repairs = ProblemsPanel(state, filter_box), RepairsPanel(state)
        self.history, self.reports = HistoryPanel(state.stack), ReportsPanel()
        self.history.step_chosen.connect(state.go_to_step)
        self._tabs = QTabWidget(documentMode=True)
        self._tabs.setMinimumHeight(5 * self._tabs.fontMetrics().height())
        tabs = {self.problems: "Problems", self.repairs: "Repairs", self.history: "History", self.reports: "Google"}
        for panel, title in tabs.items():
            self._tabs.addTab(panel, title)
        self.entry, facets = EntryPanel(table), FacetsPanel(table.rows_model, filter_box)
        self.panels = (self._tabs, self.entry, facets)
        self._side = self._dock("Folders and C&harts", facets, _Area.LeftDockWidgetArea)
        self._right = self._dock("&Entry: Images, Languages and XML", self.entry, _Area.RightDockWidgetArea)
        self._bottom = self._dock("Problems, &Repairs and History", self._tabs, _Area.BottomDockWidgetArea)
        self._window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        self._allowed = {self._side: True, self._right: False, self._bottom: True}
        self._fitted: int | None = None  # the bottom panel's height, as long as the user leaves it
        self._tabs.currentChanged.connect(lambda: self._fit())
        self.entry_toggle = self._right.toggleViewAction()
        self.entry_toggle.setShortcut("Ctrl+Shift+E")
        self.entry_toggle.setIcon(look.icon("panel"))
        self.entry_toggle.setIconText("Entry")
        state.jobs.busy_changed.connect(self._lock)
        self.reports.posted.connect(lambda: self.show(self.reports))
        self._state.opened.connect(self._restore, Qt.ConnectionType.SingleShotConnection)
        self._state.opened.connect(self._start_again)
        for signal in (self._state.changed, self._state.rechecked):
            signal.connect(self._follow)

    @property
    def toggles(self) -> list[QAction]:
        return [dock.toggleViewAction() for dock in self._allowed]

    def show(self, panel: QWidget) -> None:
        self._bottom.show()
        self._tabs.setTabVisible(self._tabs.indexOf(panel), True)
        self._tabs.setCurrentWidget(panel)
        self._fit()

    def store(self) -> None:
        """With the panels that the user allows, rather than those that this file happened to need."""
        for dock, allowed in self._allowed.items():
            dock.setVisible(allowed)
        self._settings.set_layout("docks", self._window.saveState())
        self._settings.fitted_height = self._fitted or 0

    def _dock(self, title: str, panel: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(str(area.name))
        dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        dock.setTitleBarWidget(QWidget())
        dock.setWidget(panel)
        dock.toggleViewAction().triggered.connect(partial(self._allow, dock))
        dock.toggleViewAction().setEnabled(False)
        self._window.addDockWidget(area, dock)
        dock.hide()
        return dock

    def _allow(self, dock: QDockWidget) -> None:
        self._allowed[dock] = dock.toggleViewAction().isChecked()

    def _restore(self) -> None:
        unit = self._window.fontMetrics().height()
        for dock, allowed in self._allowed.items():
            dock.setVisible(allowed)
            dock.toggleViewAction().setEnabled(True)
        self._window.resizeDocks([self._side], [14 * unit], Qt.Orientation.Horizontal)
        self._window.restoreState(self._settings.layout("docks"))
        self._allowed = {dock: not dock.isHidden() for dock in self._allowed}
        if not self._settings.layout("docks").isEmpty():
            self._fitted = self._settings.fitted_height

    def _start_again(self) -> None:
        self.reports.clear()
        self._tabs.setTabVisible(self._tabs.indexOf(self.reports), False)
        self._tabs.setCurrentWidget(self.problems)
        has_extensions = any(column(self._state.working.document.entries, "extensions"))
        self._right.setVisible(self._allowed[self._right] or (has_extensions and self._has_room(width=85)))
        self._side.hide()
        self._bottom.setVisible(self._allowed[self._bottom] and self._has_findings(Severity.NOTE))
        self._follow()
        self._fit(may_shrink=True)

    def _follow(self) -> None:
        """A panel that has appeared stays, so that the table doesn't jump about."""
        document = self._state.working.document
        has_groups = len(document.files) > 1 or self._state.working.checker.answers
        if (
            self._allowed[self._side]
            and self._has_room(width=44)
            and (has_groups or len(document.entries) >= _FEWEST_TO_CHART)
        ):
            self._side.show()
        if self._allowed[self._bottom] and self._has_findings(Severity.WARNING):
            self._bottom.show()
        counts = self._state.working.checker.counts().total(), self._state.working.repair_count
        for place, (title, count) in enumerate(zip(("Problems", "Repairs"), counts, strict=True)):
            self._tabs.setTabText(place, f"{title} ({count:,})" if count else title)
        self._tabs.setTabVisible(self._tabs.indexOf(self.repairs), bool(counts[1]))
        self._fit()

    def _fit(self, *, may_shrink: bool = False) -> None:
        """The bottom panel takes no more of the table's room than its lines need."""
        layout = self._window.layout()
        if self._bottom.isHidden() or layout is None:
            return
        is_listing = self._tabs.currentWidget() is self.problems
        lines = min(max(self.problems.topLevelItemCount(), 2), _MOST_LINES) if is_listing else _MOST_LINES + 1
        wanted = self._tabs.tabBar().sizeHint().height() + lines * (self._window.fontMetrics().height() + 11) + 2
        wanted = min(wanted, self._window.height() * 3 // 10)
        layout.activate()
        if self._fitted in (None, self._bottom.height()) and (may_shrink or not self._fitted or wanted > self._fitted):
            self._window.resizeDocks([self._bottom], [wanted], Qt.Orientation.Vertical)
            layout.activate()
            self._fitted = self._bottom.height()

    def _has_findings(self, least: Severity) -> bool:
        """An empty table says what it needs by itself."""
        is_flagged = any(rule.severity >= least for rule in self._state.working.checker.counts())
        has_some = self._state.working.repair_count or (is_flagged and self._state.working.document.entries)
        return bool(has_some) and self._has_room(height=24)

    def _has_room(self, width: int = 0, height: int = 0) -> bool:
        """In lines of text. In a small window the table comes first."""
        line = self._window.fontMetrics().height()
        return self._window.width() > width * line and self._window.height() > height * line

    def _lock(self, busy: bool) -> None:
        for panel in (self.problems, self.history, self.reports, self.entry):
            panel.setEnabled(not busy)
        if not busy:
            self.history.refresh()  # in case a step was cancelled
