"""The status bar: counts, size against the limits, and the progress of long work."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QStatusBar, QToolButton, QWidget

from editor.base.words import counted, shortened
from editor.model.protocol import MAX_BYTES, MAX_ENTRIES, NAMESPACE, OLD_NAMESPACE, Kind
from editor.model.severity import Severity
from editor.ui.panels.progress_strip import ProgressStrip
from editor.ui.state.jobs import Jobs
from editor.ui.table.table_view import TableView
from editor.ui.widgets import look

_VERSIONS = {NAMESPACE: "0.9", OLD_NAMESPACE: "0.84"}
_MEGABYTE = 2**20
_GAP = 14


class StatusBar(QStatusBar):
    """Shows the document's counts and size, or else the running job."""

    requested = Signal(str)  # the name of an action

    def __init__(self, table: TableView, jobs: Jobs) -> None:
        super().__init__(sizeGripEnabled=False)
        self._table, self._state = table, table.rows_model.state
        self._rows, self._size, self._version = (look.label(wrap=False) for _ in range(3))
        self._problems = self._button("next-problem", "Go to the next problem (F8)")
        self._site = self._button("site-address", "The site's address. Click to change it.")
        self._encoding = self._button("reopen", "The encoding it was read in. Click to reopen it with another.")
        self._facts = _row(self._rows, self._problems, None, self._site, self._size, self._encoding, self._version)
        self._progress = ProgressStrip(jobs)
        self.setMinimumHeight(self._progress.sizeHint().height() + 6)
        for part in (self._facts, self._progress):
            self.addPermanentWidget(part, 1)
            part.setMinimumWidth(1)  # it must not keep the window from being narrow
            part.hide()
        jobs.busy_changed.connect(self._show_busy)
        state = self._state
        for signal in (state.opened, state.changed, state.rechecked, state.saved, table.selection_changed):
            signal.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """What has no room is left out rather than cut off, the least needed first."""
        spare = self.width() - 3 * _GAP - self._rows.sizeHint().width() - self._problems.sizeHint().width()
        for part in (self._site, self._encoding, self._size, self._version):
            spare -= _GAP + part.sizeHint().width()
            part.setVisible(spare >= 0)

    def _button(self, action: str, tip: str) -> QToolButton:
        button = look.FlatButton()
        button.setToolTip(tip)
        button.clicked.connect(lambda: self.requested.emit(action))
        return button

    def _show_busy(self, busy: bool) -> None:
        self._facts.setVisible(not busy and self._state.is_open)

    def _refresh(self) -> None:
        state = self._state
        document, checker = state.working.document, state.working.checker
        total, shown = len(document.entries), self._table.rows_model.rowCount()
        selected = self._table.selected_count
        rows = counted(total, document.kind.noun if total == len(document.main_rows) else "row")
        self._rows.setText(
            (rows if shown == total else f"{shown:,} of {rows}") + (f", {selected:,} selected" if selected else "")
        )
        totals = [
            counted(count, str(grade))
            for grade in (Severity.ERROR, Severity.WARNING)
            if (count := checker.total(grade))
        ]
        notes = [counted(count, "note")] if (count := checker.total(Severity.NOTE)) else []
        self._problems.setText(", ".join([*(totals or ["No errors"]), *notes]))
        self._site.setText(look.menu_text(shortened(checker.site or "No site address", 36)))
        count, size = max(file.entry_count for file in document.files), max(file.size for file in document.files)
        fullest = f"Fullest of {len(document.files):,} files: " if len(document.files) > 1 else ""
        megabytes = (
            f"{'under 0.1' if size < _MEGABYTE / 10 else f'{size / _MEGABYTE:.1f}'} of {MAX_BYTES // _MEGABYTE} MB"
        )
        self._size.setText(f"{fullest}{count:,} of {MAX_ENTRIES:,} entries, {megabytes}")
        self._size.setToolTip(f"{size:,} of {MAX_BYTES:,} bytes, unpacked")
        self._encoding.setText(look.menu_text(state.working.source.encoding))
        kind = "Sitemap" if document.frame.kind is Kind.URLSET else "Index"
        self._version.setText(f"{kind} {_VERSIONS.get(document.frame.namespace, '')}".strip())
        self._facts.setVisible(state.is_open and self._progress.isHidden())
        self._fit()


def _row(*widgets: QWidget | None) -> QWidget:
    """None stands for the stretch."""
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(6, 0, 6, 0)
    layout.setSpacing(_GAP)
    for widget in widgets:
        if widget:
            layout.addWidget(widget)
        else:
            layout.addStretch()
    return row
