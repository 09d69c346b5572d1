"""What a window shows and does once it has a document."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from editor.base.translation import tr, without_mnemonic
from editor.base.words import shortened
from editor.files import originals
from editor.model.protocol import Kind
from editor.model.severity import Severity
from editor.ui.commands.addition_commands import AdditionCommands
from editor.ui.commands.bulk_commands import BulkCommands
from editor.ui.commands.clipboard_commands import ClipboardCommands
from editor.ui.commands.compare_commands import CompareCommands
from editor.ui.commands.context import CommandContext
from editor.ui.commands.edit_reports import EditReports
from editor.ui.commands.exchange_commands import ExchangeCommands
from editor.ui.commands.fix_commands import FixCommands
from editor.ui.commands.line_commands import LineCommands
from editor.ui.commands.link_offer import LinkOffer
from editor.ui.commands.navigation_commands import NavigationCommands
from editor.ui.commands.open_commands import OpenCommands
from editor.ui.commands.problem_commands import ProblemCommands
from editor.ui.commands.recipe_commands import RecipeCommands
from editor.ui.commands.row_commands import RowCommands
from editor.ui.commands.save_commands import SaveCommands
from editor.ui.commands.site_commands import SiteCommands
from editor.ui.commands.value_commands import ValueCommands
from editor.ui.commands.web.web_commands import WebCommands
from editor.ui.panels.bulk_bar import BulkBar
from editor.ui.panels.docks import Docks
from editor.ui.panels.filter_box import FilterBox
from editor.ui.panels.status_bar import StatusBar
from editor.ui.panels.views import Views
from editor.ui.source.xml_page import XmlPage
from editor.ui.state.document_state import DocumentState
from editor.ui.state.file_lines import FileLines
from editor.ui.state.recovery import Recovery
from editor.ui.state.settings import Settings
from editor.ui.state.survey import Survey
from editor.ui.table.chosen_rows import ChosenRows
from editor.ui.table.column_layout import ColumnLayout
from editor.ui.table.sheet import Sheet
from editor.ui.table.table_model import TableModel
from editor.ui.widgets import boxes, look
from editor.ui.widgets.messages import APPLICATION
from editor.ui.widgets.notices import Notices, Toasts
from editor.ui.window.actions import Actions, Need
from editor.ui.window.context_menus import ContextMenus
from editor.ui.window.file_notices import FileNotices
from editor.ui.window.main_toolbar import MainToolBar


class DocumentPage(QObject):
    """Makes a window's state, views, panels and commands, and connects them."""

    def __init__(self, window: QMainWindow, actions: Actions, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._actions = window, actions
        self.state: DocumentState = DocumentState(window)
        self.context: CommandContext = _context_for(window, self.state, settings)
        context = self.context
        self.recovery = Recovery(self.state)
        self._docks = Docks(window, context.table, context.filter_box, context.views, context.lines, settings)
        self.saver: SaveCommands = SaveCommands(context, self._docks)
        self.opener: OpenCommands = OpenCommands(context, self.saver)
        self.exchange: ExchangeCommands = ExchangeCommands(context, self.opener, lambda: self.problems.go_on(+1))
        self.compare: CompareCommands = CompareCommands(context)
        self.site: SiteCommands = SiteCommands(context)
        self.rows: RowCommands = RowCommands(context)
        self.additions: AdditionCommands = AdditionCommands(context, self.site)
        self.clipboard: ClipboardCommands = ClipboardCommands(context, self.rows, self.additions)
        self.navigation: NavigationCommands = NavigationCommands(context, self._docks)
        self.lines: LineCommands = LineCommands(context)
        self.bulk: BulkCommands = BulkCommands(context)
        self.values: ValueCommands = ValueCommands(context, self.bulk)
        self.recipes: RecipeCommands = RecipeCommands(context)
        self.fixes: FixCommands = FixCommands(context)
        self.problems: ProblemCommands = ProblemCommands(
            context, self._docks, self.fixes, self.site, lambda: self.exchange.export(splitting=True)
        )
        self.web: WebCommands = WebCommands(context, self.opener, self._docks, self.exchange.export_report)
        self._has_original = self._is_stuck = False
        self._compose()
        self._connect_the_state()
        self._connect_the_views()
        self._connect_the_panels()

    @property
    def editable(self) -> ClipboardCommands | XmlPage:
        """What Cut, Paste, Clear and Select All go to."""
        return self.context.views.xml if self.context.views.name == "xml" else self.clipboard

    def copy(self) -> None:
        views = self.context.views
        (views.changes.view if views.name == "changes" else self.editable).copy()

    def finish_editing(self) -> bool:
        """False if typed XML has a mistake."""
        QApplication.inputMethod().commit()  # the syllable that is being composed
        self._docks.entry.finish_editing()
        self.context.filter_box.finish_typing()
        return self.context.views.finish_editing()

    def put_away(self) -> None:
        if self.state.is_open:
            self._docks.store()
            self.context.columns.store_widths()
        for survey in self._window.findChildren(Survey):
            survey.stop()
        self.web.page_check.drop()
        self.web.crawl.drop()
        self.recovery.discard()
        self.state.stack.blockSignals(True)  # it signals as it is destroyed, when its listeners are gone

    def _compose(self) -> None:
        context, window, view = self.context, self._window, self._actions.menus["view"]
        view.addActions(list(self._docks.toggles.values()))
        view.addSeparator()
        view.addMenu(tr("&Columns")).addActions(list(context.columns.toggles.values()))
        view.addAction(context.columns.decoded_toggle)
        self._toolbar = MainToolBar(self._actions, self._docks.entry_toggle, context.lines)
        window.addToolBar(self._toolbar)
        self._toolbar.hide()
        self._column, self._bar = QWidget(window), BulkBar(context.table)
        self._column.hide()
        boxes.stack(context.views, context.notices, *self.web.strips, self._bar, on=self._column).setStretch(0, 1)
        self.navigation.strips = (context.results, context.notices, *self.web.strips, self._bar)
        self._status = StatusBar(context.table, context.state.jobs)
        self._status.requested.connect(lambda name: self._actions[name].trigger())
        window.setStatusBar(self._status)

    def _connect_the_state(self) -> None:
        context, state, stack = self.context, self.state, self.state.stack
        state.opened.connect(self._show_document)
        state.about_to_lock.connect(context.table.finish_editing)
        state.failed.connect(context.report_failure)
        state.saved.connect(self._look_for_original)
        for signal in (stack.indexChanged, stack.cleanChanged, state.rechecked, state.jobs.busy_changed):
            signal.connect(self._refresh)
        FileNotices(context, self.recovery, self.opener.reload, self._show_repairs)
        EditReports(context)
        LinkOffer(context)

    def _connect_the_views(self) -> None:
        context, table, views = self.context, self.context.table, self.context.views
        table.selection_changed.connect(self._refresh)
        table.value_entered.connect(self.values.enter)
        table.file_chosen.connect(self.values.move_to_file)
        table.fill_handle.filled.connect(self.clipboard.fill)
        table.row_header.dropped.connect(self.rows.drop)
        context.filter_box.help_wanted.connect(self._actions["filter-help"].trigger)
        views.currentChanged.connect(self._refresh)
        # A message's Undo would be that of the typing, once the click on it had committed that.
        table.editor_opened.connect(lambda: context.results.withdraw("result"))
        views.xml.editor.opened.connect(context.results.clear)
        views.xml.deletion_requested.connect(self.rows.delete)
        views.pane.urls_entered.connect(self.additions.add)
        views.xml.view.fix_requested.connect(self.fixes.fix_one)
        views.xml.line_wanted.connect(self._actions["go-to-line"].trigger)
        views.xml.refused.connect(context.tell)
        views.xml.editor.stuck.connect(self._set_stuck)
        views.changes.save_requested.connect(self._actions["save"].trigger)
        self._bar.delete_requested.connect(lambda: self.rows.delete_chosen(ChosenRows.of(table, self._bar.reach)))

    def _connect_the_panels(self) -> None:
        docks = self._docks
        docks.toggled.connect(lambda: self._status.show_problem_counts(not docks.shows_problems))
        docks.problems.rule_chosen.connect(self.problems.choose)
        docks.problems.menu_requested.connect(self.problems.show_menu)
        docks.problems.safe_fixes_requested.connect(self._actions["fix-all"].trigger)
        docks.problems.review_requested.connect(self._actions["next-problem"].trigger)
        docks.problems.repairs_requested.connect(self._show_repairs)
        docks.files.file_chosen.connect(self.navigation.choose_file)
        docks.facets.term_chosen.connect(self.navigation.choose_term)
        docks.repairs.repair_chosen.connect(self.lines.go_to_repair)
        docks.entry.value_entered.connect(self.values.enter)
        docks.entry.fix_requested.connect(self.fixes.fix_one)
        docks.entry.rule_fix_requested.connect(self.problems.fix)
        to_the_draft = [(tr("Show It"), docks.entry.show_a_draft)]
        docks.entry.refused.connect(
            lambda text: self.context.results.post("draft", text, to_the_draft, Severity.WARNING)
        )
        docks.entry.drafts_settled.connect(lambda: self.context.results.withdraw("draft"))
        docks.entry.browser_requested.connect(self.rows.browse)
        docks.entry.xml_requested.connect(self.context.views.show_current_entry_in_xml)
        ContextMenus(self, self._actions, docks, self._bar)

    def _facts(self) -> Need:
        state, table, view = self.state, self.context.table, self.context.views.name
        arrangement, has_selection = table.rows_model.arrangement, table.selectionModel().hasSelection()
        facts = {
            Need.IDLE: not state.jobs.is_busy,
            Need.DOCUMENT: state.is_open,
            Need.FILE: state.working.source.path is not None,
            Need.SEVERAL_FILES: len(state.working.sources) > 1,
            Need.ROWS: bool(state.working.document.entries),
            Need.SELECTION: has_selection,
            Need.PAGES: arrangement.kind is Kind.URLSET,
            Need.FILE_ORDER: arrangement.shows_whole_files,
            Need.PROBLEMS: state.is_open and bool(state.problem_counts),
            Need.FINDINGS: state.working.findings is not None,
            Need.UNDO: state.stack.canUndo(),
            Need.REDO: state.stack.canRedo(),
            Need.ORIGINAL: self._has_original,
            Need.TABLE: view == "table",
            Need.TO_COPY: has_selection or view != "table",
            Need.TO_CUT: view == "xml" or (has_selection and view == "table"),
            Need.EDITABLE: state.is_open and view != "changes",
        }
        return Need(sum(need.value for need, holds in facts.items() if holds))

    def _refresh(self) -> None:
        state, context, stack = self.state, self.context, self.state.stack
        is_locked = state.jobs.is_busy or self._is_stuck
        self._actions.enable_for(self._facts())
        self._actions[f"view-{context.views.name}"].setChecked(True)
        self._bar.setVisible(context.views.name == "table")
        context.table.rows_model.is_locked = is_locked
        if is_locked == self._bar.isEnabled():
            self._lock(is_locked)
        for name, verb, text in (("undo", tr("&Undo"), stack.undoText()), ("redo", tr("&Redo"), stack.redoText())):
            self._actions[name].setText(f"{verb} {look.menu_text(shortened(text, 50))}".strip())
            self._actions[name].setToolTip(look.tooltip(f"{without_mnemonic(verb)} {text}"))
        if state.is_open:
            self._window.setWindowTitle(f"{state.working.source.name.replace('[*]', '[*][*]')}[*] – {APPLICATION}")
            self._window.setWindowModified(state.is_modified)
        elif first_view := self._window.centralWidget():
            first_view.setEnabled(not is_locked)

    def _lock(self, is_locked: bool) -> None:
        context = self.context
        self._docks.lock(is_locked)
        context.views.pane.last_line.setReadOnly(is_locked)
        for part in (self._bar, context.notices, context.results, self._actions.menus["recent"].menuAction()):
            part.setEnabled(not is_locked)

    def _set_stuck(self, is_stuck: bool) -> None:
        self._is_stuck = is_stuck
        self._refresh()

    def _show_document(self) -> None:
        self._toolbar.show()
        self._window.setCentralWidget(self._column)
        self._column.show()
        self.context.views.switch_to("table")
        self._look_for_original()

    def _show_repairs(self) -> None:
        self._docks.show(self._docks.repairs)
        self._docks.repairs.choose_the_first()

    def _look_for_original(self) -> None:
        self._has_original = any(map(originals.latest, self.state.working.paths))
        self._refresh()


def _context_for(window: QMainWindow, state: DocumentState, settings: Settings) -> CommandContext:
    lines = FileLines(state)  # first, so that it has followed each Change before any view asks it
    table = Sheet(TableModel(state))
    columns, filter_box = ColumnLayout(table, settings), FilterBox(table.rows_model)
    views = Views(table, filter_box, lines)
    return CommandContext(
        window, state, lines, views, table, columns, filter_box, Notices(), Toasts(window, views), settings
    )
