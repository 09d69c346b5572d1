"""The Changes view with its heading, which sums the changes up."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from editor.base.translation import tr, trn
from editor.lines.pending_changes import FileChanges, Pair
from editor.operations.file.reversion import reverted
from editor.ui.source.changes_view import ChangesView
from editor.ui.state.file_lines import FileLines
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.style import boxes, look, theme

_MOST_SUMMED = 1000  # cards. With more, counting their lines would take too long.


class ChangesPage(QWidget):
    """Keeps the view current while it is shown."""

    save_requested = Signal()

    def __init__(self, lines: FileLines) -> None:
        super().__init__()
        self._lines, self._state = lines, lines.state
        self.view = ChangesView(self._state)
        self._summary, self._details = look.label(wrap=False, bold=True), look.label(wrap=False, muted=True)
        self._details.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._save = look.button(tr("Save"), self.save_requested.emit, "main")
        heading = look.frame("header")
        row = boxes.row(
            self._summary, self._details, self._save, on=heading, margins=(theme.MARGIN, 8, theme.MARGIN, 8)
        )
        row.setStretchFactor(self._details, 1)
        boxes.stack(heading, self.view, on=self)
        self.setFocusProxy(self.view)
        self.view.revert_requested.connect(self._revert)
        for signal in (lines.changes.ready, self._state.opened, self._state.changed, self._state.saved):
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._lines.set_changes_shown(True)
        if self._lines.changes.result is None:
            self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._lines.set_changes_shown(False)

    def _refresh(self) -> None:
        changes = self._lines.changes.result if self.isVisible() else None
        self._save.setEnabled(bool(changes))
        if not changes:
            waiting = self._lines.changes.refusal or tr("Comparing with the file on disk…")
            self.view.show_changes([], waiting if changes is None else tr("Your edits and any repairs appear here."))
            self._summary.setText("" if changes is None else tr("Saving will change nothing"))
            self._details.clear()
            return
        self.view.show_changes(changes, "")
        self._summary.setText(self._summary_of(changes))
        repairs = sum(len(placed) for of_a_file in changes for placed in of_a_file.disk.repairs.values())
        details = [trn("{count} repair", "{count} repairs", repairs)] if repairs else []
        if self.view.block_count <= _MOST_SUMMED:
            edits = sum(of_a_file.is_edited(pair) for of_a_file in changes for pair in of_a_file.pairs)
            details += [trn("{count} edit", "{count} edits", edits)] if edits else []
        details += [trn("{count} file", "{count} files", len(changes))] if len(changes) > 1 else []
        self._details.setText(", ".join(details))

    def _summary_of(self, changes: Sequence[FileChanges]) -> str:
        old, new = changes[0].texts()
        if len(changes) == 1 and not old.line_count:
            return trn(
                "Saving will write a new file of {count} line",
                "Saving will write a new file of {count} lines",
                new.last_number,
            )
        if self.view.block_count > _MOST_SUMMED:
            entries = sum(of_a_file.entry_count() for of_a_file in changes)
            return trn("Saving will change {count} entry", "Saving will change {count} entries", entries)
        lines = sum(of_a_file.line_count() for of_a_file in changes)
        if not lines:
            return tr("Saving will change how the file is stored, but no line")
        return trn("Saving will change {count} line", "Saving will change {count} lines", lines)

    def _revert(self, changes: FileChanges, pair: Pair) -> None:
        pending = self._lines.changes.result
        if pending and not self._state.jobs.is_busy:
            change = reverted(self._state.working.document, pending, changes, pair)
            report = tr("The change was reverted.") if change else tr("Other edits need this, so revert those first.")
            self._state.commit(tr("Revert a change"), PlannedEdit(change, report=report))
