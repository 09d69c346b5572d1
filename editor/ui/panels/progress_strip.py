"""What a job is doing, how far it is, and the button that ends it. It shows only while there is a job."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from editor.base.translation import tr
from editor.base.words import shortened
from editor.ui.state.jobs import Jobs
from editor.ui.style import boxes, look


class ProgressStrip(QWidget):
    """Shows the progress of a job, with a button that ends it."""

    def __init__(self, jobs: Jobs, ending: str = tr("Cancel"), margins: boxes.Margins = (6, 0, 6, 0)) -> None:
        super().__init__()
        self.jobs = jobs
        self.detail: Callable[[], str] = lambda: ""  # how far the job is, in words
        self._task = look.label(wrap=False)
        self._bar = QProgressBar(maximum=1000, textVisible=False)
        self._bar.setMaximumWidth(220)
        self._bar.setAccessibleName(tr("Progress"))
        self._detail = look.label(wrap=False, muted=True)
        self._end = look.tool_button(ending)
        row = QHBoxLayout(self)
        row.setContentsMargins(*margins)
        row.setSpacing(14)
        for widget in (self._task, self._bar, self._end, self._detail):
            row.addWidget(widget)
        row.addStretch()
        self.hide()
        self._end.clicked.connect(jobs.cancel)
        jobs.busy_changed.connect(self.setVisible)
        jobs.progressed.connect(self._show)

    def _show(self, title: str, fraction: float) -> None:
        self._task.setText(f"{shortened(title, 60)}…")
        self._detail.setText(self.detail())
        self._bar.setValue(round(fraction * self._bar.maximum()))
