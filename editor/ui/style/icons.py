"""The icons of `resources/icons.svg`. They take their colour when they are painted, so they follow the theme."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPixmap, QPixmapCache
from PySide6.QtSvg import QSvgRenderer

from editor.ui.style import resources

_GRID = 24
_DISABLED = 0.35

Colouring = Callable[[], QColor]


def made(name: str, colouring: Colouring) -> QIcon:
    assert _drawings().elementExists(name), name
    return QIcon(_Engine(name, colouring))


@cache
def _drawings() -> QSvgRenderer:
    return QSvgRenderer(str(resources.FOLDER / "icons.svg"))


class _Engine(QIconEngine):
    def __init__(self, name: str, colouring: Colouring) -> None:
        super().__init__()
        self._name, self._colouring = name, colouring

    def clone(self) -> QIconEngine:
        return _Engine(self._name, self._colouring)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatioF(), mode, state))

    def pixmap(self, size: QSize, mode: QIcon.Mode, _state: QIcon.State) -> QPixmap:
        side, colour = max(min(size.width(), size.height()), 1), QColor(self._colouring())
        colour.setAlphaF(_DISABLED if mode is QIcon.Mode.Disabled else 1)
        key, pixmap = f"{self._name} {side} {colour.rgba()}", QPixmap()
        if not QPixmapCache.find(key, pixmap):
            QPixmapCache.insert(key, pixmap := self._drawn(side, colour))
        return pixmap

    def _drawn(self, side: int, colour: QColor) -> QPixmap:
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.scale(side / _GRID, side / _GRID)
            _drawings().render(painter, self._name, _drawings().boundsOnElement(self._name))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(0, 0, _GRID, _GRID, colour)
        return pixmap
