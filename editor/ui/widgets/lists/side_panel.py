"""The frame of the panels at the left and at the right of the table."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from editor.ui.style import boxes, theme
from editor.ui.widgets.lists.count_list import CountList

_USUAL_WIDTHS, _LEAST_WIDTH = (16, 19), 12  # in lines of text


class SidePanel(QScrollArea):
    """A column of parts, which scrolls up and down but never sideways."""

    def __init__(self, name: str, *parts: QWidget, margin: int = theme.MARGIN) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        boxes.stack(
            *parts, None, on=content, margins=(margin, theme.MARGIN, margin, theme.MARGIN), gap=theme.MARGIN + 2
        )
        self.setWidget(content)
        for listed in content.findChildren(CountList):
            listed.currentRowChanged.connect(partial(self._follow, listed))

    def sizeHint(self) -> QSize:
        narrow, wide = (lines * self.fontMetrics().height() for lines in _USUAL_WIDTHS)
        return QSize(min(max(self.window().width() // 5, narrow), wide), 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(_LEAST_WIDTH * self.fontMetrics().height(), 0)

    def _follow(self, listed: CountList, _row: int) -> None:
        if listed.has_key_focus and (content := self.widget()):
            point = listed.mapTo(content, listed.visualRect(listed.currentIndex()).center())
            self.ensureVisible(point.x(), point.y())
