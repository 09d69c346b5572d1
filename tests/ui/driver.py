"""Works the window as a person does: with keys and clicks."""

from collections import deque

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QTableView,
    QWidget,
)

from editor.ui.source.changes.change_card import ChangeCard
from editor.ui.table.columns import URL
from editor.ui.widgets.lists.count_list import CountList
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
        if character in "\t\n":
            press("Tab" if character == "\t" else "Return")
        else:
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


def by_the_method(title, then):
    def answer(dialog):
        pick(dialog, "How", title)
        press("Tab")
        then(dialog)

    return answer


def filling(fields, *buttons, saying=""):
    def answer(dialog):
        assert saying in said(dialog)
        for button in buttons:
            click(dialog, button)
        for name, text in fields.items():
            named(dialog, name).setText(text)
        press("Return")

    return answer


class Driver:
    def __init__(self, qtbot, window, folder):
        self.qtbot, self.window, self.folder = qtbot, window, folder
        self.state, self.table, self.views = window.page.state, window.page.context.table, window.page.context.views
        self.toasts = window.page.context.results
        self._answers, self._answered, self._failures = deque(), [], []
        self.is_watching, self._awaits_a_popup = True, False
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
        self.qtbot.waitUntil(
            lambda: not (self._answers or self._awaits_a_popup or self.state.jobs.is_busy), timeout=20_000
        )
        if self._failures:
            raise self._failures.pop()
        active = QApplication.activeWindow()  # a dialog that has just closed is active until events are handled
        if self.window.isVisible() and not (active and active.isVisible()):  # as a window manager would
            self._activate(self.window)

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
            self.choose(item)

        self.do(act, *answers)

    def switch_to(self, view):
        self.keys({"table": "Ctrl+1", "xml": "Ctrl+2", "changes": "Ctrl+3"}[view])
        self.settle()

    def paste(self, text, *answers):
        QApplication.clipboard().setText(text)
        self.keys("Ctrl+V", *answers)

    def go_to_line(self, text):
        self.keys("Ctrl+G", lambda _: (type_in(text), press("Return")))
        self.settle()

    @property
    def caret_line(self):
        """In the XML view."""
        view = self.views.xml.view
        line = view.text.line(view.caret.place)
        return line.number, line.text.strip()

    @property
    def cards(self):
        """Of the Changes view: each title, with its lines. It unfolds the summary."""
        view = self.views.changes.view
        self.qtbot.waitUntil(
            lambda: any(words in said(self.views.changes) for words in ("Saving will", "Compared with", "same as"))
        )
        for place in reversed(range(view.block_count)):
            if not getattr(view.block(place), "is_open", True):
                view.current = place
                QTest.keyClick(view, Qt.Key.Key_Right)
        return [
            (card.title, [f"{'-+'[line.is_added]}{line.number} {line.code.text.strip()}" for line in card.lines])
            for card in map(view.block, range(view.block_count))
            if isinstance(card, ChangeCard)
        ]

    @property
    def summary(self):
        """The lines of the summary in the Changes view."""
        view = self.views.changes.view
        self.qtbot.waitUntil(lambda: view.block_count > 0)
        return [line.title for line in map(view.block, range(view.block_count)) if not isinstance(line, ChangeCard)]

    def remember(self):
        """Until the window has remembered all that has happened, and acted on it."""
        memory = self.window.page.context.memory
        self.qtbot.waitUntil(lambda: not (memory.queue.is_busy or self.state.jobs.is_busy), timeout=20_000)
        self.settle()

    def click_link(self, text, *answers):
        """The first in sight, in the XML or the Changes view."""
        view = self.views.currentWidget().view
        links = ((link, top) for _, top, block in view.in_sight() for link in block.links)
        point = next(link.rect.center() + QPoint(0, top) for link, top in links if link.text == text)
        self.do(lambda: QTest.mouseClick(view.viewport(), LEFT, pos=point), *answers)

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
        press("Escape", "Ctrl+F")
        for character in text:
            QTest.keyClicks(self.window.page.context.filter_box.field, character)
        if popup := QApplication.activePopupWidget():
            popup.hide()
        QTest.keyClick(self.window.page.context.filter_box.field, Qt.Key.Key_Return)

    def line_in(self, name, text):
        """A line of one of the lists at the left, and where to click it."""

        def find():
            for listed in self.window.findChildren(CountList):
                if listed.accessibleName() == name and listed.isVisible():
                    for place, line in enumerate(listed.lines):
                        if line.text.startswith(text):
                            return listed, line, listed.visualItemRect(listed.item(place)).center()
            return None

        self.qtbot.waitUntil(lambda: find() is not None)
        return find()

    def count_in(self, name, text):
        return self.line_in(name, text)[1].total

    def click_item(self, name, text, *answers):
        listed, _, point = self.line_in(name, text)
        self.do(lambda: QTest.mouseClick(listed.viewport(), LEFT, pos=point), *answers)

    def item_menu(self, name, text, item, *answers):
        listed, _, point = self.line_in(name, text)
        self.context_menu(listed.viewport(), point, item, *answers)

    def context_menu(self, widget, point, item, *answers):
        def act():
            QTest.mousePress(widget, Qt.MouseButton.RightButton, pos=point)
            QTest.mouseRelease(widget, Qt.MouseButton.RightButton, pos=point)
            QApplication.sendEvent(
                widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
            )
            self.choose(item)

        self.do(act, *answers)

    def choose(self, item):
        """In the menu that is open. Slashes lead into submenus."""
        *submenus, last = item.split("/")
        for text in submenus:
            outer = QApplication.activePopupWidget()
            choose_in(outer, text)
            self.qtbot.waitUntil(lambda outer=outer: QApplication.activePopupWidget() is not outer)
        choose_in(QApplication.activePopupWidget(), last)

    def fix_rule(self, title, *answers):
        self.item_menu("Problems", title, "Fix", *answers)

    def bulk_bar(self, button, item, *answers):
        self.do(
            lambda: (self.in_popup(lambda: self.choose(item)), click(self.window, f"Bulk edit: {button}")), *answers
        )

    def in_popup(self, act):
        """For the next menu or pop-up, which may block as a dialog does."""

        def act_once_open():
            if not QApplication.activePopupWidget():
                QTimer.singleShot(5, self.window, act_once_open)
                return
            self._awaits_a_popup = False
            try:
                act()
            except BaseException as failure:
                self._failures.append(failure)
                while popup := QApplication.activePopupWidget():
                    popup.close()

        self._awaits_a_popup = True
        act_once_open()

    def click(self, text, *answers, within=None):
        self.settle()
        self.do(lambda: click(within or self.window, text), *answers)

    def settle(self):
        """Until the panels and the views have caught up."""
        self.qtbot.wait(5)

    def drag(self, widget, start, end):
        QTest.mousePress(widget, LEFT, pos=start)
        for point in ((start + end) / 2, end):
            QTest.mouseMove(widget, point)
        self.do(lambda: QTest.mouseRelease(widget, LEFT, pos=end))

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


def choose_in(menu, text):
    action = next(action for action in menu.actions() if text in plain(action.text()))
    assert action.isEnabled()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
