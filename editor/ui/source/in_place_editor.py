"""Editing in the XML view: an editor that opens over one excerpt, and makes a Change of what is typed."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from editor.base.translation import tr
from editor.lines.segments import Position
from editor.model.change import Change
from editor.operations.file.typed_xml import Excerpt, XmlMistake, excerpt_at, retyped
from editor.ui.source.carets import Caret
from editor.ui.source.code_line import code_row_height
from editor.ui.source.xml_editor import XmlEditor
from editor.ui.source.xml_view import XmlView
from editor.ui.state.document_state import DocumentState
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.style import theme

_INSET = 8  # pixels from the editor's edge to its text, so that the text lines up with the view's


class InPlaceEditor(XmlEditor):
    """Applies its text on Ctrl+Enter, or when the user goes elsewhere. With a mistake it stays open."""

    opened = Signal()
    stuck = Signal(bool)  # it holds a mistake, so nothing else may change the document

    def __init__(self, view: XmlView, state: DocumentState) -> None:
        super().__init__(tr("XML being edited"))
        self.setParent(view.viewport())
        self._view, self._state = view, state
        self._excerpt: Excerpt | None = None
        self._lines = range(0)
        self.hide()
        self.applied.connect(self.finish)
        self.cancelled.connect(self.discard)
        self.grown.connect(self._make_room)
        view.scrolled.connect(self._follow_the_view)
        view.viewport().installEventFilter(self)
        state.opened.connect(self.discard)
        self.left.connect(self._finish_if_left)

    @property
    def is_open(self) -> bool:
        return self._excerpt is not None

    def begin(self) -> bool:
        """Opens over the excerpt at the caret, keeping the selection. Returns False if that exceeds the excerpt."""
        text = self._view.text
        if self.is_open or text is None or self._state.jobs.is_busy:
            return self.is_open
        start, end = self._view.selection()
        excerpt, whole = excerpt_at(text.segments, start), text.segments.text(start.segment)
        if end > Position(excerpt.segment, max(excerpt.end, start.offset)):
            return False
        self._excerpt = excerpt
        self._lines = range(
            text.place_of(Position(excerpt.segment, excerpt.start)),
            text.place_of(Position(excerpt.segment, excerpt.end)) + 1,
        )
        self._follow_the_view()
        self.show()
        self.open(whole[excerpt.start : excerpt.end])
        self.select(*(whole[excerpt.start : min(position.offset, excerpt.end)] for position in (start, end)))
        self._view.bring_into_view(self._lines.start)
        self.setFocus()
        self.opened.emit()
        return True

    def finish(self) -> bool:
        """Commits the typed XML and closes. Returns False, and stays open, if it has a mistake."""
        if self._excerpt is None or self._view.text is None:
            return True
        try:
            change = retyped(self._view.text.segments, self._excerpt, self.text) if self.is_edited else Change()
        except XmlMistake as mistake:
            self.show_mistake(mistake)
            self.stuck.emit(True)
            self._view.bring_into_view(self._lines.start)
            self.setFocus()
            return False
        cursor, first = self.box.textCursor(), self._view.text.line(self._lines.start)
        caret = Caret(self._lines.start + cursor.blockNumber(), cursor.positionInBlock())
        self._view.anchor = self._view.caret = caret if change else caret.within(self._view.text)
        self.discard()
        self._state.commit(tr("Edit the XML at line {line}", line=first.number), PlannedEdit(change, report=""))
        return True

    def discard(self) -> None:
        if self.is_open:
            self._excerpt = None
            if self.isAncestorOf(QApplication.focusWidget() or self._view):
                self._view.setFocus()
            self.hide()
            self._view.make_room(range(0), 0)
            self.stuck.emit(False)

    def eventFilter(self, _viewport: QObject, event: QEvent) -> bool:
        """A click beside the editor only closes it, since the lines move when it does."""
        if self.is_open and event.type() is QEvent.Type.MouseButtonPress:
            self.finish()
            return True
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def _finish_if_left(self, new_focus: QWidget) -> None:
        if new_focus is not self._view:  # a click on the view is handled by `eventFilter`
            self.finish()

    def _make_room(self) -> None:
        height = min(self.wanted_height(), self._view.viewport().height() - code_row_height())
        if self.is_open and height != self._view.block(self._lines.start).height:
            self.resize(self.width(), height)
            self._view.make_room(self._lines, height)

    def _follow_the_view(self) -> None:
        if self.is_open:
            view = self._view
            top = next((top for place, top, _ in view.in_sight() if place == self._lines.start), -self.height())
            left = view.gutter - _INSET
            self.setGeometry(left, top, view.viewport().width() - left - theme.GAP, self.height())
