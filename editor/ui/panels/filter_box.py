"""The box that filters the table. It completes terms, and explains a mistake in place."""

from PySide6.QtCore import QEvent, QStringListModel, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLabel, QLineEdit

from editor.base.errors import SitemapError
from editor.checks.rule_list import RULES_BY_NAME
from editor.model.change import Change
from editor.model.severity import Severity
from editor.query import filter_text
from editor.ui.table.table_model import TableModel
from editor.ui.widgets import look

_WINDOW_KEYS = (Qt.Key.Key_Z, Qt.Key.Key_Y, Qt.Key.Key_E, Qt.Key.Key_H)
_TYPING_PAUSE = 150
_INSTANT_ROWS = 100_000  # up to here, filtering on every key is quicker than typing


class TermCompleter(QCompleter):
    """Completes the last term of a filter."""

    def __init__(self, box: QLineEdit) -> None:
        super().__init__(box)
        self._box = box
        self.setModel(QStringListModel(filter_text.completions(), self))
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setWidget(box)
        self.activated[str].connect(self._insert)  # type: ignore[index]
        box.textEdited.connect(self._offer)

    def _last_term(self) -> str:
        return self._box.text().rpartition(" ")[2].removeprefix("-")

    def _offer(self) -> None:
        term = self._last_term()
        self.setCompletionPrefix(term)
        if len(term) > 1 and self.completionCount() and self.currentCompletion() != term:
            self.complete()
        elif popup := self.popup():
            popup.hide()

    def _insert(self, completion: str) -> None:
        self._box.setText(self._box.text().removesuffix(self._last_term()) + completion)


class FilterBox(QLineEdit):
    """The field in which the table's filter is typed."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(placeholderText="Filter: text, path:/blog/*, priority<0.5 …", clearButtonEnabled=True)
        self.setAccessibleName("Filter")
        self._model = model
        self.mistake: QLabel = look.label()
        self.mistake.setStyleSheet(f"background: {look.css(look.tint(Severity.WARNING))}; padding: 5px 8px")
        self.mistake.hide()
        self.addAction(look.icon("filter"), QLineEdit.ActionPosition.LeadingPosition)
        self._completer = TermCompleter(self)
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._timer.timeout.connect(self.apply)
        self.textChanged.connect(self._on_typing)
        self.returnPressed.connect(self.apply)
        model.state.opened.connect(self.clear)
        model.state.changed.connect(self._follow_problems)
        model.state.rechecked.connect(self._follow_problems)

    def write(self, text: str) -> None:
        self.setText(text)
        if self._timer.isActive():
            self.apply()

    def apply(self) -> None:
        self._timer.stop()
        sound, mistake = filter_text.sound_part(self.text())
        try:
            self._model.set_filter(sound)
        except SitemapError as refusal:
            mistake = str(refusal)
        self.mistake.setText(mistake and f"{mistake} That term is left out for now.")
        self.mistake.setVisible(bool(self.mistake.text()))

    def event(self, event: QEvent) -> bool:
        """Undo means the document's, wherever the cursor is; and a line edit would keep Ctrl+E and others too."""
        is_override = event.type() is QEvent.Type.ShortcutOverride
        if (
            is_override
            and isinstance(event, QKeyEvent)
            and event.key() in _WINDOW_KEYS
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._completer.popup()
        if popup and popup.isVisible() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            event.ignore()  # the completer takes it
        elif event.key() == Qt.Key.Key_Escape:
            self.write("")
        else:
            super().keyPressEvent(event)

    def _on_typing(self) -> None:
        if len(self._model.state.working.document.entries) > _INSTANT_ROWS or "regex:" in self.text():
            self._timer.start()
        else:
            self.apply()

    def _follow_problems(self, change: Change | None = None) -> None:
        """Edited rows stay in view. But one rule's rows follow a bulk fix, and end with its last problem."""
        key, _, name = self.text().partition(":")
        if key == "rule" and name in RULES_BY_NAME:
            if RULES_BY_NAME[name] not in self._model.state.working.checker.counts():
                self.write("")
            elif change and change.size > 1:
                self.apply()
