"""The search field above the table. Terms that were added by a click appear in it as chips."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QLineEdit

from editor.base.translation import tr
from editor.base.words import printable, shortened
from editor.checks.rule_list import RULES_BY_NAME
from editor.model.change import Change
from editor.model.severity import Severity
from editor.query import filter_text
from editor.ui.panels.search.chips import OFFERED_TERMS, chip_text
from editor.ui.panels.search.completer import TermCompleter
from editor.ui.style import boxes, look
from editor.ui.table.model import TableModel
from editor.ui.table.tab_words import TABS
from editor.ui.widgets.focus import WindowKeys, is_enter
from editor.ui.widgets.messages import popup_menu

_TYPING_PAUSE, _MISTAKE_PAUSE = 150, 1200
_LONGEST_CHIP = 34


class FilterBox(QFrame):
    """Holds the table's filter: chips, and typed text. It completes terms, and explains a mistake."""

    changed = Signal()
    finished = Signal()  # the user wants to go on in the table
    help_wanted = Signal()
    list_wanted = Signal()

    def __init__(self, model: TableModel) -> None:
        super().__init__()
        look.styled(self, "field")
        self._model = model
        self._chips: list[str] = []
        self._is_writing = False
        self._is_finishing = False  # Enter was pressed, and the matching rows are not there yet
        self.field = look.styled(QLineEdit(placeholderText=tr("Search URLs"), clearButtonEnabled=True), "bare")
        self.field.setAccessibleName(tr("Filter"))
        for clear in self.field.findChildren(QAction):
            clear.setIcon(look.icon("close", "muted"))
        self.field.installEventFilter(self)
        WindowKeys(self.field)  # Undo applies to the document, even in this field
        self._completer = TermCompleter(self.field)
        self._chip_row = boxes.row(gap=4)
        more = look.link(tr("+ Filter"), lambda: self._offer_terms(more.mapToGlobal(more.rect().bottomLeft())))
        icon = look.IconLabel(look.icon("search", "muted"), 14)
        row = boxes.row(icon, self._chip_row, self.field, more, on=self, margins=(9, 2, 8, 2), gap=4)
        row.setStretchFactor(self.field, 1)
        self.setFocusProxy(self.field)
        self.mistake, self._said = look.styled(QFrame(), "toast", tint=Severity.WARNING), look.label()
        boxes.row(self._said, on=self.mistake, margins=(8, 5, 8, 5))
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._mistake_timer = QTimer(self, singleShot=True, interval=_MISTAKE_PAUSE)
        self._timer.timeout.connect(self._apply)
        self._mistake_timer.timeout.connect(self._show_mistake)
        self.field.textChanged.connect(self._on_typing)
        model.refused.connect(self._note_mistake)
        model.cancelled.connect(self._show_the_filter_in_force)
        model.tab_changed.connect(self._follow_the_tab)
        model.rearranged.connect(self._go_on_once_found)
        model.state.opened.connect(lambda: self.write(""))
        model.state.changed.connect(self._follow_problems)
        model.state.rechecked.connect(self._follow_problems)

    def text(self) -> str:
        return " ".join([*self._chips, self.field.text()]).strip()

    def write(self, text: str) -> None:
        """Sets the filter and applies it before returning, for a command that needs the matching rows."""
        self._show(text)
        self._apply(in_place=True)

    def request(self, text: str) -> None:
        """Sets the filter after a click. In a large sitemap a job applies it, so the rows come later."""
        self._model.about_to_rearrange.emit()
        self._show(text)
        self._apply()

    def toggle(self, term: str) -> None:
        self.request(filter_text.toggled(self.text(), term))

    def finish_typing(self) -> None:
        """Applies a typed filter without waiting for the pause, so that a command gets the matching rows."""
        if self._timer.isActive():
            self._apply(in_place=True)

    def eventFilter(self, _field: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent):
            look.styled(self, focused=event.type() is QEvent.Type.FocusIn)
        return event.type() is QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self._takes(event)

    def _takes(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Backspace and self._chips and not self.field.text():
            self.toggle(self._chips[-1])
        elif event.matches(QKeySequence.StandardKey.Paste) and "\n" in QGuiApplication.clipboard().text().strip():
            self.list_wanted.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.write("")
            self.finished.emit()
        elif is_enter(event) or event.key() == Qt.Key.Key_Down:
            self._is_finishing = True
            self._apply()
            self._show_mistake()
        else:
            return False
        return True

    def _apply(self, *, in_place: bool = False) -> None:
        self._timer.stop()
        needs_a_job = self._model.is_large and not in_place
        if needs_a_job and self._model.state.jobs.is_busy:
            self._timer.start()  # to try again, since only one job runs at a time
            return
        new_filter, mistake = filter_text.sound_part(self.text())
        self._note_mistake(mistake)
        if needs_a_job:
            self._model.filter_in_a_job(new_filter)
        else:
            self._model.filter_in_place(new_filter)
        self.changed.emit()

    def _go_on_once_found(self) -> None:
        """Until then the keys stay in the field, since the table's rows are not those that they are meant for."""
        if self._is_finishing and not self._timer.isActive():
            self._is_finishing = False
            if self._model.rowCount() and self.field.hasFocus():
                self.finished.emit()

    def _show(self, text: str) -> None:
        terms = filter_text.terms_of(text)
        self._show_chips([term for term in terms if chip_text(term)])
        self._is_writing = True
        self.field.setText(" ".join(term for term in terms if not chip_text(term)))
        self._is_writing = False

    def _show_the_filter_in_force(self) -> None:
        self._timer.stop()
        self._show(self._model.arrangement.filter.text)
        self.changed.emit()

    def _follow_the_tab(self) -> None:
        tab = TABS.get(self._model.tab)
        self.field.setPlaceholderText(tab.search if tab else tr("Search URLs"))
        self._show_the_filter_in_force()

    def _show_chips(self, terms: list[str]) -> None:
        if terms == self._chips:
            return
        self._chips = terms
        boxes.empty(self._chip_row)
        for term in terms:
            text = printable(chip_text(term) or term)
            chip = look.tool_button(look.menu_text(shortened(text, _LONGEST_CHIP)), "chip")
            chip.setIcon(look.icon("close", "accent"))
            chip.setIconSize(QSize(12, 12))
            chip.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            chip.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # which puts the cross after the text
            chip.setAccessibleName(tr("Remove the filter “{filter}”", filter=text))
            chip.setToolTip(look.tooltip(term))
            chip.setMinimumWidth(40)
            chip.clicked.connect(lambda _=False, term=term: self.toggle(term))
            self._chip_row.addWidget(chip)

    def _offer_terms(self, point: QPoint) -> None:
        menu = popup_menu(self)
        for term in OFFERED_TERMS:
            action = menu.addAction(chip_text(term) or term, partial(self.toggle, term))
            action.setCheckable(True)
            action.setChecked(filter_text.has_term(self.text(), term))
        menu.addSeparator()
        menu.addAction(tr("From a List of URLs…"), self.list_wanted.emit)
        menu.addAction(tr("All Filter Terms"), self.help_wanted.emit)
        menu.popup(point - QPoint(menu.sizeHint().width() // 2, 0))

    def _note_mistake(self, mistake: str) -> None:
        self._said.setText(mistake and tr("{mistake} That term is left out for now.", mistake=mistake))
        self.mistake.hide()
        self._mistake_timer.start()

    def _show_mistake(self) -> None:
        """Shows the filter's mistake in a floating box, so that the table doesn't shift."""
        if self._said.text() and (page := self.parentWidget()):
            self.mistake.setParent(page)
            self.mistake.setGeometry(
                self.x(), self.geometry().bottom() + 3, self.width(), self.mistake.heightForWidth(self.width())
            )
            self.mistake.show()

    def _on_typing(self) -> None:
        self._is_finishing = False
        if self._is_writing:
            return
        if self._model.is_large or "regex:" in self.text():
            self._timer.start()
        else:
            self._apply()

    def _follow_problems(self, change: Change | None = None) -> None:
        """Reapplies a `rule:` filter after a bulk edit, and removes it when the rule has no problems left.

        Other filters are not reapplied, so that edited rows stay in view.
        """
        rule = RULES_BY_NAME.get(filter_text.value_of(self.text(), "rule") or "")
        if rule and rule not in self._model.state.problem_counts:
            self.write(filter_text.without_key(self.text(), "rule"))
        elif rule and change and change.size > 1:
            self._apply(in_place=True)
