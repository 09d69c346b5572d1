"""One problem of the current entry, with a button for each of its fixes."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy, QStyle, QStyleOptionButton, QStylePainter

from editor.base.translation import trn
from editor.checks.fix_offers import FixOffer
from editor.checks.rules.rule import Fix, Rule
from editor.ui.style import boxes, look

_MOST_OFFERS, _PADDING = 3, 6
_CENTRED = int(Qt.AlignmentFlag.AlignCenter) | int(Qt.TextFlag.TextWordWrap)


class ProblemCard(QFrame):
    """Says what is wrong and what to do. Each button names its result."""

    def __init__(
        self,
        rule: Rule,
        details: Sequence[str],
        offers: Sequence[FixOffer],
        count: int,
        fix: Callable[[Fix | None], object],
        fix_all: Callable[[], object],
    ) -> None:
        """`count` is the rule's number of problems. `details` are the paragraphs below its title."""
        super().__init__()
        look.styled(self, "card", tint=rule.severity)
        icon, title = look.IconLabel(look.severity_icon(rule.severity)), look.label(rule.title, bold=True)
        heading, buttons = boxes.row(icon, title, gap=7), boxes.stack(gap=4)
        heading.setAlignment(icon, Qt.AlignmentFlag.AlignTop)
        heading.setStretchFactor(title, 1)
        for offer in offers[:_MOST_OFFERS]:
            button = _WrappingButton(offer.label)
            button.setToolTip(look.tooltip(offer.result))
            button.clicked.connect(lambda _=False, offer=offer: fix(offer.fix))
            buttons.addWidget(button)
        if rule.fixes and count > 1:
            buttons.addWidget(look.link(trn("Fix all {count}", "Fix all {count}", count), fix_all))
        labels = (look.label(look.breakable(text)) for text in details)
        boxes.stack(heading, *labels, buttons, on=self, margins=(10, 10, 10, 10), gap=6)


class _WrappingButton(QPushButton):
    """A button whose text wraps, so that a fix's result is shown in full in a narrow panel."""

    def __init__(self, text: str) -> None:
        super().__init__(look.menu_text(text), autoDefault=False)
        self._text = text
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        room = QRect(0, 0, width - 2 * _PADDING, 0)
        return self.fontMetrics().boundingRect(room, _CENTRED, self._wrappable(width)).height() + 2 * _PADDING

    def paintEvent(self, _event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        option.text = ""
        painter = QStylePainter(self)
        with painter:
            painter.drawControl(QStyle.ControlElement.CE_PushButton, option)
            painter.drawText(self.rect().adjusted(_PADDING, 0, -_PADDING, 0), _CENTRED, self._wrappable(self.width()))

    def _wrappable(self, width: int) -> str:
        """Returns the text, with break points inside words only if a word is wider than the button."""
        widest = max(map(self.fontMetrics().horizontalAdvance, self._text.split(" ")))
        return self._text if widest <= width - 2 * _PADDING else look.breakable(self._text)
