"""A small editor for one excerpt of XML."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QSyntaxHighlighter, QTextCursor, QTextFormat, QTextOption
from PySide6.QtWidgets import QApplication, QFrame, QMenuBar, QPlainTextEdit, QTextEdit, QWidget

from editor.base.translation import tr
from editor.model.severity import Severity
from editor.operations.file.typed_xml import XmlMistake
from editor.ui.source.code_line import ink_format, tokens_of, utf16_length
from editor.ui.source.tag_completer import TagCompleter
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.focus import is_enter

_KEPT_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


class XmlEditor(QFrame):
    """A text box with Apply and Cancel. A mistake is shown below the text, which stays as typed."""

    applied = Signal()
    cancelled = Signal()
    left = Signal(QWidget)  # the focus moved to this widget of the same window
    grown = Signal()  # or shrunk

    def __init__(self, name: str) -> None:
        super().__init__()
        look.styled(self, "editor")
        self.box = _Box(name, self.applied.emit, self.cancelled.emit)
        self._mistake = look.styled(look.label(), severity=Severity.ERROR)
        self._opened_with = ""
        apply = look.button(tr("Apply"), self.applied.emit, "main")
        cancel = look.button(tr("Cancel"), self.cancelled.emit)
        apply.setToolTip(QKeySequence("Ctrl+Return").toString(QKeySequence.SequenceFormat.NativeText))
        cancel.setToolTip(QKeySequence("Esc").toString(QKeySequence.SequenceFormat.NativeText))
        self._buttons = boxes.row(apply, cancel, None, margins=(4, 0, 4, 0), gap=6)
        self._mistake.setContentsMargins(4, 0, 4, 0)
        self._mistake.hide()
        boxes.stack(self.box, self._mistake, self._buttons, on=self, margins=(2, 2, 2, 6), gap=4)
        self.setFocusProxy(self.box)
        self.box.document().documentLayout().documentSizeChanged.connect(lambda: self.grown.emit())
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._notice_leaving)

    @property
    def text(self) -> str:
        return self.box.document().toRawText().replace("\u2029", "\n")

    @property
    def is_edited(self) -> bool:
        return self.text != self._opened_with

    @property
    def mistake(self) -> str:
        return self._mistake.text()

    def open(self, text: str, draft: str | None = None) -> None:
        self.box.setPlainText(text.replace("\r\n", "\n"))
        self._opened_with = self.text
        if draft is not None:
            self.box.setPlainText(draft)
        self.show_mistake(None)

    def select(self, before_start: str, before_end: str) -> None:
        """Selects a span. Each of its ends is given as the text before that end."""
        cursor = self.box.textCursor()
        for before, mode in ((before_start, cursor.MoveMode.MoveAnchor), (before_end, cursor.MoveMode.KeepAnchor)):
            cursor.setPosition(utf16_length(before.replace("\r\n", "\n").removesuffix("\r")), mode)
        self.box.setTextCursor(cursor)

    def show_mistake(self, mistake: XmlMistake | None) -> None:
        self._mistake.setText(str(mistake or ""))
        self._mistake.setVisible(mistake is not None)
        self.box.setAccessibleDescription(self._mistake.text())
        look.styled(self, severity=mistake and Severity.ERROR)
        marks = []
        if mistake:
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor = QTextCursor(self.box.document().findBlockByNumber(mistake.line - 1))
            mark.format.setBackground(theme.colours().error_tint)
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.box.setExtraSelections(marks)
        self.grown.emit()

    def wanted_height(self) -> int:
        document, layout = self.box.document(), self.box.document().documentLayout()
        blocks = map(document.findBlockByNumber, range(min(document.blockCount(), 200)))
        text = sum(layout.blockBoundingRect(block).height() for block in blocks) + 2 * document.documentMargin()
        mistake = self._mistake.heightForWidth(self.width() - 8) + 4 if self._mistake.text() else 0
        return math.ceil(text) + mistake + self._buttons.sizeHint().height() + 20

    def _notice_leaving(self, old: QWidget | None, new: QWidget | None) -> None:
        """Emits `left` when the focus moves to another widget, but not to the menus or another program."""
        is_elsewhere = new and new.window() is self.window() and not isinstance(new, QMenuBar)
        if old and new and self.isAncestorOf(old) and is_elsewhere and not self.isAncestorOf(new):
            self.left.emit(new)


class _Box(QPlainTextEdit):
    def __init__(self, name: str, apply: Callable[[], object], cancel: Callable[[], object]) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setFont(theme.code_font())
        self.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)
        self.setTabStopDistance(self.fontMetrics().horizontalAdvance(" " * 4))
        self.setMinimumHeight(self.fontMetrics().height())
        look.styled(self, "bare")
        self._apply, self._cancel, self._completer = apply, cancel, TagCompleter(self)
        theme.themes().changed.connect(_Colouring(self.document()).rehighlight)

    def event(self, event: QEvent) -> bool:
        """Keeps Enter and Escape from the window's shortcuts. Ctrl+Enter would otherwise add a URL."""
        if event.type() is QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and event.key() in _KEPT_KEYS:
            event.accept()
            return True
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self._completer.is_offering and super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._completer.is_offering and event.key() in (*_KEPT_KEYS, Qt.Key.Key_Tab):
            event.ignore()  # so the completer takes it
        elif event.key() == Qt.Key.Key_Escape:
            self._cancel()
        elif is_enter(event) and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._apply()
        elif is_enter(event):
            line = self.textCursor().block().text()[: self.textCursor().positionInBlock()]
            self.insertPlainText("\n" + line[: len(line) - len(line.lstrip())])
        else:
            super().keyPressEvent(event)
            event.accept()  # an arrow key at the text's edge must not move the view behind it
            if event.text() or self._completer.is_offering:
                self._completer.offer()


class _Colouring(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        for start, end, ink in tokens_of(text):
            self.setFormat(utf16_length(text[:start]), utf16_length(text[start:end]), ink_format(ink))
