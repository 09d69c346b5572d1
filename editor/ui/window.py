"""The main window. It composes the parts; what they do lives with them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QStackedWidget, QToolBar, QVBoxLayout, QWidget

from editor.checks.rule import Rule
from editor.model.protocol import Kind
from editor.model.words import shortened
from editor.ui import look, menus, originals
from editor.ui.actions import SEPARATOR, Action, Actions, Need
from editor.ui.announcements import Announcements
from editor.ui.commands.bulk import Bulk
from editor.ui.commands.clipboard import Clipboard
from editor.ui.commands.comparing import Comparing
from editor.ui.commands.editing import Editing
from editor.ui.commands.exchange import Exchange
from editor.ui.commands.fixing import Fixing
from editor.ui.commands.help import help_actions
from editor.ui.commands.opening import Opening
from editor.ui.commands.saving import Saving
from editor.ui.dialogs.messages import APPLICATION
from editor.ui.docks import Docks
from editor.ui.jobs import Jobs
from editor.ui.panels.filter_box import FilterBox
from editor.ui.panels.notices import Notices
from editor.ui.panels.progress import ProgressStrip
from editor.ui.panels.start import StartView
from editor.ui.panels.status import StatusBar
from editor.ui.recovery import Recovery
from editor.ui.session import Session
from editor.ui.settings import Settings
from editor.ui.site.actions import LiveSite
from editor.ui.table.model import TableModel
from editor.ui.table.view import TableView
from editor.ui.workspace import Workspace

_Key = QKeySequence.StandardKey


class MainWindow(QMainWindow):
    def __init__(self, new_window: Callable[[], object]) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.session = Session(self)
        model = TableModel(self.session)
        self.space = space = Workspace(
            self, self.session, TableView(model), FilterBox(model), Notices(), Notices(), Jobs(self), Settings()
        )
        self.recovery = Recovery(self.session)
        self._docks = Docks(space)
        self._saving, self._fixing = Saving(space), Fixing(space)
        self.opening = Opening(space, self._saving)
        self._exchange = Exchange(space, self.opening, lambda: self._docks.show(self._docks.problems))
        self._live_site = LiveSite(space, self.opening, self._docks)
        commands = (
            self._live_site,
            self.opening,
            self._saving,
            self._exchange,
            Editing(space),
            Clipboard(space),
            self._fixing,
            Bulk(space),
            Comparing(space),
        )
        own = [
            Action("new-window", "New &Window", new_window, Need.NOTHING, ["Ctrl+Shift+N"], always=True),
            Action("close", "C&lose Window", self.close, Need.NOTHING, [_Key.Close], always=True),
            Action("quit", "&Quit", QApplication.closeAllWindows, Need.NOTHING, [_Key.Quit, "Ctrl+Q"], always=True),
            Action("filter", "&Filter", self._go_to_filter, keys=[_Key.Find]),
        ]
        every = [*own, *help_actions(self), *(action for command in commands for action in command.actions())]
        self.commands = Actions(self, every, self._finish_editing)
        self._has_original = self._may_close = False
        self._compose()
        self._connect()
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize() - QSize(20, 50)))
        self.restoreGeometry(space.settings.layout("geometry"))
        self._refresh()

    def _compose(self) -> None:
        space = self.space
        menus.build_menus(
            self,
            self.commands,
            self.opening.recent_menu,
            self._docks.toggles,
            space.columns,
        )
        toolbar = QToolBar("Toolbar", movable=False, toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        toolbar.setObjectName("toolbar")
        toolbar.toggleViewAction().setVisible(False)
        self.commands.fill(toolbar, [*menus.TOOLBAR, SEPARATOR, self._docks.entry_toggle])
        self.addToolBar(toolbar)
        self._editor = QWidget()
        column = QVBoxLayout(self._editor)
        column.setContentsMargins(0, 2, 0, 0)
        column.setSpacing(2)
        check = ProgressStrip(self._live_site.page_check, "Stop")
        for part in (space.notices, space.filter_box, space.filter_box.mistake, space.table, check, space.results):
            column.addWidget(part, part is space.table)
        self._pages = QStackedWidget()
        self._pages.addWidget(StartView(self.commands))
        self._pages.addWidget(self._editor)
        self.setCentralWidget(self._pages)
        status = StatusBar(space.table, space.jobs)
        status.requested.connect(lambda name: self.commands[name].trigger())
        self.setStatusBar(status)
        self._docks.set_shown(False)

    def _connect(self) -> None:
        space, session, stack = self.space, self.session, self.session.stack
        session.opened.connect(self._on_opened)
        session.saved.connect(self._look_for_original)
        space.filter_box.returnPressed.connect(space.table.setFocus)
        for signal in (
            stack.indexChanged,
            stack.cleanChanged,
            session.rechecked,
            space.table.selection_changed,
            space.jobs.busy_changed,
        ):
            signal.connect(self._refresh)
        space.table.rows_hidden.connect(lambda: space.filter_box.write(""))
        space.table.customContextMenuRequested.connect(self._show_context_menu)
        self._docks.problems.fix_requested.connect(self._fix_rule)
        self._docks.entry.fix_requested.connect(self._fixing.fix_row)
        self._docks.problems.switch_off_requested.connect(self._fixing.switch_off)
        Announcements(space, self.recovery, self.opening.reload, lambda: self._docks.show(self._docks.repairs))

    def _refresh(self) -> None:
        session, space, stack = self.session, self.space, self.session.stack
        facts = {
            Need.IDLE: not space.jobs.is_busy,
            Need.DOCUMENT: session.is_open,
            Need.FILE: session.origin.path is not None,
            Need.SEVERAL_FILES: len(session.origins) > 1,
            Need.ROWS: bool(session.document.entries),
            Need.SELECTION: space.table.selectionModel().hasSelection(),
            Need.PAGES: session.document.kind is Kind.URLSET,
            Need.FILE_ORDER: space.table.rows_model.arrangement.is_file_order,
            Need.PROBLEMS: session.is_open and bool(session.checker.counts()),
            Need.UNDO: stack.canUndo(),
            Need.REDO: stack.canRedo(),
            Need.ORIGINAL: self._has_original,
        }
        self.commands.enable_for(Need(sum(need.value for need, holds in facts.items() if holds)))
        space.table.rows_model.is_locked = space.jobs.is_busy
        for part in (space.notices, space.results, space.filter_box, self.opening.recent_menu.menuAction()):
            part.setEnabled(not space.jobs.is_busy)
        for name, text in (("undo", stack.undoText()), ("redo", stack.redoText())):
            self.commands[name].setText(f"&{name.title()} {look.menu_text(shortened(text, 50))}".strip())
            self.commands[name].setToolTip(look.tooltip(f"{name.title()} {text}"))
        name = session.origin.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – {APPLICATION}" if session.is_open else f"{APPLICATION}[*]")
        self.setWindowModified(session.is_modified)

    def _on_opened(self) -> None:
        space = self.space
        if self._pages.currentWidget() is not self._editor:
            self._pages.setCurrentWidget(self._editor)
            self._docks.set_shown(True)
            self.restoreState(space.settings.layout("docks"))
        self._docks.show_entry_for_extensions()
        space.table.setFocus()
        self._look_for_original()

    def _look_for_original(self) -> None:
        self._has_original = any(map(originals.latest, self.session.paths))
        self._refresh()

    def _finish_editing(self) -> None:
        self.space.table.finish_editing()
        self._docks.entry.finish_editing()

    def _fix_rule(self, rule: Rule) -> None:
        if rule.splitting_helps:
            self._exchange.export(splitting=True)
        else:
            self._fixing.fix_rule(rule)

    def _go_to_filter(self) -> None:
        self.space.filter_box.setFocus()
        self.space.filter_box.selectAll()

    def _show_context_menu(self, position: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fixing.add_cell_fixes(menu)
        self.commands.fill(menu, menus.CONTEXT)
        menu.popup(self.space.table.viewport().mapToGlobal(position))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not self.space.jobs.is_busy and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # Later, so that a question about unsaved work doesn't hold up the program that the file came from.
        QTimer.singleShot(0, self, lambda: self.opening.open(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        def close_for_good() -> None:
            self._may_close = True
            QTimer.singleShot(0, self, self.close)  # in case a save made this event wait too long

        if not self._may_close:
            self.space.jobs.finish()
            self._finish_editing()
            self._saving.after_asking(close_for_good)
        event.setAccepted(self._may_close)
        if self._may_close:
            self._put_away()

    def _put_away(self) -> None:
        settings = self.space.settings
        settings.set_layout("geometry", self.saveGeometry())
        if self.session.is_open:
            settings.set_layout("docks", self.saveState())
            self.space.columns.store_widths()
        self._live_site.page_check.drop()
        self.recovery.discard()
        self.session.stack.blockSignals(True)  # it signals as it is destroyed, when its listeners are gone
