"""One line of the XML view: its number, its text, and the notes beside it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QTextLayout

from editor.lines.file_text import TextLine
from editor.model.severity import Severity
from editor.ui.source.block_view import Block, TextLink
from editor.ui.source.code_line import CodeLine
from editor.ui.source.line_notes import LineNote
from editor.ui.state.fix_request import FixRequest
from editor.ui.style import look, theme

_SPACE = 16
_MOST_NOTES = 6
_NOTE_COLUMN = 0.48  # of the width. Notes line up there if their lines leave room.


class XmlLine(Block):
    """Lays out and paints a line. A note stands beside its text if it fits there, and else below it."""

    def __init__(
        self,
        line: TextLine,
        segment_text: str,
        notes: Sequence[LineNote],
        gutter: int,
        width: int,
        fix: Callable[[FixRequest], object],
    ) -> None:
        self.line, self.corner, self._width = line, QPoint(gutter, 0), width
        self.code = CodeLine(line, segment_text, width - gutter - _SPACE)
        super().__init__(self.code.height)
        self.notes = sorted(notes, key=lambda note: -(note.severity or 0))
        self._titles: list[tuple[QRect, LineNote]] = []
        different = {note.title: note for note in self.notes}
        for note in islice(different.values(), _MOST_NOTES):
            self._place(note, fix)

    def paint(self, painter: QPainter, stretches: Sequence[QTextLayout.FormatRange], *, is_current: bool) -> None:
        colours, row = theme.colours(), self.code.row_height
        number = QRect(0, 0, self.corner.x() - theme.ICON - 2 * theme.GAP, row)
        painter.setFont(theme.code_font())
        shown_number = "↪" if self.line.is_continued else str(self.line.number)
        look.draw_text(painter, number, shown_number, colours.text if is_current else colours.muted, on_the_right=True)
        self.code.draw(painter, self.corner, stretches)
        for note in self.notes:
            start, end = (max(offset - self.line.start, 0) for offset in (note.start, note.end))
            self.code.underline(painter, self.corner, start, end, _ink_of(note))
        if self.notes:
            gravest = self.notes[0].severity
            icon = look.severity_icon(gravest) if gravest else look.icon("fix", "added")
            look.draw_icon(painter, icon, QPoint(self.corner.x() - theme.ICON, row // 2 - 1), 14)
        painter.setFont(theme.font())
        for rect, note in self._titles:
            look.draw_text(painter, rect, note.title, _ink_of(note))

    def _place(self, note: LineNote, fix: Callable[[FixRequest], object]) -> None:
        width_of, row = QFontMetrics(theme.font()).horizontalAdvance, self.code.row_height
        links_width = sum(width_of(offer.label) + _SPACE for offer, _ in note.fixes)
        title_width, right = width_of(note.title) + 2, self._width - _SPACE
        after_the_text = self.corner.x() + self.code.last_row_width + 2 * _SPACE
        furthest = right - title_width - links_width
        if not self._titles and after_the_text <= furthest:
            left = min(max(after_the_text, int(self._width * _NOTE_COLUMN)), furthest)
        else:
            left = self.corner.x() + 2 * _SPACE
            self.height += row
        rect = QRect(left, self.height - row, max(min(title_width, right - left - links_width), 0), row)
        self._titles.append((rect, note))
        self.tips.append((rect, note.tip))
        for offer, request in note.fixes:
            rect = QRect(rect.right() + _SPACE, rect.top(), width_of(offer.label) + 2, row)
            self.links.append(TextLink(rect, offer.label, partial(fix, request), offer.result))


def _ink_of(note: LineNote) -> QColor:
    if note.severity is Severity.NOTE:
        return theme.colours().muted
    return look.severity_colour(note.severity) if note.severity else theme.colours().added
