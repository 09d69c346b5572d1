"""Icons, tints and text, for light and dark themes alike."""

import html
from functools import cache

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon
from PySide6.QtWidgets import QLabel, QToolButton

from editor.checks.rule import Severity
from editor.model.words import printable

# Icon, colour on light, colour on dark. The shapes differ, so that colour never stands alone.
_SEVERITIES = {
    Severity.ERROR: ("close-circle", "#c62828", "#ff7b72"),
    Severity.WARNING: ("alert", "#a86400", "#f0b849"),
    Severity.NOTE: ("information-outline", "#2f6fb3", "#7db7f5"),
}


def is_dark() -> bool:
    return QGuiApplication.palette().base().color().lightness() < 128


def icon(name: str) -> QIcon:
    return _icon(name, QGuiApplication.palette().text().color().name())


def severity_icon(severity: Severity) -> QIcon:
    return _icon(_SEVERITIES[severity][0], severity_colour(severity).name())


@cache
def _icon(name: str, colour: str) -> QIcon:
    found: QIcon = qtawesome.icon(f"mdi6.{name}", color=colour, color_disabled=faded(QColor(colour), 0.35))
    return found


def severity_colour(severity: Severity) -> QColor:
    return QColor(_SEVERITIES[severity][1 + is_dark()])


def tint(severity: Severity) -> QColor:
    return faded(severity_colour(severity), 0.17)


def accent(strength: float = 1) -> QColor:
    return faded(severity_colour(Severity.NOTE), strength)


def muted() -> QColor:
    return faded(QGuiApplication.palette().text().color(), 0.62)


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


def icon_button(name: str, meaning: str) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setIcon(icon(name))
    button.setToolTip(meaning)
    button.setAccessibleName(meaning)
    return button


def tooltip(*paragraphs: str) -> str:
    """Tooltips always look for markup, so the text is escaped."""
    return "".join(f"<p style='margin:2px'>{html.escape(printable(text[:600]))}</p>" for text in paragraphs if text)


def menu_text(text: str) -> str:
    return printable(text).replace("&", "&&")
