"""Messages that say something without getting in the way."""

from collections.abc import Callable, Sequence
from itertools import starmap

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QWidget

from editor.base.translation import tr
from editor.model.severity import Severity
from editor.ui.widgets import boxes, look, theme

Offer = tuple[str, Callable[[], object]]
_WIDEST_TOAST = 680
_BRIEF_MILLISECONDS = 12_000


class Notices(QWidget):
    """A stack of messages, each with its buttons."""

    _variant = "notice"

    def __init__(self) -> None:
        super().__init__()
        self._lines: dict[str, QFrame] = {}
        self._layout = boxes.stack(on=self, gap=1)

    def post(
        self,
        key: str,
        text: str,
        offers: Sequence[Offer] = (),
        severity: Severity = Severity.NOTE,
        dismissed: Callable[[], object] = lambda: None,
    ) -> None:
        """Takes the place of an earlier notice with the same key."""
        self.withdraw(key)
        line = self._lines[key] = look.styled(QFrame(), self._variant, tint=severity)
        message = look.label(text)
        message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = look.icon_button("close", tr("Dismiss"))
        close.clicked.connect(lambda: self.withdraw(key))
        close.clicked.connect(lambda: dismissed())
        parts = look.IconLabel(look.severity_icon(severity)), message, *starmap(look.button, offers), close
        boxes.row(*parts, on=line, margins=(theme.MARGIN, 6, 6, 6)).setStretchFactor(message, 1)
        self._layout.addWidget(line)
        line.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        self._rearrange()

    def withdraw(self, *keys: str) -> None:
        for key in keys:
            if line := self._lines.pop(key, None):
                line.hide()
                line.deleteLater()
                self._rearrange()

    def clear(self) -> None:
        self.withdraw(*self._lines)

    def _rearrange(self) -> None:
        self.updateGeometry()


class Toasts(Notices):
    """Notices that float over the foot of another widget, so that they move nothing."""

    _variant = "toast"

    def __init__(self, over: QWidget) -> None:
        super().__init__()
        self.setParent(over)
        self._over = over
        self._layout.setSpacing(4)
        self._brief_key = ""
        self._timer = QTimer(self, singleShot=True, interval=_BRIEF_MILLISECONDS)
        self._timer.timeout.connect(self._expire)
        over.installEventFilter(self)
        self.hide()

    def expire_soon(self, key: str) -> None:
        self._brief_key = key
        self._timer.start()

    def withdraw(self, *keys: str) -> None:
        if self._brief_key in keys:
            self._timer.stop()
        super().withdraw(*keys)

    def eventFilter(self, _over: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self._rearrange()
        return False

    def _expire(self) -> None:
        if self.underMouse() or self.isAncestorOf(QApplication.focusWidget() or self._over):
            self._timer.start()
        else:
            self.withdraw(self._brief_key)

    def _rearrange(self) -> None:
        self.setVisible(bool(self._lines))
        if self._lines:
            room = self._over.rect().adjusted(theme.MARGIN, 0, -theme.MARGIN, -theme.row_height() - theme.MARGIN)
            width = min(max(map(_width_on_one_line, self._lines.values())), _WIDEST_TOAST, room.width())
            self._layout.invalidate()
            height = self._layout.totalHeightForWidth(width)
            self.setGeometry(room.center().x() - width // 2, room.bottom() - height, width, height)
            self.raise_()


def _width_on_one_line(line: QFrame) -> int:
    (message,) = line.findChildren(QLabel)
    text_width = message.fontMetrics().horizontalAdvance(message.text())
    return line.sizeHint().width() - message.sizeHint().width() + text_width + theme.MARGIN
