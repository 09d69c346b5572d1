"""The toolbar. In a narrow window it gives up its words rather than its buttons."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolBar

_WITH_WORDS, _ICONS = Qt.ToolButtonStyle.ToolButtonTextBesideIcon, Qt.ToolButtonStyle.ToolButtonIconOnly


class ToolBar(QToolBar):
    """A toolbar that shows its buttons' words for as long as they fit."""

    def __init__(self) -> None:
        super().__init__("Toolbar", movable=False, toolButtonStyle=_WITH_WORDS)
        self.setObjectName("toolbar")
        self.toggleViewAction().setVisible(False)
        self._width_with_words = 0

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.toolButtonStyle() is _WITH_WORDS:
            self._width_with_words = self.sizeHint().width()
        self.setToolButtonStyle(_WITH_WORDS if self.width() >= self._width_with_words else _ICONS)
