"""Keeps a change in sight in a cell that is too narrow for its text."""

from bisect import bisect_left

from PySide6.QtCore import QObject
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from editor.base.words import differing_part
from editor.ui.widgets.lists.item_roles import Index

_PADDING = 20  # of a cell, on both sides together
_LEAST_CONTEXT = 3  # characters


class DifferenceDelegate(QStyledItemDelegate):
    """A delegate for one of two compared columns. It elides the shared text, so that the difference shows."""

    def __init__(self, parent: QObject, other_column: int) -> None:
        super().__init__(parent)
        self._other_column = other_column

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        other = index.sibling(index.row(), self._other_column).data()
        option.text = _around_the_difference(option.text, other, option.fontMetrics, option.rect.width() - _PADDING)


def _around_the_difference(text: str, other: str, metrics: QFontMetrics, width: int) -> str:
    """Returns the part of `text` that differs from `other`, with as much context as fits the width."""

    def excerpt(context: int) -> str:
        first, last = max(0, start - context), end + context
        return ("…" if first else "") + text[first:last] + ("…" if last < len(text) else "")

    if metrics.horizontalAdvance(text) <= width:
        return text
    start, end = differing_part(text, other)
    too_much = bisect_left(range(len(text)), True, key=lambda size: metrics.horizontalAdvance(excerpt(size)) > width)
    return excerpt(max(too_much - 1, _LEAST_CONTEXT))
