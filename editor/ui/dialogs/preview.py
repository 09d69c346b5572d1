"""The base of every dialog that changes many rows: settings above, and a live before and after below."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QListWidget, QSizePolicy, QTabWidget, QVBoxLayout, QWidget

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.base.words import printable
from editor.model.document import Document
from editor.model.severity import Severity
from editor.model.values.urls import origin_of, readable
from editor.operations.change_summary import ChangeSummary
from editor.operations.operation import Outcome
from editor.operations.recipes.steps import Step
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.dialogs.priority_chart import PriorityChart, Shift
from editor.ui.state.jobs import Jobs
from editor.ui.style import look
from editor.ui.widgets.lists.lines import Lines

_TYPING_PAUSE = 120
_FEW_NOTES = 4


@dataclass
class Plan:
    """The edit that a preview shows, and that is made if the user agrees."""

    title: str  # of the undo step
    outcome: Outcome
    steps: list[Step]
    summary: str = ""  # in place of the usual count
    shift: Shift | None = None
    rows_meant: int = 0
    document: Document | None = None  # set if the preview should name files and rows


Planning = Callable[[Progress], Plan]


class PreviewDialog(FormDialog):
    """The base of dialogs that plan an edit in the background, and show it before it is made."""

    def __init__(self, parent: QWidget, title: str, verb: str = tr("Apply")) -> None:
        super().__init__(parent, title, verb, body := QWidget())
        self.plan: Plan | None = None
        self._distribution = PriorityChart()
        self._summary, self._notes = look.label(bold=True), look.label()
        self._many_notes = QListWidget()
        self._many_notes.setWordWrap(True)
        self._many_notes.setAccessibleName(tr("Notes"))
        self._many_notes.setFixedHeight(self.fontMetrics().height() * (8 if look.is_screen_tall(self) else 4))
        self._lines = Lines(tr("Preview"), ("URL", tr("What"), tr("Before"), tr("After")))
        self.tabs = QTabWidget(documentMode=True, tabBarAutoHide=True)  # a subclass may add to the preview's
        self.tabs.addTab(self._lines, tr("Changes"))
        layout = QVBoxLayout(body)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self._distribution, self._summary, self._notes, self._many_notes, self.tabs):
            layout.addWidget(widget, widget is self.tabs)
        self.tabs.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)  # the form comes first
        self._distribution.hide()
        self._many_notes.hide()
        self.resize(900, 600)
        self._accept_when_ready = False
        self._jobs = Jobs(self, patience=0.05)
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._timer.timeout.connect(self.refresh)
        self._jobs.progressed.connect(
            lambda _, done: self._summary.setText(tr("Working it out… {done}", done=f"{done:.0%}"))
        )
        self.form.changed.connect(self._outdate)

    def planning(self) -> Planning:
        """Reads the form on the UI thread, and returns the background work. Both may raise a SitemapError."""
        raise NotImplementedError

    def planned(self, plan: Plan) -> None:
        """A hook for subclasses, called after each new plan is shown."""

    def refused(self, refusal: SitemapError) -> None:
        self.plan, self._accept_when_ready = None, False
        self._say(str(refusal), "", Severity.WARNING)
        self._lines.show_lines(0, lambda _: ())
        self._distribution.clear()
        self.confirm.setEnabled(False)

    def exec(self) -> int:
        self.refresh()
        return super().exec()

    def refresh(self) -> None:
        self._timer.stop()
        self._jobs.drop()
        try:
            planning = self.planning()
        except SitemapError as refusal:
            self.refused(refusal)
            return

        def work(progress: Progress) -> tuple[Plan, ChangeSummary, str]:
            plan = planning(progress)
            differences = ChangeSummary(plan.outcome.change, plan.document, plan.outcome.heirs)
            cells = len(plan.outcome.cells)
            of_cells = cells and trn("{count} value will be changed.", "{count} values will be changed.", cells)
            return plan, differences, plan.summary or of_cells or differences.summary

        self._jobs.run("", work, lambda result: self._show(*result), self.refused)

    def accept(self) -> None:
        """Accepts the plan. If the preview is still being computed, accepts once it is ready."""
        if self.plan and self.plan.outcome.change:
            super().accept()
        elif self.plan is None:
            self._accept_when_ready = True
            if not self._jobs.is_busy:
                self.refresh()

    def done(self, result: int) -> None:
        self._timer.stop()
        self._jobs.drop()
        super().done(result)

    def _outdate(self) -> None:
        self.plan, self._accept_when_ready = None, False
        self._jobs.drop()
        self.confirm.setEnabled(True)
        self._timer.start()

    def _show(self, plan: Plan, differences: ChangeSummary, summary: str) -> None:
        def line(number: int) -> Sequence[str]:
            if cells:
                url, what, before, after = cells[number]
                before, after = (printable(text) or tr("(not set)") for text in (before, after))
            else:
                url, what, before, after = differences.line(number, briefly=True)
                if differences.id_at(number) in plan.outcome.doubtful:
                    what = tr("{what} – look closely", what=what)
            page = readable(url).removeprefix(site if url.startswith(f"{site}/") else "")
            return page, what, *_without_a_shared_host(before, after)

        cells, site = plan.outcome.cells, _site_of(plan.document)
        self.plan = plan
        self._say(summary, "\n".join(plan.outcome.notes), None)
        self._lines.show_lines(len(cells or differences), line)
        self._distribution.show_shift(plan.shift if look.is_screen_tall(self) else None)
        self.confirm.setEnabled(bool(plan.outcome.change))
        self.planned(plan)
        if self._accept_when_ready:
            self._accept_when_ready = False
            self.accept()

    def _say(self, summary: str, notes: str, severity: Severity | None) -> None:
        look.styled(self._summary, severity=severity)
        self._summary.setText(summary)
        lines = notes.splitlines()
        self._notes.setText(notes)
        self._notes.setVisible(0 < len(lines) <= _FEW_NOTES)
        self._many_notes.clear()
        self._many_notes.addItems(lines)
        self._many_notes.setVisible(len(lines) > _FEW_NOTES)


def _site_of(document: Document | None) -> str:
    """The start of the first URL, if the last has it too. It would only crowd out what differs."""
    first, last = (document.entries[place].loc for place in (0, -1)) if document and document.entries else ("", "")
    return _shared_host(first or "", last or "")


def _shared_host(one: str, other: str) -> str:
    origin = origin_of(one) or ""
    return origin if origin and all(url.startswith(f"{origin}/") for url in (one, other)) else ""


def _without_a_shared_host(before: str, after: str) -> tuple[str, str]:
    host = _shared_host(before, after)
    return before.removeprefix(host), after.removeprefix(host)
