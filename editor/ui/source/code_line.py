"""One line of XML, coloured and wrapped."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple, cast

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QTextCharFormat, QTextLayout, QTextLine, QTextOption

from editor.lines.file_text import TextLine
from editor.model.markup import BYTE_ORDER_MARK
from editor.ui.style import theme

_TOKEN = re.compile(
    r"(?P<muted><!--(?s:.*?)(?:-->|\Z)|<!\[CDATA\[|\]\]>)"
    r"|(?P<tag><[/?]?[\w:.-]+|[/?]?>)"
    r"|(?<=\s)(?P<accent>[\w:.-]+)(?==[\"'])"
    r"""|(?<==)(?P<added>"[^"<\n]*"|'[^'<\n]*')"""
    r"|(?P<warning>&#?\w+;)"
)
_HANGING = 4  # characters by which the further rows of a wrapped line are indented


class InkedText(NamedTuple):
    """A span of text, and the name of its colour in the theme."""

    start: int
    end: int
    ink: str


@lru_cache(maxsize=128)
def tokens_of(text: str) -> list[InkedText]:
    """Returns the spans to colour. The XML may be ill-formed."""
    return [InkedText(*match.span(), match.lastgroup or "text") for match in _TOKEN.finditer(text)]


def ink_format(ink: str) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setForeground(getattr(theme.colours(), ink))
    return made


def ground_format(ground: QColor) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setBackground(ground)
    return made


def utf16_length(text: str) -> int:
    """Returns the length in UTF-16 units, as Qt counts it: an emoji takes two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


@cache
def code_row_height() -> int:
    return QFontMetrics(theme.code_font()).height() + 7


class CodeLine:
    """Lays a line out in a given width. Columns are places in its text."""

    def __init__(self, line: TextLine, segment_text: str, width: int) -> None:
        self.text, self.row_height = line.text, code_row_height()
        self._layout = QTextLayout(_visible(line.text), theme.code_font())
        metrics, option = QFontMetrics(theme.code_font()), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAnywhere)
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        option.setTabStopDistance(_HANGING * metrics.horizontalAdvance(" "))
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        self._layout.setFormats(
            [self.stretch(start, end, ink_format(ink)) for start, end, ink in _within(line, segment_text)]
        )
        self._layout.beginLayout()
        self.height = self.last_row_width = 0
        while (row := self._layout.createLine()).isValid():
            indent = int(option.tabStopDistance()) if self.height else 0
            row.setLineWidth(max(width - indent, 50))
            baseline = self.height + (self.row_height + metrics.ascent() - metrics.descent()) / 2
            row.setPosition(QPointF(indent, baseline - row.ascent()))
            self.height += self.row_height
            self.last_row_width = indent + int(row.naturalTextWidth())
        self._layout.endLayout()

    def stretch(self, start: int, end: int, style: QTextCharFormat) -> QTextLayout.FormatRange:
        made = QTextLayout.FormatRange()
        made.start, made.length = utf16_length(self.text[:start]), utf16_length(self.text[start:end])
        made.format = style
        return made

    def draw(self, painter: QPainter, corner: QPoint, stretches: Sequence[QTextLayout.FormatRange] = ()) -> None:
        painter.setPen(theme.colours().text)
        self._layout.draw(painter, QPointF(corner), stretches)

    def draw_caret(self, painter: QPainter, corner: QPoint, column: int) -> None:
        painter.setPen(theme.colours().text)
        self._layout.drawCursor(painter, QPointF(corner), utf16_length(self.text[:column]), 2)

    def underline(self, painter: QPainter, corner: QPoint, start: int, end: int, ink: QColor) -> None:
        first, last = utf16_length(self.text[:start]), utf16_length(self.text[:end])
        for place in range(self._layout.lineCount()):
            row = self._layout.lineAt(place)
            begin, stop = max(first, row.textStart()), min(last, row.textStart() + row.textLength())
            if begin < stop:
                left, right = sorted(_x_of(row, position) for position in (begin, stop))
                top = corner.y() + (place + 1) * self.row_height - 3
                painter.fillRect(QRectF(corner.x() + left, top, right - left, 1.5), ink)

    def column_at(self, point: QPoint) -> int:
        row = self._layout.lineAt(min(max(point.y() // self.row_height, 0), self._layout.lineCount() - 1))
        units = self.text.encode("utf-16-le", "surrogatepass")[: 2 * row.xToCursor(point.x())]
        return len(units.decode("utf-16-le", "surrogatepass"))


def _x_of(row: QTextLine, position: int) -> float:
    x, _ = cast(tuple[float, int], row.cursorToX(position))
    return x


def _within(line: TextLine, segment_text: str) -> Iterator[InkedText]:
    """Yields the segment's tokens clipped to this line, since a comment may have begun on an earlier line."""
    tokens, end = tokens_of(segment_text), line.start + len(line.text)
    for place in range(bisect_right(tokens, line.start, key=attrgetter("end")), len(tokens)):
        token = tokens[place]
        if token.start >= end:
            return
        yield InkedText(max(token.start - line.start, 0), min(token.end, end) - line.start, token.ink)


def _visible(text: str) -> str:
    """Replaces unprintable characters with boxes of the same UTF-16 length, except a leading byte order mark."""
    if text.isprintable():
        return text
    mark = text[:1] if text.startswith(BYTE_ORDER_MARK) else ""
    shown = (one if one.isprintable() or one == "\t" else "□" * utf16_length(one) for one in text.removeprefix(mark))
    return mark + "".join(shown)
