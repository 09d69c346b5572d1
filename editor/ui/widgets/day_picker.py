"""A calendar for picking one day."""

from PySide6.QtCore import QDate, Qt, Signal
from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QCalendarWidget, QToolButton

from editor.base.translation import tr
from editor.ui.style import look


class DayPicker(QCalendarWidget):
    """A calendar in the theme's colours, in which one click picks."""

    picked = Signal(QDate)

    def __init__(self) -> None:
        super().__init__(verticalHeaderFormat=QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        self.setAccessibleName(tr("Calendar"))
        for day in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
            self.setWeekdayTextFormat(day, QTextCharFormat())
        for name, arrow in (("prevmonth", "chevron-left"), ("nextmonth", "chevron-right")):
            if button := self.findChild(QToolButton, f"qt_calendar_{name}"):
                button.setIcon(look.icon(arrow))
        self.clicked.connect(self.picked)
        self.activated.connect(self.picked)
