"""Rows and columns of widgets, made in one call. None stands for a stretch."""

from collections.abc import Iterable
from typing import TypeVar

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QVBoxLayout, QWidget

from editor.ui.style import theme

_Part = QWidget | QLayout | None
Margins = tuple[int, int, int, int]  # left, top, right, bottom
B = TypeVar("B", bound=QBoxLayout)


def row(*parts: _Part, on: QWidget | None = None, margins: Margins = (0, 0, 0, 0), gap: int = theme.GAP) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, on, margins, gap)


def stack(*parts: _Part, on: QWidget | None = None, margins: Margins = (0, 0, 0, 0), gap: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, on, margins, gap)


def empty(layout: QLayout) -> None:
    """Empties a layout. Its widgets are deleted later, since one may be handling the click that led here."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.blockSignals(True)
            widget.hide()
            widget.deleteLater()


def _filled(layout: B, parts: Iterable[_Part], owner: QWidget | None, margins: Margins, gap: int) -> B:
    if owner:
        owner.setLayout(layout)
    layout.setContentsMargins(*margins)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
