"""A window's document with its table, panels and commands. It composes them; what they do lives with them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QVBoxLayout, QWidget

from editor.base.words import shortened
from editor.checks.rule import Rule
from editor.files import originals
from editor.model.protocol import Kind
from editor.ui import look, menus
from editor.ui.actions import Need
from editor.ui.announcements import Announcements
from editor.ui.commands.bulk import Bulk
from editor.ui.commands.clipboard import Clipboard
from editor.ui.commands.comparing import Comparing
from editor.ui.commands.editing import Editing
from editor.ui.commands.exchange import Exchange
from editor.ui.commands.fixing import Fixing
from editor.ui.commands.navigating import Navigating
from editor.ui.commands.opening import Opening
from editor.ui.commands.recipes import Recipes
from editor.ui.commands.relinking import Relinking
from editor.ui.commands.saving import Saving
from editor.ui.commands.site_settings import SiteSettings
from editor.ui.dialogs.messages import APPLICATION
from editor.ui.docks import Docks
from editor.ui.jobs import Jobs
from editor.ui.panels.filter_box import FilterBox
from editor.ui.panels.notices import Notices
from editor.ui.panels.progress import ProgressStrip
from editor.ui.panels.status import StatusBar
from editor.ui.panels.toolbar import ToolBar
from editor.ui.recovery import Recovery
from editor.ui.session import Session
from editor.ui.site.commands import WebCommands
from editor.ui.table.model import TableModel
from editor.ui.table.view import TableView
from editor.ui.workspace import Workspace

if TYPE_CHECKING:
    from editor.ui.window import MainWindow


class Workbench(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._actions = window, window.commands
        self.session: Session = Session(window)
        model = TableModel(self.session)
        space = Workspace(
            window, self.session, TableView(model), FilterBox(model), Notices(), Notices(), Jobs(self), window.settings
        )
        self.space: Workspace = space
        self.recovery, self._docks = Recovery(self.session), Docks(space)
        self.saving: Saving = Saving(space)
        self.opening: Opening = Opening(space, self.saving)
        self.exchange: Exchange = Exchange(space, self.opening, lambda: self._docks.show(self._docks.problems))
        self.comparing: Comparing = Comparing(space)
        self.editing: Editing = Editing(space)
        self.clipboard: Clipboard = Clipboard(space, self.editing)
        self.navigating: Navigating = Navigating(space, self._docks)
        self.bulk: Bulk = Bulk(space)
        self.recipes: Recipes = Recipes(space)
        self.fixing: Fixing = Fixing(space)
        self.site_settings: SiteSettings = SiteSettings(space)
        self.web: WebCommands = WebCommands(space, self.opening, self._docks)
        self._has_original = False
        self._compose()
        self._connect()

    def finish_editing(self) -> None:
        self.space.table.finish_editing()
        self._docks.entry.finish_editing()

    def put_away(self) -> None:
        if self.session.is_open:
            self._docks.store()
            self.space.columns.store_widths()
        self.web.page_check.drop()
        self.recovery.discard()
        self.session.stack.blockSignals(True)  # it signals as it is destroyed, when its listeners are gone

    def _compose(self) -> None:
        space, window, view = self.space, self._window, self._actions.menus["view"]
        view.addActions(self._docks.toggles)
        view.addSeparator()
        view.addMenu("&Columns").addActions(list(space.columns.toggles.values()))
        view.addAction(space.columns.decoded_toggle)
        self._toolbar = ToolBar()
        self._actions.fill(self._toolbar, menus.TOOLBAR)
        self._toolbar.addAction(self._docks.entry_toggle)
        for name in ("undo", "redo"):
            self._actions[name].setPriority(QAction.Priority.LowPriority)  # their icons say it all
        window.addToolBar(self._toolbar)
        self._toolbar.hide()
        self._page, check = QWidget(window), ProgressStrip(self.web.page_check, "Stop")
        self._page.hide()
        column = QVBoxLayout(self._page)
        column.setContentsMargins(0, 2, 0, 0)
        column.setSpacing(2)
        for part in (space.notices, space.filter_box, space.filter_box.mistake, space.table, check, space.results):
            column.addWidget(part, part is space.table)
        self.navigating.strips = (check, space.results)
        status = StatusBar(space.table, space.jobs)
        status.requested.connect(lambda name: self._actions[name].trigger())
        window.setStatusBar(status)

    def _connect(self) -> None:
        space, session, stack = self.space, self.session, self.session.stack
        session.opened.connect(self._show_document)
        session.saved.connect(self._look_for_original)
        space.filter_box.returnPressed.connect(space.table.setFocus)
        for signal in (stack.indexChanged, stack.cleanChanged, session.rechecked, space.table.selection_changed):
            signal.connect(self._refresh)
        space.jobs.busy_changed.connect(self._refresh)
        space.table.rows_hidden.connect(lambda: space.filter_box.write(""))
        space.table.customContextMenuRequested.connect(self._show_context_menu)
        self._docks.problems.fix_requested.connect(self._fix_rule)
        self._docks.entry.fix_requested.connect(self.fixing.fix_row)
        self._docks.problems.switch_off_requested.connect(self.site_settings.switch_off)
        Announcements(space, self.recovery, self.opening.reload, lambda: self._docks.show(self._docks.repairs))
        Relinking(space)

    def _facts(self) -> Need:
        session, table = self.session, self.space.table
        facts = {
            Need.IDLE: not self.space.jobs.is_busy,
            Need.DOCUMENT: session.is_open,
            Need.FILE: session.source.path is not None,
            Need.SEVERAL_FILES: len(session.sources) > 1,
            Need.ROWS: bool(session.document.entries),
            Need.SELECTION: table.selectionModel().hasSelection(),
            Need.PAGES: session.document.kind is Kind.URLSET,
            Need.FILE_ORDER: table.rows_model.arrangement.is_file_order,
            Need.PROBLEMS: session.is_open and bool(session.checker.counts()),
            Need.UNDO: session.stack.canUndo(),
            Need.REDO: session.stack.canRedo(),
            Need.ORIGINAL: self._has_original,
        }
        return Need(sum(need.value for need, holds in facts.items() if holds))

    def _refresh(self) -> None:
        session, space, stack = self.session, self.space, self.session.stack
        self._actions.enable_for(self._facts())
        space.table.rows_model.is_locked = space.jobs.is_busy
        for part in (space.notices, space.results, space.filter_box, self._actions.menus["recent"].menuAction()):
            part.setEnabled(not space.jobs.is_busy)
        for name, text in (("undo", stack.undoText()), ("redo", stack.redoText())):
            self._actions[name].setText(f"&{name.title()} {look.menu_text(shortened(text, 50))}".strip())
            self._actions[name].setToolTip(look.tooltip(f"{name.title()} {text}"))
        if session.is_open:
            self._window.setWindowTitle(f"{session.source.name.replace('[*]', '[*][*]')}[*] – {APPLICATION}")
            self._window.setWindowModified(session.is_modified)
        elif first_view := self._window.centralWidget():
            first_view.setEnabled(not space.jobs.is_busy)

    def _show_document(self) -> None:
        self._toolbar.show()
        self._window.setCentralWidget(self._page)
        self._page.show()
        self.space.table.setFocus()
        self._look_for_original()

    def _look_for_original(self) -> None:
        self._has_original = any(map(originals.latest, self.session.paths))
        self._refresh()

    def _fix_rule(self, rule: Rule) -> None:
        if rule.splitting_helps:
            self.exchange.export(splitting=True)
        else:
            self.fixing.fix_rule(rule)

    def _show_context_menu(self, position: QPoint) -> None:
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fixing.add_cell_fixes(menu)
        self._actions.fill(menu, menus.CONTEXT)
        menu.popup(self.space.table.viewport().mapToGlobal(position))
