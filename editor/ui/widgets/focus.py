"""Where the keyboard's focus can go."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget


def first_stop_in(part: QWidget) -> QWidget | None:
    """The first of its widgets that Tab would stop at, once its window is shown."""
    if isinstance(part, QTabWidget) and (page := part.currentWidget()) and (inside := first_stop_in(page)):
        return inside
    widgets = (one for one in (part, *part.findChildren(QWidget)) if one.isVisibleTo(one.window()) and one.isEnabled())
    return next((one for one in widgets if one.focusPolicy() & Qt.FocusPolicy.TabFocus), None)
