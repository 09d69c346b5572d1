"""One card of the Changes view: what happens to an entry, with its removed and added lines."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QFontMetrics, QPainter

from editor.base.translation import tr
from editor.base.words import differing_part
from editor.formats.common.read_result import Repair
from editor.lines.file_text import TextLine
from editor.lines.pending_changes import FileChanges, Pair
from editor.ui.source.block_view import Block, TextLink
from editor.ui.source.code_line import CodeLine, code_row_height, ground_format
from editor.ui.style import look, theme
from editor.ui.widgets.notices import Offer

_MARGIN, _PADDING, _SPACE = theme.MARGIN, 12, 18
_MOST_LINES, _MOST_REMARKS = 500, 5


class DiffLine(NamedTuple):
    """A removed or added line."""

    is_added: bool
    number: int
    code: CodeLine
    emphasis: tuple[int, int]  # the span that differs from its counterpart on the other side


class ChangeCard(Block):
    """Lays out and paints the change of one segment."""

    def __init__(
        self, changes: FileChanges, pair: Pair, title: str, file_name: str, width: int, offers: Sequence[Offer]
    ) -> None:
        super().__init__()
        self.title, self._file_name, self._width = title, file_name, width
        old, new = changes.texts()
        digits = max(len(str(max(old.last_number, new.last_number))), 3)
        self._gutter = _MARGIN + _PADDING + QFontMetrics(theme.code_font()).horizontalAdvance("0" * digits)
        changed: list[tuple[bool, TextLine, TextLine]] = []  # whether it is added, the line, and its counterpart
        for removed, added in changes.lines_of(pair):
            are_paired = len(removed) == len(added)
            changed += [
                (False, line, other) for line, other in zip(removed, added if are_paired else removed, strict=True)
            ]
            changed += [
                (True, line, other) for line, other in zip(added, removed if are_paired else added, strict=True)
            ]
        room = width - self._gutter - 2 * _SPACE - _MARGIN - _PADDING
        self.lines = [
            DiffLine(
                is_added,
                line.number,
                CodeLine(line, (new if is_added else old).segments.text(line.segment), room),
                differing_part(line.text, other.text),
            )
            for is_added, line, other in changed[:_MOST_LINES]
        ]
        sentences = [sentence for repair in changes.repairs_in(pair) for sentence in repair_sentences(repair)]
        repairs = list(dict.fromkeys(sentences))
        self.remarks = [remark for remark in repairs if remark != title][:_MOST_REMARKS]
        if len(changed) > _MOST_LINES:
            self.remarks.append(
                tr("Only the first {shown} of its {count} lines are shown.", shown=_MOST_LINES, count=len(changed))
            )
        elif not changed and not repairs:
            self.remarks.append(tr("Only a line end, or the spaces before one, will change."))
        self._head = theme.row_height() + 6
        self._lines_top = _MARGIN + self._head + len(self.remarks) * code_row_height()
        self.height = self._lines_top + sum(line.code.height for line in self.lines) + 6
        self._place_links(offers)

    @property
    def text(self) -> str:
        return "\n".join(f"{'+' if line.is_added else '-'}{line.code.text}" for line in self.lines)

    def paint(self, painter: QPainter, *, is_current: bool) -> None:
        colours = theme.colours()
        outline = QRect(_MARGIN, _MARGIN, self._width - 2 * _MARGIN, self.height - _MARGIN)
        look.fill_rounded(painter, outline, colours.accent if is_current else colours.rule, 8)
        look.fill_rounded(painter, outline.adjusted(1, 1, -1, -1), colours.window, 7)
        right = min([outline.right(), *(link.rect.left() for link in self.links)]) - _PADDING
        heading = QRect(QPoint(outline.left() + _PADDING, outline.top()), QPoint(right, outline.top() + self._head))
        painter.setFont(theme.font(bold=True))
        title_width = look.draw_text(painter, heading, self.title, colours.text)
        painter.setFont(theme.font())
        look.draw_text(painter, heading.adjusted(title_width + _PADDING, 0, 0, 0), self._file_name, colours.muted)
        for place, remark in enumerate(self.remarks):
            top = heading.bottom() - 5 + place * code_row_height()
            rect = QRect(heading.left(), top, outline.width() - 2 * _PADDING, code_row_height())
            look.draw_text(painter, rect, remark, colours.muted)
        top = self._lines_top
        for line in self.lines:
            self._paint_line(painter, line, QRect(outline.left() + 1, top, outline.width() - 2, line.code.height))
            top += line.code.height

    def _paint_line(self, painter: QPainter, line: DiffLine, rect: QRect) -> None:
        colours, row = theme.colours(), line.code.row_height
        if line.is_added:
            sign, ink, ground = "+", colours.added, colours.added_tint
        else:
            sign, ink, ground = "−", colours.error, colours.error_tint
        painter.fillRect(rect, ground)
        painter.setFont(theme.code_font())
        look.draw_text(
            painter, QRect(0, rect.top(), self._gutter, row), str(line.number), colours.muted, on_the_right=True
        )
        look.draw_text(painter, QRect(self._gutter + _PADDING, rect.top(), _SPACE, row), sign, ink)
        emphasis = line.code.stretch(*line.emphasis, ground_format(look.faded(ink, 0.2)))
        line.code.draw(painter, QPoint(self._gutter + 2 * _SPACE, rect.top()), [emphasis])

    def _place_links(self, offers: Sequence[Offer]) -> None:
        right = self._width - _MARGIN - _PADDING
        for text, act in reversed(offers):
            width = QFontMetrics(theme.font()).horizontalAdvance(text) + 2
            self.links.insert(0, TextLink(QRect(right - width, _MARGIN, width, self._head), text, act))
            right -= width + _SPACE


def repair_sentences(repair: Repair) -> list[str]:
    """Splits a repair's message into sentences, one for each line of a card."""
    first, *others = re.split(r"(?<=\.) (?=[A-Z])", repair.message)
    return [tr("Repair: {repair}", repair=first), *others]
