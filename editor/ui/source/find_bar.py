"""Finding text in the XML view."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from editor.base.translation import tr
from editor.lines.segments import Position, search_pattern
from editor.model.severity import Severity
from editor.ui.source.carets import Caret
from editor.ui.source.xml_view import XmlView
from editor.ui.state.document_state import DocumentState
from editor.ui.state.jobs import Jobs
from editor.ui.style import boxes, look
from editor.ui.widgets.focus import WindowKeys, is_enter


class FindBar(QWidget):
    """A field that searches as the user types. Enter finds the next match, and Shift+Enter the previous."""

    found = Signal()  # and selected in the view

    def __init__(self, view: XmlView, state: DocumentState) -> None:
        super().__init__()
        self._view, self._jobs = view, Jobs(self, patience=0.02)
        self.field = QLineEdit(placeholderText=tr("Find in XML"), clearButtonEnabled=True)
        self.field.setAccessibleName(tr("Find in XML"))
        self.field.addAction(look.icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self.field.setMinimumWidth(self.fontMetrics().averageCharWidth() * 28)
        WindowKeys(self.field)
        self._nothing = look.styled(look.label(tr("Not found"), wrap=False), severity=Severity.WARNING)
        self._nothing.hide()
        back = look.icon_button("chevron-up", tr("Previous match"))
        forward = look.icon_button("chevron-down", tr("Next match"))
        boxes.row(self._nothing, self.field, back, forward, on=self, gap=4)
        self.field.textChanged.connect(lambda: self._find(0))
        back.clicked.connect(lambda: self._find(-1))
        forward.clicked.connect(lambda: self._find(+1))
        state.about_to_change.connect(self._jobs.drop)
        state.opened.connect(self.field.clear)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Handles the keys that the search field ignores."""
        if is_enter(event):
            self._find(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else +1)
        elif event.key() == Qt.Key.Key_Escape:
            self.field.clear()
            self._view.setFocus()
        else:
            super().keyPressEvent(event)

    def _find(self, direction: int) -> None:
        """Finds the next (+1) or previous (-1) match. With 0, the search includes the current match."""
        view, text = self._view, self._view.text
        pattern = view.sought = search_pattern(self.field.text()) if self.field.text() else None
        self._jobs.drop()
        self._nothing.hide()
        view.viewport().update()
        if pattern and text:
            start = view.selection()[1 if direction > 0 else 0]
            self._jobs.run(
                "",
                lambda progress: text.segments.find(pattern, start, backwards=direction < 0, progress=progress),
                self._show,
                lambda _: None,
            )

    def _show(self, match: tuple[Position, Position] | None) -> None:
        self._nothing.setVisible(match is None)
        if match and (text := self._view.text):
            self._view.select(Caret.at(text, match[0]), Caret.at(text, match[1]), centred=True)
            self.found.emit()
