"""A chart of how many rows have each priority, before a change and after."""

from decimal import Decimal
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from editor.base.translation import tr
from editor.model.change import Change
from editor.model.document import Document
from editor.query.facets import INVALID, UNSET, priority_counts
from editor.ui.panels.search.chips import bar_name
from editor.ui.style import look, theme


class Shift(NamedTuple):
    """How many rows have each priority, before a Change and after it."""

    before: dict[str, int]
    after: dict[str, int]

    @classmethod
    def of(cls, document: Document, change: Change) -> "Shift":
        before = priority_counts(document.entries)
        after = before.copy()
        for old, new in change.replacements():
            after.subtract(priority_counts(old))
            after.update(priority_counts(new))
        return cls(before, after)


class PriorityChart(QWidget):
    """Draws a Shift as pairs of bars."""

    def __init__(self) -> None:
        super().__init__(accessibleName=tr("Priorities before and after"))
        self.setFixedHeight(self.fontMetrics().height() * 6)
        self._shift = Shift({}, {})

    def show_shift(self, shift: Shift | None) -> None:
        self._shift = shift or Shift({}, {})
        before, after = self._shift
        descriptions = [
            tr("{bar}: {before} to {after}", bar=bar, before=before.get(bar, 0), after=after.get(bar, 0))
            for bar in self._bars()
        ]
        self.setAccessibleDescription("; ".join(descriptions))
        self.setVisible(shift is not None)
        self.update()

    def clear(self) -> None:
        self.show_shift(None if self.isHidden() else Shift({}, {}))

    def _bars(self) -> list[str]:
        """Returns the bars from low to high priority, as in the left panel's chart."""
        bars = {bar for counts in self._shift for bar, count in counts.items() if count}
        return [*sorted(bars - {UNSET, INVALID}, key=Decimal), *(bar for bar in (UNSET, INVALID) if bar in bars)]

    def paintEvent(self, _event: object) -> None:
        bars, line = self._bars(), self.fontMetrics().height()
        colours = look.faded(self.palette().text().color(), 0.3), theme.colours().accent
        legend = self.fontMetrics().horizontalAdvance(tr("Before")) + 40
        slot = min((self.width() - legend) / max(len(bars), 1), 130)
        tallest = max([1, *self._shift.before.values(), *self._shift.after.values()])
        floor, centred = self.height() - line - 2, Qt.AlignmentFlag.AlignCenter
        with QPainter(self) as painter:
            for side, name in enumerate((tr("Before"), tr("After"))):
                painter.fillRect(QRectF(0, line * (1.2 * side + 2) + 3, 10, line - 6), colours[side])
                painter.drawText(QRectF(16, line * (1.2 * side + 2), legend, line), Qt.AlignmentFlag.AlignVCenter, name)
            for number, bar in enumerate(bars):
                left = legend + number * slot
                painter.drawText(QRectF(left, floor + 2, slot, line), centred, bar_name(bar))
                for side, counts in enumerate(self._shift):
                    count = counts.get(bar, 0)
                    height = max((floor - line) * count / tallest, 1)
                    column = QRectF(left + slot * (0.08 + 0.42 * side), floor - height, slot * 0.41, height)
                    painter.fillRect(column, colours[side])
                    text = f"{count:,}" if count < 10_000 else f"{count / 1000:.0f}k"
                    if count and self.fontMetrics().horizontalAdvance(text) < column.width() + 6:
                        painter.drawText(
                            QRectF(column.left() - 4, column.top() - line, column.width() + 8, line), centred, text
                        )
