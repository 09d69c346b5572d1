"""Where the keyboard's focus can go, and which keys a field keeps."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QTabWidget, QWidget


def first_stop_in(part: QWidget) -> QWidget | None:
    """Returns the first widget in `part` that Tab would stop at, once its window is shown."""
    tabs = part.findChild(QTabWidget)
    if tabs and (page := tabs.currentWidget()) and (inside := first_stop_in(page)):
        return inside
    widgets = (one for one in (part, *part.findChildren(QWidget)) if one.isVisibleTo(part.window()) and one.isEnabled())
    return next((one for one in widgets if one.focusPolicy() & Qt.FocusPolicy.TabFocus), None)


def tab_after(earlier: QWidget, late: QWidget) -> None:
    """Puts the Tab stops of a part that was made late after those of another. Qt would put them last of all."""
    stops = [*_stops_in(earlier)[-1:], *_stops_in(late)]
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


def _stops_in(part: QWidget) -> list[QWidget]:
    """Shown or not. `nextInFocusChain` is no use here: PySide takes each result for a child of the one before."""
    widgets = (one for one in (part, *part.findChildren(QWidget)) if one.window() is part.window())
    return [one for one in widgets if one.focusPolicy() & Qt.FocusPolicy.TabFocus and not one.focusProxy()]


class WindowKeys(QObject):
    """Passes Undo and other window shortcuts through a text field that would consume them."""

    _KEYS = (Qt.Key.Key_Z, Qt.Key.Key_Y, Qt.Key.Key_E, Qt.Key.Key_H, Qt.Key.Key_K, Qt.Key.Key_U)

    def __init__(self, field: QWidget, is_typing: Callable[[], object] = lambda: False) -> None:
        """While `is_typing()` is true, the field keeps these keys, so that Undo takes back the typing."""
        super().__init__(field)
        self._is_typing = is_typing
        field.installEventFilter(self)

    def eventFilter(self, _field: QObject, event: QEvent) -> bool:
        is_let_through = (
            event.type() is QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() in self._KEYS
            and bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            and not self._is_typing()
        )
        if is_let_through:
            event.ignore()
        return is_let_through


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def is_menu_key(event: QKeyEvent) -> bool:
    """Whether this is Shift+F10. Qt handles the Menu key everywhere, but Shift+F10 only on Windows."""
    return (event.modifiers(), event.key()) == (Qt.KeyboardModifier.ShiftModifier, Qt.Key.Key_F10)


def has_moved_on(event: QFocusEvent) -> bool:
    """Whether the user has left a field. Opening its menu or switching to another program doesn't count."""
    return event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)
