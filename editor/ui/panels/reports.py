"""The reports from Search Console. Each is a table, with an optional button."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QListWidget, QPushButton, QWidget

from editor.base.translation import tr
from editor.base.words import printable
from editor.ui.style import look
from editor.ui.widgets.lists.lines import Lines


class Report(NamedTuple):
    """A table of what Search Console said, perhaps with a button that acts on it."""

    about: str
    titles: Sequence[str]
    lines: Sequence[Sequence[str]]
    verb: str = ""
    act: Callable[[list[int]], object] | None = None  # on the selected lines


class ReportsPanel(QWidget):
    """Shows the reports that have been fetched."""

    posted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._reports: dict[str, Report] = {}
        self._names = QListWidget()
        self._names.setAccessibleName(tr("Reports"))
        self._names.setFixedWidth(self.fontMetrics().horizontalAdvance(tr("Missing from the sitemap")) + 30)
        self._about, self._button = look.label(), QPushButton()
        self._lines = Lines(tr("Report"), ("",), selectable=True)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 2, 2, 0)
        grid.setVerticalSpacing(2)
        grid.addWidget(self._names, 0, 0, 2, 1)
        grid.addWidget(self._about, 0, 1)
        grid.addWidget(self._button, 0, 2)
        grid.addWidget(self._lines, 1, 1, 1, 2)
        grid.setColumnStretch(1, 1)
        self._names.currentTextChanged.connect(self._show)
        self._button.clicked.connect(self._act)

    def post(self, name: str, report: Report) -> None:
        if name not in self._reports:
            self._names.addItem(name)
        self._reports[name] = report
        self._names.setCurrentRow(list(self._reports).index(name))
        self._show(name)
        self.posted.emit()

    def clear(self) -> None:
        self._reports.clear()
        self._names.clear()

    def _show(self, name: str) -> None:
        if report := self._reports.get(name):
            self._about.setText(printable(report.about))
            self._button.setText(report.verb)
            self._button.setVisible(bool(report.verb))
            self._lines.show_lines(len(report.lines), lambda line: [*map(printable, report.lines[line])], report.titles)

    def _act(self) -> None:
        if act := self._reports[self._names.currentItem().text()].act:
            act(self._lines.selected_lines())
