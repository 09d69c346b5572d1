"""The status bar: counts, size against the limits, and the progress of long work."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStatusBar, QToolButton, QWidget

from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.model.protocol import MAX_BYTES, MAX_ENTRIES, NAMESPACE, OLD_NAMESPACE, Kind
from editor.model.severity import Severity
from editor.ui.panels.progress_strip import ProgressStrip
from editor.ui.state.jobs import Jobs
from editor.ui.style import boxes, look, theme
from editor.ui.table.tab_words import TABS
from editor.ui.table.view import TableView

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
        self._problems = self._button("next-problem", tr("Go to the next problem (F8)"))
        self._site = self._button("site-address", tr("The site's address. Click to change it."))
        self._encoding = self._button("reopen", tr("The encoding it was read in. Click to reopen it with another."))
        self._facts = QWidget()
        parts = self._rows, self._problems, None, self._site, self._size, self._encoding, self._version
        boxes.row(*parts, on=self._facts, margins=(theme.MARGIN - 2, 0, theme.GAP, 0), gap=_GAP)
        self._progress = ProgressStrip(jobs)
        self.setMinimumHeight(self._progress.sizeHint().height() + 4)
        for part in (self._facts, self._progress):
            self.addPermanentWidget(part, 1)
            part.setMinimumWidth(1)  # it must not keep the window from being narrow
            part.hide()
        jobs.busy_changed.connect(self._show_busy)
        state = self._state
        for signal in (state.opened, state.changed, state.rechecked, state.saved, table.selection_changed):
            signal.connect(self._refresh)

    def show_problem_counts(self, shown: bool) -> None:
        """Shows or hides the problem counts, which are needed here only while the left panel is closed."""
        self._problems.setVisible(shown)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """Hides the items that don't fit rather than clipping them, the least important first."""
        spare = self.width() - 3 * _GAP - self._rows.sizeHint().width() - self._problems.sizeHint().width()
        for part in (self._site, self._encoding, self._size, self._version):
            spare -= _GAP + part.sizeHint().width()
            part.setVisible(spare >= 0)

    def _button(self, action: str, tip: str) -> QToolButton:
        button = look.styled(QToolButton(), "flat")
        button.setToolTip(tip)
        button.clicked.connect(lambda: self.requested.emit(action))
        return button

    def _show_busy(self, busy: bool) -> None:
        self._facts.setVisible(not busy and self._state.is_open)

    def _refresh(self) -> None:
        state = self._state
        document, checker = state.working.document, state.working.checker
        self._rows.setText(self._row_counts())
        errors, warnings = map(state.problem_total, (Severity.ERROR, Severity.WARNING))
        without_errors = tr("Has front matter") if state.templates else tr("No errors")
        totals = [trn("{count} error", "{count} errors", errors) if errors else without_errors]
        totals += [trn("{count} warning", "{count} warnings", warnings)] if warnings else []
        self._problems.setText(", ".join(totals))
        self._site.setText(look.menu_text(shortened(checker.site or tr("No site address"), 36)))
        count, size = max(file.entry_count for file in document.files), max(file.size for file in document.files)
        megabytes = tr("under 0.1") if size < _MEGABYTE / 10 else f"{size / _MEGABYTE:.1f}"
        filling = tr(
            "{count} of {most} entries, {megabytes} of {most_megabytes} MB",
            count=count,
            most=MAX_ENTRIES,
            megabytes=megabytes,
            most_megabytes=MAX_BYTES // _MEGABYTE,
        )
        if len(document.files) > 1:
            filling = tr("Fullest of {count} files: {filling}", count=len(document.present_files), filling=filling)
        self._size.setText(filling)
        self._size.setToolTip(tr("{size} of {max_bytes} bytes, unpacked", size=size, max_bytes=MAX_BYTES))
        self._encoding.setText(look.menu_text(state.working.source.encoding))
        kind = tr("Sitemap") if document.frame.kind is Kind.URLSET else tr("Index")
        self._version.setText(f"{kind} {_VERSIONS.get(document.frame.namespace, '')}".strip())
        self._facts.setVisible(state.is_open and self._progress.isHidden())
        self._fit()

    def _row_counts(self) -> str:
        """Returns the text for the row counts. An index's own rows are never counted with its pages."""
        model = self._table.rows_model
        shown, selected, total = model.rowCount(), self._table.selected_count, model.total
        if words := TABS.get(model.tab):
            whole = words.counted(total)
            part = tr("{shown} of {all}", shown=shown, all=whole)
        elif model.arrangement.kind is Kind.INDEX:
            whole = trn("{count} sitemap", "{count} sitemaps", total)
            part = trn("{shown} of {count} sitemap", "{shown} of {count} sitemaps", total, shown=shown)
        else:
            whole = trn("{count} URL", "{count} URLs", total)
            part = trn("{shown} of {count} URL", "{shown} of {count} URLs", total, shown=shown)
        counts = [whole if shown == total else part]
        return ", ".join(counts + ([trn("{count} selected", "{count} selected", selected)] if selected > 1 else []))
