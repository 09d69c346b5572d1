"""The toolbar. In a narrow window it shows icons instead of text, rather than hiding buttons."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from editor.base.translation import tr
from editor.ui.style import boxes, look, theme

_WORDS, _ICONS = Qt.ToolButtonStyle.ToolButtonTextOnly, Qt.ToolButtonStyle.ToolButtonIconOnly


class ToolBar(QToolBar):
    """A toolbar that shows its buttons' text for as long as that fits."""

    def __init__(self) -> None:
        super().__init__(tr("Toolbar"), movable=False, iconSize=QSize(theme.ICON, theme.ICON))
        self.setObjectName("toolbar")
        self.toggleViewAction().setVisible(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._worded: list[QToolButton] = []
        self._width_with_words = 0

    def add_button(self, action: QAction, menu: QMenu | None = None) -> None:
        """A `menu` opens from an arrow beside the button. For that menu's own action, the whole button opens it."""
        button = self._add(action)
        button.setToolButtonStyle(_WORDS)
        self._worded.append(button)
        if menu:
            is_split = action is not menu.menuAction()
            modes = QToolButton.ToolButtonPopupMode
            button.setMenu(menu)
            button.setPopupMode(modes.MenuButtonPopup if is_split else modes.InstantPopup)
            look.styled(button, "split" if is_split else "menu")

    def add_icon(self, action: QAction) -> None:
        look.styled(self._add(action), "flat")

    def add_switch(self, actions: Iterable[QAction]) -> None:
        """Adds a segmented switch for mutually exclusive actions."""
        switch = look.frame("switch")
        row = boxes.row(on=switch, margins=(2, 2, 2, 2), gap=0)
        for action in actions:
            row.addWidget(button := QToolButton())
            button.setDefaultAction(action)
        self.addWidget(switch)

    def add_stretch(self) -> None:
        stretch = QWidget()
        stretch.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(stretch)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._worded[0].toolButtonStyle() is _WORDS:
            self._width_with_words = self.sizeHint().width()
        is_narrow = self.width() < self._width_with_words
        for button in self._worded:
            button.setToolButtonStyle(_ICONS if is_narrow else _WORDS)
        if layout := self.layout():
            layout.setSpacing(1 if is_narrow else 6)
        for action in self.actions():
            if action.isSeparator():
                action.setVisible(not is_narrow)

    def _add(self, action: QAction) -> QToolButton:
        button = QToolButton()
        button.setIconSize(self.iconSize())
        button.setDefaultAction(action)
        self.addWidget(button)
        return button
