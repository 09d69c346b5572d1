"""The panels around the table, and where they stand at first."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QUndoView, QWidget

from editor.model.entry import column
from editor.ui import look
from editor.ui.panels.entry import EntryPanel
from editor.ui.panels.facets import FacetsPanel
from editor.ui.panels.problems import ProblemsPanel
from editor.ui.panels.repairs import RepairsPanel
from editor.ui.panels.reports import ReportsPanel
from editor.ui.workspace import Workspace

_Area = Qt.DockWidgetArea


class Docks:
    def __init__(self, space: Workspace) -> None:
        self._window: QMainWindow = space.window
        self._session = session = space.session
        self.problems = ProblemsPanel(session, space.filter_box)
        self.repairs = RepairsPanel(session)
        self.history = QUndoView(session.stack, emptyLabel="As opened")
        self.history.setAccessibleName("History")
        self._tabs = QTabWidget(documentMode=True)
        self.reports = ReportsPanel()
        tabs = {self.problems: "Problems", self.repairs: "Repairs", self.history: "History", self.reports: "Google"}
        for panel, title in tabs.items():
            self._tabs.addTab(panel, title)
        self._side = self._dock(
            "Folders and Charts", FacetsPanel(space.table.rows_model, space.filter_box), _Area.LeftDockWidgetArea
        )
        self.entry = EntryPanel(space.table)
        self._right = self._dock("Entry: Images, Languages and XML", self.entry, _Area.RightDockWidgetArea)
        self.entry_toggle = self._right.toggleViewAction()
        self.entry_toggle.setShortcut("Ctrl+Shift+E")
        self.entry_toggle.setIcon(look.icon("dock-right"))
        self.entry_toggle.setIconText("Entry")
        self._bottom = self._dock("Problems, Repairs and History", self._tabs, _Area.BottomDockWidgetArea)
        self._window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        space.jobs.busy_changed.connect(self._lock)
        self.reports.posted.connect(lambda: self.show(self.reports))
        session.opened.connect(self._drop_reports)
        for signal in (session.opened, session.changed, session.rechecked):
            signal.connect(self._count)

    @property
    def toggles(self) -> list[QAction]:
        return [self._side.toggleViewAction(), self.entry_toggle, self._bottom.toggleViewAction()]

    def set_shown(self, shown: bool) -> None:
        """With the usual sizes. A remembered layout goes on top."""
        for dock in (self._side, self._right, self._bottom):
            dock.setVisible(shown and dock is not self._right)
            dock.toggleViewAction().setEnabled(shown)
        unit = self._window.fontMetrics().height()
        self._window.resizeDocks([self._side], [12 * unit], Qt.Orientation.Horizontal)
        self._window.resizeDocks([self._bottom], [11 * unit], Qt.Orientation.Vertical)

    def show_entry_for_extensions(self) -> None:
        """The panel appears by itself for a file that has something to put in it, if the table can spare the room."""
        is_wide = self._window.width() > 85 * self._window.fontMetrics().height()
        if is_wide and any(column(self._session.document.entries, "extensions")):
            self._right.show()

    def show(self, panel: QWidget) -> None:
        self._bottom.show()
        self._tabs.setTabVisible(self._tabs.indexOf(panel), True)
        self._tabs.setCurrentWidget(panel)

    def _dock(self, title: str, panel: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(str(area.name))
        dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        dock.setTitleBarWidget(QWidget())
        dock.setWidget(panel)
        self._window.addDockWidget(area, dock)
        return dock

    def _drop_reports(self) -> None:
        self.reports.clear()
        self._tabs.setTabVisible(self._tabs.indexOf(self.reports), False)

    def _lock(self, busy: bool) -> None:
        for panel in (self.problems, self.history, self.reports, self.entry):
            panel.setEnabled(not busy)

    def _count(self) -> None:
        counts = self._session.checker.counts().total(), self._session.repair_count
        for place, (title, count) in enumerate(zip(("Problems", "Repairs"), counts, strict=True)):
            self._tabs.setTabText(place, f"{title} ({count:,})" if count else title)
        self._tabs.setTabVisible(self._tabs.indexOf(self.repairs), bool(counts[1]))
