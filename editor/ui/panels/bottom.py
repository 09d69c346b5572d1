"""The panel below the views, with a tab each for repairs, the undo history and Google's reports."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from editor.base.translation import tr
from editor.ui.panels.history import HistoryPanel
from editor.ui.panels.repairs import RepairsPanel
from editor.ui.panels.reports import ReportsPanel
from editor.ui.state.document_state import DocumentState
from editor.ui.style import look


class BottomPanel(QTabWidget):
    """A tab shows only when it has something to list."""

    close_requested = Signal()

    def __init__(self, state: DocumentState) -> None:
        super().__init__(documentMode=True)
        self._state = state
        self.repairs, self.history, self.reports = RepairsPanel(state), HistoryPanel(state.stack), ReportsPanel()
        self.tabBar().setDrawBase(False)
        self.setMinimumHeight(5 * self.fontMetrics().height())
        self.addTab(self.repairs, tr("Repairs"))
        self.addTab(self.history, tr("History"))
        self.addTab(self.reports, tr("Google"))
        self.setCornerWidget(close := look.icon_button("close", tr("Close this panel")))
        close.clicked.connect(self.close_requested)
        self.history.step_chosen.connect(state.go_to_step)
        state.opened.connect(self._start_again)
        self._start_again()

    def show_tab(self, tab: QWidget) -> None:
        self.setTabVisible(self.indexOf(tab), True)
        self.setCurrentWidget(tab)

    def _start_again(self) -> None:
        repairs = self._state.working.repair_count
        self.reports.clear()
        self.setTabVisible(self.indexOf(self.reports), False)
        self.setTabVisible(self.indexOf(self.repairs), bool(repairs))
        self.setTabText(self.indexOf(self.repairs), tr("Repairs ({count})", count=repairs))
        self.setCurrentWidget(self.repairs if repairs else self.history)
