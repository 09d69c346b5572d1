"""The window of a site move."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QMainWindow, QMenu, QSizePolicy, QWidget

from editor.base.translation import tr, trn
from editor.base.words import printable, shortened
from editor.model.pages.page_names import site_name
from editor.model.severity import Severity
from editor.moves.side import Side
from editor.moves.site_move import SETTLED, SiteMove
from editor.ui.dialogs.site.logins import Logins
from editor.ui.moves.board import Board
from editor.ui.moves.candidates import CANDIDATES
from editor.ui.moves.exchange import MoveExchange
from editor.ui.moves.move_state import MoveState
from editor.ui.panels.progress_strip import ProgressStrip
from editor.ui.state.jobs import Jobs
from editor.ui.state.settings import Settings
from editor.ui.style import boxes, look, theme
from editor.ui.widgets import messages
from editor.ui.widgets.focus import WindowKeys
from editor.web.transport.site_access import SiteAccess

_Key = QKeySequence.StandardKey


class Workbench(QMainWindow):
    """One move. Newer sitemaps get a new workbench, with the same decisions."""

    other_sitemaps_wanted = Signal()
    manual_wanted = Signal()
    closed = Signal()

    def __init__(self, move: SiteMove, logins: dict[str, SiteAccess], settings: Settings) -> None:
        """It has no parent, which would keep it in front of the main window."""
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Site Move: {site}", site=site_name(move.old.site)))
        self.state, self.jobs = MoveState(self, move), Jobs(self)
        self.logins = Logins(self, self.jobs, logins)
        self.board = Board(self.state)
        self._exchange = MoveExchange(self.state, self.logins, self.board.notices, settings)
        self._finder = QLineEdit(placeholderText=tr("Find an old page"), clearButtonEnabled=True)
        self._finder.setMaximumWidth(220)
        self._finder.setAccessibleName(tr("Find an old page"))
        self._verify = look.button(tr("Verify on Site…"), self._exchange.verify)
        self._export = look.button("", self._exchange.export_redirects, "main")
        self._last_step = look.label(tr("Your decisions are kept as you make them."), wrap=False, muted=True)
        self._last_step.setIndent(theme.MARGIN)
        self._last_step.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._content = QWidget()
        boxes.stack(self._top_bar(), self.board, on=self._content).setStretchFactor(self.board, 1)
        self.setCentralWidget(self._content)
        self.statusBar().addWidget(ProgressStrip(self.jobs))
        self.statusBar().addWidget(self._last_step, 1)
        self._for_a_page: list[QAction] = []
        self._for_redirects: list[QAction] = []
        self._add_the_menus()
        self._connect()
        self.setMinimumSize(860, 480)
        look.resize_within_screen(self, QSize(1360, 840))
        self._show_the_facts()
        self._tell_what_to_know_first()
        self.board.pages.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.jobs.drop()
        question, close = tr("Your last decisions could not be kept."), tr("Close Anyway")
        advice = tr("To keep them, export the redirects as a table of from and to. That can be imported again.")
        if self.state.keep() or messages.ask(self, question, advice, [close, messages.CANCEL], is_risky=True) == close:
            self.state.stack.blockSignals(True)  # it signals while it is destroyed
            self.closed.emit()
        else:
            event.ignore()

    def _top_bar(self) -> QWidget:
        move, bar = self.state.move, look.frame("bar")
        sides = look.label(f"{_described(move.old)}   →   {_described(move.new)}", wrap=False, muted=True)
        sides.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        title = look.label(tr("Site move"), wrap=False, bold=True, scale=1.15)
        margins = (theme.MARGIN + 2, 4, theme.MARGIN, theme.GAP)
        row = boxes.row(title, sides, self._finder, self._verify, self._export, on=bar, margins=margins)
        row.insertSpacing(1, theme.GAP)
        row.setStretchFactor(sides, 1)
        return bar

    def _add_the_menus(self) -> None:
        state, board, exchange = self.state, self.board, self._exchange
        file, edit, page, help_menu = map(self.menuBar().addMenu, (tr("&File"), tr("&Edit"), tr("&Page"), tr("&Help")))
        _add(file, tr("Pair &Newer Sitemaps…"), self.other_sitemaps_wanted.emit, "Ctrl+O")
        _add(file, tr("&Import Decisions…"), exchange.import_decisions, "Ctrl+I")
        file.addSeparator()
        _add(file, tr("&Export Redirects…"), exchange.export_redirects, "Ctrl+E")
        self._for_redirects = [
            _add(file, tr("Export the Sitemap of &Old URLs…"), exchange.export_the_old_urls),
            _add(file, tr("&Verify on Site…"), exchange.verify, "F5"),
        ]
        file.addSeparator()
        _add(file, tr("C&lose Window"), self.close, _Key.Close)
        self._undo = _add(edit, tr("&Undo"), self._undo_a_step, _Key.Undo)
        self._redo = _add(edit, tr("&Redo"), state.stack.redo, "Ctrl+Y", "Ctrl+Shift+Z")
        edit.addSeparator()
        _add(edit, tr("&Find an Old Page"), self._finder.setFocus, _Key.Find)
        self._for_a_page = [
            _add(page, tr("&Accept") + "\tEnter", lambda: state.accept(board.pages.chosen)),
            *(
                _add(
                    page,
                    tr("Choose Candidate &{number}", number=n + 1),
                    partial(board.candidates.choose, n),
                    str(n + 1),
                )
                for n in range(CANDIDATES)
            ),
            _add(page, tr("&Search the New Pages"), board.candidates.field.setFocus, "/"),
            _add(page, tr("&Gone for Good"), lambda: state.mark_as_gone(board.pages.chosen), "G"),
            _add(page, tr("&Leave Alone"), lambda: state.leave_alone(board.pages.chosen), "L"),
            _add(page, tr("&Take the Decision Back"), lambda: state.reopen(board.pages.chosen), "Backspace"),
        ]
        for action in self._for_a_page:
            action.setAutoRepeat(False)
        _add(help_menu, tr("&Manual"), self.manual_wanted.emit, "F1")

    def _connect(self) -> None:
        self._finder.textEdited.connect(self.board.find_pages)
        self._finder.returnPressed.connect(self.board.pages.setFocus)
        WindowKeys(self._finder)
        escape = QShortcut(_Key.Cancel, self._finder, self.board.end_the_search)
        escape.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.board.search_ended.connect(self._finder.clear)
        self.board.chosen_changed.connect(self._show_the_facts)
        self.state.stack.indexChanged.connect(self._tell_of_the_step)
        self.state.not_kept.connect(lambda text: self.board.notices.post("kept", text, severity=Severity.ERROR))
        self.jobs.busy_changed.connect(self._lock)

    def _lock(self, is_busy: bool) -> None:
        """A job reads the move without a copy."""
        self._content.setEnabled(not is_busy)
        self.menuBar().setEnabled(not is_busy)
        self._last_step.setVisible(not is_busy)
        if not is_busy:
            self.board.pages.setFocus()

    def _undo_a_step(self) -> None:
        self.state.stack.undo()
        self._last_step.setText(tr("Undone: {step}", step=printable(self.state.stack.redoText())))

    def _tell_of_the_step(self) -> None:
        self._last_step.setText(printable(self.state.stack.undoText()))
        self._show_the_facts()

    def _show_the_facts(self) -> None:
        counts = self.state.move.counts
        settled = sum(counts[state] for state in SETTLED)
        self._export.setText(trn("Export {count} Redirect…", "Export {count} Redirects…", settled))
        self._verify.setEnabled(bool(settled))
        for action in self._for_redirects:
            action.setEnabled(bool(settled))
        has_a_page = bool(self.board.pages.chosen)
        for action in self._for_a_page:
            action.setEnabled(has_a_page)
        self._undo.setEnabled(self.state.stack.canUndo())
        self._redo.setEnabled(self.state.stack.canRedo())

    def _tell_what_to_know_first(self) -> None:
        if text := self.state.move.about_lost_choices():
            self.board.notices.post("result", text, severity=Severity.WARNING)
        new = self.state.move.new
        if new.staging:
            text = tr(
                "{staging} is taken for a staging site, whose pages will be on {site}.",
                staging=new.staging,
                site=new.site,
            )
            self.board.notices.post("staging", text, [(tr("Change…"), self.other_sitemaps_wanted.emit)])


def _add(menu: QMenu, text: str, act: Callable[[], object], *keys: str | QKeySequence.StandardKey) -> QAction:
    action = menu.addAction(text)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.triggered.connect(lambda: act())
    return action


def _described(side: Side) -> str:
    name = printable(shortened(side.name, 40))
    return trn("{name}, {count} URL", "{name}, {count} URLs", len(side.urls), name=name)
