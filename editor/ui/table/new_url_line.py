"""The line in which a new URL is typed. It is no row yet, so leaving it empty leaves nothing behind."""

from enum import Enum, auto

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QComboBox

from editor.ui.style import look, theme
from editor.ui.widgets.focus import has_moved_on, is_enter
from editor.ui.widgets.value_editors import TextEditor

_BEGINNINGS = ("", "http://", "https://")


class Ending(Enum):
    """How the typing ended, and so where the cursor goes."""

    ENTER = auto()
    TAB = auto()
    ELSEWHERE = auto()  # the user has clicked something else


class NewUrlLine(TextEditor):
    """Takes a path, a URL or many pasted lines."""

    entered = Signal(str, Ending)
    left = Signal()  # by a key, with nothing typed

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedHeight(theme.row_height())
        look.styled(self, "quiet")
        self.textEdited.connect(self._take_many_lines)

    def finish(self, ending: Ending = Ending.ELSEWHERE) -> bool:
        """Clears the line and emits its text, if any. Returns whether anything was typed."""
        text = self.text().strip()
        self.clear()
        self.setModified(False)
        if text not in _BEGINNINGS:
            self.entered.emit(text, ending)
        return text not in _BEGINNINGS

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pasted = QApplication.clipboard().text().strip() if event.matches(QKeySequence.StandardKey.Paste) else ""
        if _is_many(pasted):  # a line edit would take long to lay them out
            self.finish()
            self.entered.emit(pasted, Ending.ENTER)
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
            self.left.emit()
        elif event.key() == Qt.Key.Key_Up:
            self.finish()
            self.left.emit()
        elif is_enter(event):
            self.finish(Ending.ENTER)  # an empty line keeps the cursor, or the next URL would overwrite a row's
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return (forward and self.finish(Ending.TAB)) or super().focusNextPrevChild(forward)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if has_moved_on(event):  # later, so that the click that took the focus still finds the rows as they were
            QTimer.singleShot(0, self, self._finish_if_left)

    def _finish_if_left(self) -> None:
        is_choosing_a_file = isinstance(QApplication.focusWidget(), QComboBox) or QApplication.activePopupWidget()
        if not self.hasFocus() and not is_choosing_a_file:
            self.finish()

    def _take_many_lines(self) -> None:
        if _is_many(self.text().strip()):
            self.finish(Ending.ENTER)


def _is_many(text: str) -> bool:
    return "\n" in text or "\t" in text
