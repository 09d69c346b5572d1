"""The window's colours, spacing and fonts, light and dark. Text colours have a 4.5:1 contrast on every background."""

from functools import cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from editor.ui.style import resources
from editor.ui.style.style_sheet import STYLE_SHEET

Theme = Literal["system", "light", "dark"]

MARGIN = 14  # around the content of a panel
GAP = 8  # between controls
RADIUS = 6
ICON = 16


class Colours(NamedTuple):
    """The colours of one theme."""

    # Backgrounds
    window: QColor
    surface: QColor
    control: QColor
    hover: QColor
    selection: QColor
    current_row: QColor
    error_tint: QColor
    warning_tint: QColor
    added_tint: QColor
    # Text colours
    text: QColor
    muted: QColor
    accent: QColor
    error: QColor
    warning: QColor
    added: QColor
    tag: QColor
    # Others
    on_accent: QColor
    disabled: QColor
    rule: QColor
    border: QColor
    text_selection: QColor
    found: QColor


_LIGHT_AND_DARK = {
    "window": ("#f5f6f8", "#1e2127"),
    "surface": ("#ffffff", "#16181d"),
    "control": ("#ffffff", "#272b33"),
    "hover": ("#eceff3", "#2b3039"),
    "selection": ("#dfe9fe", "#22355c"),
    "current_row": ("#f1f5fe", "#1b2333"),
    "error_tint": ("#fdeaea", "#3d2125"),
    "warning_tint": ("#fdf2d3", "#382f18"),
    "added_tint": ("#e3f6e8", "#173325"),
    "text": ("#1b1f24", "#e8eaed"),
    "muted": ("#59626e", "#a3abb7"),
    "accent": ("#1d5bd8", "#7fadff"),
    "error": ("#bd242b", "#ff948c"),
    "warning": ("#855600", "#e9b949"),
    "added": ("#15703b", "#74d69a"),
    "tag": ("#7038c0", "#c6a7f7"),
    "on_accent": ("#ffffff", "#10151f"),
    "disabled": ("#a2a9b3", "#646c78"),
    "rule": ("#e4e7eb", "#2c3038"),
    "border": ("#cdd3db", "#414854"),
    "text_selection": ("#bcd3ff", "#30508f"),
    "found": ("#ffe28a", "#63511a"),
}
LIGHT, DARK = (Colours(**{name: QColor(pair[side]) for name, pair in _LIGHT_AND_DARK.items()}) for side in (0, 1))
_PALETTE = {
    "window": ("Window",),
    "surface": ("Base",),
    "current_row": ("AlternateBase",),
    "control": ("Button", "ToolTipBase"),
    "text": ("Text", "WindowText", "ButtonText", "ToolTipText", "HighlightedText"),
    "muted": ("PlaceholderText",),
    "text_selection": ("Highlight",),
    "accent": ("Link", "LinkVisited", "Accent"),
}


class Themes(QObject):
    """Applies the chosen theme to the whole application, and follows the system's if that is the choice."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.choice: Theme | None = None
        self.colours = LIGHT
        # Some desktops name no scheme, but give a dark palette.
        self._began_dark = QApplication.palette().window().color().lightness() < 128
        QApplication.setStyle("Fusion")
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, choice: Theme) -> None:
        if choice != self.choice:
            self.choice = choice
            schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
            QApplication.styleHints().setColorScheme(schemes.get(choice, Qt.ColorScheme.Unknown))  # for title bars
            self._apply()

    def _apply(self) -> None:
        scheme = QApplication.styleHints().colorScheme()
        system_is_dark = self._began_dark if scheme is Qt.ColorScheme.Unknown else scheme is Qt.ColorScheme.Dark
        self.colours = DARK if self.choice == "dark" or (self.choice == "system" and system_is_dark) else LIGHT
        names = {name: colour.name() for name, colour in self.colours._asdict().items()}
        pictures = resources.FOLDER.as_posix()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.setPalette(_palette_of(self.colours))
        application.setStyleSheet(
            STYLE_SHEET.substitute(names, tick_ground=LIGHT.accent.name(), radius=f"{RADIUS}px", pictures=pictures)
        )
        self.changed.emit()


@cache
def themes() -> Themes:
    return Themes()


def colours() -> Colours:
    return themes().colours


def font(scale: float = 1, *, bold: bool = False) -> QFont:
    made = QApplication.font()
    made.setPointSizeF(made.pointSizeF() * scale)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return made


@cache
def code_font() -> QFont:
    made = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    made.setPointSizeF(QApplication.font().pointSizeF())
    return made


@cache
def row_height() -> int:
    """The height of a row in a table or a list."""
    return QFontMetrics(QApplication.font()).height() + 14


def _palette_of(colours: Colours) -> QPalette:
    palette = QPalette(colours.control, colours.window)
    for name, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(QPalette.ColorRole[role], getattr(colours, name))
    for role in _PALETTE["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], colours.disabled)
    return palette
