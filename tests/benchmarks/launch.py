"""Starts the program on a file, types a priority into its first row, and ends when that is painted."""

import os
import sys

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from editor.ui.app import start

PRIORITY_COLUMN = 4


def press(widget, key, text=""):
    QApplication.sendEvent(widget, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text))
    QApplication.processEvents()


def edit_once_open():
    page = windows.open[0].page
    if not page.state.is_open:
        return QTimer.singleShot(5, edit_once_open)
    QApplication.processEvents()
    table = page.context.table
    table.go_to(0, PRIORITY_COLUMN)
    press(table, Qt.Key.Key_0, "0")
    press(table.focusWidget(), Qt.Key.Key_Return)
    QApplication.processEvents()
    os._exit(0 if page.state.is_modified else 1)


application, windows = start(sys.argv[1:])
QTimer.singleShot(0, edit_once_open)
application.exec()
