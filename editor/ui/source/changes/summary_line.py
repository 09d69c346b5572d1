"""One line of the summary in the Changes view."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter

from editor.ui.source.block_view import Block
from editor.ui.style import look, theme


class SummaryLine(Block):
    """Says what happens to a group of entries, and shows whether their cards are unfolded."""

    def __init__(self, title: str, width: int, *, is_open: bool) -> None:
        super().__init__(theme.row_height() + theme.GAP)
        self.title = self.text = title
        self.is_open, self._rect = is_open, QRect(theme.MARGIN, theme.GAP, width - 2 * theme.MARGIN, theme.row_height())

    def paint(self, painter: QPainter, *, is_current: bool) -> None:
        if is_current:
            look.fill_rounded(painter, self._rect, theme.colours().selection)
        chevron = look.icon("chevron-down" if self.is_open else "chevron-right", "muted")
        look.draw_icon(painter, chevron, QPoint(self._rect.left() + 12, self._rect.center().y()), 14)
        painter.setFont(theme.font(bold=True))
        look.draw_text(painter, self._rect.adjusted(28, 0, -theme.GAP, 0), self.title, theme.colours().text)
