"""What a window shows and does once it has a document."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QVBoxLayout, QWidget

from editor.base.words import shortened
from editor.checks.rules.rule import Rule
from editor.files import originals
from editor.model.protocol import Kind
from editor.ui.commands.bulk_commands import BulkCommands
from editor.ui.commands.clipboard_commands import ClipboardCommands
from editor.ui.commands.compare_commands import CompareCommands
from editor.ui.commands.context import CommandContext
from editor.ui.commands.exchange_commands import ExchangeCommands
from editor.ui.commands.fix_commands import FixCommands
from editor.ui.commands.link_offer import LinkOffer
from editor.ui.commands.navigation_commands import NavigationCommands
from editor.ui.commands.open_commands import OpenCommands
from editor.ui.commands.recipe_commands import RecipeCommands
from editor.ui.commands.row_commands import RowCommands
from editor.ui.commands.save_commands import SaveCommands
from editor.ui.commands.site_commands import SiteCommands
from editor.ui.commands.web.web_commands import WebCommands
from editor.ui.panels.docks import Docks
from editor.ui.panels.filter_box import FilterBox
from editor.ui.panels.progress_strip import ProgressStrip
from editor.ui.panels.status_bar import StatusBar
from editor.ui.state.document_state import DocumentState
from editor.ui.state.recovery import Recovery
from editor.ui.table.column_layout import ColumnLayout
from editor.ui.table.table_model import TableModel
from editor.ui.table.table_view import TableView
from editor.ui.widgets import look
from editor.ui.widgets.messages import APPLICATION
from editor.ui.widgets.notices import Notices
from editor.ui.widgets.toolbar import ToolBar
from editor.ui.window import menus
from editor.ui.window.actions import Need
from editor.ui.window.file_notices import FileNotices

if TYPE_CHECKING:
    from editor.ui.window.main_window import MainWindow


class DocumentPage(QObject):
    """Makes a window's state, table, panels and commands, and connects them."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._actions = window, window.commands
        self.state: DocumentState = DocumentState(window)
        model = TableModel(self.state)
        table = TableView(model)
        columns = ColumnLayout(table, window.settings)
        context = CommandContext(
            window, self.state, table, columns, FilterBox(model), Notices(), Notices(), window.settings
        )
        self.context: CommandContext = context
        self.recovery, self._docks = Recovery(self.state), Docks(window, table, context.filter_box, window.settings)
        self.saver: SaveCommands = SaveCommands(context)
        self.opener: OpenCommands = OpenCommands(context, self.saver)
        self.exchange: ExchangeCommands = ExchangeCommands(
            context, self.opener, lambda: self._docks.show(self._docks.problems)
        )
        self.compare: CompareCommands = CompareCommands(context)
        self.rows: RowCommands = RowCommands(context)
        self.clipboard: ClipboardCommands = ClipboardCommands(context, self.rows)
        self.navigation: NavigationCommands = NavigationCommands(context, self._docks)
        self.bulk: BulkCommands = BulkCommands(context)
        self.recipes: RecipeCommands = RecipeCommands(context)
        self.fixes: FixCommands = FixCommands(context)
        self.site: SiteCommands = SiteCommands(context)
        self.web: WebCommands = WebCommands(context, self.opener, self._docks)
        self._has_original = False
        self._compose()
        self._connect()

    def finish_editing(self) -> None:
        self.context.table.finish_editing()
        self._docks.entry.finish_editing()

    def put_away(self) -> None:
        if self.state.is_open:
            self._docks.store()
            self.context.columns.store_widths()
        self.web.page_check.drop()
        self.recovery.discard()
        self.state.stack.blockSignals(True)  # it signals as it is destroyed, when its listeners are gone

    def _compose(self) -> None:
        context, window, view = self.context, self._window, self._actions.menus["view"]
        view.addActions(self._docks.toggles)
        view.addSeparator()
        view.addMenu("&Columns").addActions(list(context.columns.toggles.values()))
        view.addAction(context.columns.decoded_toggle)
        self._toolbar = ToolBar()
        self._actions.fill(self._toolbar, menus.TOOLBAR)
        self._toolbar.addAction(self._docks.entry_toggle)
        for name in ("undo", "redo"):
            self._actions[name].setPriority(QAction.Priority.LowPriority)  # their icons say it all
        window.addToolBar(self._toolbar)
        self._toolbar.hide()
        self._column, check = QWidget(window), ProgressStrip(self.web.page_check, "Stop")
        self._column.hide()
        column = QVBoxLayout(self._column)
        column.setContentsMargins(0, 2, 0, 0)
        column.setSpacing(2)
        for part in (
            context.notices,
            context.filter_box,
            context.filter_box.mistake,
            context.table,
            check,
            context.results,
        ):
            column.addWidget(part, part is context.table)
        self.navigation.strips = (check, context.results)
        status = StatusBar(context.table, context.state.jobs)
        status.requested.connect(lambda name: self._actions[name].trigger())
        window.setStatusBar(status)

    def _connect(self) -> None:
        context, state, stack = self.context, self.state, self.state.stack
        state.opened.connect(self._show_document)
        state.about_to_lock.connect(context.table.finish_editing)
        state.failed.connect(context.report_failure)
        state.saved.connect(self._look_for_original)
        context.filter_box.returnPressed.connect(context.table.setFocus)
        for signal in (stack.indexChanged, stack.cleanChanged, state.rechecked, context.table.selection_changed):
            signal.connect(self._refresh)
        context.state.jobs.busy_changed.connect(self._refresh)
        context.table.rows_hidden.connect(lambda: context.filter_box.write(""))
        context.table.customContextMenuRequested.connect(self._show_context_menu)
        self._docks.problems.fix_requested.connect(self._fix_rule)
        self._docks.entry.fix_requested.connect(self.fixes.fix_row)
        self._docks.problems.switch_off_requested.connect(self.site.switch_off)
        FileNotices(context, self.recovery, self.opener.reload, lambda: self._docks.show(self._docks.repairs))
        LinkOffer(context)

    def _facts(self) -> Need:
        state, table = self.state, self.context.table
        facts = {
            Need.IDLE: not self.context.state.jobs.is_busy,
            Need.DOCUMENT: state.is_open,
            Need.FILE: state.working.source.path is not None,
            Need.SEVERAL_FILES: len(state.working.sources) > 1,
            Need.ROWS: bool(state.working.document.entries),
            Need.SELECTION: table.selectionModel().hasSelection(),
            Need.PAGES: state.working.document.kind is Kind.URLSET,
            Need.FILE_ORDER: table.rows_model.arrangement.is_file_order,
            Need.PROBLEMS: state.is_open and bool(state.working.checker.counts()),
            Need.UNDO: state.stack.canUndo(),
            Need.REDO: state.stack.canRedo(),
            Need.ORIGINAL: self._has_original,
        }
        return Need(sum(need.value for need, holds in facts.items() if holds))

    def _refresh(self) -> None:
        state, context, stack = self.state, self.context, self.state.stack
        self._actions.enable_for(self._facts())
        context.table.rows_model.is_locked = context.state.jobs.is_busy
        for part in (context.notices, context.results, context.filter_box, self._actions.menus["recent"].menuAction()):
            part.setEnabled(not context.state.jobs.is_busy)
        for name, text in (("undo", stack.undoText()), ("redo", stack.redoText())):
            self._actions[name].setText(f"&{name.title()} {look.menu_text(shortened(text, 50))}".strip())
            self._actions[name].setToolTip(look.tooltip(f"{name.title()} {text}"))
        if state.is_open:
            self._window.setWindowTitle(f"{state.working.source.name.replace('[*]', '[*][*]')}[*] – {APPLICATION}")
            self._window.setWindowModified(state.is_modified)
        elif first_view := self._window.centralWidget():
            first_view.setEnabled(not context.state.jobs.is_busy)

    def _show_document(self) -> None:
        self._toolbar.show()
        self._window.setCentralWidget(self._column)
        self._column.show()
        self.context.table.setFocus()
        self._look_for_original()

    def _look_for_original(self) -> None:
        self._has_original = any(map(originals.latest, self.state.working.paths))
        self._refresh()

    def _fix_rule(self, rule: Rule) -> None:
        if rule.splitting_helps:
            self.exchange.export(splitting=True)
        else:
            self.fixes.fix_rule(rule)

    def _show_context_menu(self, position: QPoint) -> None:
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fixes.add_cell_fixes(menu)
        self._actions.fill(menu, menus.CONTEXT)
        menu.popup(self.context.table.viewport().mapToGlobal(position))
