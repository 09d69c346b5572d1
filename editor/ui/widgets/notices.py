"""Non-modal messages: notices in a stack, and floating toasts."""

from collections.abc import Callable, Sequence

from PySide6 import QtGui  # a Qt class is built when it is first named, and some are slow
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame, QLabel, QMainWindow, QWidget

from editor.base.translation import tr
from editor.model.severity import Severity
from editor.ui.style import boxes, look, theme

Offer = tuple[str, Callable[[], object]]
_WAITING = "waiting"
_WIDEST_TOAST = 680
_MOST_OFFERS_BESIDE_THE_TEXT = 3
_BRIEF_MILLISECONDS = 12_000


class Notices(QWidget):
    """Messages with their buttons. One shows at a time: the gravest, then one with buttons, then the latest."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: dict[str, QFrame] = {}
        self._ranks: dict[str, tuple[bool, Severity, bool]] = {}
        self._layout = boxes.stack(on=self, gap=1)

    def post(
        self,
        key: str,
        text: str,
        offers: Sequence[Offer] = (),
        severity: Severity = Severity.NOTE,
        dismissed: Callable[[], object] = lambda: None,
        *,
        is_asked_for: bool = False,
    ) -> None:
        """Posts a notice, replacing an earlier one with the same key. One that answers a click comes before all."""
        self.withdraw(key)
        line = self._lines[key] = look.styled(QFrame(), tint=severity)
        self._ranks[key] = is_asked_for, severity, bool(offers)
        message = look.label(text)
        message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = look.icon_button("close", tr("Dismiss"))
        close.clicked.connect(lambda: self.withdraw(key))
        close.clicked.connect(lambda: dismissed())
        self._add(line, (look.IconLabel(look.severity_icon(severity)), message, close), offers)
        line.show()
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(self, text))
        self._rearrange()

    def withdraw(self, *keys: str) -> None:
        for key in keys:
            if line := self._lines.pop(key, None):
                line.hide()
                line.deleteLater()
                self._rearrange()

    def clear(self) -> None:
        self.withdraw(*self._lines)

    def _add(self, line: QFrame, parts: Sequence[QWidget], offers: Sequence[Offer]) -> None:
        icon, message, close = parts
        buttons = boxes.row(*(look.button(text, act) for text, act in offers))
        if len(offers) > _MOST_OFFERS_BESIDE_THE_TEXT:
            buttons.addStretch()
            body: QBoxLayout = boxes.stack(message, buttons, gap=6)
        else:
            body = boxes.row(message, buttons)
            body.setStretchFactor(message, 1)
        waiting = look.label(wrap=False, muted=True)
        waiting.setObjectName(_WAITING)
        waiting.setToolTip(tr("Dismiss this message to see the next."))
        boxes.row(icon, body, waiting, close, on=line, margins=(theme.MARGIN, 6, 6, 6)).setStretchFactor(body, 1)
        self._layout.addWidget(look.styled(line, "notice"))

    def _rearrange(self) -> None:
        first = max(reversed(self._lines), key=lambda key: self._ranks[key], default=None)
        for key, line in self._lines.items():
            line.setVisible(key == first)
            for waiting in line.findChildren(QLabel, _WAITING):
                waiting.setText(tr("1 of {count}", count=len(self._lines)))
                waiting.setVisible(len(self._lines) > 1)
        self.updateGeometry()


class Toasts(Notices):
    """Notices that float over a window, so that they move nothing. A brief one lies on the status bar."""

    def __init__(self, window: QMainWindow, view: QWidget) -> None:
        """Toasts that are not brief appear at the bottom of `view`."""
        super().__init__()
        self.setParent(window)
        self._window, self._view = window, view
        self._brief_key = ""
        self._timer = QTimer(self, singleShot=True, interval=_BRIEF_MILLISECONDS)
        self._timer.timeout.connect(self._expire)
        view.installEventFilter(self)
        self.hide()

    def post_briefly(self, key: str, text: str, offers: Sequence[Offer], severity: Severity) -> None:
        """Posts a toast that disappears after a while."""
        self.post(key, text, offers, severity)
        self._brief_key = key
        self._timer.start()
        self._rearrange()

    def withdraw(self, *keys: str) -> None:
        if self._brief_key in keys:
            self._brief_key = ""
            self._timer.stop()
        super().withdraw(*keys)

    def eventFilter(self, _view: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            QTimer.singleShot(0, self, self._rearrange)  # once the rest of the window has its place too
        return False

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self._window.statusBar().geometry(), theme.colours().window)

    def changeEvent(self, event: QEvent) -> None:
        """Hides the toasts while they are disabled by a job, so that the status bar's Cancel button shows."""
        if event.type() is QEvent.Type.EnabledChange:
            self._rearrange()

    def _add(self, line: QFrame, parts: Sequence[QWidget], offers: Sequence[Offer]) -> None:
        icon, message, close = parts
        links = [look.link(text, act) for text, act in offers]
        for link in links:
            link.setFont(theme.font(bold=True))
        boxes.row(icon, message, *links, close, on=line, margins=(10, 1, 3, 1), gap=10).setStretchFactor(message, 1)
        look.styled(line, "toast").setParent(self)

    def _expire(self) -> None:
        if self.underMouse() or self.isAncestorOf(QApplication.focusWidget() or self._view):
            self._timer.start()
        else:
            self.withdraw(self._brief_key)

    def _rearrange(self) -> None:
        self.setVisible(bool(self._lines) and self.isEnabled())
        self.setGeometry(self._window.rect())
        view = QRect(self._view.mapTo(self._window, QPoint()), self._view.size())
        bottom, covered = view.bottom() - theme.row_height() - theme.MARGIN, QRegion()
        for key, line in self._lines.items():
            width, left = _width_on_one_line(line), view.left() + theme.MARGIN
            if key == self._brief_key and left + width < self.width():
                status = self._window.statusBar().geometry()
                line.setGeometry(left, status.top() + 2, width, status.height() - 3)
                covered += status.adjusted(left, 1, 0, 0)  # hide its labels wholly rather than partly
            else:
                width = min(width, _WIDEST_TOAST, view.width() - 2 * theme.MARGIN)
                height = line.heightForWidth(width) + theme.MARGIN
                line.setGeometry(view.center().x() - width // 2, bottom - height, width, height)
                bottom -= height + 4
            covered += line.geometry()
        self.setMask(covered)  # so that clicks beside them reach the window
        self.raise_()


def _width_on_one_line(line: QFrame) -> int:
    (message,) = line.findChildren(QLabel)
    text_width = message.fontMetrics().horizontalAdvance(message.text())
    return line.sizeHint().width() - message.sizeHint().width() + text_width + theme.MARGIN
