"""The caret in the XML view, and where each key takes it."""

import re
from typing import NamedTuple

from PySide6.QtGui import QKeyEvent, QKeySequence

from editor.lines.file_text import FileText
from editor.lines.line_spans import LONGEST_LINE
from editor.lines.segments import Position

_Key = QKeySequence.StandardKey
_WORD = re.compile(r"[\w-]+")


class Caret(NamedTuple):
    """A shown line, and a column in it."""

    place: int
    column: int = 0

    @classmethod
    def at(cls, text: FileText, position: Position) -> "Caret":
        line = text.line(place := text.place_of(position))
        return cls(place, min(max(position.offset - line.start, 0), len(line.text)))

    def position(self, text: FileText) -> Position:
        line = text.line(self.place)
        return Position(line.segment, line.start + self.column)

    def within(self, text: FileText) -> "Caret":
        place = min(max(self.place, 0), text.line_count - 1)
        return Caret(place, min(self.column, len(text.line(place).text)))


def caret_after(event: QKeyEvent, caret: Caret, text: FileText, page: int) -> tuple[Caret, bool] | None:
    """Where a key moves the caret, and whether it selects on the way. None for any other key."""
    place, column = caret
    line = text.line(place).text
    starts = [word.start() for word in _WORD.finditer(line)]
    next_line = Caret(place + 1) if place + 1 < text.line_count else Caret(place, len(line))
    line_before = Caret(place - 1, LONGEST_LINE) if place else Caret(0)
    indentation = len(line) - len(line.lstrip())
    moves = (
        (_Key.MoveToNextChar, _Key.SelectNextChar, Caret(place, column + 1) if column < len(line) else next_line),
        (_Key.MoveToPreviousChar, _Key.SelectPreviousChar, Caret(place, column - 1) if column else line_before),
        (_Key.MoveToNextWord, _Key.SelectNextWord, next((Caret(place, at) for at in starts if at > column), next_line)),
        (
            _Key.MoveToPreviousWord,
            _Key.SelectPreviousWord,
            next((Caret(place, at) for at in reversed(starts) if at < column), line_before),
        ),
        (_Key.MoveToNextLine, _Key.SelectNextLine, Caret(place + 1, column)),
        (_Key.MoveToPreviousLine, _Key.SelectPreviousLine, Caret(place - 1, column)),
        (_Key.MoveToNextPage, _Key.SelectNextPage, Caret(place + page, column)),
        (_Key.MoveToPreviousPage, _Key.SelectPreviousPage, Caret(place - page, column)),
        (_Key.MoveToStartOfLine, _Key.SelectStartOfLine, Caret(place, 0 if column == indentation else indentation)),
        (_Key.MoveToEndOfLine, _Key.SelectEndOfLine, Caret(place, len(line))),
        (_Key.MoveToStartOfDocument, _Key.SelectStartOfDocument, Caret(0)),
        (_Key.MoveToEndOfDocument, _Key.SelectEndOfDocument, Caret(text.line_count, LONGEST_LINE)),
    )
    for moving, selecting, target in moves:
        if event.matches(moving) or event.matches(selecting):
            return target.within(text), event.matches(selecting)
    return None


def word_around(caret: Caret, text: FileText) -> tuple[Caret, Caret]:
    """Returns the start and end of the word at the caret. A date, a number or a part of a URL is one word."""
    for word in re.finditer(r"[^\s<>/\"'=]+", text.line(caret.place).text):
        if word.start() <= caret.column <= word.end():
            return Caret(caret.place, word.start()), Caret(caret.place, word.end())
    return caret, caret
