"""Icons, labels and buttons in the theme's style."""

import html
import re
from collections.abc import Callable
from functools import cache
from typing import Literal, TypeVar

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyledItemDelegate,
    QToolButton,
    QWidget,
)

from editor.base.words import printable
from editor.model.severity import Severity
from editor.ui.style import icons, theme

_ROOM_FOR_THE_FRAME = QSize(20, 50)

# A day and a time each stay in one piece.
_BREAKS_AFTER = re.compile(r"\d{4}-\d\d-\d\d(?=T)|T[\d:.+Z-]{5,22}|[/?&=_+-]|[^/?&=_+-]{16}")
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

W = TypeVar("W", bound=QWidget)


def resize_within_screen(window: QWidget, wanted: QSize) -> None:
    window.resize(wanted.boundedTo(window.screen().availableSize() - _ROOM_FOR_THE_FRAME))


def is_screen_tall(widget: QWidget) -> bool:
    return widget.screen().availableSize().height() > 30 * widget.fontMetrics().height()


@cache
def icon(name: str, ink: Literal["text", "muted", "accent", "added"] = "text") -> QIcon:
    return icons.made(name, lambda: getattr(theme.colours(), ink))


@cache
def severity_icon(severity: Severity) -> QIcon:
    return icons.made(str(severity), lambda: severity_colour(severity))


def severity_colour(severity: Severity) -> QColor:
    """Returns the severity's colour. Each severity has its own icon shape too, so colour is never the only cue."""
    colours = theme.colours()
    return {Severity.ERROR: colours.error, Severity.WARNING: colours.warning}.get(severity, colours.accent)


def tint(severity: Severity) -> QColor:
    colours = theme.colours()
    return {Severity.ERROR: colours.error_tint, Severity.WARNING: colours.warning_tint}.get(severity, colours.selection)


def faded(colour: QColor, strength: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(strength)
    return result


def styled(widget: W, variant: str | None = None, **properties: object) -> W:
    """Sets a widget's style sheet variant, or other properties that the style sheet selects on."""
    if variant:
        properties["variant"] = variant
    for name, value in properties.items():
        spelt = str(value) if isinstance(value, Severity) else value
        if widget.property(name) != spelt:
            widget.setProperty(name, spelt)
            if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
                widget.style().unpolish(widget)
                widget.style().polish(widget)
                QWidget.update(widget)
    return widget


def label(text: str = "", *, wrap: bool = True, bold: bool = False, scale: float = 1, muted: bool = False) -> QLabel:
    """Returns a plain-text label, so that a user's text is never read as markup."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if bold or scale != 1:
        made.setFont(theme.font(scale, bold=bold))
    return styled(made, "muted") if muted else made


def pill(text: str, severity: Severity | None = None) -> QLabel:
    """A few words on a tinted ground, which is green unless they tell of a problem."""
    made = styled(label(text, wrap=False, scale=0.94), "pill", severity=severity)
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return made


def breakable(text: str) -> str:
    """Inserts zero-width spaces into long words and URLs, since a label wraps only at spaces."""
    return re.sub(r"\S{17,}", lambda word: _BREAKS_AFTER.sub("\\g<0>\u200b", word[0]), text)


def frame(variant: str) -> QFrame:
    return styled(QFrame(), variant)


def button(text: str, act: Callable[[], object], variant: str | None = None) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.clicked.connect(lambda: act())
    return styled(made, variant)


def tool_button(text: str, variant: str | None = None) -> QToolButton:
    """Returns a tool button, which unlike a push button doesn't take the focus when clicked."""
    made = QToolButton()
    made.setText(text)
    return styled(made, variant)


def drop_down(name: str) -> QComboBox:
    made = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
    made.setAccessibleName(name)
    made.setItemDelegate(QStyledItemDelegate(made))  # the style sheet doesn't apply to the default one
    return made


def link(text: str, act: Callable[[], object]) -> QPushButton:
    made = button(text, act, "link")
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def menu_button(text: str, menu: QMenu) -> QToolButton:
    made = tool_button(text, "menu")
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    made.setMenu(menu)
    return made


class IconLabel(QWidget):
    """Shows an icon. Unlike a pixmap in a QLabel, it follows the theme and the screen's scale."""

    def __init__(self, shown: QIcon, side: int = theme.ICON) -> None:
        super().__init__()
        self._icon = shown
        self.setFixedSize(side, side)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())


def draw_focus(painter: QPainter, rect: QRect, width: int = 2) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme.colours().accent, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(rect).adjusted(width / 2, width / 2, -width / 2, -width / 2), 3, 3)
    painter.restore()


def fill_rounded(painter: QPainter, rect: QRect | QRectF, colour: QColor, radius: float = theme.RADIUS) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(rect, radius, radius)
    painter.restore()


def draw_icon(painter: QPainter, shown: QIcon, centre: QPoint, side: int = theme.ICON) -> None:
    shown.paint(painter, QRect(centre.x() - side // 2 + 1, centre.y() - side // 2 + 1, side, side))


def draw_text(painter: QPainter, rect: QRect, text: str, ink: QColor, *, on_the_right: bool = False) -> int:
    """Draws one line of text, elided at its end if need be, and returns its width."""
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.setPen(ink)
    painter.drawText(rect, _RIGHT if on_the_right else _LEFT, text)
    return metrics.horizontalAdvance(text)


def icon_button(name: str, meaning: str) -> QToolButton:
    made = styled(QToolButton(), "flat")
    made.setIcon(icon(name, "muted"))
    made.setToolTip(meaning)
    made.setAccessibleName(meaning)
    return made


def tooltip(*paragraphs: str) -> str:
    """Returns the paragraphs as escaped HTML, since Qt always looks for markup in a tooltip."""
    return "".join(f"<p style='margin:2px'>{html.escape(printable(text[:600]))}</p>" for text in paragraphs if text)


def menu_text(text: str) -> str:
    return printable(text).replace("&", "&&")
