"""Icons, tints and text, for light and dark themes alike."""

import html
from functools import cache
from typing import TypeVar

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QAbstractButton, QLabel, QToolButton, QWidget

from editor.base.words import printable
from editor.model.severity import Severity
from editor.ui.widgets import icons

B = TypeVar("B", bound=QAbstractButton)

_ROOM_FOR_THE_FRAME = QSize(20, 50)

# On light and on dark. Each has an icon of its own shape too, so that colour never stands alone.
_COLOURS = {
    Severity.ERROR: ("#b71c1c", "#ff948c"),
    Severity.WARNING: ("#8f5400", "#f0b849"),
    Severity.NOTE: ("#2a66a6", "#7db7f5"),
}


def is_dark() -> bool:
    return QGuiApplication.palette().base().color().lightness() < 128


def resize_within_screen(window: QWidget, wanted: QSize) -> None:
    window.resize(wanted.boundedTo(window.screen().availableSize() - _ROOM_FOR_THE_FRAME))


def is_screen_tall(widget: QWidget) -> bool:
    return widget.screen().availableSize().height() > 30 * widget.fontMetrics().height()


@cache
def icon(name: str) -> QIcon:
    return icons.made(name, lambda mode: _ink(mode, QGuiApplication.palette().text().color()))


@cache
def severity_icon(severity: Severity) -> QIcon:
    return icons.made(str(severity), lambda mode: _ink(mode, severity_colour(severity)))


def _ink(mode: QIcon.Mode, usual: QColor) -> QColor:
    return QGuiApplication.palette().highlightedText().color() if mode is QIcon.Mode.Selected else usual


def severity_colour(severity: Severity) -> QColor:
    on_light, on_dark = _COLOURS[severity]
    return QColor(on_dark if is_dark() else on_light)


def tint(severity: Severity) -> QColor:
    return faded(QColor(_COLOURS[severity][1]), 0.16 if is_dark() else 0.26)


def accent(strength: float = 1) -> QColor:
    return faded(severity_colour(Severity.NOTE), strength)


def muted() -> QColor:
    return faded(QGuiApplication.palette().text().color(), 0.68)


def faded(colour: QColor, strength: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(strength)
    return result


def css(colour: QColor) -> str:
    return colour.name(QColor.NameFormat.HexArgb)


def label(text: str = "", *, wrap: bool = True) -> QLabel:
    """A label that never takes a user's text for markup."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    return made


def draw_focus(painter: QPainter, rect: QRect) -> None:
    painter.save()
    painter.setPen(QPen(accent(), 2))
    painter.drawRect(rect.adjusted(1, 1, -1, -1))
    painter.restore()


class FlatButton(QToolButton):
    """Fusion shows no focus on a flat button."""

    def __init__(self) -> None:
        super().__init__(autoRaise=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self) as painter:
                draw_focus(painter, self.rect())


def icon_button(name: str, meaning: str) -> QToolButton:
    button = FlatButton()
    button.setIcon(icon(name))
    button.setToolTip(meaning)
    button.setAccessibleName(meaning)
    return button


def outlined(button: B) -> B:
    """Fusion outlines a radio button or a check box in a darker shade of the window, which vanishes in the dark."""
    if is_dark():
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Window, QColor("#c8c8c8"))
        button.setPalette(palette)
    return button


def tooltip(*paragraphs: str) -> str:
    """Tooltips always look for markup, so the text is escaped."""
    return "".join(f"<p style='margin:2px'>{html.escape(printable(text[:600]))}</p>" for text in paragraphs if text)


def menu_text(text: str) -> str:
    return printable(text).replace("&", "&&")
