"""One problem of the current entry, with a button for each of its fixes."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QPushButton, QStyle, QStyleOptionButton, QStylePainter

from editor.base.translation import trn
from editor.checks.fix_offers import FixOffer
from editor.checks.rules.rule import Fix, Rule
from editor.ui.widgets import boxes, look
from editor.ui.widgets.flow_layout import FlowLayout

_MOST_OFFERS = 3


class ProblemCard(QFrame):
    """Says what is wrong and what to do. Each button names its result."""

    def __init__(
        self,
        rule: Rule,
        offers: Sequence[FixOffer],
        count: int,
        fix: Callable[[Fix | None], object],
        fix_all: Callable[[], object],
    ) -> None:
        """`count` is that of the rule's problems in the whole document."""
        super().__init__()
        look.styled(self, "card", tint=rule.severity)
        icon, title = look.IconLabel(look.severity_icon(rule.severity)), look.label(rule.title, bold=True)
        heading, buttons = boxes.row(icon, title, gap=7), FlowLayout()
        heading.setAlignment(icon, Qt.AlignmentFlag.AlignTop)
        heading.setStretchFactor(title, 1)
        for offer in offers[:_MOST_OFFERS]:
            button = _ShrinkingButton(offer.label)
            button.setToolTip(look.tooltip(offer.result))
            button.clicked.connect(lambda _=False, offer=offer: fix(offer.fix))
            buttons.addWidget(button)
        if rule.fixes and count > 1:
            buttons.addWidget(look.link(trn("Fix all {count}", "Fix all {count}", count), fix_all))
        boxes.stack(heading, look.label(rule.advice), buttons, on=self, margins=(10, 10, 10, 10), gap=6)


class _ShrinkingButton(QPushButton):
    """In a narrow panel it shortens its text in the middle, rather than have both ends cut off."""

    def __init__(self, text: str) -> None:
        super().__init__(look.menu_text(text), autoDefault=False)
        self.setMinimumWidth(1)

    def paintEvent(self, _event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        if self.width() < self.sizeHint().width():
            option.text = self.fontMetrics().elidedText(option.text, Qt.TextElideMode.ElideMiddle, self.width() - 16)
        painter = QStylePainter(self)
        with painter:
            painter.drawControl(QStyle.ControlElement.CE_PushButton, option)
