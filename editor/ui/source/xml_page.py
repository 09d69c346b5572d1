"""The XML view with its heading: the choice of file, Go to Line and Find."""

from collections.abc import Callable, Container
from typing import cast

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QInputMethodEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QListView, QSizePolicy, QWidget

from editor.base.translation import tr
from editor.base.words import printable, shortened
from editor.lines.disk_files import is_saved_as_a_list
from editor.lines.file_text import FileText
from editor.lines.line_spans import LONGEST_LINE
from editor.lines.segments import HEAD, Position, Segments
from editor.model.change import Change, Relist
from editor.model.markup import BYTE_ORDER_MARK
from editor.operations.file.typed_xml import excerpt_at
from editor.ui.source.carets import Caret
from editor.ui.source.find_bar import FindBar
from editor.ui.source.in_place_editor import InPlaceEditor
from editor.ui.source.xml_view import XmlView
from editor.ui.state.file_lines import FileLines
from editor.ui.style import boxes, look, theme
from editor.ui.widgets.composition_relay import CompositionRelay


class XmlPage(QWidget):
    """Keeps the view's text current while it is shown, and implements the Edit menu's commands for it."""

    rows_chosen = Signal(object)  # a range, which is empty between entries
    line_wanted = Signal()
    deletion_requested = Signal()  # of the selected rows
    refused = Signal(str)

    def __init__(self, lines: FileLines) -> None:
        super().__init__()
        self._lines, self._state = lines, lines.state
        self.view = XmlView(lines)
        self.editor, self._find_bar = InPlaceEditor(self.view, self._state), FindBar(self.view, self._state)
        self._name, self._files = look.label(wrap=False, bold=True), look.drop_down(tr("File in view"))
        self._wanted: list[Callable[[FileText], object]] = []  # called once the lines are counted
        about = look.label(tr("as it will be saved"), wrap=False, muted=True)
        about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._heading = look.frame("header")
        parts = self._name, self._files, about, self._find_bar, look.button(tr("Go to Line…"), self.line_wanted.emit)
        boxes.row(*parts, on=self._heading, margins=(theme.MARGIN, 8, theme.MARGIN, 8)).setStretchFactor(about, 1)
        boxes.stack(self._heading, self.view, on=self)
        self.setFocusProxy(self.view)
        self._files.activated.connect(lambda file: self.show_position(file, Position(HEAD)))
        self._relay = CompositionRelay(self.view)
        self._relay.abandoned.connect(self.editor.finish)
        self.view.edit_requested.connect(self._edit)
        self.view.caret_moved.connect(self._say_which_rows)
        self._find_bar.found.connect(self._say_which_rows)
        self.editor.stuck.connect(self._heading.setDisabled)
        self._state.opened.connect(self._start_again)
        self._state.saved.connect(self._name_the_files)
        self._state.changed.connect(self._follow_the_files)
        self._state.about_to_change.connect(self.view.collapse_the_selection)
        for signal in (self._state.changed, self._state.rechecked, self._state.saved, lines.counts.ready):
            signal.connect(self._refresh)
        self._name_the_files()

    @property
    def file(self) -> int:
        return max(self._files.currentIndex(), 0)

    def show_position(self, file: int, position: Position, *, quietly: bool = False) -> None:
        """Moves the caret to the position. Unless `quietly`, the other views select its entry too."""

        def go(text: FileText) -> None:
            self.view.select(caret := Caret.at(text, position), caret, centred=True)
            if not quietly:
                self._say_which_rows()

        self._files.setCurrentIndex(file)
        self._wanted.clear()
        self.when_counted(go)

    def when_counted(self, act: Callable[[FileText], object]) -> None:
        self._wanted.append(act)
        self._refresh()

    def follow(self, row: int | None, selected: Container[int]) -> None:
        """Shows the selection of the table. The caret stays where it is if that is in the current row's entry."""
        view, document = self.view, self._state.working.document
        view.selected_rows = selected
        view.viewport().update()
        if row is not None and not (view.text and view.text.segments.row_of(view.selection()[0].segment) == row):
            entry = document.entries[row]
            position = Position(Segments(document, entry.file).segment_of(row), len(entry.gap))
            self.show_position(entry.file, position, quietly=True)

    def start_finding(self) -> None:
        self._find_bar.field.setFocus()
        self._find_bar.field.selectAll()

    def select_all(self) -> None:
        if text := self.view.text:
            self.view.anchor, self.view.caret = Caret(text.line_count, LONGEST_LINE).within(text), Caret(0)
            self.view.viewport().update()
            self._say_which_rows()

    def copy(self) -> None:
        """Copies the selection, or else the excerpt at the caret."""
        if text := self.view.text:
            start, end = self.view.selection()
            if start == end:
                segment, first, last = excerpt_at(text.segments, start)
                start, end = Position(segment, first), Position(segment, last)
            QApplication.clipboard().setText(text.segments.between(start, end).removeprefix(BYTE_ORDER_MARK))

    def cut(self) -> None:
        if self._selects_whole_entries():
            self.copy()
            self.deletion_requested.emit()
        elif self._edit(None):
            self.editor.box.cut()

    def paste(self) -> None:
        if self._edit(None):
            self.editor.box.paste()

    def clear(self) -> None:
        if self._selects_whole_entries():
            self.deletion_requested.emit()
        elif self._edit(None):
            self.editor.box.textCursor().deleteChar()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _edit(self, event: QEvent | None) -> bool:
        if self.view.text is None or self._state.jobs.is_busy:
            return False
        if isinstance(event, QInputMethodEvent):
            self._relay.hold(self.editor)
        if not self.editor.begin():
            self._relay.release()
            self.refused.emit(
                tr("XML is edited one entry at a time. Select within one, or whole entries to delete them.")
            )
            return False
        self.editor.setFocus()
        if isinstance(event, QInputMethodEvent):
            self._relay.pass_on(event)
        elif event:
            QApplication.sendEvent(self.editor.box, event)
        return True

    def _start_again(self) -> None:
        self._wanted, self.view.anchor, self.view.caret = [], Caret(0), Caret(0)
        self._files.clear()
        self._name_the_files()
        self._refresh()

    def _follow_the_files(self, change: Change) -> None:
        if any(isinstance(edit, Relist) for edit in change.edits):
            self._name_the_files()

    def _name_the_files(self) -> None:
        working, file = self._state.working, self.file
        self._files.clear()
        self._files.addItems([shortened(printable(one.name), 40) for one in working.document.files])
        for number, one in enumerate(working.document.files):
            cast(QListView, self._files.view()).setRowHidden(number, not one.is_present)
        self._files.setCurrentIndex(file if file in working.document.present_files else 0)
        self._files.setVisible(len(working.sources) > 1)
        self._name.setText(shortened(printable(working.source.name), 40))
        self._name.setVisible(len(working.sources) == 1)

    def _refresh(self) -> None:
        if not self.isVisible():
            self._wanted.clear()
            self.view.show_text(None)
            return
        if is_saved_as_a_list(self._state.working, self.file):
            self.view.show_text(None, tr("This file is a plain list of URLs, so it has no XML. Edit it in the table."))
            return
        self._lines.counts.hurry()
        text = self._lines.text_of(self.file)
        self.view.show_text(text, self._lines.counts.refusal or tr("Counting the lines…"))
        while text and self._wanted:
            self._wanted.pop(0)(text)

    def _say_which_rows(self) -> None:
        self.rows_chosen.emit(self._selected_rows())

    def _selected_rows(self) -> range:
        """Returns the rows whose entries overlap the selection, or whose lines hold the caret."""
        assert self.view.text
        segments, (start, end) = self.view.text.segments, self.view.selection()
        first, last = max(start.segment, HEAD + 1), min(end.segment, segments.tail - 1)
        if entry := segments.entry(end.segment):
            own_lines = excerpt_at(segments, Position(end.segment, len(entry.gap))).start
            if end.offset < (own_lines if start == end else len(entry.gap) + 1):
                last -= 1
        if start.segment == first < end.segment and start.offset >= len(segments.text(first)):
            first += 1
        return segments.rows[first - 1 : max(last, 0)]

    def _selects_whole_entries(self) -> bool:
        text = self.view.text
        if text is None or not (rows := self._selected_rows()):
            return False
        selected, entries = text.segments.between(*self.view.selection()).strip(), text.segments.document.entries
        return selected.startswith(entries[rows[0]].xml) and selected.endswith(entries[rows[-1]].xml)
