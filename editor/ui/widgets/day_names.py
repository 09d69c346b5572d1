"""Days and times as a person says them."""

from PySide6.QtCore import QDate, QDateTime, QLocale

from editor.base.translation import language, tr


def day_name(seconds: float) -> str:
    """`12 March`, with the year if that is not this one."""
    day = QDateTime.fromSecsSinceEpoch(int(seconds)).date()
    pattern = tr("d MMMM") if day.year() == QDate.currentDate().year() else tr("d MMMM yyyy")
    return QLocale(language()).toString(day, pattern)


def time_name(seconds: float) -> str:
    return f"{day_name(seconds)}, {QDateTime.fromSecsSinceEpoch(int(seconds)).toString('HH:mm')}"
