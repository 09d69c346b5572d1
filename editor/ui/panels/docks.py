"""The panels around the views. One that the user has closed stays closed."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from editor.base.translation import tr
from editor.formats.common.read_result import Repair
from editor.ui.panels.entry.panel import EntryPanel
from editor.ui.panels.overview.facets import FacetsPanel
from editor.ui.panels.overview.files import FilesPanel
from editor.ui.panels.overview.problems import ProblemsPanel
from editor.ui.panels.search.filter_box import FilterBox
from editor.ui.panels.views import Views
from editor.ui.state.file_lines import FileLines
from editor.ui.state.settings import Settings
from editor.ui.style import boxes, look, theme
from editor.ui.table.view import TableView
from editor.ui.widgets.focus import tab_after
from editor.ui.widgets.lists.side_panel import SidePanel

if TYPE_CHECKING:
    from editor.ui.panels.bottom import BottomPanel

_Area = Qt.DockWidgetArea
# Window widths, in line heights. A narrower window hides panels to leave room for the table.
_ROOM_FOR_THE_LEFT, _ROOM_FOR_BOTH = 44, 72
_BOTTOM_HEIGHT, _NARROW_PANEL, _ROOM_FOR_THE_TABLE = 12, 16, 50


class Docks(QObject):
    """Makes the panels, and decides when each is shown."""

    toggled = Signal()
    repair_chosen = Signal(int, Repair)  # with its file

    def __init__(
        self,
        window: QMainWindow,
        table: TableView,
        filter_box: FilterBox,
        views: Views,
        lines: FileLines,
        settings: Settings,
    ) -> None:
        super().__init__(window)
        self._window, self._views, self._state, self._settings = window, views, lines.state, settings
        state, model = lines.state, table.rows_model
        self.problems, self.files = ProblemsPanel(state, filter_box), FilesPanel(model)
        self.facets, self.entry = FacetsPanel(model, settings), EntryPanel(table, lines, settings)
        side = SidePanel(tr("Site"), self.problems, self.files, self.facets, margin=theme.MARGIN - theme.GAP)
        self._bottom_frame = QWidget()  # empty until it is first shown
        self.panels = (self._bottom_frame, self.entry, self.problems, self.files, self.facets)
        self.toggles: dict[QDockWidget, QAction] = {}
        self._left = self._dock(tr("Problems, Folders and C&harts"), side, _Area.LeftDockWidgetArea)
        self._right = self._dock(tr("&Entry"), self.entry, _Area.RightDockWidgetArea)
        self._bottom = self._dock(tr("&Repairs and History"), self._bottom_frame, _Area.BottomDockWidgetArea)
        window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        self._asked_for: set[QDockWidget] = set()  # these are shown even in a narrow window
        self.entry_toggle = self.toggles[self._right]
        self.entry_toggle.setShortcut("Ctrl+Shift+E")
        self.entry_toggle.setIcon(look.icon("panel"))
        self.entry_toggle.setIconVisibleInMenu(False)  # where it would take the place of the tick
        self.entry_toggle.setToolTip(tr("Show or hide the Entry panel"))
        views.currentChanged.connect(self._arrange)
        window.installEventFilter(self)
        state.opened.connect(self._restore, Qt.ConnectionType.SingleShotConnection)
        state.opened.connect(self._start_again)

    @cached_property
    def bottom(self) -> "BottomPanel":
        from editor.ui.panels.bottom import BottomPanel

        panel = BottomPanel(self._state)
        boxes.stack(panel, on=self._bottom_frame)
        tab_after(self.entry, panel)
        panel.close_requested.connect(self.toggles[self._bottom].trigger)
        panel.repairs.repair_chosen.connect(self.repair_chosen)
        panel.reports.posted.connect(lambda: self.show(panel.reports))
        return panel

    @property
    def shows_problems(self) -> bool:
        return not self._left.isHidden()

    @property
    def shows_the_entry(self) -> bool:
        return not self._right.isHidden()

    def show(self, tab: QWidget) -> None:
        """Opens the bottom panel at this tab."""
        self.bottom.show_tab(tab)
        self.toggles[self._bottom].setChecked(True)
        self._arrange()

    def lock(self, is_locked: bool) -> None:
        for panel in self.panels:
            panel.setEnabled(not is_locked)
        if not is_locked and self._bottom.isVisible():
            self.bottom.history.refresh()  # in case a step was cancelled

    def store(self) -> None:
        """Stores the layout with the panels that the user wants, even those hidden by this view or width."""
        for dock in (self._left, self._right):
            dock.setVisible(self.toggles[dock].isChecked())
        self._settings.set_layout("docks", self._window.saveState())

    def eventFilter(self, _window: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent) and self._state.is_open:
            self._arrange()
            if event.size().width() < event.oldSize().width():
                self._make_way()
        return False

    def _dock(self, title: str, panel: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(str(area.name))
        dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        dock.setTitleBarWidget(QWidget())
        dock.setWidget(panel)
        toggle = self.toggles[dock] = QAction(title, self, checkable=True, enabled=False)
        toggle.triggered.connect(partial(self._toggle, dock))
        self._window.addDockWidget(area, dock)
        dock.hide()
        return dock

    def _toggle(self, dock: QDockWidget) -> None:
        toggle = self.toggles[dock]
        if dock is self._bottom:
            self._settings.set_shown("history", toggle.isChecked())
        elif dock.isHidden():  # perhaps only for want of room, or because of the view
            toggle.setChecked(True)
            self._asked_for.add(dock)
            if (dock is self._right or self._views.name == "changes") and self._views.finish_editing():
                self._views.switch_to("table")
        self._arrange()

    def _restore(self) -> None:
        for dock in (self._left, self._right):
            dock.show()
        self._window.restoreState(self._settings.layout("docks"))
        for dock, toggle in self.toggles.items():
            toggle.setEnabled(True)
            toggle.setChecked(not dock.isHidden())
        self._bottom.hide()

    def _start_again(self) -> None:
        self.toggles[self._bottom].setChecked(self._settings.is_shown("history"))
        self._arrange()

    def _arrange(self) -> None:
        line = self._window.fontMetrics().height()
        wants = {dock: toggle.isChecked() for dock, toggle in self.toggles.items()}
        needs = {
            self._left: _ROOM_FOR_THE_LEFT,
            self._right: _ROOM_FOR_BOTH if wants[self._left] else _ROOM_FOR_THE_LEFT,
        }
        for dock, lines in needs.items():
            wants[dock] &= self._window.width() > lines * line or dock in self._asked_for
        wants[self._right] &= self._views.name == "table"
        wants[self._left] &= self._views.name != "changes"  # which has a list of its own there
        is_opening = wants[self._bottom] and self._bottom.isHidden()
        if is_opening:
            self.bottom.show()
        for dock, is_wanted in wants.items():
            dock.setVisible(is_wanted)
        if is_opening:
            self._fit_the_bottom(min(_BOTTOM_HEIGHT * line, self._window.height() // 3))
        self.toggled.emit()

    def _make_way(self) -> None:
        """When the window shrinks, the panels give up their spare width before the table gets cramped."""
        line = self._window.fontMetrics().height()
        sides = [dock for dock in (self._left, self._right) if dock.isVisible()]
        room = (self._window.width() - _ROOM_FOR_THE_TABLE * line) // max(len(sides), 1)
        widths = [min(dock.width(), max(room, _NARROW_PANEL * line)) for dock in sides]
        self._window.resizeDocks(sides, widths, Qt.Orientation.Horizontal)

    def _fit_the_bottom(self, height: int) -> None:
        """Sets the bottom panel's height, unless the user has resized it."""
        if layout := self._window.layout():
            layout.activate()
            if self._settings.fitted_height in (0, self._bottom.height()):
                self._window.resizeDocks([self._bottom], [height], Qt.Orientation.Vertical)
                layout.activate()
                self._settings.fitted_height = self._bottom.height()
