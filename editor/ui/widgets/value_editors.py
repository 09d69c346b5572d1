"""Editors for one value. They hold text, so that a value that is odd or invalid survives being looked at."""

from collections.abc import Mapping
from decimal import Decimal

from PySide6.QtCore import QDate, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QComboBox,
    QFrame,
    QGridLayout,
    QLineEdit,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from editor.base.translation import tr
from editor.base.words import shortened
from editor.model.protocol import Field
from editor.model.values import dates, priorities
from editor.ui.style import look
from editor.ui.widgets.focus import WindowKeys

NOT_SET = tr("Not set")
_STEP = Decimal("0.1")
_LONGEST = 2**24  # a line edit cuts text at 32,767 characters unless told otherwise
_FREQUENCIES = {
    "always": tr("the page changes on every visit"),
    "hourly": tr("the page changes about every hour"),
    "daily": tr("the page changes about every day"),
    "weekly": tr("the page changes about every week"),
    "monthly": tr("the page changes about every month"),
    "yearly": tr("the page changes about once a year"),
    "never": tr("the page is archived. This does not mean “don't index”"),
}


class TextEditor(QLineEdit):
    """Edits a URL, or any other text."""

    edited = Signal()
    chosen = Signal()  # a value was picked, and there is nothing more to type

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, maxLength=_LONGEST)
        self.textChanged.connect(self.edited)
        WindowKeys(self, self.isModified)

    def value(self) -> str:
        return self.text()

    def set_value(self, text: str) -> None:
        self.setText(text)
        self.selectAll()


class DateEditor(TextEditor):
    """Edits a date as text, with a calendar. QDateEdit can't be empty, and can't hold a zone or a year alone."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setPlaceholderText(NOT_SET)
        button = self.addAction(look.icon("calendar", "muted"), QLineEdit.ActionPosition.TrailingPosition)
        button.setToolTip(tr("Pick a day (Alt+Down)"))
        button.triggered.connect(self.show_calendar)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F4 or (
            event.key() == Qt.Key.Key_Down and event.modifiers() & Qt.KeyboardModifier.AltModifier
        ):
            self.show_calendar()
        else:
            super().keyPressEvent(event)

    def show_calendar(self) -> None:
        popup = look.styled(QFrame(self, Qt.WindowType.Popup), "popup")
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        from editor.ui.widgets.day_picker import DayPicker  # slow to import

        calendar = DayPicker()
        if day := dates.day_of(dates.to_w3c(self.text())):
            calendar.setSelectedDate(QDate(day.year, day.month, day.day))

        def pick(picked: QDate | None) -> None:
            day = dates.day_of(picked.toString(Qt.DateFormat.ISODate)) if picked else None
            self.setText(dates.on_day(self.text(), day) if day else "")
            popup.close()
            self.chosen.emit()

        today, clear = QPushButton(tr("Today"), autoDefault=False), QPushButton(NOT_SET, autoDefault=False)
        calendar.picked.connect(pick)
        today.clicked.connect(lambda: pick(QDate.currentDate()))
        clear.clicked.connect(lambda: pick(None))
        grid = QGridLayout(popup)
        grid.setContentsMargins(4, 4, 4, 4)
        grid.addWidget(calendar, 0, 0, 1, 2)
        grid.addWidget(today, 1, 0)
        grid.addWidget(clear, 1, 1)
        popup.move(self._room_for(popup.sizeHint()))
        popup.show()
        calendar.setFocus()

    def _room_for(self, size: QSize) -> QPoint:
        screen, below = self.screen().availableGeometry(), self.mapToGlobal(QPoint(0, self.height()))
        fits_below = below.y() + size.height() <= screen.bottom()
        top = below.y() if fits_below else below.y() - self.height() - size.height()
        return QPoint(min(below.x(), screen.right() - size.width()), top)


class ListEditor(QComboBox):
    """A drop-down list of texts, such as the files that a page can be in."""

    edited = Signal()
    chosen = Signal()

    def __init__(self, parent: QWidget | None = None, texts: Mapping[str, str] | None = None) -> None:
        """`texts` maps each value to its label."""
        super().__init__(parent, sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setItemDelegate(QStyledItemDelegate(self))  # the style sheet doesn't apply to the default one
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for value, text in (texts or {}).items():
            self.addItem(text, value)
        self._offered = self.count()
        self.currentIndexChanged.connect(self.edited)

    def value(self) -> str:
        return str(self.currentData())

    def set_value(self, text: str) -> None:
        """A value that the list lacks is added to it, so that it survives being looked at."""
        self.removeItem(self._offered)
        if self.findData(text) < 0:
            self.addItem(tr("{value} – as it is in the file", value=shortened(text, 40)), text)
        self.setCurrentIndex(self.findData(text))

    def showPopup(self) -> None:
        # Keys that step through a closed box count as activating too, so only a pick from the list is final.
        self.activated.connect(self.chosen, Qt.ConnectionType.SingleShotConnection)
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 30)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past it must not change a value


class FrequencyEditor(ListEditor):
    """A drop-down list of the seven frequencies."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(
            parent, {"": NOT_SET} | {value: f"{value} – {meaning}" for value, meaning in _FREQUENCIES.items()}
        )

    def paintEvent(self, _event: object) -> None:
        """Closed, it shows the value without the explanation, which a cell has no room for."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.placeholderText() if self.currentIndex() < 0 else self.value() or self.itemText(0)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(self.style().ComplexControl.CC_ComboBox, option)
            painter.drawControl(self.style().ControlElement.CE_ComboBoxLabel, option)


class PriorityEditor(QAbstractSpinBox):
    """Edits a priority as text. QDoubleSpinBox rounds, can't be empty, and takes only its locale's decimal mark."""

    stepped = Signal()
    edited = Signal()
    chosen = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        line = self.lineEdit()
        line.setMaxLength(_LONGEST)
        line.setPlaceholderText(NOT_SET)
        line.textChanged.connect(self.edited)
        WindowKeys(self, line.isModified)
        line.textChanged.connect(lambda: self.update())
        self.setToolTip(tr("From 0.0 to 1.0. Empty it for “not set”."))

    def value(self) -> str:
        return self.lineEdit().text()

    def set_value(self, text: str) -> None:
        self.lineEdit().setText(text)
        self.selectAll()

    def setPlaceholderText(self, text: str) -> None:
        self.lineEdit().setPlaceholderText(text)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(NOT_SET) + 48, self.fontMetrics().height() + 12)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def stepBy(self, steps: int) -> None:
        self.set_value(priorities.spelt(self._number() + steps * _STEP))
        self.stepped.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        flag, number = QAbstractSpinBox.StepEnabledFlag, self._number()
        up = flag.StepUpEnabled if number < 1 else flag.StepNone
        down = flag.StepDownEnabled if number > 0 else flag.StepNone
        return up | down

    def _number(self) -> Decimal:
        number = priorities.number(priorities.with_point(self.value().strip()))
        return priorities.DEFAULT if number is None else number


Editor = TextEditor | ListEditor | PriorityEditor
EDITORS: dict[Field, type[Editor]] = {
    "loc": TextEditor,
    "lastmod": DateEditor,
    "changefreq": FrequencyEditor,
    "priority": PriorityEditor,
}
