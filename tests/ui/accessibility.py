"""What a screen reader or a keyboard would stumble over."""

import re
from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractSpinBox, QTabBar, QWidget


def nameless(window):
    """What takes the focus, and has nothing for a screen reader to say. A tab or a spin box's line has its owner's."""
    stops = (
        one for one in window.findChildren(QWidget) if one.isVisible() and one.focusPolicy() & Qt.FocusPolicy.TabFocus
    )
    own = (one for one in stops if not one.focusProxy() and not isinstance(one, QTabBar))
    own = (one for one in own if not isinstance(one.parent(), QAbstractSpinBox))
    return [one for one in own if not QAccessible.queryAccessibleInterface(one).text(QAccessible.Text.Name)]


def repeated_letters(texts):
    letters = Counter(match[1].lower() for text in texts if (match := re.search(r"(?<!&)&(\w)", text)))
    return [letter for letter, count in letters.items() if count > 1]
