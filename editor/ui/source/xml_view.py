"""A file's XML as it will be saved, with a caret and a selection. Typing is handed on to an editor."""

import re
from collections.abc import Container

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFontMetrics, QInputMethodEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QMenu

from editor.base.translation import tr
from editor.lines.file_text import FileText, TextLine
from editor.lines.segments import Position
from editor.ui.source.block_view import Block, BlockView
from editor.ui.source.carets import Caret, caret_after, word_around
from editor.ui.source.code_line import code_row_height, ground_format
from editor.ui.source.line_notes import LineNote, notes_on
from editor.ui.source.xml_line import XmlLine
from editor.ui.state.file_lines import FileLines
from editor.ui.state.fix_request import FixRequest
from editor.ui.style import theme
from editor.ui.widgets.focus import is_enter, is_menu_key


class XmlView(BlockView[Block]):
    """Paints the lines that are in sight, with their problems and repairs."""

    caret_moved = Signal()  # by the user
    edit_requested = Signal(object)  # with the event that the editor is to get, or None
    fix_requested = Signal(FixRequest)
    menu_opening = Signal(QMenu)

    def __init__(self, lines: FileLines) -> None:
        super().__init__(tr("XML"))
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self._lines = lines
        self.text: FileText | None = None
        self.anchor = self.caret = Caret(0)
        self.selected_rows: Container[int] = ()
        self.sought: re.Pattern[str] | None = None
        self.gutter = 0
        self._notes: dict[int, list[LineNote]] = {}
        self._replaced, self._room_height = range(0), 0
        self._is_selecting = False

    def show_text(self, text: FileText | None, placeholder: str = "") -> None:
        self.text, self.placeholder, self.block_count = text, placeholder, text.line_count if text else 0
        self._notes.clear()
        if text:
            digits = max(len(str(text.last_number)), 3)
            self.gutter = QFontMetrics(theme.code_font()).horizontalAdvance("0" * digits) + theme.ICON + 4 * theme.GAP
            self.anchor, self.caret = self.anchor.within(text), self.caret.within(text)
        self.lay_out()

    def make_room(self, replaced: range, height: int) -> None:
        """Leaves empty room in the place of some lines, for an editor."""
        changed = replaced or self._replaced
        self._replaced, self._room_height = replaced, height
        self.lay_out_again(changed)

    def selection(self) -> tuple[Position, Position]:
        assert self.text
        first, last = sorted((self.anchor, self.caret))
        return first.position(self.text), last.position(self.text)

    def select(self, anchor: Caret, caret: Caret, *, centred: bool = False) -> None:
        self.anchor, self.caret = anchor, caret
        self.bring_into_view(caret.place, centred=centred)
        self.viewport().update()
        if isinstance(block := self.block(caret.place), XmlLine):
            said = [tr("Line {line}: {text}", line=block.line.number, text=block.line.text.strip())]
            self.setAccessibleDescription(" ".join(said + [note.tip for note in block.notes]))

    def collapse_the_selection(self) -> None:
        self.anchor = self.caret = min(self.anchor, self.caret)

    def notes_of(self, segment: int) -> list[LineNote]:
        if self.text and segment not in self._notes:
            self._notes[segment] = notes_on(self._lines, self.text.segments, segment)
        return self._notes[segment]

    def make_block(self, place: int) -> Block:
        assert self.text
        if place in self._replaced:
            return Block(self._room_height if place == self._replaced.start else 0)
        text, line = self.text, self.text.line(place)
        notes = [
            note for note in self.notes_of(line.segment) if text.place_of(Position(line.segment, note.start)) == place
        ]
        segment_text = text.segments.text(line.segment)
        return XmlLine(line, segment_text, notes, self.gutter, self.viewport().width(), self.fix_requested.emit)

    def paint_block(self, painter: QPainter, place: int, block: Block) -> None:
        if not isinstance(block, XmlLine):
            return
        colours, code = theme.colours(), block.code
        if place == self.caret.place or self._is_of_a_selected_entry(block.line):
            ground = colours.selection if place == self.caret.place else colours.current_row
            painter.fillRect(0, 0, self.viewport().width(), block.height, ground)
        matches = self.sought.finditer(code.text) if self.sought else ()
        stretches = [code.stretch(*match.span(), ground_format(colours.found)) for match in matches]
        first, last = sorted((self.anchor, self.caret))
        if first != last and first.place <= place <= last.place:
            start = first.column if place == first.place else 0
            end = last.column if place == last.place else len(code.text)
            stretches.append(code.stretch(start, end, ground_format(colours.text_selection)))
        block.paint(painter, stretches, is_current=place == self.caret.place)
        if place == self.caret.place and self.hasFocus():
            code.draw_caret(painter, block.corner, self.caret.column)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        is_left = event.button() is Qt.MouseButton.LeftButton
        if is_left and (link := self.link_at(point)):
            link.act()
        elif (caret := self._caret_at(point)) and (is_left or self.anchor == self.caret):
            self._is_selecting = is_left
            self._move(self.anchor if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else caret, caret)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not self._is_selecting:
            self.point_at_links(point, Qt.CursorShape.IBeamCursor)
            return
        self.scroll_by(point.y() - min(max(point.y(), 0), self.viewport().height()))
        if caret := self._caret_at(point):
            self._move(self.anchor, caret)

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self._is_selecting = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self.text and not self.link_at(point) and (caret := self._caret_at(point)):
            self._move(*word_around(caret, self.text))
            self.edit_requested.emit(None)

    def event(self, event: QEvent) -> bool:
        """Swallows Enter shortcuts. Ctrl+Enter applies an edit here, so an extra press must not add a URL."""
        if event.type() is QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and is_enter(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.text is None:
            return
        if move := caret_after(event, self.caret, self.text, self.viewport().height() // code_row_height() - 1):
            caret, is_selecting = move
            self._move(self.anchor if is_selecting else caret, caret)
        elif is_menu_key(event):
            self._show_menu(self.point_of(self.caret.place))
        elif (
            is_enter(event)
            and not event.modifiers()
            and self.caret.column == len(self.text.line(self.caret.place).text)
        ):
            self.edit_requested.emit(event)  # which begins a new line
        elif is_enter(event) or event.key() == Qt.Key.Key_F2:
            self.edit_requested.emit(None)
        elif event.key() == Qt.Key.Key_Backspace or (event.text() and event.text().isprintable()):
            self.edit_requested.emit(event)
        else:
            event.ignore()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString() or event.preeditString():
            self.edit_requested.emit(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        is_by_key = event.reason() is QContextMenuEvent.Reason.Keyboard
        self._show_menu(self.point_of(self.caret.place) if is_by_key else event.globalPos())

    def _show_menu(self, point: QPoint) -> None:
        if self.text:
            menu = self.menu_of(self.caret.place)
            menu.addAction(tr("&Edit Here"), lambda: self.edit_requested.emit(None))
            self.menu_opening.emit(menu)
            menu.popup(point)

    def _move(self, anchor: Caret, caret: Caret) -> None:
        self.select(anchor, caret)
        self.caret_moved.emit()

    def _caret_at(self, point: QPoint) -> Caret | None:
        found = self.block_at(point)
        if found and isinstance(block := self.block(found[0]), XmlLine):
            return Caret(found[0], block.code.column_at(found[1] - block.corner))
        return None

    def _is_of_a_selected_entry(self, line: TextLine) -> bool:
        """Whether the line belongs to a selected entry. The gap before an entry doesn't count."""
        assert self.text
        entry, row = self.text.segments.entry(line.segment), self.text.segments.row_of(line.segment)
        return entry is not None and row in self.selected_rows and line.start + len(line.text) > len(entry.gap)
