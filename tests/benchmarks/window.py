"""Timings in a real window, each up to the end of its repaint."""

from functools import partial
from itertools import cycle

from PySide6.QtCore import Qt, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from editor.operations.addresses import MoveSite
from editor.operations.prioritising import Adjust, ByDepth, ByRules, PriorityRule
from editor.operations.steps import Step
from editor.operations.values import Set
from editor.ui.panels.facets import FacetsPanel
from editor.ui.table.columns import DATE, PRIORITY, URL
from editor.ui.window import MainWindow
from tests.benchmarks.samples import SITE

RULES = [PriorityRule("path:/blog/* lastmod<2020", "0.3"), PriorityRule("products", "0.8"), PriorityRule("", "0.5")]
MOVE = MoveSite(SITE, "https://live.shop.test")


class Window:
    def __init__(self, path, seconds):
        qInstallMessageHandler(lambda *_: None)  # the offscreen platform's chatter
        self._application = QApplication.instance() or QApplication([])
        self._window, self._seconds = MainWindow(lambda: None), seconds
        self._window.show()
        self._window.opening.load([path])
        self._space, self._session = self._window.space, self._window.session
        self._model = self._space.table.model()
        while not self._session.is_open or not self._window.findChild(FacetsPanel).topLevelItemCount():
            self._application.processEvents()

    def close(self):
        self._session.stack.setClean()
        self._window.close()

    def _timed(self, work, reset):
        def painted():
            work()
            while self._space.jobs.is_busy:
                self._application.processEvents()
            self._window.repaint()

        return self._seconds(painted, reset)

    def select_all(self):
        return self._timed(self._window.commands["select-all"].trigger, self._space.table.clearSelection)

    def _slowest(self, work, cases, reset):
        return max(self._timed(partial(work, case), reset) for case in cases)

    def sort(self):
        def by(column):
            self._space.table.sortByColumn(column, Qt.SortOrder.DescendingOrder)

        return self._slowest(by, (URL, DATE, PRIORITY), lambda: by(-1))

    def filter(self):
        write = self._space.filter_box.write
        return self._slowest(
            write, ("page", "path:/blog/*", "priority>=0.3", "lastmod<2023-01-01", "depth>2"), lambda: write("")
        )

    def operation(self, *operations):
        return self._slowest(self._space.perform, map(Step, operations), self._session.stack.undo)

    def set_every_priority(self):
        return self.operation(Set("priority", "0.8"))

    def other_priority_operations(self):
        return self.operation(Adjust("0.1"), ByDepth(["1.0", "0.8", "0.6"]), ByRules(RULES))

    def move_site(self):
        return self.operation(MOVE)

    def undo(self):
        step = Step(Set("priority", "0.8"))
        self._session.push("", step.plan(self._session.sheet).change)
        seconds = self._timed(self._session.stack.undo, self._session.stack.redo)
        self._session.stack.undo()
        return seconds

    def edit_cell(self):
        values = cycle([f"{SITE}/one", f"{SITE}/a b"])

        def edit():
            self._model.setData(self._model.index(7, URL), next(values))

        return min(self._timed(edit, lambda: None) for _ in range(4))
