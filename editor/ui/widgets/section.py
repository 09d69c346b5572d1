"""A titled part of a side panel."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from editor.ui.style import boxes, look, theme
from editor.ui.widgets.focus import tab_after


class Section(QWidget):
    """A heading and a body. If it can be folded, the heading is the button for that."""

    toggled = Signal(bool)

    def __init__(
        self, title: str, *body: QWidget, is_open: bool | None = None, beside: QWidget | None = None, indent: int = 0
    ) -> None:
        """Without `is_open` it can't be folded. `indent` lines the heading up with the text of a list."""
        super().__init__()
        self._body = QWidget(self)
        self._parts = boxes.stack(*body, on=self._body, gap=4)
        heading: QWidget = look.label(title.upper(), wrap=False, muted=True)
        if is_open is not None:
            heading = self._button = look.styled(QPushButton(title.upper()), "heading")
            self._button.setCheckable(True)
            self._button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._button.setIconSize(QSize(12, 12))
            self._button.setAccessibleName(title)
            self._button.setChecked(is_open)
            self._button.toggled.connect(self._fold)
            self._button.toggled.connect(self.toggled)
            self._fold(is_open)
        heading.setFont(theme.font(0.88, bold=True))
        top = boxes.row(heading, None, *([beside] if beside else []), margins=(indent, 0, indent, 0))
        boxes.stack(top, self._body, on=self, gap=5)

    @property
    def is_open(self) -> bool:
        return self._body.isVisibleTo(self)

    def add(self, part: QWidget) -> None:
        self._parts.addWidget(part)
        tab_after(self._button, part)
        part.show()

    def unfold(self) -> None:
        self._button.setChecked(True)

    def _fold(self, is_open: bool) -> None:
        self._button.setIcon(look.icon("chevron-down" if is_open else "chevron-right", "muted"))
        self._body.setVisible(is_open)
