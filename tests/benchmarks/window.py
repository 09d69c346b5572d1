"""Timings in a real window, each up to the end of its repaint."""

import gc
import time
from contextlib import contextmanager
from functools import partial
from itertools import count, cycle, pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.lines.segments import Position
from editor.operations.recipes.steps import Step
from editor.operations.urls.rewrites import MoveSite
from editor.operations.values.fields import Set
from editor.operations.values.priority import Adjust, ByDepth, ByRules, PriorityRule
from editor.ui.dialogs.preview import PreviewDialog
from editor.ui.state.jobs import Jobs
from editor.ui.state.planned_edit import planner_of
from editor.ui.table.columns import DATE, FREQUENCY, PRIORITY, URL
from editor.ui.window.main_window import MainWindow
from editor.ui.window.menus import MENUS
from tests.benchmarks.measuring import REPEATS, seconds
from tests.benchmarks.samples import SITE

RULES = [PriorityRule("path:/blog/* lastmod<2020", "0.3"), PriorityRule("products", "0.8"), PriorityRule("", "0.5")]
FILTERS = ("page", "path:/blog/*", "priority>=0.3", "lastmod<2023-01-01", "depth>2")
EDITS = {URL: f"{SITE}/a b", DATE: "2024-01-01", FREQUENCY: "never", PRIORITY: "1.0"}


def wait_until(holds):
    loop, timer = QEventLoop(), QTimer(interval=2)
    timer.timeout.connect(lambda: holds() and loop.quit())
    if not holds():
        timer.start()
        loop.exec()


@contextmanager
def longest_stall():
    """Gives a function that says the longest gap so far between the beats of a timer."""
    beats, pulse = [time.perf_counter()], QTimer(interval=5)
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    pulse.start()
    yield lambda: max(later - earlier for earlier, later in pairwise(beats))
    beats.append(time.perf_counter())
    pulse.stop()


class FirstPaint(QObject):
    """Notes when a table has first been painted with rows in it."""

    def __init__(self, table):
        super().__init__(table)
        self._table, self.time = table, None
        table.viewport().installEventFilter(self)

    def eventFilter(self, viewport, event):
        if event.type() is QEvent.Type.Paint and self._table.model().rowCount():
            viewport.removeEventFilter(self)
            QTimer.singleShot(0, self._note)  # once the whole window is painted
        return False

    def _note(self):
        self.time = time.perf_counter()


def opening_times(path):
    """The seconds until the first rows are on screen, and until their problems are too and editing can begin."""
    with Window() as shown:
        paint, start = FirstPaint(shown.context.table), time.perf_counter()
        shown.do(lambda: shown.page.commands.opener.load([path]))
        wait_until(lambda: paint.time)
        return paint.time - start, time.perf_counter() - start


class Window:
    def __init__(self, path=None, repeats=REPEATS):
        self._repeats = repeats
        qInstallMessageHandler(lambda *_: None)  # the offscreen platform's chatter
        gc.collect()  # the windows before, as the program does when one closes
        self._application = QApplication.instance() or QApplication([])
        self.window = MainWindow(MENUS, lambda: None)
        self.window.resize(1280, 720)
        self.window.show()
        self.page = self.window.page
        self.context, self._state = self.page.context, self.page.state
        self._model = self.context.table.model()
        if path:
            self.page.commands.opener.load([path])
            self._rest()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._state.stack.setClean()
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def do(self, work):
        work()
        wait_until(lambda: not self._state.jobs.is_busy)
        self.window.repaint()
        QApplication.processEvents()  # what the panels do once the work is over

    def command(self, name):
        return self.window.menu_actions[name].trigger

    def perform(self, step):
        self._state.commit(step.title, planner_of(step))

    def _rest(self):
        """Until the side panel and the recovery copy have caught up. Slower timers only show or hide messages."""
        timers = [
            timer for timer in self.window.findChildren(QTimer) if timer.isSingleShot() and timer.interval() <= 1000
        ]
        jobs = self.window.findChildren(Jobs)
        QApplication.processEvents()
        wait_until(lambda: not any(timer.isActive() for timer in timers) and not any(job.is_busy for job in jobs))

    def _timed(self, work, reset=lambda: None):
        def settled():
            self.do(reset)
            self._rest()

        return seconds(lambda: self.do(work), settled, self._repeats)

    def _slowest(self, work, cases, reset):
        return max(self._timed(partial(work, case), reset) for case in cases)

    def set_cell(self, column, value=None):
        self._model.setData(self._model.index(7, column), value or EDITS[column])

    def edit_cell(self):
        return self._slowest(self.set_cell, EDITS, self.command("undo"))

    def _undoing(self, work):
        self.do(work)
        self._rest()
        taken = self._timed(self.command("undo"), self.command("redo"))
        self.do(self.command("undo"))
        self._rest()
        return taken

    def undo_cell(self):
        return self._undoing(lambda: self.set_cell(URL))

    def scroll(self):
        bar, places = self.context.table.verticalScrollBar(), count(123_456, 54_321)
        return self._timed(lambda: bar.setValue(next(places)))

    def show(self, view):
        """Up to when it has something to paint."""
        views = self.context.views
        views.switch_to(view)
        wait_until(lambda: view == "table" or views.currentWidget().view.block_count)

    def come_up(self, view):
        """The first time, right after every row was edited, so that none of its lines is known yet."""
        self.show("xml" if view == "table" else "table")
        self.do(lambda: self.perform(Step(Set("priority", "0.95"))))
        start = time.perf_counter()
        self.do(lambda: self.show(view))
        return time.perf_counter() - start

    def _scroll_view(self, view):
        self.show(view)
        bar = self.context.views.currentWidget().view.verticalScrollBar()
        places = count(bar.maximum() // 4, bar.maximum() // 20)
        taken = self._timed(lambda: bar.setValue(next(places)))
        self.show("table")
        return taken

    def scroll_xml(self):
        return self._scroll_view("xml")

    def scroll_changes(self):
        self.do(lambda: self.perform(Step(Set("priority", "0.95"))))
        taken = self._scroll_view("changes")
        self.do(self.command("undo"))
        return taken

    def type_xml(self):
        """The slowest of the key that opens the editor, one that follows, and applying a new line."""

        def begin():
            xml.editor.discard()
            xml.show_position(0, Position(next(segments), 3))

        def typing():
            begin()
            QTest.keyClicks(xml.view, " ")

        def typed():
            typing()
            xml.editor.box.insertPlainText("<!-- a note -->\n")

        xml, segments = self.context.views.xml, count(123_456, 5432)
        self.show("xml")
        opening = self._timed(lambda: QTest.keyClicks(xml.view, " "), begin)
        key = self._timed(lambda: QTest.keyClicks(xml.editor.box, " "), typing)
        applying = self._timed(xml.editor.finish, typed)
        self.show("table")
        return max(opening, key, applying)

    def type_in_the_table(self):
        """The key that opens a cell's editor."""
        table = self.context.table

        def leave():
            table.finish_editing()
            table.go_to(123_456, PRIORITY)

        taken = self._timed(lambda: QTest.keyClicks(table, "1"), leave)
        table.finish_editing()
        return taken

    def select_all(self):
        return self._timed(self.command("select-all"), self.context.table.clearSelection)

    def sort(self):
        def by(column):
            self.context.table.sortByColumn(column, Qt.SortOrder.DescendingOrder)

        return self._slowest(by, EDITS, lambda: by(-1))

    def filter(self):
        write = self.context.filter_box.write
        return self._slowest(write, FILTERS, lambda: write(""))

    def filter_after_an_edit(self):
        write, values = self.context.filter_box.write, (f"{SITE}/{number}" for number in count())

        def edit():
            write("")
            self.set_cell(URL, next(values))

        return self._slowest(write, FILTERS, edit)

    def _operation(self, *operations):
        return self._slowest(self.perform, map(Step, operations), self.command("undo"))

    def set_every_priority(self):
        return self._operation(Set("priority", "0.95"))

    def undo_every_priority(self):
        return self._undoing(lambda: self.perform(Step(Set("priority", "0.95"))))

    def other_priority_operations(self):
        return self._operation(Adjust("0.1"), ByDepth(["1.0", "0.8", "0.6"]), ByRules(RULES))

    def move_site(self):
        return self._operation(MoveSite(SITE, "https://live.shop.test"))

    def _saving(self, change):
        def edit():
            change(next(values))

        values = cycle(["0.25", "0.75"])
        self.do(edit)
        self._rest()
        return self._timed(self.command("save"), edit)

    def save_one(self):
        return self._saving(lambda value: self.set_cell(PRIORITY, value))

    def save_all(self):
        return self._saving(lambda value: self.perform(Step(Set("priority", value))))


class Job(NamedTuple):
    seconds: float
    stall: float
    cancel: float


_priorities = (f"0.{number}" for number in count(11))


def whole_job(index):
    """Opens a site, sets every priority through the dialog and its preview, and saves."""

    def fill_in():
        dialog = shown.window.findChild(PreviewDialog)
        dialog.focusWidget().set_value(next(_priorities))
        dialog.accept()

    def open_the_site():
        shown.page.commands.opener.load([index])

    def bulk_edit():
        QTimer.singleShot(0, fill_in)
        shown.command("set-priority")()

    def cancelled(work, delay):
        work()
        due = time.perf_counter() + delay
        wait_until(lambda: time.perf_counter() > due)
        shown.do(shown.context.state.jobs.cancel)
        return time.perf_counter() - due

    with Window() as shown:
        start = time.perf_counter()
        with longest_stall() as stall:
            for work in (open_the_site, bulk_edit, shown.command("save")):
                shown.do(work)
        taken = time.perf_counter() - start
        assert shown.page.state.stack.count() == 2 and not shown.page.state.is_modified
        editing = partial(shown.perform, Step(Set("priority", "0.01")))
        waits = [cancelled(work, taken * share) for work in (editing, open_the_site) for share in (0.02, 0.1, 0.2)]
    return Job(taken, stall(), max(waits))
