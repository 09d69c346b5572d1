"""Lines above the table that say something without getting in the way."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from editor.model.severity import Severity
from editor.ui.widgets import look

Offer = tuple[str, Callable[[], object]]


class Notices(QWidget):
    """A stack of one-line messages, each with its buttons."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: dict[str, QFrame] = {}
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(1)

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
        line = self._lines[key] = QFrame()
        line.setObjectName("notice")
        line.setStyleSheet(f"#notice {{ background: {look.css(look.tint(severity))} }}")
        row = QHBoxLayout(line)
        row.setContentsMargins(8, 3, 4, 3)
        row.addWidget(QLabel(pixmap=look.severity_icon(severity).pixmap(18)))
        message = look.label(text)
        message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        row.addWidget(message, 1)
        for title, act in offers:
            button = QPushButton(title)
            button.clicked.connect(lambda _=False, act=act: act())
            row.addWidget(button)
        close = look.icon_button("close", "Dismiss")
        close.clicked.connect(lambda: self.withdraw(key))
        close.clicked.connect(lambda: dismissed())
        row.addWidget(close)
        self._layout.addWidget(line)
        line.show()

    def withdraw(self, *keys: str) -> None:
        for key in keys:
            if line := self._lines.pop(key, None):
                line.hide()
                line.deleteLater()

    def clear(self) -> None:
        self.withdraw(*self._lines)
