"""Timings in a real window, each up to the end of its repaint."""

import gc
import time
from contextlib import contextmanager
from functools import partial
from itertools import cycle, pairwise

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from editor.operations.recipes.steps import Step
from editor.operations.urls.rewrites import MoveSite
from editor.operations.values.fields import Set
from editor.ui.state.jobs import Jobs
from editor.ui.state.planned_edit import planner_of
from editor.ui.table.columns import DATE, FREQUENCY, PRIORITY, URL
from editor.ui.window.main_window import MainWindow
from editor.ui.window.menus import MENUS
from tests.benchmarks.measuring import REPEATS, seconds
from tests.benchmarks.samples import SITE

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
            self.rest()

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

    def rest(self):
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
            self.rest()

        return seconds(lambda: self.do(work), settled, self._repeats)

    def _slowest(self, work, cases, reset):
        return max(self._timed(partial(work, case), reset) for case in cases)

    def set_cell(self, column, value=None):
        self._model.setData(self._model.index(7, column), value or EDITS[column])

    def edit_cell(self):
        return self._slowest(self.set_cell, EDITS, self.command("undo"))

    def show(self, view):
        """Up to when it has something to paint."""
        views = self.context.views
        views.switch_to(view)
        wait_until(lambda: view == "table" or views.currentWidget().view.block_count)

    def come_up(self, view):
        """The first time, right after every row was edited, so that none of its lines is known yet."""
        self.do(lambda: self.perform(Step(Set("priority", "0.95"))))
        start = time.perf_counter()
        self.do(lambda: self.show(view))
        taken = time.perf_counter() - start
        self.show("table")
        self.do(self.command("undo"))
        return taken

    def sort(self):
        def by(column):
            self.context.table.sortByColumn(column, Qt.SortOrder.DescendingOrder)

        return self._slowest(by, EDITS, lambda: by(-1))

    def filter(self):
        write = self.context.filter_box.request
        return self._slowest(write, FILTERS, lambda: write(""))

    def _operation(self, *operations):
        return self._slowest(self.perform, map(Step, operations), self.command("undo"))

    def set_every_priority(self):
        return self._operation(Set("priority", "0.95"))

    def move_site(self):
        return self._operation(MoveSite(SITE, "https://live.shop.test"))

    def save_all(self):
        def edit():
            self.perform(Step(Set("priority", next(values))))

        values = cycle(["0.25", "0.75"])
        self.do(edit)
        self.rest()
        return self._timed(self.command("save"), edit)
