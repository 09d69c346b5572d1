"""What a window shows and does once it has a document."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget
from shiboken6 import isValid

from editor.base.translation import tr, without_mnemonic
from editor.base.words import shortened
from editor.files import originals
from editor.model.pages.page_names import site_name
from editor.model.protocol import Kind
from editor.model.severity import Severity
from editor.ui.commands.context import CommandContext
from editor.ui.commands.edit_reports import EditReports
from editor.ui.commands.link_offer import LinkOffer
from editor.ui.panels.bulk_bar import BulkBar
from editor.ui.panels.docks import Docks
from editor.ui.panels.search.filter_box import FilterBox
from editor.ui.panels.status_bar import StatusBar
from editor.ui.panels.views import Views
from editor.ui.state.background_scan import BackgroundScan
from editor.ui.state.document_state import DocumentState
from editor.ui.state.file_lines import FileLines
from editor.ui.state.memory_state import MemoryState
from editor.ui.state.recovery import Recovery
from editor.ui.state.settings import Settings
from editor.ui.style import boxes, look
from editor.ui.table.column_layout import ColumnLayout
from editor.ui.table.editable_table import EditableTable
from editor.ui.table.model import TableModel
from editor.ui.widgets.messages import APPLICATION
from editor.ui.widgets.notices import Notices, Toasts
from editor.ui.window.actions import Actions, Need
from editor.ui.window.command_groups import CommandGroups
from editor.ui.window.context_menus import ContextMenus
from editor.ui.window.file_notices import FileNotices
from editor.ui.window.main_toolbar import MainToolBar
from editor.ui.window.memory_notices import MemoryNotices

if TYPE_CHECKING:
    from editor.ui.source.changes.changes_page import ChangesPage
    from editor.ui.source.changes.kept_page import KeptPage
    from editor.ui.source.xml_page import XmlPage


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
        self._bar = BulkBar(context.table)
        self.commands = CommandGroups(context, self._docks, self._bar)
        self._menus = ContextMenus(context, self.commands, actions, self._docks, self._bar, self.finish_editing)
        self._has_original = self._is_stuck = False
        self._focus_before_the_lock: QWidget | None = None
        self._compose()
        self._connect_the_state()
        self._connect_the_views()
        self._connect_the_panels()

    def finish_editing(self) -> bool:
        """Commits whatever is being typed. Returns False if typed XML has a mistake."""
        QApplication.inputMethod().commit()  # the syllable that is being composed
        self._docks.entry.finish_editing()
        self.context.filter_box.finish_typing()
        return self.context.views.finish_editing()

    def shut_down(self) -> None:
        if self.state.is_open:
            self._docks.store()
            self.context.columns.store_widths()
        self.context.memory.finish()
        for scan in self._window.findChildren(BackgroundScan):
            scan.stop()
        self.commands.web.shut_down()
        self.recovery.discard()
        self.state.stack.blockSignals(True)  # it signals as it is destroyed, when its listeners are gone

    def _compose(self) -> None:
        context, window, view = self.context, self._window, self._actions.menus["view"]
        view.addActions(list(self._docks.toggles.values()))
        view.addSeparator()
        columns = view.addMenu(tr("&Columns"))
        columns.aboutToShow.connect(lambda: context.columns.fill_menu(columns))
        context.columns.fill_menu(columns)
        view.addAction(context.columns.decoded_toggle)
        self._toolbar = MainToolBar(self._actions, self._docks.entry_toggle, context.lines)
        window.addToolBar(self._toolbar)
        self._toolbar.hide()
        self._column = QWidget(window)
        self._column.hide()
        layout = boxes.stack(context.views, context.notices, *self.commands.web.strips, self._bar, on=self._column)
        layout.setStretch(0, 1)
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
        memory_notices = MemoryNotices(context, self.commands)
        FileNotices(context, self.recovery, memory_notices.tell_of_a_change_on_disk, self._show_repairs)
        EditReports(context)
        LinkOffer(context)

    def _connect_the_views(self) -> None:
        """A command is reached through a lambda, so that its group is not made before it is needed."""
        context, commands, table, views = self.context, self.commands, self.context.table, self.context.views
        table.selection_changed.connect(self._refresh)
        table.rows_model.about_to_rearrange.connect(self._docks.entry.finish_editing)
        table.rows_model.about_to_rearrange.connect(views.finish_editing)
        table.value_entered.connect(lambda rows, field, value: commands.values.enter(rows, field, value))
        table.detail_entered.connect(lambda places, column, text: commands.item_cells.enter(places, column, text))
        table.file_chosen.connect(lambda rows, name: commands.values.move_to_file(rows, name))
        table.fill_handle.filled.connect(lambda fill: commands.cells.fill(fill))
        table.row_header.dropped.connect(lambda place: commands.rows.drop(place))
        context.filter_box.list_wanted.connect(self._actions["url-list"].trigger)
        context.filter_box.help_wanted.connect(self._actions["filter-help"].trigger)
        views.currentChanged.connect(self._refresh)
        # Clicking a message's Undo would first commit the typing, and then undo that instead.
        table.editor_opened.connect(lambda: context.results.withdraw("result"))
        views.pane.urls_entered.connect(lambda urls: commands.add_typed(urls))
        views.xml_made.connect(self._connect_the_xml)
        views.changes_made.connect(self._connect_the_changes)
        self._bar.delete_requested.connect(lambda: commands.delete_chosen(self._bar.reach))
        self._bar.replace_requested.connect(self._actions["replace"].trigger)
        self._bar.link_requested.connect(self._actions["generate-alternates"].trigger)

    def _connect_the_xml(self, xml: "XmlPage") -> None:
        xml.editor.opened.connect(self.context.results.clear)
        xml.editor.stuck.connect(self._set_stuck)
        xml.deletion_requested.connect(lambda: self.commands.rows.delete())
        xml.view.fix_requested.connect(lambda request: self.commands.fixes.fix_one(request))
        xml.view.menu_opening.connect(self._menus.fill_for_xml)
        xml.line_wanted.connect(self._actions["go-to-line"].trigger)
        xml.refused.connect(self.context.tell)

    def _connect_the_changes(self, page: "ChangesPage") -> None:
        page.comparison.save_requested.connect(self._actions["save"].trigger)
        page.comparison.restore_requested.connect(lambda other: self.commands.restore(other))
        page.live_requested.connect(lambda: self.commands.web.download.compare_with_the_live_sitemap())
        page.kept_made.connect(self._connect_the_kept_edits)

    def _connect_the_kept_edits(self, page: "KeptPage") -> None:
        commands = self.commands.kept
        page.put_back_requested.connect(commands.put_back)
        page.save_requested.connect(self._actions["save"].trigger)
        page.keep_requested.connect(commands.keep_this_file)
        page.export_requested.connect(commands.export)
        page.switch_requested.connect(commands.switch)
        page.change_requested.connect(commands.change)
        page.forget_requested.connect(commands.forget)

    def _connect_the_panels(self) -> None:
        docks, commands = self._docks, self.commands
        docks.toggled.connect(lambda: self._status.show_problem_counts(not docks.shows_problems))
        docks.problems.rule_chosen.connect(lambda rule: commands.problems.choose(rule))
        docks.problems.menu_requested.connect(lambda rule, point: commands.problems.show_menu(rule, point))
        docks.problems.safe_fixes_requested.connect(self._actions["fix-all"].trigger)
        docks.problems.review_requested.connect(self._actions["next-problem"].trigger)
        docks.problems.repairs_requested.connect(self._show_repairs)
        docks.files.file_chosen.connect(lambda file: commands.navigation.choose_file(file))
        table = self.context.table
        table.row_header.dragged_outside.connect(docks.files.aim_at)
        table.row_header.dropped_outside.connect(docks.files.drop_at)
        docks.files.new_file_requested.connect(lambda: commands.index_files.add())
        docks.files.menu_requested.connect(lambda file, point: commands.index_files.show_menu(file, point))
        docks.files.pages_dropped.connect(lambda name: commands.values.move_to_file(table.selected_rows(), name))
        docks.facets.term_chosen.connect(lambda term: commands.navigation.choose_term(term))
        docks.repair_chosen.connect(lambda file, repair: commands.lines.go_to_repair(file, repair))
        docks.entry.value_entered.connect(lambda rows, field, value: commands.values.enter(rows, field, value))
        docks.entry.detail_entered.connect(lambda *entered: commands.item_cells.enter_in_a_form(*entered))
        docks.entry.item_requested.connect(lambda row, name: commands.items.add_to(row, name))
        docks.entry.fix_requested.connect(lambda request: commands.fixes.fix_one(request))
        docks.entry.rule_fix_requested.connect(lambda rule: commands.problems.fix(rule))
        to_the_draft = [(tr("Show It"), docks.entry.show_a_draft)]
        docks.entry.refused.connect(
            lambda text: self.context.results.post("draft", text, to_the_draft, Severity.WARNING)
        )
        docks.entry.drafts_settled.connect(lambda: self.context.results.withdraw("draft"))
        docks.entry.browser_requested.connect(lambda: commands.rows.browse())
        docks.entry.xml_requested.connect(self.context.views.show_current_entry_in_xml)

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
            Need.WHOLE_PAGES: not arrangement.grid or view != "table",
            Need.FILE_ORDER: arrangement.shows_whole_files,
            Need.PROBLEMS: state.is_open and bool(state.problem_counts),
            Need.FINDINGS: state.working.crawl is not None,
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
            name, site = (text.replace("[*]", "[*][*]") for text in (state.working.source.name, self._site_name()))
            self._window.setWindowTitle(" – ".join(filter(None, [f"{name}[*]", site, APPLICATION])))
            self._window.setWindowModified(state.is_modified)
        elif first_view := self._window.centralWidget():
            first_view.setEnabled(not is_locked)

    def _site_name(self) -> str:
        return site_name(self.state.working.site or self.context.memory.on_disk.site)

    def _lock(self, is_locked: bool) -> None:
        """A part that is disabled loses the keyboard's focus, so it gets that back afterwards."""
        context, focused = self.context, QApplication.focusWidget()
        self._docks.lock(is_locked)
        context.views.pane.last_line.setReadOnly(is_locked)
        for part in (self._bar, context.notices, context.results, self._actions.menus["recent"].menuAction()):
            part.setEnabled(not is_locked)
        if is_locked and focused and not focused.isEnabled():
            self._focus_before_the_lock = focused
        elif (before := self._focus_before_the_lock) and not is_locked:
            self._focus_before_the_lock = None
            if isValid(before) and before.isVisible() and not QApplication.focusWidget():
                before.setFocus()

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
        self._docks.show(self._docks.bottom.repairs)
        self._docks.bottom.repairs.choose_the_first()

    def _look_for_original(self) -> None:
        self._has_original = any(map(originals.latest, self.state.working.paths))
        self._refresh()


def _context_for(window: QMainWindow, state: DocumentState, settings: Settings) -> CommandContext:
    lines = FileLines(state)  # first, so that it has followed each Change before any view asks it
    table = EditableTable(TableModel(state))
    columns, filter_box = ColumnLayout(table, settings), FilterBox(table.rows_model)
    memory = MemoryState(state)
    views = Views(table, filter_box, lines, memory)
    return CommandContext(
        window, state, lines, memory, views, table, columns, filter_box, Notices(), Toasts(window, views), settings
    )
