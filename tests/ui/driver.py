"""Works the window as a person does: with keys and clicks."""

from collections import deque

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QTableView,
    QTreeWidget,
    QWidget,
)

from editor.ui.table.columns import URL
from tests.support import SITE, paths_of, rows_of, text_of

LEFT = Qt.MouseButton.LeftButton


def plain(text):
    return text.replace("&", "").removesuffix("…")


def press(*shortcuts):
    for shortcut in shortcuts:
        combination = QKeySequence(shortcut)[0]
        QTest.keyClick(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())
        QApplication.processEvents()


def type_in(text):
    for character in text:
        QTest.keyClicks(QApplication.focusWidget(), character)


def named(parent, name, kind=QWidget):
    return next(child for child in parent.findChildren(kind) if child.accessibleName() == name and child.isVisible())


def fill(parent, name, text):
    named(parent, name).setFocus()
    press("Ctrl+A", "Del")
    type_in(text)


def pick(parent, name, text):
    box = named(parent, name, QComboBox)
    box.setFocus()
    press("Home", *["Down"] * box.findText(text, Qt.MatchFlag.MatchStartsWith))
    assert box.currentText().startswith(text)


def click(parent, text):
    buttons = (button for button in parent.findChildren(QAbstractButton) if button.isVisible())
    button = next(one for one in buttons if plain(one.text()).startswith(text) or one.accessibleName() == text)
    assert button.isEnabled()
    QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))


def said(parent):
    return " ".join(label.text() for label in parent.findChildren(QLabel) if label.isVisible())


def lines(parent, name):
    model = named(parent, name, QTableView).model()
    return [[model.index(row, place).data() for place in range(model.columnCount())] for row in range(model.rowCount())]


def choosing(path):
    def answer(dialog):
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))
        QTest.keyClick(name, Qt.Key.Key_Return)

    return answer


def clicking(text, saying=""):
    def answer(dialog):
        assert saying in said(dialog)
        click(dialog, text)

    return answer


class Driver:
    def __init__(self, qtbot, window, folder):
        self.qtbot, self.window, self.folder = qtbot, window, folder
        self.state, self.table = window.page.state, window.page.context.table
        self._answers, self._answered, self._failures = deque(), [], []
        self.is_watching = True
        self._watch()

    def _watch(self):
        """Dialogs block, so a timer answers them. One that nobody expects is closed, and fails the test."""
        if not self.is_watching:
            return
        QTimer.singleShot(5, self._watch)
        dialog = QApplication.activeModalWidget()
        if dialog and not any(dialog is seen for seen in self._answered):
            self._answered.append(dialog)
            try:
                assert self._answers, f"Unexpected dialog: {dialog.windowTitle()} {said(dialog)}"
                self._activate(dialog)
                self._answers.popleft()(dialog)
                self.qtbot.waitUntil(lambda: not dialog.isVisible() or QApplication.activeModalWidget() is not dialog)
            except BaseException as failure:
                self._failures.append(failure)
                self._answers.clear()
                dialog.reject()

    def _activate(self, window):
        window.activateWindow()
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is window)

    def do(self, act, *answers):
        """Acts, gives each dialog that comes up to the next answer, and waits for the work to end."""
        self._answers.extend(answers)
        if self.window.isVisible():
            self._activate(self.window)
        act()
        self.qtbot.waitUntil(lambda: not self._answers and not self.window.page.state.jobs.is_busy, timeout=20_000)
        if self._failures:
            raise self._failures.pop()

    def expect(self, answer):
        """For a dialog that an answer itself brings up."""
        self._answers.appendleft(answer)

    def keys(self, shortcut, *answers):
        self.do(lambda: press(shortcut), *answers)

    def menu(self, title, item, *answers):
        def act():
            bar = self.window.menuBar()
            heading = next(action for action in bar.actions() if plain(action.text()) == title)
            QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(heading).center())
            menu = QApplication.activePopupWidget()
            for text in item.split("/"):
                if menu := choose_in(menu, text).menu():
                    self.qtbot.waitUntil(menu.isVisible)

        self.do(act, *answers)

    def write(self, content, name):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def open(self, content, *answers, name="sitemap.xml"):
        path = self.write(content, name)
        self.keys("Ctrl+O", choosing(path), *answers)
        return path

    def index(self, place, column=URL):
        return self.table.model().index(place, column)

    def click_cell(self, place, column=URL, modifier=Qt.KeyboardModifier.NoModifier):
        self._activate(self.window)
        self.table.setFocus()
        QTest.mouseClick(
            self.table.viewport(), LEFT, modifier, self.table.visualRect(self.index(place, column)).center()
        )

    def select(self, first, last, column, last_column=None):
        self.click_cell(first, column)
        self.click_cell(last, last_column or column, Qt.KeyboardModifier.ShiftModifier)

    def edit(self, place, column, text):
        self.click_cell(place, column)
        press("F2", "Del")
        type_in(text)
        press("Return")

    def filter(self, text):
        self.keys("Ctrl+F")
        press("Del")
        for character in text:
            QTest.keyClicks(self.window.page.context.filter_box, character)
        if popup := QApplication.activePopupWidget():
            popup.hide()
        QTest.keyClick(self.window.page.context.filter_box, Qt.Key.Key_Return)

    def click_item(self, panel, text, column=0):
        tree = named(self.window, panel, QTreeWidget)
        flags = Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchRecursive
        self.qtbot.waitUntil(lambda: bool(tree.findItems(text, flags, column)))
        item = tree.findItems(text, flags, column)[0]
        tree.scrollToItem(item)
        QTest.mouseClick(tree.viewport(), LEFT, pos=tree.visualItemRect(item).center())
        return item

    def is_shown(self, name):
        return any(part.accessibleName() == name and part.isVisible() for part in self.window.findChildren(QWidget))

    def column(self, field):
        return [entry.value(field) for entry in self.state.working.document.entries]

    @property
    def shown(self):
        return [self.index(place).data().removeprefix(SITE) for place in range(self.table.model().rowCount())]

    @property
    def paths(self):
        return paths_of(self.state.working.document)

    @property
    def rows(self):
        return rows_of(self.state.working.document)

    @property
    def text(self):
        return text_of(self.state.working.document)

    @property
    def notices(self):
        return (said(self.window.page.context.notices) + " " + said(self.window.page.context.results)).strip()


def choose_in(menu: QMenu, text):
    action = next(action for action in menu.actions() if text in plain(action.text()))
    assert action.isEnabled()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    return action
