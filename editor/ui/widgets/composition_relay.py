"""Lets an input method finish its word in an editor that its first letter opened."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QWidget

_PAUSE = 300  # milliseconds. In Korean, the key that ends one syllable begins the next.
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class CompositionRelay(QObject):
    """Forwards composed text to an editor while the view keeps the focus. Moving it would split the syllable."""

    abandoned = Signal()  # the focus went elsewhere before the editor had it

    def __init__(self, view: QAbstractScrollArea) -> None:
        super().__init__(view)
        self._view = view
        self._editor: QWidget | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._hand_over)

    def hold(self, editor: QWidget) -> None:
        """Keeps the focus from the editor until composing ends. Call it before the editor is given the focus."""
        self._editor = editor
        editor.setEnabled(False)  # so that it refuses the focus
        for watched in (editor, self._view, self._view.viewport()):
            watched.installEventFilter(self)

    def release(self) -> None:
        editor, self._editor = self._editor, None
        self._pause.stop()
        if editor:
            editor.setEnabled(True)
            for watched in (editor, self._view, self._view.viewport()):
                watched.removeEventFilter(self)

    def pass_on(self, event: QInputMethodEvent) -> None:
        if event.preeditString():
            self._pause.stop()
        else:
            self._pause.start()
        if self._editor:
            self._editor.setEnabled(True)
            QApplication.sendEvent(_input_of(self._editor), event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        editor, kind = self._editor, event.type()
        if editor is None or watched is editor:
            if kind is QEvent.Type.Hide:
                self.release()
        elif isinstance(event, QInputMethodEvent):
            self.pass_on(event)
            return True
        elif kind is QEvent.Type.ShortcutOverride:
            return _input_of(editor).event(event)
        elif isinstance(event, QKeyEvent) and kind is QEvent.Type.KeyPress:
            if event.key() not in _MODIFIERS:  # a double consonant takes Shift
                self._hand_over()
                QApplication.sendEvent(_input_of(editor), event)
            return True
        elif kind is QEvent.Type.MouseButtonPress:
            self._hand_over()
            self._view.setFocus()  # so that the editor is left as by any other click
        elif kind is QEvent.Type.FocusOut:
            self.release()
            if not editor.hasFocus():
                self.abandoned.emit()
        return False

    def _hand_over(self) -> None:
        if editor := self._editor:
            QApplication.inputMethod().commit()
            self.release()
            editor.setFocus()


def _input_of(editor: QWidget) -> QWidget:
    return editor.focusProxy() or editor
