"""How long each key, click and scroll step takes, up to the end of the painting that it causes."""

import random
import time

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.ui.table.columns import DATE, PRIORITY, URL
from tests.benchmarks.window import Window

_PAUSE = 40  # milliseconds between two inputs, as when a key is held down
_NO_KEY = Qt.KeyboardModifier.NoModifier


def _timed(act):
    """Work in the background goes on in the pause, and may still be going on at the next input."""
    pause = QEventLoop()
    QTimer.singleShot(_PAUSE, pause.quit)
    pause.exec()
    start = time.perf_counter()
    act()
    for _ in range(2):  # the second round paints what the first has put off
        QApplication.processEvents()
    return time.perf_counter() - start


def _keys(keys):
    return [_timed(lambda key=key: QTest.keyClick(QApplication.focusWidget(), key)) for key in keys]


def _scroll_step(viewport):
    middle, step = QPointF(viewport.rect().center()), QPoint(0, -120)
    event = QWheelEvent(
        middle, middle, QPoint(), step, Qt.MouseButton.NoButton, _NO_KEY, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(viewport, event)


def input_times(path):
    def click():
        cell = table.model().index(table.rowAt(0) + chance.randrange(12), chance.choice((URL, DATE, PRIORITY)))
        QTest.mouseClick(
            table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(cell).topLeft() + QPoint(9, 9)
        )

    chance, times, key = random.Random(0), {}, Qt.Key
    with Window(path) as shown:
        table = shown.context.table
        shown.window.activateWindow()
        shown.do(table.setFocus)
        table.go_to(0, PRIORITY)
        times["arrow and page keys"] = _keys(
            chance.choices([key.Key_Down, key.Key_Up, key.Key_PageDown], (7, 2, 1), k=300)
        )
        times["typing priorities"] = _keys(
            [typed for n in range(75) for typed in ("0", ".", str(n % 9 + 1), key.Key_Return)]
        )
        times["clicks on cells"] = [_timed(click) for _ in range(200)]
        times["scroll steps"] = [_timed(lambda: _scroll_step(table.viewport())) for _ in range(200)]
        shown.do(shown.command("filter"))
        times["typing a search"] = _keys([*"products/g", *[key.Key_Backspace] * 10] * 10)
    return times
